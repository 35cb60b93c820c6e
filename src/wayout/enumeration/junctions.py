"""Shrink each corridor to one arc, which leaves a graph of the nodes where there is a choice."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from wayout.enumeration.pruning import Pruned, flood
from wayout.kernels import helper, kernel, signed, stop_asked, unsigned
from wayout.search.algorithms.network import Array, Network, is_open, moves_from, neighbour

GOAL, START = 0, 1  # all goals are one junction

_JUNCTION = 3  # a node with this many neighbours, or more, is no part of a corridor


class Junctions(NamedTuple):
    """The arcs from junction j end at `heads[first[j] : first[j + 1]]`."""

    first: Array
    heads: Array
    nodes: Array  # where each junction lies on the board
    places: Callable[[Array], Array]  # the cells or graph nodes that the board's nodes stand for

    def heads_of(self, junction: int) -> list[int]:
        return list(self.heads.data[self.first[junction] : self.first[junction + 1]])


def junctions_of(pruned: Pruned) -> Junctions:
    board, network = pruned.board, pruned.network
    reached = flood(board, network, np.array([pruned.start]), board.size)[0]
    degrees = np.zeros(board.size, np.uint8)
    arcs = _count_neighbours(4 * len(reached), network, reached, degrees)
    degrees[pruned.goals] = 0
    degrees[pruned.start] = _JUNCTION
    nodes = np.insert(reached[degrees[reached] >= _JUNCTION], GOAL, pruned.goals[0])
    degrees[pruned.goals] = _JUNCTION
    numbers = np.zeros(board.size, np.int32)
    numbers[nodes] = np.arange(len(nodes), dtype=np.int32)
    first, heads = np.zeros(len(nodes) + 1, np.int32), np.empty(arcs, np.int32)
    arcs = _follow_corridors(4 * len(reached), network, degrees, nodes, numbers, first, heads)
    return Junctions(first, heads[:arcs], nodes, board.places)


@kernel
def _count_neighbours(network: Network, nodes: Array, degrees: Array) -> int:
    """For each node, how many others a move joins it to either way, up to 3. Returns the moves."""
    moves = 0
    for i in range(len(nodes)):
        node, leaving = signed(nodes[i]), 0
        for move in moves_from(network, node):
            leaving += is_open(network, node, move, neighbour(network, node, move))
        degrees[unsigned(node)], moves = min(leaving, _JUNCTION), moves + leaving
    for i in range(len(nodes)):
        node = signed(nodes[i])
        for move in moves_from(network, node):
            other = neighbour(network, node, move)
            if is_open(network, node, move, other) and degrees[unsigned(other)] < _JUNCTION:
                degrees[unsigned(other)] += not _leads_to(network, other, node)
        if stop_asked(i):
            break
    return moves


@helper
def _leads_to(network: Network, node: int, target: int) -> bool:
    found = False
    for move in moves_from(network, node):
        other = neighbour(network, node, move)
        found |= other == target and is_open(network, node, move, other)
    return found


@kernel
def _follow_corridors(
    network: Network, degrees: Array, nodes: Array, numbers: Array, first: Array, heads: Array
) -> int:
    """Write each junction's arcs. Returns their number."""
    count = turns = 0
    for junction in range(len(nodes)):
        tail = signed(nodes[junction])
        for move in moves_from(network, tail):
            before, node = tail, neighbour(network, tail, move)
            if not is_open(network, tail, move, node):
                continue
            while node >= 0 and degrees[unsigned(node)] < _JUNCTION:
                before, node = node, _onward(network, node, before)
                turns += 1
                if stop_asked(turns):
                    return count
            if node >= 0 and node != tail:
                heads[unsigned(count)] = numbers[unsigned(node)]
                count += 1
        first[junction + 1] = count
    return count


@helper
def _onward(network: Network, node: int, before: int) -> int:
    """The next node of a corridor; -1 where it is one-way in the other direction."""
    onward = -1
    for move in moves_from(network, node):
        other = neighbour(network, node, move)
        if other != before and is_open(network, node, move, other):
            onward = other
    return onward
