// The Fact-check view: the text, marked up in place.

import { stream } from "./api.js";
import { announce, button, byId, card, download, fill, list, make, terms, withLinks } from "./dom.js";
import { quoteView } from "./evidence.js";
import { STANDINGS, chanceOf, tripletOf, verdictOf } from "./words.js";
import { Work } from "./work.js";

const work = new Work(byId("verify-result"));
let example = "";

function resultView(found) {
  const parts = [...found.claims, ...found.unread].sort((a, b) => (a.focus ?? a.span).end - (b.focus ?? b.span).end);
  const counts = Object.entries(STANDINGS)
    .map(([standing, label]) => [standing, label.slice(2), parts.filter((part) => part.standing === standing).length])
    .filter(([, , count]) => count);
  const summary = counts.map(([, label, count]) => `${count} ${label}`).join(", ") || "No claim was found";
  const details = make("div.card", { tabindex: -1 }, make("p.faint", {}, "Choose a label in the text to see what it rests on."));
  const open = (part) => {
    fill(details, partView(part));
    details.focus();
  };
  announce(summary);
  const save = button(".link", "Download as JSON", () => download("kgarev-check.json", JSON.stringify(found, null, 2)));
  const instead = new Set(found.claims.filter((claim) => claim.instead).map((claim) => claim.instead.text));
  return [card(summary, [...instead].map((text) => make("p", {}, text)), marked(found.text, parts, open), list("ul.notes.faint", found.caveats), save), details];
}

function marked(text, parts, open) {
  // Spans count code points, and JavaScript's strings do not.
  const characters = [...text];
  const slice = (start, end) => characters.slice(start, end).join("");
  const pieces = [];
  let done = 0;
  for (const part of parts) {
    const { start, end, text: words } = part.focus ?? part.span;
    const [from, label] = [Math.max(start, done), STANDINGS[part.standing]];
    const tag = button(`.tag.${part.standing}`, label, () => open(part), { "aria-label": `${label}: ${words}` });
    pieces.push(slice(done, from), make(`mark.${part.standing}`, {}, slice(from, end)), tag);
    done = end;
  }
  return make("p.said.marked", {}, pieces, slice(done));
}

function partView(part) {
  const about = part.verdict
    ? [
        [part.negated ? "The text denies" : "The text says", `${tripletOf(part)} (${verdictOf(part)})`],
        ["The reviewer's probability", chanceOf(part)],
        ["Words that the graph cannot speak to", part.unchecked.join("; ")],
        ["Source", list("ul.notes", part.citations.map(withLinks))],
        ["Paths", list("ul.notes", part.paths.map((path) => path.nodes.map(({ name }) => name).join(" – ")))],
        ["What the graph does record", list("ul.notes", part.nearby.map(tripletOf))],
        ["Near names", part.near.map(({ name }) => name).join("; ")],
      ]
    : [["Why the graph cannot check it", part.reason]];
  return [
    make("h3", {}, `“${part.span.text}”`),
    part.instead && make("p", {}, part.instead.text),
    make(`p.standing.${part.standing}`, {}, STANDINGS[part.standing]),
    terms([...about, ["Literature (not part of the graph)", part.passages.map(quoteView)]]),
  ];
}

byId("verify-form").addEventListener("submit", (event) => {
  event.preventDefault();
  const body = { text: byId("text").value };
  work.run("Checking the text", (signal, onStep) => stream("verify/events", body, signal, onStep), resultView);
});
byId("example-text").addEventListener("click", () => {
  byId("text").value = example;
  byId("verify-form").requestSubmit();
});

export default {
  reset({ examples }) {
    example = examples.text;
    work.clear();
    fill(work.place, make("p.empty", {}, "Each claim is marked as supported, suggested, predicted, contradicted, not recorded, or as one that cannot be checked."));
  },
  open() {},
};
