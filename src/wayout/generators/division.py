"""Recursive division: split a chamber by a wall with one door, then split both halves."""

from typing import Any

import numpy as np

from wayout.generators.grid import (
    DOWN,
    RIGHT,
    Batch,
    Grid,
    for_each_maze,
    neighbour,
    open_all,
    toggle_wall,
)
from wayout.generators.rng import below

# The smaller half is split first, so no more chambers wait than the number of cells has bits.
_MOST_WAITING = 32


def division(batch: Batch) -> None:
    _divide(batch, np.empty((_MOST_WAITING, 4), np.int32))


@for_each_maze
def _divide(grid: Grid, walls: Any, state: int, extra: Any) -> int:
    """A chamber is its first cell, its length and breadth, and the side that leads along it."""
    (waiting,) = extra
    open_all(grid, walls)
    first, length, breadth, side = 0, grid.size // grid.cols, grid.cols, DOWN
    count = 0
    while True:
        if length == 1 or breadth == 1:
            if not count:
                return state
            count -= 1
            first, length = waiting[count, 0], waiting[count, 1]
            breadth, side = waiting[count, 2], waiting[count, 3]
            continue
        coin, state = below(2, state)
        if length < breadth + coin:
            length, breadth, side = breadth, length, RIGHT + DOWN - side
        along, across = neighbour(grid, 0, side), neighbour(grid, 0, RIGHT + DOWN - side)

        cut, state = below(length - 1, state)
        door, state = below(breadth, state)
        for index in range(breadth - 1):
            place = index + (index >= door)
            toggle_wall(grid, walls, first + cut * along + place * across, side)

        second, rest, length = first + (cut + 1) * along, length - cut - 1, cut + 1
        if length > rest:
            first, length, second, rest = second, rest, first, length
        waiting[count, 0], waiting[count, 1] = second, rest
        waiting[count, 2], waiting[count, 3] = breadth, side
        count += 1
