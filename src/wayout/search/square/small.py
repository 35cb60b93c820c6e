"""Breadth-first search of a small maze, laid out anew for each query in memory that all share."""

from typing import Any

import numpy as np

from wayout.core.grids import Cell
from wayout.core.maze import Maze
from wayout.core.moves import Rules
from wayout.kernels import helper
from wayout.search.algorithms.network import Array, Network
from wayout.search.square.by_steps import StepSearch, new_step_search, search_steps
from wayout.search.square.entries import enter_lattice, enter_tiles
from wayout.search.square.layouts import RDLU, network_of_rows
from wayout.search.square.quick_path import QuickPath, for_each_query

# Past this, flooding the maze takes longer than setting up a cleverer search.
MAX_TILES = 55 * 55

_MAX_NODES = 3 * (MAX_TILES + 2)  # one long row, with its border


def spare_network() -> Network:
    network = network_of_rows(RDLU, 0)
    return network._replace(offsets=network.offsets.copy(), entries=np.empty(_MAX_NODES, np.uint8))


@helper
def lay_out_small(tiles: Array, is_lattice: int, network: Network) -> int:
    """Make a spare network into that of a maze. Returns its stride."""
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


def _search_small(
    ground: tuple[Array, int], scratch: StepSearch, start: Cell, goal: Cell, trail: Array
) -> tuple[int, int]:
    stride = lay_out_small(ground[0], ground[1], scratch.network)
    scratch.task.starts[0] = (start[0] + 1) * stride + start[1] + 1
    scratch.task.goals[0] = (goal[0] + 1) * stride + goal[1] + 1
    steps, visits, _, _ = search_steps(scratch, trail)
    return steps, visits


class Small(QuickPath):
    search = staticmethod(for_each_query(_search_small))
    work_per_visit = 0.0
    size = MAX_TILES
    desks: list[Any] = []  # noqa: RUF012

    def __init__(self, maze: Maze, rules: Rules) -> None:
        self.maze, self.rules, self.ground = maze, rules, (maze.tiles, int(maze.is_lattice))

    def new_scratch(self, room: int) -> StepSearch:
        return new_step_search(spare_network(), 1, MAX_TILES)
