"""Remember the parts of a board that are cut off, so that a hopeless search is not run twice."""

import itertools
from collections.abc import Sequence

import numpy as np

from wayout.core.grids import Cell, Mask
from wayout.search.algorithms.bfs import flood
from wayout.search.board import Board


def reachable(board: Board, start: Cell) -> Mask:
    """True for each cell that a route from the start can reach."""
    marks = flood(board, [board.node(start)], None, np.inf)
    reached: Mask = board.unpadded(marks) >= 1 << len(board.offsets)
    reached[start] = True
    return reached


class Regions:
    """A number for each cell: that of the region with no way out in which it lies, or 0."""

    def __init__(self, board: Board) -> None:
        self._reversible = board.rules.reversible
        self._numbers: np.ndarray | None = None
        self._counter = itertools.count(1)

    def part(self, start: Cell, goals: Sequence[Cell]) -> bool:
        """Whether it is known that no goal can be reached."""
        numbers = self._numbers
        if numbers is None or not (self._reversible or numbers[start]):
            return False
        return all(numbers[goal] != numbers[start] for goal in goals)

    def add(self, board: Board, start: Cell) -> None:
        """Note the region round a cell. With one-way moves regions overlap, so one must do."""
        number = next(self._counter)
        if number <= (255 if self._reversible else 1):
            numbers = reachable(board, start).view(np.uint8)
            numbers *= number
            if self._numbers is not None:
                np.maximum(numbers, self._numbers, out=numbers)
            self._numbers = numbers
