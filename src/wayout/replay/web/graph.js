// A search of a graph, as SVG. Python has placed the nodes; page.css colours them by their state.

const NODE_RADIUS = 17;
const LONGEST_NAME = 14;
const LAYER_GAP = 56; // the least, between the nodes of one layer and the next
const NODE_GAP = 8; // within a layer, where no edge joins two of its nodes
const READABLE_SCALE = 0.6; // leaves letters of 9 pixels
const WEIGHT_PLACES = [0.44, 0.32, 0.62, 0.25, 0.72]; // along an edge; edges tend to cross at 0.5
const WEIGHT_GAP = 22; // nearer weights would read as one number
const MOST_WEIGHTS_APART = 1000; // keeping them apart takes quadratic time

function addShape(parent, tag, attributes, text = "") {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
  shape.textContent = text;
  return parent.appendChild(shape);
}

class GraphView {
  constructor(viewport, maze, search) {
    Object.assign(this, { viewport, maze, search });
    this.visits = search.firstVisits(maze.names.length);
    this.labels = maze.names.map((name) => {
      const letters = [...name];
      return letters.length > LONGEST_NAME ? [...letters.slice(0, LONGEST_NAME - 1), "…"] : letters;
    });
    this.halfWidths = this.labels.map((label) => Math.max(NODE_RADIUS, 4.6 * label.length + 7.5));
    this.svg = addShape(viewport.element, "svg", {});
    this.aspect = 1;
    this.points = maze.positions; // until the frame has a size
  }

  /** The layers as columns and, unless the nodes are cells of a grid, as rows and as rings. */
  layouts(frame) {
    const { positions, edges, isGrid } = this.maze;
    const [layers, breadth] = [0, 1].map((axis) => 1 + Math.max(...positions.map((at) => at[axis])));
    const box = [2 * Math.max(...this.halfWidths), 2 * NODE_RADIUS];
    const isLevel = ([tail, head]) => tail !== head && positions[tail][0] === positions[head][0];
    const gap = isGrid || edges.some(isLevel) ? 0.7 * LAYER_GAP : NODE_GAP;
    const lined = (axis) => {
      const apart = box[1 - axis] + gap;
      // The layers of a broad graph move apart to fill the frame, which leaves room for the edges.
      const filling = (breadth * apart * frame[axis]) / frame[1 - axis] / layers;
      const onward = isGrid ? box[axis] + gap : Math.max(box[axis] + LAYER_GAP, filling);
      const turned = (pair) => (axis ? pair.reverse() : pair);
      const place = ([layer, rank]) => turned([(layer + 0.5) * onward, (rank + 0.5) * apart]);
      return { extent: turned([layers * onward, breadth * apart]), points: positions.map(place), onward };
    };
    const counts = Array(layers).fill(0);
    for (const [layer] of positions) counts[layer]++;
    this.spacings = counts.map((count) => (isGrid ? 1 : breadth / count));
    if (isGrid) return [lined(0)];
    if (counts[0] > 1) return [lined(0), lined(1)];

    const needs = counts.slice(1).map((count, i) => (count * (box[0] + gap)) / (2 * Math.PI * (i + 1)));
    const onward = Math.max(box[0] + LAYER_GAP / 3, ...needs);
    const radius = (layers - 0.4) * onward;
    const points = positions.map(([layer, rank]) => {
      const angle = (2 * Math.PI * (rank + 0.5)) / breadth;
      return [radius + layer * onward * Math.sin(angle), radius - layer * onward * Math.cos(angle)];
    });
    return [lined(0), lined(1), { extent: [2 * radius, 2 * radius], points, onward, isRings: true }];
  }

  /** Take the layout that is largest in the frame. Rings are for when no other can be read. */
  arrange() {
    const { viewport, svg } = this;
    const frame = [viewport.width, viewport.height];
    if (String(frame) === String(this.frame)) return;
    const merit = ({ extent, isRings }) => {
      const scale = Math.min(viewport.width / extent[0], viewport.height / extent[1]);
      return Math.min(isRings ? 0.8 * scale : scale, isRings ? READABLE_SCALE : 1);
    };
    const layout = this.layouts(frame).reduce((best, other) => (merit(other) > merit(best) ? other : best));
    Object.assign(this, { frame, layout, points: layout.points, states: new Map() });
    svg.replaceChildren();
    this.addEdges(svg);
    this.nodes = this.labels.map((label, spot) => this.addNode(svg, spot, label.join("")));
    viewport.show(layout.extent, 2);
  }

