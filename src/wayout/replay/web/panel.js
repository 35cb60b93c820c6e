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
    tint: "backward",
  },
  wall: {
    rule: "Walks with the right hand on a wall.",
    holder: "Steps walked",
    order: "",
  },
  tremaux: {
    rule: "Marks each passage, and walks none a third time.",
    holder: "Marked once",
    order: "newest first",
  },
  deadend: {
    rule: "Fills the dead ends, and searches what is left.",
    tint: "filled",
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
    const { tint, ...words } = METHODS[search.method];
    for (const [part, text] of Object.entries(words)) this.write(`.${part}`, text);
    if (tint) document.querySelector(`.legend .${tint}`).hidden = false;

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
    const { step, kind, over, found, here, held } = state;
    this.draw();
    this.section.dataset.outcome = found ? "found" : over ? "none" : "";
    this.write(".work", kind === "fill" ? "Filled" : "Visited");
    this.write(".explored", count(state.explored));
    const lack = kind === "fill" || kind === "gave up" ? "–" : here < 0 && "none";
    this.write(".length", lack || count(found ? search.steps : search.depths[here]));
    this.write(".cost", lack || (found ? search.cost : amount(search.spent[here])));
    this.write(".held", count(search.method === "wall" ? step - over : held.length));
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
    const parts = { dfs: [call], tremaux: [name], astar: [name, sum] }[method] ?? [name, amount(cost + estimate)];
    const item = document.createElement("li");
    item.classList.toggle("new", since[stay] === step);
    for (const text of parts) item.appendChild(document.createElement("span")).textContent = text;
    return item;
  }

  story({ step, kind, over, subject, here, held }) {
    const { spots, staySpots, since, hasStack, hasMissed, method } = this.search;
    const name = this.view.name(spots[subject]);
    if (kind === "found") {
      const { steps } = this.search;
      return `Found the goal ${name}, by a route of ${count(steps)} step${steps === 1 ? "" : "s"}.`;
    }
    const stand = here < 0 ? "" : this.view.name(spots[here]);
    const marks = method === "tremaux";
    if (kind === "gave up") {
      const truth = hasMissed ? "There is a route, but not along this wall" : "There is no route";
      return `Back at ${name} after a full circle: give up. ${truth}.`;
    }
    if (over && method === "bidirectional") return `Visit ${name}. The searches cannot meet, so there is no route.`;
    if (over) {
      const last = hasStack ? `Back out of ${name}. The stack` : `Visit ${name}. The queue`;
      return `${last} is empty, so there is no route.`;
    }
    if (kind === "back" && marks) return `No way on from ${name}: go back to ${stand}, with a second mark.`;
    if (kind === "back") return `No way on from ${name}: back out to ${stand}.`;
    if (kind === "turn") return `Find marks at ${name}, and turn back to ${stand}.`;
    if (kind === "revisit") return `Pass ${name} again.`;
    if (kind === "fill") return `Fill the dead end ${name}.`;
    if (kind === "meet") return `The searches meet at ${name}, and no cheaper route is left.`;
    const isBackward = this.search.tint(subject) === "backward";
    const { goals } = this.view.maze;
    if (!isBackward && goals.includes(spots[subject])) return `Visit ${name}. It is a goal.`;
    if (method === "wall") return step ? `Follow the wall to ${name}.` : `Start at ${name}.`;
    if (marks) return step ? `Walk to ${name}, and mark the passage.` : `Start at ${name}.`;
    if (hasStack) return `Visit ${name}, and push it on the stack.`;
    const visit = `Visit ${name}${isBackward ? " from the goal" : ""}`;
    // A search from both ends begins with both in the queue.
    const isGiven = (stay) => method === "bidirectional" && !step && !this.search.costs[stay];
    const added = held.filter((stay) => since[stay] === step && !isGiven(stay));
    if (!added.length) return `${visit}. It has nothing new to queue.`;
    if (added.length > MOST_NAMED) return `${visit}, and queue ${added.length} neighbours.`;
    const names = Array.from(added, (stay) => this.view.name(staySpots[stay]));
    return `${visit}, and queue ${inWords.format(names)}.`;
  }

  write(selector, text) {
    this.section.querySelector(selector).textContent = text;
  }
}
