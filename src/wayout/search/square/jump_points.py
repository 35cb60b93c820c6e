"""Jump point search: A* for 8 moves of equal cost that queues only the cells where routes bend.

Of equally short routes it follows only those that take their diagonal steps first. They run
straight until they pass the corner of a wall, and with a bit for each cell, 56 cells of such a run
are tested at once. This is the method of Harabor and Grastien, "Improving jump point search"
(2014). It prepares nothing, so a change to the maze is a change to two bits.
"""

from typing import NamedTuple

import numpy as np

from wayout.core.grids import Cell
from wayout.core.maze import Maze
from wayout.core.moves import Rules
from wayout.kernels import (
    helper,
    highest_bit,
    kernel,
    lowest_bit,
    signed,
    stop_asked,
    unsigned,
    word_at,
)  # fmt: skip
from wayout.search.algorithms.bucket_queue import BUCKETS, BucketQueue, new_bucket_queue, put, take
from wayout.search.algorithms.network import ROOT_TWO, Array
from wayout.search.algorithms.tree import NO_ROOM, NO_ROUTE, QUEUED
from wayout.search.square.quick_path import QuickPath, add_leg, for_each_query

_REACH = 56  # the cells that fit in a word, wherever in its byte the first lies
_MARGIN = 8  # bytes of wall before and after all, since a whole word is read
_PER_BUCKET = 1.0
_ANY_DIRECTION = 4
_ROW, _COL, _PARENT = range(3)


class WallBits(NamedTuple):
    """A bit for each cell, set for a wall, with lines of wall all round."""

    bits: Array
    stride: int  # in bits, a multiple of 8
    origin: int  # the bit of the first cell


class JumpPoints(NamedTuple):
    """Those found so far, in that order. A cell's slot is in doubt unless its point confirms it."""

    slots: Array
    places: Array  # the row, the column and the parent of each
    costs: Array
    marks: Array  # twice the direction in which each was reached, and QUEUED


def _search_jump_points(
    walls: tuple[WallBits, WallBits], scratch: tuple[JumpPoints, BucketQueue, Array],
    start: Cell, goal: Cell, trail: Array,
) -> tuple[int, int]:  # fmt: skip
    (slots, places, costs, marks), queue, found = scratch
    stride = walls[0].stride
    for bucket in range(BUCKETS):
        queue.heads[bucket] = 0
    places[0, _ROW], places[0, _COL], costs[0] = start[0], start[1], 0.0
    slots[start[0] * stride + start[1]], marks[0] = 0, 2 * _ANY_DIRECTION | QUEUED
    floor = _octile(goal[0] - start[0], goal[1] - start[1])
    free, used = put(queue, 0, 0, 0, 0, 0.0)
    bucket, waiting, count, expanded, visits = 0, 1, 1, 0, 0
    last, worst = (0, 0.0) if start == goal else (NO_ROUTE, np.inf)

    while waiting and bucket < worst:
        if not queue.heads[bucket & (BUCKETS - 1)]:
            bucket += 1
            continue
        taken, removed, _, free = take(queue, bucket, free, marks, worst)
        waiting -= removed
        for i in range(taken):
            point, expanded = signed(queue.batch[i]), expanded + 1
            row, col = signed(places[unsigned(point), _ROW]), signed(places[unsigned(point), _COL])
            directions = _directions(walls[0], row, col, signed(marks[unsigned(point)]) >> 1)
            jumps, scanned = _jump_all(walls[0], walls[1], row, col, directions, goal, found)
            visits += scanned
            if max(count, waiting + 1) + jumps > len(costs) or stop_asked(expanded << 2 | 3):
                return NO_ROOM, visits
            for j in range(jumps):
                y, x = signed(found[j, 0]), signed(found[j, 1])
                cost = costs[unsigned(point)] + _octile(y - row, x - col)
                other = signed(slots[unsigned(y * stride + x)])
                if (
                    other >= count
                    or places[unsigned(other), _ROW] != y
                    or places[unsigned(other), _COL] != x
                ):
                    slots[unsigned(y * stride + x)] = count
                    other, count = count, count + 1
                elif costs[unsigned(other)] <= cost:
                    continue
                at = unsigned(other)
                places[at, _ROW], places[at, _COL], places[at, _PARENT] = y, x, point
                costs[at], marks[at] = cost, 2 * found[j, 2] | QUEUED
                rank = (cost + _octile(goal[0] - y, goal[1] - x) - floor) * _PER_BUCKET
                if y == goal[0] and x == goal[1]:
                    last, worst = other, rank
                else:
                    free, used = put(queue, bucket, free, used, other, rank)
                    waiting += 1

    steps = min(last, 0)
    while last > 0:
        parent = signed(places[last, _PARENT])
        down, right = (
            places[last, _ROW] - places[parent, _ROW],
            places[last, _COL] - places[parent, _COL],
        )
        steps, last = add_leg(trail, steps, down, right, True), parent
    return steps, max(visits, 1)


