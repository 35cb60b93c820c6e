"""The dual graph of a grid: its nodes are the corners of the cells, and its edges the walls.

An outline needs tables. The corners of a whole grid follow from their numbers, which is about
twice as quick:

- Squares: a corner has the number of the cell to its upper left, plus `cols`. Its edges lead as
  that cell's sides do.
- Hexagons lie like bricks, with a line of corners above each row and below the last. Edges lead
  right, left, and upright: down from an even corner, or else up.
- Rings: a cell has the number of its inner, anticlockwise corner, whose edges lead as the cell's
  first four sides do. The centre's number stands for the outer wall.

Triangles have so few corners that tables are quick enough.
"""

from typing import Any, NamedTuple

import numpy as np

from wayout.generators.grid import DOWN, RIGHT, Grid, neighbour, side_back
from wayout.generators.rng import below
from wayout.kernels import absent, helper, kernel, lowest_bit, signed, unsigned

_HEXAGON, _ROUND = 6, 5  # how many sides they have
_DOWN_RIGHT, _DOWN_LEFT, _LEFT = 1, 2, 3  # sides of a hexagon
_INWARD, _ANTICLOCKWISE, _OUTWARD = 1, 2, 3  # sides of a round cell
_UPRIGHT = 2  # an edge among hexagons


class Dual(NamedTuple):
    """The tables, if any. A hole in the outline is one corner, and so is the outer wall."""

    first: Any  # the edges from corner n are `first[n]` up to `first[n + 1]`
    heads: Any
    walls: Any  # each as cell * 8 + side
    root: int


_NO_TABLES = Dual(absent(np.int32), absent(np.int32), absent(np.int32), 0)


def dual_of(grid: Grid) -> tuple[Dual, int]:
    """The dual, and how many numbers its corners take."""
    if grid.is_whole and grid.sides == _HEXAGON:
        return _NO_TABLES, (grid.size // grid.cols + 1) * _line(grid)
    if grid.is_whole and grid.sides == _ROUND:
        return _NO_TABLES, grid.size
    if grid.is_whole and not len(grid.offsets):
        return _NO_TABLES, grid.size + grid.cols
    dual = _listed(grid)
    return dual, len(dual.first) - 1


@helper
def is_root(grid: Grid, dual: Dual, corner: int) -> bool:
    """Whether a corner lies on the wall from which all others grow, or is none at all."""
    if len(dual.first):
        return corner == dual.root
    if grid.sides == _HEXAGON:
        line, place = divmod(corner, _line(grid))
        return not (0 < line * grid.cols < grid.size and 1 < place < 2 * grid.cols)
    if grid.sides == _ROUND:
        return corner == 0 or not grid.inner[unsigned(corner)]
    both = 1 << RIGHT | 1 << DOWN
    return corner < grid.cols or both & ~signed(grid.inner[unsigned(corner - grid.cols)]) != 0


@helper
def random_edge(grid: Grid, dual: Dual, corner: int, state: int) -> tuple[int, int]:
    """One of the edges from a corner, and the next state."""
    if len(dual.first):
        first = dual.first[unsigned(corner)]
        edge, state = below(dual.first[unsigned(corner + 1)] - first, state)
        return first + edge, state
    edge, state = below(3 if grid.sides == _HEXAGON else 4, state)
    if grid.sides == _ROUND:
        # No wall leads into the centre, or into the middle of a cell that has two outward.
        parent = neighbour(grid, corner, _INWARD)
        if parent == 0 or neighbour(grid, parent, _OUTWARD) != corner:
            while edge == _INWARD:
                edge, state = below(4, state)
    return edge, state


@helper
def head_of(grid: Grid, dual: Dual, corner: int, edge: int) -> int:
    """The corner to which an edge leads."""
    if len(dual.first):
        return signed(dual.heads[unsigned(edge)])
    if grid.sides == _HEXAGON:  # a branch on the edge would be mispredicted
        upright = _line(grid) * (1 - 2 * (corner & 1))
        return corner + (edge == 0) - (edge == 1) + (edge == _UPRIGHT) * upright
    head = neighbour(grid, corner, edge)
    return 0 if grid.sides == _ROUND and head == corner else head


@helper
def wall_of(grid: Grid, dual: Dual, corner: int, edge: int) -> tuple[int, int]:
    """The cell and the side along which an edge runs."""
    if len(dual.first):
        return dual.walls[unsigned(edge)] >> 3, dual.walls[unsigned(edge)] & 7
    head = head_of(grid, dual, corner, edge)
    if grid.sides == _HEXAGON:
        line, place = divmod(min(corner, head), _line(grid))
        if edge == _UPRIGHT:
            return line * grid.cols + place // 2, _LEFT
        place -= (line - 1) & 1  # in the row above, which is shifted if it is odd
        return (line - 1) * grid.cols + place // 2, _DOWN_RIGHT if place & 1 else _DOWN_LEFT
    if grid.sides == _ROUND:
        cell = head if edge in (_INWARD, _ANTICLOCKWISE) else corner
        return cell, _ANTICLOCKWISE if edge in (_INWARD, _OUTWARD) else _INWARD
    return max(corner, head) - grid.cols, DOWN - (edge & 1)


@helper
def _line(grid: Grid) -> int:
    """The corners in a line between rows of hexagons. It is odd, so that parities alternate."""
    return 2 * grid.cols + 1


def _listed(grid: Grid) -> Dual:
    edges = int(np.bitwise_count(grid.inner).sum())
    first, heads, walls = (np.empty(count, np.int32) for count in (edges + 2, edges, edges))
    corner_at = np.empty(grid.size * grid.sides, np.int32)
    corners = _trace_corners(2 * edges, grid, grid.inner.copy(), corner_at, first, heads, walls)
    first = first[: corners + 1]
    # Any root will do. The corner with the most edges, as a rule the outer wall, is the quickest.
    return Dual(first, heads, walls, int(np.diff(first).argmax()) if edges else 0)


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
