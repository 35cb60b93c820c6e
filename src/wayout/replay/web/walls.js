// The thin walls in view, and faint lines between roomy cells. They are drawn once for each view.

const MOST_WALLED = 300000; // cells in view; the walls of more would be finer than a pixel
const MOST_AT_ONCE = 8000; // with more cells in view, drawing waits until the view is at rest
const REST = 120; // milliseconds
const BATCH = 256; // lines in a path; a browser is far slower with long ones

/** Stroke whatever `add` puts on the path for each item. */
function strokeEach(pen, items, add) {
  for (let first = 0; first < items.length; first += BATCH) {
    pen.beginPath();
    for (let i = first; i < Math.min(first + BATCH, items.length); i++) add(items[i]);
    pen.stroke();
  }
}

/** Clear a canvas, give it the viewport's size, and return a pen that works in the maze's units. */
function penFor(canvas, { width, height, scale, left, top }) {
  const size = [width, height].map((side) => Math.max(1, Math.round(side * devicePixelRatio)));
  if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
  const pen = canvas.getContext("2d");
  pen.resetTransform();
  pen.clearRect(0, 0, ...size);
  pen.scale(size[0] / width, size[1] / height);
  pen.transform(scale, 0, 0, scale, left, top);
  pen.lineCap = pen.lineJoin = "round";
  return pen;
}

class Walls {
  static latest; // the panels of a page have the same view, so one of them draws for all

  /** `redraw` is called when walls that had to wait are ready. */
  constructor(cells, viewport, colours, redraw) {
    Object.assign(this, { cells, viewport, colours, redraw });
  }

  draw(pen, spots) {
    const { viewport, cells } = this;
    const view = String(viewport.bounds.map((edge) => Math.round(edge * viewport.scale)));
    if (!spots) return cells.walls && this.veil(pen);
    if (this.drawn?.view !== view && this.awaited !== view) {
      clearTimeout(this.timer);
      this.awaited = null;
      if (!this.drawn || spots.length <= MOST_AT_ONCE) this.prepare(view, spots);
      else {
        this.awaited = view;
        this.timer = setTimeout(() => this.redraw(this.prepare(view, spots)), REST);
      }
    }
    const [left, top, right, bottom] = this.drawn.bounds;
    // Walls too fine to tell apart are pale, or they would drown the colours beneath.
    pen.globalAlpha = Math.min(1, Math.max(0.45, viewport.scale / 4));
    pen.imageSmoothingEnabled = true;
    pen.drawImage(this.drawn.canvas, left, top, right - left, bottom - top);
    pen.globalAlpha = 1;
  }

  veil(pen) {
    pen.fillStyle = `rgb(${this.colours.wall},0.1)`;
    pen.fillRect(0, 0, ...this.cells.extent);
  }

  prepare(view, spots) {
    if (Walls.latest?.view !== view || Walls.latest.scale !== this.viewport.scale) {
      const { bounds, scale } = this.viewport;
      Walls.latest = { view, bounds, scale, canvas: this.render(spots) };
    }
    this.drawn = Walls.latest;
  }

  render(spots) {
    const { cells, colours } = this;
    const { scale } = this.viewport;
    const canvas = document.createElement("canvas");
    const pen = penFor(canvas, this.viewport);
    if (scale >= ROOM_FOR.tree) {
      Object.assign(pen, { strokeStyle: `rgb(${colours.wall},0.08)`, lineWidth: 1 / scale });
      strokeEach(pen, spots, (spot) => cells.outline(pen, spot));
    }
    if (!cells.walls) return canvas;
    const width = Math.min(Math.max(scale / 8, Math.min(scale / 4, 1)), 8);
    Object.assign(pen, { strokeStyle: `rgb(${colours.wall})`, lineWidth: width / scale });
    if (width <= 1) pen.lineCap = "butt";
    strokeEach(pen, spots, (spot) => {
      for (let side = 0; side < cells.sides; side++) {
        if (!((cells.walls[spot] >> side) & 1)) continue;
        const [corner, next] = [cells.corner(spot, side), cells.corner(spot, side + 1)];
        if (corner[0] === next[0] && corner[1] === next[1]) continue; // the cell lacks this side
        pen.moveTo(corner[0], corner[1]);
        cells.line(pen, corner, next);
      }
    });
    return canvas;
  }
}
