"""Bypass the subgoals that have few edges, so that corridors and dead ends cost a search nothing.

A bypassed subgoal keeps its own edges, which lead up to subgoals that were bypassed later or
never; no edge leads down to it. Some shortest route then climbs from the start, crosses the core
of subgoals that remain, and goes down to the goal.
"""

import numpy as np

from wayout.kernels import helper, kernel, signed
from wayout.search.algorithms.network import Array
from wayout.search.square.subgoals.edge_slots import HEADINGS, Edges, copy_slot
from wayout.search.square.subgoals.sightlines import Sightlines
from wayout.search.square.subgoals.taut import taut_headings

MAX_ROUNDS = 64  # so also the most edges that a route can climb

_MAX_EDGES = 6
_BYPASSED = 255


def contract(sight: Sightlines, nodes: Array, edges: Edges) -> Array:
    """Bypass subgoals wherever that adds no more edges than it saves. Returns them in order."""
    order, rounds = np.empty(len(nodes), np.int32), np.zeros(len(nodes), np.uint8)
    pairs, gains = np.empty((_MAX_EDGES**2, 2), np.int64), np.empty(_MAX_EDGES, np.int64)
    count = _contract(len(edges.heads), sight, nodes, edges, rounds, pairs, gains, order)
    return order[:count].copy()


@kernel
def _contract(
    sight: Sightlines,
    nodes: Array,
    edges: Edges,
    rounds: Array,
    pairs: Array,
    gains: Array,
    order: Array,
) -> int:
    """`rounds` tells when to try each subgoal. Neighbours wait a round, so climbs stay short."""
    count = 0
    for current in range(MAX_ROUNDS):
        before = count
        for node in range(len(nodes)):
            if rounds[node] != current or edges.counts[node] > len(gains):
                continue
            needed = _plan(sight, signed(nodes[node]), edges, node, pairs, gains)
            if needed < 0:
                continue
            low = signed(edges.first[node])
            for slot in range(low, low + edges.counts[node]):
                other = signed(edges.heads[slot])
                rounds[other] = current + 1
                gone = _slot_to(edges, other, node)
                edges.counts[other] -= 1
                copy_slot(edges, signed(edges.first[other]) + edges.counts[other], edges, gone)
            for i in range(needed):
                _add_shortcut(edges, node, pairs[i, 0], pairs[i, 1])
                _add_shortcut(edges, node, pairs[i, 1], pairs[i, 0])
            rounds[node], order[count] = _BYPASSED, node
            count += 1
        if count == before:
            break
    return count


@helper
def _plan(
    sight: Sightlines, place: int, edges: Edges, node: int, pairs: Array, gains: Array
) -> int:
    """List the pairs of a subgoal's edges that need a shortcut. -1 if it is better left in."""
    first, counts, heads, lengths, leaving, _, _ = edges
    low, count = signed(first[node]), signed(counts[node])
    needed = added = 0
    for i in range(count):
        gains[i] = -1
    for one in range(low, low + count):
        least, most = taut_headings(sight, place, _reversed(leaving[one]))
        for other in range(one + 1, low + count):
            if (leaving[other] - least) % HEADINGS > most - least:
                continue
            direct = _slot_to(edges, signed(heads[one]), signed(heads[other]))
            if direct < 0:
                gains[one - low] += 1
                gains[other - low] += 1
                added += 1
            if direct < 0 or lengths[direct] > lengths[one] + lengths[other]:
                pairs[needed, 0], pairs[needed, 1] = one, other
                needed += 1
    for i in range(count):
        other = heads[low + i]
        if first[other] + counts[other] + gains[i] > first[other + 1]:
            return -1
    return needed if added <= count else -1


@helper
def _add_shortcut(edges: Edges, via: int, back: int, on: int) -> None:
    """Add the edge that goes against one edge of `via` and along another."""
    tail, head = signed(edges.heads[back]), signed(edges.heads[on])
    slot = _slot_to(edges, tail, head)
    if slot < 0:
        slot = signed(edges.first[tail]) + edges.counts[tail]
        edges.counts[tail] += 1
    edges.heads[slot], edges.vias[slot] = head, via
    edges.lengths[slot] = edges.lengths[back] + edges.lengths[on]
    edges.leaving[slot], edges.arriving[slot] = _reversed(edges.arriving[back]), edges.arriving[on]


@helper
def _slot_to(edges: Edges, tail: int, head: int) -> int:
    low = signed(edges.first[tail])
    for slot in range(low, low + edges.counts[tail]):
        if edges.heads[slot] == head:
            return slot
    return -1


@helper
def _reversed(heading: int) -> int:
    return signed(heading) ^ HEADINGS // 2
