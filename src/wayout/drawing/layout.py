"""Where walls, cells and marks lie in a picture, in pixels. Every format shares it."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wayout.core.maze import Maze
from wayout.core.tilings import Points, Square, Tiling

_LARGEST_CELL = 32
_USUAL_SIDE = 1600
_LARGE_SIDE = 4000


class Layout(NamedTuple):
    pitch: int  # from one cell to the next
    wall: int  # the thickness of a thin wall; 0 in a tile maze
    margin: int
    tiling: Tiling

    @classmethod
    def of(cls, maze: Maze, pitch: int | None = None) -> Layout:
        """The layout with cells of this size, or of a size that suits the maze."""
        tiling, least = maze.tiling, least_pitch(maze)
        side = math.ceil(max(tiling.extent))
        if maze.thin and 2 * least * side <= _LARGE_SIDE:
            least *= 2
        pitch = pitch or max(least, min(_LARGEST_CELL, _USUAL_SIDE // side))
        wall = max(1, round(pitch / 8)) if maze.thin else 0
        # Without room between its walls, a picture is the tiles themselves and takes no margin.
        is_tiles = isinstance(tiling, Square) and (pitch <= 2 or not maze.thin)
        return cls(pitch, wall, 0 if is_tiles else pitch // 2, tiling)

    @property
    def floor(self) -> int:
        """The width of a corridor."""
        return self.pitch - self.wall

    @property
    def line(self) -> int:
        """The width of the route: about a third of the corridor, or more of a narrow one."""
        if self.floor <= 6:
            return min(self.floor, 3) if isinstance(self.tiling, Square) else -(-self.floor // 3)
        return self.floor - 2 * int(self.floor * 0.36)  # the same space on both sides

    @property
    def mark(self) -> float:
        """The radius of the disc at the start, and of the diamond at a goal."""
        return self.floor * (0.36 if self.floor > 6 else 0.5)

    @property
    def size(self) -> tuple[int, int]:
        """The picture's width and height."""
        width, height = (math.ceil(side * self.pitch) for side in self.tiling.extent)
        border = self.wall + 2 * self.margin
        return width + border, height + border

    @property
    def origin(self) -> float:
        """How far the tiling lies from the top of the picture, and from its left."""
        return self.margin + self.wall / 2

    def edges(self, tiles: int) -> NDArray[np.intp]:
        """Where each square tile along one side begins, and where the last ends."""
        index = np.arange(tiles + 1)
        if not self.wall:
            return index * self.pitch
        return self.margin + index // 2 * self.pitch + index % 2 * self.wall

    def place(self, points: Points) -> Points:
        """Where points of the tiling lie in the picture."""
        return points * self.pitch + self.origin

    def centres(self, cells: ArrayLike) -> Points:
        """The (x, y) of the middle of each cell."""
        table = np.asarray(cells, np.int32).reshape(-1, len(self.tiling.shape))
        return self.place(self.tiling.middles(table))


def least_pitch(maze: Maze) -> int:
    """The smallest cells that still show every wall. Slanting and curved sides need more room."""
    return (1 + maze.thin) * (1 if isinstance(maze.tiling, Square) else 2)
