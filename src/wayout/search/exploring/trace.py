"""Turn the log of a search, made by the same kernels that `solve` runs, into arrays to look up."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from wayout.kernels import absent, kernel
from wayout.search.algorithms.astar import ESTIMATE_WEIGHT
from wayout.search.algorithms.network import Array
from wayout.search.algorithms.tree import BACK, ENTER, PUSH, Log
from wayout.search.boards.board import Board
from wayout.search.methods import IGNORE_COSTS, board_for, find_route


class Pushes(NamedTuple):
    """Each entry of the stack or the queue, there from step `since` to just before `until`.

    Those that include any one step are in order: the stack from its bottom, the queue from its
    front. A cheaper way to a waiting place ends its entry, and makes another.
    """

    places: Array
    since: Array
    until: Array
    costs: Array  # of the way there; for dfs and bfs, its steps
    estimates: Array  # of the way on; 0 except for A*


class Trace(NamedTuple):
    """A search as arrays. A place is a cell, or the number of a graph's node."""

    places: Array  # for each visit, its place
    parents: Array  # for each visit, the one that it was reached from; -1 for the start
    depths: Array  # for each visit, its steps from the start
    entered: Array  # for each visit, its step
    subjects: Array  # for each step, the visit that it makes, backs out of, or finds to be a goal
    pushes: Pushes


def trace_search(board: Board, method: str, start: Any, goals: Sequence[Any]) -> tuple[Any, Trace]:
    """The route that a named method finds, and how it got there."""
    searched, room = board_for(board, method), 2 * board.size + 64
    while True:
        keys = absent(np.float64, 2) if method in IGNORE_COSTS else np.empty((room, 2))
        log = Log(np.empty(room, np.int64), keys)
        route, visits = find_route(board, method, start, goals, log)
        if log.events[0] < room:
            break
        room = int(log.events[0]) + 1

    events = log.events[1 : log.events[0] + 1]
    kinds = events & 3
    is_push = (kinds == PUSH) | (kinds == ENTER)
    count, steps = int(is_push.sum()), np.count_nonzero(kinds != PUSH) + bool(route)
    nodes, parents, depths, entered = np.empty((4, visits), np.int32)
    subjects, since, pushers = (np.empty(size, np.int32) for size in (steps, count, count))
    until, latest = np.full(count, steps, np.int32), np.empty(searched.size, np.int32)
    trace = nodes, parents, depths, entered, subjects
    _follow(len(events), events, trace, since, until, pushers, latest)

    pushed = events[is_push] >> 2
    if len(keys):
        costs, estimates = keys[1 : len(events) + 1][is_push].T
        # A heap keeps no order among equals, so they are listed as they will come out of it.
        order: Any = np.lexsort((until[latest[pushed]], costs + estimates * ESTIMATE_WEIGHT))
    else:
        costs, estimates = np.append(depths + 1, 0)[pushers], np.zeros(count)
        order = slice(None)
    columns = searched.places(pushed), since, until, costs, estimates
    return route, Trace(searched.places(nodes), *trace[1:], Pushes(*(c[order] for c in columns)))


@kernel
def _follow(
    events: Array,
    trace: tuple[Array, ...],
    since: Array,
    until: Array,
    pushers: Array,
    latest: Array,
) -> None:
    """Go through the events. `latest` is each node's last push, and `pushers` each push's visit."""
    nodes, parents, depths, entered, subjects = trace
    for node in range(len(latest)):
        latest[node] = -1
    pushes = visits = step = 0
    current = -1
    for event in events:
        node, kind = event >> 2, event & 3
        if kind == PUSH:
            if latest[node] >= 0:
                until[latest[node]] = step - 1
            since[pushes], pushers[pushes], latest[node] = max(step - 1, 0), current, pushes
            pushes += 1
            continue
        if kind == ENTER:
            since[pushes], pushers[pushes], latest[node] = step, current, pushes
            pushes += 1
        else:
            until[latest[node]] = step
        if kind != BACK:
            parent = pushers[latest[node]]
            nodes[visits], parents[visits], entered[visits] = node, parent, step
            depths[visits] = depths[parent] + 1 if parent >= 0 else 0
            current, visits = visits, visits + 1
        subjects[step] = current
        step += 1
        if kind == BACK:
            current = parents[current]
    if step < len(subjects):
        subjects[step] = current
