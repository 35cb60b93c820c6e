"""Every route through a maze: listed one by one, or counted without a list."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from wayout.core.maze import Maze, Position, Positions, as_maze
from wayout.core.moves import Corners, Moves
from wayout.core.route import Route
from wayout.enumeration.junctions import junctions_of
from wayout.enumeration.listing import walks
from wayout.enumeration.one_way import count_one_way
from wayout.enumeration.two_way import count_two_way
from wayout.enumeration.ways import ways_between
from wayout.search.solve import posed

__all__ = ["count_routes", "routes"]


def routes(
    maze: Maze | ArrayLike,
    start: Position | None = None,
    goal: Positions | None = None,
    shortest: bool = False,
    moves: Moves | None = None,
    corners: Corners = "never",
) -> Iterator[Route]:
    """Each route that enters no cell twice, lazily, in the order of `moves`.

    The wait for the next route is at most linear in the size of the maze.

    >>> [route.directions for route in routes([[0, 0, 0], [0, 0, 0]], shortest=True)]
    ['RRD', 'RDR', 'DRR']

    Args:
        maze: A `Maze`, or a 0/1 grid with 1 for a wall.
        start: A `(row, col)`; by default the maze's own.
        goal: A `(row, col)`, or several; a route ends at the first that it meets.
        shortest: Only the cheapest routes. Costs that differ only by rounding tie.
        moves: 4, 8, or letters of "RDLU" in the order to try them; by default the maze's own.
        corners: A diagonal step may pass "never" a wall's corner, "one", or "always".

    Raises:
        MazeError: For bad input, at the call.
    """
    maze = as_maze(maze)
    board, start, goals = posed(maze, start, goal, moves, corners)
    if start in goals:
        return iter([Route(maze, board.rules, np.array([start], np.int32), 0.0)])
    ways = ways_between(maze, board, start, goals, shortest)
    return (board.route(board.node(start), trail, 0) for trail in walks(ways))


def count_routes(
    maze: Maze | ArrayLike,
    start: Position | None = None,
    goal: Positions | None = None,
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
    maze = as_maze(maze)
    board, start, goals = posed(maze, start, goal, moves, corners)
    if start in goals:
        return 1
    junctions = junctions_of(ways_between(maze, board, start, goals, shortest), board.stride)
    if board.rules.reversible and not shortest:
        return count_two_way(junctions)
    return count_one_way(junctions)
