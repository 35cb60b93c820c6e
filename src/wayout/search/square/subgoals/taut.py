"""Work out which edges of a subgoal graph can follow each other on a shortest route.

Such a route turns by 45° at most, or by 90° round a wall. The steps of an edge may be taken in
any order, so that must hold between every step of one edge and every step of the next. About a
quarter of a subgoal's edges pass, and often none.
"""

import numpy as np

from wayout.kernels import helper, kernel, signed
from wayout.search.algorithms.network import Array
from wayout.search.square.subgoals.edge_slots import HEADINGS, Edges, copy_slot
from wayout.search.square.subgoals.sightlines import WALL, Sightlines


@helper
def taut_headings(sight: Sightlines, node: int, arriving: int) -> tuple[int, int]:
    """The first and the last heading in which a route may leave a node of the board."""
    kinds, _, _, moves = sight
    low, high = arriving - 2 + arriving % 2, arriving + 2 - arriving % 2
    if arriving % 4 != 2:  # it has straight steps, which may turn round a wall
        move = (arriving + 1) // 4
        behind = node - moves[move & 3]
        if arriving % 4 != 3 and kinds[behind + moves[(move + 1) & 3]] == WALL:
            high = 4 * move + 4
        if arriving % 4 != 1 and kinds[behind + moves[(move - 1) & 3]] == WALL:
            low = 4 * move - 4
    return low, high


def pack_for_search(sight: Sightlines, nodes: Array, edges: Edges) -> Array:
    """Close up the slots, sort them by heading, and turn their heads into offsets.

    Returns, for each edge, the first of those that may follow it, and their number.
    """
    degree, total = int(edges.counts.max(initial=0)), int(edges.counts.sum())
    spare = Edges(*(np.empty(degree, column.dtype) for column in edges))
    begins = np.zeros((len(nodes), HEADINGS + 1), np.uint16)
    onward = np.empty((total, 2), np.uint16)
    _sort_by_heading(total, edges, spare, begins)
    _find_onward(total, sight, nodes, edges, begins, onward)
    return onward


@kernel
def _sort_by_heading(edges: Edges, spare: Edges, begins: Array) -> None:
    """A counting sort, which leaves in `begins` where each heading begins."""
    packed = 0
    for node in range(len(begins)):
        count = edges.counts[node]
        for i in range(count):
            copy_slot(edges, signed(edges.first[node]) + i, spare, i)
            begins[node, spare.leaving[i]] += 1
        for heading in range(HEADINGS):
            begins[node, heading + 1] += begins[node, heading]
        for i in range(count):
            begins[node, spare.leaving[i]] -= 1
            copy_slot(spare, i, edges, packed + begins[node, spare.leaving[i]])
        edges.first[node] = packed
        packed += count
    edges.first[len(begins)] = packed


@kernel
def _find_onward(
    sight: Sightlines, nodes: Array, edges: Edges, begins: Array, onward: Array
) -> None:
    for node in range(len(nodes)):
        for edge in range(edges.first[node], edges.first[node + 1]):
            other = edges.heads[edge]
            low, high = taut_headings(sight, signed(nodes[other]), signed(edges.arriving[edge]))
            low, high = low % HEADINGS, high % HEADINGS
            count = signed(begins[other, high + 1]) - signed(begins[other, low])
            onward[edge, 0] = begins[other, low]
            onward[edge, 1] = count + (signed(begins[other, HEADINGS]) if high < low else 0)
            edges.heads[edge] = other - node
