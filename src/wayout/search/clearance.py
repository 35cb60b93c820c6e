"""Make room for a unit that is larger than a cell, by making the walls thicker."""

import math
import numbers
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from wayout.core.grids import Cell, Mask
from wayout.core.maze import Maze
from wayout.core.route import Route
from wayout.core.tilings import Square
from wayout.errors import MazeError
from wayout.search.algorithms.heuristics import Heuristic
from wayout.search.algorithms.network import Array
from wayout.search.methods import search, task_of
from wayout.search.planner import Planner
from wayout.search.queries import check_amount

Window = tuple[slice, slice]

# Going over a window of its own costs as much as going over this many more cells.
_CELLS_PER_WINDOW = 20_000


class Unit(NamedTuple):
    """It covers `size` by `size` cells, and its position is the top left one."""

    size: int
    clearance: float  # the least gap between those cells and a wall

    @property
    def reach(self) -> int:
        """How far from its position a wall can matter."""
        return self.size + math.ceil(self.clearance)

    def barred(self, maze: Maze, window: Window = np.s_[:, :]) -> Mask:
        """True for each position in a window where the unit does not fit."""
        inner = [part.indices(side)[:2] for part, side in zip(window, maze.shape, strict=True)]
        (top, bottom), (left, right) = ((max(a - self.reach, 0), b + self.reach) for a, b in inner)
        blocked = maze.blocked[top:bottom, left:right]
        lattice = None
        if maze.is_lattice:
            lattice = maze.tiles[2 * top : 2 * bottom + 1, 2 * left : 2 * right + 1]
        near = _too_near(_touching(blocked, lattice), self.clearance) if self.clearance else blocked
        barred = _any_within(near, self.size, self.size)
        if lattice is not None and self.size > 1:
            barred |= _any_within(lattice[1::2, 2::2], self.size, self.size - 1)
            barred |= _any_within(lattice[2::2, 1::2], self.size - 1, self.size)
        (low, high), (first, last) = inner
        return barred[low - top : high - top, first - left : last - left]

    def check_fit(self, maze: Maze, thickened: Maze, cells: Sequence[Cell]) -> None:
        """Refuse an end where the unit has no room, though the cell is open."""
        for cell in cells:
            if thickened.blocked[cell] and not maze.blocked[cell]:
                self._replace(clearance=0).check_start(maze, cell)
                raise MazeError(
                    f"{cell} is nearer to a wall than the clearance of {self.clearance:g}; "
                    "choose a cell in the open, or less clearance"
                )

    def check_start(self, maze: Maze, cell: Cell) -> None:
        if self.barred(maze, window_round(np.array([cell]), 0)).item():
            raise MazeError(
                f"a unit of size {self.size} does not fit at {cell}, which would be its top left "
                "cell; choose a place in the open"
            )

    def thicken(self, maze: Maze, planner: Planner, cells: Array) -> None:
        """Bring a planner's thicker walls up to date round some cells of the maze that changed."""
        is_scattered = len(cells) * _CELLS_PER_WINDOW < np.prod(np.ptp(cells, axis=0))
        for group in cells[:, None] if is_scattered else [cells]:
            window = window_round(group, self.reach)
            barred, thick = self.barred(maze, window), planner.maze
            differs = barred != thick.blocked[window]
            if maze.costs is not None:
                old = 1.0 if thick.costs is None else thick.costs[window]
                differs |= ~barred & (maze.costs[window] != old)
            corner = [part.start for part in window]
            for blocked in (True, False):
                if len(places := np.argwhere(differs & (barred == blocked)) + corner):
                    at = tuple(places.T)
                    costs = None if blocked or maze.costs is None else maze.costs[at]
                    planner.change(np.ascontiguousarray(places), at, blocked, costs)


