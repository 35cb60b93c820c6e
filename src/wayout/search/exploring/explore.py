"""The front door for watching a search."""

from collections.abc import Hashable
from typing import Any, TypeVar, overload

from numpy.typing import ArrayLike

from wayout.core.graph import as_graph, is_graph
from wayout.core.grids import Cell, size_text
from wayout.core.maze import Maze, Position, Positions, as_maze
from wayout.core.moves import Corners, Moves
from wayout.core.route import GraphRoute, Route
from wayout.errors import MazeError
from wayout.search.boards.board import MazeBoard
from wayout.search.exploring.steps import Exploration
from wayout.search.exploring.trace import trace_search
from wayout.search.methods import ALGORITHMS, METHODS, Algorithm
from wayout.search.solve import AnyGraph, posed

_Node = TypeVar("_Node", bound=Hashable)

MAX_CELLS = 25_000_000


@overload
def explore(
    maze: Maze | ArrayLike,
    start: Position | None = None,
    goal: Positions | None = None,
    method: Algorithm = "dfs",
    moves: Moves | None = None,
    corners: Corners = "never",
) -> Exploration[Cell, Route]: ...


@overload
def explore(
    maze: AnyGraph[_Node],
    start: _Node,
    goal: _Node | list[_Node] | set[_Node],
    method: Algorithm = "dfs",
) -> Exploration[_Node, GraphRoute[_Node]]: ...


def explore(
    maze: Any,
    start: Any = None,
    goal: Any = None,
    method: Algorithm = "dfs",
    moves: Moves | None = None,
    corners: Corners = "never",
) -> Exploration[Any, Any]:
    """The search that `solve` makes with the same arguments, as a sequence of steps.

    >>> search = explore([[0, 0], [0, 1], [0, 0]])
    >>> for step in search[:4]:
    ...     print(step, step.stack)
    visit (0, 0) [(0, 0)]
    visit (0, 1) [(0, 0), (0, 1)]
    back out of (0, 1) [(0, 0)]
    visit (1, 0) [(0, 0), (1, 0)]
    >>> search.route.directions
    'DDR'

    Raises:
        MazeError: For bad input, for "auto", and for more than 25,000,000 cells.
    """
    if method not in ALGORITHMS:
        fault = "is no single algorithm to watch" if method in METHODS else "is not known"
        raise MazeError(f"the method {method!r} {fault}; choose from {', '.join(ALGORITHMS)}")
    maze = as_graph(maze) if is_graph(maze) else as_maze(maze)
    if isinstance(maze, Maze) and maze.tiling.size > MAX_CELLS:
        raise MazeError(
            f"{size_text(maze.shape)} is past the limit of {MAX_CELLS:,} cells for "
            "recording a search; crop the maze, or use solve"
        )
    board, start, goals = posed(maze, start, goal, moves, corners)
    route, trace, has_missed = trace_search(board, method, start, goals)
    rules = board.rules if isinstance(board, MazeBoard) else None
    return Exploration(maze, method, rules, start, goals, route, trace, has_missed)
