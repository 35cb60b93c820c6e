"""A maze as a Pillow image."""

import math

import numpy as np
from PIL import Image, ImageDraw

from wayout.core.grids import Floats, check_size
from wayout.core.maze import Maze
from wayout.drawing import palette
from wayout.drawing.layout import Layout, drawn_tiles
from wayout.drawing.marks import Marks, bends
from wayout.drawing.shading import Shading

# Curves are drawn this many times too large and then shrunk, where cells are big enough to show it.
_OVERSAMPLING = 3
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
            _stroke(image, points, layout.line + 2 * outline, palette.PAPER)
        _stroke(image, points, max(1, layout.line // shrunk), palette.ROUTE)
    for cells, colour, corners in (
        (marks.goals, palette.GOAL, 4),
        (marks.starts, palette.START, 48),
    ):
        for centre in layout.centres(cells) / shrunk:
            if outline:
                _spot(image, centre, radius + outline, corners, palette.PAPER)
            _spot(image, centre, radius, corners, colour)


def _stroke(image: Image.Image, points: Floats, width: int, colour: palette.Colour) -> None:
    """A line through the points, with round joints."""
    if image.mode == "P" or width == 1:
        # Pillow puts the spare pixel of an even width on a side that depends on the direction.
        ImageDraw.Draw(image).line(_pixels(points - 0.5), colour, width - 1 | 1)
        return
    corner = np.floor(points.min(axis=0) - width)
    size = (np.ceil(points.max(axis=0) + width - corner) * _OVERSAMPLING).astype(int)
    mask = Image.new("L", tuple(size))
    pen, half = ImageDraw.Draw(mask), width * _OVERSAMPLING / 2
    points = (points - corner) * _OVERSAMPLING
    for box in np.hstack([points - half, points + half - 1]).tolist():
        pen.ellipse(box, 255)
    for one, other in zip(points[:-1].tolist(), points[1:].tolist(), strict=True):
        (left, right), (top, bottom) = map(sorted, zip(one, other, strict=True))
        if top == bottom:
            pen.rectangle((left, top - half, right, top + half - 1), 255)
        elif left == right:
            pen.rectangle((left - half, top, left + half - 1, bottom), 255)
        else:
            pen.line(one + other, 255, int(2 * half))
    image.paste(colour, tuple(corner.astype(int).tolist()), mask.reduce(_OVERSAMPLING))


def _spot(
    image: Image.Image, centre: Floats, radius: float, corners: int, colour: palette.Colour
) -> None:
    """A regular polygon that stands on a corner, or a square where a cell is too small for that."""
    if radius < 2:
        ImageDraw.Draw(image).rectangle([*(centre - radius), *(centre + radius - 1)], colour)
        return
    angles = np.linspace(0, 2 * np.pi, corners, endpoint=False)
    ring = radius * np.column_stack([np.cos(angles), np.sin(angles)])
    corner, side, zoom = np.floor(centre - radius), int(2 * radius + 2), 8
    mask = Image.new("L", (zoom * side, zoom * side))
    ImageDraw.Draw(mask).polygon(_pixels((centre - corner + ring) * zoom - 0.5), 255)
    cover = np.array(mask.reduce(zoom))
    left, top = _pixels(corner)
    beneath = np.asarray(image.crop((left, top, left + side, top + side)).convert("RGB"))
    cover[(beneath == palette.WALL).all(axis=2)] = 0  # a grown mark must hide no wall
    mask = Image.fromarray(cover >= 128 if image.mode == "P" else cover)
    ImageDraw.Draw(image).bitmap((left, top), mask, colour)


def _pixels(points: Floats) -> list[int]:
    """The flat list of whole coordinates that Pillow takes."""
    flat: list[int] = np.floor(points + 0.5).astype(int).ravel().tolist()
    return flat
