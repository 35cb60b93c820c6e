"""The colour that a search has given each cell, at one step after another."""

from typing import Any

import numpy as np

from wayout.drawing.palette import Colour
from wayout.drawing.shading import Levels, Shading
from wayout.search.exploring.steps import Exploration, Step

# Apart in lightness as well as in hue, and all lighter than the route that crosses them.
TINTS: dict[str, Colour] = {
    "visited": (188, 218, 246),
    "waiting": (255, 200, 70),  # in the stack or the queue
    "current": (232, 112, 180),
}
_VISITED, _WAITING, _CURRENT = range(1, len(TINTS) + 1)


class Painter:
    """Shades a search's steps, in rising order. Each `pool`×`pool` cells share one level."""

    def __init__(self, search: Exploration[Any, Any], shape: tuple[int, ...], pool: int = 1):
        self._search, self._pool = search, pool
        self._visited: Levels = np.zeros([-(-side // pool) for side in shape], np.uint8)
        self._painted = 0

    def shade(self, number: int) -> tuple[Step[Any], Shading]:
        """A step, or the last one if the search is over by then, and the state after it."""
        search, trace = self._search, self._search.trace
        step = search[min(number, len(search) - 1)]
        self._paint(self._visited, trace.places[self._painted : step.explored], _VISITED)
        self._painted = step.explored
        levels = self._visited.copy()
        self._paint(levels, trace.pushes.places[search.pushes_at(step.number)], _WAITING)
        if step.number < len(search) - 1:
            # Backing out of a cell returns to the one before it.
            visit = trace.subjects[step.number]
            here = trace.parents[visit] if step.kind == "back" else visit
            self._paint(levels, trace.places[here], _CURRENT)
        return step, Shading(levels, list(TINTS.values()))

    def _paint(self, levels: Levels, cells: Any, level: int) -> None:
        levels[tuple(cells.T // self._pool)] = level


def tally(search: Exploration[Any, Any], step: Step[Any]) -> str:
    """The counters that go under a frame."""
    visited = f"{step.explored:,} visited"
    if step.number < len(search) - 1:
        return visited
    if search.route is None:
        return f"{visited}, no route"
    steps, cost = search.route.steps, search.route.cost
    return f"{visited}, route of {steps:,}" + (f", cost {cost:.5g}" if cost != steps else "")


def waiting(
    search: Exploration[Any, Any], step: Step[Any], width: int, spelling: str = "{},{}"
) -> str:
    """The top of the stack or the front of the queue, as far as there is room."""
    name, cells = (
        ("stack", step.stack[::-1]) if search.method == "dfs" else ("queue", step.frontier)
    )
    line = f"{name} of {len(cells)}:"
    for row, col in cells:
        if len(longer := f"{line} {spelling.format(row, col)}") > width - 4:
            return f"{line} ..."
        line = longer
    return line if cells else f"{name} empty"
