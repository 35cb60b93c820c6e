"""What all tilings have in common."""

import contextlib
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
Points = NDArray[np.float64]  # the last axis is x, y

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
    has_all_sides: ClassVar[bool] = True  # whether a neighbour is lacking only at the edge

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def missing(self) -> NDArray[np.bool_] | None:
        """True for each position within the shape at which no cell lies; None if all have one."""
        return None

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
            raise MazeError(f"the {role} {cell} is outside the maze of {self._bounds(cell)}")
        return cell

    def _bounds(self, cell: tuple[int, ...]) -> str:
        """The maze's size in words, and advice for someone who gave a cell beyond it."""
        *others, last = (
            f"{side} {axis.replace('col', 'column')}s"
            for side, axis in zip(self.shape, self.axes, strict=True)
        )
        swapped = self.holds(cell[::-1])
        hint = f"did you mean {cell[::-1]}?" if swapped else "count from 0 at the top left"
        return f"{', '.join(others)} and {last}; positions are ({', '.join(self.axes)}): {hint}"

    def cells_at(self, positions: Any, role: str = "cell") -> NDArray[np.int64]:
        """The cells at one position, at many, or where a mask is true, as an array of its own."""
        if isinstance(positions, str | Mapping) or not np.iterable(positions):
            self.cell_at(positions, role)
        positions = self.as_positions(positions, role)
        items = positions if isinstance(positions, np.ndarray) else list(positions)
        if self.is_one_position(items):
            return np.array([self.cell_at(items, role)])
        with contextlib.suppress(ValueError):
            cells = np.array(items, order="C")
            is_whole = cells.shape[1:] == (len(self.shape),) and cells.dtype.kind in "iu"
            is_within = is_whole and ((cells >= 0) & (cells < self.shape)).all()
            if is_within and (self.missing is None or not self.missing[tuple(cells.T)].any()):
                return cells.astype(np.int64, copy=False)
        checked = [self.cell_at(item, role) for item in items]
        return np.array(checked, np.int64).reshape(-1, len(self.shape))

    def as_positions(self, positions: Any, role: str) -> Any:
        """The positions given, or those where a mask is true. Ambiguous arrays are refused."""
        # Two cells from `np.nonzero` would pass for two other cells.
        has_one_for_each_axis = type(positions) is tuple and len(positions) == len(self.shape)
        if has_one_for_each_axis and all(getattr(part, "ndim", 0) for part in positions):
            raise MazeError(
                "a tuple of arrays may be positions, or rows and columns as from np.where; "
                "give a list of positions, np.argwhere(mask), or the mask itself"
            )
        if not isinstance(positions, np.ndarray) or positions.ndim != len(self.shape):
            return positions
        if positions.dtype.kind == "b" and positions.shape == self.shape:
            return np.argwhere(positions if self.missing is None else positions & ~self.missing)
        if positions.size and (positions.ndim > 2 or positions.shape[1] != 2):
            raise MazeError(
                f"an array of {positions.dtype} of shape {positions.shape} names no {role}; give "
                f"a position in each row, or a bool array of shape {self.shape}"
            )
        return positions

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
        kinds, offsets = self.offsets()
        table: NDArray[np.int32] = offsets.reshape(len(offsets), -1)[kinds]
        table += np.arange(0, self.size, self.size // len(kinds), dtype=np.int32)[:, None]
        return np.maximum(table, NOWHERE, out=table).reshape(-1, self.sides)

    def offsets(self) -> tuple[Integers, NDArray[np.int32]]:
        """`neighbours` in less space: the kind of each row, and a table for each kind.

        It has the neighbours' numbers less that of the row's first cell, and `-size` for none.
        """
        _, rows, kinds = np.unique(self._row_kinds(), return_index=True, return_inverse=True)
        axes: list[Integers] = list(np.indices((1, *self.shape[1:]), np.int32, sparse=True))
        axes[0] = axes[0] + rows.astype(np.int32).reshape(-1, *axes[0].shape[1:])
        width = self.size // self.shape[0]
        offsets = np.empty((len(rows), *self.shape[1:], self.sides), np.int32)
        for side in range(self.sides):
            heads = self._numbers(self._step(axes, side))
            offsets[..., side] = np.where(heads == NOWHERE, -self.size, heads - axes[0] * width)
        return kinds, offsets.reshape(len(rows), width, self.sides)

    def _row_kinds(self) -> Integers:
        """The first row, the last, and the odd and the even rows between."""
        kinds = np.arange(self.shape[0]) & 1
        kinds[[0, -1]] = 2, 3
        return kinds

    def opposite(self, side: int) -> int:
        """The side through which a step through this side is taken back. Round cells have none."""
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
        places = np.zeros((len(cells), 3), cells.dtype)
        places[:, -len(self.axes) :] = cells
        return places

    def centres(self, cells: Integers) -> NDArray[np.float64]:
        """Where the middles of the cells lie, along the axes, with neighbours 1 apart."""
        return cells.astype(np.float64)

    # On paper, x runs right and y down from the top left corner, and corridors are 1 wide.

    @property
    def extent(self) -> tuple[float, float]:
        """The width and the height of the tiling on paper."""
        raise NotImplementedError

    def middles(self, cells: Integers) -> Points:
        """The middle of each cell."""
        raise NotImplementedError

    def outlines(self, cells: Integers) -> Points:
        """Each cell's corners, clockwise. Side k runs from corner k to the next.

        A side that a cell lacks has no length. A cube has the four sides within its floor.
        """
        raise NotImplementedError

    def arcs(self, tails: Points, heads: Points) -> Points:
        """The radius of each side or piece of a `track`: 0 if straight, negative if anticlockwise.

        An arc is the shorter one between its ends, about the middle of the `extent`.
        """
        return np.zeros(tails.shape[:-1])

    def track(self, cells: Integers) -> Points:
        """The points of a line down the middle of the corridors, along cells that are neighbours.

        It runs from the middle of the first cell to that of the last.
        """
        return self.middles(cells)

    def numbers_at(self, x: Points, y: Points) -> Integers:
        """The number of the cell at each point, or NOWHERE. x and y need only broadcast."""
        raise NotImplementedError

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