@helper
def _octile(down: int, right: int) -> float:
    return max(abs(down), abs(right)) + (ROOT_TWO - 1) * min(abs(down), abs(right))


@helper
def _is_wall(lines: WallBits, bit: int) -> int:
    return signed(lines.bits[unsigned(bit >> 3)]) >> (bit & 7) & 1


@helper
def _directions(rows: WallBits, row: int, col: int, arrival: int) -> int:
    """A bit for each direction in which to go on: ahead, and round any corner just passed."""
    if arrival == _ANY_DIRECTION:
        return 255
    here, sign = rows.origin + row * rows.stride + col, 1 - (arrival & 2)
    ahead, right = (sign * rows.stride, -sign) if arrival & 1 else (sign, sign * rows.stride)
    turns_right = _is_wall(rows, here - ahead + right) & ~_is_wall(rows, here + right)
    turns_left = _is_wall(rows, here - ahead - right) & ~_is_wall(rows, here - right)
    right_turn, left_turn = arrival + 1 & 3, arrival + 3 & 3
    return (
        (1 - _is_wall(rows, here + ahead)) << arrival
        | turns_right * (1 << right_turn | 16 << arrival)
        | turns_left * (17 << left_turn)
    )


@helper
def _jump_all(
    rows: WallBits, cols: WallBits, row: int, col: int, directions: int, goal: Cell, found: Array
) -> tuple[int, int]:
    """List the (row, col, direction) of each jump point in these directions.

    Returns their number, and that of the cells from which it has scanned.
    """
    count, scanned = 0, 1
    while directions:
        direction = lowest_bit(directions)
        directions &= directions - 1
        down, right = int(_STEPS[direction, 0]), int(_STEPS[direction, 1])
        y, x, is_diagonal = row, col, direction >= 4
        while True:
            if is_diagonal:
                here = rows.origin + y * rows.stride + x
                below = here + down * rows.stride
                if (
                    _is_wall(rows, here + right)
                    | _is_wall(rows, below)
                    | _is_wall(rows, below + right)
                ):
                    break
                y, x, scanned = y + down, x + right, scanned + 1
                if y == goal[0] and x == goal[1]:
                    found[count, 0], found[count, 1], found[count, 2] = y, x, 0
                    return count + 1, scanned
            if right:
                run = _jump(rows, y, x, right, goal[0], goal[1])
                found[count, 0], found[count, 1], found[count, 2] = y, x + run * right, 1 - right
                count += run > 0
            if down:
                run = _jump(cols, x, y, down, goal[1], goal[0])
                found[count, 0], found[count, 1], found[count, 2] = y + run * down, x, 2 - down
                count += run > 0
            if not is_diagonal:
                break
    return count, scanned


