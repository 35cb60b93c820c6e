"""Every route through a maze or a graph: listed one by one, or counted without a list.

Both begin by `pruning` the moves that no route takes. `listing` backtracks over the rest. To count,
corridors shrink to arcs between `junctions`, whose strongly connected `components` are taken in
turn. One with loops is split into `blocks`, and `simpath` sweeps each in a narrow `ordering`.
"""

from collections.abc import Hashable, Iterator
from typing import Any, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike

from wayout.core.graph import as_graph, is_graph
from wayout.core.maze import Maze, Position, Positions, as_maze
from wayout.core.moves import Corners, Moves
from wayout.core.route import GraphRoute, Route
from wayout.enumeration.budget import Budget
from wayout.enumeration.components import components_of, count_through
from wayout.enumeration.junctions import junctions_of
from wayout.enumeration.listing import count_by_listing, trails
from wayout.enumeration.pruning import Pruned, prune, prune_to_cheapest, samples
from wayout.errors import MazeError
from wayout.search.boards.board import MazeBoard
from wayout.search.solve import AnyGraph, posed, solve

__all__ = ["count_routes", "routes"]

_Node = TypeVar("_Node", bound=Hashable)


@overload
def routes(
    maze: Maze | ArrayLike,
    start: Position | None = None,
    goal: Positions | None = None,
    shortest: bool = False,
    moves: Moves | None = None,
    corners: Corners = "never",
) -> Iterator[Route]: ...


@overload
def routes(
    maze: AnyGraph[_Node],
    start: _Node,
    goal: _Node | list[_Node] | set[_Node],
    shortest: bool = False,
) -> Iterator[GraphRoute[_Node]]: ...


def routes(
    maze: Any,
    start: Any = None,
    goal: Any = None,
    shortest: bool = False,
    moves: Moves | None = None,
    corners: Corners = "never",
) -> Iterator[Any]:
    """Each route that enters no cell twice, lazily, in the order of `moves`.

    The wait for the next route is at most linear in the size of the maze.

    >>> [route.directions for route in routes([[0, 0, 0], [0, 0, 0]], shortest=True)]
    ['RRD', 'RDR', 'DRR']

    Args:
        maze: A `Maze`, a 0/1 grid with 1 for a wall, or a graph as `{node: neighbours}`.
        start: A `(row, col)`; by default the maze's own.
        goal: A `(row, col)`, or several; a route ends at the first that it meets.
        shortest: Only the cheapest routes. Costs that differ only by rounding tie.
        moves: 4, 8, or letters of "RDLU" in the order to try them; by default the maze's own.
        corners: A diagonal step may pass "never" a wall's corner, "one", or "always".

    Raises:
        MazeError: For bad input, at the call.
    """
    query = _Query(maze, start, goal, moves, corners)
    if query.start in query.goals:
        return iter([query.board.route(query.board.node(query.start), np.empty(0, np.uint32), 0)])
    pruned = query.pruned(shortest)
    return (pruned.board.route(pruned.start, trail, 0) for trail in trails(pruned))


def count_routes(
    maze: Maze | ArrayLike | AnyGraph[Any],
    start: Any = None,
    goal: Any = None,
    shortest: bool = False,
    moves: Moves | None = None,
    corners: Corners = "never",
) -> int:
    """Exactly how many routes `routes` would list for the same arguments.

    >>> count_routes([[0] * 7] * 7)
    575780564

    Raises:
        MazeError: For bad input, or where the maze has so many loops that counting would pass
            the budget of 150 million states, or 2 million at once.
    """
    query = _Query(maze, start, goal, moves, corners)
    board = query.board
    if query.start in query.goals:
        return 1
    budget = Budget(shortest, has_moves=isinstance(board, MazeBoard))
    # A huge maze is refused as soon as a small part of it, round one route, has too many loops.
    for sample in () if shortest else samples(board, query.start, query.goals, query.cheapest):
        budget.expect_passages(components_of(junctions_of(sample)).passages)
    pruned = query.pruned(shortest)
    try:
        return count_through(junctions_of(pruned), budget)
    except MazeError:
        # One-way steps can leave few routes through a network that is too wide to sweep.
        is_two_way = isinstance(board, MazeBoard) and board.rules.reversible
        if (is_two_way and not board.maze.links) or (count := count_by_listing(pruned)) is None:
            raise
        return count


class _Query:
    """The checked arguments of a call."""

    def __init__(self, maze: Any, start: Any, goal: Any, moves: Any, corners: Any) -> None:
        self._maze: Any = as_graph(maze) if is_graph(maze) else as_maze(maze)
        self._rules = moves, corners
        self.board, self.start, self.goals = posed(self._maze, start, goal, moves, corners)

    def cheapest(self) -> Any:
        return solve(self._maze, self.start, list(self.goals), "auto", *self._rules)

    def pruned(self, shortest: bool) -> Pruned:
        if shortest:
            return prune_to_cheapest(self.board, self.start, self.goals, self.cheapest())
        return prune(self.board, self.start, self.goals)
