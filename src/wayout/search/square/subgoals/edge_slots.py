"""The edges of a subgoal graph, while it is being built.

An edge has one of 16 headings, clockwise from the right: the even ones are the eight moves, and
each odd one mixes the moves beside it.
"""

from typing import NamedTuple

import numpy as np

from wayout.kernels import helper, kernel, signed
from wayout.search.algorithms.network import Array
from wayout.search.square.subgoals.sightlines import Sightlines, in_sight

HEADINGS = 16


class Edges(NamedTuple):
    """Each subgoal has the slots from `first[node]` on, and uses `counts[node]` of them."""

    first: Array
    counts: Array
    heads: Array
    lengths: Array
    leaving: Array  # the heading in which an edge sets out
    arriving: Array
    vias: Array  # the subgoal that a shortcut bypasses, or -1; empty if there are no shortcuts


def find_edges(
    sight: Sightlines, nodes: Array, places: Array, slant: float, room: int, most: int
) -> Edges | None:
    """Join each subgoal to those in its sight; None if that takes more than `room` edges.

    One subgoal has `most` edges at the most.
    """
    first = np.zeros(len(nodes) + 1, np.uint32)
    heads, lengths = np.empty(room + most, np.int32), np.empty(room + most)
    if not _look_around(len(sight.kinds), sight, nodes, slant, room, first, heads, lengths):
        return None
    heads.resize(first[-1], refcheck=False)
    lengths.resize(first[-1], refcheck=False)
    headings = np.empty(len(heads), np.uint8)
    _find_headings(len(heads), places, first, heads, headings)
    counts = np.diff(first).astype(np.int32)
    return Edges(first, counts, heads, lengths, headings, headings.copy(), np.empty(0, np.int32))


def add_spare_slots(edges: Edges, spare: int) -> None:
    """Make room for shortcuts, in place, since a copy would be the peak of memory."""
    size = len(edges.heads) + spare * len(edges.counts)
    for column in edges[2:]:
        column.resize(size, refcheck=False)
    edges.vias[:] = -1
    _spread(size, edges, spare)


@helper
def copy_slot(source: Edges, slot: int, target: Edges, place: int) -> None:
    target.heads[place], target.lengths[place] = source.heads[slot], source.lengths[slot]
    target.leaving[place], target.arriving[place] = source.leaving[slot], source.arriving[slot]
    if len(source.vias) and len(target.vias):
        target.vias[place] = source.vias[slot]


@kernel
def _look_around(
    sight: Sightlines,
    nodes: Array,
    slant: float,
    room: int,
    first: Array,
    heads: Array,
    lengths: Array,
) -> bool:
    count = 0
    for number in range(len(nodes)):
        count = in_sight(sight, signed(nodes[number]), slant, heads, lengths, count)
        first[number + 1] = count
        if count > room:
            return False
    return True


@kernel
def _find_headings(places: Array, first: Array, heads: Array, headings: Array) -> None:
    for node in range(len(places)):
        for edge in range(first[node], first[node + 1]):
            down = places[heads[edge], 0] - places[node, 0]
            right = places[heads[edge], 1] - places[node, 1]
            # Turn the edge back by quarters until it points right, or right and down.
            quarters = (
                (right <= 0) * (down > 0)
                + 2 * (right < 0) * (down <= 0)
                + 3 * (right >= 0) * (down < 0)
            )
            along, aside = (abs(down), abs(right)) if quarters & 1 else (abs(right), abs(down))
            headings[edge] = 4 * quarters + (aside > 0) + (aside >= along) + (aside > along)


@kernel
def _spread(edges: Edges, spare: int) -> None:
    for node in range(len(edges.counts) - 1, -1, -1):
        for slot in range(signed(edges.first[node + 1]) - 1, signed(edges.first[node]) - 1, -1):
            copy_slot(edges, slot, edges, slot + spare * node)
        edges.first[node + 1] += spare * (node + 1)
