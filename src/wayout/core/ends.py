"""A maze's outer wall, and its ends when nobody says: at the openings, else in the corners."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wayout.core.grids import Cell, Mask, first_cell, rim_of
from wayout.core.tilings import NOWHERE, Integers, Round, Tiling

# The share of the border that must be wall for an open corner to count as an opening in it.
_MOSTLY_WALL = 0.75
# Mazes with no outer wall seldom have so much wall on their border, and those with one seldom less.
_NEARLY_ALL_WALL = 0.86


class Ends(NamedTuple):
    start: Cell
    goals: tuple[Cell, ...]
    note: str  # what was chosen and why; empty where both ends are marked


def choose_ends(
    tiling: Tiling, tiles: Mask, outside: Mask | None, start: Cell | None, goals: tuple[Cell, ...]
) -> Ends:
    """Complete the marked ends. Tiles of another shape than the tiling are a lattice."""
    if start is not None and goals:
        return Ends(start, goals, "")
    if outside is not None:
        first, last = usual_ends(tiling, outside)
        note = "an end is not marked: took the one that a new maze of this shape has"
        return Ends(start or first, goals or (last,), note)
    lattice = tiles.shape != tiling.shape
    walled = has_outer_wall(tiles)
    first, last = (_cell_at(tile, tiles, lattice) for tile in _corners(tiles, walled))
    marks = goals if start is None else (start,)
    gaps = _gaps(tiles) if walled else []
    if not lattice:  # a mark just inside an opening has come in by it, or leaves by it
        doors = {door for mark in marks if gaps for door in _doors_of(mark, tiles)}
        gaps = [gap for gap in gaps if doors.isdisjoint(gap)] or gaps
    cells = [_cell_at(_middle(gap), tiles, lattice) for gap in gaps]
    free = [cell for cell in dict.fromkeys(cells) if cell not in marks]

    if start is not None:
        if free:
            return Ends(start, tuple(free), "no goal is marked: took the nearest opening")
        return Ends(start, (last,), "no goal is marked: took the bottom right")
    if goals:
        if len(free) == 1:
            return Ends(free[0], goals, "no start is marked: took the opening")
        return Ends(first, goals, "no start is marked: took the top left")
    if len(cells) == 2:
        return Ends(cells[0], (cells[1],), "no ends are marked: took the two openings")
    return Ends(first, (last,), "no ends are marked: took the top left and the bottom right")


def usual_ends(tiling: Tiling, outside: Mask | None) -> tuple[Cell, Cell]:
    """The top left and the bottom right; in a whole round maze, the top and the centre.

    Within an outline they are the cells farthest towards those corners, so both lie against the
    outer wall, and not against that of a hole.
    """
    if outside is None:
        return (0,) * len(tiling.shape), tuple(side - 1 for side in tiling.shape)
    if isinstance(tiling, Round) and np.array_equal(outside, tiling.missing):
        return (tiling.shape[0] - 1, 0), (0, 0)
    rim = tiling.cells(np.flatnonzero(rim_of(~outside, edge=True)))
    corners = tiling.outlines(rim).sum(axis=2).round(6)
    first, last = rim[[corners.min(axis=1).argmin(), corners.max(axis=1).argmax()]].tolist()
    return tuple(first), tuple(last)


def outer_sides(tiling: Tiling, outside: Mask | None = None, edge: bool = True) -> Integers:
    """For each cell a bit for each side that faces an `outside` cell or, with `edge`, no cell."""
    bits = np.zeros(tiling.size, np.min_scalar_type((1 << tiling.sides) - 1))
    if outside is not None or not tiling.has_all_sides:
        beyond = np.append(np.zeros(tiling.size, np.bool_) if outside is None else outside, edge)
        for side, others in enumerate(tiling.neighbours().T):
            bits |= beyond[others].view(np.uint8) << side
    elif edge and not tiling.wrap:
        numbers = np.flatnonzero(rim_of(np.ones(tiling.shape, np.bool_), edge=True))
        rim = tiling.cells(numbers)
        for side in range(tiling.sides):
            bits[numbers[tiling.numbers(tiling.step(rim, side)) == NOWHERE]] |= 1 << side
    return bits.reshape(tiling.shape)


def ways_out(tiling: Tiling, outside: Mask | None, cell: Cell) -> dict[int, tuple[float, float]]:
    """The sides of a cell from which a straight walk leaves the maze, with the (x, y) of each way.

    A side that faces a hole in the maze is none of them.
    """
    here = np.array([cell])
    middle, corners = tiling.middles(here)[0], tiling.outlines(here)[0]
    ways = {}
    for side, (tail, head) in enumerate(zip(corners, np.roll(corners, -1, axis=0), strict=True)):
        door = (tail + head) / 2
        way = (door - middle) / np.hypot(*(door - middle))
        passed = tiling.numbers(tiling.step(here, side))
        if outside is not None and passed[0] != NOWHERE:
            walk = door + way * np.arange(0.25, sum(tiling.extent), 0.25)[:, None]
            passed = np.append(passed, tiling.numbers_at(*walk.T))
            passed = passed[~outside.ravel()[passed]]
        if (passed == NOWHERE).all() and not np.allclose(tail, head):
            ways[side] = tuple(way.round(6).tolist())
    return ways


def has_outer_wall(tiles: Mask) -> bool:
    """Whether the border is a wall, though perhaps one with openings."""
    if tiles.ndim != 2 or min(tiles.shape) < 3 or not (tiles[0, 0] or tiles[-1, -1]):
        return False
    share = tiles[_border(tiles)].mean()
    if tiles[0, 0] and tiles[0, -1] and tiles[-1, 0] and tiles[-1, -1]:
        return bool(share > 0.5) or len(_gaps(tiles)) == 2
    return bool(share >= _MOSTLY_WALL) and len(_gaps(tiles)) == 2


def openings(tiles: Mask) -> list[Cell]:
    """The middle tile of each gap in the border: top, left, right, then bottom."""
    return [_middle(gap) for gap in _gaps(tiles)]


def _gaps(tiles: Mask) -> list[list[Cell]]:
    """The tiles of each gap in the border, in the order of `openings`."""
    rows, cols = _border(tiles)
    is_wall = tiles[rows, cols]
    # Start on a wall, so that no gap is split between the two ends of the ring.
    order = np.roll(np.arange(len(is_wall)), -is_wall.argmax())
    edges = np.flatnonzero(np.diff(is_wall[order], append=True)).tolist()
    runs = (order[low + 1 : high + 1] for low, high in zip(edges[::2], edges[1::2], strict=False))
    gaps: list[list[Cell]] = [
        list(zip(rows[run].tolist(), cols[run].tolist(), strict=True)) for run in runs
    ]

    def rank(gap: list[Cell]) -> tuple[int, ...]:
        row, col = _middle(gap)
        return row > 0, col > 0, row, col

    return sorted(gaps, key=rank)


def _middle(gap: list[Cell]) -> Cell:
    return gap[(len(gap) - 1) // 2]


def _doors_of(mark: Cell, tiles: Mask) -> Iterator[Cell]:
    """The border tiles from which a straight passage through the outer wall leads to a mark."""
    (row, col), bottom, right = mark, tiles.shape[0] - 1, tiles.shape[1] - 1
    for door, lines, across in (
        ((0, col), tiles[:row], col),
        ((bottom, col), tiles[row + 1 :], col),
        ((row, 0), tiles.T[:col], row),
        ((row, right), tiles.T[col + 1 :], row),
    ):
        in_wall = len(lines) <= 1 or all(line.mean() >= _MOSTLY_WALL for line in lines)
        if in_wall and not lines[:, across].any():
            yield door


def _border(tiles: Mask) -> tuple[np.ndarray, np.ndarray]:
    """The rows and columns of the outermost tiles, clockwise from the top left."""
    bottom, right = tiles.shape[0] - 1, tiles.shape[1] - 1
    down, across = np.arange(bottom), np.arange(right)
    rows = np.concatenate([0 * across, down, 0 * across + bottom, bottom - down])
    cols = np.concatenate([across, 0 * down + right, right - across, 0 * down])
    return rows, cols


def _corners(tiles: Mask, walled: bool) -> tuple[Cell, Cell]:
    """The top left and bottom right tiles, inside the outer wall however thick it is."""
    if not walled:
        return (0,) * tiles.ndim, tuple(side - 1 for side in tiles.shape)
    rows, cols = tiles.shape
    floor = ~tiles[1:-1, 1:-1]
    top, left = first_cell(floor)
    up, back = first_cell(floor[::-1, ::-1])
    return (top + 1, left + 1), (rows - 2 - up, cols - 2 - back)


def _cell_at(tile: Cell, tiles: Mask, lattice: bool) -> Cell:
    """The cell that a tile shows or, for a gap in a thin outer wall, the cell just inside."""
    if not lattice:
        return tile
    return min(tile[0], tiles.shape[0] - 2) // 2, min(tile[1], tiles.shape[1] - 2) // 2


# What readers ask about the outer wall, while they find out which symbol draws it.


def border_of(tiles: Mask) -> Mask:
    """The outermost tiles."""
    return np.concatenate([tiles[0], tiles[-1], tiles[1:-1, 0], tiles[1:-1, -1]])


def is_mostly_wall(line: Mask | list[bool]) -> bool:
    """Whether a line of tiles could be an outer wall, or one side of it."""
    return bool(np.mean(line) >= _MOSTLY_WALL)


def is_nearly_all_wall(line: Mask | list[bool]) -> bool:
    """Whether a line of tiles is surely an outer wall, so that nothing past it is in the maze."""
    return bool(np.mean(line) >= _NEARLY_ALL_WALL)


def is_enclosed(tiles: Mask) -> bool:
    """Whether there is an outer wall with no more openings than an entrance and an exit."""
    return min(tiles.shape) > 2 and is_mostly_wall(border_of(tiles)) and len(_gaps(tiles)) <= 2


def lacks_bottom(tiles: Mask, has_start: bool) -> bool:
    """Whether three sides are an outer wall, and the bottom has too many gaps to be one."""
    if len(tiles) < 4 or not tiles[[0, 0, -1, -1], [0, -1, 0, -1]].all():
        return False
    if tiles[-1].all() or not is_mostly_wall(tiles[0]):
        return False
    gaps = openings(tiles)
    below = sum(row == len(tiles) - 1 for row, _ in gaps)
    # One gap is an exit. Two may be the entrance and the exit, if nothing else is.
    doors = 2 if len(gaps) == below and not has_start else 1
    return len(gaps) - below <= 1 and below > doors
