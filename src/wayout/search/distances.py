"""The cost of reaching every cell."""

import math

import numpy as np
from numpy.typing import ArrayLike

from wayout.core.grids import Floats
from wayout.core.maze import Maze, Positions, as_maze
from wayout.search.algorithms.bfs import flood
from wayout.search.algorithms.buckets import cheapest
from wayout.search.algorithms.labels import new_labels
from wayout.search.board import board_of
from wayout.search.moves import Corners, Moves
from wayout.search.options import check_amount


def distances(
    maze: Maze | ArrayLike,
    source: Positions | None = None,
    moves: Moves | None = None,
    corners: Corners = "never",
    *,
    max_cost: float = math.inf,
) -> Floats:
    """The cost of the cheapest route to each cell from the nearest source, by default the start.

    It is `inf` for walls, for cells that cannot be reached, and past `max_cost`.

    >>> distances([[0, 1, 0], [0, 0, 0]], (0, 0), max_cost=3)
    array([[ 0., inf, inf],
           [ 1.,  2.,  3.]])
    """
    maze = as_maze(maze)
    sources = maze.locate_all(maze.start if source is None else source, "source")
    max_cost = math.inf if max_cost == math.inf else check_amount(max_cost, "max_cost")
    board = board_of(maze, moves, corners)
    if board.uniform:
        depths = np.full(board.size, np.inf)
        flood(board, list(map(board.node, sources)), depths, max_cost)
        return board.unpadded(depths).copy()
    strips = board.strips.with_true_lengths()
    max_cost = max_cost * (1 + 1e-12) + 1e-300  # a sum that is over only by rounding is in reach
    labels = new_labels(strips)
    cheapest(strips, labels, list(map(strips.node, sources)), [], max_cost=max_cost)
    field = strips.joined(labels.spent).copy()
    if max_cost < math.inf:
        field[field > max_cost] = np.inf
    return field
