// A search of a maze on a canvas: the tints, the walls over them, and then lines and marks.

// How many CSS pixels wide a cell must be to show each of these.
const ROOM_FOR = { tints: 3, lines: 5, tree: 12, numbers: 26, costs: 34, names: 64 };
const MOST_MARKED = 6000; // among tiny cells, a longer queue is shown by its tint alone
const MOST_ARROWS = 300; // more links than this would hide the maze, and are dots
const BOW = 0.13; // of a link's length, so that it and its way back lie apart

class GridView {
  constructor(viewport, maze, search, colours) {
    const cells = new (maze.middles ? Cells : Squares)(maze);
    Object.assign(this, { viewport, maze, search, colours, cells });
    this.aspect = maze.extent[0] / maze.extent[1];
    this.goals = new Set(maze.goals);
    this.visits = search.firstVisits(maze.size);
    this.tints = new Tints(cells, search, colours);
    const redraw = () => this.state && this.draw(this.state);
    this.walls = new Walls(cells, viewport, colours, redraw);
    this.picture = maze.picture && Object.assign(new Image(), { src: maze.picture, onload: redraw });
    this.canvas = viewport.element.appendChild(document.createElement("canvas"));
    viewport.show(maze.extent);
  }

  name(spot) {
    return `(${Math.floor(spot / this.maze.cols)}, ${spot % this.maze.cols})`;
  }

  middle(spot) {
    return this.cells.middle(spot);
  }

  /** The spot under the pointer, or -1. */
  spotAt(event) {
    const [x, y] = this.viewport.pointAt(event);
    const pen = this.tints.canvas.getContext("2d"); // one without a transform
    const holds = (spot) => pen.isPointInPath(this.cells.outline(new Path2D(), spot), x, y);
    return this.cells.within([x, y, x, y]).find(holds) ?? -1;
  }

  /** The spots in view, unless there are too many to draw one by one. */
  get inView() {
    const { bounds } = this.viewport;
    if (String(bounds) !== this.listedFor) {
      const [width, height] = this.maze.extent.map(
        (side, axis) => Math.min(side, bounds[axis + 2]) - Math.max(0, bounds[axis]),
      );
      this.listed = width * height > MOST_WALLED ? null : this.cells.within(bounds);
      this.listedFor = String(bounds);
    }
    return this.listed;
  }

  draw(state) {
    const { viewport, search, maze, colours, inView } = this;
    const { scale, padding } = viewport;
    const pen = (this.pen = penFor(this.canvas, viewport));
    this.state = state;
    pen.fillStyle = `rgb(${colours.paper})`;
    const margin = padding / scale;
    pen.fillRect(-margin, -margin, ...maze.extent.map((side) => side + 2 * margin));
    pen.imageSmoothingEnabled = true;
    if (this.picture?.naturalWidth) pen.drawImage(this.picture, 0, 0, ...maze.extent);
    this.tints.draw(pen, state, inView, scale);
    this.walls.draw(pen, inView);
    this.drawLinks();
    if (scale >= ROOM_FOR.tree) this.drawTree(state);
    if (scale < ROOM_FOR.tints && !search.hasStack) this.drawFrontier(state);
    const way = this.drawWay(state);
    const radius = Math.max(5, Math.min(0.36 * scale, 22));
    for (const goal of maze.goals) this.drawSpot(goal, colours.goal, 1.2 * radius, "diamond");
    this.drawSpot(maze.start, colours.start, radius);
    if (scale < ROOM_FOR.tree && !state.over) this.drawSpot(search.spots[state.here], colours.current, 4);
    if (scale >= ROOM_FOR.numbers) this.drawNumbers(state, way);
    if (scale >= ROOM_FOR.costs && maze.costs) {
      this.writeSmall(1, scale / 4.5, (spot) => String(+maze.costs[spot].toPrecision(3)));
    }
    if (scale >= ROOM_FOR.names) this.writeSmall(-1, scale / 6, (spot) => this.name(spot).slice(1, -1));
  }

