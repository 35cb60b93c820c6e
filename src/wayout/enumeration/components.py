"""Count routes component by component, in topological order.

A route that leaves a strongly connected component never returns to it. So each component in turn
passes on the number of routes that arrive in it. Among the cheapest routes, most components are
single junctions. Where every step can be taken back, one component holds nearly all.
"""

import itertools
from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np

from wayout.enumeration.blocks import count_between
from wayout.enumeration.budget import Budget
from wayout.enumeration.junctions import GOAL, START, Junctions
from wayout.enumeration.ordering import Passages
from wayout.kernels import helper, kernel, signed, stop_asked, unsigned
from wayout.search.algorithms.network import Array

_CLOSED = 2**31 - 1  # the rank of a junction whose component is complete
_NO_TALLY = -1  # for a junction that leads to no goal
_THROUGH_LOOPS = -1  # in place of an arc's head

# Junctions that stand for where routes enter a component from, and for where they leave it to.
_SOURCE, _SINK = -1, -2

# Fewer routes than this arrive as parallel arcs, so that one sweep serves all such entrances.
_MAX_PARALLEL = 256


class _Condensation(NamedTuple):
    """The components, each named after one of its junctions, and the arcs between them.

    A component without loops has one way from anywhere to anywhere, so the routes to all its
    junctions share one tally. In a component with loops, each junction has its own.
    """

    tallies: Array  # for each junction, the one at which the routes to it are added up
    looped: Array  # for each junction, its component if that has loops; else 0
    tails: Array  # the components that arcs leave, in reverse topological order
    heads: Array  # the tallies that they lead to; a component with loops has one, _THROUGH_LOOPS


class Components(NamedTuple):
    condensation: _Condensation
    passages: int  # at least this many lie within the components that have loops


class _Tarjan(NamedTuple):
    """The working memory of Tarjan's search."""

    ranks: Array  # of each junction, its place on the stack, from 1
    lows: Array
    parents: Array
    next_arcs: Array
    stack: Array


def components_of(junctions: Junctions) -> Components:
    size, arcs = len(junctions.nodes), len(junctions.heads)
    found = _Condensation(*np.zeros((2, size), np.int32), *np.empty((2, arcs), np.int32))
    memory = _Tarjan(*np.zeros((5, size), np.int32))
    arcs, inner = _find_components(4 * arcs, junctions.first, junctions.heads, memory, found)
    return Components(
        found._replace(tails=found.tails[:arcs], heads=found.heads[:arcs]), inner // 2
    )


def count_through(junctions: Junctions, budget: Budget) -> int:
    """The number of routes from the start to the goal."""
    (tallies, looped, tails, heads), passages = components_of(junctions)
    budget.expect_passages(passages)
    members = defaultdict(list)
    for junction in np.flatnonzero(looped).tolist():
        members[looped[junction]].append(junction)

    counts = [0] * len(tallies)
    counts[START] = 1
    last = routes = 0
    for tail, head in zip(tails[::-1].data, heads[::-1].data, strict=True):
        if tail != last:
            if head == _THROUGH_LOOPS:
                _pass_through_loops(junctions, members[tail], tallies, counts, budget)
                continue
            last, routes, counts[tail] = tail, counts[tail], 0  # frees each big number
        counts[head] += routes
    return counts[GOAL]


def _pass_through_loops(
    junctions: Junctions, members: list[int], tallies: Array, counts: list[int], budget: Budget
) -> None:
    """Pass on the routes through a component in which it matters where they enter and leave."""
    inside: Passages = {junction: {} for junction in members}
    entrances: dict[int, dict[int, int]] = defaultdict(dict)  # by the routes that an arc stands for
    exits: dict[int, Counter[int]] = defaultdict(Counter)  # by the tally that they lead to
    for junction in members:
        if routes := counts[junction]:
            each = 1 if routes < _MAX_PARALLEL else routes
            entrances[each][junction], counts[junction] = routes // each, 0
        for head in junctions.heads_of(junction):
            if head in inside:
                inside[junction][head] = inside[junction].get(head, 0) + 1
                inside[head].setdefault(junction, 0)
            elif tallies[head] != _NO_TALLY:
                exits[int(tallies[head])][junction] += 1
    budget.expect_passages(len(entrances) * len(exits) * len(members))
    for (routes, ways_in), (tally, ways_out) in itertools.product(entrances.items(), exits.items()):
        passages = inside | {_SOURCE: ways_in, _SINK: dict.fromkeys(ways_out, 0)}
        for junction in ways_in:
            passages[junction] = passages[junction] | {_SOURCE: 0}
        for junction, number in ways_out.items():
            passages[junction] = passages[junction] | {_SINK: number}
        counts[tally] += routes * count_between(junctions, passages, _SOURCE, _SINK, budget)


@kernel
def _find_components(
    first: Array, heads: Array, memory: _Tarjan, found: _Condensation
) -> tuple[int, int]:
    """Tarjan's search. Returns the number of arcs between components, and of those on loops."""
    ranks, lows, parents, next_arcs, stack = memory
    ranks[GOAL] = _CLOSED
    junction, size, written, on_loops, turns = START, 0, 0, 0, 0
    while junction != GOAL and not stop_asked(turns):  # GOAL stands as the parent of START
        turns += 1
        here = unsigned(junction)
        if not ranks[here]:
            stack[size] = junction
            size += 1
            ranks[here], lows[here], next_arcs[here] = size, size, first[here]
        if next_arcs[here] < first[junction + 1]:
            head = signed(heads[next_arcs[here]])
            if not ranks[head]:
                parents[head] = junction
                junction = head
                continue
            if ranks[head] != _CLOSED:
                lows[here] = min(lows[here], lows[head])
            next_arcs[here] += 1
            continue
        if lows[here] == ranks[here]:
            low = signed(ranks[here]) - 1
            written, inner = _close(first, heads, memory, found, low, size, written)
            size, on_loops = low, on_loops + inner
        junction = signed(parents[here])
    return written, on_loops


@helper
def _close(
    first: Array,
    heads: Array,
    memory: _Tarjan,
    found: _Condensation,
    low: int,
    high: int,
    written: int,
) -> tuple[int, int]:
    """Record the component `stack[low:high]`. Returns the arcs written, and its arcs on loops."""
    ranks, _, parents, _, stack = memory
    name, inner, end, has_loops = stack[low], 0, written, False
    for i in range(low, high):
        tail = stack[i]
        for arc in range(first[tail], first[tail + 1]):
            head = heads[arc]
            if ranks[head] != _CLOSED:
                inner += 1
                has_loops |= parents[head] != tail and parents[tail] != head
            elif found.tallies[head] != _NO_TALLY:
                found.tails[end], found.heads[end] = name, found.tallies[head]
                end += 1
    leads_on = end > written
    has_loops = leads_on and (has_loops or inner > 2 * (high - low - 1))
    for i in range(low, high):
        ranks[stack[i]] = _CLOSED
        found.tallies[stack[i]] = stack[i] if has_loops else name if leads_on else _NO_TALLY
        found.looped[stack[i]] = name if has_loops else 0
    if not has_loops:
        return end, 0
    found.heads[written] = _THROUGH_LOOPS
    return written + 1, inner
