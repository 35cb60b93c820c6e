"""Turn the log of a search, made by the same kernels that `solve` runs, into arrays to look up."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from wayout.core.route import GraphRoute
from wayout.errors import GaveUpError
from wayout.kernels import absent, kernel
from wayout.search.algorithms.astar import ESTIMATE_WEIGHT
from wayout.search.algorithms.network import Array
from wayout.search.algorithms.tree import (
    BACK,
    ENTER,
    EVENT_BITS,
    FILL,
    PUSH,
    TURN,
    VISIT,
    VISIT_BACKWARD,
    Log,
)
from wayout.search.boards.board import Board
from wayout.search.methods import UNRANKED, board_for, find_route

# Each event of a log but a push is a step. One of these may follow as the last.
FOUND, GIVE_UP = PUSH + 1, PUSH + 2


class Pushes(NamedTuple):
    """Each entry of the stack or the queue, there from step `since` to just before `until`.

    Those that include any one step are in order: the stack from its bottom, the queue from its
    front. A cheaper way to a waiting place ends its entry, and makes another.
    """

    places: Array
    since: Array
    until: Array
    costs: Array  # of the way there; its steps if the method ignores costs, but 0 for greedy
    estimates: Array  # of the way on; 0 except for A* and greedy


class Trace(NamedTuple):
    """A search as arrays. A place is a cell, or the number of a graph's node."""

    places: Array  # for each visit, its place
    parents: Array  # for each visit, the one that it was reached from; -1 for an end or a fill
    depths: Array  # for each visit, its steps from the start; in a backward search, from the goal
    entered: Array  # for each visit, its step
    subjects: Array  # for each step, the visit that it makes or comes back to
    pushes: Pushes
    kinds: Array  # for each step, its event in the log, or FOUND or GIVE_UP


def trace_search(
    board: Board, method: str, start: Any, goals: Sequence[Any]
) -> tuple[Any, Trace, bool]:
    """The route that a named method finds, how it got there, and whether it missed a route."""
    searched = board_for(board, method)
    route, has_missed, events, keys = _logged(board, method, start, goals)
    kinds = (events & (1 << EVENT_BITS) - 1).astype(np.uint8)
    is_push = (kinds == PUSH) | (kinds == ENTER)
    ending = [FOUND] if route else [GIVE_UP] if method == "wall" else []
    kinds = np.append(kinds[kinds != PUSH], np.array(ending, np.uint8))

    count, steps = int(is_push.sum()), len(kinds)
    nodes, parents, depths, entered = np.empty((4, np.count_nonzero(kinds < BACK)), np.int32)
    subjects, since, pushers = (np.empty(size, np.int32) for size in (steps, count, count))
    until, (latest, visit_of) = (
        np.full(count, steps, np.int32),
        np.empty((2, searched.size), np.int32),
    )
    trace = nodes, parents, depths, entered, subjects
    _follow(len(events), events, trace, since, until, pushers, latest, visit_of)
    if route:
        goal = route.nodes[-1] if isinstance(route, GraphRoute) else route.cells[-1].tolist()
        subjects[-1] = visit_of[searched.node(goal)]

    pushed = events[is_push] >> EVENT_BITS
    if len(keys):
        costs, estimates = keys[is_push].T
        # A heap keeps no order among equals, so they are listed as they will come out of it.
        order: Any = np.lexsort((until[latest[pushed]], costs + estimates * ESTIMATE_WEIGHT))
    else:
        costs, estimates = np.append(depths + 1, 0)[pushers], np.zeros(count)
        order = slice(None)
    columns = searched.places(pushed), since, until, costs, estimates
    pushes = Pushes(*(column[order] for column in columns))
    return route, Trace(searched.places(nodes), *trace[1:], pushes, kinds), has_missed


def _logged(
    board: Board, method: str, start: Any, goals: Sequence[Any]
) -> tuple[Any, bool, Array, Array]:
    """The route, whether one was missed, the events and their keys."""
    room = 2 * board.size + 64
    while True:
        keys = absent(np.float64, 2) if method in UNRANKED else np.empty((room, 2))
        log = Log(np.empty(room, np.int64), keys)
        try:
            route, has_missed = find_route(board, method, start, goals, log)[0], False
        except GaveUpError:
            route, has_missed = None, True
        end = int(log.events[0]) + 1
        if end <= room:
            return route, has_missed, log.events[1:end], keys[1:end]
        room = end


@kernel
def _follow(
    events: Array,
    trace: tuple[Array, ...],
    since: Array,
    until: Array,
    pushers: Array,
    latest: Array,
    visit_of: Array,
) -> None:
    """Go through the events. `latest` is each node's last push, and `pushers` each push's visit."""
    nodes, parents, depths, entered, subjects = trace
    for node in range(len(latest)):
        latest[node] = -1
    pushes = visits = step = 0
    current = -1  # the visit at which the search stands
    for i in range(len(events)):
        node, kind = events[i] >> EVENT_BITS, events[i] & (1 << EVENT_BITS) - 1
        if kind == PUSH:
            if latest[node] >= 0:
                until[latest[node]] = step - 1
            since[pushes], pushers[pushes], latest[node] = max(step - 1, 0), current, pushes
            pushes += 1
            continue
        parent = current
        if kind == ENTER:
            since[pushes], pushers[pushes], latest[node] = step, current, pushes
            pushes += 1
        elif kind in (VISIT, VISIT_BACKWARD, BACK):
            until[latest[node]], parent = step, pushers[latest[node]]
        if kind < BACK:
            nodes[visits], parents[visits], entered[visits] = node, parent, step
            depths[visits] = depths[parent] + 1 if parent >= 0 else 0
            visit_of[node], visits = visits, visits + 1
        subjects[step] = visit_of[node]
        if kind not in (FILL, TURN):
            current = parent if kind == BACK else visit_of[node]
        step += 1
    if step < len(subjects):
        subjects[step] = current
