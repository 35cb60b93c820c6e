"""Place the start and the goal: at random, or as far apart as can be."""

from typing import Any

import numpy as np

from wayout.core.tilings import Integers
from wayout.generators.grid import Batch, Grid, breadth_first, clear, random_cell
from wayout.kernels import helper, kernel, signed, stop_asked, unsigned
from wayout.kernels.primitives import POLL_INTERVAL


def random_ends(batch: Batch) -> Integers:
    """For each maze, the numbers of two different cells."""
    ends = np.empty((len(batch.states), 2), np.int32)
    _draw_ends(len(ends), batch.grid, batch.states, ends)
    return ends


@kernel
def _draw_ends(grid: Grid, states: Any, ends: Any) -> None:
    for maze in range(len(states)):
        start, state = random_cell(grid, states[maze])
        goal = start
        while goal == start and grid.size > 1:
            goal, state = random_cell(grid, state)
        ends[maze, 0], ends[maze, 1] = start, goal


def farthest_ends(batch: Batch, perfect: bool) -> Integers:
    """For each maze, the numbers of the pair with the longest shortest route, the lower first."""
    grid, ends = batch.grid, np.empty((len(batch.states), 2), np.int32)
    space = tuple(np.empty(grid.size + 1, np.int32) for _ in range(4))
    first = int((grid.inner > 0).argmax())
    work = len(batch.walls) * (2 if perfect else 20)
    _find_diameters(work, grid, batch.walls, perfect, first, space, ends)
    return ends


@kernel
def _find_diameters(
    grid: Grid, mazes: Any, perfect: bool, first: int, space: Any, ends: Any
) -> None:
    for maze in range(len(ends)):
        walls = mazes[maze * grid.size : (maze + 1) * grid.size]
        if perfect:  # in a tree, the cell farthest from any other is one of the pair
            one = _farthest_from(grid, walls, first, space[0], space[1])
            other = _farthest_from(grid, walls, one, space[0], space[1])
        else:
            one, other = _by_bounds(grid, walls, first, space)
        ends[maze, 0], ends[maze, 1] = min(one, other), max(one, other)


@helper
def _farthest_from(grid: Grid, walls: Any, source: int, steps: Any, queue: Any) -> int:
    """Of equally far cells, the first in reading order."""
    clear(steps)
    steps[source], queue[0] = 0, source
    place = breadth_first(grid, walls, steps, queue, 1) - 1
    farthest = signed(queue[place])
    while place and steps[queue[place - 1]] == steps[farthest]:
        place -= 1
        farthest = min(farthest, queue[place])
    return farthest


@helper
def _by_bounds(grid: Grid, walls: Any, source: int, space: Any) -> tuple[int, int]:
    """After Takes and Kosters: each search rules out cells as ends of a longer route.

    Two cells are no farther apart than by way of the source. The sources are, by turns, the most
    promising candidate and the most central cell, which gives the tightest bounds.
    """
    steps, queue, bounds, remoteness = space  # bounds: on a candidate's distance to the others
    for cell in range(grid.size):
        bounds[cell] = grid.size if grid.inner[cell] else 0
        remoteness[cell] = grid.size - bounds[cell]
    longest, pair, from_edge = 0, (source, source), False
    while not stop_asked(POLL_INTERVAL - 1):  # this turn always polls
        target = _farthest_from(grid, walls, source, steps, queue)
        reach = 0
        for cell in range(grid.size):
            reach = max(reach, steps[cell] * (bounds[cell] > longest))
        if steps[target] > longest:
            longest, pair = signed(steps[target]), (source, target)
        remoteness[source] = grid.size  # so that it is not chosen again
        candidate = centre = 0
        for cell in range(grid.size):
            bounds[cell] = min(bounds[cell], steps[cell] + reach)
            if from_edge:
                remoteness[cell] = max(remoteness[cell], steps[cell])
            if bounds[cell] > bounds[unsigned(candidate)]:
                candidate = cell
            if remoteness[cell] < remoteness[unsigned(centre)]:
                centre = cell
        if bounds[candidate] <= longest:
            break
        source, from_edge = centre if from_edge else candidate, not from_edge
    return pair
