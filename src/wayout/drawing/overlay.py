"""Draw a route, or what was understood, over the picture that a maze was read from."""

import numpy as np
from PIL import Image

from wayout.core.grids import Cell, Floats, Mask, rim_of
from wayout.core.maze import Maze
from wayout.core.picture import Picture, PictureError
from wayout.core.reading import picture_of
from wayout.core.route import Route
from wayout.drawing import palette
from wayout.drawing.rulers import with_rulers
from wayout.drawing.strokes import DISC, spot, stroke

_LINE, _DOT = 0.3, 0.7  # widths, in corridors
_THINNEST = 2  # pixels
_EASING_ROUNDS = 30
_VEIL = 0.85  # how far the walls as understood hide the original


def draw_over(maze: Maze, route: Route | None = None) -> Image.Image:
    """The route over the original; without one, the walls and ends as they were understood.

    Where the maze would be refused, its picture also has rulers and numbered candidates.
    """
    picture = picture_of(maze)
    assert picture is not None
    start, goals = maze.marks
    if route is not None:
        start, goal = map(tuple, route.cells[[0, -1]].tolist())
        goals = (goal,)
    ends = [(goal, palette.GOAL) for goal in goals] + ([(start, palette.START)] if start else [])
    if picture.is_bitmap:
        return _bitmap(maze.tiles, route, ends)

    if route is None:
        image = _as_understood(picture, maze.tiles)
        ends = [(opening, palette.ROUTE) for opening in picture.openings] + ends
    else:
        image = picture.image.convert("RGB")
        line, room = eased(route.cells, maze.tiles, picture.corridor)
        width = max(min(_LINE * picture.corridor, room), _THINNEST)
        stroke(image, line[:, ::-1] + 0.5, width, palette.ROUTE, maze.tiles)
    dot = max(_DOT * picture.corridor, max(image.size) / 100, 4)
    for cell, colour in ends:
        spot(image, np.add(cell[::-1], 0.5), dot / 2, DISC, colour)
    try:
        if route is None:
            maze.check_ends(*maze.ends[:2])
    except PictureError as refusal:
        return with_rulers(image, picture, refusal.place)
    return image


def _bitmap(
    walls: Mask, route: Route | None, ends: list[tuple[Cell, palette.Colour]]
) -> Image.Image:
    """One pixel a cell, by palette, which is quick to make and to save."""
    colours = [palette.PAPER, palette.WALL, palette.ROUTE, palette.START, palette.GOAL]
    pixels = walls.astype(np.uint8)
    if route is not None:
        pixels[tuple(route.cells.T)] = colours.index(palette.ROUTE)
    for cell, colour in ends:
        pixels[cell] = colours.index(colour)
    image = Image.fromarray(pixels)
    image.putpalette(np.ravel(colours).tolist())
    return image


def _as_understood(picture: Picture, walls: Mask) -> Image.Image:
    plain = _bitmap(walls, None, []).convert("RGB")
    return Image.blend(picture.image.convert("RGB"), plain, _VEIL)


def eased(cells: np.ndarray, walls: Mask, corridor: float) -> tuple[Floats, float]:
    """The route moved to the middle of its corridors, and the width that is free nearly all along.

    It is an elastic band that the walls repel. Neither a move nor a link is as long as the
    way to the nearest wall, so the band stays in the same corridors.
    """
    from scipy.spatial import KDTree

    rim = KDTree(_rim(walls), balanced_tree=False)
    line = cells.astype(float)
    clearance: Floats = np.ones(len(cells))
    for stride in np.geomspace(0.15, 0.01, _EASING_ROUNDS) * corridor:
        line = _respaced(line, (0.7 * clearance).clip(0.7, max(corridor / 4, 0.7)))
        clearance, nearest = map(np.asarray, rim.query(line))
        push = (0.6 * corridor - clearance).clip(0, stride) / np.maximum(clearance, 0.1)
        move = ((line - rim.data[nearest]) * push[:, None])[1:-1] + np.diff(line, 2, axis=0) / 4
        allowed = 0.7 * clearance[1:-1] / np.maximum(np.hypot(*move.T), 1e-9)
        line[1:-1] += move * np.minimum(allowed, 1)[:, None]
    return line, 1.5 * float(np.percentile(clearance, 10))


def _rim(walls: Mask) -> Floats:
    """The wall pixels that border the floor, the picture's edge included."""
    rim = rim_of(np.pad(walls, 1, constant_values=True))
    rows, cols = np.divmod(np.flatnonzero(rim), rim.shape[1])
    return np.column_stack([rows - 1, cols - 1])


def _respaced(line: Floats, spacings: Floats) -> Floats:
    """The same line through new points, as far apart as `spacings` asks at each old one."""
    links = np.hypot(*np.diff(line, axis=0).T) / np.minimum(spacings[1:], spacings[:-1])
    along = np.concatenate([[0], links.cumsum()])
    stops = np.linspace(0, along[-1], int(along[-1]) + 2)
    return np.column_stack([np.interp(stops, along, axis) for axis in line.T])