  /** The route, or the way to where the search stands. It returns the spots of it that are in view. */
  drawWay({ found, here }) {
    const { search, viewport, cells } = this;
    const { scale } = viewport;
    // Among tiny cells the way to the newest visit would only flicker.
    if (!found && scale < ROOM_FOR.lines) return [];
    const [tree, last] = found ? [search.route, search.route.spots.length - 1] : [search, here];
    const [left, top, right, bottom] = viewport.bounds;
    const shown = [];
    for (let visit = last; visit >= 0; visit = tree.parents[visit]) {
      const [x, y] = cells.middle(tree.spots[visit]);
      const isNear = x > left - REACH && x < right + REACH && y > top - REACH && y < bottom + REACH;
      if (isNear || tree.leaps[visit]) shown.push(visit);
    }
    const stroke = (colour, width) => {
      this.ink(colour, width);
      strokeEach(this.pen, shown, (visit) => this.addStep(tree, visit, visit === last));
    };
    const width = Math.max(this.picture ? 4 : 2, Math.min(scale / (found ? 3.5 : 6), 12));
    if (this.picture) stroke(this.colours.paper, width + 3);
    stroke(this.colours.route, width);
    return shown.map((visit) => tree.spots[visit]);
  }

  /** A line to each visited cell from the one that it was reached from. */
  drawTree({ explored }) {
    const visits = this.inView.map((spot) => this.visits[spot]);
    this.ink([...this.colours.route, 0.35], Math.max(1, Math.min(this.viewport.scale / 16, 4)));
    const made = visits.filter((visit) => visit >= 0 && visit < explored);
    strokeEach(this.pen, made, (visit) => this.addStep(this.search, visit, true));
  }

  /**
   * Add the step that made a visit to the path: through the points of the tiling's track, from
   * where the step before it ended. The last step of a line runs on to the middle of its cell.
   */
  addStep(tree, visit, isLast) {
    const { pen, cells } = this;
    const { spots, parents, leaps, vias, viaCount } = tree;
    const parent = parents[visit];
    if (parent < 0) return;
    const [from, to] = [cells.middle(spots[parent]), cells.middle(spots[visit])];
    const via = (step, k) => cells.point(vias, k * spots.length + step);
    const isTracked = viaCount && parents[parent] >= 0 && !leaps[parent];
    const points = [isTracked ? via(parent, viaCount - 1) : from];
    if (leaps[visit]) points.push(from);
    else {
      for (let k = 0; k < viaCount; k++) points.push(via(visit, k));
      if (isLast || !viaCount) points.push(to);
    }
    pen.moveTo(...points[0]);
    for (let k = 1; k < points.length; k++) cells.line(pen, points[k - 1], points[k]);
    if (!leaps[visit]) return;
    // A search from the goal takes a link from its head to its tail.
    if (!leaps[visit].length && tree.tint?.(visit) === "backward") this.addLeap(to, from);
    else this.addLeap(from, to, leaps[visit]);
  }

  /** A link is a bow. A step that wraps runs this far out of one edge, and in at the other. */
  addLeap(from, to, [dx, dy] = []) {
    const { pen } = this;
    pen.moveTo(...from);
    if (dx === undefined) return pen.quadraticCurveTo(...bend(from, to, 2 * BOW * distance(from, to)), ...to);
    pen.lineTo(from[0] + dx, from[1] + dy);
    pen.moveTo(to[0] - dx, to[1] - dy);
    pen.lineTo(...to);
  }

