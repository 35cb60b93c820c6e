"""Where walls, cells and marks lie in a picture, in pixels. PNG and SVG share it."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wayout.core.grids import Cell, Floats, Mask
from wayout.core.maze import Maze
from wayout.drawing.marks import Marks

_LARGEST_CELL = 32
_USUAL_SIDE = 1600
_LARGE_SIDE = 4000


class Layout(NamedTuple):
    pitch: int  # from one cell to the next
    wall: int  # the thickness of a thin wall; 0 in a tile maze
    margin: int

    @classmethod
    def of(cls, maze: Maze, pitch: int | None = None) -> Layout:
        """The layout with cells of this size, or of a size that suits the maze."""
        side = max(maze.shape)
        if not maze.thin:
            return cls(pitch or max(1, min(_LARGEST_CELL, _USUAL_SIDE // side)), 0, 0)
        least = 4 if 4 * side <= _LARGE_SIDE else 2
        pitch = pitch or max(least, min(_LARGEST_CELL, _USUAL_SIDE // side))
        # Without room between its walls, the picture is the lattice itself and takes no margin.
        return cls(pitch, max(1, round(pitch / 8)), pitch // 2 if pitch > 2 else 0)

    @property
    def floor(self) -> int:
        """The width of a corridor."""
        return self.pitch - self.wall

    @property
    def line(self) -> int:
        """The width of the route: about a third of the corridor, or more of a narrow one."""
        if self.floor <= 6:
            return min(self.floor, 3)
        return self.floor - 2 * int(self.floor * 0.36)  # the same space on both sides

    @property
    def mark(self) -> float:
        """The radius of the disc at the start, and of the diamond at a goal."""
        return self.floor * (0.36 if self.floor > 6 else 0.5)

    def size(self, maze: Maze) -> tuple[int, int]:
        """The picture's width and height."""
        rows, cols = maze.shape
        border = self.wall + 2 * self.margin
        return cols * self.pitch + border, rows * self.pitch + border

    def edges(self, tiles: int) -> NDArray[np.intp]:
        """Where each tile along one side begins, and where the last ends."""
        index = np.arange(tiles + 1)
        if not self.wall:
            return index * self.pitch
        return self.margin + index // 2 * self.pitch + index % 2 * self.wall

    def centres(self, cells: ArrayLike) -> Floats:
        """The (x, y) of the middle of each (row, col)."""
        first = self.margin + self.wall + self.floor / 2
        return np.array(cells, dtype=np.float64).reshape(-1, 2)[:, ::-1] * self.pitch + first


def drawn_tiles(maze: Maze, marks: Marks) -> Mask:
    """The wall tiles as a picture shows them: with mouths, and with blocked cells walled in."""
    if not maze.thin:
        return maze.tiles
    tiles = maze.tiles.copy()
    if maze.blocked.any():
        for side in (tiles[:-1:2, 1::2], tiles[2::2, 1::2], tiles[1::2, :-1:2], tiles[1::2, 2::2]):
            side |= maze.blocked
    for mouth in _mouths(tiles, marks):
        tiles[mouth] = False
    return tiles


def _mouths(tiles: Mask, marks: Marks) -> list[Cell]:
    """Where to open an outer wall that is closed, if start and goal both lie against it."""
    closed = tiles[[0, -1]].all() and tiles[:, [0, -1]].all()
    if not closed or len(marks.starts) != 1 or len(marks.goals) != 1:
        return []
    border = (0, len(tiles) - 1), (0, tiles.shape[1] - 1)
    mouths: list[Cell] = []
    # The way in is above or left of its cell if it can be, and the way out below or right.
    for (row, col), out in ((marks.starts[0], -1), (marks.goals[0], 1)):
        y, x = 2 * row + 1, 2 * col + 1
        sides = (y + out, x), (y - out, x), (y, x + out), (y, x - out)
        mouths += [(y, x) for y, x in sides if y in border[0] or x in border[1]][:1]
    return mouths if len(mouths) == 2 else []
