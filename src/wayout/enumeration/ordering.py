"""Choose the order of a sweep. Its states multiply with each junction on the frontier."""

import itertools
import math
from collections.abc import Iterable, Iterator

import numpy as np

from wayout.enumeration.junctions import Junctions

# For each junction its neighbours, and how many arcs lead to each: 0 if all lead the other way.
Passages = dict[int, dict[int, int]]

_MAX_WIDTH = 21  # a state has room for no more

# About how many times as many states a junction on the frontier brings. It is more where a route
# could pass through it on either side of the frontier.
_GROWTH, _CROSSING_GROWTH = 2.3, 3.4

_STATES_PER_TRY = 500  # trying an order costs as much, for each junction, as sweeping these
_MAX_TRIED = 30_000  # junctions, over all tries
_MAX_CHOICES = 128  # to compare for the next junction, as a graph's hub can have thousands


def narrow_order(
    junctions: Junctions, passages: Passages, members: list[int]
) -> tuple[list[int], float]:
    """The best order found, and a low guess at its states: inf if every order was too wide."""
    inside = set(members)
    neighbours = {one: [other for other in passages[one] if other in inside] for one in members}
    best: list[int] = []
    least, tried = math.inf, 0
    for tries, candidate in enumerate(_candidates(junctions, neighbours)):
        order, states = _appraise(neighbours, candidate, least)
        if states < least:
            best, least = order, states
        tried += len(order)
        if least < max(tried, len(members)) * _STATES_PER_TRY or (tries > 2 and tried > _MAX_TRIED):
            break
    return best, least


def _candidates(junctions: Junctions, neighbours: dict[int, list[int]]) -> Iterator[Iterable[int]]:
    """Along each axis, which suits open ground; then grown from one place after another."""
    members = np.array(list(neighbours))
    axes = np.atleast_2d(junctions.places(junctions.nodes[members]).T)
    for keys in itertools.permutations(axes[::-1]):
        yield members[np.lexsort(keys)].tolist()
    yield _grown(neighbours, int(members[np.lexsort(axes[::-1])[0]]))
    for seed in np.random.default_rng(0).permutation(members)[:200].tolist():
        yield _grown(neighbours, seed)


def _grown(neighbours: dict[int, list[int]], seed: int) -> Iterator[int]:
    """Always take the junction that widens the frontier least; of those, the longest waiting."""
    unswept: dict[int, int] = {}  # for each junction taken, its neighbours that are not

    def widening(junction: int) -> tuple[int, int]:
        behind = [unswept[other] for other in neighbours[junction] if other in unswept]
        ahead = len(neighbours[junction]) - len(behind)
        return (ahead > 0) - behind.count(1), ahead - len(behind)

    waiting = {seed: None}
    elsewhere = (junction for junction in neighbours if junction not in unswept)
    while len(unswept) < len(neighbours):
        choices = itertools.islice(waiting, _MAX_CHOICES)
        junction = min(choices, key=widening) if waiting else next(elsewhere)
        waiting.pop(junction, None)
        yield junction
        _take(neighbours, unswept, junction)
        waiting.update((other, None) for other in neighbours[junction] if other not in unswept)


def _appraise(
    neighbours: dict[int, list[int]], candidate: Iterable[int], to_beat: float
) -> tuple[list[int], float]:
    """An order and a guess at its states, or as much as it took to rule it out, and inf."""
    unswept: dict[int, int] = {}
    frontier: dict[int, float] = {}
    states = 0.0
    for junction in candidate:
        for changed in _take(neighbours, unswept, junction):
            ahead = unswept[changed]
            crossing = 2 <= ahead <= len(neighbours[changed]) - 2
            frontier[changed] = _CROSSING_GROWTH if crossing else _GROWTH
            if not ahead:
                del frontier[changed]
        states += math.prod(frontier.values())
        if len(frontier) > _MAX_WIDTH or states >= to_beat:
            return list(unswept), math.inf
    return list(unswept), states


def _take(neighbours: dict[int, list[int]], unswept: dict[int, int], junction: int) -> list[int]:
    """Move the frontier past a junction. Returns it, and its neighbours on the frontier."""
    behind = [other for other in neighbours[junction] if other in unswept]
    for other in behind:
        unswept[other] -= 1
    unswept[junction] = len(neighbours[junction]) - len(behind)
    return [junction, *behind]
