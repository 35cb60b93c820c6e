"""The front door for watching a search."""

import math
from collections.abc import Hashable
from typing import Any, TypeVar, overload

from numpy.typing import ArrayLike

from wayout.core.grids import Cell
from wayout.core.maze import Maze, Position, Positions, as_maze
from wayout.core.route import GraphRoute, Route
from wayout.errors import MazeError
from wayout.search.board import board_of
from wayout.search.graph import Adjacency, Graph, is_graph
from wayout.search.moves import Corners, Moves
from wayout.search.options import ALGORITHMS, METHODS, Algorithm, ends_of, refuse_for_graph
from wayout.search.steps import Exploration
from wayout.search.trace import trace_board, trace_graph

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
    maze: Adjacency[_Node],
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
    if is_graph(maze):
        refuse_for_graph(moves, corners)
        return _explore_graph(Graph(maze), start, goal, method)
    maze = as_maze(maze)
    if math.prod(maze.shape) > MAX_CELLS:
        raise MazeError(
            f"{maze.shape[0]:,}×{maze.shape[1]:,} is past the limit of {MAX_CELLS:,} cells for "
            "recording a search; crop the maze, or use solve"
        )
    start, goals = ends_of(maze, start, goal)
    board = board_of(maze, moves, corners)
    walk, trace = trace_board(board, method, start, goals)
    route = board.route(maze, start, walk)
    return Exploration(maze, method, board.rules, start, goals, route, trace)


def _explore_graph(
    graph: Graph[_Node], start: Any, goal: Any, method: str
) -> Exploration[_Node, GraphRoute[_Node]]:
    source, targets = graph.ends(start, goal)
    walk, trace = trace_graph(graph, method, source, targets)
    goals = tuple(graph.nodes[number] for number in targets)
    return Exploration(graph, method, None, graph.nodes[source], goals, graph.route(walk), trace)
