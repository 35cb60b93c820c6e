"""What can be reached from a cell, and where to go when no goal can."""

import itertools
from collections.abc import Iterator, Sequence

import numpy as np

from wayout.core.grids import Cell, Mask, rim_of
from wayout.core.maze import Maze
from wayout.core.tilings import Integers, Tiling
from wayout.search.algorithms.network import Array
from wayout.search.algorithms.tree import ROOT
from wayout.search.boards.board import MazeBoard
from wayout.search.methods import grow_tree, task_of, tree_for

_NEARBY = 4  # how far round a goal on a wall to look for open cells
_MOST_PAIRS = 1 << 20  # of cells and goals, whose distances are held at once


def reachable(board: MazeBoard, start: Cell) -> Mask:
    """True for each cell that a route from the start can reach."""
    with board.workspace(board.network) as memory:
        task = task_of([board.node(start)], [-1])
        grow_tree(board, board.network, memory, "bfs", task)
        tree = tree_for(board.network, memory, "bfs", task)
        return board.table(tree.marks) >= ROOT << tree.shift


class Regions:
    """Remembers parts of a maze with no way out, so that a hopeless search is not run twice."""

    def __init__(self, reversible: bool) -> None:
        self._reversible = reversible
        self._numbers: Array | None = None  # for each cell, that of its region, or 0
        self._counter = itertools.count(1)

    def part(self, start: Cell, goals: Sequence[Cell]) -> bool:
        """Whether it is known that no goal can be reached."""
        numbers = self._numbers
        if numbers is None or not (self._reversible or numbers[start]):
            return False
        return all(numbers[goal] != numbers[start] for goal in goals)

    def parts(self, pairs: Array) -> Mask:
        """The same for each row of a start and a goal."""
        if self._numbers is None:
            return np.zeros(len(pairs), np.bool_)
        starts, goals = self._numbers[tuple(pairs.T)]
        return np.asarray((starts != goals) & (self._reversible | (starts > 0)))

    def add(self, board: MazeBoard, start: Cell) -> None:
        """Note the region round a cell. With one-way moves regions overlap, so one must do."""
        if self._numbers is not None and self._numbers[start]:
            return
        number = next(self._counter)
        if number <= (255 if self._reversible else 1):
            numbers = reachable(board, start).view(np.uint8)
            numbers *= number
            if self._numbers is not None:
                np.maximum(numbers, self._numbers, out=numbers)
            self._numbers = numbers


def stand_ins(board: MazeBoard, start: Cell, goals: Sequence[Cell]) -> Iterator[list[Cell]]:
    """The cells nearest to goals that cannot be reached: first a quick guess, then for certain."""
    maze, tiling = board.maze, board.tiling
    if not tiling.wrap and len(goals) <= _NEARBY and all(maze.blocked[goal] for goal in goals):
        around = np.concatenate([_open_round(maze, goal) for goal in goals])
        if len(around) and (found := _nearest(tiling, around, goals))[1] <= _NEARBY / 2:
            yield found[0]
    # The nearest cell has a neighbour that is out of reach, or it would not be the nearest.
    reached = reachable(board, start)
    shore = rim_of(reached, edge=True) if tiling.name in ("square", "cube") else reached
    yield _nearest(tiling, np.argwhere(shore), goals)[0]


def _open_round(maze: Maze, cell: Cell) -> Integers:
    corner = np.maximum(np.subtract(cell, _NEARBY), 0)
    window = maze.blocked[tuple(map(slice, corner, np.add(cell, _NEARBY + 1)))]
    return np.asarray(np.argwhere(~window) + corner)


def _nearest(tiling: Tiling, cells: Integers, goals: Sequence[Cell]) -> tuple[list[Cell], float]:
    """Those of the cells that are nearest to a goal as the crow flies, and their distance."""
    here, there = tiling.centres(cells), tiling.centres(np.array(goals))
    period = tiling.centres(np.array([tiling.shape]))[0] if tiling.wrap else np.inf
    squares = np.full(len(cells), np.inf)
    for some in np.array_split(there, min(len(here) * len(there) // _MOST_PAIRS + 1, len(there))):
        gaps = abs(here[:, None] - some)
        np.minimum(squares, np.square(np.minimum(gaps, period - gaps)).sum(2).min(1), out=squares)
    least = squares.min()
    return list(map(tuple, cells[squares <= least + 1e-9].tolist())), float(least**0.5)
