"""Square cells as boards: in rows, and in strips for the searches with costs."""

import abc
import functools
import math
from functools import cached_property
from typing import Any

import numpy as np

from wayout.core.grids import Cell
from wayout.core.maze import Maze
from wayout.core.moves import OPEN_WAYS, Rules
from wayout.core.route import Route
from wayout.core.tilings import Integers, Square
from wayout.kernels import absent, fixed, helper, kernel, signed, unsigned
from wayout.search.algorithms.network import ROOT_TWO, Array, Network
from wayout.search.algorithms.tree import Tree
from wayout.search.boards.board import MazeBoard
from wayout.search.square.entries import (
    Entries,
    copy_entries,
    derive_moves,
    lay_out_lattice,
    lay_out_tiles,
    update_entries,
)  # fmt: skip

STEPS = np.array(Square.steps, np.int32)
RDLU = (0, 1, 2, 3)
FIRST_DIAGONAL = Square.sides
NO_COSTS = absent(np.float64, 2)

# log₂ of the width of a strip. A narrow maze gets narrow strips, or they would be mostly border.
_STRIP_BITS, _NARROW_STRIP_BITS, _NARROW = 5, 2, 6


@functools.cache
def steps_of(directions: tuple[int, ...]) -> Array:
    return STEPS[list(directions)]


@functools.lru_cache(maxsize=256)
def network_of_rows(directions: tuple[int, ...], stride: int) -> Network:
    """The moves among rows that lie `stride` apart, as yet without walls."""
    steps = steps_of(directions)
    lengths = np.where(steps.all(axis=1), ROOT_TWO, 1.0)
    return Network(steps @ np.array([stride, 1], np.int32), lengths, fixed(len(directions)))


def true_costs(maze: Maze) -> Array | None:
    """Costs of only 1 and inf, as other libraries want their walls, are no costs at all."""
    costs = maze.costs
    if costs is None or costs.item(0) not in (1, np.inf):
        return costs
    return None if all(((x == 1) | (x == np.inf)).all() for x in (costs[0], costs)) else costs


class _SquareBoard(MazeBoard):
    def __init__(self, maze: Maze, rules: Rules, costs: Array | None) -> None:
        super().__init__(maze, rules)
        self.costs, self.steps = costs, steps_of(rules.directions)
        self.is_uniform = costs is None and not rules.diagonal

    @abc.abstractmethod
    def cell(self, node: Any) -> tuple[Any, Any]:
        """The row and the column of a node, or of an array of them."""

    def places(self, nodes: Array) -> Array:
        return np.stack(self.cell(nodes), axis=-1).astype(np.int32)

    def route(self, root: int, trail: Array, explored: int) -> Route:
        costs = NO_COSTS if self.costs is None else self.costs
        cells = np.empty((len(trail) + 1, 2), np.int32)
        cells[0, 0], cells[0, 1] = self.cell(root)
        cost = _unfold(len(trail), trail, self.steps, costs, cells, 0)
        return Route(self.maze, self.rules, cells, cost, explored)


