"""The front door for writing. What is written reads back as the same maze, or is refused."""

import io
import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from wayout.core.maze import Maze, as_maze
from wayout.core.route import Route
from wayout.drawing import save_image, svg
from wayout.drawing.marks import marks_of
from wayout.drawing.text import tile_text, wall_drawing
from wayout.errors import MazeError
from wayout.formats.footer import footer_of
from wayout.formats.movingai import map_text
from wayout.formats.npy import npy_bytes
from wayout.formats.output import whole_file
from wayout.formats.reading import read
from wayout.formats.text.tables import csv_text
from wayout.formats.text.wall_lists import wall_list


class _Format(NamedTuple):
    render: Callable[[Maze, Route | None], str | bytes]
    wall: str | None  # the symbol of a wall tile; None where the walls are thin
    holds_costs: bool = False
    shows_route: bool = True


_FORMATS = {
    "tiles": _Format(lambda maze, route: tile_text(maze, route) + "\n", "#"),
    "ascii": _Format(lambda maze, route: wall_drawing(maze, route, "ascii") + "\n", None),
    "box": _Format(lambda maze, route: wall_drawing(maze, route, "box") + "\n", None),
    "walls": _Format(wall_list, None),
    "csv": _Format(csv_text, "1", holds_costs=True),
    "movingai": _Format(lambda maze, _: map_text(maze), "", shows_route=False),
    "npy": _Format(lambda maze, _: npy_bytes(maze), "1", holds_costs=True, shows_route=False),
}
_PICTURES = ("png", "svg", "gif", "jpg", "jpeg", "bmp", "tif", "tiff", "webp")
_TEXT_EXTENSIONS = ("", "txt", "maze", "lay")
_EXTENSIONS = {"map": "movingai"}

TEXT_FORMATS = tuple(name for name in _FORMATS if name != "npy")
FORMATS = (*_FORMATS, *_PICTURES)


def write(
    maze: Maze | ArrayLike,
    path: str | os.PathLike[str],
    route: Route | None = None,
    *,
    format: str | None = None,
    footer: bool = True,
) -> None:
    """Write a maze, and perhaps a route, in the format named or that of the path's extension.

    `.txt` is tiles, or `+---+` for thin walls. Where a format has no place for the maze's ends
    or thin walls, a last line records them; `footer=False` leaves it out, for other programs.
    """
    maze = as_maze(maze)
    name = _format_of(Path(path), maze) if format is None else _known(format)
    if name in _PICTURES and not footer:
        raise MazeError("a picture has no footer to leave out")
    with whole_file(path) as file:
        if name == "svg":
            file.write(svg(maze, route).encode())
        elif name in _PICTURES:
            save_image(maze, route, file, f".{name}")
        else:
            file.write(_encode(maze, route, name, footer))


def dumps(
    maze: Maze | ArrayLike,
    route: Route | None = None,
    *,
    format: str | None = None,
    footer: bool = True,
) -> str:
    """The text that `write` would put in a file; by default, in a `.txt` file."""
    maze = as_maze(maze)
    name = _usual_text(maze) if format is None else _known(format)
    if name not in TEXT_FORMATS:
        raise MazeError(f"the {name} format is not text; write it to a file (-o)")
    return _encode(maze, route, name, footer).decode()


def _usual_text(maze: Maze) -> str:
    return "ascii" if maze.thin else "tiles"


def _format_of(path: Path, maze: Maze) -> str:
    extension = path.suffix.lower().removeprefix(".")
    if extension in _TEXT_EXTENSIONS:
        return _usual_text(maze)
    if (name := _EXTENSIONS.get(extension, extension)) in FORMATS:
        return name
    raise MazeError(
        f"no format has the extension {path.suffix!r}; "
        "use .txt, .csv, .npy, .map, .walls, .png or .svg, or name one with --format"
    )


def _known(name: str) -> str:
    if str(name).lower() not in FORMATS:
        raise MazeError(f"the format cannot be {name!r}; choose from {', '.join(FORMATS)}")
    return name.lower()


def _encode(maze: Maze, route: Route | None, name: str, footer: bool) -> bytes:
    """The file's bytes, with a footer if they would not read back as the maze without one."""
    _check_fits(maze, route, name)
    starts, goals, _ = marks_of(maze, route)
    maze = maze.with_ends(starts[0] if starts else None, goals or None)
    rendered = _FORMATS[name].render(maze, route)
    data = rendered.encode() if isinstance(rendered, str) else rendered
    if not footer:
        return data
    meant = _as_held(maze, name)
    if _reads_back(data, meant):
        return data
    data += footer_of(meant, _FORMATS[name].wall).encode()
    if _reads_back(data, meant):
        return data
    raise MazeError(f"the {name} format cannot hold this maze; write it as .npy")


def _check_fits(maze: Maze, route: Route | None, name: str) -> None:
    form = _FORMATS[name]
    if maze.costs is not None and maze.thin:
        raise MazeError("no format holds costs with thin walls; draw it as .png, or pickle it")
    if route is not None and (maze.costs is not None or not form.shows_route):
        kind = "a file of costs" if form.shows_route else f"the {name} format"
        raise MazeError(f"{kind} cannot show a route; draw it as .png or .svg")
    if maze.costs is not None and not form.holds_costs:
        raise MazeError(f"the {name} format cannot hold costs; write .csv or .npy")
    if form.wall is None and not maze.thin:
        raise MazeError(
            f"the {name} format holds thin walls, but this maze's walls are tiles; "
            "write it as tiles, csv, movingai or npy"
        )


def _as_held(maze: Maze, name: str) -> Maze:
    """The maze as a format is meant to hold it."""
    start, goals = maze.marks
    if name == "tiles" and maze.thin:  # the caller has asked for its tiles
        scaled = [(2 * row + 1, 2 * col + 1) for row, col in ([start] if start else []) + [*goals]]
        return Maze(maze.tiles).with_ends(scaled.pop(0) if start else None, scaled or None)
    if name == "walls":  # openings lead nowhere, and a list has no way to name them
        closed = np.pad(maze.tiles[1:-1, 1:-1], 1, constant_values=True)
        return Maze.from_lattice(closed).with_ends(start, goals or None)
    return maze


def _reads_back(data: bytes, maze: Maze) -> bool:
    try:
        found = read(io.BytesIO(data))
        start, goals = maze.marks
        has_ends = (not start or found.start == start) and (not goals or found.goals == goals)
    except MazeError:
        return False
    return (
        has_ends
        and found.thin == maze.thin
        and np.array_equal(found.tiles, maze.tiles)
        and np.array_equal(found.costs, maze.costs)  # type: ignore[arg-type]
    )
