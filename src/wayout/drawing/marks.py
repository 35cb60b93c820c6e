"""What every drawing puts on a maze: its ends and its route."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wayout.core.grids import Cell
from wayout.core.maze import Maze
from wayout.core.route import Route
from wayout.errors import MazeError


class Marks(NamedTuple):
    starts: tuple[Cell, ...] = ()
    goals: tuple[Cell, ...] = ()
    cells: NDArray[np.int32] = np.empty((0, 2), dtype=np.int32)  # of the route


def marks_of(maze: Maze, route: Route | None) -> Marks:
    """The route with its own ends; else the maze's ends, as far as they are known and open."""
    if route is None:
        return Marks(*_open_ends(maze))
    if not isinstance(route, Route):
        raise MazeError(f"the route must come from wayout.solve, not be a {type(route).__name__}")
    if route.shape != maze.shape:
        raise MazeError(
            f"the route is through a maze of shape {route.shape}, not {maze.shape}; "
            "draw it on the maze that was solved"
        )
    start, end = map(tuple, route.cells[[0, -1]].tolist())
    goals = _open_ends(maze)[1]
    if not route.reached:
        return Marks((start,), maze.marks[1], route.cells)
    return Marks((start,), goals if end in goals else (end,), route.cells)


def bends(cells: NDArray[np.int32]) -> NDArray[np.int32]:
    """The first and last cell of a route, and those where it turns."""
    keep = np.ones(len(cells), dtype=np.bool_)
    change = np.diff(cells, 2, axis=0)
    keep[1:-1] = change[:, 0] | change[:, 1]
    return cells[keep]


def _open_ends(maze: Maze) -> tuple[tuple[Cell, ...], tuple[Cell, ...]]:
    start: Cell | None
    try:
        start, goals, _ = maze.ends
    except MazeError:  # the reader would not guess them
        start, goals = maze.marks
    blocked = maze.blocked
    starts = () if start is None or blocked[start] else (start,)
    return starts, tuple(goal for goal in goals if not blocked[goal])
