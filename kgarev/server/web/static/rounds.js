// The loop at work: the candidates that were weighed, and each round's triplets with what became of them.

import { card, list, make } from "./dom.js";
import { percent, toneOf } from "./words.js";

const PROPOSERS = { question: "the question's reading", model: "the model", caller: "the caller" };
const MARKS = { confirmed: "✓", inferred: "≈", suggested: "≈", rejected: "✗", ungrounded: "?" };
const written = ({ triplet: [head, relation, tail] }) => `${head} — ${relation} → ${tail}`;

export function candidatesView({ candidates }, evidence) {
  const cited = (label, ids) => ids.length > 0 && make("p", {}, `${label}: `, ids.map((id) => evidence.citation(id)));
  const entry = ({ name, label, score, claims, against, entities, definition }) => [
    make(
      "p", {},
      make("strong", {}, label ? `${label}. ${name}` : name),
      make("meter", { value: score, "aria-label": `The score of ${name}` }),
      percent(score),
    ),
    entities.length === 0 && make("p.standing.ungrounded", {}, "not in the graph"),
    entities.length > 0 && claims.length === 0 && !definition && make("p.faint", {}, "Nothing checked speaks for it."),
    cited("For", claims),
    cited("Against", against),
    definition && make("p.faint", {}, `Defined as: ${definition}`),
  ];
  return candidates.length > 0 && card("Candidates that were weighed", list("ol.entries", candidates.map(entry)));
}

export function roundsView({ proposals }, evidence) {
  const titleOf = ({ round, origin }) =>
    `Round ${round}: ${round ? "repairs from" : "proposed by"} ${round && origin === "caller" ? "the graph" : PROPOSERS[origin]}`;
  const others = (label, found) => found.length > 0 && make("p.faint", {}, `${label} ${found.map(written).join("; ")}`);
  const entry = (one) => [
    make("p", {}, written(one), " ", one.claim && evidence.citation(one.claim)),
    make(`p.standing.${toneOf(one)}`, {}, `${MARKS[toneOf(one)]} ${toneOf(one)}: ${one.why}`),
    others("In place of", proposals.filter(({ id }) => one.replaces.includes(id))),
    others("Became", proposals.filter(({ replaces }) => replaces.includes(one.id))),
  ];
  const round = (title) => [make("h4", {}, title), list("ul.entries", proposals.filter((one) => titleOf(one) === title).map(entry))];
  return proposals.length > 0 && card("Rounds", [...new Set(proposals.map(titleOf))].map(round));
}
