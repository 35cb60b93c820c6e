"""A*'s estimate of the cost still to come. It is never too high."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from wayout.core.grids import Cell
from wayout.kernels import helper, short, signed, unsigned
from wayout.search.moves import Rules
from wayout.search.network import Array, Fold

# More goals than this are taken as the one box round them all.
_MAX_TARGETS = 16

LANDMARKS = 16


class Guide(NamedTuple):
    boxes: Array  # round the goals: rows of (top, left, bottom, right)
    least_cost: float
    extra: float  # how much longer the way to a diagonal neighbour is than a step


class Bearings(NamedTuple):
    table: Array  # each node's distance from each landmark, in units, rounded down
    bounds: Array  # two rows: the least and the most that the goal's may be
    unit: float


def guide_to(goals: Sequence[Cell], rules: Rules, least_cost: float) -> Guide:
    """Manhattan distance for 4 moves and octile for 8, at the least cost of any cell."""
    boxes = [goal + goal for goal in goals]
    if len(boxes) > _MAX_TARGETS:
        rows, cols = zip(*goals, strict=True)
        boxes = [(min(rows), min(cols), max(rows), max(cols))]
    return Guide(np.array(boxes, np.int64), least_cost, rules.corner_length - 1)


@helper
def estimate(guide: Guide | None, fold: Any, places: Any, bearings: Any, node: int) -> float:
    return max(open_distance(guide, fold, places, node), _by_landmarks(bearings, node))


@helper
def open_distance(guide: Guide | None, fold: Any, places: Array | None, node: int) -> float:
    """The cost to the nearest goal if nothing were in the way."""
    if guide is None:
        return 0.0
    boxes, least_cost, extra = guide
    row, col = _cell_of(fold, places, node)
    nearest = np.inf
    for i in range(len(boxes)):
        down = max(boxes[i, 0] - row, row - boxes[i, 2], 0)
        across = max(boxes[i, 1] - col, col - boxes[i, 3], 0)
        nearest = min(nearest, span(down, across, extra))
    return nearest * least_cost


@helper
def span(down: int, across: int, extra: float) -> float:
    """The length of the shortest way over open ground."""
    return max(down, across) + extra * min(down, across)


@helper
def _cell_of(fold: Fold | None, places: Array | None, node: int) -> Cell:
    if places is not None:
        return signed(places[unsigned(node), 0]), signed(places[unsigned(node), 1])
    if fold is not None:
        bits, height = fold
        strip = int(((node >> bits) + 0.5) * (1 / height))  # exact, and quicker than dividing
        return (node >> bits) - strip * height - 1, (strip << bits) + (node & (1 << bits) - 1) - 1
    return 0, 0


@helper
def _by_landmarks(bearings: Bearings | None, node: int) -> float:
    """The triangle inequality: two nodes are at least as far apart as their distances differ."""
    if bearings is None:
        return 0.0
    table, bounds, unit = bearings
    gap = short(0)
    for i in range(LANDMARKS):
        distance = table[unsigned(node), i]
        gap = max(gap, max(short(bounds[0, i] - distance), short(distance - bounds[1, i])))
    return gap * unit
