"""List routes by backtracking, with the blocking of Johnson's search for cycles.

A node from which the search found no goal stays blocked until the route that shut it in has
backed out of the way. So the work between two routes is linear.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wayout.enumeration.pruning import Pruned
from wayout.kernels import absent, helper, kernel, signed, stop_asked, unsigned
from wayout.search.algorithms.network import (
    Array,
    Network,
    can_enter,
    is_open,
    moves_from,
    neighbour,
    shifted,
)
from wayout.search.boards.edges import reversed_edges

_FREE, _GOAL, _ON_ROUTE, _BLOCKED = range(4)

MAX_TRIES = 50_000_000  # of moves, to count by listing; they take about half a second


class _Search(NamedTuple):
    network: Network
    backward: Network  # every move turned round; on a grid, barred or not
    marks: Array
    trail: Array  # it fills from its end, so it reads last move first
    pending: Array  # the nodes that `_unblock` has yet to look at


def trails(pruned: Pruned) -> Iterator[Array]:
    """Each route, in the order of the moves. A trail holds only until the next is asked for."""
    search, node, steps = _new_search(pruned), pruned.start, 0
    while True:
        node, steps, _ = _find_next_route(4 * pruned.size, search, node, steps, 0)
        if not steps:
            return
        yield search.trail[-steps:]


def count_by_listing(pruned: Pruned) -> int | None:
    """The number of routes, or None if there are too many to go through."""
    count = _count(pruned.size**2, _new_search(pruned), pruned.start, MAX_TRIES)
    return None if count < 0 else count


def _new_search(pruned: Pruned) -> _Search:
    network, size = pruned.network, pruned.board.size
    if network.degree:
        backward = network._replace(offsets=-network.offsets, entries=absent(np.uint8))
    else:
        backward = reversed_edges(network)
    marks = np.zeros(size, np.uint8)
    marks[pruned.goals] = _GOAL
    return _Search(network, backward, marks, *np.empty((2, size), np.uint32))


@helper
def _next_route(search: _Search, node: int, steps: int, tries: int) -> tuple[int, int, int]:
    """Go on from the end of the last route to that of the next. 0 steps mean there is none."""
    network, marks, trail, last = search.network, search.marks, search.trail, len(search.trail) - 1
    fruitful = steps  # the nodes up to this many steps along have led to a goal
    move = moves_from(network, node).start
    while not stop_asked(tries):
        tries += 1
        if move < moves_from(network, node).stop:
            other = neighbour(network, node, move)
            mark = marks[unsigned(other)] if is_open(network, node, move, other) else _BLOCKED
            if mark >= _ON_ROUTE:
                move += 1
                continue
            trail[unsigned(last - steps)] = move
            node, move, steps = other, moves_from(network, other).start, steps + 1
            if mark == _GOAL:
                break
            marks[unsigned(node)] = _ON_ROUTE
            continue
        if not steps:
            break
        if steps > fruitful:
            marks[unsigned(node)] = _BLOCKED
        elif marks[unsigned(node)] != _GOAL:
            _unblock(search, node)
        steps -= 1
        fruitful = min(fruitful, steps)
        move = signed(trail[unsigned(last - steps)])
        node = shifted(network, node, -signed(network.offsets[unsigned(move)]))
        move += 1
    return node, steps, tries


_find_next_route = kernel(_next_route)


@helper
def _unblock(search: _Search, node: int) -> None:
    """Free a node that leads to a goal, and all blocked nodes that lead to it."""
    marks, pending = search.marks, search.pending
    marks[unsigned(node)], pending[0], count = _FREE, node, 1
    while count:
        count -= 1
        head = signed(pending[unsigned(count)])
        for move in moves_from(search.backward, head):
            tail = neighbour(search.backward, head, move)
            if can_enter(search.network, move, head) and marks[unsigned(tail)] == _BLOCKED:
                marks[unsigned(tail)], pending[unsigned(count)] = _FREE, tail
                count += 1


@kernel
def _count(search: _Search, node: int, most_tries: int) -> int:
    count = steps = tries = 0
    while tries < most_tries:
        node, steps, tries = _next_route(search, node, steps, tries)
        if not steps:
            return count
        count += 1
        if stop_asked(tries):
            break
    return -1
