"""List routes by backtracking, with the blocking of Johnson's search for cycles.

A node from which the search found no goal stays blocked until the route that shut it in has
backed out of the way. So the work between two routes is linear.
"""

from collections.abc import Iterator

import numpy as np

from wayout.enumeration.ways import Ways, first_direction
from wayout.kernels import helper, kernel, signed, unsigned
from wayout.search.algorithms.network import Array

_FREE, _ON_ROUTE, _BLOCKED = range(3)


def walks(ways: Ways) -> Iterator[Array]:
    """Each route, in the order of the moves. A trail holds only until the next is asked for."""
    start, size = int(ways.nodes[0]), len(ways.nodes)
    marks = np.zeros(len(ways.exits), np.uint8)
    trail, pending = np.empty((2, size), np.uint32)
    parts = tuple(ways)
    node, steps = start, 0
    while True:
        node, steps = _next_route(4 * size, parts, marks, trail, pending, node, steps)
        if not steps:
            return
        yield trail[-steps:]


@kernel
def _next_route(
    ways: tuple[Array, ...], marks: Array, trail: Array, pending: Array, node: int, steps: int
) -> tuple[int, int]:
    """Go on from the end of the last route to that of the next. 0 steps mean there is none."""
    _, exits, _, offsets, _ = ways
    last = len(trail) - 1  # the trail fills from its end, so it reads last move first
    fruitful = steps  # the nodes up to this many steps along have led to a goal
    left = signed(exits[node])
    while left or steps:
        if left:
            move = first_direction(left)
            left &= left - 1
            other = node + offsets[unsigned(move)]
            if marks[unsigned(other)] == _FREE:
                trail[unsigned(last - steps)] = move
                node, left, steps = other, signed(exits[unsigned(other)]), steps + 1
                if not left:
                    break
                marks[unsigned(node)] = _ON_ROUTE
            continue
        if steps <= fruitful:
            fruitful = steps - 1
            _release(ways, marks, pending, node)
        else:
            marks[unsigned(node)] = _BLOCKED
        steps -= 1
        move = signed(trail[unsigned(last - steps)])
        node -= offsets[unsigned(move)]
        left = signed(exits[unsigned(node)]) & -(2 << move)
    return node, steps


@helper
def _release(ways: tuple[Array, ...], marks: Array, pending: Array, node: int) -> None:
    """Free a node that leads to a goal, and all blocked nodes that lead to it."""
    _, exits, _, offsets, _ = ways
    marks[unsigned(node)] = _FREE
    pending[0] = node
    count = 1
    while count:
        count -= 1
        onto = signed(pending[unsigned(count)])
        for move in range(len(offsets)):
            other = onto - offsets[move]
            if marks[unsigned(other)] == _BLOCKED and exits[unsigned(other)] >> move & 1:
                marks[unsigned(other)] = _FREE
                pending[unsigned(count)] = other
                count += 1
