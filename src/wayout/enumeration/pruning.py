"""Bar the moves that no route takes: those into dead ends, or off every cheapest route."""

import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from wayout.core.open_steps import tails_of
from wayout.kernels import absent, helper, kernel, signed, stop_asked, unsigned
from wayout.search.algorithms.network import (
    Array,
    Network,
    can_enter,
    is_open,
    move_cost,
    moves_from,
    neighbour,
    shifted,
    skeleton,
)
from wayout.search.boards.board import Board, MazeBoard
from wayout.search.boards.edges import GraphBoard
from wayout.search.fields import costs_from, exact_network

# A node's rank in the depth-first search: twice its place in the order, plus 1 once it is
# finished. A node that is cut off has a negative rank, which may name its one way out.
_UNSEEN, _FINISHED, _START = 0, 1, 2
_NO_WAY_OUT = -1
_ONLY_THROUGH = -2  # less the node through which every way out leads
_NOTHING = 2**31 - 1  # the low link of a subtree that no move leaves

# The nodes round a route that make a first sample. On open ground they overrun the budget.
_FIRST_SAMPLE = 1 << 18
_SAMPLE_GROWTH = 8


class Pruned(NamedTuple):
    """A board's network with fewer moves. None enters the start or leaves a goal."""

    board: Board
    network: Network  # without costs
    start: int
    goals: Array
    size: int  # about how many nodes are left


class _Filter(NamedTuple):
    """Which moves to consider at all. By default, every one."""

    costs: Array = absent(np.float64)  # of reaching each node: only moves that tie with those
    limit: float = 0.0  # on those costs
    slack: float = 0.0  # the share of a cost that rounding may account for
    within: Array = absent(np.bool_)  # only moves into these nodes


_EVERY_MOVE = _Filter()


def prune(board: Board, start: Any, goals: Sequence[Any], only: _Filter = _EVERY_MOVE) -> Pruned:
    """The moves of all routes between places. The start is not a goal."""
    network = board.network
    if len(only.costs):
        network = exact_network(network)._replace(tie_break=0.0)
    if isinstance(board, GraphBoard):
        network = _without_parallel_edges(network)
    kept = skeleton(network)._replace(degree=network.degree, first=network.first)
    if network.degree:
        kept = kept._replace(entries=np.zeros(board.size, np.uint8))
    else:
        kept = kept._replace(offsets=np.zeros_like(network.offsets))
    root, ends = board.node(start), np.array([board.node(goal) for goal in goals], np.int64)
    ranks = np.zeros(board.size, np.int32)
    ranks[ends] = _FINISHED
    stacks = np.empty((3, board.size), np.int32)
    size = _drop_dead_ends(4 * board.size, network, only, kept, root, ranks, *stacks)
    return Pruned(board, kept, root, ends, size)


def prune_to_cheapest(board: Board, start: Any, goals: Sequence[Any], cheapest: Any) -> Pruned:
    """The moves of all routes that tie with a cheapest one, if there is one."""
    if cheapest is None:
        return prune(board, start, goals, _Filter(within=np.zeros(board.size, np.bool_)))
    board, costs = costs_from(
        board, lambda searched: np.array([searched.node(start)]), np.zeros(1), cheapest.cost
    )
    least = float(min(costs[board.node(goal)] for goal in goals))
    amounts = board.network.lengths, board.network.costs
    is_exact = least < 2**53 and all(np.array_equal(some, some.round()) for some in amounts)
    # Each addition along either of two routes may round once.
    slack = 0.0 if is_exact else 2 * (cheapest.steps + 8) * sys.float_info.epsilon
    return prune(board, start, goals, _Filter(costs, least * (1 + slack), slack))


def samples(
    board: Board, start: Any, goals: Sequence[Any], find_route: Callable[[], Any]
) -> Iterator[Pruned]:
    """Of a large maze, ever larger parts round one route. Their routes are the maze's too."""
    size = _FIRST_SAMPLE
    if not isinstance(board, MazeBoard) or size * _SAMPLE_GROWTH >= board.size:
        return
    route = find_route()
    while route and size * _SAMPLE_GROWTH < board.size:
        within = flood(board, board.network, board.nodes(route.cells), len(route.cells) + size)[1]
        yield prune(board, start, goals, _Filter(within=within))
        size *= _SAMPLE_GROWTH


