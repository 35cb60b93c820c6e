"""A maze laid out for searching: flat, with a border of walls so that no move needs a check."""

import math
import weakref
from functools import cached_property
from typing import Any

import numpy as np

from wayout.core.grids import Cell
from wayout.core.maze import Maze
from wayout.core.moves import rules_of
from wayout.core.route import Route
from wayout.kernels import helper, kernel, unsigned
from wayout.search.entries import entries_of
from wayout.search.moves import Moves, Rules, compass_for, rules_for
from wayout.search.network import Array, Network, Walk
from wayout.search.strips import Strips


class Board(Network):
    """A maze under one set of rules. Cell (row, col) is node `(row + 1) * stride + col + 1`."""

    def __init__(self, tiles: Array, thin: bool, costs: Array | None, rules: Rules) -> None:
        super().__init__()
        # No reference to the Maze, which keeps its boards: a cycle would delay freeing them all.
        self.tiles, self.thin, self.cell_costs, self.rules = tiles, thin, costs, rules
        rows, cols = tiles.shape
        if thin:
            rows, cols = rows // 2, cols // 2
        self.shape = rows, cols
        self.stride: int = cols + 2
        self.size = (rows + 2) * (cols + 2)
        self.uniform = costs is None and not rules.diagonal  # every step costs the same
        self.derived: dict[str, Any] = {}  # what the searches have built on this board
        self.compass = compass = compass_for(rules, cols + 2)
        _, self.offsets, self.lengths, self.offset_table = compass

    def node(self, cell: Cell) -> int:
        return (cell[0] + 1) * self.stride + cell[1] + 1

    def cells(self, nodes: Any) -> Array:
        """The (n, 2) cells of an array of nodes."""
        return np.stack(np.divmod(nodes, self.stride), axis=-1).astype(np.int32) - 1

    def unpadded(self, values: Array) -> Array:
        """A view, in the maze's shape, of an array with a value for each node."""
        return values.reshape(-1, self.stride)[1:-1, 1:-1]

    @cached_property
    def entries(self) -> Array:
        return entries_of(self.tiles, self.thin, self.rules, self.stride, self.size)

    @cached_property
    def strips(self) -> Strips:
        """The same board, for the searches with costs."""
        costs_tell_all = self.cell_costs is not None and not (self.thin or self.rules.diagonal)
        entries = None if costs_tell_all else self.unpadded(self.entries)
        return Strips(self.shape, self.rules, entries, self.cell_costs)

    def tidy(self) -> None:
        """Free the working memory of the plain searches."""
        self.drop("marks")
        for name in ("strips", "entries"):
            vars(self).pop(name, None)

    def fresh_marks(self) -> Array:
        if self.rules.diagonal:
            return self.entries.astype(np.uint16)
        return entries_of(self.tiles, self.thin, self.rules, self.stride, self.size)

    def restore(self, marks: Array, patch: tuple[int, int]) -> None:
        node, reach = patch
        row, col = divmod(node, self.stride)
        box = np.s_[max(row - reach, 0) : row + reach + 1, max(col - reach, 0) : col + reach + 1]
        marks.reshape(-1, self.stride)[box] = self.entries.reshape(-1, self.stride)[box]

    def route(self, maze: Maze, start: Cell, walk: Walk) -> Route | None:
        """The route that a search found."""
        explored, _, trail = walk
        if trail is None:
            return None
        count = len(trail)
        cells = np.empty((count + 1, 2), np.int32)
        cost = _unfold(count, trail, count, *start, self.compass.steps, self.cell_costs, cells, 0)
        return Route(maze, route_rules(maze, self.rules.diagonal), cells, cost, explored)


_caches: dict[int, dict[Any, Any]] = {}


def cache_of(maze: Maze) -> dict[Any, Any]:
    key = id(maze.origin)
    if key not in _caches:
        _caches[key] = {}
        weakref.finalize(maze.origin, _caches.pop, key)
    return _caches[key]


def route_rules(maze: Maze, diagonal: bool) -> Any:
    return rules_of(maze, 8 if diagonal else 4, "never")


def board_of(maze: Maze, moves: Moves | None, corners: str) -> Board:
    """The maze's board for these options, made once."""
    rules = rules_for(maze.moves if moves is None else moves, corners, maze.thin)
    board: Board | None = cache_of(maze).get(rules)
    if board is None:
        board = cache_of(maze)[rules] = Board(
            maze.tiles, maze.thin, _unless_ones(maze.costs), rules
        )
    return board


def _unless_ones(costs: Array | None) -> Array | None:
    """Costs of only 1 and inf, as other libraries want their walls, are no costs at all."""
    if costs is None or all(((part == 1) | (part == np.inf)).all() for part in (costs[0], costs)):
        return None
    return costs


@helper
def unfold(
    trail: Array,
    count: int,
    row: int,
    col: int,
    steps: Array,
    costs: Array | None,
    cells: Array,
    at: int,
) -> float:
    """Walk `count` moves of a trail from a cell, writing cells from `at` on. Returns the cost."""
    cells[at, 0], cells[at, 1] = row, col
    straight = diagonal = 0.0
    diagonals = 0
    for taken in range(1, count + 1):
        move = trail[unsigned(count - taken)]
        row += steps[move, 0]
        col += steps[move, 1]
        cells[unsigned(at + taken), 0], cells[unsigned(at + taken), 1] = row, col
        if costs is None:
            diagonals += move >= 4
        elif move >= 4:
            diagonal += costs[row, col]
        else:
            straight += costs[row, col]
    if costs is None:
        straight, diagonal = count - diagonals, diagonals
    return straight + diagonal * math.sqrt(2)


_unfold = kernel(unfold)