def unit_for(maze: Maze, size: int, clearance: float) -> Unit:
    """Check the options."""
    if not isinstance(size, numbers.Integral) or size < 1:
        raise MazeError(f"size is the side of the unit in cells, 1 or more, not {size!r}")
    unit = Unit(int(size), check_amount(clearance, "clearance"))
    if not isinstance(maze.tiling, Square) or maze.tiling.wrap:
        name = "clearance" if clearance else "size"
        raise MazeError(f"{name} needs square cells that do not wrap; leave it out")
    return unit


def window_round(cells: Array, margin: int) -> Window:
    (top, left), (bottom, right) = cells.min(axis=0).tolist(), cells.max(axis=0).tolist()
    return np.s_[
        max(top - margin, 0) : bottom + margin + 1, max(left - margin, 0) : right + margin + 1
    ]


class Margin:
    """The positions where a unit fits, but lacks its clearance.

    `plain` has the true walls, and `barred` is true wherever the unit may not stay.
    """

    def __init__(self, unit: Unit, plain: Planner, barred: Mask) -> None:
        if unit.size > 1:  # on its way out it may graze the walls, but must fit between them
            tight = unit._replace(clearance=0).barred(plain.maze)
            plain = Planner(plain.maze.with_cells(tight, plain.maze.costs), plain.rules)
        self._plain, self._barred = plain, barred

    def holds(self, cells: Array) -> Mask:
        at = tuple(cells.T)
        return np.asarray(self._barred[at] & ~self._plain.maze.blocked[at])

    def ways_out(self, start: Cell) -> Iterator[Route]:
        """A route to each of the positions that are not barred and take the fewest steps."""
        board, barred = self._plain.board, self._barred
        reach, fewest = 4, None
        tried: list[int] = []
        while True:
            window = window_round(np.array([start]), reach)
            clear = board.nodes(np.argwhere(~barred[window]) + [part.start for part in window])
            goals = np.setdiff1d(clear, tried).tolist() or [-1]
            explored, root, trail = search(
                board, board.network, "bfs", task_of([board.node(start)], goals), Heuristic()
            )
            if (
                fewest is None
                and (trail is None or len(trail) > reach)
                and reach < max(barred.shape)
            ):
                reach *= 4  # a nearer one may lie outside the window
            elif trail is not None and fewest in (None, len(trail)):
                route, fewest = board.route(root, trail, explored), len(trail)
                tried.append(board.node(tuple(route.cells[-1].tolist())))
                yield route
            else:
                return


def _too_near(touching: Mask, clearance: float) -> Mask:
    """A cell's gap to a wall is its distance from the nearest cell that touches one.

    So stamp a disc on each of those, a row at a time from its narrow top to its wide middle.
    """
    rows, cols = touching.shape
    stamp, near, half_width = touching, np.zeros(touching.shape, np.bool_), 0
    for shift in reversed(range(min(math.ceil(clearance), rows))):
        while half_width < cols and math.hypot(half_width + 1, shift) < clearance:
            stamp[:, 1:] |= stamp[:, :-1]
            stamp[:, :-1] |= stamp[:, 1:]
            half_width += 1
        near[shift:] |= stamp[: rows - shift]
        near[: rows - shift] |= stamp[shift:]
    return near


def _touching(blocked: Mask, lattice: Mask | None) -> Mask:
    """The cells that share at least a corner with a wall."""
    corners = np.zeros(np.add(blocked.shape, 1), np.bool_)
    for rows in (np.s_[:-1], np.s_[1:]):
        corners[rows, :-1] |= blocked
        corners[rows, 1:] |= blocked
        if lattice is not None:
            corners[rows] |= lattice[1::2, ::2]
            corners[:, rows] |= lattice[::2, 1::2]
    return corners[:-1, :-1] | corners[:-1, 1:] | corners[1:, :-1] | corners[1:, 1:]


def _any_within(mask: Mask, rows: int, cols: int) -> Mask:
    """Whether the box that each cell is the top left of has a true cell, or leaves the array."""
    found = mask.copy()
    for view, length in ((found, rows), (found.T, cols)):
        for _ in range(min(length - 1, len(view))):
            view[:-1] |= view[1:]
            view[-1] = True
    return found
