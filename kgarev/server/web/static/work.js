// One request at a time in one place of the page: its waiting state, its steps, and its failure.

import { announce, button, card, failure, fill, list, make } from "./dom.js";

export class Work {
  constructor(place) {
    this.place = place;
  }

  clear() {
    this.controller?.abort();
    fill(this.place);
  }

  // `request` gets a signal and a listener for steps. `show` gets its result and the list of steps.
  async run(title, request, show) {
    this.clear();
    const { signal } = (this.controller = new AbortController());
    const steps = make("ol.steps");
    const again = () => this.run(title, request, show);
    const stop = () => {
      this.clear();
      fill(this.place, card("Stopped", button("", "Try again", again)));
    };
    fill(this.place, make("div.card", {}, make("h3.working", {}, title), button("", "Stop", stop), steps));
    announce("Working");
    try {
      const result = await request(signal, ({ text, details }) => steps.append(make("li", {}, text, list("ul", details))));
      if (!signal.aborted) fill(this.place, show(result, steps));
    } catch (error) {
      if (!signal.aborted) fill(this.place, failure(error, again));
    }
  }
}
