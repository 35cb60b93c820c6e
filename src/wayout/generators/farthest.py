"""The two cells of a maze that lie farthest apart."""

import itertools

import numpy as np
from numpy.typing import NDArray

from wayout.core.grids import Cell
from wayout.core.maze import Maze
from wayout.search.solve import distances


def farthest_apart(maze: Maze, perfect: bool) -> tuple[Cell, Cell]:
    """The pair with the longest shortest route, in reading order. Every cell must be reachable."""
    if perfect:  # in a tree, the cell farthest from any other is one of the pair
        one = int(_steps_from(maze, 0).argmax())
        pair = one, int(_steps_from(maze, one).argmax())
    else:
        pair = _by_bounds(maze)
    return divmod(min(pair), maze.shape[1]), divmod(max(pair), maze.shape[1])


def _by_bounds(maze: Maze) -> tuple[int, int]:
    """After Takes and Kosters: each search rules out cells as ends of a longer route.

    Two cells are no farther apart than by way of the source. The sources are, by turns, the most
    promising candidate and the most central cell, which gives the tightest bounds.
    """
    cells = maze.shape[0] * maze.shape[1]
    candidates = np.arange(cells, dtype=np.int32)
    bounds = np.full(cells, cells, dtype=np.int32)  # on each candidate's distance to the others
    remoteness = np.zeros(cells, dtype=np.int32)
    longest, pair, source = 0, (0, 0), 0
    for from_edge in itertools.cycle((False, True)):
        steps = _steps_from(maze, source)
        target = int(steps.argmax())
        if steps[target] > longest:
            longest, pair = int(steps[target]), (source, target)
        if from_edge:
            np.maximum(remoteness, steps, out=remoteness)
        remoteness[source] = cells  # never again
        steps = steps[candidates]
        np.minimum(bounds, steps + steps.max(), out=bounds)
        promising = bounds > longest
        candidates, bounds = candidates[promising], bounds[promising]
        if not len(candidates):
            break
        source = int(remoteness.argmin() if from_edge else candidates[bounds.argmax()])
    return pair


def _steps_from(maze: Maze, cell: int) -> NDArray[np.int32]:
    return distances(maze, divmod(cell, maze.shape[1])).astype(np.int32).ravel()
