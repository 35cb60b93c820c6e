"""A picture as an image, as a file and as a preview. Pillow loads on the first call."""

from __future__ import annotations

import io
import zlib
from typing import TYPE_CHECKING, BinaryIO

import numpy as np
from numpy.typing import ArrayLike

from wayout.core.graph import is_graph
from wayout.core.maze import Maze, as_maze
from wayout.core.reading import picture_of
from wayout.core.route import Route
from wayout.drawing.layout import Layout, least_pitch
from wayout.drawing.marks import Shown, marks_of
from wayout.drawing.pages import pdf
from wayout.drawing.shading import cost_shading, marks_and_shading
from wayout.drawing.vector import svg
from wayout.errors import MazeError

if TYPE_CHECKING:
    from PIL import Image

_PREVIEW_SIDE = 800

# The longest side that a format can hold, where a maze may come near it.
_LONGEST_SIDES = {"WEBP": 16_383, "JPEG": 65_500, "GIF": 65_535}
SAVE_OPTIONS: dict[str, dict[str, int | str]] = {
    "PNG": {"compress_type": zlib.Z_RLE},  # a search for longer repeats finds few in a maze
    "JPEG": {"quality": 95, "subsampling": 0},
    "PDF": {"quality": 95, "subsampling": 0, "resolution": 144},  # of a replay's step
    "TIFF": {"compression": "tiff_adobe_deflate"},
    "WEBP": {"lossless": True},
}


def draw(
    maze: Maze | ArrayLike,
    route: Shown = None,
    *,
    distances: ArrayLike | None = None,
    cell_size: int | None = None,
) -> Image.Image:
    """An RGB picture of the maze: a green disc at the start, a vermilion diamond at each goal.

    `route` may also be a `Verdict` from `wayout.check`, whose fault is marked with a red cross.
    Costs are shaded; `distances`, as from `wayout.distances`, are shown as a heat map instead.
    `cell_size` is in pixels, and by default suits the maze. A maze that was read from a picture
    is drawn over that picture, unless either option is given.

    >>> draw([[0, 1, 0], [0, 0, 0]], cell_size=10).size
    (30, 20)
    """
    if is_graph(maze):
        raise MazeError("a graph has no cells to draw; wayout.explore replays a search of it")
    return _image(as_maze(maze), route, distances, cell_size).convert("RGB")


def save_image(
    maze: Maze,
    route: Shown,
    file: BinaryIO,
    extension: str,
    distances: ArrayLike | None = None,
) -> None:
    """Write the picture in the format that an extension such as `.png` stands for."""
    extension = "." + extension.lower().removeprefix(".")
    if extension == ".svg":
        file.write(svg(maze, route, distances=distances).encode())
        return
    if extension == ".pdf":
        file.write(pdf(maze, route, distances=distances))
        return
    from PIL import Image

    kind = "PNG" if extension == ".png" else Image.registered_extensions().get(extension)
    if kind is None or (kind != "PNG" and kind not in Image.SAVE):
        raise MazeError(f"a picture cannot be written as {extension}; use .png")
    image = _image(maze, route, distances)
    if max(image.size) > _LONGEST_SIDES.get(kind, np.inf):
        raise MazeError(f"{image.width}×{image.height} pixels is too large for {kind}; use .png")
    if kind not in ("PNG", "GIF"):
        image = image.convert("RGB")
    image.save(file, kind, **SAVE_OPTIONS.get(kind, {}))


def preview_png(maze: Maze, route: Shown = None) -> bytes:
    """A PNG that fits a notebook, however large the maze."""
    from wayout.drawing.raster import thumbnail

    if picture_of(maze):
        image = _image(maze, route)
        image.thumbnail((_PREVIEW_SIDE, _PREVIEW_SIDE))
    else:
        image = thumbnail(maze, marks_of(maze, route), cost_shading(maze), _PREVIEW_SIDE)
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def _image(
    maze: Maze, route: Shown, distances: ArrayLike | None = None, cell_size: int | None = None
) -> Image.Image:
    from wayout.drawing.raster import over_picture, render

    if (picture := picture_of(maze)) and distances is None and cell_size is None:
        from wayout.drawing.overlay import draw_over

        # That moves a route to the middle of its corridors, which would falsify any other line.
        if (route is None or type(route) is Route) and not maze.links:
            return draw_over(maze, route)
        if picture.image.size[::-1] == maze.shape and not picture.is_bitmap:
            return over_picture(picture, maze, marks_of(maze, route))
    least = least_pitch(maze)
    if cell_size is not None and not (
        isinstance(cell_size, int | np.integer) and cell_size >= least
    ):
        raise MazeError(
            f"cell_size is a whole number of pixels, {least} or more, not {cell_size!r}"
        )
    marks, shading = marks_and_shading(maze, route, distances)
    return render(maze, marks, Layout.of(maze, cell_size and int(cell_size)), shading)