class RowBoard(_SquareBoard):
    """Rows inside a border of walls. Its network has no costs."""

    def __init__(self, maze: Maze, rules: Rules, costs: Array | None) -> None:
        super().__init__(maze, rules, costs)
        self.stride = maze.shape[1] + 2
        self.size = (maze.shape[0] + 2) * self.stride

    @cached_property
    def straight(self) -> Array:
        return self.new_straight()

    def new_straight(self) -> Array:
        """For each node, a bit for each of R, D, L and U by which it may be entered."""
        straight = np.zeros(self.size, np.uint8)
        if self.maze.is_lattice:
            lay_out_lattice(self.size, self.maze.tiles, straight)
        else:
            lay_out_tiles(self.size // 4, self.maze.tiles, straight)
        return straight

    @cached_property
    def entries(self) -> Entries:
        directions, straight = self.rules.directions, self.straight
        entries = Entries(straight, straight, self.stride, absent(np.uint8), fixed(-1))
        if directions == RDLU:
            return entries
        if self.rules.diagonal:
            entries = entries._replace(open_ways=fixed(OPEN_WAYS[self.rules.corners]))
        else:
            table = [
                sum((old >> d & 1) << k for k, d in enumerate(directions)) for old in range(16)
            ]
            entries = entries._replace(reordering=np.array(table, np.uint8))
        entries = entries._replace(moves=np.zeros_like(straight))
        derive_moves(self.size, entries)
        return entries

    @cached_property
    def network(self) -> Network:  # type: ignore[override]
        offsets, lengths, degree = network_of_rows(self.rules.directions, self.stride)[:3]
        return Network(offsets, lengths, degree, self.entries.moves)

    @cached_property
    def for_costs(self) -> "StripBoard":
        costs_tell_all = self.costs is not None and not (self.maze.thin or self.rules.diagonal)
        return StripBoard(self, None if costs_tell_all else self.entries.moves)

    def node(self, place: Cell) -> int:
        return (place[0] + 1) * self.stride + place[1] + 1

    def nodes(self, cells: Integers) -> Array:
        return (cells[:, 0] + 1) * self.stride + cells[:, 1] + 1

    def cell(self, node: Any) -> tuple[Any, Any]:
        return node // self.stride - 1, node % self.stride - 1

    def table(self, values: Array) -> Array:
        return values.reshape(-1, self.stride)[1:-1, 1:-1].copy()

    def reversed_network(self) -> Network:
        if self.rules.reversible:
            return self.network
        return RowBoard(self.maze, self.rules.reversed(), self.costs).network

    def refresh(self, tree: Tree, cells: Array) -> None:
        copy_entries(len(cells), self.entries.moves, tree.marks, self.stride, cells)

    def update(self, cells: Array) -> None:
        built = vars(self)
        if "straight" in built:
            update_entries(len(cells), self.entries, self.maze.tiles, self.maze.is_lattice, cells)
            self.refresh_spares(cells)
        if "for_costs" in built:
            self.for_costs.update(cells)


class StripBoard(_SquareBoard):
    """Narrow upright strips, one after the other.

    A search with costs keeps 17 bytes a cell. In rows, each cell of its frontier would lie on a
    memory page of its own, and the processor would spend most of its time looking pages up. In
    strips a page is a compact patch, and the same search runs four times as fast.
    """

    def __init__(self, rows: RowBoard, entries: Array | None) -> None:
        """Without `entries`, a cost of inf alone bars a move."""
        super().__init__(rows.maze, rows.rules, rows.costs)
        height, cols = self.maze.shape[0] + 2, self.maze.shape[1]
        bits = _STRIP_BITS if cols > _NARROW else _NARROW_STRIP_BITS
        self._shape = (cols + 1 >> bits) + 1, height, 1 << bits
        self.size = math.prod(self._shape)
        self._entries = absent(np.uint8, 2) if entries is None else entries.reshape(height, -1)
        self.network = network_of_rows(self.rules.directions, 1 << bits)._replace(
            entries=absent(np.uint8)
            if entries is None
            else self._cut(self._entries[1:-1, 1:-1], 0),
            costs=absent(np.float64) if self.costs is None else self._cut(self.costs, np.inf),
            strip_bits=fixed(bits),
            strip_height=height,
        )
        if self.costs is not None:
            self.weigh(self.costs.ravel())

    def node(self, place: Cell) -> int:
        return strip_node(self.network, place[0], place[1])

    def nodes(self, cells: Integers) -> Array:
        return np.asarray(strip_node(self.network, *cells.T))

    def cell(self, node: Any) -> tuple[Any, Any]:
        _, height, width = self._shape
        strip, row = divmod(node // width, height)
        return row - 1, strip * width + node % width - 1

    def table(self, values: Array) -> Array:
        rows = values.reshape(self._shape).swapaxes(0, 1).reshape(self._shape[1], -1)
        return rows[1:-1, 1 : self.maze.shape[1] + 1].copy()

    def reversed_network(self) -> Network:
        board = self
        if not self.rules.reversible:
            board = RowBoard(self.maze, self.rules.reversed(), self.costs).for_costs
        return board.network._replace(backward=True)

    def update(self, cells: Array) -> None:
        costs = NO_COSTS if self.costs is None else self.costs
        _update_strips(len(cells), self.network, self._entries, costs, cells)

    def _cut(self, table: Array, border: float) -> Array:
        """A value for each node, from a table in the maze's shape."""
        _, height, width = self._shape
        strips = np.empty(self._shape, table.dtype)
        strips[0] = strips[-1] = strips[:, 0] = strips[:, -1] = border
        # The first strip begins with the border, and the last may be partly filled.
        first, rest = table[:, : width - 1], table[:, width - 1 :]
        whole = rest.shape[1] // width
        middle, last = rest[:, : whole * width], rest[:, whole * width :]
        strips[0, 1:-1, 1 : first.shape[1] + 1] = first
        strips[1 : whole + 1, 1:-1] = middle.reshape(height - 2, whole, width).swapaxes(0, 1)
        strips[-1, 1:-1, : last.shape[1]] = last
        return strips.ravel()


@helper
def strip_node(network: Network, row: int, col: int) -> int:
    bits = network.strip_bits
    return ((col + 1 >> bits) * network.strip_height + row + 1 << bits) + (
        col + 1 & (1 << bits) - 1
    )


@kernel
def _update_strips(network: Network, entries: Array, costs: Array, cells: Array) -> None:
    for i in range(len(cells)):
        row, col = cells[i, 0], cells[i, 1]
        if len(costs):
            network.costs[strip_node(network, row, col)] = costs[row, col]
        if len(entries):
            for y in range(row - 1, row + 2):
                for x in range(col - 1, col + 2):
                    network.entries[strip_node(network, y, x)] = entries[y + 1, x + 1]


@helper
def unfold(trail: Array, steps: Array, costs: Array, cells: Array, at: int) -> float:
    """Fill in the cells after the one `at` a place, by the moves of a trail. Returns their cost."""
    row, col, count = signed(cells[at, 0]), signed(cells[at, 1]), len(trail)
    straight = diagonal = 0.0
    diagonals = 0
    for taken in range(1, count + 1):
        move = trail[unsigned(count - taken)]
        row += int(steps[move, 0])
        col += int(steps[move, 1])
        cells[unsigned(at + taken), 0], cells[unsigned(at + taken), 1] = row, col
        if not len(costs):
            diagonals += move >= FIRST_DIAGONAL
        elif move >= FIRST_DIAGONAL:
            diagonal += costs[unsigned(row), unsigned(col)]
        else:
            straight += costs[unsigned(row), unsigned(col)]
    if not len(costs):
        straight, diagonal = count - diagonals, diagonals
    return straight + diagonal * math.sqrt(2)


_unfold = kernel(unfold)


def cells_along(start: Cell, trail: Array) -> Array:
    """The cells from a start by some directions, which are given last first."""
    cells = np.empty((len(trail) + 1, 2), np.int32)
    cells[0, 0], cells[0, 1] = start
    _unfold(len(trail), trail, STEPS, NO_COSTS, cells, 0)
    return cells
