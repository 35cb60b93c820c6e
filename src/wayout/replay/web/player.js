// The controls, which move all the panels together.

const READABLE_SPEED = 20; // steps a second

const control = (id) => document.getElementById(id);

class Player {
  constructor(data, searches) {
    this.panels = searches.map((search) => new Panel(search, data, this));
    if (data.construction) this.panels.push(new ConstructionPanel(data.construction, data, this));
    this.last = Math.max(...(data.construction ? this.panels : searches).map(({ length }) => length)) - 1;
    this.viewport = this.panels[0].viewport;
    control("scrubber").max = this.last;
    this.offerSpeeds(data.speed);
    this.listen();
    this.stopAt(data.step ?? 0);
  }

  /** All panels look at the same part of the maze. */
  lookAs({ zoom, centre, mostZoom }) {
    if (this.isLooking) return;
    this.isLooking = true;
    for (const { viewport } of this.panels) viewport.moveTo(zoom, centre);
    control("zoom-in").ariaDisabled = zoom >= mostZoom;
    control("zoom-out").ariaDisabled = control("fit").ariaDisabled = zoom === 1;
    this.isLooking = false;
  }

  /** Towards where the first search stands, if that is in view. */
  zoomIn() {
    const { viewport } = this;
    viewport.moveTo(viewport.zoom * ZOOM_STEP, this.panels[0].focus ?? viewport.centre);
  }

  /** 1, 2, 5, 10 and so on, up to a speed that takes under a second. */
  offerSpeeds(chosen) {
    const speeds = new Set([chosen]);
    for (let power = 1; power <= Math.max(10, this.last); power *= 10) {
      for (const digit of [1, 2, 5]) speeds.add(digit * power);
    }
    for (const speed of [...speeds].sort((a, b) => a - b)) {
      const label = `${count(speed)} step${speed === 1 ? "" : "s"}/s`;
      control("speed").add(new Option(label, speed, false, speed === chosen));
    }
  }

  listen() {
    const clicks = {
      first: () => this.stopAt(0),
      back: ({ shiftKey }) => this.stopAt(this.step - (shiftKey ? 10 : 1)),
      play: () => (this.frame ? this.stopAt(this.step) : this.play()),
      forward: ({ shiftKey }) => this.stopAt(this.step + (shiftKey ? 10 : 1)),
      last: () => this.stopAt(this.last),
      "zoom-in": () => this.zoomIn(),
      "zoom-out": () => this.viewport.zoomBy(1 / ZOOM_STEP),
      fit: () => this.viewport.fit(),
    };
    for (const [id, act] of Object.entries(clicks)) control(id).addEventListener("click", act);
    control("scrubber").addEventListener("input", ({ target }) => this.stopAt(+target.value));

    const keys = {
      " ": clicks.play,
      ArrowLeft: clicks.back,
      ArrowRight: clicks.forward,
      Home: clicks.first,
      End: clicks.last,
      i: clicks["zoom-in"],
      "+": () => this.changeSpeed(1),
      "=": () => this.changeSpeed(1),
      "-": () => this.changeSpeed(-1),
    };
    addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key === " " && event.target.matches("button, select")) return;
      keys[event.key]?.(event);
      if (keys[event.key] || this.viewport.press(event.key)) event.preventDefault();
    });
  }

  changeSpeed(change) {
    const speed = control("speed");
    if (speed.options[speed.selectedIndex + change]) speed.selectedIndex += change;
  }

  play() {
    let position = this.step === this.last ? 0 : this.step;
    let [before, frames] = [undefined, 0];
    const advance = (now) => {
      // A tab that was hidden goes on from where it was.
      const speed = +control("speed").value;
      position += (Math.min(now - (before ?? now), 250) / 1000) * speed;
      before = now;
      this.show(Math.floor(position), speed > READABLE_SPEED && frames++ % 8 > 0);
      if (this.step < this.last) this.frame = requestAnimationFrame(advance);
      else this.stopAt(this.last);
    };
    this.frame = requestAnimationFrame(advance);
    this.showPlaying(true);
  }

  showPlaying(playing) {
    control("play").textContent = playing ? "Pause" : "Play";
    // A screen reader can follow single steps, but not a run of them.
    for (const story of document.querySelectorAll(".story")) {
      story.setAttribute("aria-live", playing ? "off" : "polite");
    }
  }

  stopAt(step) {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    this.showPlaying(false);
    this.show(step);
  }

  show(step, hurried = false) {
    this.step = control("scrubber").value = Math.max(0, Math.min(step, this.last));
    const total = count(this.last + 1);
    control("position").textContent = `Step ${count(this.step + 1)} of ${total}`;
    control("position").style.minWidth = `${2 * total.length + 7}ch`;
    const [first] = this.panels;
    const followed = this.panels.length === 1 && first.focus;
    for (const panel of this.panels) panel.show(this.step, hurried);
    // A search that is watched from close by, at a readable speed, stays in view.
    const isReadable = !this.frame || control("speed").value <= READABLE_SPEED;
    if (followed && isReadable && first.place && !first.focus) {
      this.viewport.moveTo(this.viewport.zoom, first.place);
    }
  }
}

const data = JSON.parse(control("data").textContent);
for (const [name, colour] of Object.entries(data.colours)) {
  document.body.style.setProperty(`--${name}`, `rgb(${colour})`);
}
document.querySelector("main").dataset.panels = data.searches.length || 1;
document.body.style.setProperty("--panels", data.searches.length || 1);
data.maze = await unpack(data.maze);
data.construction &&= await unpack(data.construction);
new Player(data, await Promise.all(data.searches.map(Search.load)));
