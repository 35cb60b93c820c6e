"""The shapes of cells: their positions and numbers, their neighbours, and how far apart they lie.

A tiling knows nothing of walls. Its methods take an `(n, axes)` array of positions.
"""

import contextlib
import functools
import math
import operator
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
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
        if not self.holds(cell):
            *others, last = (
                f"{side} {axis.replace('col', 'column')}s"
                for side, axis in zip(self.shape, self.axes, strict=True)
            )
            swapped = self.holds(cell[::-1])
            hint = f"did you mean {cell[::-1]}?" if swapped else "count from 0 at the top left"
            raise MazeError(
                f"the {role} {cell} is outside the maze of {', '.join(others)} and {last}; "
                f"positions are ({', '.join(self.axes)}): {hint}"
            )
        return cell

    def cells_at(self, positions: Any, role: str = "cell") -> NDArray[np.int64]:
        """The cells at one position or at any number of them, as an array of its own."""
        if isinstance(positions, str | Mapping) or not hasattr(positions, "__iter__"):
            self.cell_at(positions, role)
        items = positions if isinstance(positions, np.ndarray) else list(positions)
        if self.is_one_position(items):
            return np.array([self.cell_at(items, role)])
        with contextlib.suppress(ValueError):
            cells = np.array(items, order="C")
            is_whole = cells.shape[1:] == (len(self.shape),) and cells.dtype.kind in "iu"
            if is_whole and ((cells >= 0) & (cells < self.shape)).all():
                return cells.astype(np.int64, copy=False)
        checked = [self.cell_at(item, role) for item in items]
        return np.array(checked, np.int64).reshape(-1, len(self.shape))

    @staticmethod
    def is_one_position(items: Any) -> bool:
        """Whether a sequence is a position, and not a list of them."""
        return any(
            isinstance(item, str) or not hasattr(item, "__len__") for item in islice(items, 1)
        )

    def holds(self, cell: tuple[int, ...]) -> bool:
        return min(cell) >= 0 and all(map(operator.lt, cell, self.shape))

    def numbers(self, cells: Integers) -> Integers:
        """The number of each cell; NOWHERE for a position outside."""
        return self._numbers(list(cells.T))

    def cells(self, numbers: Integers) -> NDArray[np.int32]:
        return np.stack(np.unravel_index(numbers, self.shape), axis=-1).astype(np.int32)

    def step(self, cells: Integers, direction: int) -> Integers:
        """The positions one step on. Those with no neighbour that way lie outside."""
        return np.stack(self._step(list(cells.T), direction), axis=-1)

    def neighbours(self) -> NDArray[np.int32]:
        """For each cell's number, that of the cell beyond each side; NOWHERE if there is none."""
        table = np.empty((*self.shape, self.sides), np.int32)
        everywhere: list[Integers] = list(np.indices(self.shape, np.int32, sparse=True))
        for side in range(self.sides):
            table[..., side] = self._numbers(self._step(everywhere, side))
        return table.reshape(-1, self.sides)

    def opposite(self, side: int) -> int:
        """The side through which a step through this side is taken back."""
        return self.steps.index(tuple(-part for part in self.steps[side]))

    def directions_between(
        self, tails: Integers, heads: Integers, among: Iterable[int]
    ) -> Integers:
        """The first direction that leads from each tail to its head; NOWHERE if none does."""
        found = np.full(len(tails), NOWHERE)
        for direction in sorted(among, reverse=True):
            found[(self.step(tails, direction) == heads).all(axis=1)] = direction
        return found

    def direction_to(self, tail: tuple[int, ...], head: tuple[int, ...]) -> int:
        """The same for one pair of cells, among all directions."""
        every = range(len(self.directions))
        return int(self.directions_between(np.array([tail]), np.array([head]), every)[0])

    def coordinates(self, cells: Integers) -> Integers:
        """The (floor, down, across) of each cell, between which `metric` measures."""
        return np.pad(cells, ((0, 0), (3 - len(self.axes), 0)))

    def centres(self, cells: Integers) -> NDArray[np.float64]:
        """Where the middles of the cells lie, along the axes, with neighbours 1 apart."""
        return cells.astype(np.float64)

    # The rest take an array for each axis, which need only broadcast with the others.

    def _numbers(self, axes: list[Integers]) -> Integers:
        number: Any = 0
        outside: Any = False
        for places, side in zip(axes, self.shape, strict=True):
            number, outside = number * side + places, outside | (places < 0) | (places >= side)
        return np.where(outside, NOWHERE, number)

    def _step(self, axes: list[Integers], direction: int) -> list[Integers]:
        moved = self._shifted(axes, direction)
        return list(map(np.mod, moved, self.shape)) if self.wrap else moved

    def _shifted(self, axes: list[Integers], direction: int) -> list[Integers]:
        return list(map(np.add, axes, self.steps[direction]))


class Square(Tiling):
    name = "square"
    directions = ("R", "D", "L", "U", "DR", "DL", "UL", "UR")
    sides = 4
    steps = ((0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1))

    def direction_to(self, tail: tuple[int, ...], head: tuple[int, ...]) -> int:
        if self.wrap:
            return super().direction_to(tail, head)
        step = head[0] - tail[0], head[1] - tail[1]
        return self.steps.index(step) if step in self.steps else NOWHERE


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

    def opposite(self, side: int) -> int:
        return (side + 3) % 6

    def _shifted(self, axes: list[Integers], direction: int) -> list[Integers]:
        rows, cols = super()._shifted(axes, direction)
        return [rows, cols + axes[0] % 2 if self.steps[direction][0] else cols]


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
