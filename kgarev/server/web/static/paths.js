// The Paths view.

import { answerView } from "./answer.js";
import { call } from "./api.js";
import { byId, fill, make } from "./dom.js";
import { linkTo, pinsIn, showLink } from "./links.js";
import { nameField } from "./names.js";
import { typedId } from "./words.js";
import { Work } from "./work.js";

const fields = {
  start: nameField("From", { required: true }),
  via: nameField("Through (optional)"),
  end: nameField("To", { required: true }),
};
const work = new Work(byId("paths-result"));
let [example, pins] = [[], {}];

function set(names, pinned = {}) {
  pins = pinned;
  for (const [key, field] of Object.entries(fields)) [field.input.value, field.entity] = [names[key] ?? "", null];
}

function find() {
  // A name that was chosen from the list goes by its ID, if other things share it.
  const typed = ({ input, entity }) => (entity?.ambiguous ? typedId(entity) : input.value.trim());
  const [start, via, end] = Object.values(fields).map(typed);
  const shortest = byId("shortest").checked;
  const link = linkTo("paths", { start, via, end, shortest: shortest && 1 }, pins);
  const body = { start, end, via: via ? [via] : [], shortest, pins };
  const show = (result, steps) => answerView(result, steps, link, (name, id) => {
    pins = { ...pins, [name]: id };
    find();
  });
  showLink(link);
  work.run("Looking for paths", (signal) => call("paths/evidence", body, signal), show);
}

fill(byId("stops"), Object.values(fields).map(({ element }) => element));
byId("paths-form").addEventListener("submit", (event) => {
  event.preventDefault();
  find();
});
byId("example-ends").addEventListener("click", () => {
  set({ start: example[0], end: example[1] });
  byId("paths-form").requestSubmit();
});

export default {
  reset({ examples }) {
    example = examples.ends;
    set({});
    work.clear();
    fill(work.place, make("p.empty", {}, "Name two things to see how the graph connects them. A path shows a connection, and neither benefit nor harm."));
  },
  open(given) {
    if (!given.get("start") || !given.get("end")) return;
    set(Object.fromEntries(given), pinsIn(given));
    byId("shortest").checked = given.has("shortest");
    find();
  },
};
