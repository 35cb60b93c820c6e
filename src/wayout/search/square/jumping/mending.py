"""Landmarks for a maze that changes.

Their bound holds as long as no step changes a landmark's distance by more than its length. A new
wall cannot break that. An opening can, and is mended by lowering distances outward from it. While
that is under way the search goes without them.
"""

from typing import Any, NamedTuple

import numpy as np

from wayout.kernels import absent, helper, kernel, short, signed, unsigned
from wayout.search.algorithms.network import ROOT_TWO, Array
from wayout.search.square.jumping.wall_bits import WallBits, is_wall

_LANDMARKS = 16

# Whole lengths for a straight and a diagonal step. The truest pair that keeps a maze's distances
# within 16 bits is taken, and any distance past that counts as the same.
_LENGTHS = ((29, 41), (12, 17), (5, 7), (2, 3))
_FAR = 2**15 - 64

# Mending is paid for, cell by cell, with the visits that the landmarks save. While they save none
# it gets this share of each search's visits. No call spends more than a share of the maze.
_SHARE_WHILE_STALE, _MOST_PER_CELL = 0.02, 0.1

_HEAD, _TAIL = 0, 1


class Potentials(NamedTuple):
    distances: Array  # a row for each node, a column for each landmark
    unit: Array  # one number: the length that a distance of 1 stands for; 0 while they are stale


class _Pending(NamedTuple):
    """The nodes whose neighbours may have too great a distance."""

    nodes: Array  # a ring
    ends: Array  # its head and its tail
    is_listed: Array


NO_LANDMARKS = Potentials(absent(np.int16, 2), absent(np.float64))


@helper
def bound(potentials: Potentials, node: int, goal: int) -> float:
    distances, unit = potentials
    if not (len(distances) and unit[0]):
        return 0.0
    gap = short(0)
    for i in range(_LANDMARKS):
        here, there = distances[unsigned(node), i], distances[unsigned(goal), i]
        gap = max(gap, max(short(here - there), short(there - here)))
    return float(gap * unit[0])


class MendedLandmarks:
    def __init__(self, walls: WallBits, near: Array, usual_visits: float) -> None:
        """Spread them over the part of the maze round a cell. Without them, a search takes about
        `usual_visits`."""
        self._walls, self._usual_visits = walls, usual_visits
        size = self._size = 8 * len(walls.bits)
        ring = np.empty(1 << size.bit_length(), np.uint32)
        self._pending = _Pending(ring, np.zeros(2, np.int64), np.zeros(size, np.bool_))
        self.potentials = Potentials(np.full((size, _LANDMARKS), _FAR, np.int16), np.zeros(1))
        distances = self.potentials.distances

        self._lengths = _LENGTHS[-1]
        self._spread(walls.origin + near[0] * walls.stride + near[1], 0)
        nearest = np.where(distances[:, 0] < _FAR, distances[:, 0], -1)
        steps = 2 * int(nearest.max()) // self._lengths[0]  # no two cells lie farther apart
        self._lengths = next((pair for pair in _LENGTHS if steps * pair[0] < _FAR), _LENGTHS[-1])
        distances[:, 0] = _FAR
        for column in range(_LANDMARKS):
            self._spread(int(nearest.argmax()), column)
            own = distances[:, column]
            nearest = np.minimum(nearest, own) if column else np.where(nearest < 0, -1, own)
        self._unit = min(1 / self._lengths[0], ROOT_TWO / self._lengths[1])
        self._most = self._credit = _MOST_PER_CELL * size
        self.potentials.unit[0] = self._unit

    def note(self, cells: Array) -> None:
        """Take in changes to these cells."""
        if _list_round(len(cells), self._walls, self._pending, cells):
            self.potentials.unit[0] = 0
            self.mend(0)

    def mend(self, visits: int) -> None:
        """Go on with any mending, after a search that took so many visits."""
        unit: Any = self.potentials.unit.data
        if unit[0]:
            self._credit = min(self._credit + self._usual_visits - visits, self._most)
            return
        self._credit += _SHARE_WHILE_STALE * visits
        done, is_sound = self._lower(int(max(self._credit, 0)) + 16)
        self._credit = max(self._credit - done, 0)
        unit[0] = self._unit * is_sound

    def _spread(self, node: int, column: int) -> None:
        self.potentials.distances[node, column] = 0
        self._pending.nodes[0], self._pending.ends[:] = node, (0, 1)
        while not self._lower(self._size)[1]:
            pass

    def _lower(self, most: int) -> tuple[int, bool]:
        return _lower(
            most, self._walls, self.potentials.distances, self._pending, self._lengths, most
        )


@helper
def _add(pending: _Pending, tail: int, node: int, is_due: bool) -> int:
    is_new = is_due & (not pending.is_listed[unsigned(node)])
    pending.nodes[unsigned(tail & len(pending.nodes) - 1)] = node
    pending.is_listed[unsigned(node)] |= is_due
    return tail + is_new


@kernel
def _list_round(walls: WallBits, pending: _Pending, cells: Array) -> bool:
    """List the nodes round each cell that is now open. True if there are any."""
    tail = signed(pending.ends[_TAIL])
    for i in range(len(cells)):
        node = walls.origin + cells[i, 0] * walls.stride + cells[i, 1]
        for j in range(0 if is_wall(walls, node) else 9):
            tail = _add(pending, tail, node + (j // 3 - 1) * walls.stride + j % 3 - 1, True)
    pending.ends[_TAIL] = tail
    return bool(tail > pending.ends[_HEAD])


@kernel
def _lower(
    walls: WallBits, distances: Array, pending: _Pending, lengths: tuple[int, int], most: int
) -> tuple[int, bool]:
    """Bellman-Ford for all landmarks at once. Returns the nodes done, and if that was all."""
    first, tail, stride = signed(pending.ends[_HEAD]), signed(pending.ends[_TAIL]), walls.stride
    head = first
    while head < tail and head < first + most:
        node = signed(pending.nodes[unsigned(head & len(pending.nodes) - 1)])
        head += 1
        pending.is_listed[unsigned(node)] = False
        if is_wall(walls, node):
            continue
        for j in range(9):
            down, right = (j // 3 - 1) * stride, j % 3 - 1
            other = node + down + right
            if j == 4 or is_wall(walls, node + down) | is_wall(walls, node + right) | is_wall(
                walls, other
            ):
                continue
            length, gain = short(lengths[0] if j & 1 else lengths[1]), short(0)
            for i in range(_LANDMARKS):
                gain = max(
                    gain, short(distances[unsigned(other), i] - distances[unsigned(node), i])
                )
            if gain > length:
                for i in range(_LANDMARKS):
                    through = short(distances[unsigned(node), i] + length)
                    distances[unsigned(other), i] = min(distances[unsigned(other), i], through)
                tail = _add(pending, tail, other, True)
    pending.ends[_HEAD], pending.ends[_TAIL] = head, tail
    return head - first, head == tail
