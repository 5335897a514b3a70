// The evidence as a drawing, by vis-network. Line, arrowhead and label all tell a verdict, and not colour alone.

import { make } from "./dom.js";
import { verdictOf } from "./words.js";

const STYLES = {
  confirmed: { tone: "good", dashes: false, arrow: "arrow", width: 2 },
  inferred: { tone: "maybe", dashes: [10, 7], arrow: "vee", width: 2.5 },
  rejected: { tone: "bad", dashes: [2, 6], arrow: "bar", width: 2.5 },
  ungrounded: { tone: "other", dashes: [2, 6], arrow: "bar", width: 2.5 },
};
const LONGEST_LABEL = 60;
let loading;

function library() {
  loading ??= new Promise((resolve, reject) => {
    const error = () => {
      loading = null;
      reject(new Error("The drawing could not be loaded. The table below holds the same evidence."));
    };
    document.head.append(make("script", { src: "vis-network.js", load: () => resolve(window.vis), error }));
  });
  return loading;
}

// A canvas needs plain colours, so each variable is resolved on an element.
function colour(name) {
  const probe = document.body.appendChild(make("i", { style: `color: var(--${name})` }));
  const resolved = getComputedStyle(probe).color;
  probe.remove();
  return resolved;
}

function painted(things, facts) {
  const [ink, card, page, edge, accent] = ["ink", "card", "page", "edge", "accent"].map(colour);
  const tones = Object.fromEntries(Object.values(STYLES).map(({ tone }) => [tone, colour(tone)]));
  const nodes = things.map(({ id, name, type, ids }) => ({
    id,
    label: `${name.length > LONGEST_LABEL ? `${name.slice(0, LONGEST_LABEL)}…` : name}\n(${type ?? "unknown"})`,
    color: { background: page, border: edge, highlight: { background: card, border: accent } },
    font: { color: ink, size: 19, face: "system-ui" },
    shapeProperties: { borderDashes: ids.length ? false : [3, 3] },
  }));
  const edges = facts.map((fact, place) => {
    const { tone, dashes, arrow, width } = STYLES[fact.verdict];
    // Edges between the same two things bend apart.
    const earlier = facts.slice(0, place).filter(({ head, tail }) => head === fact.head && tail === fact.tail);
    return {
      smooth: { type: "curvedCW", roundness: 0.12 + 0.25 * earlier.length },
      id: fact.id,
      from: fact.head,
      to: fact.tail,
      label: fact.verdict === "confirmed" ? fact.relation : `${fact.relation}\n(${fact.verdict === "inferred" ? "predicted" : verdictOf(fact)})`,
      dashes,
      width,
      arrows: { to: { enabled: true, type: arrow, scaleFactor: 0.8 } },
      color: { color: tones[tone], highlight: tones[tone] },
      font: { color: ink, size: 16, face: "system-ui", strokeWidth: 0, background: card },
    };
  });
  return { nodes, edges };
}

// `choose` is told the ID of a node or an edge that was clicked.
export async function draw(place, things, facts, choose) {
  const { DataSet, Network } = await library();
  const first = painted(things, facts);
  const data = { nodes: new DataSet(first.nodes), edges: new DataSet(first.edges) };
  const scaling = { label: { drawThreshold: 1 } };
  const network = new Network(place, data, {
    layout: { randomSeed: 2 },
    nodes: { scaling, shape: "box", margin: 8, borderWidthSelected: 3, widthConstraint: { maximum: 190 } },
    edges: { scaling, selectionWidth: 3 },
    interaction: { selectConnectedEdges: false, zoomView: false },
    physics: { barnesHut: { springLength: 190, gravitationalConstant: -7000, avoidOverlap: 0.3 } },
  });
  const fit = () => network.fit({ maxZoomLevel: 1.1 });
  network.once("stabilizationIterationsDone", () => {
    network.setOptions({ physics: false });
    // The layout comes out round, and labels are wide.
    const stretch = Math.max(1, place.clientWidth / place.clientHeight);
    for (const [id, { x, y }] of Object.entries(network.getPositions())) network.moveNode(id, x * stretch, y);
    fit();
    place.dataset.drawn = "yes";
  });
  network.on("resize", fit);
  network.on("click", ({ nodes, edges }) => choose(nodes[0] ?? edges[0]));
  // Without a ground of its own, a saved image would be transparent.
  let ground = colour("card");
  network.on("beforeDrawing", (context) => {
    context.save();
    context.resetTransform();
    context.fillStyle = ground;
    context.fillRect(0, 0, context.canvas.width, context.canvas.height);
    context.restore();
  });

  const repaint = () => {
    ground = colour("card");
    const { nodes, edges } = painted(things, facts);
    data.nodes.update(nodes);
    data.edges.update(edges);
  };
  addEventListener("themed", repaint);
  const removal = new MutationObserver(() => {
    if (place.isConnected) return;
    removal.disconnect();
    removeEventListener("themed", repaint);
    network.destroy();
  });
  removal.observe(document.body, { childList: true, subtree: true });

  return {
    fit,
    zoom: (factor) => network.moveTo({ scale: network.getScale() * factor }),
    select: (id) => network.setSelection({ nodes: data.nodes.get(id) ? [id] : [], edges: data.edges.get(id) ? [id] : [] }),
    image: () => new Promise((resolve) => place.querySelector("canvas").toBlob(resolve)),
  };
}
