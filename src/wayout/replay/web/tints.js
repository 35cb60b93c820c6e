// The colour of each cell: what the search has made of it, darkened by its cost.

const MOST_OUTLINED = 12000; // cells in view; more are drawn from an image

class Tints {
  constructor(cells, search, colours) {
    Object.assign(this, { cells, search, painted: 0 });
    // For each tint, the pixel that it gives on each shade of ground.
    const shades = (colour) => {
      const bytes = Array.from({ length: 256 }, (_, shade) => [
        ...colour.map((part, i) => part + ((colours.wall[i] - part) * shade) / 255),
        255,
      ]);
      return new Uint32Array(Uint8ClampedArray.from(bytes.flat()).buffer);
    };
    this.inks = Object.fromEntries(Object.entries(colours).map(([name, rgb]) => [name, shades(rgb)]));
    this.inks.paper[0] = this.inks.paper[cells.outside] = 0; // a picture may lie beneath

    // The atlas gives the spot at each pixel of the image. Squares are a pixel each.
    const [width, height] = cells.atlasSize ?? [cells.cols, cells.rows];
    this.canvas = Object.assign(document.createElement("canvas"), { width, height });
    this.image = new ImageData(width, height);
    this.pixels = new Uint32Array(this.image.data.buffer);
    this.visited = new Uint32Array(cells.ground).map((shade) => this.inks.paper[shade]);
    this.colours = cells.atlas ? new Uint32Array(cells.size) : this.pixels;
  }

  update(state) {
    if (state === this.state) return;
    const { colours, visited, inks } = this;
    const { spots, staySpots } = this.search;
    const { explored, held, here, over } = (this.state = state);
    const { ground } = this.cells;
    const paint = (layer, spot, ink) => (layer[spot] = ink[ground[spot]]);
    // Only the visits between the last frame and this one are painted, or wiped.
    for (let visit = this.painted; visit < explored; visit++) {
      paint(visited, spots[visit], inks[this.search.tint(visit)]);
    }
    for (let visit = explored; visit < this.painted; visit++) paint(visited, spots[visit], inks.paper);
    this.painted = explored;
    colours.set(visited);
    for (let i = 0; i < held.length; i++) paint(colours, staySpots[held[i]], inks.waiting);
    if (!over) paint(colours, spots[here], inks.current);
    this.isImageStale = true;
  }

  /** `spots` are those in view, if they are few. */
  draw(pen, state, spots, scale) {
    this.update(state);
    const { cells, colours, pixels, canvas } = this;
    const { atlas } = cells;
    if (atlas && spots?.length <= MOST_OUTLINED) return this.drawOutlines(pen, spots);
    if (this.isImageStale) {
      for (let i = 0; i < atlas?.length; i++) pixels[i] = atlas[i] < 0 ? 0 : colours[atlas[i]];
      canvas.getContext("2d").putImageData(this.image, 0, 0);
      this.isImageStale = false;
    }
    pen.imageSmoothingEnabled = Boolean(atlas) || scale * devicePixelRatio < 2;
    pen.drawImage(canvas, 0, 0, ...cells.extent);
  }

  drawOutlines(pen, spots) {
    const paths = new Map();
    for (const spot of spots) {
      const colour = this.colours[spot];
      if (!colour) continue;
      if (!paths.has(colour)) paths.set(colour, new Path2D());
      this.cells.outline(paths.get(colour), spot);
    }
    for (const [colour, path] of paths) {
      pen.fillStyle = `rgb(${new Uint8Array(Uint32Array.of(colour).buffer, 0, 3)})`;
      pen.fill(path);
    }
  }
}
