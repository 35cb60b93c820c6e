"""Checks of the options that the searches share."""

import math
import numbers
from typing import Any, Literal, get_args

from wayout.core.grids import Cell
from wayout.core.maze import Maze, Position, Positions
from wayout.errors import MazeError

Algorithm = Literal["dfs", "bfs", "dijkstra", "astar"]
ALGORITHMS: tuple[str, ...] = get_args(Algorithm)
Method = Literal["auto", Algorithm]
METHODS: tuple[str, ...] = get_args(Method)


def check_method(method: str) -> None:
    if method not in METHODS:
        raise MazeError(f"the method must be one of {', '.join(METHODS)}, not {method!r}")


def check_amount(amount: Any, name: str) -> float:
    """A cost or a distance, as a float."""
    if not isinstance(amount, numbers.Real) or not 0 <= float(amount) < math.inf:
        raise MazeError(f"{name} must be a finite number, 0 or more, not {amount!r}")
    return float(amount)


def ends_of(
    maze: Maze, start: Position | None, goal: Positions | None, goal_on_wall: bool = False
) -> tuple[Cell, tuple[Cell, ...]]:
    """The start and the goals that a call means, checked."""
    return (
        maze.locate(maze.start if start is None else start, "start"),
        maze.locate_all(maze.goals if goal is None else goal, "goal", goal_on_wall),
    )


def refuse_for_graph(moves: Any, corners: str, **others: Any) -> None:
    """Refuse each option that needs a grid."""
    for name, value in {"moves": moves, "corners": corners != "never", **others}.items():
        if value:
            raise MazeError(f"{name} needs a grid, and does not apply to a graph; leave it out")
