// A field that completes the graph's names, and the correction of what a name was taken to mean.

import { call } from "./api.js";
import { button, fill, list, make } from "./dom.js";
import { typedId } from "./words.js";

const labelOf = ({ name, type, id }) => `${name} (${type}, ${id})`;
let fields = 0;

export function nameField(label, { required = false, choose = () => {} } = {}) {
  const id = `name-${++fields}`;
  const box = make("ul", { id: `${id}-list`, role: "listbox", "aria-label": `Names for ${label}`, hidden: "" });
  const input = make("input", {
    id, role: "combobox", autocomplete: "off", maxlength: 1000, required: required ? "" : null,
    "aria-autocomplete": "list", "aria-controls": box.id, "aria-expanded": false,
  });
  const field = { element: make("div.field", {}, make("label", { for: id }, label), input, box), input, entity: null };
  let [names, active, controller] = [[], -1, null];

  function show(found, place = -1) {
    [names, active] = [found, place];
    fill(box, names.map((name, n) => {
      const other = name.via !== name.name && name.via !== name.id ? `, also “${name.via}”` : "";
      const attributes = { id: `${id}-${n}`, role: "option", "aria-selected": n === active, mousedown: (event) => take(event, name) };
      return make("li", attributes, name.name, make("span.faint", {}, ` ${name.type}${other}`));
    }));
    box.hidden = names.length === 0;
    input.setAttribute("aria-expanded", !box.hidden);
    if (active < 0) input.removeAttribute("aria-activedescendant");
    else input.setAttribute("aria-activedescendant", `${id}-${active}`);
  }

  function close() {
    controller?.abort();
    show([]);
  }

  function take(event, name) {
    event.preventDefault();
    close();
    [input.value, field.entity] = [name.name, name];
    choose(name);
  }

  input.addEventListener("input", () => {
    controller?.abort();
    [controller, field.entity] = [new AbortController(), null];
    if (input.value.trim().length < 2) return show([]);
    show(names);
    call("complete", { text: input.value }, controller.signal).then(({ names: found }) => {
      // The list may arrive after the user has moved into the one before it.
      show(found, found.findIndex((name) => active >= 0 && typedId(name) === typedId(names[active])));
    }, () => {});
  });
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && names.length) {
      event.preventDefault();
      show(names, (Math.max(active, step < 0 ? 0 : -1) + step + names.length) % names.length);
    } else if (event.key === "Enter" && active >= 0) take(event, names[active]);
    else if (event.key === "Escape" || event.key === "Enter") close();
  });
  input.addEventListener("blur", close);
  return field;
}

// `pin` is told the name and the ID that the user wants for it.
export function namesView(answer, pin) {
  const ends = answer.claims.flatMap((claim) => [claim.head, claim.tail].map((end) => ({ ...end, near: claim.near })));
  const lacking = ends.filter((end) => end.id === null && end.near.length && answer.question.includes(end.name));
  const meanings = new Map([...lacking.map(({ name }) => [name, []]), ...answer.names.map((one) => [one.text, one.entities])]);
  return list("ul.notes", [...meanings].map(([text, entities]) => {
    const place = make("div");
    const near = lacking.filter((end) => end.name === text).flatMap((end) => end.near);
    const toggle = button(".link", "Change", () => {
      toggle.setAttribute("aria-expanded", !place.firstChild);
      fill(place, !place.firstChild && correction(text, entities, near, (entity) => pin(text, typedId(entity))));
    }, { "aria-expanded": false, "aria-label": `Change what “${text}” means` });
    const meant = entities.length ? `is ${entities.slice(0, 4).map(labelOf).join("; ")}` : "has no clear match in the graph";
    return [`“${text}” ${meant}. `, toggle, place];
  }));
}

function correction(text, current, near, choose) {
  const offers = make("div");
  const offer = (found) => {
    const others = new Map([...near, ...found].map((entity) => [typedId(entity), entity]));
    for (const entity of current.length === 1 ? current : []) others.delete(typedId(entity));
    fill(offers, list("ul.chips", [...others.values()].slice(0, 10).map((one) => button("", labelOf(one), () => choose(one)))));
  };
  call("complete", { text }).then(({ names }) => offer(names), (error) => fill(offers, error.message));
  return make("div.correction", {}, offers, nameField(`Search for what “${text}” should mean`, { choose }).element);
}
