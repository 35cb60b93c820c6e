"""Rings of cells round a centre."""

import functools
import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wayout.core.tilings.base import NOWHERE, Integers, Points, Tiling
from wayout.errors import MazeError

_CLOCKWISE, _INWARD, _ANTICLOCKWISE, _OUTWARD, _SECOND_OUTWARD = range(5)

_CENTRE_RADIUS = 0.8  # makes the doors of the centre about as wide as a corridor

# A ring doubles its cells once that gives it no more than this many times its number. Cells are
# thus 0.75 to 1.6 wide. Stored mazes and seeds depend on this.
_CELLS_PER_RING = 8


class Round(Tiling):
    """Ring 0 is the centre, and ring 1 has five cells. Places count clockwise from the top.

    The directions are those of a cell at the top: R is clockwise, D inward, and U outward. Where
    two cells lie outward, the second is UR. From the centre they lead as they point on paper.
    """

    name = "round"
    axes = ("ring", "place")
    directions = ("R", "D", "L", "U", "UR")
    sides = 5
    metric = (1.0, 0.0, 1.0, 0.0)
    has_all_sides = False

    def __init__(self, shape: tuple[int, ...], wrap: bool = False) -> None:
        if wrap:
            raise MazeError("a round maze has no opposite edges to join; leave out wrap")
        if shape != (whole := self.shape_of(shape[0])):
            raise MazeError(f"a round maze of {shape[0]} rings has the shape {whole}, not {shape}")
        super().__init__(shape)

    @staticmethod
    def shape_of(rings: int) -> tuple[int, int]:
        """The rings, and the cells in the outermost."""
        return rings, int(_cells_in(np.array(rings - 1)))

    @functools.cached_property
    def counts(self) -> Integers:
        """The cells in each ring."""
        return _cells_in(np.arange(self.shape[0])).astype(np.int32)

    @functools.cached_property
    def missing(self) -> NDArray[np.bool_]:
        missing = np.arange(self.shape[1], dtype=np.int32) >= self.counts[:, None]
        missing.setflags(write=False)
        return missing

    def holds(self, cell: tuple[int, ...]) -> bool:
        return super().holds(cell) and cell[1] < self.counts[cell[0]]

    def _bounds(self, cell: tuple[int, ...]) -> str:
        ring = min(max(cell[0], 0), self.shape[0] - 1)
        return (
            f"{self.shape[0]} rings; positions are (ring, place), from (0, 0) in the centre, "
            f"and ring {ring} has places 0 to {self.counts[ring] - 1}"
        )

    def coordinates(self, cells: Integers) -> Integers:
        """Only the ring bounds a distance: the way through the centre may be the shortest."""
        return super().coordinates(cells * (1, 0))

    def centres(self, cells: Integers) -> NDArray[np.float64]:
        return self.middles(cells)[:, ::-1]

    @property
    def extent(self) -> tuple[float, float]:
        return 2 * self._radius, 2 * self._radius

    def middles(self, cells: Integers) -> Points:
        return self._points(_middle_radius(cells[:, 0]), self._turns(cells, 0.5))

    def outlines(self, cells: Integers) -> Points:
        rings = cells[:, :1]
        splits = np.where(self._count(rings + 1) > self._count(rings), 0.5, 1)
        parts = np.where(np.arange(5) == _SECOND_OUTWARD, splits, (1, 1, 0, 0, 0))
        radii = rings + _CENTRE_RADIUS - (0, 1, 1, 0, 0)
        turns = self._turns(cells[:, None], parts)
        is_centre = rings[:, 0] == 0
        radii[is_centre], turns[is_centre] = _CENTRE_RADIUS, np.arange(1, 6) / 5
        return self._points(radii, turns)

    def arcs(self, tails: Points, heads: Points) -> Points:
        (x, y), (u, v) = (np.moveaxis(ends - self._radius, -1, 0) for ends in (tails, heads))
        radii, turn = np.hypot(x, y), x * v - y * u
        is_arc = (abs(radii - np.hypot(u, v)) < 1e-6) & (abs(turn) > 1e-6)
        return np.asarray(radii * np.sign(turn) * is_arc)

    def track(self, cells: Integers) -> Points:
        """Along the middle of each ring, and from ring to ring through the middle of the door."""
        tails, heads = cells[:-1], cells[1:]
        doors = self._turns(np.where(tails[:, :1] > heads[:, :1], tails, heads), 0.5)
        is_clockwise = (tails[:, 1] + 1) % self._count(tails[:, 0]) == heads[:, 1]
        doors = np.where(tails[:, 0] == heads[:, 0], self._turns(tails, is_clockwise), doors)
        first, last = self._turns(cells[[0, -1]], 0.5)
        turns = np.concatenate([[first], doors.repeat(2), [last]])
        return self._points(_middle_radius(cells[:, 0]).repeat(2), turns)

    def numbers_at(self, x: Points, y: Points) -> Integers:
        x, y = x - self._radius, y - self._radius
        rings = (np.sqrt(x * x + y * y) + (1 - _CENTRE_RADIUS)).astype(np.int32)
        counts = self._count(rings)
        places = ((0.5 - np.arctan2(x, y) / math.tau) * counts).astype(np.int32)
        return self._numbers([rings, np.minimum(places, counts - 1)])

    @property
    def _radius(self) -> float:
        return self.shape[0] - 1 + _CENTRE_RADIUS

    def _count(self, rings: Integers) -> Integers:
        """The cells in these rings. Beyond the last, there would be as many as in that."""
        return self.counts.take(rings, mode="clip")

    def _turns(self, cells: Integers, part: Any) -> Points:
        """How far round the circle, from 0 to 1, lies this part of the way through each cell."""
        return np.asarray((cells[..., 1] + part) / self._count(cells[..., 0]))

    def _points(self, radii: Points, turns: Points) -> Points:
        ways = np.stack([np.sin(math.tau * turns), -np.cos(math.tau * turns)], axis=-1)
        return np.asarray(self._radius + radii[..., None] * ways)

    def _row_kinds(self) -> Integers:
        """The rings on either side of a doubling are each of a kind of their own."""
        doubles = np.diff(self.counts, prepend=0, append=0) != 0
        return np.cumsum(doubles[:-1] | doubles[1:] | np.roll(doubles[:-1], 1))

    def _numbers(self, axes: list[Integers]) -> Integers:
        return np.where(axes[1] < self._count(axes[0]), super()._numbers(axes), NOWHERE)

    def _shifted(self, axes: list[Integers], direction: int) -> list[Integers]:
        rings, places = axes
        count = self._count(rings)
        has_side = places < count
        if direction == _INWARD:
            moved = [rings - 1, places * self._count(rings - 1) // count]
        elif direction in (_CLOCKWISE, _ANTICLOCKWISE):
            moved = [rings, (places + (1 if direction == _CLOCKWISE else -1)) % count]
        else:
            children, child = self._count(rings + 1) // count, direction - _OUTWARD
            moved, has_side = [rings + 1, places * children + child], has_side & (child < children)
        from_centre = 1, (direction + 1) % self.sides
        return [
            np.where(has_side, np.where(rings == 0, spoke, axis), NOWHERE)
            for spoke, axis in zip(from_centre, moved, strict=True)
        ]


def _cells_in(rings: Integers) -> Integers:
    """1, 5, 10, 20, 20, 40 and so on."""
    doublings = np.frexp(np.maximum(rings, 1) * _CELLS_PER_RING // 5)[1].astype(np.int64) - 1
    return np.where(rings > 0, 5 << doublings, 1)


def _middle_radius(rings: Integers) -> Points:
    return np.where(rings > 0, rings + _CENTRE_RADIUS - 0.5, 0)
