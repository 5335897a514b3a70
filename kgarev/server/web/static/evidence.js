// An evidence map: its drawing, the same as a table, and the details of what is chosen in either.

import { call } from "./api.js";
import { button, card, download, fill, list, make, outLink, table, terms, withLinks } from "./dom.js";
import { draw } from "./drawing.js";
import { chanceOf, toneOf, verdictOf } from "./words.js";

const MOST_DRAWN = 30;
const MOST_LISTED = 300;
const ROLES = { related: "beside the answer", suggestion: "a suggestion", path: "on a path", considered: "also checked" };

export function quoteView(quote) {
  const where = [quote.title, quote.source, quote.page && `page ${quote.page}`].filter(Boolean).join(", ");
  const stance = quote.stance === "related" ? "on the topic; not checked" : `${quote.stance}: ${quote.statement}`;
  const source = (quote.origin === "web" && outLink(quote.source, where)) || where;
  return make("blockquote", { tabindex: -1 }, quote.text, make("p.faint", {}, source, ` (${stance})`));
}

export class Evidence {
  constructor(map) {
    this.map = map;
    this.things = new Map(map.entities.map((thing) => [thing.id, thing]));
    this.quotes = new Map(map.passages.map((quote) => [quote.id, quoteView(quote)]));
    this.chosen = make("div.chosen", { tabindex: 0, role: "group", "aria-label": "Details" });
    this.cards = [
      map.relations.length > 0 && this.#graphCard(),
      this.quotes.size > 0 && card("Literature (not part of the graph)", [...this.quotes.values()]),
    ];
  }

  has(citation) {
    return this.quotes.has(citation) || Boolean(this.#cited(citation));
  }

  citation(id) {
    return button(".cite", id, () => this.#goTo(id), { "aria-label": `Evidence ${id}` });
  }

  #goTo(citation) {
    if (this.quotes.has(citation)) return this.quotes.get(citation).focus();
    this.#open(this.#cited(citation).id);
  }

  async saveImage() {
    download("kgarev-evidence.png", await (await this.drawing).image());
  }

  #cited(citation) {
    return this.map.relations.find((fact) => fact.cited_as.includes(citation));
  }

  #pathsOf(fact) {
    const ids = this.map.paths.filter((path) => path.supports === fact.id).flatMap((path) => path.relations);
    return this.map.relations.filter(({ id }) => ids.includes(id));
  }

  #graphCard() {
    const facts = this.map.relations;
    const named = (id) => button(".link", this.things.get(id).name, () => this.#open(id));
    const rows = facts.slice(0, MOST_LISTED).map((fact) => [
      button(".cite", fact.cited_as[0] ?? fact.id, () => this.#open(fact.id)),
      named(fact.head),
      fact.relation,
      named(fact.tail),
      [make(`span.standing.${toneOf(fact)}`, {}, verdictOf(fact)), ROLES[fact.role] && ` (${ROLES[fact.role]})`],
    ]);
    this.table = table("The evidence as a table", ["Label", "From", "Relation", "To", "Verdict"], rows);
    this.frame = make("div");
    const aside = new Set(facts.filter(({ role }) => role === "suggestion").flatMap((fact) => this.#pathsOf(fact)));
    this.#draw(facts.filter((fact) => fact.role !== "path" || !aside.has(fact)).slice(0, MOST_DRAWN));
    fill(this.chosen, make("p.faint", {}, "Choose a citation, a name or an edge to see its source."));
    const legend = { confirmed: "recorded", inferred: "predicted", rejected: "not recorded, or false" };
    const move = (label, act) => button("", label, async () => act(await this.drawing));
    const cut = `${rows.length} of ${facts.length.toLocaleString()} edges are listed, and some drawn. Choose a label to draw its edge and paths.`;
    return card(
      "Evidence",
      make("div.evidence", {}, this.frame, this.chosen),
      make("ul.legend", {}, Object.entries(legend).map(([verdict, text]) => make(`li.${verdict}`, {}, text))),
      make("div.row", {}, move("Zoom in", (it) => it.zoom(1.3)), move("Zoom out", (it) => it.zoom(1 / 1.3)), move("Fit", (it) => it.fit())),
      facts.length > this.drawn.length && make("p.faint", {}, cut),
      this.table,
    );
  }

  #draw(facts) {
    this.drawn = facts;
    const place = make("div.drawing", { role: "img", "aria-label": "A drawing of the evidence in the table below" });
    const things = [...new Set(facts.flatMap(({ head, tail }) => [head, tail]))].map((id) => this.things.get(id));
    fill(this.frame, place);
    this.drawing = draw(place, things, facts, (id) => id && this.#choose(id));
    this.drawing.then(() => place.firstChild?.removeAttribute("tabindex"), (error) => fill(this.frame, error.message));
  }

  #open(id) {
    const wanted = this.map.relations.filter((fact) => fact.id === id).flatMap((fact) => [fact, ...this.#pathsOf(fact)]);
    if (wanted.some((fact) => !this.drawn.includes(fact))) this.#draw([...new Set([...wanted, ...this.drawn])].slice(0, MOST_DRAWN));
    this.#choose(id);
    this.frame.parentNode.scrollIntoView({ block: "nearest" });
    this.chosen.focus({ preventScroll: true });
  }

  #choose(id) {
    const place = this.map.relations.findIndex((fact) => fact.id === id);
    this.table.querySelectorAll("tbody tr").forEach((row, n) => row.classList.toggle("picked", n === place));
    this.drawing.then((drawing) => drawing.select(id), () => {});
    fill(this.chosen, place < 0 ? this.#thing(this.things.get(id)) : this.#fact(this.map.relations[place]));
  }

  #fact(fact) {
    const through = (path) => path.entities.map((id) => this.things.get(id).name).join(" – ");
    return [
      make("h4", {}, fact.triplet),
      make(`p.standing.${toneOf(fact)}`, {}, verdictOf(fact)),
      terms([
        ["The reviewer's probability", chanceOf(fact)],
        ["Source", list("ul.notes", fact.sources.map(withLinks))],
        ["Paths", list("ul.notes", this.map.paths.filter((path) => path.supports === fact.id).map(through))],
      ]),
    ];
  }

  #thing({ name, type, ids, source }) {
    const entries = ids.slice(0, 5).map((id) => {
      const entry = make("div", {}, make("p.faint", {}, "Loading…"));
      const show = ({ url, synonyms, properties }) => {
        const said = Object.entries(properties).map(([key, values]) => [key, values.join(", ")]);
        const about = [["ID", id], ["Source database", outLink(url, url)], ...said, ["Synonyms", synonyms.join("; ")]];
        fill(entry, terms(about));
      };
      call("entity", { graph: this.map.graph, id, type }).then(show, (error) => fill(entry, error.message));
      return entry;
    });
    return [make("h4", {}, name), make("p", {}, ids.length ? type : "Not in the graph"), entries, make("p.faint", {}, `From ${source}`)];
  }
}
