// The page's state lives after the # of its address, which a browser never sends to a server.

import { session } from "./api.js";

export function readLink() {
  const [view, ...query] = location.hash.slice(1).split("?");
  return { view, given: new URLSearchParams(query.join("?")) };
}

export function writeLink(view, fields, pins = {}) {
  const given = new URLSearchParams({ graph: session.graph });
  for (const [key, value] of Object.entries(fields)) if (value) given.set(key, value);
  for (const pair of Object.entries(pins)) given.append("pin", pair.join("="));
  history.replaceState(null, "", `#${view}?${given}`);
}

export function pinsIn(given) {
  return Object.fromEntries(given.getAll("pin").map((pin) => pin.match(/^(.+)=(.+)$/s)?.slice(1)).filter(Boolean));
}
