"""A maze as a Pillow image."""

import math

import numpy as np
from PIL import Image

from wayout.core.grids import check_size
from wayout.core.maze import Maze
from wayout.drawing import palette
from wayout.drawing.layout import Layout, drawn_tiles
from wayout.drawing.marks import Marks, bends
from wayout.drawing.shading import Shading
from wayout.drawing.strokes import DIAMOND, DISC, spot, stroke

# Marks get smooth edges where cells are big enough to show it, unless the picture is huge.
_SMOOTH_FLOOR = 7
_SMOOTH_PIXELS = 16_000_000

# Among tiny cells, the ends of a route grow to this share of the picture, so that they are found.
_LEAST_MARK = 1 / 160


def render(maze: Maze, marks: Marks, layout: Layout, shading: Shading | None) -> Image.Image:
    """The picture: in mode P, which is quick to encode, unless its marks are smoothed."""
    image = walls_image(maze, marks, layout, shading)
    if layout.floor >= _SMOOTH_FLOOR and math.prod(image.size) <= _SMOOTH_PIXELS:
        image = image.convert("RGB")
    draw_marks(image, marks, layout, outlined=shading is not None)
    return image


def thumbnail(maze: Maze, marks: Marks, shading: Shading | None, side: int) -> Image.Image:
    """The picture within `side` pixels. It is marked after shrinking, so that the route shows."""
    layout = Layout.of(maze)
    layout = Layout.of(maze, min(layout.pitch, max(1 + maze.thin, side // (max(maze.shape) + 2))))
    factor = math.ceil(max(layout.size(maze)) / side)
    if factor == 1:
        return render(maze, marks, layout, shading)
    # Costs are shades of grey, so one channel is enough for the large picture.
    image = walls_image(maze, marks, layout, shading).convert("L").reduce(factor).convert("RGB")
    draw_marks(image, marks, layout, shrunk=factor)
    return image


def walls_image(maze: Maze, marks: Marks, layout: Layout, shading: Shading | None) -> Image.Image:
    """Floor, shading and walls in mode P. Pixel values are the shading's levels, then the wall."""
    width, height = layout.size(maze)
    if layout.floor > 1:
        check_size(height, width)
    walls = drawn_tiles(maze, marks).view(np.uint8)
    colours = [palette.PAPER if maze.thin else palette.FLOOR]
    if shading:
        colours += shading.colours
        walls = np.maximum(shading.of_tiles(maze), walls * np.uint8(len(colours)))
    if layout.floor > 1:
        heights, widths = (np.diff(layout.edges(tiles)) for tiles in walls.shape)
        walls = np.pad(walls.repeat(widths, axis=1).repeat(heights, axis=0), layout.margin)
    image = Image.fromarray(walls).copy()
    image.putpalette([channel for colour in [*colours, palette.WALL] for channel in colour])
    return image


def draw_marks(
    image: Image.Image, marks: Marks, layout: Layout, *, outlined: bool = False, shrunk: int = 1
) -> None:
    """Draw the route and the ends; `outlined` in white, they stand out from any shading."""
    outline = layout.floor // 12 if outlined else 0
    radius = layout.mark / shrunk
    if shrunk > 1 or (len(marks.cells) and layout.floor < _SMOOTH_FLOOR):
        radius = max(radius, _LEAST_MARK * max(image.size))
    if len(marks.cells) > 1:
        points = layout.centres(bends(marks.cells)) / shrunk
        if outline:
            stroke(image, points, layout.line + 2 * outline, palette.PAPER)
        stroke(image, points, max(1, layout.line // shrunk), palette.ROUTE)
    for cells, colour, corners in (
        (marks.goals, palette.GOAL, DIAMOND),
        (marks.starts, palette.START, DISC),
    ):
        for centre in layout.centres(cells) / shrunk:
            if outline:
                spot(image, centre, radius + outline, corners, palette.PAPER)
            spot(image, centre, radius, corners, colour)
