"""A replay as an animated GIF, of much the same size and length whatever the maze."""

import math
from collections.abc import Iterator
from typing import Any, BinaryIO

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from wayout.core.maze import Maze
from wayout.drawing import palette
from wayout.drawing.marks import bends
from wayout.drawing.raster import draw_marks
from wayout.drawing.shading import Shading
from wayout.errors import MazeError
from wayout.replay.replay import Replay
from wayout.replay.scenery import Scenery, scenery
from wayout.replay.tints import TINTS, Painter, tally
from wayout.search.exploring.steps import Exploration

_FRAMES = 64
_COLOURS = 48
_SIDES = {1: 480, 2: 400, 3: 290, 4: 340}  # of a panel, by their number
_GAP, _CAPTION = 12, 44

# In milliseconds. Browsers stretch a frame that is briefer than the least.
_USUAL_LENGTH, _USUAL_STEP, _LEAST_FRAME, _MOST_FRAME, _LAST_FRAME = 4500, 250, 20, 60_000, 2000


def save_gif(replay: Replay, file: BinaryIO) -> None:
    """Write the animation. It rests on its last frame, and then repeats."""
    maze = replay.maze
    if not isinstance(maze, Maze):
        raise MazeError("a GIF needs a grid; write a graph's replay as .html")
    step = 1000 / replay.speed if replay.speed else min(_USUAL_STEP, _USUAL_LENGTH / replay.length)
    length = min(step * replay.length, _FRAMES * _MOST_FRAME)
    count = max(2, min(replay.length, _FRAMES, int(length / _LEAST_FRAME)))
    numbers = np.linspace(0, replay.length - 1, count).round().astype(int).tolist()

    side = _SIDES[len(replay.searches)]
    still = scenery(maze, replay.ends, side, side)
    films = [
        _panels(replay, maze, search, heading, still, numbers)
        for search, heading in zip(replay.searches, replay.headings, strict=True)
    ]
    frames = _in_few_colours([_side_by_side(panels) for panels in zip(*films, strict=True)])
    delay = min(max(_LEAST_FRAME, round(length / count, -1)), _MOST_FRAME)
    delays = [delay] * (count - 1) + [_LAST_FRAME]
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=delays, loop=0)


def _panels(
    replay: Replay,
    maze: Maze,
    search: Exploration[Any, Any],
    heading: str,
    still: Scenery,
    numbers: list[int],
) -> Iterator[Image.Image]:
    """One search's part of each frame."""
    painter = Painter(search, maze.shape, pool=math.ceil(still.shrunk / still.layout.pitch))
    layer, widest = still.image.convert("RGBA"), tally(search, search[-1])
    for number in numbers:
        step, shading = painter.shade(number)
        tints = _tints(shading, layer.size, still.box(maze))
        image = Image.new("RGB", layer.size, palette.PAPER if maze.thin else palette.FLOOR)
        for part in (layer, tints) if still.is_picture else (tints, layer):
            image.paste(part, mask=part)
        route = search.route if step.kind == "found" else None
        marks = replay.ends._replace(cells=route.cells) if route else replay.ends
        if route and still.is_picture:  # its corridors are many cells wide
            points = still.layout.centres(bends(route.cells)) / still.shrunk
            ImageDraw.Draw(image).line(points.ravel().tolist(), palette.ROUTE, 3)
        draw_marks(image, marks, still.layout, shrunk=still.shrunk)
        yield _captioned(image, heading, tally(search, step), widest)


def _tints(shading: Shading, size: tuple[int, int], box: tuple[float, ...]) -> Image.Image:
    """The shaded cells, stretched over their box in an image that is clear elsewhere."""
    left, top, width, height = map(math.ceil, box)
    cells = Image.fromarray(shading.levels).resize((width, height), Image.Resampling.NEAREST)
    image = Image.new("L", size)
    image.paste(cells, (left, top))
    image.putpalette([0] * 4 + [part for tint in shading.colours for part in (*tint, 255)], "RGBA")
    return image.convert("RGBA")


def _captioned(image: Image.Image, heading: str, counters: str, widest: str) -> Image.Image:
    large, small = ImageFont.load_default(17), ImageFont.load_default(14)
    width = math.ceil(max(image.width, large.getlength(heading), small.getlength(widest) + _GAP))
    panel = Image.new("RGB", (width, image.height + _CAPTION), palette.PAPER)
    panel.paste(image, ((width - image.width) // 2, _CAPTION))
    pen = ImageDraw.Draw(panel)
    pen.text((width / 2, 0), heading, palette.WALL, large, anchor="ma")
    pen.text((width / 2, _CAPTION / 2), counters, palette.WALL, small, anchor="ma")
    return panel


def _side_by_side(panels: tuple[Image.Image, ...]) -> Image.Image:
    across = 2 if len(panels) == 4 else len(panels)
    width, height = np.max([panel.size for panel in panels], axis=0) + _GAP
    size = across * width + _GAP, len(panels) // across * height + _GAP
    frame = Image.new("RGB", size, palette.PAPER)
    for index, panel in enumerate(panels):
        frame.paste(panel, (index % across * width + _GAP, index // across * height + _GAP))
    return frame


def _in_few_colours(frames: list[Image.Image]) -> list[Image.Image]:
    """All frames in one palette, so that the file holds only what changes between them."""
    exact = [palette.PAPER, palette.WALL, palette.ROUTE, palette.START, palette.GOAL]
    exact += TINTS.values()
    samples = np.concatenate([frames[0], frames[len(frames) // 2], frames[-1]])
    common = Image.fromarray(samples).quantize(_COLOURS - len(exact), Image.Quantize.FASTOCTREE)
    others = np.reshape(common.getpalette() or [], (-1, 3))[: _COLOURS - len(exact)]
    # Pillow matches colours coarsely, and would take a near one for the exact one.
    distinct = np.abs(others[:, None] - exact).max(axis=2).min(axis=1) > 6
    common.putpalette(np.concatenate([exact, others[distinct]]).ravel().tolist())
    return [frame.quantize(palette=common, dither=Image.Dither.NONE) for frame in frames]
