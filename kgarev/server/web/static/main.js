// Starts the page: the theme, the token, the choice of graph, and which view is shown.

import { call, overview, session } from "./api.js";
import ask from "./ask.js";
import { byId, failure, fill, make } from "./dom.js";
import graph from "./graph.js";
import { linkTo, pinsIn, readLink, showLink } from "./links.js";
import paths from "./paths.js";
import verify from "./verify.js";

const VIEWS = { ask, verify, paths, graph };
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const viewIn = (link) => (Object.hasOwn(VIEWS, link.view) ? link.view : "ask");
let turn = 0;

function applyTheme() {
  const theme = localStorage.getItem("theme") ?? (systemIsDark.matches ? "dark" : "light");
  document.documentElement.dataset.theme = theme;
  byId("theme").setAttribute("aria-pressed", theme === "dark");
  dispatchEvent(new Event("themed"));
}

function reveal(view) {
  for (const name in VIEWS) byId(`view-${name}`).hidden = name !== view;
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#${view}` ? "page" : null;
}

async function openGraph(wanted, isLatest) {
  reveal(null);
  fill(byId("trouble"), make("p.empty.working", {}, "Opening the graph"));
  const { graphs, default: usual } = await call("graphs");
  if (!isLatest()) return;
  fill(byId("graph-choice"), graphs.map(({ name }) => make("option", {}, name)));
  byId("graph-choice").value = session.graph = wanted ?? usual;
  const [about, health] = await Promise.all([overview(), call("health")]);
  if (isLatest()) for (const view of Object.values(VIEWS)) view.reset(about, health);
}

async function route() {
  const [link, own] = [readLink(), ++turn];
  const wanted = link.given.get("graph") ?? session.graph;
  const isLatest = () => own === turn;
  try {
    if (!wanted || wanted !== session.open) await openGraph(wanted, isLatest);
    if (!isLatest()) return;
    session.open = session.graph;
    if (!link.given.has("graph")) showLink(linkTo(viewIn(link), { ...Object.fromEntries(link.given), pin: null }, pinsIn(link.given)));
    byId("sign-in").hidden = true;
    fill(byId("trouble"));
    reveal(viewIn(link));
    VIEWS[viewIn(link)].open(link.given);
  } catch (error) {
    if (!isLatest()) return;
    session.graph = session.open = null;
    byId("sign-in").hidden = error.status !== 401;
    const isFirstVisit = error.status === 401 && !sessionStorage.getItem("token");
    fill(byId("trouble"), !isFirstVisit && failure(error, error.status !== 401 && route));
  }
}

byId("theme").addEventListener("click", () => {
  localStorage.setItem("theme", document.documentElement.dataset.theme === "dark" ? "light" : "dark");
  applyTheme();
});
byId("graph-choice").addEventListener("change", ({ target }) => {
  session.graph = target.value;
  showLink(linkTo(viewIn(readLink()), {}));
  route();
});
byId("sign-in").addEventListener("submit", (event) => {
  event.preventDefault();
  sessionStorage.setItem("token", byId("token").value.replaceAll(/[^!-~]/g, ""));
  route();
});
systemIsDark.addEventListener("change", applyTheme);
addEventListener("hashchange", route);
applyTheme();
route();
