"""What a replay shows of a maze being made. Step 0 is before the first change."""

from typing import Any, NamedTuple

import numpy as np

from wayout.core.maze import Maze
from wayout.core.tilings import Integers
from wayout.drawing.marks import Marks
from wayout.drawing.shading import Shading
from wayout.generators.construction import Construction
from wayout.replay.geometry import maze_data
from wayout.replay.packing import packed
from wayout.replay.tints import TINTS

# Each method's name, and its rule.
METHODS = {
    "backtracker": ("Backtracker", "Digs on from the newest cell that has a walled-in neighbour."),
    "prim": ("Prim", "Digs on from any cell that has a walled-in neighbour."),
    "kruskal": ("Kruskal", "Opens walls in random order, where they part two regions."),
    "wilson": ("Wilson", "Lays walls along random walks, with their loops erased."),
    "eller": ("Eller", "Joins cells row by row, and leads each region on down."),
    "division": ("Recursive division", "Splits each chamber by a wall with one door."),
}
_RAISE_WALLS = ("wilson", "division")


class Still(NamedTuple):
    maze: Maze
    shading: Shading
    tally: str
    story: str


def still(construction: Construction, step: int) -> Still:
    """The maze after a step: walled-in cells are grey, and the two at the change stand out."""
    levels = (_opened_at(construction) > step).astype(np.uint8)
    if 0 < step < len(construction):
        levels.flat[construction.log[step - 1, [0, 2]]] = 2
    opened = int(construction.log[:step, 4].sum())
    return Still(
        construction.after(step),
        Shading(levels, [TINTS["filled"], TINTS["current"]]),
        f"{opened:,} opened, {step - opened:,} raised",
        str(construction[step - 1]) if step else "begin",
    )


def page_data(construction: Construction, ends: Marks) -> dict[str, Any]:
    """What construction.js draws."""
    heading, rule = METHODS[construction.method]
    columns = zip(("spots", "sides", "others", "backs", "opens"), construction.log.T, strict=True)
    arrays = packed(openedAt=_opened_at(construction), **dict(columns))
    return {
        "maze": maze_data(construction.after(0), ends),
        "searches": [],
        "construction": {"heading": heading, "rule": rule} | arrays,
    }


def _opened_at(construction: Construction) -> Integers:
    """For each cell, the step from which it is no longer walled in."""
    steps = np.zeros(construction.maze.shape, np.int32)
    if construction.method not in _RAISE_WALLS:
        cells, first = np.unique(construction.log[:, [0, 2]], return_index=True)
        steps.flat[cells] = first // 2 + 1
    return steps
