"""Breadth-first search as a quick path, for corridors, where the goal's direction says little.

Nearly every generated maze of tiles is a lattice, with its corridors on every other row and
column. As a maze with thin walls it has a quarter of the nodes, so it is searched as one.
"""

from typing import Any, NamedTuple

import numpy as np

from wayout.core.grids import Cell
from wayout.core.maze import Maze
from wayout.core.moves import Rules
from wayout.kernels import helper, unsigned
from wayout.search.algorithms.bfs import breadth_first
from wayout.search.algorithms.network import Array, Network
from wayout.search.algorithms.tree import NO_ROOM, NO_ROUTE, Log, Task, Tree, retrace
from wayout.search.algorithms.workspace import Workspace, new_tree_on_entries
from wayout.search.square.entries import lay_out_lattice
from wayout.search.square.layouts import RDLU, RowBoard, network_of_rows
from wayout.search.square.quick_path import QuickPath, for_each_query

_NO_LOG, _NO_COSTS = Log(), np.zeros(2)


class StepSearch(NamedTuple):
    network: Network
    tree: Tree
    task: Task
    log: Log


def new_step_search(network: Network, ends: int, room: int) -> StepSearch:
    """For a task with so many starts and goals."""
    task = Task(np.empty(ends, np.int64), _NO_COSTS, np.empty(ends, np.int64))
    return StepSearch(network, new_tree_on_entries(len(network.entries), room), task, _NO_LOG)


@helper
def search_steps(search: StepSearch, trail: Array) -> tuple[int, int, int, int]:
    """The steps of a shortest route, the visits, and the start and the goal that it joins."""
    goal, visits = breadth_first(search.network, search.tree, search.task, search.log)
    if goal < 0:
        return goal, visits, 0, 0
    steps, start = retrace(search.network, search.tree, goal, trail)
    return steps, visits, start, goal


def _search_cells(
    stride: int, scratch: StepSearch, start: Cell, goal: Cell, trail: Array
) -> tuple[int, int]:
    scratch.task.starts[0] = (start[0] + 1) * stride + start[1] + 1
    scratch.task.goals[0] = (goal[0] + 1) * stride + goal[1] + 1
    steps, visits, _, _ = search_steps(scratch, trail)
    return steps, visits


class ByCells(QuickPath):
    """For straight moves of equal cost."""

    search = staticmethod(for_each_query(_search_cells))
    work_per_visit = 0.2

    def __init__(self, board: RowBoard) -> None:
        super().__init__(board.maze, board.rules)
        self._board, self.size, self.ground = board, board.size, board.stride
        self.steps = board.steps

    def new_scratch(self, room: int, ground: Any) -> StepSearch:
        return new_step_search(self._board.network, 1, room * Workspace.usual_room(self.size))

    def update(self, cells: Array) -> None:
        for desk in self.desks:
            self._board.refresh(desk.scratch.tree, cells)


def _search_lattice(
    tiles: Array, scratch: StepSearch, start: Cell, goal: Cell, trail: Array
) -> tuple[int, int]:
    if start == goal:
        return 0, 1
    stride, starts, goals = tiles.shape[1] // 2 + 2, scratch.task.starts, scratch.task.goals
    if not (_cells_at(tiles, stride, start, starts) and _cells_at(tiles, stride, goal, goals)):
        return NO_ROUTE, 1
    steps, visits, first, last = search_steps(scratch, trail)
    if steps < 0 or 2 * steps + 2 > len(trail):
        return steps if steps < 0 else NO_ROOM, 2 * visits
    # Each move passes a gap. An end that lies in a gap is one more step from its cell.
    before, after = _move_to(first, stride, start), _move_to(last, stride, goal)
    shift = int(after >= 0)
    for i in range(steps - 1, -1, -1):
        trail[unsigned(shift + 2 * i)] = trail[unsigned(shift + 2 * i + 1)] = trail[unsigned(i)]
    if after >= 0:
        trail[0] = after ^ 2
    trail[shift + 2 * steps] = max(before, 0)
    return shift + 2 * steps + (before >= 0), 2 * visits


@helper
def _cells_at(tiles: Array, stride: int, tile: Cell, nodes: Array) -> bool:
    """Write the nodes of the cell at a tile, or of those beside a gap. False if none is open."""
    count = 0
    for row, col in ((tile[0] - 1 | 1, tile[1] - 1 | 1), (tile[0] | 1, tile[1] | 1)):
        if 0 <= row < len(tiles) and 0 <= col < tiles.shape[1] and not tiles[row, col]:
            nodes[count] = nodes[1] = ((row >> 1) + 1) * stride + (col >> 1) + 1
            count += 1
    return count > 0


@helper
def _move_to(node: int, stride: int, tile: Cell) -> int:
    """The move from a gap to the cell beside it; -1 if the tile is that cell."""
    down, right = 2 * (node // stride) - 1 - tile[0], 2 * (node % stride) - 1 - tile[1]
    return 1 - right if right else 2 - down if down else -1


class Lattice(QuickPath):
    """For tiles with a post at every even row and column. A post bars every diagonal step."""

    search = staticmethod(for_each_query(_search_lattice))
    takes_changes = False
    work_per_visit = 0.2

    def __init__(self, maze: Maze, rules: Rules, entries: Array, stride: int) -> None:
        super().__init__(maze, rules)
        self._network = Network(*network_of_rows(RDLU, stride)[:3], entries)
        self.size, self.ground = 2 * len(entries), maze.tiles

    @classmethod
    def of(cls, maze: Maze, rules: Rules) -> "Lattice | None":
        """None if the tiles are no lattice."""
        tiles = maze.tiles
        if not (
            tiles[0, 0] and tiles[0, (tiles.shape[1] - 1) & ~1] and tiles[(len(tiles) - 1) & ~1, 0]
        ):
            return None  # most other mazes are told by their corners
        rows, stride = tiles.shape[0] // 2 + 2, tiles.shape[1] // 2 + 2
        entries = np.zeros(rows * stride, np.uint8)
        return (
            cls(maze, rules, entries, stride)
            if lay_out_lattice(len(entries), tiles, entries)
            else None
        )

    def new_scratch(self, room: int, ground: Any) -> StepSearch:
        return new_step_search(self._network, 2, room * Workspace.usual_room(self.size // 2))
