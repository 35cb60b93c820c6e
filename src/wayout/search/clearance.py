"""Keep a route away from the walls, by making the walls thicker."""

import math
from collections.abc import Iterable

import numpy as np

from wayout.core.grids import Cell, Mask
from wayout.core.maze import Maze
from wayout.errors import MazeError
from wayout.search.board import cache_of

_MAX_KEPT = 8


def keep_clear(maze: Maze, clearance: float, needed: Iterable[Cell]) -> Maze:
    """The maze without the cells whose gap to a wall is less than `clearance`."""
    kept: dict[float, Maze] = cache_of(maze).setdefault("clearances", {})
    narrowed = kept.get(clearance)
    if narrowed is None:
        if len(kept) >= _MAX_KEPT:
            kept.clear()
        narrowed = kept[clearance] = maze.with_blocked(_too_near(maze, clearance))
    for cell in needed:
        if narrowed.blocked[cell]:
            raise MazeError(
                f"{cell} is nearer to a wall than the clearance of {clearance:g}; "
                "choose a cell in the open, or less clearance"
            )
    return narrowed


def _too_near(maze: Maze, clearance: float) -> Mask:
    """A cell's gap to a wall is its distance from the nearest cell that touches one.

    So stamp a disc on each of those, a row at a time from its narrow top to its wide middle.
    """
    rows, cols = maze.shape
    stamp, near, half_width = _touching(maze), np.zeros(maze.shape, np.bool_), 0
    for shift in reversed(range(min(math.ceil(clearance), rows))):
        while half_width < cols and math.hypot(half_width + 1, shift) < clearance:
            stamp[:, 1:] |= stamp[:, :-1]
            stamp[:, :-1] |= stamp[:, 1:]
            half_width += 1
        near[shift:] |= stamp[: rows - shift]
        near[: rows - shift] |= stamp[shift:]
    return near


def _touching(maze: Maze) -> Mask:
    """The cells that share at least a corner with a wall."""
    corners = _any_of_four(np.pad(maze.blocked, 1))
    if maze.thin:
        level, upright = maze.tiles[::2, 1::2], maze.tiles[1::2, ::2]
        corners[:, :-1] |= level
        corners[:, 1:] |= level
        corners[:-1] |= upright
        corners[1:] |= upright
    return _any_of_four(corners)


def _any_of_four(mask: Mask) -> Mask:
    return mask[:-1, :-1] | mask[:-1, 1:] | mask[1:, :-1] | mask[1:, 1:]
