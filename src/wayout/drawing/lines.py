"""Straight lines and arcs, many at a time. Points are (x, y)."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from wayout.core.grids import Floats, Mask
from wayout.core.tilings import Integers, Points

_SAME = 1e-4  # pixels; points that lie closer are one
_SECTORS = 12  # merged arcs end at each twelfth of a turn, so that a Bézier curve fits them
_SAG = 0.05  # pixels by which a chord may miss its arc


class Lines(NamedTuple):
    """Each runs from its tail to its head. An arc is the shorter one between them."""

    tails: Points
    heads: Points
    radii: Floats  # 0 if straight, negative if anticlockwise

    @classmethod
    def between(cls, tails: Points, heads: Points) -> Lines:
        """Straight lines."""
        tails, heads = tails.reshape(-1, 2), heads.reshape(-1, 2)
        return cls(tails, heads, np.zeros(len(tails)))

    @classmethod
    def through(cls, points: Points) -> Lines:
        """Straight lines from each point to the next, in one row of points or in several."""
        return cls.between(points[..., :-1, :], points[..., 1:, :])

    @classmethod
    def joined(cls, parts: Iterable[Lines]) -> Lines:
        nothing = cls.through(np.empty((0, 2)))
        return cls(*map(np.concatenate, zip(nothing, *parts, strict=True)))

    @property
    def lengths(self) -> Floats:
        """Straight from tail to head."""
        return np.asarray(np.hypot(*(self.heads - self.tails).T))

    @property
    def breaks(self) -> Mask:
        """True for each line that does not begin where the one before it ends."""
        breaks = np.ones(len(self.tails), np.bool_)
        gaps = abs(self.tails[1:] - self.heads[:-1])
        breaks[1:] = gaps[:, 0] + gaps[:, 1] > _SAME
        return breaks

    @property
    def angles(self) -> Floats:
        """How far each arc turns, in radians, with the sign of its radius; 0 if straight."""
        sines = np.zeros(len(self.radii))
        np.divide(self.lengths, 2 * self.radii, out=sines, where=self.radii != 0)
        return np.asarray(2 * np.arcsin(sines.clip(-1, 1)))

    def only(self, chosen: Mask | Integers) -> Lines:
        return Lines(*(part[chosen] for part in self))

    def scaled(self, factor: float) -> Lines:
        return self if factor == 1 else Lines(*(part * factor for part in self))

    def solid(self) -> Lines:
        """Those that have a length."""
        return self.only(self.lengths > _SAME)

    def merged(self, centre: Points) -> Lines:
        """The same drawing, in which lines that continue each other are one.

        Arcs bend round `centre`.
        """
        is_arc = self.radii != 0
        way, place = self.heads - self.tails, self.tails - centre
        backwards = np.where(is_arc, self.radii < 0, way @ (1, 1e-3) < 0)[:, None]
        tails = np.where(backwards, self.heads, self.tails)
        lines = Lines(tails, self.tails + self.heads - tails, abs(self.radii))
        (dx, dy), (x, y) = (lines.heads - tails).T / self.lengths, (place + way / 2).T
        turns = np.arctan2(y, x) / (2 * np.pi) if is_arc.any() else 0 * x
        # Lines of one family share a direction and an offset; arcs, a sector and a radius.
        family = np.where(is_arc, np.floor(turns * _SECTORS) + 2 * _SECTORS, dy + dx / 3).round(6)
        offset = np.where(is_arc, lines.radii, x * dy - y * dx).round(2)
        order = np.lexsort((np.where(is_arc, turns, x * dx + y * dy), offset, family))
        lines = lines.only(order)
        first = lines.breaks | (np.diff(family[order], prepend=np.nan) != 0)
        return Lines(lines.tails[first], lines.heads[np.roll(first, -1)], lines.radii[first])

    def cut(self, counts: Integers) -> Lines:
        """Each line as so many straight pieces of one length."""
        owners = np.arange(len(counts)).repeat(counts)
        numbers = np.arange(len(owners)) - (counts.cumsum() - counts)[owners]
        lines, pieces = self.only(owners), counts[owners]
        return Lines.between(lines.at(numbers / pieces), lines.at((numbers + 1) / pieces))

    def straightened(self, longest: float = np.inf) -> Lines:
        """Straight pieces, none longer than `longest`, that look like these lines."""
        chords = np.sqrt(8 * _SAG * abs(self.radii))
        limits = np.where(self.radii != 0, np.minimum(chords, longest), longest)
        counts = np.ceil(self.lengths / limits).astype(np.intp).clip(1)
        return self.cut(counts) if counts.max(initial=1) > 1 else self

    def dashed(self, dash: float) -> Lines:
        """Dashes about this long, with one at each end of each line."""
        counts = 2 * np.round(self.lengths / (2 * dash)).astype(np.intp) + 1
        is_odd = (np.arange(counts.sum()) - (counts.cumsum() - counts).repeat(counts)) % 2 == 1
        return self.cut(counts).only(~is_odd)

    def at(self, shares: Floats) -> Points:
        """The point that lies this share of the way along each line."""
        chords = self.heads - self.tails
        if not self.radii.any():
            return np.asarray(self.tails + chords * shares[:, None])
        # The chord to that point is the whole chord, turned and shortened.
        angles = self.angles
        scales = shares * np.sinc(shares * angles / (2 * np.pi)) / np.sinc(angles / (2 * np.pi))
        return np.asarray(self.tails + turned(chords, (shares - 1) * angles / 2) * scales[:, None])


def turned(vectors: Points, angles: Floats | float) -> Points:
    """The vectors, turned clockwise on paper."""
    x, y, cos, sin = vectors[..., 0], vectors[..., 1], np.cos(angles), np.sin(angles)
    return np.stack([x * cos - y * sin, x * sin + y * cos], axis=-1)


def arrowheads(tips: Points, ways: Points, size: float) -> Lines:
    """Two barbs of this length at each tip, which point the given way."""
    back = -size * ways / np.hypot(*ways.T)[..., None]
    spread = np.radians(40)
    barbs = tips + turned(back, spread), tips, tips + turned(back, -spread)
    return Lines.through(np.stack(barbs, axis=-2))