  addNode(svg, spot, label) {
    const half = this.halfWidths[spot];
    const role = spot === this.maze.start ? "start" : this.maze.goals.includes(spot) ? "goal" : "";
    const transform = `translate(${this.points[spot]})`;
    const node = addShape(svg, "g", { class: `node ${role}`, transform, "data-spot": spot });
    const rx = role === "goal" ? 3 : NODE_RADIUS;
    addShape(node, "rect", { x: -half, y: -NODE_RADIUS, width: 2 * half, height: 2 * NODE_RADIUS, rx });
    addShape(node, "text", {}, label);
    const order = { class: "turn", x: half - 4, y: -NODE_RADIUS };
    if (this.visits[spot] >= 0) addShape(node, "text", order, this.visits[spot] + 1);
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
    this.weightPoints = [];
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
    const control = bend(from, to, this.bow(tail, head) || (apart ? 22 : 0));
    const edge = addShape(svg, "g", { class: "edge" });
    addShape(edge, "path", { d: `M${from}Q${control} ${to}` });
    if (!twoWay) {
      const heading = Math.atan2(to[1] - control[1], to[0] - control[0]);
      const rim = NODE_RADIUS + (this.halfWidths[head] - NODE_RADIUS) * Math.cos(heading) ** 2;
      const tip = along(from, control, to, 1 - (rim + 2) / (2 * distance(control, to)));
      const transform = `translate(${tip}) rotate(${(heading * 180) / Math.PI})`;
      addShape(edge, "polygon", { points: "0,0 -12,-6 -12,6", transform });
    }
    if (label) this.addWeight(edge, label, WEIGHT_PLACES.map((t) => along(from, control, to, t)));
    return edge;
  }

  /** Write a weight at the first of some points that is clear of the other weights. */
  addWeight(edge, label, points) {
    const isClear = (point) => this.weightPoints.every((other) => distance(point, other) > WEIGHT_GAP);
    const [x, y] = (this.weightPoints.length < MOST_WEIGHTS_APART && points.find(isClear)) || points[0];
    this.weightPoints.push([x, y]);
    addShape(edge, "text", { x, y }, label);
  }

  /** An edge bows round the nodes in its way: the more of them, the farther, so that none overlap. */
  bow(tail, head) {
    const [one, other] = [this.maze.positions[tail], this.maze.positions[head]];
    const gaps = [0, 1].map((axis) => Math.abs(one[axis] - other[axis]));
    const span = Math.max(...gaps) / this.spacings[one[0]];
    if (Math.min(...gaps) || span < 1.5 || (gaps[0] && !this.maze.isGrid)) return 0;
    const least = 2 * this.halfWidths[head] + 8;
    return least + (Math.max(1.1 * this.layout.onward - least, LAYER_GAP) * (span - 1.5)) / (span + 2);
  }

  name(spot) {
    return this.maze.names[spot];
  }

  middle(spot) {
    return this.points[spot];
  }

  spotAt({ target }) {
    return Number(target.closest(".node")?.dataset.spot ?? -1);
  }

  draw({ explored, held, here, over, found }) {
    this.arrange();
    const [left, top, right, bottom] = this.viewport.bounds;
    this.svg.setAttribute("viewBox", `${left} ${top} ${right - left} ${bottom - top}`);
    const { spots, staySpots } = this.search;
    const edgeTo = (visit, tree) => {
      const ends = [tree.spots[tree.parents[visit]], tree.spots[visit]];
      return this.edges.get((tree.tint?.(visit) === "backward" ? ends.reverse() : ends).join(" "));
    };
    const states = new Map();
    for (let visit = 0; visit < explored; visit++) {
      states.set(this.nodes[spots[visit]], `visited ${this.search.tint(visit)}`);
      states.set(edgeTo(visit, this.search), "visited");
    }
    for (const stay of held) {
      const node = this.nodes[staySpots[stay]];
      states.set(node, states.has(node) ? "visited waiting" : "waiting");
    }
    const way = found ? this.search.route : this.search;
    for (let visit = found ? way.spots.length - 1 : here; visit >= 0; visit = way.parents[visit]) {
      states.set(edgeTo(visit, way), "route");
    }
    if (!over) states.set(this.nodes[spots[here]], "visited current");
    states.delete(undefined); // no edge leads to the start

    for (const shape of this.states.keys()) {
      if (!states.has(shape)) delete shape.dataset.state;
    }
    for (const [shape, state] of states) {
      if (this.states.get(shape) !== state) shape.dataset.state = state;
    }
    this.states = states;
  }
}
