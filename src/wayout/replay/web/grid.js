// A search of a grid, in three layers: a pixel for each cell's tint, the walls, and the marks.

// How many CSS pixels wide a cell must be to show each of these.
const ROOM_FOR = { tints: 3, lines: 5, tree: 12, numbers: 26, costs: 34, names: 56 };
// Among smaller cells, a way or a queue any longer than this is shown by its tint alone.
const MOST_MARKED = 6000;
const BLEED = 8; // how far a mark may reach past the maze's edge

class GridView {
  constructor(stage, maze, search, colours) {
    Object.assign(this, { stage, maze, search, colours });
    const [width, height] = (this.size = maze.size);
    const [left, top, across, down] = maze.box;
    const percent = (share) => `${100 * share}%`;

    this.tints = Object.assign(document.createElement("canvas"), {
      width: maze.cols,
      height: maze.rows,
    });
    Object.assign(this.tints.style, {
      left: percent(left / width),
      top: percent(top / height),
      width: percent(across / width),
      height: percent(down / height),
    });
    this.image = new ImageData(maze.cols, maze.rows);
    this.pixels = new Uint32Array(this.image.data.buffer);
    this.visited = new Uint32Array(this.pixels.length);
    this.painted = 0;

    const scenery = Object.assign(new Image(), { src: maze.image, alt: "" });
    this.marks = document.createElement("canvas");
    this.pen = this.marks.getContext("2d");
    stage.append(...(maze.isPicture ? [scenery, this.tints] : [this.tints, scenery]), this.marks);
  }

  name(spot) {
    return `(${Math.floor(spot / this.maze.cols)}, ${spot % this.maze.cols})`;
  }

  /** The spot under the pointer, or -1. */
  spotAt({ clientX, clientY }) {
    const { rows, cols } = this.maze;
    const { left, top, width, height } = this.tints.getBoundingClientRect();
    const row = Math.floor(((clientY - top) / height) * rows);
    const col = Math.floor(((clientX - left) / width) * cols);
    return row >= 0 && row < rows && col >= 0 && col < cols ? row * cols + col : -1;
  }

  resize({ width, height }) {
    const zoom = width / this.size[0];
    const [left, top, across] = this.maze.box;
    this.cell = (zoom * across) / this.maze.cols;
    this.marks.style.margin = `${-BLEED}px`;
    for (const [side, length] of Object.entries({ width, height })) {
      this.marks.style[side] = `${length + 2 * BLEED}px`;
      this.marks[side] = Math.round((length + 2 * BLEED) * devicePixelRatio);
    }
    this.pen.scale(devicePixelRatio, devicePixelRatio);
    this.pen.translate(...[left, top].map((edge) => BLEED + zoom * edge + this.cell / 2));
    this.tints.style.imageRendering = this.cell * devicePixelRatio > 2 ? "pixelated" : "auto";
  }

  draw(state) {
    const { pen, cell, search, maze, colours } = this;
    // Among tiny cells the way to the newest visit would only flicker.
    const way = search.way(state.found || cell >= ROOM_FOR.lines ? state.here : -1);
    const lined = cell >= ROOM_FOR.lines || way.length <= MOST_MARKED;
    this.paintTints(state, lined ? [] : way);
    if (!cell) return; // not laid out yet

    pen.save();
    pen.resetTransform();
    pen.clearRect(0, 0, this.marks.width, this.marks.height);
    pen.restore();
    pen.lineCap = pen.lineJoin = "round";
    if (cell >= ROOM_FOR.tree) {
      this.drawRules();
      this.drawTree(state);
    }
    if (cell < ROOM_FOR.tints && !search.hasStack) this.drawFrontier(state);
    if (lined) {
      pen.beginPath();
      for (const spot of way) pen.lineTo(...this.centre(spot));
      this.stroke(colours.route, Math.max(2, Math.min(cell / (state.found ? 3.5 : 6), 12)));
    }
    const radius = Math.max(5, Math.min(0.36 * cell, 22));
    for (const goal of maze.goals) this.drawSpot(goal, colours.goal, 1.2 * radius, "diamond");
    this.drawSpot(maze.start, colours.start, radius);
    if (cell < ROOM_FOR.tree && !state.over) {
      this.drawSpot(search.spots[state.here], colours.current, 4);
    }
    if (cell >= ROOM_FOR.numbers) this.drawNumbers(state, new Set(way));
    if (cell >= ROOM_FOR.costs && maze.costs) {
      this.writeInCorners(1, (spot) => maze.costs[spot].replace("inf", ""));
    }
    if (cell >= ROOM_FOR.names) this.writeInCorners(-1, (spot) => this.name(spot).slice(1, -1));
  }

