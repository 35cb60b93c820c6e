"""The front door: check a query, and send it to the right search."""

from collections.abc import Hashable
from typing import Any, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike

from wayout.core.maze import Maze, Position, Positions
from wayout.core.route import GraphRoute, Route
from wayout.errors import MazeError
from wayout.search.board import board_of
from wayout.search.clearance import keep_clear
from wayout.search.closest import closest_cells
from wayout.search.graph import Adjacency, is_graph, solve_graph
from wayout.search.methods import search_board
from wayout.search.moves import Corners, Moves
from wayout.search.options import Method, check_amount, check_method, ends_of, refuse_for_graph
from wayout.search.prepared.planner import planner_of
from wayout.search.small import is_small, solve_small
from wayout.search.turns import route_with_turns

_Node = TypeVar("_Node", bound=Hashable)


@overload
def solve(
    maze: Maze | ArrayLike,
    start: Position | None = None,
    goal: Positions | None = None,
    method: Method = "auto",
    moves: Moves | None = None,
    corners: Corners = "never",
    *,
    turn_cost: float = 0,
    closest: bool = False,
    clearance: float = 0,
) -> Route | None: ...


@overload
def solve(
    maze: Adjacency[_Node],
    start: _Node,
    goal: _Node | list[_Node] | set[_Node],
    method: Method = "auto",
) -> GraphRoute[_Node] | None: ...


def solve(
    maze: Any,
    start: Any = None,
    goal: Any = None,
    method: Method = "auto",
    moves: Moves | None = None,
    corners: Corners = "never",
    *,
    turn_cost: float = 0,
    closest: bool = False,
    clearance: float = 0,
) -> Route | GraphRoute[Any] | None:
    """A route from the start to the nearest goal, or None if there is none.

    >>> solve([[0, 1, 0], [0, 0, 0]], (0, 0), (0, 2)).directions
    'DRRU'

    Args:
        maze: A `Maze`, a 0/1 grid with 1 for a wall, or a graph as `{node: neighbours}`.
        start: A `(row, col)`; by default the maze's own.
        goal: A `(row, col)`, or several; by default the maze's own.
        method: "auto", "dijkstra" and "astar" give a cheapest route, "bfs" one of fewest steps,
            and "dfs" the first that it finds. "auto" gets quicker on a `Maze` that is reused.
        moves: 4, 8, or letters of "RDLU" in the order to try them; by default the maze's own.
        corners: A diagonal step may pass "never" a wall's corner, "one", or "always".
        turn_cost: Added for each change of heading.
        closest: If no goal can be reached, go as near as possible; `route.reached` tells.
        clearance: Keep this many cells free between the route and every wall.

    Raises:
        MazeError: For bad input, or options that do not go together.
    """
    if method != "auto":
        check_method(method)
    reused = isinstance(maze, Maze)
    if not reused:
        if type(maze) is not np.ndarray and is_graph(maze):
            refuse_for_graph(
                moves, corners, turn_cost=turn_cost, closest=closest, clearance=clearance
            )
            return solve_graph(maze, start, goal, method)
        maze = Maze(maze)
    start, goals = ends_of(maze, start, goal, closest)
    usual = method == "auto" and corners == "never" and not (turn_cost or closest or clearance)
    if usual and len(goals) == 1 and is_small(maze, moves):
        return solve_small(maze, start, goals[0])

    if turn_cost != 0 and check_amount(turn_cost, "turn_cost") and method in ("bfs", "dfs"):
        raise MazeError(f"{method} takes no account of turn_cost; use auto, dijkstra or astar")
    ground = maze
    if clearance != 0:
        needed = [start] if closest else [start, *goals]
        ground = keep_clear(maze, check_amount(clearance, "clearance"), needed)
    board = board_of(ground, moves, corners)

    targets = closest_cells(board, start, goals) if closest else goals
    if turn_cost:
        route = route_with_turns(maze, board, method, start, targets, turn_cost)
    elif reused and method == "auto":
        route = planner_of(board).route(maze, board, start, targets)
    else:
        route = board.route(maze, start, search_board(board, method, start, targets))
    if closest and route:
        route.reached = targets[0] in goals
    return route
