"""The colour that a search has given each cell, at one step after another."""

from typing import Any

import numpy as np

from wayout.drawing.palette import Colour
from wayout.drawing.shading import Levels, Shading
from wayout.search.algorithms.network import Array
from wayout.search.algorithms.tree import BACK, FILL, TURN, VISIT_BACKWARD
from wayout.search.exploring.steps import Exploration, Step
from wayout.search.exploring.trace import Trace

# Apart in lightness as well as in hue, and all lighter than the route that crosses them.
TINTS: dict[str, Colour] = {
    "visited": (188, 218, 246),
    "waiting": (255, 200, 70),  # in the stack or the queue
    "current": (232, 112, 180),
    "backward": (196, 232, 178),  # visited from the goal
    "filled": (176, 172, 166),
}
_VISITED, _WAITING, _CURRENT, _BACKWARD, _FILLED = range(1, len(TINTS) + 1)


def visit_tints(trace: Trace) -> Levels:
    """For each visit, the tint that it leaves, counted from 1."""
    kinds = trace.kinds[trace.entered]
    tints = np.select([kinds == VISIT_BACKWARD, kinds == FILL], [_BACKWARD, _FILLED], _VISITED)
    return tints.astype(np.uint8)


def standing(trace: Trace) -> Array:
    """For each step, the visit at which the search then stands; -1 once it has left the start."""
    visits = np.where(trace.kinds == BACK, trace.parents[trace.subjects], trace.subjects)
    # To turn back at some marks is to stay where the step before ended.
    moves = np.where(trace.kinds == TURN, 0, np.arange(len(visits), dtype=np.int32))
    return visits[np.maximum.accumulate(moves)]


class Painter:
    """Shades a search's steps, in rising order. Each `pool`×`pool` cells share one level."""

    def __init__(self, search: Exploration[Any, Any], shape: tuple[int, ...], pool: int = 1):
        self._search, self._pool = search, pool
        self._visited: Levels = np.zeros([-(-side // pool) for side in shape], np.uint8)
        self._painted = 0
        self._tints, self._standing = visit_tints(search.trace), standing(search.trace)

    def shade(self, number: int) -> tuple[Step[Any], Shading]:
        """A step, or the last one if the search is over by then, and the state after it."""
        search, trace = self._search, self._search.trace
        step = search[min(number, len(search) - 1)]
        made = slice(self._painted, step.explored)
        self._paint(self._visited, trace.places[made], self._tints[made])
        self._painted = step.explored
        levels = self._visited.copy()
        self._paint(levels, trace.pushes.places[search.pushes_at(step.number)], _WAITING)
        if step.number < len(search) - 1:
            self._paint(levels, trace.places[self._standing[step.number]], _CURRENT)
        return step, Shading(levels, list(TINTS.values()))

    def way(self, number: int) -> Array:
        """The cells by which the search came to where it stands after a step."""
        return np.array(self._search[self._search.trace.entered[self._standing[number]]].path)

    def _paint(self, levels: Levels, cells: Any, level: int | Levels) -> None:
        levels[tuple(cells.T // self._pool)] = level


def tally(search: Exploration[Any, Any], step: Step[Any]) -> str:
    """The counters that go under a frame."""
    visited = f"{step.explored:,} {'filled' if step.kind == 'fill' else 'visited'}"
    if step.number < len(search) - 1:
        return visited
    if search.route is None:
        return f"{visited}, {'gave up' if step.kind == 'gave up' else 'no route'}"
    steps, cost = search.route.steps, search.route.cost
    return f"{visited}, route of {steps:,}" + (f", cost {cost:.5g}" if cost != steps else "")


def waiting(
    search: Exploration[Any, Any], step: Step[Any], width: int, spelling: str = "{},{}"
) -> str:
    """The top of the stack or the front of the queue, as far as there is room."""
    if search.method == "wall":
        return f"{min(step.number, len(search) - 2):,} walked"
    if step.kind == "fill":  # its queue serves only the search through what is left
        return "no queue while filling"
    name, cells = ("stack", step.stack[::-1]) if search.has_stack else ("queue", step.frontier)
    line = f"{name} of {len(cells):,}:"
    for row, col in cells:
        if len(longer := f"{line} {spelling.format(row, col)}") > width - 4:
            return f"{line} ..."
        line = longer
    return line if cells else f"{name} empty"
