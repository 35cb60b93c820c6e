"""A replay in a terminal."""

import itertools
import time
from typing import Any

import numpy as np
from rich.color import Color
from rich.console import Console, RenderableType
from rich.live import Live
from rich.style import Style
from rich.table import Table
from rich.text import Text

from wayout.core.maze import Maze
from wayout.core.route import Route
from wayout.core.tilings import Square
from wayout.drawing import palette, terminal_size, terminal_text
from wayout.drawing.marks import Marks
from wayout.drawing.shading import Shading
from wayout.drawing.text import has_text
from wayout.drawing.walls import drawn_tiles
from wayout.errors import MazeError
from wayout.replay.construction import METHODS, still
from wayout.replay.recording import Recording, check_flat, in_ascii
from wayout.replay.tints import Painter, tally, waiting

_FRAME_SECONDS = 1 / 30
_TEXT_LINES = 4  # the heading, the counters, the step, and the stack or the queue
_TEXT_WIDTH = 44
_GAP = 2
_ELSEWHERE = "watch it with -o search.html or -o search.gif"


class Stage:
    """Room in a terminal for some searches of a maze, side by side."""

    def __init__(self, maze: Maze, searches: int, unicode: bool) -> None:
        """Refuse a maze that would not fit."""
        check_flat(maze)
        if not has_text(maze):
            raise MazeError(f"a terminal cannot draw a {maze.tiling.name} maze; {_ELSEWHERE}")
        self._console = Console(color_system="256", highlight=False)
        self._maze, self._unicode = maze, unicode
        columns, lines = self._console.size
        room = (columns - _GAP * (searches - 1)) // searches
        rows, cols = maze.tiles.shape
        for self._dense in (False, True)[: 1 + (unicode and isinstance(maze.tiling, Square))]:
            height, width = ((rows + 1) // 2, cols) if self._dense else terminal_size(maze)
            if height + _TEXT_LINES <= lines and width <= room:
                self._width = min(room, max(width, _TEXT_WIDTH))
                return
        raise MazeError(
            f"the replay needs {searches * (width + _GAP) - _GAP} columns and "
            f"{height + _TEXT_LINES} lines, past this terminal's limit of {columns} and {lines}; "
            + _ELSEWHERE
        )

    def play(self, replay: Recording) -> None:
        """Animate on the alternate screen. Only the last frame stays, and after Ctrl-C none."""
        painters = [Painter(search, self._maze.shape) for search in replay.searches]
        with Live(console=self._console, screen=True, auto_refresh=False) as live:
            began, number = time.monotonic(), 0
            while number < replay.length - 1:
                live.update(self._frame(replay, painters, number), refresh=True)
                shown = number
                while number == shown:  # the clock decides, so a slow terminal skips steps
                    time.sleep(_FRAME_SECONDS)
                    number = int(min((time.monotonic() - began) * replay.pace, replay.length))
        self._console.print(self._frame(replay, painters, number))

    def _frame(self, replay: Recording, painters: list[Painter], number: int) -> RenderableType:
        table = Table.grid(padding=(0, _GAP, 0, 0))
        panels = []
        if (made := replay.construction) is not None:
            table.add_column(width=self._width, no_wrap=True, overflow="crop")
            maze, shading, *notes = still(made, min(number, len(made)))
            top = (
                Text(METHODS[made.method][0], "bold"),
                self._picture(maze, None, shading, replay.ends),
            )
            panels.append(Text("\n").join([*top, *map(Text, notes)]))
        for search, heading, painter in zip(
            replay.searches, replay.headings, painters, strict=True
        ):
            table.add_column(width=self._width, no_wrap=True, overflow="crop")
            heading = heading if self._unicode else in_ascii(heading)
            step, shading = painter.shade(number)
            route = search.route if step.kind == "found" else None
            picture = self._picture(self._maze, route, shading, replay.ends)
            lines = tally(search, step), str(step), waiting(search, step, self._width)
            panels.append(Text("\n").join([Text(heading, "bold"), picture, *map(Text, lines)]))
        table.add_row(*panels)
        return table

    def _picture(self, maze: Maze, route: Route | None, shading: Shading, ends: Marks) -> Text:
        if self._dense:
            return _half_blocks(maze, route, shading, ends)
        return Text.from_ansi(
            terminal_text(maze, route, colour=True, unicode=self._unicode, shading=shading)
        )


def _half_blocks(maze: Maze, route: Route | None, shading: Shading, ends: Marks) -> Text:
    """Two tiles to a character, for a maze too large to draw in the usual way."""
    colours = [palette.PAPER, *shading.colours]
    tiles = shading.of_tiles(maze).copy()

    def paint(where: Any, colour: palette.Colour) -> None:
        tiles[where] = len(colours)
        colours.append(colour)

    scale, offset = 1 + maze.thin, int(maze.thin)
    if route:
        paint(route.mask(tiles=True) > 0, palette.ROUTE)
    paint(drawn_tiles(maze, Marks()), palette.WALL)
    for cells, colour in ((ends.goals, palette.GOAL), (ends.starts, palette.START)):
        paint(tuple(np.transpose(cells) * scale + offset), colour)

    inks = [Color.from_rgb(*colour) for colour in colours] + [Color.default()]
    rows = [*tiles.tolist(), [len(colours)] * tiles.shape[1]]
    lines = [
        Text.assemble(
            *(
                ("▀" * len(list(run)), Style(color=inks[upper], bgcolor=inks[lower]))
                for (upper, lower), run in itertools.groupby(zip(*pair, strict=True))
            )
        )
        for pair in zip(rows[::2], rows[1::2], strict=False)
    ]
    return Text("\n").join(lines)
