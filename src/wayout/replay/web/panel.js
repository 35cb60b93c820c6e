// One search on the page: its view, its counters, its stack or queue, and the step in words.
// Names come from the user, so they are only ever set as text.

const METHODS = {
  dfs: {
    rule: "Goes on while it can, and backs out of dead ends.",
    holder: "Call stack",
    order: "newest first",
  },
  bfs: {
    rule: "Visits whatever has waited longest.",
    holder: "Queue",
    order: "oldest first, with steps",
  },
  dijkstra: {
    rule: "Visits whatever is cheapest to reach.",
    holder: "Priority queue",
    order: "cost so far",
  },
  astar: {
    rule: "Visits whatever promises the cheapest route.",
    holder: "Priority queue",
    order: "cost + estimate",
  },
  greedy: {
    rule: "Visits whatever seems nearest to the goal.",
    holder: "Priority queue",
    order: "estimate",
  },
  bidirectional: {
    rule: "Visits whatever is cheapest to reach from either end.",
    holder: "Priority queue",
    order: "cost from its end",
  },
  wall: {
    rule: "Walks with the right hand on a wall.",
    holder: "Memory",
    order: "it needs none",
  },
  tremaux: {
    rule: "Marks each passage, and walks none a third time.",
    holder: "Marked once",
    order: "newest first",
  },
  deadend: {
    rule: "Fills the dead ends, and searches what is left.",
    holder: "Queue",
    order: "oldest first, with steps",
  },
};
const LISTED_AT_ONCE = 60; // more are added as the list is scrolled
const MOST_NAMED = 4;

const count = new Intl.NumberFormat("en").format;
const amount = (number) => String(+(number < 1 ? number.toPrecision(2) : number.toFixed(2)));
const inWords = new Intl.ListFormat("en-GB");

class Panel {
  constructor(search, { maze, colours }, player) {
    const section = document.querySelector("#panel").content.firstElementChild.cloneNode(true);
    document.querySelector("main").append(section);
    Object.assign(this, { search, section });
    this.write("h2", search.heading);
    for (const [part, text] of Object.entries(METHODS[search.method])) this.write(`.${part}`, text);

    const stage = section.querySelector(".stage");
    this.viewport = new Viewport(stage, (viewport) => {
      player.lookAs(viewport);
      this.redrawing ||= requestAnimationFrame(() => this.draw());
    });
    const View = maze.names ? GraphView : GridView;
    const view = (this.view = new View(this.viewport, maze, search, colours));
    document.body.style.setProperty("--aspect", view.aspect);

    this.list = section.querySelector("ol");
    this.list.addEventListener("scroll", () => this.fillList());
    new ResizeObserver(() => this.fillList()).observe(this.list);
    stage.addEventListener("click", (event) => {
      const visit = view.visits[view.spotAt(event)];
      if (visit >= 0) player.stopAt(search.entered[visit]);
    });
    stage.addEventListener("pointermove", (event) => {
      const spot = view.spotAt(event);
      stage.title = spot < 0 ? "" : view.name(spot);
    });
  }

  /** Where the search stands in the drawing, unless it has given up. */
  get place() {
    const spot = this.search.spots[this.state?.here];
    return spot === undefined ? undefined : this.view.middle(spot);
  }

  /** The same, but only if that is in view. */
  get focus() {
    return this.place && this.viewport.shows(this.place) ? this.place : undefined;
  }

  draw() {
    cancelAnimationFrame(this.redrawing);
    this.redrawing = 0;
    if (this.viewport.width) this.view.draw(this.state);
  }

  /** In a hurry the list, which is slow to lay out, stays as it was. */
  show(number, hurried) {
    if (this.state?.step !== Math.min(number, this.search.length - 1)) {
      this.state = this.search.at(number);
      this.showState(this.state);
    }
    if (!hurried && this.listed !== this.state) {
      this.listed = this.state;
      this.list.replaceChildren();
      this.fillList();
    }
  }

  showState(state) {
    const { search } = this;
    const { over, found, here, held } = state;
    this.draw();
    this.section.dataset.outcome = found ? "found" : over ? "none" : "";
    this.write(".explored", count(state.explored));
    this.write(".length", here < 0 ? "none" : count(found ? search.steps : search.depths[here]));
    this.write(".cost", found ? search.cost : here < 0 ? "none" : amount(search.spent[here]));
    this.write(".held", count(held.length));
    this.write(".story", this.story(state).replace(/(\d,) (?=\d+\))/g, "$1\u00a0")); // a cell stays whole
  }

  /** List the stack or the queue to a little beyond what is in view. */
  fillList() {
    const { list, state } = this;
    const isShort = () => list.scrollHeight - list.scrollTop < 2 * list.clientHeight;
    while (this.listed === state && list.children.length < state.held.length && isShort()) {
      const stays = state.held.subarray(list.children.length).subarray(0, LISTED_AT_ONCE);
      list.append(...Array.from(stays, (stay) => this.item(stay, state)));
    }
  }

  /** A call in the stack, or a place in the queue with what orders it. */
  item(stay, { step }) {
    const { method, since, staySpots, costs, estimates } = this.search;
    const name = this.view.name(staySpots[stay]);
    const [cost, estimate] = [costs[stay], estimates[stay]];
    const sum = `${amount(cost)} + ${amount(estimate)} = ${amount(cost + estimate)}`;
    const call = `dfs${name.startsWith("(") ? name : `(${name})`}`;
    const parts = method === "dfs" ? [call] : [name, method === "astar" ? sum : amount(cost)];
    const item = document.createElement("li");
    item.classList.toggle("new", since[stay] === step);
    for (const text of parts) item.appendChild(document.createElement("span")).textContent = text;
    return item;
  }

  story({ step, kind, over, subject, here, held }) {
    const { spots, staySpots, since, hasStack } = this.search;
    const name = this.view.name(spots[subject]);
    if (kind === "found") {
      const { steps } = this.search;
      return `Found the goal ${name}, by a route of ${count(steps)} step${steps === 1 ? "" : "s"}.`;
    }
    if (over) {
      const last = hasStack ? `Back out of ${name}. The stack` : `Visit ${name}. The queue`;
      return `${last} is empty, so there is no route.`;
    }
    if (kind === "back") {
      return `No way on from ${name}: back out to ${this.view.name(spots[here])}.`;
    }
    if (this.view.maze.goals.includes(spots[subject])) return `Visit ${name}. It is a goal.`;
    if (hasStack) return `Visit ${name}, and push it on the stack.`;
    const added = held.filter((stay) => since[stay] === step);
    if (!added.length) return `Visit ${name}. It has nothing new to queue.`;
    if (added.length > MOST_NAMED) return `Visit ${name}, and queue ${added.length} neighbours.`;
    const names = Array.from(added, (stay) => this.view.name(staySpots[stay]));
    return `Visit ${name}, and queue ${inWords.format(names)}.`;
  }

  write(selector, text) {
    this.section.querySelector(selector).textContent = text;
  }
}
