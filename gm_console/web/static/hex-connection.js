// The hex page's line to the server: one request at a time, a watch on the game, and lost answers.
"use strict";

class Connection {
  static PATIENCE_MILLISECONDS = 90_000; // the computer may be playing its turn
  static RETRY_MILLISECONDS = 2_000;
  static WAITING_MILLISECONDS = 3_000;
  static IDLE_MILLISECONDS = 20_000;

  // `draw` is given each answer. `banner` is where a lost connection is told.
  constructor(panel, banner, position, draw) {
    Object.assign(this, { panel, banner, position, draw, requests: 0 });
  }

  get busy() {
    return this.panel.ariaBusy === "true";
  }

  // Gives the answer, or null if nothing has changed. It throws if the server was not reached.
  async exchange(address, body) {
    const response = await fetch(address, {
      method: body ? "POST" : "GET",
      body,
      headers: { Accept: "application/json", "Drawn-Position": this.position },
      signal: AbortSignal.timeout(Connection.PATIENCE_MILLISECONDS),
    });
    const isAnswer = response.headers.get("Content-Type")?.includes("json");
    if (!isAnswer && response.status !== 204) {
      // The page itself will say what is wrong, such as a dead link.
      if (!body && response.status < 500) location.assign(location.pathname);
      throw new Error(response.statusText);
    }
    const answer = isAnswer ? await response.json() : null;
    this.banner.hidden = true;
    return answer;
  }

  async ask(address, body, manner = {}) {
    if (this.busy) return;
    this.panel.ariaBusy = "true";
    this.requests += 1;
    const answer = await this.exchange(address, body)
      .catch(() => (body ? this.findOut(body) : this.warn("The console cannot be reached. Nothing has changed.")));
    try {
      if (answer) this.take(answer, manner);
    } finally {
      this.panel.ariaBusy = "false";
    }
  }

  // The order is never sent again. The server is asked, by the form's key, whether it came.
  async findOut(body) {
    this.warn("The connection was lost, and it is not yet known whether your order was taken. Finding out…");
    for (;;) {
      await Connection.pause(Connection.RETRY_MILLISECONDS);
      const answer = await this.exchange(Connection.here({ sent: body.get("_key") })).catch(() => null);
      if (answer) return answer;
    }
  }

  // Redraws whenever the game moves, and looks more often while `isWaiting` says so.
  async watch(isWaiting) {
    for (let since = 0; ; await Connection.pause(Connection.WAITING_MILLISECONDS)) {
      since += Connection.WAITING_MILLISECONDS;
      const isKeen = (isWaiting() && !document.hidden) || !this.banner.hidden;
      if (this.busy || !(isKeen || since >= Connection.IDLE_MILLISECONDS)) continue;
      since = 0;
      const requests = this.requests;
      const answer = await this.exchange(Connection.here({ unless: this.position }))
        .catch(() => this.busy || this.warn("The console cannot be reached, so this page may be out of date."));
      if (answer?.panel && requests === this.requests) this.take(answer, { stay: true });
    }
  }

  take(answer, manner) {
    this.position = answer.position;
    this.draw(answer, manner);
  }

  warn(text) {
    this.banner.textContent = text;
    this.banner.hidden = false;
  }

  static here(more) {
    const address = new URL(location);
    for (const [key, value] of Object.entries(more)) address.searchParams.set(key, value);
    return address;
  }

  static pause(milliseconds) {
    return new Promise((done) => setTimeout(done, milliseconds));
  }
}