  paintTints({ explored, held, here, over }, route) {
    const { pixels, visited } = this;
    const { spots, staySpots } = this.search;
    const [seen, waiting, current, routed] = ["visited", "waiting", "current", "route"].map(
      (name) => new Uint32Array(Uint8Array.of(...this.colours[name], 255).buffer)[0],
    );
    // Only the visits between the last frame and this one are painted, or wiped.
    for (let visit = this.painted; visit < explored; visit++) visited[spots[visit]] = seen;
    for (let visit = explored; visit < this.painted; visit++) visited[spots[visit]] = 0;
    this.painted = explored;
    pixels.set(visited);
    for (let i = 0; i < held.length; i++) pixels[staySpots[held[i]]] = waiting;
    for (let i = 0; i < route.length; i++) pixels[route[i]] = routed;
    if (!over) pixels[spots[here]] = current;
    this.tints.getContext("2d").putImageData(this.image, 0, 0);
  }

  drawFrontier({ held }) {
    if (held.length > MOST_MARKED) return;
    const side = ROOM_FOR.tints;
    this.pen.fillStyle = `rgb(${this.colours.waiting})`;
    for (const stay of held) {
      const [x, y] = this.centre(this.search.staySpots[stay]);
      this.pen.fillRect(x - side / 2, y - side / 2, side, side);
    }
  }

  /** A line to each visited cell from the one that it was reached from. */
  drawTree({ explored }) {
    const { spots, parents } = this.search;
    this.pen.beginPath();
    for (let visit = 1; visit < explored; visit++) {
      this.pen.moveTo(...this.centre(spots[parents[visit]]));
      this.pen.lineTo(...this.centre(spots[visit]));
    }
    this.stroke([...this.colours.route, 0.35], Math.max(1, Math.min(this.cell / 16, 4)));
  }

  /** The order of the visits. */
  drawNumbers({ explored }, way) {
    const { pen, maze, colours, search } = this;
    const size = Math.min(0.34 * this.cell, 20);
    pen.font = `600 ${size}px system-ui, sans-serif`;
    [pen.textAlign, pen.textBaseline] = ["center", "middle"];
    search.spots.subarray(0, explored).forEach((spot, visit) => {
      const isEnd = spot === maze.start || maze.goals.includes(spot);
      const backing = way.has(spot) ? colours.route : colours.visited;
      if (!isEnd) this.drawSpot(spot, backing, size * (visit < 99 ? 0.85 : 1.05));
      pen.fillStyle = isEnd || way.has(spot) ? "white" : `rgb(${colours.wall})`;
      const [x, y] = this.centre(spot);
      pen.fillText(visit + 1, x, y + size / 16);
    });
  }

  /** Small print at each cell's bottom right (1) or top left (-1). On a wall it does not show. */
  writeInCorners(corner, textOf) {
    const { pen, cell, maze } = this;
    const reach = corner * cell * (maze.thin ? 0.4 : 0.45);
    pen.font = `${Math.min(cell / (corner > 0 ? 4 : 6), 13)}px system-ui, sans-serif`;
    [pen.textAlign, pen.textBaseline] = corner > 0 ? ["right", "alphabetic"] : ["left", "top"];
    pen.fillStyle = `rgb(${this.colours.wall},0.75)`;
    for (let spot = 0; spot < maze.rows * maze.cols; spot++) {
      const [x, y] = this.centre(spot);
      pen.fillText(textOf(spot), x + reach, y + reach);
    }
  }

  /** Faint lines between the cells. */
  drawRules() {
    const { pen, cell, maze } = this;
    const [edge, width, height] = [-cell / 2, maze.cols * cell, maze.rows * cell];
    pen.fillStyle = `rgb(${this.colours.wall},0.1)`;
    for (let row = 1; row < maze.rows; row++) pen.fillRect(edge, edge + row * cell - 0.5, width, 1);
    for (let col = 1; col < maze.cols; col++) pen.fillRect(edge + col * cell - 0.5, edge, 1, height);
  }

  drawSpot(spot, colour, radius, shape = "disc") {
    const { pen } = this;
    const [x, y] = this.centre(spot);
    pen.beginPath();
    if (shape === "disc") pen.arc(x, y, radius, 0, 2 * Math.PI);
    else for (const [dx, dy] of [[1, 0], [0, 1], [-1, 0], [0, -1]]) {
      pen.lineTo(x + dx * radius, y + dy * radius);
    }
    pen.fillStyle = `rgb(${colour})`;
    pen.fill();
  }

  stroke(colour, width) {
    Object.assign(this.pen, { strokeStyle: `rgb(${colour})`, lineWidth: width }).stroke();
  }

  centre(spot) {
    const { cols } = this.maze;
    return [(spot % cols) * this.cell, Math.floor(spot / cols) * this.cell];
  }
}
