"""Narrow a board down to the steps that a route may use."""

from typing import NamedTuple

import numpy as np

from wayout.core.grids import Cell
from wayout.core.maze import Maze
from wayout.enumeration.ties import Ties, is_tie, nearest_goals
from wayout.kernels import helper, kernel, signed, unsigned
from wayout.search.algorithms.network import Array
from wayout.search.square.layouts import RowBoard


class Ways(NamedTuple):
    """Steps that lead on to a goal. None enters the start, and only a goal has no exits."""

    nodes: Array  # those that are left, the start first, without the goals
    exits: Array  # for each node, bit k is set if a step leaves it in direction k
    sides: Array  # the same, for a step that leaves or arrives
    offsets: Array  # of each direction: the board's moves, then any opposites that those lack
    opposites: Array  # of each direction


def ways_between(
    maze: Maze, board: RowBoard, start: Cell, goals: tuple[Cell, ...], shortest: bool
) -> Ways:
    """The steps of all routes, or of the cheapest. The start is not a goal."""
    ends, ties = nearest_goals(maze, board, start, goals) if shortest else (goals, Ties())
    moves = board.network.offsets.tolist()
    directions = list(dict.fromkeys(moves + [-offset for offset in moves]))
    offsets = np.array(directions)
    opposites = np.array([directions.index(-offset) for offset in directions])
    exits, sides = np.zeros((2, board.size), np.uint8)
    nodes = np.empty(board.size, np.int32)
    nodes[: len(ends)] = list(map(board.node, ends))
    is_goal = np.zeros(board.size, np.bool_)
    is_goal[list(map(board.node, goals))] = True

    ways, first = (nodes, exits, sides, offsets, opposites), board.node(start)
    count = _trace_back(
        4 * board.size, ways, first, len(ends), is_goal, board.network.entries, len(moves), *ties
    )
    stack = np.empty((3, count + 1), np.int32)
    count = _drop_dead_ends(4 * count, ways, first, np.zeros(board.size, np.int32), *stack)
    return Ways(nodes[:count].copy(), exits, sides, offsets, opposites)


@helper
def first_direction(mask: int) -> int:
    """The lowest bit that is set in a byte."""
    bit = mask & -mask
    return (4 if bit & 0xF0 else 0) | (2 if bit & 0xCC else 0) | (1 if bit & 0xAA else 0)


@kernel
def _trace_back(
    ways: tuple[Array, ...],
    start: int,
    tail: int,
    is_goal: Array,
    entries: Array,
    moves: int,
    spent: Array | None,
    costs: Array | None,
    slack: float,
) -> int:
    """Flood backwards from the goals that are queued, noting each step. Returns the nodes met."""
    queue, exits, sides, offsets, opposites = ways
    head = 0
    while head < tail:
        onto = signed(queue[unsigned(head)])
        head += 1
        arrivals = 0 if onto == start else signed(entries[unsigned(onto)]) & (1 << moves) - 1
        while arrivals:
            move = first_direction(arrivals)
            arrivals &= arrivals - 1
            node, back = onto - offsets[unsigned(move)], opposites[unsigned(move)]
            if is_goal[unsigned(node)] or not (entries[unsigned(node)] or node == start):
                continue
            if is_tie(spent, costs, slack, node, onto, move >= 4, back < moves):
                if not exits[unsigned(node)]:
                    queue[unsigned(tail)] = node
                    tail += 1
                exits[unsigned(node)] |= 1 << move
                sides[unsigned(node)] |= 1 << move
                sides[unsigned(onto)] |= 1 << back
    return tail


@kernel
def _drop_dead_ends(
    ways: tuple[Array, ...], start: int, ranks: Array, path: Array, untried: Array, lows: Array
) -> int:
    """Cut off each region that has one door and no goal. Returns the number of nodes kept.

    This is the depth-first search for cut vertices, with the goals ranked below the start.
    """
    kept, exits, sides, offsets, _ = ways
    kept[0] = start
    ranks[start] = 1
    count, depth = 1, 0
    node, left, low = start, signed(sides[start]), 1
    while left or depth:
        if left:
            other = node + offsets[unsigned(first_direction(left))]
            left &= left - 1
            if ranks[unsigned(other)] or not exits[unsigned(other)]:
                low = min(low, ranks[unsigned(other)])
                continue
            path[depth], untried[depth], lows[depth] = node, left, low
            depth += 1
            kept[unsigned(count)] = other
            count += 1
            ranks[unsigned(other)] = count
            node, left, low = other, signed(sides[unsigned(other)]), count
            continue
        depth -= 1
        door = signed(path[depth])
        if low >= ranks[unsigned(door)]:
            count = ranks[unsigned(node)] - 1
            for direction in range(len(offsets)):
                if ranks[unsigned(door + offsets[direction])] > count:
                    exits[unsigned(door)] &= ~(1 << direction)
                    sides[unsigned(door)] &= ~(1 << direction)
        node, left, low = door, signed(untried[depth]), min(low, lows[depth])
    return count
