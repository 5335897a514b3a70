// Builds elements. Every string becomes a text node: nothing on this page is ever parsed as HTML.

export const byId = (id) => document.getElementById(id);
const nodes = (children) => children.flat(Infinity).filter((child) => child || child === 0);

export function make(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(key, value);
    else if (value != null) element.setAttribute(key, value);
  }
  element.append(...nodes(children));
  return element;
}

export const fill = (element, ...children) => element.replaceChildren(...nodes(children));
export const button = (kind, label, click, more = {}) => make(`button${kind}`, { type: "button", click, ...more }, label);
export const card = (title, ...children) => make("div.card", {}, make("h3", {}, title), children);
export const list = (tag, items) => items.length > 0 && make(tag, {}, items.map((item) => make("li", {}, item)));
export const announce = (text) => fill(byId("announcer"), text);

export function outLink(address, label) {
  const isWeb = /^https?:\/\//.test(address ?? "");
  return isWeb && make("a", { href: address, target: "_blank", rel: "noopener noreferrer" }, label);
}

// The text, with each web address in it as a link.
export const withLinks = (text) => text.split(/(https?:\/\/[^\s;]+)/).map((part) => outLink(part, part) || part);

export function terms(pairs) {
  const given = pairs.filter(([, value]) => value && value.length !== 0);
  return make("dl", {}, given.map(([term, value]) => [make("dt", {}, term), make("dd", {}, value)]));
}

export function table(label, headings, rows) {
  const head = make("tr", {}, headings.map((text) => make(text ? "th" : "td", text ? { scope: "col" } : {}, text)));
  const body = rows.map((cells) => make("tr", {}, cells.map((cell) => make("td", {}, cell))));
  const whole = make("table", {}, make("thead", {}, head), make("tbody", {}, body));
  return make("div.scrolls", { tabindex: 0, role: "group", "aria-label": label }, whole);
}

export function failure(error, retry) {
  const title = make("p.standing", {}, "That did not work");
  return make("div.card.toned.failure", { role: "alert" }, title, make("p", {}, error.message), retry && button("", "Try again", retry));
}

export function download(name, content) {
  const href = URL.createObjectURL(content instanceof Blob ? content : new Blob([content]));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}
