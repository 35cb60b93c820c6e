"""List the steps that are open from each cell of a maze, with their costs."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from wayout.core.grids import Floats, Link, Mask, size_text
from wayout.core.moves import OPEN_WAYS, Rules
from wayout.core.tilings import NOWHERE, Integers
from wayout.errors import MazeError
from wayout.kernels import absent, helper, kernel, signed, unsigned

# Listing a cell's steps takes some 100 bytes.
MAX_LISTED_CELLS = 50_000_000


class _Cells(NamedTuple):
    """What the steps depend on, by the numbers of the cells."""

    neighbours: Any
    walls: Any
    blocked: Any
    costs: Any
    directions: Any
    open_ways: int
    link_heads: Any
    link_costs: Any


class OpenSteps:
    """The steps from cell n are `first[n]` up to `first[n + 1]`: the rules' moves, then its links.

    Each adds an offset to the cell's number. One that is barred adds 0, and costs inf.
    """

    def __init__(
        self,
        rules: Rules,
        blocked: Mask,
        walls: Integers | None,
        costs: Floats | None,
        links: Sequence[Link],
    ) -> None:
        self._rules, tiling = rules, rules.tiling
        if tiling.size > MAX_LISTED_CELLS:
            raise MazeError(
                f"{size_text(tiling.shape)} is past the limit of {MAX_LISTED_CELLS:,} cells for a "
                "maze that wraps, has links, or has triangular or round cells; crop it"
            )
        links = sorted(links, key=lambda link: link.tail)
        ends = np.array([link[:2] for link in links], np.int64).reshape(-1, 2, len(tiling.shape))
        self.link_tails, self.link_heads = tiling.numbers(ends[:, 0]), tiling.numbers(ends[:, 1])
        # Negative for the cost of entering the head.
        self.link_costs = np.array([-1.0 if link.cost is None else link.cost for link in links])
        self._cells = _Cells(
            tiling.neighbours(),
            absent(np.uint8) if walls is None else walls.ravel(),
            blocked.flatten(),
            absent(np.float64) if costs is None else costs.ravel(),
            np.array(rules.directions),
            OPEN_WAYS[rules.corners],
            self.link_heads,
            self.link_costs,
        )
        counts = np.bincount(self.link_tails + 1, minlength=tiling.size + 1).astype(np.uint32)
        counts[1:] += len(rules.directions)
        self.first = counts.cumsum(dtype=np.uint32)
        self.offsets, self.costs = np.empty(self.first[-1], np.int32), np.empty(self.first[-1])
        self._list(np.arange(tiling.size))

    def update(self, changed: Integers, blocked: Mask) -> None:
        """Take in that these cells are now blocked or not, and perhaps have other costs."""
        self._cells.blocked[changed] = blocked
        tails = [changed, self.link_tails[np.isin(self.link_heads, changed)]]
        for _ in range(1 + self._rules.diagonal):  # a diagonal step passes two sides
            changed = self._cells.neighbours[changed].ravel()
            tails.append(changed := changed[changed != NOWHERE])
        self._list(np.concatenate(tails))

    def add_to(self, graph: Any) -> None:
        """Add the open cells and the steps between them to a NetworkX graph."""
        steps, floor = np.flatnonzero(self.offsets), np.flatnonzero(~self._cells.blocked)
        tails = tails_of(self.first)[steps]
        nodes, *ends = (
            map(tuple, self._rules.tiling.cells(numbers).tolist())
            for numbers in (floor, tails, tails + self.offsets[steps])
        )
        graph.add_nodes_from(nodes)
        graph.add_weighted_edges_from(zip(*ends, self.costs[steps].tolist(), strict=True))

    def _list(self, tails: Integers) -> None:
        _list_steps(4 * len(tails), self._cells, self.first, self.offsets, self.costs, tails)


def tails_of(first: Integers) -> Integers:
    """The cell that each step leaves."""
    return np.arange(len(first) - 1, dtype=np.int32).repeat(np.diff(first))


@kernel
def _list_steps(cells: _Cells, first: Any, offsets: Any, costs: Any, tails: Any) -> None:
    """Write the offset and the cost of each step from these cells."""
    sides, degree = cells.neighbours.shape[1], len(cells.directions)
    for i in range(len(tails)):
        tail = tails[i]
        low = signed(first[unsigned(tail)])
        for step in range(low, signed(first[unsigned(tail + 1)])):
            length, cost = 1.0, -1.0
            if step >= low + degree:
                link = step - (tail + 1) * degree
                head, cost = signed(cells.link_heads[link]), cells.link_costs[link]
            elif cells.directions[step - low] < sides:
                head = _through(cells, tail, cells.directions[step - low])
            else:
                direction = cells.directions[step - low]
                head, length = _past_corner(cells, tail, direction - sides), math.sqrt(2)
            if head == NOWHERE or cells.blocked[unsigned(head)] or cells.blocked[unsigned(tail)]:
                head, cost = tail, np.inf
            elif cost < 0:
                cost = length * cells.costs[unsigned(head)] if len(cells.costs) else length
            # Of several steps to the same cell, the first stays, at the cost of the cheapest.
            for earlier in range(low, step):
                if offsets[unsigned(earlier)] == head - tail:
                    costs[earlier] = min(costs[earlier], cost)
                    head, cost = tail, np.inf
                    break
            offsets[unsigned(step)], costs[unsigned(step)] = head - tail, cost


@helper
def _through(cells: _Cells, cell: int, side: int) -> int:
    """The open cell beyond a side with no wall; else NOWHERE."""
    if cell == NOWHERE or (len(cells.walls) and cells.walls[unsigned(cell)] >> side & 1):
        return NOWHERE
    other = signed(cells.neighbours[unsigned(cell), unsigned(side)])
    return NOWHERE if other == NOWHERE or cells.blocked[unsigned(other)] else other


@helper
def _past_corner(cells: _Cells, cell: int, side: int) -> int:
    """The cell past the corner between a side and the next, if enough ways round it are open."""
    turn = (side + 1) % cells.neighbours.shape[1]
    ways = (_through(cells, _through(cells, cell, side), turn) != NOWHERE) + (
        _through(cells, _through(cells, cell, turn), side) != NOWHERE
    )
    beside = cells.neighbours[cell, side]
    if beside == NOWHERE or ways < cells.open_ways:
        return NOWHERE
    return signed(cells.neighbours[beside, turn])
