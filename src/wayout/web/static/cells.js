// Draw a maze of cells. All lengths are on the tiling's paper, where a corridor is 1 wide.

import { unpack } from "./server.js";

const [FLOOR, OUTSIDE, KINDS] = [0, 3, 6]; // scene.py numbers the kinds of cell
const SHADES = 32; // of cost, which follow the kinds in a palette
const USUAL_DEAREST = 12; // a maze with lower costs keeps its darkest shades for ones to come
const MOST_STROKED = 70_000; // square cells in view whose thin walls are lines and not pixels
const MOST_AT_ONCE = 12_000; // outlines that can be drawn in every frame of a zoom
const BATCH = 400; // outlines in a path: a long path is slow to fill
const [GRID_SCALE, NUMBER_SCALE] = [7, 22]; // pixels a cell from which lines and costs are drawn
const REACH = 1.3; // from the middle of any cell, past its corners and its walls
const [UPWARD, DOWNWARD] = [1 << 4, 1 << 5]; // a cube's walls to other floors

/** Continue a path from one point to another: straight, or by an arc about the paper's middle. */
export function extend(path, [width, height], fromX, fromY, x, y, radius) {
  if (!radius) return path.lineTo(x, y);
  const angle = (across, down) => Math.atan2(down - height / 2, across - width / 2);
  path.arc(width / 2, height / 2, Math.abs(radius), angle(fromX, fromY), angle(x, y), radius < 0);
}

function mixed(from, to, share) {
  const part = (colour, at) => parseInt(colour.slice(at, at + 2), 16);
  const hex = (at) => Math.round(part(from, at) * (1 - share) + part(to, at) * share).toString(16);
  return `#${[1, 3, 5].map((at) => hex(at).padStart(2, "0")).join("")}`;
}

