"""Record what a search does, from the same kernels that `solve` runs.

They log only the order of their visits, and the move that led to each. The rest follows from that.
"""

from typing import Any, NamedTuple

import numpy as np

from wayout.core.grids import Cell
from wayout.kernels import kernel, signed
from wayout.search.algorithms.best_first import TIE_BREAK
from wayout.search.algorithms.guide import Guide, open_distance
from wayout.search.algorithms.labels import step_cost
from wayout.search.board import Board
from wayout.search.graph import Graph
from wayout.search.methods import guide_for, network_for, search_board
from wayout.search.network import Array, Log, Network, Parts, Walk, moves_of, neighbour


class Stays(NamedTuple):
    """Each stay of a place in the stack or the queue, from step `since` to just before `until`.

    Those that include any one step are in order: the stack from its bottom, the queue from its
    front. A cheaper way to a waiting place ends its stay, and begins another.
    """

    places: Array
    since: Array
    until: Array
    costs: Array  # of the way there; for dfs and bfs, its steps
    estimates: Array  # of the way on; 0 except for A*


class Trace(NamedTuple):
    """A search as arrays. A place is a (row, col), or the number of a graph's node."""

    places: Array  # for each visit, its place
    parents: Array  # for each visit, the one that it was reached from; -1 for the start
    depths: Array  # for each visit, its steps from the start
    entered: Array  # for each visit, its step
    subjects: Array  # for each step, the visit that it makes, backs out of, or finds to be a goal
    stays: Stays


def trace_board(
    board: Board, method: str, start: Cell, goals: tuple[Cell, ...]
) -> tuple[Walk, Trace]:
    """Trace a named method on a board."""
    network = network_for(board, method)
    log = _new_log(network)
    walk = search_board(board, method, start, goals, log)
    trace = _trace(network, method, guide_for(board, method, goals), log, walk)
    stays = trace.stays._replace(places=network.cells(trace.stays.places))
    return walk, trace._replace(places=network.cells(trace.places), stays=stays)


def trace_graph(graph: Graph[Any], method: str, start: int, goals: list[int]) -> tuple[Walk, Trace]:
    """Trace a named method on a graph."""
    log = _new_log(graph)
    walk = graph.search(method, start, goals, log)
    return walk, _trace(graph, method, None, log, walk)


def _new_log(network: Network) -> Log:
    return Log(np.empty(network.size, np.int32), np.empty(network.size, np.int32))


def _trace(network: Network, method: str, guide: Guide | None, log: Log, walk: Walk) -> Trace:
    count, found = walk.explored, walk.trail is not None
    nodes, visits = log.nodes[:count].copy(), np.arange(count, dtype=np.int32)
    visit_of = np.full(network.size, count + found, np.int32)  # past the last step, if never
    visit_of[nodes] = visits
    parents, depths = np.full(count, -1, np.int32), np.zeros(count, np.int32)
    _relate(count, network.fold, network.offset_table, nodes, log.moves, visit_of, parents, depths)

    if method != "dfs":
        stays = _queue_stays(network, nodes[: count - found], nodes[0], visit_of, method, guide)
        return Trace(nodes, parents, depths, visits, np.append(visits, visits[-1:][:found]), stays)

    # Before a visit, dfs has backed out of all earlier ones but its callers.
    entered, sizes = 2 * visits - depths, np.ones(count, np.int32)
    _add_up_descendants(count, parents, sizes)
    left = entered + 2 * sizes - 1
    subjects = np.full(entered[-1] + 2 if found else 2 * count, count - 1, np.int32)
    backed_out = left < len(subjects) - found
    subjects[entered], subjects[left[backed_out]] = visits, visits[backed_out]
    left[~backed_out] = len(subjects)
    stays = Stays(nodes, entered, left, depths, np.broadcast_to(0.0, count))
    return Trace(nodes, parents, depths, entered, subjects, stays)


def _queue_stays(
    network: Network, expanded: Array, start: int, visit_of: Array, method: str, guide: Guide | None
) -> Stays:
    """The stays in the queue of a search whose steps are its visits."""
    edges = len(network.offsets) * (len(expanded) if network.first is None else 1)
    for room in (min(2 * len(expanded) + 64, edges), edges):
        kinds = np.int32, np.int32, np.int32, np.float64, np.float64
        stays = Stays(*(np.zeros(room + 1, kind) for kind in kinds))
        stays.places[0] = start
        latest = np.zeros(network.size, np.int32)
        count = _enqueue(
            len(expanded), network.parts(), expanded, visit_of, method != "bfs", guide, latest,
            tuple(stays),
        )  # fmt: skip
        if count:
            break
    order: Any = slice(1, count)  # the start is visited at once
    if method != "bfs":
        # A heap keeps no order among equals, so they are listed as they will come out of it.
        keys = stays.costs[order] + stays.estimates[order] * TIE_BREAK
        order = 1 + np.lexsort((visit_of[stays.places[order]], keys))
    return Stays(*(np.array(column[order]) for column in stays))


@kernel
def _relate(
    fold: Any,
    offsets: Array,
    nodes: Array,
    moves: Array,
    visit_of: Array,
    parents: Array,
    depths: Array,
) -> None:
    for visit in range(1, len(nodes)):
        parent = visit_of[neighbour(fold, signed(nodes[visit]), -offsets[moves[visit]])]
        parents[visit], depths[visit] = parent, depths[parent] + 1


@kernel
def _add_up_descendants(parents: Array, sizes: Array) -> None:
    for visit in range(len(parents) - 1, 0, -1):
        sizes[parents[visit]] += sizes[visit]


@kernel
def _enqueue(
    parts: Parts,
    expanded: Array,
    visit_of: Array,
    weighted: bool,
    guide: Guide | None,
    latest: Array,
    stays: tuple[Array, ...],
) -> int:
    """Note what each visit queued. Returns the number of stays, or 0 if their room ran out."""
    first, fold, offsets, offset_table, entries, lengths, costs, tolls = parts[:8]
    nodes, since, until, spent, estimates = stays
    count = 1
    for visit in range(len(expanded)):
        node = signed(expanded[visit])
        low, high = moves_of(first, offsets, node, None)
        for move in range(low, high):
            other = neighbour(fold, node, offset_table[move])
            step = step_cost(entries, lengths, costs, tolls, move, other)
            if step == np.inf or visit_of[other] <= visit:
                continue
            cost = spent[latest[node]] + (step if weighted else 1.0)
            if latest[other]:
                if cost >= spent[latest[other]]:
                    continue
                until[latest[other]] = visit
            if count == len(nodes):
                return 0
            nodes[count], since[count], until[count] = other, visit, visit_of[other]
            spent[count], estimates[count] = cost, open_distance(guide, fold, None, other)
            latest[other] = count
            count += 1
    return count
