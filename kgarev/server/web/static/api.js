// The HTTP API. A failure is an Error whose message is for the user.

// The graph that requests go to, and the one that the views are set up for.
export const session = { graph: null, open: null };

async function send(route, body, signal) {
  const token = sessionStorage.getItem("token");
  const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) };
  const post = body && { method: "POST", body: JSON.stringify({ graph: session.graph, ...body }) };
  const response = await fetch(`api/${route}`, { headers, signal, ...post }).catch(unreachable);
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({}));
  throw Object.assign(new Error(error ?? `The server replied with status ${response.status}.`), { status: response.status });
}

function unreachable(error) {
  throw error.name === "AbortError" ? error : new Error("The server cannot be reached. Is kgarev serve still running?");
}

export const call = async (route, body, signal) => (await send(route, body, signal)).json();
export const overview = () => call(`graphs/${encodeURIComponent(session.graph)}`);

export async function stream(route, body, signal, onStep) {
  const reader = (await send(route, body, signal)).body.pipeThrough(new TextDecoderStream()).getReader();
  for (let unread = ""; ; ) {
    const { value, done } = await reader.read().catch(unreachable);
    if (done) throw new Error("The server stopped before it had finished.");
    const events = (unread + value).split("\n\n");
    unread = events.pop();
    for (const event of events) {
      const [, name, data] = event.match(/^event: (\w+)\ndata: (.*)$/s) ?? [];
      if (name === "step") onStep(JSON.parse(data));
      if (name === "result") return JSON.parse(data);
      if (name === "error") throw new Error(JSON.parse(data).error);
    }
  }
}
