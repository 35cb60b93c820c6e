// Quadratic Bézier curves, for links and edges. A point is [x, y].

const distance = (from, to) => Math.hypot(to[0] - from[0], to[1] - from[1]);

/** The control point that lies this far to the left of the middle of a line. */
function bend(from, to, reach) {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const swing = reach / distance(from, to);
  return [from[0] + dx / 2 + dy * swing, from[1] + dy / 2 - dx * swing];
}

/** The point at t, from 0 to 1, on a curve. */
function along(from, control, to, t) {
  return from.map((start, axis) => (1 - t) ** 2 * start + 2 * t * (1 - t) * control[axis] + t ** 2 * to[axis]);
}
