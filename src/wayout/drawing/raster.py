"""A maze as a Pillow image."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from wayout.core.grids import check_size
from wayout.core.maze import Maze
from wayout.core.picture import Picture
from wayout.core.tilings import Square
from wayout.drawing import palette
from wayout.drawing.figure import (
    ROOMY_FLOOR,
    Label,
    Shape,
    Stroke,
    mark_shapes,
    signposts,
    wall_shapes,
)
from wayout.drawing.layout import Layout, least_pitch
from wayout.drawing.marks import Marks
from wayout.drawing.shading import Shading, ground_of
from wayout.drawing.strokes import spot, stroke
from wayout.drawing.walls import drawn_tiles, solid_cells

# Marks get smooth edges where cells are big enough to show it, unless the picture is huge.
_SMOOTH_PIXELS = 16_000_000

# Among tiny cells, the ends of a route grow to this share of the picture, so that they are found.
_LEAST_MARK = 1 / 160

_PICTURE_MARK = 0.35  # the radius of an end on a photo, in corridors

_STRIP = 100_000  # pixels whose cells are looked up at a time


def render(maze: Maze, marks: Marks, layout: Layout, shading: Shading | None) -> Image.Image:
    """The picture: in mode P, which is quick to encode, unless something in it is smoothed."""
    image = walls_image(maze, marks, layout, shading)
    if layout.floor >= ROOMY_FLOOR and math.prod(image.size) <= _SMOOTH_PIXELS:
        image = image.convert("RGB")
    paint(image, signposts(maze, layout))
    draw_marks(image, marks, layout, outlined=shading is not None)
    return image


def thumbnail(maze: Maze, marks: Marks, shading: Shading | None, side: int) -> Image.Image:
    """The picture within `side` pixels. It is marked after shrinking, so that the route shows."""
    fitting = int(side / (max(maze.tiling.extent) + 2))
    layout = Layout.of(maze, min(Layout.of(maze).pitch, max(least_pitch(maze), fitting)))
    factor = math.ceil(max(layout.size) / side)
    if factor == 1:
        return render(maze, marks, layout, shading)
    # Costs are shades of grey, so one channel is enough for the large picture.
    image = walls_image(maze, marks, layout, shading).convert("L").reduce(factor).convert("RGB")
    paint(image, signposts(maze, layout), factor)
    draw_marks(image, marks, layout, shrunk=factor)
    return image


def over_picture(picture: Picture, maze: Maze, marks: Marks) -> Image.Image:
    """The picture whose pixels are the maze's cells, with marks that suit its corridors."""
    image, layout = picture.image.convert("RGB"), Layout.of(maze, 1)
    radius = max(_PICTURE_MARK * picture.corridor, _LEAST_MARK * max(image.size))
    paint(image, signposts(maze, layout))
    paint(image, mark_shapes(marks, layout, radius, radius / 2, 0))
    return image


def walls_image(maze: Maze, marks: Marks, layout: Layout, shading: Shading | None) -> Image.Image:
    """Floor, shading and walls.

    Square cells are in mode P, where pixel values are the shading's levels, then the wall, then
    any paper round the maze. Other cells are in RGB, as their walls are smoothed.
    """
    is_square = isinstance(maze.tiling, Square)
    if layout.floor > 1 or not is_square:
        check_size(*layout.size[::-1])
    colours = [ground_of(maze), *(shading.colours if shading else ()), palette.WALL]
    wall = np.uint8(len(colours) - 1)
    if is_square:
        levels = drawn_tiles(maze, marks).view(np.uint8)
        if shading:
            levels = np.maximum(shading.of_tiles(maze), levels * wall)
        if maze.outside is not None and not maze.thin:
            levels = np.where(maze.outside, wall + 1, levels)
            colours.append(palette.PAPER)
        if layout.floor > 1:
            heights, widths = (np.diff(layout.edges(tiles)) for tiles in levels.shape)
            levels = np.pad(levels.repeat(widths, axis=1).repeat(heights, axis=0), layout.margin)
    else:
        shades = shading.levels if shading else 0
        levels = _by_pixel(np.maximum(solid_cells(maze) * wall, shades), layout)
    image = Image.fromarray(levels).copy()
    image.putpalette([channel for colour in colours for channel in colour])
    if not is_square:
        image = image.convert("RGB")
        paint(image, wall_shapes(maze, marks, layout, layout.wall))
    return image


def draw_marks(
    image: Image.Image, marks: Marks, layout: Layout, *, outlined: bool = False, shrunk: int = 1
) -> None:
    """Draw the route and the ends; `outlined` in white, they stand out from any shading."""
    is_lost = shrunk > 1 or (layout.floor < ROOMY_FLOOR and (len(marks.cells) or marks.fault))
    least = _LEAST_MARK * max(image.size) * shrunk if is_lost else 0
    halo = layout.floor // 12 if outlined else 0
    paint(image, mark_shapes(marks, layout, max(layout.mark, least), layout.line, halo), shrunk)


def paint(image: Image.Image, shapes: Iterable[Shape], shrunk: int = 1) -> None:
    """Paint shapes on an image that is so many times smaller than their layout."""
    for shape in shapes:
        if isinstance(shape, Stroke):
            lines = shape.lines.scaled(1 / shrunk)
            stroke(image, lines, shape.width / shrunk, shape.colour)
        elif isinstance(shape, Label):
            font = ImageFont.load_default(max(1, shape.size / shrunk))
            place = shape.x / shrunk, shape.y / shrunk
            ImageDraw.Draw(image).text(place, shape.text, palette.WALL, font, "ls")
        else:
            for centre in shape.centres / shrunk:
                spot(image, centre, max(0.5, shape.radius / shrunk), shape.corners, shape.colour)


def _by_pixel(levels: NDArray[np.uint8], layout: Layout) -> NDArray[np.uint8]:
    """The level of the cell under each pixel; 0 where there is none."""
    width, height = layout.size
    pixels = np.zeros((height, width), np.uint8)
    if levels.any():
        table, rows = np.append(levels, np.uint8(0)), _STRIP // width + 1
        x, y = ((np.arange(side) + 0.5 - layout.origin) / layout.pitch for side in layout.size)
        for top in range(0, height, rows):
            pixels[top : top + rows] = table[layout.tiling.numbers_at(x, y[top : top + rows, None])]
    return pixels
