// The Paths view.

import { answerView } from "./answer.js";
import { call } from "./api.js";
import { byId, fill, make } from "./dom.js";
import { pinsIn, writeLink } from "./links.js";
import { nameField } from "./names.js";
import { typedId } from "./words.js";
import { Work } from "./work.js";

const fields = {
  start: nameField("From", { required: true }),
  via: nameField("Through (optional)"),
  end: nameField("To", { required: true }),
};
const work = new Work(byId("paths-result"));
let example = [];

function set(names) {
  for (const [key, field] of Object.entries(fields)) [field.input.value, field.entity] = [names[key] ?? "", null];
}

function find(pinned = {}) {
  const [start, via, end] = Object.values(fields).map(({ input }) => input.value.trim());
  const chosen = Object.values(fields).filter(({ entity }) => entity).map(({ entity }) => [entity.name, typedId(entity)]);
  const [pins, shortest] = [{ ...Object.fromEntries(chosen), ...pinned }, byId("shortest").checked];
  writeLink("paths", { start, via, end, shortest: shortest && 1 }, pins);
  const body = { start, end, via: via ? [via] : [], shortest, pins };
  const show = (result, steps) => answerView(result, steps, (name, id) => find({ ...pins, [name]: id }));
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
    set(Object.fromEntries(given));
    byId("shortest").checked = given.has("shortest");
    find(pinsIn(given));
  },
};
