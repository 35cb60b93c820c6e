// A maze being made, in place of a search's panel. Step 0 is before the first change.

class ConstructionPanel {
  constructor(changes, { maze, colours }, player) {
    const section = document.querySelector("#construction").content.firstElementChild.cloneNode(true);
    document.querySelector("main").append(section);
    const cells = new (maze.middles ? Cells : Squares)(maze);
    Object.assign(this, { changes, colours, cells, section, step: 0, opened: 0 });
    this.length = changes.spots.length + 1;
    this.write("h2", changes.heading);
    this.write(".rule", changes.rule);
    for (const key of document.querySelectorAll(".legend li")) {
      key.hidden = !key.matches(".start, .goal, .current, .filled");
    }
    document.querySelector(".legend .filled").textContent = "Walled in";
    document.querySelector(".keys span").remove();
    document.body.style.setProperty("--aspect", maze.extent[0] / maze.extent[1]);

    const stage = section.querySelector(".stage");
    this.canvas = stage.appendChild(document.createElement("canvas"));
    this.viewport = new Viewport(stage, (viewport) => {
      player.lookAs(viewport);
      this.redrawing ||= requestAnimationFrame(() => this.draw());
    });
    this.viewport.show(maze.extent);
    this.walls = new Walls(cells, this.viewport, colours);
  }

  /** Where the latest change is. */
  get place() {
    return this.step ? this.cells.middle(this.changes.spots[this.step - 1]) : undefined;
  }

  /** The same, but only if that is in view. */
  get focus() {
    return this.place && this.viewport.shows(this.place) ? this.place : undefined;
  }

  show(step) {
    const { spots, others, opens } = this.changes;
    for (; this.step < step; this.step++) this.apply(this.step, 1);
    for (; this.step > step; this.step--) this.apply(this.step - 1, -1);
    const name = (spot) => `(${Math.floor(spot / this.cells.cols)},\u00a0${spot % this.cells.cols})`;
    const verb = opens[step - 1] ? "Open the" : "Raise a";
    const story = step ? `${verb} wall between ${name(spots[step - 1])} and ${name(others[step - 1])}.` : "";
    this.write(".story", step === this.length - 1 ? `${story} The maze is done.` : story || "Ready to begin.");
    this.write(".opened", count(this.opened));
    this.write(".raised", count(step - this.opened));
    this.draw();
  }

  /** Make a change (1), or take it back (-1). Either of its two cells may hold the wall. */
  apply(change, direction) {
    const { spots, sides, others, backs, opens } = this.changes;
    const { walls } = this.cells;
    walls[others[change]] &= ~(1 << backs[change]);
    walls[spots[change]] &= ~(1 << sides[change]);
    if (Boolean(opens[change]) === direction < 0) walls[spots[change]] |= 1 << sides[change];
    this.opened += direction * opens[change];
  }

  draw() {
    cancelAnimationFrame(this.redrawing);
    this.redrawing = 0;
    const { viewport, cells, colours, changes, step } = this;
    if (!viewport.width) return;
    const pen = penFor(this.canvas, viewport);
    const margin = viewport.padding / viewport.scale;
    pen.fillStyle = `rgb(${colours.paper})`;
    pen.fillRect(-margin, -margin, ...cells.extent.map((side) => side + 2 * margin));
    const fill = (spots, colour, add = (spot) => cells.outline(pen, spot)) => {
      pen.fillStyle = `rgb(${colour})`;
      for (let first = 0; first < spots.length; first += BATCH) {
        pen.beginPath();
        for (const spot of spots.slice(first, first + BATCH)) add(spot);
        pen.fill();
      }
    };
    const spots = cells.within(viewport.bounds);
    fill(spots.filter((spot) => changes.openedAt[spot] > step), colours.filled);
    if (step && step < this.length - 1) fill([changes.spots[step - 1], changes.others[step - 1]], colours.current);
    const [left, top, right, bottom] = viewport.bounds;
    pen.drawImage(this.walls.render(spots), left, top, right - left, bottom - top);
    const radius = Math.max(0.3, 4 / viewport.scale);
    fill([cells.start], colours.start, (spot) => pen.arc(...cells.middle(spot), radius, 0, 2 * Math.PI));
    fill(cells.goals, colours.goal, (spot) => {
      const [x, y] = cells.middle(spot);
      for (const [dx, dy] of [[1, 0], [0, 1], [-1, 0], [0, -1]]) pen.lineTo(x + dx * radius, y + dy * radius);
    });
  }

  write(selector, text) {
    this.section.querySelector(selector).textContent = text;
  }
}