def flood(board: Board, network: Network, roots: Array, most: int) -> tuple[Array, Array]:
    """The first nodes that a breadth-first search reaches, and a mask of them."""
    queue, is_reached = np.empty(most, np.int32), np.zeros(board.size, np.bool_)
    queue[: len(roots)], is_reached[roots] = roots, True
    return queue[: _flood(most, network, queue, len(roots), is_reached)], is_reached


def _without_parallel_edges(network: Network) -> Network:
    """Two edges between the same nodes make one route. Only edges with no weight can repeat."""
    pairs = tails_of(network.first).astype(np.int64) << 32 | network.offsets.view(np.uint32)
    firsts = np.unique(pairs, return_index=True)[1]
    offsets = np.zeros_like(network.offsets)
    offsets[firsts] = network.offsets[firsts]
    return network._replace(offsets=offsets)


@kernel
def _flood(network: Network, queue: Array, tail: int, is_reached: Array) -> int:
    head = 0
    while head < tail and not stop_asked(head):
        node = signed(queue[unsigned(head)])
        head += 1
        for move in moves_from(network, node):
            other = neighbour(network, node, move)
            is_new = can_enter(network, move, other) and not is_reached[unsigned(other)]
            if is_new and tail < len(queue):
                queue[unsigned(tail)], is_reached[unsigned(other)] = other, True
                tail += 1
    return tail


@kernel
def _drop_dead_ends(
    network: Network,
    only: _Filter,
    kept: Network,
    start: int,
    ranks: Array,
    order: Array,
    path: Array,
    lows: Array,
) -> int:
    """Open in `kept` each move that may lie on a route. Returns how many nodes were not cut off.

    This is Tarjan's depth-first search for cut vertices, with the goals ranked below the start.
    A subtree whose low link is not below its parent can be left only through that parent, so no
    route goes there from the parent. With one-way moves a few useless ones may stay.
    """
    ranks[start] = _START
    count, depth, turns = 1, 0, 0
    node, move, low = start, moves_from(network, start).start, _NOTHING
    while not stop_asked(turns):
        turns += 1
        if move < moves_from(network, node).stop:
            other = neighbour(network, node, move)
            if other != start and _is_considered(network, only, node, move, other):
                rank = signed(ranks[unsigned(other)])
                if rank == _UNSEEN:
                    path[unsigned(depth)], lows[unsigned(depth)] = move, low
                    order[unsigned(count)], ranks[unsigned(other)] = other, _START + 2 * count
                    count, depth = count + 1, depth + 1
                    node, move, low = other, moves_from(network, other).start, _NOTHING
                    continue
                if rank != _NO_WAY_OUT and rank != _ONLY_THROUGH - node:
                    _keep(network, kept, move, other)
                    if rank < ranks[unsigned(node)]:  # else it lies in this node's own subtree
                        low = min(low, rank if rank > 0 and not rank & _FINISHED else 0)
            move += 1
            continue
        if not depth:
            break
        depth -= 1
        move = signed(path[unsigned(depth)])
        parent = shifted(network, node, -signed(network.offsets[unsigned(move)]))
        if low < ranks[unsigned(parent)]:
            ranks[unsigned(node)] |= _FINISHED
            _keep(network, kept, move, node)
        else:
            rank = _ONLY_THROUGH - parent if low == ranks[unsigned(parent)] else _NO_WAY_OUT
            first = signed(ranks[unsigned(node)]) - _START >> 1
            while count > first:
                count -= 1
                ranks[unsigned(order[unsigned(count)])] = rank
            low = _NOTHING
        node, move, low = parent, move + 1, min(low, signed(lows[unsigned(depth)]))
    return count


@helper
def _is_considered(network: Network, only: _Filter, node: int, move: int, other: int) -> bool:
    if not is_open(network, node, move, other):
        return False
    if len(only.within):
        return bool(only.within[unsigned(other)])
    if not len(only.costs):
        return True
    before, after = only.costs[unsigned(node)], only.costs[unsigned(other)]
    cost, margin = move_cost(network, node, move, other), only.slack * after
    if before + cost > before:  # a margin as large as the step would let a detour pass for a tie
        margin = min(margin, cost / 2)
    return bool(after <= only.limit and before + cost - after <= margin)


@helper
def _keep(network: Network, kept: Network, move: int, other: int) -> None:
    if len(kept.entries):
        kept.entries[unsigned(other)] |= 1 << move
    else:
        kept.offsets[unsigned(move)] = network.offsets[unsigned(move)]
