"""Make loops by opening dead ends."""

from typing import Any

import numpy as np

from wayout.generators.grid import (
    Batch,
    Grid,
    exits,
    for_each_maze,
    neighbour,
    random_side,
    toggle_wall,
)
from wayout.generators.rng import shuffle
from wayout.kernels import helper, signed, unsigned


def braid(batch: Batch, share: float) -> None:
    """Remove this share of the dead ends, give or take one."""
    _open_dead_ends(batch, share, np.empty(batch.grid.size, np.int32))


@for_each_maze
def _open_dead_ends(grid: Grid, walls: Any, state: int, extra: Any) -> int:
    share, dead_ends = extra
    count = 0
    for cell in range(grid.size):
        dead_ends[unsigned(count)] = cell
        count += _is_dead_end(grid, walls, cell)
    state = shuffle(dead_ends, count, state)

    wanted = int(share * count + 0.5)
    for index in range(count):
        if wanted <= 0:
            break
        cell = signed(dead_ends[index])
        closed = walls[unsigned(cell)] & grid.inner[unsigned(cell)]
        if closed and _is_dead_end(grid, walls, cell):
            side, state = random_side(grid, closed, state)
            wanted -= 1 + _is_dead_end(grid, walls, neighbour(grid, cell, side))
            toggle_wall(grid, walls, cell, side)
    return state


@helper
def _is_dead_end(grid: Grid, walls: Any, cell: int) -> bool:
    sides = exits(grid, walls, cell)
    return (sides != 0) & (sides & (sides - 1) == 0)
