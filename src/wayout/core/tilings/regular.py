"""Squares, hexagons, triangles and cubes."""

import math

import numpy as np
from numpy.typing import NDArray

from wayout.core.tilings.base import NOWHERE, Integers, Points, Tiling
from wayout.errors import MazeError

_SINE = math.sqrt(3) / 2  # of 60 degrees

# The corners of each shape of cell, from its middle.
_SQUARE = np.array([(1, -1), (1, 1), (-1, 1), (-1, -1)]) / 2
_HEXAGON = np.array([(1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1), (0, -2)]) * (0.5, _SINE / 3)
_TRIANGLES = np.array(
    [[(0, -2), (1, 1), (-1, 1), (0, -2)], [(1, -1), (0, 2), (0, 2), (-1, -1)]]
) * (_SINE, 0.5)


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

    @property
    def extent(self) -> tuple[float, float]:
        return self.shape[1], self.shape[0]

    def middles(self, cells: Integers) -> Points:
        return np.asarray(cells[:, ::-1] + 0.5, np.float64)

    def outlines(self, cells: Integers) -> Points:
        return np.asarray(self.middles(cells)[:, None] + _SQUARE)

    def numbers_at(self, x: Points, y: Points) -> Integers:
        return self._numbers([_floor(y), _floor(x)])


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
        places = super().coordinates(cells)
        places[:, 2] += cells[:, 1] + (cells[:, 0] & 1)
        return places

    def centres(self, cells: Integers) -> NDArray[np.float64]:
        return np.asarray(self.coordinates(cells)[:, 1:] * (_SINE, 0.5))

    def opposite(self, side: int) -> int:
        return (side + 3) % 6

    @property
    def extent(self) -> tuple[float, float]:
        rows, cols = self.shape
        return cols + 0.5 * (rows > 1), (rows + 1 / 3) * _SINE

    def middles(self, cells: Integers) -> Points:
        return np.asarray(self.centres(cells)[:, ::-1] + _HEXAGON.max(axis=0))

    def outlines(self, cells: Integers) -> Points:
        return np.asarray(self.middles(cells)[:, None] + _HEXAGON)

    def numbers_at(self, x: Points, y: Points) -> Integers:
        # A row begins at the height of its peaks. Beside those, the row above reaches down.
        rows = _floor(y / _SINE)
        from_peak = abs((x - rows % 2 / 2) % 1 - 0.5)
        rows = rows - (1.5 * (y / _SINE - rows) < from_peak)
        return self._numbers([rows, _floor(x - rows % 2 / 2)])

    def _shifted(self, axes: list[Integers], direction: int) -> list[Integers]:
        rows, cols = super()._shifted(axes, direction)
        return [rows, cols + axes[0] % 2 if self.steps[direction][0] else cols]


class Triangle(Tiling):
    """Triangles that point up where row + col is even, and so have no U; the others have no D."""

    name = "triangle"
    directions = ("R", "D", "L", "U")
    sides = 4
    steps = Square.steps[:4]
    has_all_sides = False

    def __init__(self, shape: tuple[int, ...], wrap: bool = False) -> None:
        if wrap and (shape[0] % 2 or shape[1] % 2):
            raise MazeError(
                f"wrap needs even numbers of rows and columns of triangles, not {shape}"
            )
        super().__init__(shape, wrap)

    def centres(self, cells: Integers) -> NDArray[np.float64]:
        rows, cols = cells.T
        return np.column_stack([1.5 * rows - (rows + cols) % 2 / 2, _SINE * cols])

    @property
    def extent(self) -> tuple[float, float]:
        return (self.shape[1] + 1) * _SINE, 1.5 * self.shape[0]

    def middles(self, cells: Integers) -> Points:
        return np.asarray(self.centres(cells)[:, ::-1] - _TRIANGLES[0].min(axis=0))

    def outlines(self, cells: Integers) -> Points:
        return np.asarray(self.middles(cells)[:, None] + _TRIANGLES[cells.sum(axis=1) % 2])

    def track(self, cells: Integers) -> Points:
        """From door to door: the middles of a straight row of triangles make a zigzag."""
        middles = self.middles(cells)
        return np.concatenate([middles[:1], (middles[:-1] + middles[1:]) / 2, middles[-1:]])

    def numbers_at(self, x: Points, y: Points) -> Integers:
        # Each slanting side that lies to the left of a point adds a column.
        down, across = y / 3, x / (2 * _SINE)
        cols = _floor(across + down - 0.5) + _floor(across - down + 0.5)
        return self._numbers([_floor(y / 1.5), cols])

    def _step(self, axes: list[Integers], direction: int) -> list[Integers]:
        moved = super()._step(axes, direction)
        if not self.steps[direction][0]:
            return moved
        has_side = (axes[0] + axes[1]) % 2 == (self.directions[direction] == "U")
        return [np.where(has_side, axis, NOWHERE) for axis in moved]


class Cube(Tiling):
    """Floors of square cells. A leads to the floor above, whose number is higher, and B below.

    On paper the floors lie side by side, in reading order.
    """

    name = "cube"
    axes = ("floor", "row", "col")
    directions = ("R", "D", "L", "U", "A", "B")
    sides = 6
    steps = ((0, 0, 1), (0, 1, 0), (0, 0, -1), (0, -1, 0), (1, 0, 0), (-1, 0, 0))

    @property
    def gap(self) -> int:
        """The space between floors on paper, and above them for their captions."""
        return 1 + max(self.shape[1:]) // 8

    @property
    def floors_across(self) -> int:
        """As many as make the sheet about twice as wide as it is high."""
        floors, rows, cols = self.shape
        return min(floors, math.ceil(math.sqrt(2 * floors * (rows + self.gap) / (cols + self.gap))))

    @property
    def extent(self) -> tuple[float, float]:
        (floors, rows, cols), across = self.shape, self.floors_across
        return across * (cols + self.gap) - self.gap, math.ceil(floors / across) * (rows + self.gap)

    def middles(self, cells: Integers) -> Points:
        floors = np.column_stack(np.divmod(cells[:, 0], self.floors_across))
        places = floors * np.add(self.shape[1:], self.gap) + cells[:, 1:]
        return np.asarray(places[:, ::-1] + (0.5, 0.5 + self.gap))

    def outlines(self, cells: Integers) -> Points:
        return np.asarray(self.middles(cells)[:, None] + _SQUARE)

    def numbers_at(self, x: Points, y: Points) -> Integers:
        down, rows = np.divmod(_floor(y) - self.gap, self.shape[1] + self.gap)
        across, cols = np.divmod(_floor(x), self.shape[2] + self.gap)
        cols = np.where((across < 0) | (across >= self.floors_across), NOWHERE, cols)
        return self._numbers([down * self.floors_across + across, rows, cols])


def _floor(values: Points) -> Integers:
    return np.floor(values).astype(np.int32)
