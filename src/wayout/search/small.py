"""Solve a small plain maze in one call of a kernel, where each further call would cost as much."""

import threading

import numpy as np

from wayout.core.grids import Cell
from wayout.core.maze import Maze
from wayout.core.route import Route
from wayout.kernels import kernel
from wayout.search.algorithms.bfs import breadth_first_search
from wayout.search.board import route_rules, unfold
from wayout.search.entries import enter_lattice, enter_tiles
from wayout.search.moves import STRAIGHTS, Moves
from wayout.search.network import Array

# Past this, flooding the maze takes longer than the calls that lead to a cleverer search.
_MAX_TILES = 55 * 55

_MAX_NODES = 3 * (_MAX_TILES + 2)  # one long row, with its border
_STEPS = np.array(list(STRAIGHTS.values()), np.int32)


class _Scratch(threading.local):
    def __init__(self) -> None:
        self.arrays = (
            np.empty(_MAX_NODES, np.uint8),
            np.empty(2 * _MAX_TILES, np.uint32),
            np.empty(6, np.int64),
            np.empty((_MAX_TILES, 2), np.int32),
        )


_scratch = _Scratch()


def is_small(maze: Maze, moves: Moves | None) -> bool:
    """Whether the maze is small, and plain: 4 moves that all cost the same."""
    return (
        (maze.moves if moves is None else moves) == 4
        and maze._costs is None
        and maze._tiles.size <= _MAX_TILES
    )


def solve_small(maze: Maze, start: Cell, goal: Cell) -> Route | None:
    """A shortest route through a maze that `is_small`."""
    tiles, (marks, queue, numbers, cells) = maze._tiles, _scratch.arrays
    steps, explored = _small_search(
        tiles.size, tiles, maze.thin, start[0], start[1], goal[0], goal[1],
        marks, queue, numbers, cells,
    )  # fmt: skip
    return (
        Route(maze, route_rules(maze, False), cells[: steps + 1].copy(), float(steps), explored)
        if steps >= 0
        else None
    )


@kernel
def _small_search(
    tiles: Array,
    thin: bool,
    row: int,
    col: int,
    goal_row: int,
    goal_col: int,
    room: Array,
    queue: Array,
    numbers: Array,
    cells: Array,
) -> tuple[int, int]:
    stride = (tiles.shape[1] >> thin) + 2
    marks = room[: ((tiles.shape[0] >> thin) + 2) * stride]
    for node in range(len(marks)):
        marks[node] = 0
    if thin:
        enter_lattice(tiles, marks)
    else:
        enter_tiles(tiles, marks)
    ends, offset_table, offsets = numbers[:2], numbers[2:], (1, stride, -1, -stride)
    ends[0], ends[1] = (row + 1) * stride + col + 1, (goal_row + 1) * stride + goal_col + 1
    for move in range(4):
        offset_table[move] = offsets[move]
    steps, _, explored, _ = breadth_first_search(
        None, offsets, offset_table, marks, ends, 1, queue, len(marks), None
    )
    if steps >= 0:
        unfold(queue, steps, row, col, _STEPS, None, cells, 0)
    return steps, explored
