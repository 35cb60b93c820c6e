"""A* for four moves of equal cost, with two stacks for its queue (Hadlock's algorithm).

A step towards the goal leaves cost plus Manhattan distance as it is, and any other adds 2. So
the search goes in rounds: run towards the goal depth first, then take one step away from it
wherever that is possible, and run again.
"""

from typing import Any

import numpy as np

from wayout.core.grids import Cell
from wayout.kernels import helper, signed, stop_asked, unsigned
from wayout.kernels.primitives import POLL_INTERVAL
from wayout.search.algorithms.network import Array, Network
from wayout.search.algorithms.tree import (
    NO_ROOM,
    NO_ROUTE,
    ROOT,
    Tree,
    clear,
    is_new,
    mark_of,
    reach,
    retrace,
)  # fmt: skip
from wayout.search.algorithms.workspace import Workspace, new_tree_on_entries
from wayout.search.square.layouts import RDLU, RowBoard, network_of_rows
from wayout.search.square.quick_path import QuickPath, for_each_query


def _search_two_stacks(
    network: Network, scratch: tuple[Tree, Array], start: Cell, goal: Cell, trail: Array
) -> tuple[int, int]:
    (tree, stacks), stride = scratch, signed(network.offsets[1])
    clear(network, tree)
    stacks[0], stacks[1] = (start[0] + 1) * stride + start[1] + 1, start[1] + 1
    reach(tree, 0, signed(stacks[0]), ROOT)
    found, visits, top = _rounds(network, tree, stacks, (goal[0] + 1) * stride, goal[1] + 1)
    for i in range(top // 2):  # these have marks too, which the next search must clear
        tree.order[unsigned(visits + i & len(tree.order) - 1)] = stacks[2 * i]
    tree.size[0] = visits + top // 2
    return found if found < 0 else retrace(network, tree, found, trail)[0], visits


@helper
def _rounds(
    network: Network, tree: Tree, stacks: Array, goal_row: int, goal_col: int
) -> tuple[int, int, int]:
    """The goal, the visits, and the top of the first stack. `goal_row` is its row's first node.

    The stacks of (node, column) grow towards each other: this round's, and its possible detours.
    """
    stride, top, visits = signed(network.offsets[1]), 2, 0
    while top:
        detours, before = len(stacks), visits
        while top:
            if detours - top < 10:
                return NO_ROOM, visits, top
            top -= 2
            node, col = signed(stacks[unsigned(top)]), signed(stacks[unsigned(top + 1)])
            tree.order[unsigned(visits & len(tree.order) - 1)] = node
            visits += 1
            if node == goal_row + goal_col:
                return node, visits, top
            ways = _open_moves(network, tree, stride, node)
            towards = (col < goal_col) | (node < goal_row) << 1
            towards |= (col > goal_col) << 2 | (node >= goal_row + stride) << 3
            stacks[unsigned(detours - 2)], stacks[unsigned(detours - 1)] = node, col
            detours -= 2 if ways & ~towards else 0
            for move in range(3, -1, -1):  # R is then taken before D, which suits the cache
                if ways & towards & 1 << move:
                    top = _push(network, tree, stacks, top, stride, node, col, move, True)
        if before // POLL_INTERVAL < visits // POLL_INTERVAL and stop_asked(POLL_INTERVAL - 1):
            break
        for i in range(len(stacks) - 2, detours - 2, -2):
            if detours - top < 10:
                return NO_ROOM, visits, top
            node, col = signed(stacks[unsigned(i)]), signed(stacks[unsigned(i + 1)])
            for move in range(4):
                is_open = is_new(network, tree, move, node + _offset(stride, move))
                top = _push(network, tree, stacks, top, stride, node, col, move, is_open)
    return NO_ROUTE, visits, top


@helper
def _offset(stride: int, move: int) -> int:
    return (stride if move & 1 else 1) * (1 - (move & 2))


@helper
def _open_moves(network: Network, tree: Tree, stride: int, node: int) -> int:
    """A bit for each move that leads to a new node."""
    ways = 0
    for move in range(4):
        ways |= is_new(network, tree, move, node + _offset(stride, move)) << move
    return ways


@helper
def _push(
    network: Network, tree: Tree, stacks: Array, top: int,
    stride: int, node: int, col: int, move: int, is_open: bool,
) -> int:  # fmt: skip
    """Mark and stack what a move leads to, if it is open; with no branch, as in `breadth_first`."""
    other, mark = node + _offset(stride, move), mark_of(network, node, move) << tree.shift
    tree.marks[unsigned(other)] = mark if is_open else tree.marks[unsigned(other)]
    stacks[unsigned(top)], stacks[unsigned(top + 1)] = other, col + _offset(0, move)
    return top + 2 * is_open


class TwoStacks(QuickPath):
    """For the moves RDLU on open ground."""

    search = staticmethod(for_each_query(_search_two_stacks))
    work_per_visit = 0.2

    def __init__(self, board: RowBoard) -> None:
        super().__init__(board.maze, board.rules)
        self._board, self.size = board, board.size
        self.ground = network_of_rows(RDLU, board.stride)

    def new_scratch(self, room: int, ground: Any) -> tuple[Tree, Array]:
        tree = new_tree_on_entries(
            self.size, Workspace.usual_room(self.size), self._board.new_straight()
        )
        return tree, np.empty(room * (self.size // 8 + 2048) * 2, np.uint32)

    def update(self, cells: Array) -> None:
        for desk in self.desks:
            self._board.refresh(desk.scratch[0], cells)
