"""Talk to the terminal: results go to stdout, and all else to stderr."""

import contextlib
import io
import logging
import os
import shutil
import sys
import time
from collections.abc import Iterable
from typing import Any

from wayout.core.grids import size_text
from wayout.core.maze import Maze
from wayout.core.route import GraphRoute, Route
from wayout.drawing import terminal_size, terminal_text
from wayout.drawing.shading import Shading
from wayout.drawing.text import has_text

AnyRoute = Route | GraphRoute[Any]

NO_ROUTE = 1

_PIPE = os.terminal_size((400, 100))  # what may end up in a log or a pager


def prepare() -> None:
    """Stand in for a closed output, and pass on what the library logs."""
    if sys.stdout is None:  # it was closed before we started
        sys.stdout = io.StringIO()
    logging.getLogger("wayout").setLevel(logging.INFO)
    logging.getLogger("wayout").addHandler(logging.StreamHandler())


def printable(text: object) -> str:
    """A text with its control characters, from a file or its name, spelled out."""
    line = str(text)
    return (
        line
        if line.isprintable()
        else "".join(c if c.isprintable() else repr(c)[1:-1] for c in line)
    )


def note(message: str) -> None:
    """One line on stderr."""
    if sys.stderr:
        with contextlib.suppress(OSError):
            sys.stderr.write(f"{printable(message)}\n")  # one write: a pipeline shares stderr


def print_steps(steps: Iterable[object], speed: float | None) -> None:
    """A line for each step, so many a second if a speed is given."""
    began = time.monotonic()
    for number, step in enumerate(steps):
        while speed and (early := began + number / speed - time.monotonic()) > 0:
            time.sleep(min(early, 1))
        print(printable(step), flush=bool(speed))


def length_of(route: AnyRoute) -> str:
    return f"{route.steps} step{'s' * (route.steps != 1)}, cost {route.cost:.10g}"


def steps_of(route: AnyRoute) -> str:
    """The directions of a route, or its nodes."""
    if isinstance(route, Route):
        return route.directions
    return printable(" -> ".join(map(str, route.nodes)))


def places_of(route: AnyRoute) -> list[Any]:
    """The cells of a route, or its nodes."""
    return route.cells.tolist() if isinstance(route, Route) else route.nodes


def is_terminal() -> bool:
    return sys.stdout.isatty()


def has_colour() -> bool:
    return is_terminal() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def has_unicode() -> bool:
    return (sys.stdout.encoding or "").lower().startswith("utf")


def fits(maze: Maze) -> bool:
    """Whether the maze can be shown: no wider than the terminal, and a few screens high."""
    if not has_text(maze):
        return False
    screen = _screen()
    lines, columns = terminal_size(maze, screen.columns)
    return columns <= screen.columns and lines <= 4 * screen.lines


def why_unfit(maze: Maze) -> str:
    """Why a maze does not fit."""
    if has_text(maze):
        return f"{size_text(maze.shape)} is too large for the terminal"
    return f"a {maze.tiling.name} maze cannot be drawn as text"


def show(maze: Maze, route: Route | None = None, shading: Shading | None = None) -> None:
    """Print a maze as well as this console can."""
    width = _screen().columns if is_terminal() else None
    colour, unicode = has_colour(), has_unicode()
    print(terminal_text(maze, route, colour=colour, unicode=unicode, shading=shading, width=width))


def _screen() -> os.terminal_size:
    return shutil.get_terminal_size() if is_terminal() else _PIPE
