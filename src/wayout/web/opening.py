"""The ways to a new document: files, typed text, an empty grid and a generated maze."""

import os
from pathlib import Path
from typing import Any

import numpy as np

import wayout
from wayout.core.grids import check_shape
from wayout.core.maze import Maze
from wayout.core.tilings import Round
from wayout.errors import MazeError
from wayout.formats.sources import Upload
from wayout.web.document import Document, check_size

Files = dict[str, bytes]

_READ_OPTIONS = (
    "wall", "start_symbol", "goal_symbol", "costs", "sides",
    "tiling", "wrap", "graph", "directed", "unknown", "cells",
)  # fmt: skip
_CHECKBOXES = {"costs", "wrap", "graph", "directed", "cells"}


class Opener:
    """Keeps what was last offered, even if it was refused, to read it again with other options."""

    def __init__(self, named: Path | None = None) -> None:
        self._last: Path | Files | None = named

    def read(self, files: Files, form: dict[str, str]) -> Document:
        """The maze in one file, or in a ROS map's two. With no files, the last ones are meant."""
        self._last = offered = files or self._last
        options: dict[str, Any] = {name: form[name] for name in _READ_OPTIONS if form.get(name)}
        options |= dict.fromkeys(options.keys() & _CHECKBOXES, True)  # a form sends "on"
        if offered is None:
            raise MazeError("no file has been opened yet; choose one")
        if isinstance(offered, Path):
            return Document.of(wayout.read(offered, **options), offered.name)
        maps = [name for name in offered if name.lower().endswith((".yaml", ".yml"))]
        name, *others = maps or offered
        if others:
            raise MazeError("these are several files; open one, or a ROS map with its picture")
        return Document.of(wayout.read(Upload(offered[name], offered), **options), name)


def blank(rows: int = 21, cols: int = 35, tiling: str = "square") -> Document:
    """An empty grid, with its ends well within it so that walls can be drawn round them."""
    shape = _shape(rows, cols, tiling)
    maze = Maze(np.zeros(shape, np.bool_), tiling=tiling)
    if tiling != Round.name:
        maze = maze.with_ends((rows // 2, cols // 5), (rows // 2, cols - 1 - cols // 5))
    return Document.of(maze.with_ends(maze.start, maze.goals), "Empty grid", is_read=False)


def generated(
    rows: int, cols: int, tiling: Any, method: Any, loops: float, seed: int | None, **outline: Any
) -> Document:
    _shape(rows, cols, tiling)
    seed = int.from_bytes(os.urandom(2)) if seed is None else seed
    across = None if tiling == Round.name else cols
    maze = wayout.generate(rows, across, method, seed, loops, tiling=tiling, **outline)
    return Document.of(maze, f"{method}-{seed}", is_read=False)


def _shape(rows: int, cols: int, tiling: str) -> tuple[int, int]:
    check_shape(rows, cols)
    shape = Round.shape_of(rows) if tiling == Round.name else (rows, cols)
    check_size(shape, tiling == "square")
    return shape
