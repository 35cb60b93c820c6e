"""Kruskal's algorithm: take the walls in a random order, and open each that joins two regions."""

from typing import Any

import numpy as np

from wayout.generators.grid import Batch, Grid, for_each_maze, neighbour, toggle_wall
from wayout.generators.rng import shuffle
from wayout.kernels import helper, signed, unsigned


def kruskal(batch: Batch) -> None:
    grid = batch.grid
    order = np.empty(grid.size * grid.sides // 2 + 1, np.int32)
    _join_regions(batch, order, np.empty(grid.size, np.int32))


@for_each_maze
def _join_regions(grid: Grid, walls: Any, state: int, extra: Any) -> int:
    """`order` holds walls as cell * 8 + side. In the union-find, a root's parent is -size."""
    order, parents = extra
    count = 0
    for cell in range(grid.size):
        parents[cell] = -1
        for side in range(grid.sides):
            if neighbour(grid, cell, side) > cell:
                order[unsigned(count)] = cell * 8 + side
                count += grid.inner[cell] >> side & 1
    state = shuffle(order, count, state)

    for index in range(count):
        cell, side = order[index] >> 3, order[index] & 7
        large, small = _root(parents, cell), _root(parents, neighbour(grid, cell, side))
        if large != small:
            if parents[unsigned(large)] > parents[unsigned(small)]:
                large, small = small, large
            parents[unsigned(large)] += parents[unsigned(small)]
            parents[unsigned(small)] = large
            toggle_wall(grid, walls, cell, side)
    return state


@helper
def _root(parents: Any, cell: int) -> int:
    root = cell
    while parents[unsigned(root)] >= 0:
        root = signed(parents[unsigned(root)])
    while cell != root:
        parent = signed(parents[unsigned(cell)])
        parents[unsigned(cell)] = root
        cell = parent
    return root
