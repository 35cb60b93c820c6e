"""A maze for a page: where its cells lie, its walls and costs, and the lines between its cells.

All of it comes from the tiling, in the tiling's units. A spot is the number of a cell.
"""

import base64
import io
import math
from typing import Any

import numpy as np

from wayout.core.maze import Maze
from wayout.core.tilings import NOWHERE, Integers, Points, Round, Square, Tiling
from wayout.drawing.figure import doors
from wayout.drawing.marks import Marks, jumps_along
from wayout.drawing.shading import cost_levels
from wayout.drawing.walls import drawn_walls, solid_cells
from wayout.replay.packing import packed
from wayout.replay.scenery import DEAREST_SHADE, backdrop_of

_UNIT = 256  # points go to the page as whole numbers, so many to a corridor's width

# A cell's ground is how far the wall's colour darkens it, of 255. One value stands for no cell.
_OUTSIDE, _MASKED_FLOOR, _SOLID = 254, 12, 255

_MOST_COSTS_WRITTEN = 250_000  # cells
_PICTURE_SIDE = _ATLAS_SIDE = 1500  # pixels
_ATLAS_PITCHES = 1.5, 6  # the least finds every cell, and the most is as fine as is ever shown


def maze_data(maze: Maze, ends: Marks) -> dict[str, Any]:
    """What cells.js, tints.js, walls.js and grid.js draw."""
    tiling = maze.tiling
    facts, arrays = cell_data(maze)
    facts |= {
        "start": _spots(tiling, ends.starts)[0],
        "goals": _spots(tiling, ends.goals),
        "links": [_spots(tiling, link[:2]) for link in maze.links],
        "outside": _OUTSIDE,
        "solid": _SOLID,
    }
    arrays["ground"] = _ground(maze)
    if picture := backdrop_of(maze):
        picture.thumbnail((_PICTURE_SIDE, _PICTURE_SIDE))
        picture.save(file := io.BytesIO(), "jpeg")
        facts["picture"] = f"data:image/jpeg;base64,{base64.b64encode(file.getvalue()).decode()}"
        arrays["ground"][:] = 0
    if maze.thin:
        arrays["walls"] = _walls(maze, ends)
    if maze.costs is not None and tiling.size <= _MOST_COSTS_WRITTEN:
        arrays["costs"] = maze.costs
    if not isinstance(tiling, Square):
        arrays["atlas"] = _atlas(tiling)
        facts["atlasSize"] = arrays["atlas"].shape[::-1]
    return facts | packed(**arrays)


def cell_data(maze: Maze) -> tuple[dict[str, Any], dict[str, Any]]:
    """The facts and the arrays from which cells.js knows where the cells lie."""
    tiling, (rows, cols) = maze.tiling, maze.shape[-2:]
    facts = {"rows": rows, "cols": cols, "size": tiling.size, "extent": tiling.extent}
    facts |= {"sides": tiling.sides, "isRound": isinstance(tiling, Round), "unit": _UNIT}
    if isinstance(tiling, Square):  # the page works those out
        return facts, {}
    cells = tiling.cells(np.arange(tiling.size))
    is_cell = True if maze.outside is None else ~maze.outside.ravel()
    middles, corners = tiling.middles(cells), tiling.outlines(cells)
    facts["sides"] = corners.shape[1]  # a cube has only four within its floor
    return facts, {"middles": _listed(middles) * is_cell, "corners": _listed(corners) * is_cell}


def line_data(maze: Maze, tails: Integers, heads: Integers) -> tuple[dict[str, Any], Integers]:
    """How to draw the step from each tail to its head: some facts, and the points on the way.

    `leaps` has those that are no short line: for a step that wraps, its way to the edge.
    """
    tiling = maze.tiling
    pairs = np.stack([tails, heads], axis=1).reshape(-1, 2)  # every second step is one of these
    jumps, exits = jumps_along(maze, pairs)
    is_step = (jumps % 2 == 0) & (tails != heads).any(axis=1)[jumps // 2]
    leaps: dict[int, list[float]] = {}
    for way in np.unique(exits).tolist():
        steps = jumps[is_step & (exits == way)] // 2
        ways = doors(tiling, tails[steps], way) - tiling.middles(tails[steps])
        parts = ways[:, : 2 * (way != NOWHERE)].round(3).tolist()
        leaps.update(zip(steps.tolist(), parts, strict=True))
    # Between its ends a track has so many points for each step; none if it joins the middles.
    count = len(tiling.track(pairs[:2])) - 2
    points = tiling.track(np.vstack([pairs, pairs[:1]]))[1:-1] if count else np.empty((0, 2))
    vias = points.reshape(len(pairs), count, 2)[::2]
    return {"leaps": leaps, "viaCount": count}, _listed(vias)


def _spots(tiling: Tiling, cells: Any) -> list[int]:
    spots: list[int] = tiling.numbers(np.array(cells)).tolist()
    return spots


def _listed(points: Points) -> Integers:
    """All x before all y, with those of one cell after another, which differ least."""
    return np.rint(points.T * _UNIT).astype(np.int32)


def _ground(maze: Maze) -> Integers:
    ground = np.zeros(maze.shape, np.uint8)
    if maze.costs is not None:
        ground = cost_levels(maze.costs, DEAREST_SHADE) - np.uint8(1)
    if maze.outside is not None:
        ground += np.uint8(_MASKED_FLOOR * (not maze.thin))  # or nothing would show the outline
        ground[maze.outside] = _OUTSIDE
    ground[solid_cells(maze)] = _SOLID
    return ground


def _walls(maze: Maze, ends: Marks) -> Integers:
    """A bit for each side of each cell. A wall that two cells share goes to one of them."""
    walls = drawn_walls(maze, ends).ravel()
    has_walls, numbers = np.append(walls != 0, False), np.arange(len(walls), dtype=np.int32)
    for side, others in enumerate(type(maze.tiling)(maze.shape).neighbours().T):
        walls &= ~((has_walls[others] & (others < numbers)).view(np.uint8) << side)
    return walls


def _atlas(tiling: Tiling) -> Integers:
    """The spot at each pixel of an image of the whole, for when cells are too many to outline."""
    pitch = np.clip(_ATLAS_SIDE / max(tiling.extent), *_ATLAS_PITCHES)
    counts = [math.ceil(side * pitch) for side in tiling.extent]
    x, y = ((np.arange(n) + 0.5) * side / n for n, side in zip(counts, tiling.extent, strict=True))
    return tiling.numbers_at(x, y[:, None])