  drawLinks() {
    const { pen, cells, maze, colours } = this;
    const { scale } = this.viewport;
    const dash = Math.max(4, Math.min(scale / 6, 10)) / scale;
    for (const [tail, head] of maze.links) {
      const [from, to] = [cells.middle(tail), cells.middle(head)];
      if (this.viewport.shows(from)) this.drawSpot(tail, colours.link, Math.max(2, Math.min(scale / 6, 10)));
      if (maze.links.length > MOST_ARROWS || tail === head) continue;
      this.ink(colours.link, (dash * scale) / 4);
      pen.setLineDash([dash, dash]);
      strokeEach(pen, [0], () => this.addLeap(from, to));
      pen.setLineDash([]);
      // The arrowhead stops short of the number or the mark in the middle of its cell.
      const control = bend(from, to, 2 * BOW * distance(from, to));
      const tip = along(from, control, to, Math.max(0.5, 1 - 0.3 / distance(from, to)));
      const back = Math.atan2(control[1] - to[1], control[0] - to[0]);
      strokeEach(pen, [back - 0.6, back + 0.6], (angle) => {
        pen.moveTo(...tip);
        pen.lineTo(tip[0] + 1.5 * dash * Math.cos(angle), tip[1] + 1.5 * dash * Math.sin(angle));
      });
    }
  }

  drawFrontier({ held }) {
    if (held.length > MOST_MARKED) return;
    const side = ROOM_FOR.tints / this.viewport.scale;
    this.pen.fillStyle = `rgb(${this.colours.waiting})`;
    for (const stay of held) {
      const [x, y] = this.middle(this.search.staySpots[stay]);
      this.pen.fillRect(x - side / 2, y - side / 2, side, side);
    }
  }

  /** The order of the visits. */
  drawNumbers({ explored }, way) {
    const { maze, colours } = this;
    const { scale } = this.viewport;
    const routed = new Set(way);
    for (const spot of this.inView) {
      const visit = this.visits[spot];
      const digits = String(visit + 1).length;
      const size = Math.min(scale * Math.min(0.34, 1.1 / digits), 20, 60 / digits);
      if (visit < 0 || visit >= explored || size < 8) continue;
      const isEnd = spot === maze.start || this.goals.has(spot);
      const backing = routed.has(spot) ? colours.route : colours[this.search.tint(visit)];
      if (!isEnd) this.drawSpot(spot, backing, size * Math.max(0.85, 0.36 * digits));
      const colour = isEnd || routed.has(spot) ? colours.paper : colours.wall;
      this.write(visit + 1, this.middle(spot), `600 ${size}px`, colour);
    }
  }

  /** Small print at the foot (1) or the head (-1) of each open cell; in a square, in the corner. */
  writeSmall(side, size, textOf) {
    const { maze, colours } = this;
    const [across, align] =
      this.cells instanceof Squares ? [maze.walls ? 0.42 : 0.46, side > 0 ? "right" : "left"] : [0];
    for (const spot of this.inView) {
      if (maze.ground[spot] === maze.solid) continue;
      const [x, y] = this.middle(spot);
      const place = [x + across * side, y + 0.35 * side];
      this.write(textOf(spot), place, `${Math.min(size, 13)}px`, [...colours.wall, 0.8], align);
    }
  }

  write(text, [x, y], font, colour, textAlign = "center") {
    const { pen } = this;
    const { scale } = this.viewport;
    pen.save();
    pen.transform(1 / scale, 0, 0, 1 / scale, x, y); // browsers round the size of a font
    Object.assign(pen, { font: `${font} system-ui, sans-serif`, fillStyle: `rgb(${colour})` });
    Object.assign(pen, { textAlign, textBaseline: "middle" }).fillText(text, 0, 1);
    pen.restore();
  }

  /** The radius is in pixels. */
  drawSpot(spot, colour, pixels, shape = "disc") {
    const { pen } = this;
    const [[x, y], radius] = [this.middle(spot), pixels / this.viewport.scale];
    pen.beginPath();
    if (shape === "disc") pen.arc(x, y, radius, 0, 2 * Math.PI);
    else for (const [dx, dy] of [[1, 0], [0, 1], [-1, 0], [0, -1]]) {
      pen.lineTo(x + dx * radius, y + dy * radius);
    }
    pen.fillStyle = `rgb(${colour})`;
    pen.fill();
  }

  ink(colour, pixels) {
    Object.assign(this.pen, { strokeStyle: `rgb(${colour})`, lineWidth: pixels / this.viewport.scale });
  }
}
