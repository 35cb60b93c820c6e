"""What the browser draws, as JSON. All places are points on the tiling's paper."""

import os
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wayout.core.graph import Graph
from wayout.core.grids import size_text
from wayout.core.maze import Maze
from wayout.core.open_steps import tails_of
from wayout.core.tilings import Cube, Round
from wayout.replay.geometry import cell_data
from wayout.replay.packing import packed
from wayout.web.document import Document, Origin

Json = dict[str, Any]
Layers = dict[str, NDArray[Any]]

# The kinds of cell, as in static/ground.js. A mended cell is floor that a picture shows as wall.
FLOOR, WALL, WATER, OUTSIDE, PAINTED, MENDED = range(6)


class Scene:
    """Remembers what the browser was last sent, and sends it only the changes."""

    def __init__(self) -> None:
        self._version = ""
        self._document: Document | None = None
        self._layers: Layers = {}

    def update(self, document: Document, seen: str | None) -> Json:
        """`seen` is the version that the browser has: another after a reload, or in another tab."""
        before = self._document if seen == self._version else None
        same_maze = self._document and self._document.maze is document.maze
        layers = self._layers if same_maze else _layers(document)
        update: Json = {"version": os.urandom(8).hex(), "ends": _ends(document)}
        if before and before.origin is document.origin and layers.keys() == self._layers.keys():
            update["changes"] = {} if same_maze else _changes(self._layers, layers)
        else:
            update["sheet"] = _sheet(document.origin)
            update["layers"] = packed(**layers)
        if isinstance(document.maze, Maze):
            update["links"] = [document.points(link[:2]).tolist() for link in document.maze.links]
        self._version, self._document, self._layers = update["version"], document, layers
        return update


def _ends(document: Document) -> list[Json | None]:
    """The start, or None while it is missing, and then the goals."""
    return [
        None if end is None else {"point": document.points([end])[0].tolist(), "name": str(end)}
        for end in (document.start, *document.goals)
    ]


def _sheet(origin: Origin) -> Json:
    """All that no edit changes."""
    maze, picture = origin.maze, origin.picture
    sheet: Json = {
        "id": origin.id,
        "name": origin.name,
        "isRead": origin.is_read,
        "notes": origin.notes,
        "extent": origin.extent,
    }
    if isinstance(maze, Graph):
        edges = tails_of(maze.first).tolist(), maze.heads.tolist(), maze.weights.tolist()
        return sheet | {
            "caption": f"{len(maze.nodes):,} nodes",
            "nodes": list(map(str, maze.nodes)),
            "positions": origin.positions.tolist(),
            "edges": list(zip(*edges, strict=True)),
        }
    tiling = maze.tiling
    size = f"{maze.shape[0]:,} rings" if isinstance(tiling, Round) else size_text(maze.shape)
    facts, arrays = cell_data(maze)
    sheet |= {"caption": size} | facts | packed(**arrays)
    if picture:
        candidates = tiling.middles(
            np.array([one.cell for one in picture.candidates]).reshape(-1, 2)
        )
        sheet["picture"] = {"corridor": picture.corridor, "candidates": candidates.tolist()}
    if isinstance(tiling, Cube):
        firsts = np.arange(maze.shape[0])[:, None] * (1, 0, 0)
        sheet["floors"] = (tiling.middles(firsts) - 0.5).tolist()
    return sheet


def _layers(document: Document) -> Layers:
    """For each cell its kind and, where the maze has them, its thin walls and its cost."""
    maze, original = document.maze, document.origin.maze
    if isinstance(maze, Graph) or isinstance(original, Graph):
        return {}
    kinds = maze.blocked.astype(np.uint8)
    if document.origin.picture:
        kinds[maze.blocked > original.blocked] = PAINTED
        kinds[maze.blocked < original.blocked] = MENDED
    if maze.water:
        kinds[~maze.water.blocked] = WATER
    if maze.outside is not None:
        kinds[maze.outside] = OUTSIDE
    layers: dict[str, Any] = {"kinds": kinds, "walls": maze.walls, "costs": maze.costs}
    return {name: values.ravel() for name, values in layers.items() if values is not None}


def _changes(before: Layers, after: Layers) -> Json:
    changed = {name: np.flatnonzero(before[name] != after[name]) for name in after}
    # JSON has no infinity, and the cost of a wall is never drawn.
    return {
        name: [at.tolist(), np.nan_to_num(after[name][at], posinf=1).tolist()]
        for name, at in changed.items()
    }
