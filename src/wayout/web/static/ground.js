// Draw a maze of cells, and keep it up to date. Where they lie is known to the replay's cells.js.

const [FLOOR, OUTSIDE, KINDS] = [0, 3, 6]; // scene.py numbers the kinds of cell
const SHADES = 32; // of cost, which follow the kinds in a palette
const USUAL_DEAREST = 12; // a maze with lower costs keeps its darkest shades for ones to come
const VISIT_TINTS = 12;
const MOST_STROKED = 70_000; // square cells in view whose thin walls are lines and not pixels
const [GRID_SCALE, NUMBER_SCALE] = [7, 22]; // pixels a cell from which lines and costs are drawn
const [UPWARD, DOWNWARD] = [1 << 4, 1 << 5]; // a cube's walls to other floors
const CLEAR = "#00000000";

const channels = (colour) => colour.padEnd(9, "f").match(/\w\w/g).map((hex) => parseInt(hex, 16));
const pixel = (colour) => new Uint32Array(Uint8Array.from(channels(colour)).buffer)[0];

function mixed(from, to, share) {
  const parts = channels(from).map((part, at) => Math.round(part + (channels(to)[at] - part) * share));
  return `#${parts.map((part) => part.toString(16).padStart(2, "0")).join("")}`;
}

/** Text about a point. It is set large and scaled down, as browsers round small fonts. */
export function write(pen, text, [x, y], size, { widest = 1e4, align = "center", halo } = {}) {
  pen.save();
  pen.transform(size / 20, 0, 0, size / 20, x, y);
  Object.assign(pen, { font: "20px system-ui, sans-serif", textAlign: align, textBaseline: "middle" });
  Object.assign(pen, { strokeStyle: halo, lineWidth: 6, lineJoin: "round" });
  if (halo) pen.strokeText(text, 0, 1, (widest * 20) / size);
  pen.fillText(text, 0, 1, (widest * 20) / size);
  pen.restore();
}

/** Cells of any shape, drawn one by one. The layers are their `kinds`, `walls` and `costs`. */
export class Ground {
  constructor(sheet, layers) {
    Object.assign(this, { sheet }, layers);
    this.cells = new (sheet.middles ? Cells : Squares)({ ...sheet, ground: this.kinds, outside: OUTSIDE });
    [this.cheapest, this.dearest] = [1, USUAL_DEAREST];
    for (const cost of this.costs ?? []) {
      if (cost > 0 && cost < this.cheapest) this.cheapest = cost;
      if (cost < Infinity && cost > this.dearest) this.dearest = cost;
    }
  }

  /** Take the page's colours. On a picture, `understood` shows the walls as they were read. */
  restyle(colours, understood) {
    const { floor, wall, water, dear } = (this.colours = colours);
    const [kinds, cheap, dearest] = this.sheet.picture
      ? [[CLEAR, understood ? "#5b3fc070" : CLEAR, CLEAR, CLEAR, "#1e222a", "#ffffff"], `${dear}00`, `${dear}c8`]
      : [[floor, wall, water, CLEAR, CLEAR, CLEAR], floor, dear];
    const shades = Array.from({ length: SHADES }, (_, shade) => mixed(cheap, dearest, shade / (SHADES - 1)));
    this.palette = [...kinds, ...shades];
  }

  /** A cell's place in the palette. */
  shade(cell) {
    if (!this.costs || this.kinds[cell] !== FLOOR) return this.kinds[cell];
    const share = Math.log(this.costs[cell] / this.cheapest) / Math.log(this.dearest / this.cheapest);
    return KINDS + Math.round(Math.max(0, Math.min(share, 1)) * (SHADES - 1));
  }

  /** Take in changed cells, and give the box that must be drawn again, if any. */
  change(changes) {
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    for (const [name, [cells, values]] of Object.entries(changes)) {
      cells.forEach((cell, at) => {
        this[name][cell] = values[at];
        const [x, y] = this.cells.middle(cell);
        [left, top] = [Math.min(left, x - REACH), Math.min(top, y - REACH)];
        [right, bottom] = [Math.max(right, x + REACH), Math.max(bottom, y + REACH)];
      });
    }
    return left < right ? [left, top, right, bottom] : null;
  }

