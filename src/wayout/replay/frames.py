"""Steps of a replay as pictures: the frames of a GIF, or a single one for a slide."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from wayout.core.maze import Maze
from wayout.drawing import palette
from wayout.drawing.figure import DISC, Spot, mark_shapes
from wayout.drawing.marks import Marks, jumps_along
from wayout.drawing.raster import draw_marks, paint
from wayout.errors import MazeError
from wayout.generators.construction import Construction
from wayout.replay.construction import METHODS, still
from wayout.replay.recording import Recording, check_flat, in_ascii
from wayout.replay.scenery import Scenery, line_to_follow
from wayout.replay.tints import Painter, tally, waiting
from wayout.search.exploring.steps import Exploration, Step

# In pixels of a film. A slide is larger, and says more.
_SIDES = {1: 480, 2: 400, 3: 290, 4: 340}  # of a panel, by their number
_GAP, _LINE, _HEADING_TYPE, _TYPE = 12, 22, 17, 14
_SLIDE_ZOOM = 2
_ROOM_FOR_NUMBERS = 24  # pixels across a cell
_THINNEST_ROUTE = 3  # over a picture, whose corridors are many cells wide


def check_cells(maze: object) -> Maze:
    """The maze, if pictures can show its replay."""
    if not isinstance(maze, Maze):
        raise MazeError("a GIF or a picture needs cells; write a graph's replay as .html")
    check_flat(maze)
    return maze


def frames(
    replay: Recording, numbers: Sequence[int], *, as_slides: bool = False
) -> list[Image.Image]:
    """A picture of each of these steps, which are in rising order."""
    zoom = _SLIDE_ZOOM if as_slides else 1
    side = zoom * _SIDES[len(replay.searches) or 1]
    scenery = Scenery(check_cells(replay.maze), replay.ends, side)
    if (making := replay.construction) is not None:
        stills = (_building(making, number, scenery, replay.ends, zoom) for number in numbers)
        return [_side_by_side((panel,), zoom * _GAP) for panel in stills]
    films = [
        _panels(search, in_ascii(heading), scenery, numbers, zoom)
        for search, heading in zip(replay.searches, replay.headings, strict=True)
    ]
    return [_side_by_side(panels, zoom * _GAP) for panels in zip(*films, strict=True)]


def _panels(
    search: Exploration[Any, Any], heading: str, scenery: Scenery, numbers: Sequence[int], zoom: int
) -> Iterator[Image.Image]:
    """One search's part of each frame."""
    maze, layout, shrunk = scenery.maze, scenery.layout, scenery.shrunk
    painter = Painter(search, maze.shape, scenery.pool)
    is_detailed = zoom > 1 and layout.floor >= _ROOM_FOR_NUMBERS
    for number in numbers:
        step, shading = painter.shade(number)
        image, marks = scenery.tinted(shading), Marks((search.start,), search.goals)
        way = line_to_follow(search) if step.kind == "found" else None
        if way is None and is_detailed and step.number < len(search) - 1:
            way = painter.way(step.number)
        if way is not None:
            marks = Marks(marks.starts, marks.goals, way, *jumps_along(maze, way))
        if scenery.is_picture:
            width = _THINNEST_ROUTE * zoom * shrunk
            paint(image, mark_shapes(marks, layout, 2 * width, width, width / 3), shrunk)
        else:
            draw_marks(image, marks, layout, shrunk=shrunk)
        if is_detailed:
            _number_visits(image, step, marks, scenery)
        lines = [tally(search, step)]
        if zoom > 1:
            room = max(image.width // _TYPE, 44)  # letters
            lines += [f"step {step.number + 1:,}: {step}", waiting(search, step, room, "({}, {})")]
        yield _captioned(image, heading, lines, tally(search, search[-1]), zoom)


def _building(
    construction: Construction, number: int, scenery: Scenery, ends: Marks, zoom: int
) -> Image.Image:
    maze, shading, counters, story = still(construction, number)
    scenery.set_walls(maze, ends)
    pooled = shading._replace(levels=shading.levels[:: scenery.pool, :: scenery.pool])
    image = scenery.tinted(pooled)
    draw_marks(image, ends, scenery.layout, shrunk=scenery.shrunk)
    lines = [counters, f"step {number + 1:,}: {story}"][:zoom]
    widest = f"{len(construction):,} opened, {len(construction):,} raised"
    return _captioned(image, METHODS[construction.method][0], lines, widest, zoom)


def _number_visits(image: Image.Image, step: Step[Any], marks: Marks, scenery: Scenery) -> None:
    """Write in each visited cell when it was first visited."""
    layout, pen = scenery.layout, ImageDraw.Draw(image)
    firsts = {cell: turn for turn, cell in reversed(list(enumerate(step.visited, 1)))}
    size = layout.floor * min(0.34, 1.1 / len(str(step.explored)))
    ends, way = {*marks.starts, *marks.goals}, set(map(tuple, marks.cells.tolist()))
    discs = layout.centres(list(way - ends))
    paint(image, [Spot(discs, 0.3 * layout.floor, DISC, palette.ROUTE)])
    font = ImageFont.load_default(size)
    for (cell, turn), place in zip(firsts.items(), layout.centres(list(firsts)), strict=True):
        ink = palette.PAPER if cell in way or cell in ends else palette.WALL
        pen.text(tuple(place), str(turn), ink, font, "mm")


def _captioned(
    image: Image.Image, heading: str, lines: list[str], widest: str, zoom: int
) -> Image.Image:
    """The heading and some lines above an image. Room for `widest` keeps all frames one size."""
    large, small = (ImageFont.load_default(zoom * size) for size in (_HEADING_TYPE, _TYPE))
    longest = max(map(small.getlength, [*lines, widest])) + _GAP
    width = math.ceil(max(image.width, large.getlength(heading), longest))
    top = zoom * _LINE * (1 + len(lines))
    panel = Image.new("RGB", (width, image.height + top), palette.PAPER)
    panel.paste(image, ((width - image.width) // 2, top))
    pen = ImageDraw.Draw(panel)
    for row, line in enumerate([heading, *lines]):
        pen.text((width / 2, zoom * _LINE * row), line, palette.WALL, small if row else large, "ma")
    return panel


def _side_by_side(panels: tuple[Image.Image, ...], gap: int) -> Image.Image:
    across = 2 if len(panels) == 4 else len(panels)
    width, height = np.max([panel.size for panel in panels], axis=0) + gap
    size = across * width + gap, len(panels) // across * height + gap
    frame = Image.new("RGB", size, palette.PAPER)
    for index, panel in enumerate(panels):
        frame.paste(panel, (index % across * width + gap, index // across * height + gap))
    return frame
