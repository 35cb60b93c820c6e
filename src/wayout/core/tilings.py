"""The shapes of cells: their positions and numbers, their neighbours, and how far apart they lie.

A tiling knows nothing of walls. Its methods take an `(n, axes)` array of positions.
"""

import functools
import math
import operator
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from wayout.errors import MazeError

Integers = NDArray[np.integer[Any]]

# Two weighted sums of the gaps down and across. The greater is a lower bound on the distance.
Metric = tuple[float, float, float, float]

NOWHERE = -1  # in place of a cell's number, or of a direction


@dataclass(frozen=True)
class Tiling:
    """Cells of one shape. They are numbered in reading order."""

    shape: tuple[int, ...]
    wrap: bool = False  # whether each edge joins the opposite one

    name: ClassVar[str]
    axes: ClassVar[tuple[str, ...]] = ("row", "col")
    directions: ClassVar[tuple[str, ...]]  # through each side, then past any corners
    sides: ClassVar[int]
    steps: ClassVar[tuple[tuple[int, ...], ...]]  # what each direction adds to a position
    metric: ClassVar[Metric] = (1.0, 1.0, 1.0, 1.0)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    def cell_at(self, position: Any, role: str = "cell") -> tuple[int, ...]:
        """The cell at a position that a caller gives; `role` names it in errors."""
        try:
            cell = tuple(map(operator.index, position))
        except TypeError:
            cell = ()
        if len(cell) != len(self.shape) or isinstance(position, set | dict):
            count = "two" if len(self.axes) == 2 else "three"
            raise MazeError(
                f"the {role} must be ({', '.join(self.axes)}), {count} whole numbers, "
                f"not {position!r}"
            )
        if not self._holds(cell):
            *others, last = (
                f"{side} {axis.replace('col', 'column')}s"
                for side, axis in zip(self.shape, self.axes, strict=True)
            )
            swapped = self._holds(cell[::-1])
            hint = f"did you mean {cell[::-1]}?" if swapped else "count from 0 at the top left"
            raise MazeError(
                f"the {role} {cell} is outside the maze of {', '.join(others)} and {last}; "
                f"positions are ({', '.join(self.axes)}): {hint}"
            )
        return cell

    def numbers(self, cells: Integers) -> Integers:
        """The number of each cell; NOWHERE for a position outside."""
        inside = ((cells >= 0) & (cells < self.shape)).all(axis=1)
        return np.where(inside, np.ravel_multi_index(tuple(cells.T), self.shape, "clip"), NOWHERE)

    def cells(self, numbers: Integers) -> NDArray[np.int32]:
        return np.stack(np.unravel_index(numbers, self.shape), axis=-1).astype(np.int32)

    def step(self, cells: Integers, direction: int) -> Integers:
        """The positions one step on. Those with no neighbour that way lie outside."""
        moved = self._shifted(cells, direction)
        return moved % self.shape if self.wrap else moved

    def directions_between(
        self, tails: Integers, heads: Integers, among: Iterable[int]
    ) -> Integers:
        """The first direction that leads from each tail to its head; NOWHERE if none does."""
        found = np.full(len(tails), NOWHERE)
        for direction in sorted(among, reverse=True):
            found[(self.step(tails, direction) == heads).all(axis=1)] = direction
        return found

    def coordinates(self, cells: Integers) -> Integers:
        """The (floor, down, across) of each cell, between which `metric` measures."""
        return np.pad(cells, ((0, 0), (3 - len(self.axes), 0)))

    def centres(self, cells: Integers) -> NDArray[np.float64]:
        """Where the middles of the cells lie, along the axes, with neighbours 1 apart."""
        return cells.astype(np.float64)

    def _holds(self, cell: tuple[int, ...]) -> bool:
        return min(cell) >= 0 and all(map(operator.lt, cell, self.shape))

    def _shifted(self, cells: Integers, direction: int) -> Integers:
        return cells + self.steps[direction]


class Square(Tiling):
    name = "square"
    directions = ("R", "D", "L", "U", "DR", "DL", "UL", "UR")
    sides = 4
    steps = ((0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1))


class Hex(Tiling):
    """Hexagons that stand on a corner. Odd rows lie half a cell to the right."""

    name = "hex"
    directions = ("R", "DR", "DL", "L", "UL", "UR")
    sides = 6
    steps = ((0, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0))  # from an even row
    metric = (1.0, 0.0, 0.5, 0.5)

    def __init__(self, shape: tuple[int, ...], wrap: bool = False) -> None:
        if wrap and shape[0] % 2:
            raise MazeError(f"wrap needs an even number of rows of hexagons, not {shape[0]}")
        super().__init__(shape, wrap)

    def coordinates(self, cells: Integers) -> Integers:
        """Across is in half cells."""
        rows, cols = cells.T
        return np.column_stack([0 * rows, rows, 2 * cols + rows % 2])

    def centres(self, cells: Integers) -> NDArray[np.float64]:
        return np.asarray(self.coordinates(cells)[:, 1:] * (math.sqrt(3) / 2, 0.5))

    def _shifted(self, cells: Integers, direction: int) -> Integers:
        moved = super()._shifted(cells, direction)
        if self.steps[direction][0]:
            moved[:, 1] += cells[:, 0] % 2
        return moved


class Cube(Tiling):
    """Floors of square cells. A leads to the floor above, whose number is higher, and B below."""

    name = "cube"
    axes = ("floor", "row", "col")
    directions = ("R", "D", "L", "U", "A", "B")
    sides = 6
    steps = ((0, 0, 1), (0, 1, 0), (0, 0, -1), (0, -1, 0), (1, 0, 0), (-1, 0, 0))


TILINGS: dict[str, type[Tiling]] = {kind.name: kind for kind in (Square, Hex, Cube)}


def tiling_named(name: str | Tiling) -> type[Tiling]:
    """The kind of tiling that a caller means."""
    if isinstance(name, str) and name in TILINGS:
        return TILINGS[name]
    if isinstance(name, Tiling):
        return type(name)
    raise MazeError(f"there is no tiling {name!r}; choose from {', '.join(TILINGS)}")


@functools.lru_cache(maxsize=256)
def shared_tiling(name: str, shape: tuple[int, ...], wrap: bool) -> Tiling:
    """Looking a tiling up is quicker than making it, which counts on a small maze."""
    return TILINGS[name](shape, bool(wrap))
