"""Read a maze from a picture. Pillow loads with the first picture, SciPy with the first drawing."""

from wayout.core.maze import Maze, Position, Positions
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
) -> Maze:
    """The maze in a picture, in its own pixels as displayed, with the outside walled off.

    `wall` says which pixels are walls: "dark" (or 0, the value of black) or "light" (or 1).
    """
    from wayout.pictures.bitmap import read_bitmap
    from wayout.pictures.choice import with_chosen_ends
    from wayout.pictures.decode import decode

    dark = None if wall is None else _IS_DARK.get(str(wall).lower())
    if wall is not None and dark is None:
        raise MazeError(f"the walls of a picture are 'dark' or 'light', not {wall!r}")
    image = decode(data)
    reading = read_bitmap(image, dark)
    if reading is None:
        from wayout.pictures.drawn import read_drawing

        reading = read_drawing(image, dark)
    maze, candidates = reading
    return with_chosen_ends(maze.with_ends(start, goal), candidates)
