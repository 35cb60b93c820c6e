"""Build the graph of the subgoals.

An edge stands for a diagonal run and a straight one, or for a chain of such edges.
"""

import numpy as np

from wayout.kernels import kernel, unsigned
from wayout.search.algorithms.network import ROOT_TWO, Array, Network
from wayout.search.square.layouts import RowBoard
from wayout.search.square.subgoals.contraction import contract
from wayout.search.square.subgoals.edge_slots import add_spare_slots, find_edges
from wayout.search.square.subgoals.sightlines import (
    BLOCK_BITS,
    SUBGOAL,
    Sightlines,
    find_sightlines,
    most_in_sight,
)
from wayout.search.square.subgoals.taut import pack_for_search

# A graph past this size saves little, and would not keep all caches within 64 bytes a cell.
_BYTES_PER_CELL = 57
_BYTES_PER_EDGE = 16
_BYTES_PER_SUBGOAL = 85

# With more edges than this to a subgoal, too few can be bypassed to repay the attempt.
_SPARSE = 4.5
_SPARE_SLOTS = 2

# With 4 moves, crossing a corner takes 2 steps. Counting this much less picks, of the equally
# short routes, those that are taut. Over the longest route it adds up to half a step at most.
_CORNER_DISCOUNT = 2.0**-28


class CornerGraph:
    """The subgoal graph of a tile board with equal costs, and no cutting of corners."""

    def __init__(self, board: RowBoard) -> None:
        """Find the subgoals, which is quick. The graph is of use only after `link`."""
        kinds, runs = np.zeros(board.size, np.uint8), np.zeros((board.size, 4), np.uint8)
        bases = np.empty((board.size >> BLOCK_BITS) + 1, np.int32)
        self.sight = Sightlines(kinds, bases, runs, (1, board.stride, -1, -board.stride))
        find_sightlines(board.size, board.straight, self.sight)
        nodes = np.flatnonzero(kinds == SUBGOAL).astype(np.int32)
        # Numbered in upright strips of blocks, subgoals that lie close do so in memory too.
        strips = (nodes >> BLOCK_BITS << BLOCK_BITS) % board.stride >> BLOCK_BITS
        nodes = self._nodes = nodes[strips.astype(np.uint16).argsort(kind="stable")]
        blocks = nodes >> BLOCK_BITS
        firsts = np.flatnonzero(np.diff(blocks, prepend=-1))
        bases[blocks[firsts]] = firsts
        kinds[nodes] = SUBGOAL + np.arange(len(nodes)) - bases[blocks]
        self.size, self.places = len(nodes), board.places(nodes)
        self.slant = ROOT_TWO - 1 if board.rules.diagonal else 1 - _CORNER_DISCOUNT
        self.most_edges = most_in_sight(board.maze.shape)

    def link(self) -> bool:
        """Find the edges; False if there are too many."""
        sight, nodes = self.sight, self._nodes
        del self._nodes
        room = len(sight.kinds) * _BYTES_PER_CELL - self.size * _BYTES_PER_SUBGOAL
        room = max(room // _BYTES_PER_EDGE, 0)
        edges = find_edges(sight, nodes, self.places, self.slant, room, self.most_edges)
        if edges is None or edges.counts.max(initial=0) >= 2**16 - _SPARE_SLOTS:
            return False
        self.bypassed = np.empty(0, np.int32)
        if len(edges.heads) <= _SPARSE * self.size:
            add_spare_slots(edges, _SPARE_SLOTS)
            self.bypassed = contract(sight, nodes, edges)
        self.in_core = np.ones(self.size, np.bool_)
        self.in_core[self.bypassed] = False

        self.onward = pack_for_search(sight, nodes, edges)
        for column in (edges.heads, edges.lengths, edges.vias):
            column.resize(min(len(column), len(self.onward)), refcheck=False)
        self.network = Network(edges.heads, edges.lengths, first=edges.first)
        self.degree, self.vias = int(edges.counts.max(initial=1)), edges.vias
        return True

    def hand_down(self, costs: Array) -> None:
        """No search goes down to the bypassed subgoals, so give them their costs from above."""
        network = self.network
        _hand_down(
            len(self.bypassed),
            network.first,
            network.offsets,
            network.lengths,
            self.bypassed,
            costs,
        )


@kernel
def _hand_down(first: Array, offsets: Array, lengths: Array, bypassed: Array, costs: Array) -> None:
    for i in range(len(bypassed) - 1, -1, -1):
        node = bypassed[i]
        least = costs[unsigned(node)]
        for edge in range(first[unsigned(node)], first[unsigned(node + 1)]):
            above = costs[unsigned(node + offsets[edge])] + lengths[edge]
            least = above if above < least else least
        costs[unsigned(node)] = least
