// The view of the maze: its cells on one canvas, its route on another, and its ends above both.

import { Graph, arrow } from "./graph.js";
import { Ground, SquareGround } from "./ground.js";

const COLOURS = ["page", "floor", "wall", "water", "dear", "route", "link", "ink", "faint"];
const CROWDED = 6000; // coordinates; a longer route in a small view is drawn as a hairline

export const element = (id) => document.getElementById(id);

function floatsOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Float32Array(bytes.buffer);
}

export class Stage {
  ends = [];
  links = [];
  outcome = {};

  /** `drags(event)` says whether a press pans. */
  constructor(drags) {
    this.element = element("stage");
    this.view = new Viewport(this.element, () => this.moved(), { drags, padding: 16 });
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.restyle());
    element("understood").addEventListener("change", () => this.restyle());
  }

  /** The width of a corridor on paper. */
  get corridor() {
    return this.sheet.picture?.corridor ?? 1;
  }

  async load(...packed) {
    const [sheet, layers] = await Promise.all(packed.map(unpack));
    const isNew = sheet.id !== this.sheet?.id;
    if (isNew) this.picture = sheet.picture && Object.assign(new Image(), { src: `picture?of=${sheet.id}` });
    await this.picture?.decode();
    const Drawing = sheet.nodes ? Graph : sheet.middles ? Ground : SquareGround;
    Object.assign(this, { sheet, drawing: new Drawing(sheet, layers, this.picture), painted: null });
    if (isNew) [this.outcome, this.ends, this.links] = [{}, [], []];
    this.element.toggleAttribute("data-graph", Drawing === Graph);
    this.restyle(false);
    if (!isNew) return this.paint();
    const [id, zoom, centre] = JSON.parse(sessionStorage.getItem("view")) ?? [];
    this.view.show(sheet.extent, Math.max(16, 120 / this.corridor));
    if (id === sheet.id) this.view.moveTo(zoom, centre);
  }

  restyle(paints = true) {
    const style = getComputedStyle(this.element);
    this.colours = Object.fromEntries(COLOURS.map((name) => [name, style.getPropertyValue(`--${name}`)]));
    this.drawing?.restyle(this.colours, element("understood").checked);
    if (paints) this.paint();
  }

  change(changes) {
    const box = this.drawing.change(changes);
    if (box) this.paint(this.stretched ? undefined : box);
  }

  /** Follow a zoom or a pan. A slow drawing is only stretched until the view is still. */
  moved() {
    if (!this.drawing) return;
    const { left, top, scale, zoom, centre } = this.view;
    sessionStorage.setItem("view", JSON.stringify([this.sheet.id, zoom, centre]));
    this.placeMarks();
    clearTimeout(this.stretched);
    if (!this.painted || !this.drawing.isSlow(this.view)) return this.paint();
    const factor = scale / this.painted.scale;
    const shift = [left - this.painted.left * factor, top - this.painted.top * factor];
    element("ground").style.transform = `matrix(${factor}, 0, 0, ${factor}, ${shift})`;
    this.stretched = setTimeout(() => this.paint(), REST);
    this.paintOverlay();
  }

  /** Draw the cells within a box; without one, draw everything. */
  paint(box) {
    if (!this.drawing || !this.view.width) return;
    this.stretched = clearTimeout(this.stretched);
    const { left, top, scale } = this.view;
    this.painted = { left, top, scale };
    element("ground").style.transform = "";
    this.drawOn("ground", box, (pen, bounds) => this.drawing.paint(pen, bounds, this.view));
    if (!box) this.paintOverlay();
  }

  /** Clear the whole pixels that a box touches, and draw there in the paper's units. */
  drawOn(id, box, draw) {
    const [canvas, ratio] = [element(id), devicePixelRatio];
    const [left, top, scale] = [this.view.left, this.view.top, this.view.scale].map((value) => value * ratio);
    const [width, height] = [this.view.width, this.view.height].map((side) => Math.round(side * ratio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const origin = [left, top, left, top];
    const pixels = box?.map((place, at) => Math.round(origin[at] + place * scale) + (at < 2 ? -2 : 2));
    const [x, y, right, bottom] = pixels ?? [0, 0, width, height];
    const pen = canvas.getContext("2d");
    pen.save();
    pen.beginPath();
    pen.rect(x, y, right - x, bottom - y);
    pen.clip();
    pen.clearRect(x, y, right - x, bottom - y);
    pen.setTransform(scale, 0, 0, scale, left, top);
    draw(pen, [x, y, right, bottom].map((place, at) => (place - origin[at]) / scale));
    pen.restore();
  }

  showOutcome({ line, visited, place }) {
    Object.assign(element("doubt"), { point: place, hidden: !place });
    if (place) this.placeMarks();
    this.outcome = { line: line && floatsOf(line), visited };
    this.paintOverlay();
  }

  paintOverlay() {
    if (!this.drawing) return;
    const { scale } = this.view;
    this.drawOn("overlay", undefined, (pen) => {
      if (this.outcome.visited) this.drawing.paintVisits(pen, this.outcome.visited);
      pen.lineCap = pen.lineJoin = "round";
      pen.lineWidth = Math.max(0.06, 1.5 / scale);
      pen.strokeStyle = this.colours.link;
      for (const [tail, head] of this.links) arrow(pen, tail, head, 0.1, Math.max(0.3, 6 / scale));
      if (!this.outcome.line) return;
      this.paintRoute(pen, this.outcome.line);
      this.paintJumps(pen, this.outcome.line);
    });
  }

  /** The line is x, y, x, y and so on, with NaN where it jumps. */
  paintRoute(pen, line) {
    const [{ scale, bounds }, { cells }] = [this.view, this.drawing];
    const [left, top, right, bottom] = bounds.map((place, at) => place + (at < 2 ? -2 : 2) * this.corridor);
    // A hairline hides less of a fine maze, and is far quicker to draw.
    const isFine = line.length > CROWDED && scale * this.corridor < 2.5;
    const pixels = isFine ? 0.99 / devicePixelRatio : Math.max(2.5, Math.min(0.28 * this.corridor * scale, 12));
    pen.lineWidth = pixels / scale;
    pen.globalAlpha = this.sheet.nodes ? 0.6 : 1;
    pen.strokeStyle = this.sheet.picture ? "#0078d7" : this.colours.route; // pictures have no dark mode
    pen.beginPath();
    for (let at = 2, joined = false; at < line.length; at += 2) {
      const [x, y, toX, toY] = [line[at - 2], line[at - 1], line[at], line[at + 1]];
      const isSeen = // and so no jump
        Math.max(x, toX) > left && Math.min(x, toX) < right && Math.max(y, toY) > top && Math.min(y, toY) < bottom;
      if (isSeen && !joined) pen.moveTo(x, y);
      if (isSeen) cells?.isRound ? cells.line(pen, [x, y], [toX, toY]) : pen.lineTo(toX, toY);
      joined = isSeen;
    }
    pen.stroke();
  }

  /** Dots from where the route leaves a floor or an edge to where it goes on. */
  paintJumps(pen, line) {
    pen.lineWidth = 2 / this.view.scale;
    pen.setLineDash([0, 3 * pen.lineWidth]);
    pen.beginPath();
    for (let at = 2; at < line.length; at += 2) {
      if (!Number.isNaN(line[at])) continue;
      pen.moveTo(line[at - 2], line[at - 1]);
      pen.lineTo(line[at + 2], line[at + 3]);
    }
    pen.stroke();
  }

  /** Show the ends and, if `offers`, the places in a picture that may be ends. */
  showMarks(ends, offers) {
    this.ends = ends;
    const mark = (tag, point, properties) => Object.assign(document.createElement(tag), { point }, properties);
    const isFree = ([x, y]) =>
      !ends.some((end) => end && Math.hypot(end.point[0] - x, end.point[1] - y) < this.corridor);
    const candidates = (offers ? (this.sheet.picture?.candidates ?? []) : []).map((point, at) =>
      mark("button", point, { className: "mark candidate", textContent: at + 1, ariaLabel: `Candidate ${at + 1}` }),
    );
    const placed = ends.map((end, number) => {
      const role = number ? "goal" : "start";
      const title = `The ${role}: ${end?.name}`;
      return end && mark("div", end.point, { className: `mark end ${role}`, title, number });
    });
    element("marks").replaceChildren(...candidates.filter(({ point }) => isFree(point)), ...placed.filter(Boolean));
    this.placeMarks();
  }

  placeMarks() {
    const { left, top, scale } = this.view;
    this.element.style.setProperty("--corridor", `${this.corridor * scale}px`);
    for (const { point, style } of this.element.querySelectorAll(".mark")) {
      if (point) [style.left, style.top] = [`${left + point[0] * scale}px`, `${top + point[1] * scale}px`];
    }
  }
}