  /** Whether the view takes too long to draw in every frame of a zoom. */
  isSlow(view) {
    return this.areaIn(view) > MOST_AT_ONCE / 2;
  }

  areaIn({ bounds }) {
    const [width, height] = this.sheet.extent.map((side, axis) => Math.min(side, bounds[axis + 2] - bounds[axis]));
    return width * height;
  }

  paint(pen, box, { scale }) {
    const cells = this.cells.within(box);
    const hasGrid = !this.walls && scale >= GRID_SCALE;
    pen.lineWidth = 1 / scale;
    for (const [shade, alike] of Map.groupBy(cells, (cell) => this.shade(cell))) {
      // Without a grid, a stroke in the cell's own colour closes the seams between paths.
      const colour = (pen.fillStyle = this.palette[shade]);
      pen.strokeStyle = hasGrid ? mixed(colour, this.colours.faint, 0.2) : colour;
      this.fill(pen, alike, true);
    }
    if (this.walls) this.paintWalls(pen, cells, scale);
    if (this.costs && scale >= NUMBER_SCALE) this.paintCosts(pen, cells, scale);
    if (this.sheet.floors) this.paintFloors(pen, cells, scale);
  }

  fill(pen, cells, isStroked) {
    for (let first = 0; first < cells.length; first += BATCH) {
      pen.beginPath();
      for (const cell of cells.slice(first, first + BATCH)) this.cells.outline(pen, cell);
      pen.fill();
      if (isStroked) pen.stroke();
    }
  }

  /** Tint the cells that a search visited, the later the stronger. */
  paintVisits(pen, visited) {
    for (let tint = 0; tint < VISIT_TINTS; tint++) {
      const [first, last] = [tint, tint + 1].map((edge) => Math.floor((edge * visited.length) / VISIT_TINTS));
      pen.fillStyle = mixed(`${this.colours.route}17`, `${this.colours.route}50`, tint / VISIT_TINTS);
      this.fill(pen, visited.slice(first, last), false);
    }
  }

  paintWalls(pen, cells, scale) {
    pen.lineWidth = Math.max(0.13, Math.min(1 / scale, 0.25));
    // Walls too fine to tell apart are pale, or they would drown the route.
    pen.strokeStyle = mixed(this.colours.floor, this.colours.wall, Math.min(1, 0.35 + scale / 12));
    pen.lineCap = scale > GRID_SCALE ? "round" : "butt";
    strokeEach(pen, cells, (cell) => {
      for (let side = 0; side < this.cells.sides; side++) {
        if (!((this.walls[cell] >> side) & 1)) continue;
        const [corner, next] = [this.cells.corner(cell, side), this.cells.corner(cell, side + 1)];
        if (corner[0] === next[0] && corner[1] === next[1]) continue; // the cell lacks this side
        pen.moveTo(...corner);
        this.cells.line(pen, corner, next);
      }
    });
  }

  paintCosts(pen, cells, scale) {
    pen.fillStyle = this.colours.ink;
    for (const cell of cells) {
      if (this.kinds[cell] !== FLOOR || this.costs[cell] === 1) continue;
      const text = `${+this.costs[cell].toPrecision(3)}`;
      write(pen, text, this.cells.middle(cell), Math.min(0.4, 15 / scale), { widest: 0.8 });
    }
  }

  paintFloors(pen, cells, scale) {
    const { floors } = this.sheet;
    const size = Math.min(0.6 * floors[0][1], 15 / scale);
    pen.fillStyle = this.colours.faint;
    floors.forEach(([x, y], floor) => write(pen, `Floor ${floor}`, [x, y - 0.8 * size], size, { align: "left" }));
    if (!this.walls || scale < GRID_SCALE) return;
    for (const cell of cells) {
      const stairs = (this.walls[cell] & UPWARD ? "" : "↑") + (this.walls[cell] & DOWNWARD ? "" : "↓");
      if (stairs) write(pen, stairs, this.cells.middle(cell), 0.5);
    }
  }
}

