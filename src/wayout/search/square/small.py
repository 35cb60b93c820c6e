"""Solve a small plain maze in one call of a kernel, where making a board would take far longer."""

import threading

import numpy as np

from wayout.core.grids import Cell
from wayout.core.maze import Maze
from wayout.core.moves import Rules
from wayout.core.route import Route
from wayout.kernels import helper, kernel
from wayout.search.algorithms.network import Array, Network
from wayout.search.square.by_steps import StepSearch, new_step_search, search_steps
from wayout.search.square.entries import enter_lattice, enter_tiles
from wayout.search.square.layouts import NO_COSTS, RDLU, STEPS, network_of_rows, unfold

# Past this, flooding the maze takes longer than setting up a cleverer search.
MAX_TILES = 55 * 55

_MAX_NODES = 3 * (MAX_TILES + 2)  # one long row, with its border


class _Spare(threading.local):
    """Memory in which each thread lays out one maze after another."""

    def __init__(self) -> None:
        offsets, lengths, degree = network_of_rows(RDLU, 0)[:3]
        self.network = Network(offsets.copy(), lengths, degree, np.empty(_MAX_NODES, np.uint8))
        search = new_step_search(self.network, 1, MAX_TILES)
        search = search._replace(tree=search.tree._replace(marks=self.network.entries))
        self.arrays = search, np.empty(MAX_TILES, np.uint8), np.empty((MAX_TILES, 2), np.int32)


spare = _Spare()


def solve_small(maze: Maze, rules: Rules, start: Cell, goal: Cell) -> Route | None:
    """A shortest route through a maze that `is_small`."""
    tiles, arrays = maze.tiles, spare.arrays
    steps, visits = _solve_small(tiles.size, tiles, maze.is_lattice, start, goal, arrays, NO_COSTS)
    return (
        Route(maze, rules, arrays[2][: steps + 1].copy(), float(steps), visits)
        if steps >= 0
        else None
    )


@kernel
def _solve_small(
    tiles: Array,
    is_lattice: bool,
    start: Cell,
    goal: Cell,
    arrays: tuple[StepSearch, Array, Array],
    costs: Array,
) -> tuple[int, int]:
    search, trail, cells = arrays
    stride = lay_out_small(tiles, is_lattice, search.network)
    search.tree.size[0] = 0  # its marks are those entries, so there is nothing to clear
    search.task.starts[0] = (start[0] + 1) * stride + start[1] + 1
    search.task.goals[0] = (goal[0] + 1) * stride + goal[1] + 1
    steps, visits, _, _ = search_steps(search, trail)
    cells[0, 0], cells[0, 1] = start
    unfold(trail[: max(steps, 0)], STEPS, costs, cells, 0)
    return steps, visits


@helper
def lay_out_small(tiles: Array, is_lattice: bool, network: Network) -> int:
    """Make the spare network into that of a maze. Returns its stride."""
    stride: int = (tiles.shape[1] >> is_lattice) + 2
    straight = network.entries[: ((tiles.shape[0] >> is_lattice) + 2) * stride]
    for node in range(len(straight)):
        straight[node] = 0
    if is_lattice:
        enter_lattice(tiles, straight)
    else:
        enter_tiles(tiles, straight)
    network.offsets[1], network.offsets[3] = stride, -stride
    return stride