/** A colour as a pixel of an ImageData. */
function pixel(colour) {
  const parts = colour.padEnd(9, "f").match(/\w\w/g).map((hex) => parseInt(hex, 16));
  return new Uint32Array(Uint8Array.from(parts).buffer)[0];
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

class Cells {
  constructor(sheet, layers) {
    Object.assign(this, { sheet, extent: sheet.extent });
    for (const [name, values] of Object.entries(layers)) this[name] = unpack(values);
    [this.cheapest, this.dearest] = [1, USUAL_DEAREST];
    for (const cost of this.costs ?? []) {
      if (cost > 0 && cost < this.cheapest) this.cheapest = cost;
      if (cost < Infinity && cost > this.dearest) this.dearest = cost;
    }
  }

  /** Take the page's colours. On a picture, `understood` shows the walls as they were read. */
  restyle(colours, understood) {
    const clear = "#00000000";
    const shares = Array.from({ length: SHADES }, (_, shade) => shade / (SHADES - 1));
    const alpha = (share) => Math.round(share * 200).toString(16).padStart(2, "0");
    this.colours = colours;
    this.palette = this.sheet.picture
      ? [clear, understood ? "#7a3fa870" : clear, clear, clear, "#1e222a", "#ffffff"]
      : [colours.floor, colours.wall, colours.water, clear, clear, clear];
    for (const share of shares) {
      this.palette.push(this.sheet.picture ? colours.dear + alpha(share) : mixed(colours.floor, colours.dear, share));
    }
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
    for (const [name, arrays] of Object.entries(changes)) {
      const [cells, values] = arrays.map(unpack);
      cells.forEach((cell, at) => {
        this[name][cell] = values[at];
        const [x, y] = this.middle(cell);
        [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
      });
    }
    return left <= right ? [left - REACH, top - REACH, right + REACH, bottom + REACH] : null;
  }

  /** Call `draw(path)` for some cells, a batch at a time, each of which `add(path, cell)` traces. */
  trace(cells, add, draw) {
    for (let first = 0; first < cells.length; first += BATCH) {
      const path = new Path2D();
      for (const cell of cells.slice(first, first + BATCH)) add(path, cell);
      draw(path);
    }
  }

  /** Tint the cells that a search visited, the later the stronger. */
  paintVisits(context, visited) {
    const bands = 12;
    context.fillStyle = this.colours.route;
    for (let band = 0; band < bands; band++) {
      const [first, last] = [band, band + 1].map((edge) => Math.floor((edge * visited.length) / bands));
      context.globalAlpha = 0.09 + (0.22 * band) / bands;
      this.trace(visited.slice(first, last), (path, cell) => this.outline(path, cell), (path) => context.fill(path));
    }
    context.globalAlpha = 1;
  }

  paintWalls(context, cells, scale) {
    context.lineWidth = Math.max(0.13, Math.min(1 / scale, 0.3));
    context.strokeStyle = this.colours.wall;
    context.lineCap = scale > GRID_SCALE ? "round" : "butt";
    const inside = cells.filter((cell) => this.kinds[cell] !== OUTSIDE);
    this.trace(inside, (path, cell) => this.sides(path, cell, this.walls[cell]), (path) => context.stroke(path));
  }

  paintCosts(context, cells, scale) {
    context.fillStyle = this.colours.ink;
    for (const cell of cells) {
      if (this.kinds[cell] !== FLOOR || this.costs[cell] === 1) continue;
      write(context, `${+this.costs[cell].toPrecision(3)}`, this.middle(cell), Math.min(0.4, 15 / scale), 0.8);
    }
  }
}

/** Text about a point. It is set large and scaled down, as browsers round small fonts. */
export function write(context, text, [x, y], size, widest = 1e4, align = "center") {
  context.save();
  context.transform(size / 20, 0, 0, size / 20, x, y);
  Object.assign(context, { font: "20px system-ui, sans-serif", textAlign: align, textBaseline: "middle" });
  context.fillText(text, 0, 1, (widest * 20) / size);
  context.restore();
}

/** Square cells are the pixels of a bitmap, so that millions of them are quick to draw. */
export class Squares extends Cells {
  constructor(sheet, layers, picture) {
    super(sheet, layers);
    [this.rows, this.cols] = sheet.shape;
    this.picture = picture;
    this.ground = new Bitmap(this.cols, this.rows);
    if (this.walls) this.lattice = new Bitmap(2 * this.cols + 1, 2 * this.rows + 1);
  }

  middle(cell) {
    return [(cell % this.cols) + 0.5, Math.floor(cell / this.cols) + 0.5];
  }

  outline(path, cell) {
    path.rect(cell % this.cols, Math.floor(cell / this.cols), 1, 1);
  }

  /** A wall between two cells is drawn by the one above it, or left of it. */
  sides(path, cell, bits) {
    const [x, y] = [cell % this.cols, Math.floor(cell / this.cols)];
    const line = (fromX, fromY, toX, toY) => (path.moveTo(fromX, fromY), path.lineTo(toX, toY));
    if (bits & 1) line(x + 1, y, x + 1, y + 1);
    if (bits & 2) line(x, y + 1, x + 1, y + 1);
    if (bits & 4 && (!x || this.kinds[cell - 1] === OUTSIDE)) line(x, y, x, y + 1);
    if (bits & 8 && (!y || this.kinds[cell - this.cols] === OUTSIDE)) line(x, y, x + 1, y);
  }

  restyle(colours, understood) {
    super.restyle(colours, understood);
    this.refresh([0, 0, this.cols, this.rows]);
  }

  change(changes) {
    const box = super.change(changes);
    if (box) this.refresh(this.span(box));
    return box;
  }

  /** The first column and row that a box touches, and those after the last. */
  span([left, top, right, bottom]) {
    const within = (place, side) => Math.max(0, Math.min(Math.floor(place), side));
    const { cols, rows } = this;
    return [within(left - 1, cols), within(top - 1, rows), within(right + 2, cols), within(bottom + 2, rows)];
  }

  refresh([left, top, right, bottom]) {
    const { ground, lattice, cols } = this;
    const [palette, wall, across] = [this.palette.map(pixel), pixel(`${this.colours.wall}90`), 2 * cols + 1];
    for (let row = top; row < bottom; row++) {
      for (let col = left; col < right; col++) {
        const cell = row * cols + col;
        ground.pixels[cell] = palette[this.shade(cell)];
        if (!lattice || this.kinds[cell] === OUTSIDE) continue;
        const [tile, bits] = [(2 * row + 1) * across + 2 * col + 1, this.walls[cell]];
        lattice.pixels[tile + 1] = bits & 1 ? wall : 0;
        lattice.pixels[tile + across] = bits & 2 ? wall : 0;
        lattice.pixels[tile - 1] = bits & 4 ? wall : 0;
        lattice.pixels[tile - across] = bits & 8 ? wall : 0;
        lattice.pixels[tile + across + 1] = bits & 3 ? wall : 0;
      }
    }
    ground.flush(left, top, right, bottom);
    lattice?.flush(2 * left, 2 * top, 2 * right + 1, 2 * bottom + 1);
  }

  count(box) {
    const [left, top, right, bottom] = this.span(box);
    return (right - left) * (bottom - top);
  }

  within(box) {
    const [left, top, right] = this.span(box);
    const width = right - left;
    return Int32Array.from({ length: this.count(box) }, (_, at) => (top + Math.floor(at / width)) * this.cols + left + (at % width));
  }

  isSlow(view) {
    const count = this.count(view.bounds);
    return this.walls && count > MOST_AT_ONCE && count <= MOST_STROKED;
  }

  paint(context, box, view) {
    const [{ scale }, { cols, rows }] = [view, this];
    context.imageSmoothingEnabled = scale * devicePixelRatio < 3;
    context.imageSmoothingQuality = "medium";
    if (this.picture) context.drawImage(this.picture, 0, 0, cols, rows);
    context.drawImage(this.ground.canvas, 0, 0);
    if (!this.picture && !this.walls && scale >= GRID_SCALE) this.paintGrid(context, box, scale);
    if (this.walls && this.count(view.bounds) > MOST_STROKED) {
      context.imageSmoothingEnabled = true;
      context.drawImage(this.lattice.canvas, -0.25, -0.25, cols + 0.5, rows + 0.5);
    } else if (this.walls) {
      this.paintWalls(context, this.within(box), scale);
    }
    if (this.costs && !this.picture && scale >= NUMBER_SCALE) this.paintCosts(context, this.within(box), scale);
  }

  paintGrid(context, box, scale) {
    const [left, top, right, bottom] = this.span(box);
    const width = 1 / scale;
    context.fillStyle = `${this.colours.faint}2c`;
    for (let x = left; x <= right; x++) context.fillRect(x - width / 2, top, width, bottom - top);
    for (let y = top; y <= bottom; y++) context.fillRect(left, y - width / 2, right - left, width);
  }
}

/** Cells of any other shape, by the outlines that Python gives. */
export class Polygons extends Cells {
  constructor(sheet, layers) {
    super(sheet, layers);
    [this.middles, this.corners] = [unpack(sheet.middles), unpack(sheet.corners)];
    this.radii = sheet.radii && unpack(sheet.radii);
    this.degree = this.corners.length / this.middles.length;
  }

  middle(cell) {
    return [this.middles[2 * cell], this.middles[2 * cell + 1]];
  }

  outline(path, cell) {
    this.sides(path, cell, -1);
  }

  sides(path, cell, bits) {
    const { corners, degree } = this;
    for (let side = 0; side < degree; side++) {
      if (!(bits & (1 << side))) continue;
      const [from, to] = [2 * (cell * degree + side), 2 * (cell * degree + ((side + 1) % degree))];
      if (!side || !(bits & (1 << (side - 1)))) path.moveTo(corners[from], corners[from + 1]);
      extend(path, this.extent, corners[from], corners[from + 1], corners[to], corners[to + 1], this.radii?.[from / 2]);
    }
  }

  within([left, top, right, bottom]) {
    const cells = [];
    for (let cell = 0; cell < this.kinds.length; cell++) {
      const [x, y] = [this.middles[2 * cell], this.middles[2 * cell + 1]];
      const isNear = x > left - REACH && x < right + REACH && y > top - REACH && y < bottom + REACH;
      if (isNear && this.kinds[cell] !== OUTSIDE) cells.push(cell);
    }
    return cells;
  }

  isSlow(view) {
    return this.within(view.bounds).length > MOST_AT_ONCE / 4;
  }

  paint(context, box, { scale }) {
    const cells = this.within(box);
    const hasGrid = !this.walls && scale >= GRID_SCALE;
    context.lineWidth = 1 / scale;
    for (const [shade, alike] of Map.groupBy(cells, (cell) => this.shade(cell))) {
      // Without a grid, a stroke in the cell's own colour closes the seams between paths.
      context.fillStyle = this.palette[shade];
      context.strokeStyle = hasGrid ? mixed(this.palette[shade], this.colours.faint, 0.2) : context.fillStyle;
      this.trace(alike, (path, cell) => this.outline(path, cell), (path) => (context.fill(path), context.stroke(path)));
    }
    if (this.walls) this.paintWalls(context, cells, scale);
    if (this.costs && scale >= NUMBER_SCALE) this.paintCosts(context, cells, scale);
    if (this.sheet.floors) this.paintFloors(context, cells, scale);
  }

  paintFloors(context, cells, scale) {
    context.fillStyle = this.colours.faint;
    const size = Math.min(0.6 * this.sheet.floors[0][1], 15 / scale);
    this.sheet.floors.forEach(([x, y], floor) => write(context, `Floor ${floor}`, [x, y - 0.8 * size], size, 1e4, "left"));
    if (!this.walls || scale < GRID_SCALE) return;
    for (const cell of cells) {
      const stairs = (this.walls[cell] & UPWARD ? "" : "↑") + (this.walls[cell] & DOWNWARD ? "" : "↓");
      if (stairs) write(context, stairs, this.middle(cell), 0.5);
    }
  }
}
