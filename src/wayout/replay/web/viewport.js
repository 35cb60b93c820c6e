// Zoom and pan by mouse, wheel, touch and keys. It draws nothing: `onChange` says when to.
// A drawing's point (x, y) lies at (left + x * scale, top + y * scale) CSS pixels in the element.

const ZOOM_STEP = 1.6; // of a key or a button
const WHEEL_PIXELS = 300; // of scrolling that doubles the scale
const DRAG_PIXELS = 5; // a press that moves less is a click

class Viewport {
  /**
   * `drags(event)` says whether a press of one pointer pans; two fingers always do.
   * `padding` keeps a fitted drawing this many pixels from the element's edge.
   */
  constructor(element, onChange, { drags = () => true, padding = 8 } = {}) {
    Object.assign(this, { element, onChange, drags, padding, width: 0, height: 0 });
    this.pointers = new Map();
    this.show([1, 1]);
    new ResizeObserver(([{ contentRect }]) => {
      [this.width, this.height] = [contentRect.width, contentRect.height];
      this.moveTo(this.zoom, this.centre);
    }).observe(element);
    this.listen();
  }

  /** Fit a drawing of this width and height. A unit of it can grow to `largest` pixels. */
  show(extent, largest = 120) {
    Object.assign(this, { extent, largest });
    this.fit();
  }

  fit() {
    this.moveTo(1, [0, 0]);
  }

  /** Put a point of the drawing in the middle, as far as its edges allow. Zoom 1 shows it all. */
  moveTo(zoom, centre) {
    const room = [this.width, this.height].map((side) => Math.max(1, side - 2 * this.padding));
    const fitted = Math.min(room[0] / this.extent[0], room[1] / this.extent[1]);
    this.mostZoom = Math.max(2, this.largest / fitted);
    this.zoom = this.allowed(zoom);
    this.scale = this.zoom * fitted;
    this.centre = centre.map((place, axis) => {
      const half = Math.min(room[axis] / this.scale, this.extent[axis]) / 2;
      return Math.max(half, Math.min(place, this.extent[axis] - half));
    });
    this.left = this.width / 2 - this.centre[0] * this.scale;
    this.top = this.height / 2 - this.centre[1] * this.scale;
    this.element.toggleAttribute("data-zoomed", this.zoom > 1);
    if (this.width) this.onChange(this);
  }

  allowed(zoom) {
    return zoom < 1.001 ? 1 : Math.min(zoom, this.mostZoom);
  }

  /** Zoom about a point of the drawing, which also moves by `shift` pixels. */
  zoomBy(factor, about = this.centre, shift = [0, 0]) {
    const zoom = this.allowed(this.zoom * factor);
    const centre = about.map(
      (place, axis) => place + ((this.centre[axis] - place - shift[axis] / this.scale) * this.zoom) / zoom,
    );
    this.moveTo(zoom, centre);
  }

  /** The point of the drawing that lies under a pointer. */
  pointAt({ clientX, clientY }) {
    const { left, top } = this.element.getBoundingClientRect();
    return [(clientX - left - this.left) / this.scale, (clientY - top - this.top) / this.scale];
  }

  /** The left, top, right and bottom of what is in view, in the drawing's units. */
  get bounds() {
    const { left, top, width, height, scale } = this;
    return [-left / scale, -top / scale, (width - left) / scale, (height - top) / scale];
  }

  shows([x, y], margin = 0) {
    const [left, top, right, bottom] = this.bounds;
    return x > left + margin && x < right - margin && y > top + margin && y < bottom - margin;
  }

  /** Act on a key, and say whether it was one of these: I, O and 0 zoom; W, A, S and D pan. */
  press(key) {
    const factor = { i: ZOOM_STEP, o: 1 / ZOOM_STEP, 0: 0 }[key.toLowerCase()];
    const way = { w: [0, 1], a: [1, 0], s: [0, -1], d: [-1, 0] }[key.toLowerCase()];
    if (factor === undefined && !way) return false;
    const stride = Math.min(this.width, this.height) / 4;
    this.zoomBy(factor ?? 1, this.centre, way?.map((part) => part * stride));
    return true;
  }

  listen() {
    const { element, pointers } = this;
    const on = (type, act, options) => element.addEventListener(type, act, { passive: false, ...options });
    on("wheel", (event) => {
      // A page that scrolls keeps the plain wheel. A pinch on a touchpad comes with Ctrl.
      const scrolls = window !== window.top || document.documentElement.scrollHeight > innerHeight;
      if (scrolls && !event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      const pixels = event.deltaY * (event.ctrlKey && Math.abs(event.deltaY) < 40 ? 4 : 1);
      this.zoomBy(2 ** (-pixels / WHEEL_PIXELS), this.pointAt(event));
    });
    on("pointerdown", (event) => {
      if (event.isPrimary) {
        pointers.clear();
        this.dragged = false;
        this.pans = this.drags(event);
      }
      if (event.button < 2) pointers.set(event.pointerId, event);
    });
    on("pointermove", (event) => this.follow(event));
    for (const type of ["pointerup", "pointercancel"]) on(type, (event) => pointers.delete(event.pointerId));
    // One finger scrolls the page, until there is something to pan.
    on("touchmove", (event) => {
      if (event.cancelable && (event.touches.length > 1 || this.zoom > 1)) event.preventDefault();
    });
    on("click", (event) => this.dragged && event.stopImmediatePropagation(), { capture: true });
  }

  /** Keep what is under one pointer, or between two, under them. */
  follow(event) {
    const { pointers } = this;
    const last = pointers.get(event.pointerId);
    if (!last || !event.buttons) return;
    const apart = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
    const other = [...pointers.values()].find((pointer) => pointer !== last);
    if (!other && !(this.pans && (this.dragged || apart(event, last) >= DRAG_PIXELS))) {
      if (!this.pans) pointers.set(event.pointerId, event);
      return;
    }
    this.dragged = true;
    pointers.set(event.pointerId, event);
    if (event.pointerType === "mouse") this.element.setPointerCapture(event.pointerId);
    const shift = [event.clientX - last.clientX, event.clientY - last.clientY];
    if (!other) return this.zoomBy(1, this.centre, shift);
    const [one, two] = [this.pointAt(last), this.pointAt(other)];
    const between = one.map((place, axis) => (place + two[axis]) / 2);
    const spread = apart(event, other) / (apart(last, other) || 1);
    this.zoomBy(spread, between, shift.map((part) => part / 2));
  }
}
