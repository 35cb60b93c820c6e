"""Read a maze from a picture. Pillow loads with the first, and OpenCV with the first drawing."""

import numpy as np

from wayout.core.grids import Cell
from wayout.core.maze import Maze, Position, Positions
from wayout.core.reading import picture_of
from wayout.errors import MazeError
from wayout.pictures.signatures import is_picture

__all__ = ["is_picture", "read_picture"]

_IS_DARK = {"dark": True, "black": True, "0": True, "light": False, "white": False, "1": False}


def read_picture(
    data: bytes,
    *,
    wall: int | str | None = None,
    start: Position | None = None,
    goal: Positions | None = None,
    cells: bool = False,
) -> Maze:
    from wayout.pictures.bitmap import read_bitmap
    from wayout.pictures.decode import decode
    from wayout.pictures.ends.choice import with_ends

    dark = None if wall is None else _IS_DARK.get(str(wall).lower())
    if wall is not None and dark is None:
        raise MazeError(f"the walls of a picture are 'dark' or 'light', not {wall!r}")
    image = decode(data)
    maze = read_bitmap(image, dark)
    if maze is None:
        from wayout.pictures.drawn import read_drawing

        maze = read_drawing(image, dark, [] if cells else _given(image.size, start, goal))
    picture = picture_of(maze)
    assert picture
    if cells and not picture.is_bitmap:
        from wayout.pictures.cells import in_cells

        return in_cells(with_ends(maze, picture), start, goal)
    return with_ends(maze.with_ends(start, goal), picture)


def _given(size: tuple[int, int], start: Position | None, goal: Positions | None) -> list[Cell]:
    """The ends that the caller gave, as pixels of a picture of this size."""
    start, goals = Maze.adopt(np.zeros(size[::-1], np.bool_)).with_ends(start, goal).marks
    return [*filter(None, [start]), *goals]
