// Talk to Python. Changes go one at a time and in order, and each is followed by a search.

const PATIENCE = 120; // ms that the next change waits for a route before it stops that search
const STOPPED = 409;

const pause = () => new Promise((wake) => setTimeout(wake, PATIENCE));

/** The response, or an Error with the server's message. */
export async function request(path, options) {
  const response = await fetch(path, options).catch(() => {
    throw new Error("wayout has stopped; run “wayout open” again");
  });
  if (response.ok) return response;
  throw Object.assign(new Error(await response.text()), { status: response.status });
}

export class Server {
  waiting = [];
  seen = "";
  searches = 0;

  /** `page` is told of each update, of each search's outcome, and whether any work is left. */
  constructor(page) {
    this.page = page;
  }

  /** Ask for a change. The points of one gesture that pile up meanwhile are sent together. */
  send(name, fields = {}) {
    const last = this.waiting.at(-1);
    if (fields.points && last?.fields.gesture === fields.gesture && last.fields.tool === fields.tool) {
      last.fields.points.push(...fields.points.slice(-1));
      return Promise.resolve();
    }
    return new Promise((resolve, reject) => {
      this.waiting.push({ name, fields, resolve, reject });
      if (!this.working) this.work();
    });
  }

  async work() {
    this.working = true;
    this.page.showBusy(true);
    let search;
    while (this.waiting.length) {
      const { name, fields, resolve, reject } = this.waiting.shift();
      const number = ++this.searches;
      const change = this.change(name, fields);
      change.then(resolve, reject);
      const outcome = await change.catch(() => null);
      search = outcome ? this.page.showOutcome(outcome) : this.search(number);
      await Promise.race([search, pause()]);
    }
    this.working = false;
    const number = this.searches;
    await search;
    if (number === this.searches && this.page.hasRouteOnPicture) {
      await pause();
      if (number === this.searches) await this.search(number, "route?centred", false);
    }
    if (number === this.searches) this.page.showBusy(false);
  }

  /** Make a change, and give the outcome of its search if that came with it. */
  async change(name, fields) {
    const body = fields instanceof FormData ? fields : new URLSearchParams(fields);
    const update = await (await request(`${name}?seen=${this.seen}`, { method: "POST", body })).json();
    await this.page.showUpdate(update);
    this.seen = update.version;
    return update.outcome;
  }

  async search(number, path = "route", isNews = true) {
    if (!this.page.hasEnds) return this.page.showOutcome({});
    const showWait = () => isNews && number === this.searches && this.page.showOutcome({ searching: true });
    const slow = setTimeout(showWait, 3 * PATIENCE);
    const outcome = await request(path).then(
      (response) => response.json(),
      (error) => error.status !== STOPPED && { error: error.message },
    );
    clearTimeout(slow);
    if (outcome && number === this.searches) this.page.showOutcome(outcome);
  }
}