@helper
def _jump(
    lines: WallBits, line: int, place: int, sign: int, goal_line: int, goal_place: int
) -> int:
    """The steps along a line to the goal, or to just past a corner; 0 if a wall comes first."""
    bits, side = lines.bits, lines.stride >> 3
    at = begin = lines.origin + line * lines.stride + place
    stops = 0
    if sign > 0:
        while not stops:
            byte = at >> 3
            one, here, other = (
                word_at(bits, byte - side),
                word_at(bits, byte),
                word_at(bits, byte + side),
            )
            stops = (here | one << 1 & ~one | other << 1 & ~other) >> (at & 7) + 1 & (
                1 << _REACH
            ) - 1
            at += lowest_bit(stops) + 1 if stops else _REACH
    else:
        while not stops:
            byte = (at >> 3) - 7
            one, here, other = (
                word_at(bits, byte - side),
                word_at(bits, byte),
                word_at(bits, byte + side),
            )
            stops = (here | one >> 1 & ~one | other >> 1 & ~other) >> (at & 7) & (1 << _REACH) - 1
            at -= _REACH - highest_bit(stops) if stops else _REACH
    run, to_goal = (at - begin) * sign, (goal_place - place) * sign
    if line == goal_line and 0 < to_goal <= run:
        return to_goal
    return run * (1 - _is_wall(lines, at))


_STEPS = QuickPath.steps


def _walled_in(lines: int, length: int) -> WallBits:
    stride = (length >> 3) + 1
    bits = np.empty((lines + 2) * stride + 2 * _MARGIN, np.uint8)
    return WallBits(bits, 8 * stride, 8 * (_MARGIN + stride))


@kernel
def _pack(tiles: Array, rows: WallBits, cols: WallBits, spare: Array) -> None:
    """Eight rows at a time: a byte for each column is a byte of `cols`, and 8 of them transposed
    are a byte of `rows` for each row."""
    height, width = tiles.shape
    for lines in (rows, cols):
        for byte in range(len(lines.bits)):
            lines.bits[byte] = 255
    for top in range(0, height, 8):
        for col in range(width):
            spare[col] = 0
        for i in range(8):
            row, outside = min(top + i, height - 1), top + i >= height
            for col in range(width):
                spare[col] |= (tiles[unsigned(row), col] | outside) << i
        begin, stride = (cols.origin + top) >> 3, cols.stride >> 3
        for col in range(width):
            cols.bits[unsigned(begin + col * stride)] = spare[col]
        for i in range(min(8, height - top)):
            begin = (rows.origin + (top + i) * rows.stride) >> 3
            for byte in range(width + 7 >> 3):
                flags = word_at(spare, 8 * byte) >> i & _LOW_BITS
                flags |= flags >> 7
                flags |= flags >> 14
                rows.bits[unsigned(begin + byte)] = (flags | flags >> 28) & 255


_LOW_BITS = 0x0101010101010101


@kernel
def _repack(tiles: Array, rows: WallBits, cols: WallBits, cells: Array) -> None:
    for i in range(len(cells)):
        row, col = cells[i, 0], cells[i, 1]
        for lines, bit in ((rows, row * rows.stride + col), (cols, col * cols.stride + row)):
            byte = (lines.origin + bit) >> 3
            lines.bits[byte] = lines.bits[byte] & ~(1 << (bit & 7)) | tiles[row, col] << (bit & 7)


class JumpPointSearch(QuickPath):
    """For tiles of equal cost, 8 moves, and no cutting of corners."""

    search = staticmethod(for_each_query(_search_jump_points))
    work_per_visit = 1.0

    def __init__(self, maze: Maze, rules: Rules) -> None:
        super().__init__(maze, rules)
        height, width = maze.shape
        self.size = height * width
        self.ground = _walled_in(height, width), _walled_in(width, height)
        _pack(
            self.size // 2,
            maze.tiles,
            self.ground[0],
            self.ground[1],
            np.full(width + 8, 255, np.uint8),
        )

    def new_scratch(self, room: int) -> tuple[JumpPoints, BucketQueue, Array]:
        most_jumps = 8 * min(self.maze.shape) + 8
        count = room * (self.size // 4 + most_jumps)
        slots = np.empty(self.ground[0].stride * self.maze.shape[0], np.uint32)
        points = JumpPoints(
            slots, np.empty((count, 3), np.int32), np.empty(count), np.empty(count, np.uint8)
        )
        return points, new_bucket_queue(count + 1, 0, 1), np.empty((most_jumps, 3), np.int32)

    def update(self, cells: Array) -> None:
        _repack(len(cells), self.maze.tiles, self.ground[0], self.ground[1], cells)