/** Pixels that are set one by one, and drawn at once. */
class Bitmap {
  constructor(width, height) {
    this.canvas = Object.assign(document.createElement("canvas"), { width, height });
    this.image = new ImageData(width, height);
    this.pixels = new Uint32Array(this.image.data.buffer);
  }

  flush(left, top, right, bottom) {
    this.canvas.getContext("2d").putImageData(this.image, 0, 0, left, top, right - left, bottom - top);
  }
}

/** Square cells are the pixels of a bitmap, so that millions of them are quick to draw. */
export class SquareGround extends Ground {
  constructor(sheet, layers, picture) {
    super(sheet, layers);
    this.picture = picture;
    this.bitmap = new Bitmap(sheet.cols, sheet.rows);
    if (this.walls) this.lattice = new Bitmap(2 * sheet.cols + 1, 2 * sheet.rows + 1);
  }

  restyle(colours, understood) {
    super.restyle(colours, understood);
    this.refresh([0, 0, ...this.sheet.extent]);
  }

  change(changes) {
    const box = super.change(changes);
    if (box) this.refresh(box);
    return box;
  }

  /** The first column and row that a box touches, and those after the last. */
  span(box) {
    return box.map((edge, at) => Math.max(0, Math.min(Math.floor(edge) + (at > 1), this.sheet.extent[at % 2])));
  }

  refresh(box) {
    const [left, top, right, bottom] = this.span(box);
    const { bitmap, lattice } = this;
    const { cols } = this.sheet;
    const [palette, wall, across] = [this.palette.map(pixel), pixel(`${this.colours.wall}70`), 2 * cols + 1];
    for (let row = top; row < bottom; row++) {
      for (let col = left; col < right; col++) {
        const cell = row * cols + col;
        bitmap.pixels[cell] = palette[this.shade(cell)];
        if (!lattice || this.kinds[cell] === OUTSIDE) continue;
        const [tile, bits] = [(2 * row + 1) * across + 2 * col + 1, this.walls[cell]];
        lattice.pixels[tile + 1] = bits & 1 ? wall : 0;
        lattice.pixels[tile + across] = bits & 2 ? wall : 0;
        lattice.pixels[tile - 1] = bits & 4 ? wall : 0;
        lattice.pixels[tile - across] = bits & 8 ? wall : 0;
        lattice.pixels[tile + across + 1] = wall;
      }
    }
    bitmap.flush(left, top, right, bottom);
    lattice?.flush(2 * left, 2 * top, 2 * right + 1, 2 * bottom + 1);
  }

  isSlow(view) {
    return this.walls && super.isSlow(view) && this.areaIn(view) <= MOST_STROKED;
  }

  paint(pen, box, view) {
    const [{ scale }, { cols, rows }] = [view, this.sheet];
    pen.imageSmoothingQuality = "medium";
    if (this.picture) pen.drawImage(this.picture, 0, 0, cols, rows);
    pen.imageSmoothingEnabled = scale * devicePixelRatio < 3;
    pen.drawImage(this.bitmap.canvas, 0, 0);
    if (this.picture) return;
    if (!this.walls) {
      if (scale >= GRID_SCALE) this.paintGrid(pen, box, scale);
    } else if (this.areaIn(view) <= MOST_STROKED) {
      this.paintWalls(pen, this.cells.within(box), scale);
    } else {
      pen.imageSmoothingEnabled = true;
      pen.drawImage(this.lattice.canvas, -0.25, -0.25, cols + 0.5, rows + 0.5);
    }
    if (this.costs && scale >= NUMBER_SCALE) this.paintCosts(pen, this.cells.within(box), scale);
  }

  paintGrid(pen, box, scale) {
    const [left, top, right, bottom] = this.span(box);
    const width = 1 / scale;
    pen.fillStyle = `${this.colours.faint}2c`;
    for (let x = left; x <= right; x++) pen.fillRect(x - width / 2, top, width, bottom - top);
    for (let y = top; y <= bottom; y++) pen.fillRect(left, y - width / 2, right - left, width);
  }
}
