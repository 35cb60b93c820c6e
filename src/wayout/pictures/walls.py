"""Find the maze's own walls among all the ink: not its frame, captions, arrows or clutter."""

import numpy as np
from scipy.spatial import ConvexHull
from skimage.morphology import convex_hull_image

from wayout.core.grids import Mask
from wayout.pictures import symbols
from wayout.pictures.shapes import (
    Box,
    Numbers,
    Pieces,
    Widths,
    edges,
    grown,
    shrunk,
    thick_parts,
    typical_width,
    window,
)

CRACK = 0.25  # a gap narrower than this share of a corridor is a flaw in a wall
_NEAR = 1.5  # the most corridors from a wall to the next
_ENCLOSED = 0.1  # the least share of its box that a maze's main piece surrounds
_PLAIN = 2.5  # a piece whose edge goes fewer times round its box has hardly any branches


def measure(ink: Mask) -> tuple[Box, Widths]:
    """Roughly where the maze is, and how wide its corridors and walls are."""
    pieces = Pieces(ink, bridge=max(ink.shape) / 100)  # a pen's strokes may not quite meet
    main = _main(pieces)
    box = pieces.boxes[main]
    amid = _between(pieces.labels[box] == main)
    is_plain = edges(pieces.labels == main).sum() < _PLAIN * pieces.girths[main]
    if is_plain and np.mean(amid & ~ink[box]) < _ENCLOSED:  # as half of a tiny maze is
        box = window(np.argwhere(pieces.where(pieces.extents >= pieces.extents[main] / 2)), 0)
        amid = np.ones_like(ink[box])
    inner = amid & _between(~ink[box])  # a margin in the walls' colour is no measure of them
    wall = typical_width(ink[box], inner if (inner & ink[box]).any() else amid)
    return box, Widths(typical_width(~ink[box], amid), wall)


def tidied(ink: Mask, widths: Widths) -> Mask:
    """The ink without specks, and with the streaks in scribbled walls filled."""
    pieces = Pieces(ink)
    ink = pieces.where(pieces.extents >= widths.corridor / 5)
    # Thick walls may be tiles, with a line between each two.
    streak = max(min(widths) / 16, min(widths) > 5)
    return shrunk(grown(ink, streak), streak)


def body(ink: Mask, widths: Widths) -> Mask:
    """The most winding piece of ink, and the pieces that make corridors with it."""
    loose = Pieces(ink)
    signs = symbols.blobs(loose, widths) | symbols.letters(loose, widths)
    signs |= symbols.arrows(loose, widths)
    # Lines far thinner than the walls, such as a sketch's guide lines, do not close an opening.
    bold = thick_parts(ink, widths.wall / 3)
    walls = _large_walls(bold & loose.where(~signs), widths)
    # Between two openings that are close together, the outer wall is a small piece.
    spare = (loose.extents >= widths.pitch) & ~signs & (loose.total(walls) == 0)
    spare &= loose.total(grown(walls, _NEAR * widths.pitch)) > 0
    # So is the last stroke before an opening, where the pen left a gap.
    sequel = spare & (loose.extents < symbols.SMALL * widths.pitch)
    sequel &= loose.total(grown(walls, 0.4 * widths.corridor)) > 0
    # And a corner between two openings, which may stand out from all the rest.
    corners = spare & (loose.breadths > 2 * widths.pitch)
    corners[corners] = [_caps(walls, loose, label) for label in np.flatnonzero(corners).tolist()]
    spare[spare] = _within_hull(walls, loose.each(spare), widths.wall + 2)
    return walls | (bold & loose.where(spare | sequel | corners))


