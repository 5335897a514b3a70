// The page's state lives after the # of its address, which a browser never sends to a server.

import { session } from "./api.js";

export function readLink() {
  const [view, ...query] = location.hash.slice(1).split("?");
  return { view, given: new URLSearchParams(query.join("?")) };
}

export function linkTo(view, fields, pins = {}) {
  const given = new URLSearchParams({ graph: session.graph });
  for (const [key, value] of Object.entries(fields)) if (value) given.set(key, value);
  for (const [name, id] of Object.entries(pins)) given.append("pin", `${name}=${id.replaceAll("=", "%3D")}`);
  return new URL(`#${view}?${given}`, location.href).href;
}

export const showLink = (link) => history.replaceState(null, "", link);

export function pinsIn(given) {
  const pairs = given.getAll("pin").map((pin) => pin.match(/^(.+)=(.+)$/s)).filter(Boolean);
  return Object.fromEntries(pairs.map(([, name, id]) => [name, id.replaceAll("%3D", "=")]));
}
