"""Shrink each corridor to one arc, which leaves a graph of the cells where there is a choice."""

from typing import NamedTuple

import numpy as np

from wayout.enumeration.ways import Ways, first_direction
from wayout.kernels import kernel, signed, unsigned
from wayout.search.algorithms.network import Array

GOAL, START = 0, 1  # all goals are one junction


class Junctions(NamedTuple):
    """The arcs from junction j end at `heads[first[j] : first[j + 1]]`."""

    first: Array
    heads: Array
    nodes: Array  # where each junction lies on the board
    stride: int

    def heads_of(self, junction: int) -> list[int]:
        return list(self.heads.data[self.first[junction] : self.first[junction + 1]])


def junctions_of(ways: Ways, stride: int) -> Junctions:
    is_junction = np.bitwise_count(ways.sides[ways.nodes]) > 2
    is_junction[0] = True
    nodes = np.insert(ways.nodes[is_junction], GOAL, 0)  # node 0 is a wall, and has no exits
    numbers = np.zeros(len(ways.exits), np.int32)
    numbers[nodes] = np.arange(len(nodes), dtype=np.int32)
    first = np.zeros(len(nodes) + 1, np.int32)
    heads = np.empty(np.bitwise_count(ways.exits[nodes]).sum(), np.int32)
    count = _follow_corridors(4 * len(ways.nodes), tuple(ways), nodes, numbers, first, heads)
    return Junctions(first, heads[:count], nodes, stride)


@kernel
def _follow_corridors(
    ways: tuple[Array, ...], nodes: Array, numbers: Array, first: Array, heads: Array
) -> int:
    _, exits, _, offsets, opposites = ways
    count = 0
    for junction in range(len(nodes)):
        left = signed(exits[unsigned(nodes[junction])])
        while left:
            node, onward = signed(nodes[junction]), left
            left &= left - 1
            while onward:  # it runs out where a corridor turns one-way against us
                move = unsigned(first_direction(onward))
                node += offsets[move]
                if numbers[unsigned(node)] or not exits[unsigned(node)]:
                    heads[count] = numbers[unsigned(node)]
                    count += 1 if heads[count] != junction else 0
                    break
                onward = signed(exits[unsigned(node)]) & ~(1 << opposites[move])
        first[junction + 1] = count
    return count
