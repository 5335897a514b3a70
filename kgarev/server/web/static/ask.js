// The Ask view.

import { answerView, isTalk } from "./answer.js";
import { stream } from "./api.js";
import { button, byId, fill, make } from "./dom.js";
import { linkTo, pinsIn, showLink } from "./links.js";
import { Work } from "./work.js";

const [form, question, strict, explain, deep] = ["ask-form", "question", "strict", "explain", "deep"].map(byId);
const work = new Work(byId("ask-result"));
const DEEP = "Deep lets a model that knows medicine propose facts for the graph to check.";
let earlier = [];

function ask(text, pins, previous = null) {
  const body = { question: text, pins, previous, mode: strict.checked ? "strict" : null, explain: explain.checked || null };
  body.deep = deep.checked || (deep.defaultChecked ? false : null);
  byId("ask-empty").hidden = true;
  byId("afresh").hidden = false;
  work.run(text, (signal, onStep) => stream("answer/events", body, signal, onStep), (result, steps) => {
    const { answer } = result;
    const full = answer.rewritten ?? answer.question;
    const used = Object.fromEntries(Object.entries(pins).filter(([name]) => full.toLowerCase().includes(name.toLowerCase())));
    const link = linkTo("ask", { q: full, strict: body.mode && 1, explain: body.explain && 1, deep: body.deep ? 1 : null }, used);
    if (!isTalk(answer)) remember({ full, pins: used });
    if (!byId("view-ask").hidden) showLink(link);
    if (question.value.trim() === text) question.value = "";
    question.placeholder = "Ask a follow-up, or something new";
    return answerView(result, steps, link, (name, id) => {
      question.focus();
      ask(full, { ...used, [name]: id });
    });
  });
}

function remember(turn) {
  earlier = turn ? [turn, ...earlier.filter(({ full }) => full !== turn.full)] : [];
  const again = ({ full, pins }) => make("li", {}, button(".link", full, () => ask(full, pins)));
  fill(byId("history").querySelector("ol"), earlier.slice(1).map(again));
  byId("history").hidden = earlier.length < 2;
}

function afresh() {
  work.clear();
  remember(null);
  question.placeholder = "";
  byId("ask-empty").hidden = false;
  byId("afresh").hidden = true;
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  ask(question.value.trim(), earlier[0]?.pins ?? {}, earlier[0]?.full);
});
question.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  form.requestSubmit();
});
byId("afresh").addEventListener("click", () => {
  afresh();
  showLink(linkTo("ask", {}));
  question.focus();
});

export default {
  reset({ examples }, health) {
    afresh();
    [deep.defaultChecked, deep.disabled] = [health.deep === "on", health.deep === "unavailable"];
    fill(byId("deep-note"), `${DEEP} ${deep.disabled ? "Start the server with --deep to use it." : "It is slower."}`);
    const example = (text) => make("li", {}, button("", text, () => {
      question.focus();
      ask(text, {});
    }));
    fill(byId("examples"), examples.questions.map(example));
  },
  open(given) {
    if (!given.get("q")) return;
    [strict.checked, explain.checked] = [given.has("strict"), given.has("explain")];
    deep.checked = given.has("deep") ? !deep.disabled : deep.defaultChecked;
    ask(given.get("q"), pinsIn(given));
  },
};
