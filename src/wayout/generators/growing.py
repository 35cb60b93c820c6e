"""Grow a tree from one cell. The backtracker and Prim's differ only in the cell they grow from."""

from typing import Any

import numpy as np

from wayout.generators.grid import (
    Batch,
    Grid,
    for_each_maze,
    neighbour,
    random_cell,
    random_side,
    toggle_wall,
)
from wayout.generators.rng import below
from wayout.kernels import signed, unsigned


def backtracker(batch: Batch, newest: bool = True) -> None:
    """Grow from the newest cell: long, winding corridors."""
    grid = batch.grid
    unvisited = np.empty(grid.size + 2 * grid.cols, np.uint8)
    _grow_tree(batch, newest, np.empty(grid.size, np.int32), unvisited)


def prim(batch: Batch) -> None:
    """Grow from any cell of the tree: many short dead ends."""
    backtracker(batch, newest=False)


@for_each_maze
def _grow_tree(grid: Grid, walls: Any, state: int, extra: Any) -> int:
    newest, active, unvisited = extra
    margin = grid.cols  # at each end of `unvisited`, so that any side can be looked up
    for place in range(len(unvisited)):
        unvisited[place] = 1
    root, state = random_cell(grid, state)
    active[0], unvisited[margin + root], count = root, 0, 1
    while count:
        chosen = count - 1
        if not newest:
            chosen, state = below(count, state)
        cell, free = signed(active[unsigned(chosen)]), 0
        for side in range(grid.sides):
            free |= unvisited[unsigned(margin + neighbour(grid, cell, side))] << side
        free &= grid.inner[unsigned(cell)]
        if free:
            side, state = random_side(grid, free, state)
            cell = toggle_wall(grid, walls, cell, side)
            active[unsigned(count)], unvisited[unsigned(margin + cell)] = cell, 0
            count += 1
        else:
            count -= 1
            active[unsigned(chosen)] = active[unsigned(count)]
    return state
