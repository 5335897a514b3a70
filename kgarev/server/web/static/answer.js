// An answer: its text first, then the evidence, how the question was read, and the steps.

import { announce, button, card, download, list, make, terms } from "./dom.js";
import { Evidence } from "./evidence.js";
import { namesView } from "./names.js";
import { candidatesView, roundsView } from "./rounds.js";
import { STATUSES, percent } from "./words.js";

export const isTalk = (answer) => answer.route[0]?.source === "none";

export function answerView({ answer, map, markdown }, steps, link, pin) {
  if (isTalk(answer)) return card(answer.question, make("p.said", {}, answer.text));
  const evidence = new Evidence(map);
  const [label, usual] = STATUSES[answer.status];
  const meaning = answer.by_absence ? "this rests on what the graph does not record" : usual;
  const notes = [...answer.unchecked.map((words) => `Not checked: ${words}`), ...answer.caveats];
  const isLong = Array.isArray(answer.value) && answer.items.some(({ name }) => !answer.text.includes(name));
  announce(`${label}. ${answer.text}`);
  return [
    make(
      `div.card.toned.${answer.status}`, { id: "answer" },
      make("h3", {}, answer.rewritten ?? answer.question),
      answer.rewritten && make("p.faint", {}, `Rewritten from your follow-up, “${answer.question}”`),
      make("p", {}, make("span.standing", {}, label), make("span.faint", {}, `: ${meaning}`)),
      answer.text.split("\n\n").map((part, place) => make(place ? "p.apart" : "p.said", {}, withCitations(part, evidence))),
      isLong && make("details", {}, make("summary", {}, `All ${answer.value.length}`), make("p", {}, answer.value.join("; "))),
      list("ul.notes.faint", notes),
      keeping(answer, markdown, evidence, link),
    ),
    candidatesView(answer, evidence),
    roundsView(answer, evidence),
    evidence.cards,
    reading(answer, pin),
    steps.firstChild && make("details.card", {}, make("summary", {}, `Steps (${answer.usage.seconds.toFixed(1)} s)`), steps),
  ];
}

function withCitations(text, evidence) {
  return text.split(/\[([a-z]\d+(?:, [a-z]\d+)*)\]/).map((part, place) => {
    if (place % 2 === 0) return part;
    const ids = part.split(", ");
    return ids.every((id) => evidence.has(id)) ? ids.map((id) => evidence.citation(id)) : `[${part}]`;
  });
}

function keeping(answer, markdown, evidence, address) {
  const copy = async ({ target }) => {
    // The clipboard is there only for localhost and HTTPS.
    const copied = await navigator.clipboard?.writeText(address).then(() => true, () => false);
    if (copied) target.textContent = "Link copied";
    else target.replaceWith(make("input", { value: address, readonly: "", "aria-label": "The link" }));
    announce(copied ? "Link copied" : "Copy the link from the field");
  };
  return make(
    "div.choices.faint", {}, "Download:",
    button(".link", "JSON", () => download("kgarev-answer.json", JSON.stringify(answer, null, 2))),
    button(".link", "Markdown", () => download("kgarev-answer.md", markdown)),
    evidence.drawing && button(".link", "Image", () => evidence.saveImage()),
    button(".link", "Copy a link", copy),
  );
}

function reading(answer, pin) {
  const prose = answer.explanation;
  const removed = prose?.sentences.filter((one) => one.fault).map((one) => `A sentence was removed: ${one.fault}.`);
  const isWeighed = answer.candidates.length > 0 && !answer.reading;
  const share = answer.confidence && answer.status !== "abstained" && percent(answer.confidence);
  const found = terms([
    ["Reading", answer.reading],
    [isWeighed ? "Confidence" : "Agreement", share && (isWeighed ? `${share}, the best candidate's score` : `${share} of the readings, by weight`)],
    ["Options", Object.entries(answer.options).map(([label, text]) => `${label}. ${text}`).join("; ")],
    ["Names", namesView(answer, pin)],
    ["Asked", answer.route.length > 1 && list("ul.notes", answer.route.map(({ source, why }) => `the ${source}: ${why}`))],
    ["Prose", prose && [`${prose.approved ? "Approved" : "The plain answer stands"}: ${prose.reason}.`, list("ul.notes", removed)]],
  ]);
  return found.firstChild && card("How the question was read", found);
}
