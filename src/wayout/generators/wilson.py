"""Wilson's algorithm: every perfect maze is equally likely.

The loop-erased random walks lay walls, from corner to corner, until they meet a wall that stands.
The walls of a perfect maze are a spanning tree too, of the dual graph, so this is as uniform as
walking the cells. But here the whole outer wall is the root, which keeps walks short even in a
long, narrow maze.
"""

from typing import Any

import numpy as np

from wayout.generators.dual import dual_of, head_of, is_root, random_edge, wall_of
from wayout.generators.grid import Batch, Grid, for_each_maze, open_all, toggle_wall
from wayout.kernels import signed, unsigned

_FREE, _IN_TREE = -1, -2


def wilson(batch: Batch) -> None:
    dual, corners = dual_of(batch.grid)
    _walk_walls(batch, dual, np.empty(corners, np.int32))


@for_each_maze
def _walk_walls(grid: Grid, walls: Any, state: int, extra: Any) -> int:
    dual, left_by = extra
    open_all(grid, walls)
    for corner in range(len(left_by)):
        left_by[corner] = _IN_TREE if is_root(grid, dual, corner) else _FREE
    for start in range(len(left_by)):
        # Each corner keeps only the edge by which the walk last left it, which erases the loops.
        corner = start
        while left_by[unsigned(corner)] != _IN_TREE:
            edge, state = random_edge(grid, dual, corner, state)
            left_by[unsigned(corner)] = edge
            corner = head_of(grid, dual, corner, edge)
        corner = start
        while left_by[unsigned(corner)] != _IN_TREE:
            edge, left_by[unsigned(corner)] = signed(left_by[unsigned(corner)]), _IN_TREE
            cell, side = wall_of(grid, dual, corner, edge)
            toggle_wall(grid, walls, cell, side)
            corner = head_of(grid, dual, corner, edge)
    return state
