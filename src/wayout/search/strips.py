"""A board stored as narrow upright strips, for the searches with costs.

They keep 17 bytes a cell, so in plain rows each cell of the frontier lies on a memory page of its
own, and the processor spends most of its time looking pages up. In strips a page is a compact
patch, and the same search runs four times as fast.
"""

import copy
import math
from typing import Any, Self

import numpy as np

from wayout.core.grids import Cell
from wayout.search.moves import Rules, compass_for
from wayout.search.network import Array, Network

_WIDTH_BITS = 5


class Strips(Network):
    """The cells of a maze, with a border of walls, numbered strip by strip."""

    def __init__(
        self, shape: tuple[int, int], rules: Rules, entries: Array | None, costs: Array | None
    ) -> None:
        """`entries` and `costs` have the maze's shape. Without entries, inf alone bars a move."""
        super().__init__()
        self.shape, self.rules = shape, rules
        self.height = shape[0] + 2
        self.bits = min(_WIDTH_BITS, (shape[1] + 1).bit_length())
        self.width = 1 << self.bits
        self.count = (shape[1] + 1 >> self.bits) + 1
        self.size = self.count * self.height * self.width
        self.fold = (self.bits, self.height)
        _, self.offsets, self.lengths, self.offset_table = compass_for(rules, self.width)
        if entries is not None:
            self.entries = self.cut(entries, 0)
        if costs is not None:
            self.costs = self.cut(costs, np.inf)
            self.weigh(costs.ravel())

    def with_true_lengths(self) -> Self:
        """The same strips with √2 in full, for costs that are reported as they are added up."""
        twin = copy.copy(self)
        twin.lengths = tuple(1.0 if length == 1 else math.sqrt(2) for length in self.lengths)
        return twin

    def node(self, cell: Cell) -> int:
        row, col = cell[0] + 1, cell[1] + 1
        return ((col >> self.bits) * self.height + row << self.bits) + col % self.width

    def cells(self, nodes: Any) -> Array:
        """The (n, 2) cells of an array of nodes."""
        strip, row = np.divmod(nodes >> self.bits, self.height)
        return np.stack([row, strip * self.width + nodes % self.width], -1).astype(np.int32) - 1

    def cut(self, table: Array, border: float) -> Array:
        """A value for each node, from a table in the maze's shape."""
        rows = np.empty((self.height, self.count * self.width), table.dtype)
        rows[[0, -1]] = rows[:, 0] = rows[:, self.shape[1] + 1 :] = border
        rows[1:-1, 1 : self.shape[1] + 1] = table
        return rows.reshape(self.height, self.count, self.width).swapaxes(0, 1).ravel()

    def joined(self, values: Array) -> Array:
        """A table in the maze's shape, from a value for each node."""
        rows = values.reshape(self.count, self.height, self.width).swapaxes(0, 1)
        return rows.reshape(self.height, -1)[1:-1, 1 : self.shape[1] + 1]
