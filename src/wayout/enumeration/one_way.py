"""Count routes in one pass, where steps mostly cannot be taken back.

A room is a set of junctions that can all reach each other: a stretch of a row under moves such as
"LDR", or a patch of cells that cost 0. Its passages are all two-way, and a route that leaves it
never returns. So each room, in turn, hands on the number of routes that arrive in it.
"""

import itertools
from collections import Counter, defaultdict

import numpy as np

from wayout.enumeration.budget import STATES_PER_PASSAGE, Budget
from wayout.enumeration.junctions import GOAL, START, Junctions
from wayout.enumeration.two_way import count_between, passages_among
from wayout.kernels import helper, kernel, signed, unsigned
from wayout.search.algorithms.network import Array

_CLOSED = 2**31 - 1  # the rank of a junction whose room is complete
_BEFORE, _AFTER = (
    -1,
    -2,
)  # junctions that stand for where routes enter a room from, and leave it for


def count_one_way(junctions: Junctions) -> int:
    size, arcs = len(junctions.nodes), len(junctions.heads)
    tails, heads = np.empty((2, arcs), np.int32)
    tallies, looped = np.zeros((2, size), np.int32)
    stacks = tuple(np.zeros((5, size), np.int32))
    arcs = _order_rooms(4 * arcs, *junctions[:2], stacks, tallies, looped, tails, heads)
    tails, heads = tails[:arcs][::-1], heads[:arcs][::-1]

    budget = Budget("cells of cost 0 form too many loops", "give those cells a small cost")
    budget.expect(int(np.count_nonzero(looped)) * STATES_PER_PASSAGE)
    rooms = defaultdict(list)
    for junction in np.flatnonzero(looped).tolist():
        rooms[looped[junction]].append(junction)

    counts = [0] * size
    counts[START] = 1
    last = routes = 0
    for tail, head in zip(tails.data, heads.data, strict=True):
        if tail != last:
            if head < 0:
                _cross_room(junctions, rooms[tail], tallies, counts, budget)
                continue
            last, routes, counts[tail] = tail, counts[tail], 0  # big numbers go as soon as used
        counts[head] += routes
    return counts[GOAL]


def _cross_room(
    junctions: Junctions, room: list[int], tallies: Array, counts: list[int], budget: Budget
) -> None:
    """Hand on the routes through a room with loops, where it matters how they enter and leave."""
    inside = set(room)
    entrances: dict[int, Counter[int]] = defaultdict(Counter)  # by the routes that arrive at each
    doors: dict[int, Counter[int]] = defaultdict(Counter)  # by where they lead
    for junction in room:
        if counts[junction]:
            entrances[counts[junction]][junction] = 1
        counts[junction] = 0
        for head in junctions.heads_of(junction):
            if head not in inside:
                doors[int(tallies[head])][junction] += 1
    budget.expect(len(entrances) * len(doors) * len(room) * STATES_PER_PASSAGE)
    for (routes, ways_in), (tally, ways_out) in itertools.product(entrances.items(), doors.items()):
        passages = passages_among(junctions, inside)
        for end, links in ((_BEFORE, ways_in), (_AFTER, ways_out)):
            passages[end] = links
            for junction, number in links.items():
                passages[junction][end] = number
        counts[tally] += routes * count_between(junctions, passages, _BEFORE, _AFTER, budget)


@kernel
def _order_rooms(
    first: Array,
    heads: Array,
    stacks: tuple[Array, ...],
    tallies: Array,
    looped: Array,
    out_tails: Array,
    out_heads: Array,
) -> int:
    """Find the rooms by Tarjan's search, and write the arcs between them, last first.

    `tallies` says at which junction the routes to each are added up. A room without loops has one
    way from anywhere to anywhere, so one tally. In a room with loops each junction has its own,
    `looped` names the room, and its one arc has that name and no head. Returns the number of arcs.
    """
    ranks, lows, next_arc, path, waiting = stacks
    ranks[GOAL] = _CLOSED
    path[0] = START
    depth, count, written = 1, 0, 0
    while depth:
        here = unsigned(path[depth - 1])
        if not ranks[here]:
            waiting[count] = here
            count += 1
            ranks[here], lows[here], next_arc[here] = count, count, first[here]
        if next_arc[here] < first[signed(here) + 1]:
            head = unsigned(heads[next_arc[here]])
            if ranks[head]:
                lows[here] = min(lows[here], _CLOSED if ranks[head] == _CLOSED else lows[head])
                next_arc[here] += 1
            else:
                path[depth] = head
                depth += 1
            continue
        depth -= 1
        if lows[here] == ranks[here]:
            low = ranks[here] - 1
            written = _close_room(
                first, heads, ranks, waiting, low, count, tallies, looped,
                out_tails, out_heads, written,
            )  # fmt: skip
            count = low
    return written


@helper
def _close_room(
    first: Array,
    heads: Array,
    ranks: Array,
    waiting: Array,
    low: int,
    high: int,
    tallies: Array,
    looped: Array,
    out_tails: Array,
    out_heads: Array,
    written: int,
) -> int:
    """Write the arcs that leave the room `waiting[low:high]`."""
    name, inner, end = waiting[low], 0, written
    for i in range(low, high):
        for arc in range(first[waiting[i]], first[waiting[i] + 1]):
            if ranks[heads[arc]] == _CLOSED:
                out_tails[end], out_heads[end] = name, tallies[heads[arc]]
                end += 1
            else:
                inner += 1
    has_loops = inner > 2 * (high - low - 1)
    for i in range(low, high):
        ranks[waiting[i]] = _CLOSED
        tallies[waiting[i]] = waiting[i] if has_loops else name
        looped[waiting[i]] = name if has_loops else 0
    if has_loops:
        out_tails[written], out_heads[written] = name, -1
        return written + 1
    return end
