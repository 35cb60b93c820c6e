// Where a maze's cells lie, in the units of Python's tiling: corridors are 1 wide.

const REACH = 2; // no part of a cell, or of a line to its neighbour, is farther from its middle

/** Cells of any shape, from the middles and the corners that Python lists. */
class Cells {
  constructor(maze) {
    Object.assign(this, maze);
  }

  /** The point of this number, among some that are listed as all their x and then all their y. */
  point(points, number) {
    return [points[number] / this.unit, points[points.length / 2 + number] / this.unit];
  }

  middle(spot) {
    return this.point(this.middles, spot);
  }

  /** Side k of a cell runs from corner k to the next. */
  corner(spot, k) {
    return this.point(this.corners, (k % this.sides) * this.size + spot);
  }

  /** The spots that may reach into a box. */
  within([left, top, right, bottom]) {
    const { middles, size, unit, ground, outside } = this;
    const [x0, y0] = [left, top].map((edge) => (edge - REACH) * unit);
    const [x1, y1] = [right, bottom].map((edge) => (edge + REACH) * unit);
    const spots = [];
    for (let spot = 0; spot < size; spot++) {
      const [x, y] = [middles[spot], middles[size + spot]];
      if (x > x0 && x < x1 && y > y0 && y < y1 && ground[spot] !== outside) spots.push(spot);
    }
    return spots;
  }

  /** Add a line to a path. Among rings, one that keeps its distance from the centre is an arc. */
  line(path, from, to) {
    if (!this.isRound) return path.lineTo(to[0], to[1]);
    const centre = this.extent[0] / 2;
    const [x, y, u, v] = [...from, ...to].map((place) => place - centre);
    const [radius, turn] = [Math.hypot(x, y), Math.atan2(x * v - y * u, x * u + y * v)];
    if (Math.abs(radius - Math.hypot(u, v)) > 0.1) return path.lineTo(to[0], to[1]);
    path.arc(centre, centre, radius, Math.atan2(y, x), Math.atan2(y, x) + turn, turn < 0);
  }

  outline(path, spot) {
    let corner = this.corner(spot, 0);
    path.moveTo(...corner);
    for (let k = 1; k <= this.sides; k++) this.line(path, corner, (corner = this.corner(spot, k)));
    return path;
  }
}

/** Squares need no lists, so there can be millions of them. */
class Squares extends Cells {
  middle(spot) {
    return [(spot % this.cols) + 0.5, Math.floor(spot / this.cols) + 0.5];
  }

  corner(spot, k) {
    return [(spot % this.cols) + (k % 4 < 2), Math.floor(spot / this.cols) + (k % 4 === 1 || k % 4 === 2)];
  }

  within([left, top, right, bottom]) {
    const { rows, cols, ground, outside } = this;
    const spots = [];
    for (let row = Math.max(0, Math.floor(top) - 1); row < Math.min(rows, bottom + 1); row++) {
      for (let col = Math.max(0, Math.floor(left) - 1); col < Math.min(cols, right + 1); col++) {
        if (ground[row * cols + col] !== outside) spots.push(row * cols + col);
      }
    }
    return spots;
  }
}
