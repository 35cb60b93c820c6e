"""Split at the cut vertices that every route passes, and multiply the counts of the blocks."""

import math
from collections.abc import Iterator

from wayout.enumeration.budget import STATES_PER_PASSAGE, Budget
from wayout.enumeration.junctions import Junctions
from wayout.enumeration.ordering import Passages, narrow_order
from wayout.enumeration.simpath import sweep


def count_between(
    junctions: Junctions, passages: Passages, start: int, goal: int, budget: Budget
) -> int:
    """The number of routes between two junctions that passages join."""
    budget.spend(sum(map(len, passages.values())) // 2 * STATES_PER_PASSAGE)
    factors = []
    for ends, inner in _blocks(passages, start, goal):
        factors.append(passages[ends[0]].get(ends[1], 0))
        if inner:
            order, states = narrow_order(junctions, passages, inner)
            budget.expect(states)
            factors[-1] += sweep(passages, ends, order, budget)
    return math.prod(factors)


def _blocks(
    passages: Passages, start: int, goal: int
) -> Iterator[tuple[tuple[int, int], list[int]]]:
    """Each two successive junctions that all routes pass, and the junctions between them."""
    route = _any_route(passages, start, goal)
    place = {junction: index for index, junction in enumerate(route)}
    seen = set(route)
    inner: list[int] = []
    entrance, farthest = start, 0
    for index, junction in enumerate(route):
        if index and index == farthest:  # nothing so far leads past this junction
            yield (entrance, junction), inner
            entrance, inner = junction, []
        elif index:
            inner.append(junction)
        found = [junction]
        for here in found:
            for other in passages[here]:
                farthest = max(farthest, place.get(other, 0))
                if other not in seen:
                    seen.add(other)
                    found.append(other)
        inner += found[1:]


def _any_route(passages: Passages, start: int, goal: int) -> list[int]:
    onward, queue = {goal: goal}, [goal]
    for here in queue:
        for other in passages[here]:
            if other not in onward:
                onward[other] = here
                queue.append(other)
    route = [start]
    while route[-1] != goal:
        route.append(onward[route[-1]])
    return route
