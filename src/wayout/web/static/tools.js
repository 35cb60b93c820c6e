// Turn presses, drags and keys on the maze into strokes and moves of the ends.

import { element } from "./stage.js";

const PAINTS = ["wall", "erase", "cost"];
const BRUSHES = [0, 1, 2, 4, 8, 16]; // radii, in cells
const PICTURE_BRUSHES = [0.15, 0.25, 0.4, 0.7, 1.2, 2]; // in corridors
const SNAP_PIXELS = 12; // an end that is put on a wall goes to floor this near
const TAP_PIXELS = 6; // a press that moves less is a click
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const [LEFT, MIDDLE, RIGHT] = [0, 1, 2];

export class Tools {
  /** `send(name, fields)` asks for a change, and `onChoice()` says that the tool has changed. */
  constructor(stage, send, onChoice) {
    Object.assign(this, { stage, send, onChoice, cursor: element("cursor") });
    this.radios = element("tools").elements.tool;
    element("tools").addEventListener("change", onChoice);
    const on = (type, act) => stage.element.addEventListener(type, (event) => stage.sheet && act.call(this, event));
    on("pointerdown", this.press);
    on("pointermove", this.drag);
    on("pointerup", this.release);
    on("pointercancel", () => (this.gesture = null));
    on("pointerleave", () => this.showCursor(null));
    // A quick stroke would otherwise end as a fling, and the next tap would only stop that.
    on("touchmove", (event) => event.cancelable && event.preventDefault());
    on("contextmenu", (event) => event.preventDefault());
    on("click", ({ target }) => target.matches(".candidate") && this.click(target.point));
    on("focus", () => stage.element.matches(":focus-visible") && this.step([0, 0]));
    on("blur", () => this.showCursor(null));
  }

  get tool() {
    return this.radios.value;
  }

  set tool(name) {
    this.radios.value = name;
    this.onChoice();
  }

  get radius() {
    const size = element("brush").value;
    return this.stage.sheet.picture ? Math.max(1, PICTURE_BRUSHES[size] * this.stage.corridor) : BRUSHES[size];
  }

  /** Whether a click for the start is likely to be followed by one for the goal. */
  get wantsGoal() {
    const { sheet, ends } = this.stage;
    return Boolean(sheet.picture || sheet.nodes || !ends[1]);
  }

  pans(event) {
    return event.button === MIDDLE || (this.tool === "pan" && event.button === LEFT && !event.target.matches(".end"));
  }

  /** What a gesture does: move the end of some number, or paint with a tool. */
  begin(point, { target, button, shiftKey }) {
    const gesture = { id: Math.random(), last: point };
    if (button === RIGHT) return this.stage.sheet.nodes ? null : { ...gesture, tool: "erase" };
    if (target?.matches(".end")) return { ...gesture, end: target.number, grabbed: true };
    if (PAINTS.includes(this.tool)) return { ...gesture, tool: this.tool };
    if (this.tool === "pan") return null;
    return { ...gesture, end: this.tool === "start" ? 0 : shiftKey ? this.stage.ends.length : 1 };
  }

  /** Carry a gesture on to a point. */
  reach(gesture, point, extra) {
    const { id, tool, end, last } = gesture;
    const fields = { gesture: id, points: last === point ? [point] : [last, point] };
    gesture.last = point;
    if (!tool) return this.send("place", { ...fields, end, radius: SNAP_PIXELS / this.stage.view.scale });
    const cost = tool === "cost" ? element("cost").value : 1;
    return this.send("paint", { ...fields, tool, radius: this.radius, cost, ...extra });
  }

  finish(gesture, isClick) {
    // A click with Wall on a wall takes it away.
    if (isClick && gesture.tool === "wall" && !this.radius) {
      this.reach(gesture, gesture.last, { tool: "erase", unlessChanged: true });
    }
    if (gesture.end === 0 && !gesture.grabbed && this.wantsGoal) this.tool = "goal";
  }

  click(point, event = {}) {
    const gesture = this.begin(point, event);
    if (!gesture) return;
    this.reach(gesture, point);
    this.finish(gesture, true);
  }

  press(event) {
    this.gesture = null; // a second finger makes a pinch of it
    if (!event.isPrimary || this.pans(event) || event.target.matches(".candidate")) return;
    const point = this.stage.view.pointAt(event);
    this.gesture = this.begin(point, event);
    if (!this.gesture) return;
    this.gesture.pressed = event;
    this.stage.element.setPointerCapture(event.pointerId);
    // A finger does nothing until it is known to be alone.
    if (event.pointerType !== "touch" && !this.gesture.grabbed) this.reach(this.gesture, point);
  }

  drag(event) {
    const { gesture } = this;
    const point = this.stage.view.pointAt(event);
    this.showCursor(event.pointerType === "mouse" && PAINTS.includes(this.tool) && this.radius ? point : null);
    if (gesture?.pressed.pointerId !== event.pointerId) return;
    const { clientX, clientY } = gesture.pressed;
    gesture.moved ||= Math.hypot(event.clientX - clientX, event.clientY - clientY) >= TAP_PIXELS;
    if (gesture.moved) this.reach(gesture, point);
  }

  release(event) {
    const { gesture } = this;
    if (gesture?.pressed.pointerId !== event.pointerId) return;
    this.gesture = null;
    if (event.pointerType === "touch" && !gesture.moved && !gesture.grabbed) this.reach(gesture, gesture.last);
    this.finish(gesture, !gesture.moved);
  }

  /** Act on a key, and say whether it was one of these. */
  key(event) {
    const radio = this.radios[event.key - 1];
    if (radio && event.key !== " ") {
      if (!radio.disabled) this.tool = radio.value;
      return true;
    }
    if (![this.stage.element, document.body].includes(event.target)) return false;
    if (ARROWS[event.key]) this.step(ARROWS[event.key], event.shiftKey);
    else if (["Enter", " "].includes(event.key) && this.place) this.click(this.place, { shiftKey: event.shiftKey });
    else return false;
    return true;
  }

  /** Move the keyboard's cursor: by half a cell where it must be able to rest on a thin wall. */
  step(way, draws) {
    const { sheet, view, ends, drawing, corridor } = this.stage;
    if (this.placeIn !== sheet.id) [this.place, this.placeIn] = [ends[0]?.point ?? view.centre, sheet.id];
    const [from, stride] = [this.place, drawing.walls || sheet.picture || sheet.isRound ? corridor / 2 : 1];
    this.place = from.map((place, axis) => {
      const next = place + way[axis] * stride;
      return next > 0 && next < sheet.extent[axis] ? next : place;
    });
    this.drawn = draws ? (this.drawn ?? this.begin(from, {})) : null;
    if (this.drawn) this.reach(this.drawn, this.place);
    const [[x, y], [left, top, right, bottom]] = [this.place, view.bounds];
    if (x < left || x > right || y < top || y > bottom) view.moveTo(view.zoom, this.place);
    this.showCursor(this.place);
  }

  showCursor(point) {
    this.cursor.point = point;
    this.cursor.toggleAttribute("data-shown", Boolean(point));
    if (!point) return;
    const radius = PAINTS.includes(this.tool) ? this.radius : 0;
    this.cursor.style.setProperty("--brush", `${2 * radius * this.stage.view.scale}px`);
    this.stage.placeMarks();
  }
}
