// A search of a graph, as SVG. Python has placed the nodes; page.css colours them by their state.

const NODE_RADIUS = 17;
const LONGEST_NAME = 14;

function addShape(parent, tag, attributes, text = "") {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
  shape.textContent = text;
  return parent.appendChild(shape);
}

class GraphView {
  constructor(stage, maze, search) {
    Object.assign(this, { maze, search });
    const labels = maze.names.map((name) => {
      const letters = [...name];
      return letters.length > LONGEST_NAME ? [...letters.slice(0, LONGEST_NAME - 1), "…"] : letters;
    });
    this.halfWidths = labels.map((label) => Math.max(NODE_RADIUS, 4.3 * label.length + 9));
    const [columns, rows] = [0, 1].map(
      (axis) => 1 + Math.max(...maze.positions.map((position) => position[axis])),
    );
    // The columns stand far enough apart for the names, and to fill a wide frame.
    const down = 66;
    const across = Math.max(2 * Math.max(...this.halfWidths) + 60, (1.3 * rows * down) / columns);
    this.points = maze.positions.map(([x, y]) => [(x + 0.5) * across, (y + 0.5) * down]);
    this.size = [columns * across, rows * down];
    this.isStraight = ([x1, y1], [x2, y2]) =>
      x1 !== x2 ? y1 !== y2 || Math.abs(x1 - x2) < 1.5 * across : Math.abs(y1 - y2) < 1.5 * down;
    stage.style.maxWidth = `${1.6 * this.size[0]}px`;

    const svg = addShape(stage, "svg", { viewBox: `0 0 ${this.size.join(" ")}` });
    this.addEdges(svg);
    this.nodes = labels.map((label, spot) => this.addNode(svg, spot, label.join("")));
  }

  addNode(svg, spot, label) {
    const half = this.halfWidths[spot];
    const role = spot === this.maze.start ? "start" : this.maze.goals.includes(spot) ? "goal" : "";
    const transform = `translate(${this.points[spot]})`;
    const node = addShape(svg, "g", { class: `node ${role}`, transform, "data-spot": spot });
    const rx = role === "goal" ? 3 : NODE_RADIUS;
    addShape(node, "rect", { x: -half, y: -NODE_RADIUS, width: 2 * half, height: 2 * NODE_RADIUS, rx });
    addShape(node, "text", {}, label);
    return node;
  }

  /** An edge that is the same both ways is one plain line; any other has an arrow. */
  addEdges(svg) {
    const weights = new Map();
    for (const [tail, head, weight] of this.maze.edges) {
      const key = `${tail} ${head}`;
      if (tail !== head) weights.set(key, Math.min(weight, weights.get(key) ?? Infinity));
    }
    const weighted = [...weights.values()].some((weight) => weight !== 1);
    this.edges = new Map();
    for (const [key, weight] of weights) {
      const [tail, head] = key.split(" ").map(Number);
      const opposite = `${head} ${tail}`;
      const twoWay = weights.get(opposite) === weight;
      const twin = twoWay && this.edges.get(opposite);
      const apart = !twoWay && weights.has(opposite);
      const label = weighted ? amount(weight) : "";
      this.edges.set(key, twin || this.addEdge(svg, tail, head, { twoWay, apart, label }));
    }
  }

  addEdge(svg, tail, head, { twoWay, apart, label }) {
    const [from, to] = [this.points[tail], this.points[head]];
    const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    // An edge bows round the nodes in its way, or away from its opposite.
    const bow = this.isStraight(from, to) ? (apart ? 22 : 0) : 2 * this.halfWidths[head] + 24;
    const swing = bow / Math.hypot(dx, dy);
    const bend = [from[0] + dx / 2 + dy * swing, from[1] + dy / 2 - dx * swing];
    const edge = addShape(svg, "g", { class: "edge" });
    const line = addShape(edge, "path", { d: `M${from}Q${bend} ${to}` });
    const length = line.getTotalLength();
    if (!twoWay) {
      const heading = Math.atan2(to[1] - bend[1], to[0] - bend[0]);
      const rim = NODE_RADIUS + (this.halfWidths[head] - NODE_RADIUS) * Math.cos(heading) ** 2;
      const { x, y } = line.getPointAtLength(length - rim - 1);
      const transform = `translate(${x},${y}) rotate(${(heading * 180) / Math.PI})`;
      addShape(edge, "polygon", { points: "0,0 -12,-6 -12,6", transform });
    }
    if (label) {
      const { x, y } = line.getPointAtLength(0.44 * length); // edges tend to cross at their middles
      addShape(edge, "text", { x, y }, label);
    }
    return edge;
  }

  name(spot) {
    return this.maze.names[spot];
  }

  spotAt({ target }) {
    return Number(target.closest(".node")?.dataset.spot ?? -1);
  }

  resize() {}

  draw({ explored, held, here, over }) {
    const { spots, parents, staySpots } = this.search;
    const edgeTo = (visit) => this.edges.get(`${spots[parents[visit]]} ${spots[visit]}`);
    const states = new Map();
    for (let visit = 0; visit < explored; visit++) {
      states.set(this.nodes[spots[visit]], "visited");
      if (visit) states.set(edgeTo(visit), "visited");
    }
    for (const stay of held) states.set(this.nodes[staySpots[stay]], "waiting");
    for (let visit = here; visit > 0; visit = parents[visit]) states.set(edgeTo(visit), "route");
    if (!over) states.set(this.nodes[spots[here]], "current");

    for (const shape of this.states?.keys() ?? []) {
      if (!states.has(shape)) delete shape.dataset.state;
    }
    for (const [shape, state] of states) {
      if (this.states?.get(shape) !== state) shape.dataset.state = state;
    }
    this.states = states;
  }
}
