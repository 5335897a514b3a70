// The Graph view: the schema, and the reviewer's model card.

import { call } from "./api.js";
import { byId, card, failure, fill, list, make, table } from "./dom.js";

let graph;

// The few kinds of Markdown block that a model card has.
function cardView({ markdown, figure }) {
  const plain = (text) => text.replaceAll(/\*\*|`/g, "").replaceAll(/\\(.)/g, "$1").trim();
  const cells = (line) => line.split(/(?<!\\)\|/).slice(1, -1).map(plain);
  return markdown.trim().split(/\n{2,}/).map((block) => {
    const lines = block.split("\n");
    if (block.startsWith("#")) return make(block.startsWith("###") ? "h5" : "h4", {}, plain(block.replace(/^#+/, "")));
    if (block.startsWith("```")) return make("pre", {}, block.replaceAll(/^```.*\n?/gm, ""));
    if (block.startsWith("|")) return table(cells(lines[0]).join(", "), cells(lines[0]), lines.slice(2).map(cells));
    if (block.startsWith("- ")) return list("ul.notes", block.slice(2).split("\n- ").map(plain));
    if (!block.startsWith("![")) return make("p", {}, plain(block));
    return figure && make("img", { src: `data:image/png;base64,${figure}`, alt: block.slice(2, block.indexOf("]")) });
  });
}

function show() {
  const { name, credit, types, relations } = graph;
  const reviewer = make("div", {}, make("p.working", {}, "Loading"));
  const none = `This graph has no reviewer, so absent edges are not judged. Train one with: kgarev train-reviewer --graph ${name}`;
  call(`graphs/${encodeURIComponent(name)}/reviewer`).then(
    (found) => fill(reviewer, found.markdown ? cardView(found) : make("p", {}, none)),
    (error) => fill(reviewer, failure(error, show)),
  );
  const kinds = types.map((type) => [type.name, type.count.toLocaleString(), type.aliases.join(", ")]);
  const verbs = relations.map((one) => [one.head, one.name, one.tail, one.count.toLocaleString(), one.description]);
  fill(
    byId("graph-result"),
    card(
      `The graph ${name}`,
      credit && make("p.faint", {}, credit),
      table("Types", ["Type", "Nodes", "Also called"], kinds),
      table("Relations", ["From", "Relation", "To", "Edges", "Meaning"], verbs),
    ),
    card("The reviewer's model card", reviewer),
  );
}

export default {
  reset(overview) {
    graph = overview;
  },
  open: show,
};