def _large_walls(ink: Mask, widths: Widths) -> Mask:
    """The main piece, and the long ones that run alongside it or alongside those."""
    pieces = Pieces(ink, bridge=CRACK * widths.corridor)
    main = _main(pieces)
    span = pieces.extents[main]
    long = min(symbols.SMALL * widths.pitch, span / 2)
    edge = edges(ink)
    lengths = np.maximum(pieces.total(edge), 1)
    thickness = pieces.total(ink) / lengths
    plain = lengths < _PLAIN * pieces.girths
    unlike = (thickness > 1.6 * thickness[main]) | (1.6 * thickness < thickness[main])
    joined = np.arange(pieces.count + 1) == main
    waiting = (pieces.extents >= long) & ~joined
    waiting[waiting] = [
        not _is_frame(pieces, n, pieces.boxes[main]) for n in np.flatnonzero(waiting)
    ]
    while waiting.any():
        near = pieces.total(edge * grown(pieces.where(joined), _NEAR * widths.pitch))
        alongside = (near >= 2.5 * long) | ((near > 0) & (pieces.extents >= span / 2))
        clutter = (thickness > 2 * thickness[main]) & (near < lengths / 3)
        new = waiting & alongside & ~clutter
        if not plain[main]:
            new &= ~(plain & _pass_by(pieces, joined, unlike, widths))
        if not new.any():
            break
        joined |= new
        waiting &= ~new
    return pieces.where(joined)


def _pass_by(pieces: Pieces, maze: Mask, unlike: Mask, widths: Widths) -> Mask:
    """Which pieces run past both ends of the maze's, as a rule or a window's edge does.

    An outer wall may too, but by one corridor, and it is never `unlike` the other walls.
    """
    limits = np.array([[(-side.start, side.stop) for side in box] for box in pieces.boxes])
    bounds = limits[maze].max(axis=0)
    beyond = limits - bounds
    foreign = (beyond.max(axis=2) > _NEAR * widths.pitch) | unlike[:, None]
    passing: Mask = (foreign & (beyond.min(axis=2) > CRACK * widths.corridor)).any(axis=1)
    passing[pieces.labels[tuple(slice(-start, stop) for start, stop in bounds)]] = False
    return passing


def _caps(walls: Mask, pieces: Pieces, label: int) -> bool:
    """Whether a piece bends round some of the walls, and is small beside them."""
    box = pieces.boxes[label]
    span = max(np.count_nonzero(walls.any(axis=axis)) for axis in (0, 1))
    if pieces.extents[label] > span / 2 or not walls[box].any():
        return False
    return bool(walls[box][convex_hull_image(pieces.labels[box] == label)].any())


def _within_hull(walls: Mask, pieces: list[Numbers], margin: float) -> list[bool]:
    """Which pieces lie within the walls' convex hull or, if that is nearly a box, their box."""
    if not pieces:
        return []
    hull = ConvexHull(np.argwhere(edges(np.pad(walls, 1))) - 1, qhull_options="QJ")
    sides = hull.equations
    (top, left), (bottom, right) = hull.min_bound, hull.max_bound
    if hull.volume > 0.85 * (bottom - top) * (right - left):
        sides = np.array([(-1, 0, top), (0, -1, left), (1, 0, -bottom), (0, 1, -right)])
    beyond = ((piece @ sides[:, :2].T + sides[:, 2]).max(axis=1) for piece in pieces)
    return [np.mean(distances < margin) > 0.9 for distances in beyond]


def _main(pieces: Pieces) -> int:
    """The piece that winds most, counting the middle of the picture most."""
    rows, cols = (np.hanning(side).astype(np.float32) + 0.05 for side in pieces.mask.shape)
    edge = edges(pieces.mask)
    # A frame's edge is no longer than twice round its box.
    winding = 1 - 2 * pieces.girths / np.maximum(pieces.total(edge), 1)
    return int((pieces.total(edge * np.outer(rows, cols)) * winding.clip(0.05)).argmax())


def _between(mask: Mask) -> Mask:
    """The pixels that have some of the mask on all four sides."""
    result = np.ones_like(mask)
    for turns in range(4):
        np.rot90(result, turns)[:] &= np.logical_or.accumulate(np.rot90(mask, turns))
    return result


def _is_frame(pieces: Pieces, label: np.intp, maze: Box) -> bool:
    """Whether a piece is a closed ring around the maze, with no walls branching inwards."""
    box = pieces.boxes[label]
    if not all(a.start < b.start and b.stop < a.stop for a, b in zip(box, maze, strict=True)):
        return False
    rest = Pieces(np.pad(pieces.labels != label, 1, constant_values=True), diagonals=False)
    middle = tuple((side.start + side.stop) // 2 + 1 for side in maze)
    hole = rest.labels[middle]
    plain = edges(rest.labels == hole).sum() < 1.15 * rest.girths[hole]
    return bool(plain and hole != rest.labels[0, 0])
