"""Wilson's algorithm: every perfect maze is equally likely.

The loop-erased random walks lay walls, from corner to corner, until they meet a wall that stands.
The walls of a perfect maze are a spanning tree too, of the dual graph, so this is as uniform as
walking the cells. But here the whole outer wall is the root, which keeps walks short even in a
long, narrow maze.
"""

from typing import Any, NamedTuple

import numpy as np

from wayout.generators.grid import (
    DOWN,
    RIGHT,
    Batch,
    Grid,
    for_each_maze,
    neighbour,
    open_all,
    side_back,
    toggle_wall,
)
from wayout.generators.rng import below
from wayout.kernels import absent, helper, kernel, lowest_bit, signed, unsigned

_FREE, _IN_TREE = -1, -2


class _Dual(NamedTuple):
    """The corners of the cells. A hole in the outline is one corner, and so is the outer wall.

    The edges from corner n are `first[n]` up to `first[n + 1]`. A rectangle of squares needs no
    tables: a corner has the number of the cell to its upper left, plus `cols`.
    """

    first: Any
    heads: Any
    walls: Any  # each as cell * 8 + side
    root: int


_OF_RECTANGLE = _Dual(absent(np.int32), absent(np.int32), absent(np.int32), 0)


def wilson(batch: Batch) -> None:
    grid = batch.grid
    if not len(grid.offsets) and np.count_nonzero(grid.inner) == grid.size:
        dual, corners = _OF_RECTANGLE, grid.size + grid.cols
    else:
        dual = _dual_of(grid)
        corners = len(dual.first) - 1
    _walk_walls(batch, dual, np.empty(corners, np.int32))


@for_each_maze
def _walk_walls(grid: Grid, walls: Any, state: int, extra: Any) -> int:
    dual, left_by = extra
    open_all(grid, walls)
    for corner in range(len(left_by)):
        left_by[corner] = _IN_TREE if _is_root(grid, dual, corner) else _FREE
    for start in range(len(left_by)):
        # Each corner keeps only the edge by which the walk last left it, which erases the loops.
        corner = start
        while left_by[unsigned(corner)] != _IN_TREE:
            edge, state = _random_edge(dual, corner, state)
            left_by[unsigned(corner)] = edge
            corner = _head(grid, dual, corner, edge)
        corner = start
        while left_by[unsigned(corner)] != _IN_TREE:
            edge, left_by[unsigned(corner)] = signed(left_by[unsigned(corner)]), _IN_TREE
            cell, side = _wall(grid, dual, corner, edge)
            toggle_wall(grid, walls, cell, side)
            corner = _head(grid, dual, corner, edge)
    return state


@helper
def _is_root(grid: Grid, dual: _Dual, corner: int) -> bool:
    if len(dual.first):
        return corner == dual.root
    both = 1 << RIGHT | 1 << DOWN
    return corner < grid.cols or both & ~signed(grid.inner[unsigned(corner - grid.cols)]) != 0


@helper
def _random_edge(dual: _Dual, corner: int, state: int) -> tuple[int, int]:
    if not len(dual.first):
        return below(4, state)
    first = dual.first[unsigned(corner)]
    edge, state = below(dual.first[unsigned(corner + 1)] - first, state)
    return first + edge, state


@helper
def _head(grid: Grid, dual: _Dual, corner: int, edge: int) -> int:
    return signed(dual.heads[unsigned(edge)]) if len(dual.first) else neighbour(grid, corner, edge)


@helper
def _wall(grid: Grid, dual: _Dual, corner: int, edge: int) -> tuple[int, int]:
    """The cell and the side along which an edge runs."""
    if len(dual.first):
        return dual.walls[unsigned(edge)] >> 3, dual.walls[unsigned(edge)] & 7
    return max(corner, neighbour(grid, corner, edge)) - grid.cols, DOWN - (edge & 1)


def _dual_of(grid: Grid) -> _Dual:
    edges = int(np.bitwise_count(grid.inner).sum())
    first, heads, walls = (np.empty(count, np.int32) for count in (edges + 2, edges, edges))
    corner_at = np.empty(grid.size * grid.sides, np.int32)
    corners = _trace_corners(2 * edges, grid, grid.inner.copy(), corner_at, first, heads, walls)
    first = first[: corners + 1]
    # Any root will do. The corner with the most edges, as a rule the outer wall, is the quickest.
    return _Dual(first, heads, walls, int(np.diff(first).argmax()) if edges else 0)


@kernel
def _trace_corners(
    grid: Grid, untraced: Any, corner_at: Any, first: Any, heads: Any, walls: Any
) -> int:
    """Walk round each corner, turning the same way in every cell. Return how many there are."""
    corners = edges = 0
    for cell in range(grid.size):
        while untraced[cell]:
            first[corners], here, way = edges, cell, lowest_bit(untraced[cell])
            while untraced[unsigned(here)] >> way & 1:
                untraced[unsigned(here)] ^= 1 << way
                other = neighbour(grid, here, way)
                back = side_back(grid, here, way, other)
                corner_at[unsigned(here * grid.sides + way)] = corners
                walls[unsigned(edges)] = here * 8 + way
                heads[unsigned(edges)] = other * grid.sides + back
                edges += 1
                inner = signed(grid.inner[unsigned(other)])
                later = inner & -2 << back
                here, way = other, lowest_bit(later if later else inner)
            corners += 1
    first[corners] = edges
    for edge in range(edges):
        heads[edge] = corner_at[unsigned(heads[edge])]
    return corners
