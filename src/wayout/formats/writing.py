"""The front door for writing. A format that cannot hold a maze refuses it."""

import logging
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from wayout.core.ends import openings
from wayout.core.graph import Adjacency, Graph, as_graph, is_graph
from wayout.core.grids import MAX_CELLS, Cell
from wayout.core.maze import Maze, as_maze
from wayout.core.route import GraphRoute, Route
from wayout.core.tilings import Square
from wayout.drawing import save_image
from wayout.drawing.marks import Shown, marks_of
from wayout.drawing.text import marked_text, tile_text, wall_drawing
from wayout.errors import MazeError
from wayout.files import whole_file
from wayout.formats.footer import footer_of
from wayout.formats.movingai import map_text
from wayout.formats.native import graph_json, maze_json
from wayout.formats.npy import npy_bytes
from wayout.formats.results import field_text, separated
from wayout.formats.symbols.border import is_plain_grid, is_plain_terrain
from wayout.formats.symbols.symbol_grid import characters
from wayout.formats.text.wall_lists import wall_list

Writable = Maze | ArrayLike | Graph[Any] | Adjacency[Any]
AnyRoute: TypeAlias = "Shown | GraphRoute[Any]"


class _Format(NamedTuple):
    render: Callable[[Maze, Route | None], str | bytes]
    holds: tuple[str, ...]  # of a maze's traits, if need be in a footer
    wall: str | None = None  # the symbol of a wall tile; None where the walls are thin


def _csv_text(maze: Maze, route: Route | None) -> str:
    """The costs, or the tiles as 0 and 1; with a route, also S, G and `*`."""
    if maze.costs is not None:
        return field_text(maze.costs, lambda cost: repr(cost).removesuffix(".0")) + "\n"
    if route is None:
        return separated(maze.tiles + np.uint8(ord("0")), ",") + "\n"
    drawn = tile_text(maze, route).translate(str.maketrans("#.", "10"))
    return separated(characters(drawn.split("\n"), maze.tiles.shape[1]), ",") + "\n"


_THIN = ("thin walls", "a route")
_TILES = ("wall tiles", "thin walls", "filled cells")
_TABLE = (*_TILES, "costs", "wrapping", "other cells than squares")
_FORMATS = {
    "tiles": _Format(lambda maze, route: tile_text(maze, route) + "\n", (*_TILES, "a route"), "#"),
    "ascii": _Format(
        lambda maze, route: wall_drawing(maze, route, "ascii") + "\n", (*_THIN, "filled cells")
    ),
    "box": _Format(
        lambda maze, route: wall_drawing(maze, route, "box") + "\n", (*_THIN, "filled cells")
    ),
    "walls": _Format(wall_list, _THIN),
    "csv": _Format(_csv_text, (*_TABLE, "a route"), "1"),
    "movingai": _Format(lambda maze, _: map_text(maze), (*_TILES, "water"), ""),
    "npy": _Format(lambda maze, _: npy_bytes(maze), (*_TABLE, "floors"), "1"),
}
_BESIDE_THE_GRID = ("links", "water", "wrapping")  # whoever asks for no footer does without them
_PICTURES = ("png", "svg", "pdf", "gif", "jpg", "jpeg", "bmp", "tif", "tiff", "webp")
_TEXT_EXTENSIONS = ("", "txt", "maze", "lay")
_EXTENSIONS = {"map": "movingai"}

TEXT_FORMATS = ("json", *(name for name in _FORMATS if name != "npy"))
FORMATS = (*TEXT_FORMATS, "npy", *_PICTURES)


def write(
    maze: Writable,
    path: str | os.PathLike[str],
    route: AnyRoute = None,
    *,
    format: str | None = None,
    footer: bool | None = None,
) -> None:
    """Write a maze, and perhaps a route, in the format named or that of the path's extension.

    In a picture or in `.txt`, a `Verdict` may take the route's place, and shows its fault.
    `.json` holds any maze or graph whole. `.txt` is tiles, or `+---+` for thin walls. `.csv`,
    `.npy` and `.map` hold the grid, and get a last line only where that alone would read back
    as another maze. `footer=True` always adds that line, and `footer=False` never does.
    """
    name = _known(format) or _format_of(Path(path))
    with whole_file(path) as file:
        if name not in _PICTURES or is_graph(maze):
            data = _encode(maze, route, name, footer)
            file.write(data.encode() if isinstance(data, str) else data)
        elif footer is not None:
            raise MazeError("a picture has no footer; leave that option out")
        else:
            save_image(as_maze(maze), route, file, f".{name}")  # type: ignore[arg-type]


def dumps(
    maze: Writable,
    route: AnyRoute = None,
    *,
    format: str | None = None,
    footer: bool | None = None,
) -> str:
    """The text that `write` would put in a file; by default, in a `.txt` file."""
    name = _known(format)
    if name and name not in TEXT_FORMATS:
        raise MazeError(f"the {name} format is not text; write it to a file (-o)")
    return str(_encode(maze, route, name, footer))


def is_for_people(path: Path | None, format: str | None) -> bool:
    """Whether the format is text that people read, and not a picture or a program's data."""
    name = _known(format) or (path and _format_of(path))
    return name in (None, "tiles", "ascii", "box", "walls", "csv")


def _known(name: str | None) -> str | None:
    if name is not None and str(name).lower() not in FORMATS:
        raise MazeError(f"the format cannot be {name!r}; choose from {', '.join(FORMATS)}")
    return name and name.lower()


def _format_of(path: Path) -> str | None:
    """The format of an extension; None for text, whose format depends on the maze."""
    extension = path.suffix.lower().removeprefix(".")
    if extension in _TEXT_EXTENSIONS:
        return None
    if (name := _EXTENSIONS.get(extension, extension)) in FORMATS:
        return name
    raise MazeError(
        f"no format has the extension {path.suffix!r}; "
        "use .json, .txt, .csv, .npy, .map, .walls, .png, .svg or .pdf, or name one with --format"
    )


def _encode(given: Any, route: Any, name: str | None, footer: bool | None) -> str | bytes:
    if name == "json" and footer is not None:
        raise MazeError("JSON has no footer; leave that option out")
    if route is not None and not issubclass(type(route), Route | GraphRoute):
        return _checked_path(given, route, name, footer)
    if is_graph(given):
        if name != "json":
            raise MazeError(f"the {name or 'text'} format cannot hold a graph; write .json")
        return graph_json(as_graph(given), route)
    maze = as_maze(given)
    if route is not None:
        starts, goals, *_ = marks_of(maze, route)
        maze = maze.with_ends(starts[0], goals or None)
    if name == "json":
        return maze_json(maze, route)

    name = name or ("ascii" if maze.thin else "tiles")
    form = _FORMATS[name]
    for trait, remedy in _traits(maze, route):
        if trait not in form.holds and not (footer is False and trait in _BESIDE_THE_GRID):
            raise MazeError(f"the {name} format cannot hold {trait}{remedy}")
    data = form.render(maze, route)
    if footer is None and (loss := _loss(maze, route, name)):
        logging.getLogger("wayout").info(
            f"added a '# wayout:' line to keep {loss}; --no-footer leaves it out"
        )
    elif not footer:
        return data
    line = _footer(maze, form.wall, keep_thin=bool(footer) and name != "tiles")
    return data + line if isinstance(data, str) else data + line.encode()


def _checked_path(given: Any, verdict: Shown, name: str | None, footer: bool | None) -> str:
    """A drawing for people to read: no reader takes back the marks of a fault."""
    if is_graph(given):
        raise MazeError("a path that was checked in a graph cannot be drawn; print its verdict")
    maze = as_maze(given)
    marks = marks_of(maze, verdict)
    if name not in (None, "ascii", "box") or footer:
        what = "a footer" if footer else f"the {name} format"
        raise MazeError(f"{what} cannot hold a checked path; draw it as .png, .svg, .pdf or .txt")
    return marked_text(maze, marks, "box" if name == "box" else "ascii") + "\n"


def _traits(maze: Maze, route: Route | None) -> Iterator[tuple[str, str]]:
    """What a format must hold, each with the end of the message for one that cannot."""
    tiling, as_json = maze.tiling, "; write .json"
    if len(maze.shape) > 2:
        yield "floors", f", as a {tiling.name} maze has{as_json} or .npy"
    if not isinstance(tiling, Square):
        yield "other cells than squares", f", as a {tiling.name} maze has{as_json}"
        if maze.thin:
            yield f"the thin walls of a {tiling.name} maze", as_json
    extras = maze.links, maze.water, tiling.wrap
    for trait in (trait for trait, has in zip(_BESIDE_THE_GRID, extras, strict=True) if has):
        yield trait, f"{as_json}, or pass --no-footer for the grid alone"
    if maze.costs is not None:
        yield ("costs with thin walls", as_json) if maze.thin else ("costs", f"{as_json} or .csv")
    if route is not None and (not isinstance(tiling, Square) or tiling.wrap or maze.links):
        yield "a route that leaves the square grid", "; draw it as .png"
    if route is not None:
        yield "a route" if maze.costs is None else "a route among costs", "; draw it as .png"
    if not maze.thin:
        yield "wall tiles", ", only thin walls; write it as tiles, csv or json"
    elif maze.blocked.any():
        yield "filled cells", as_json


def _loss(maze: Maze, route: Route | None, name: str) -> str | None:
    """What the file would not give back without a footer."""
    if maze.tiling != Square(maze.shape):
        return "how the cells join"
    if maze.costs is not None:
        if name == "npy" or not is_plain_terrain(maze.costs):
            return "the numbers as costs"
    elif _FORMATS[name].wall is not None and maze.tiles.size > MAX_CELLS:
        return "the thin walls, since as tiles the maze is past the limit"
    elif _FORMATS[name].wall == "1" and (route or not is_plain_grid(maze.tiles)):
        return "1 as the wall"
    elif name == "tiles" and route and (maze.tiles.sum() < 2 or (maze.thin and _slants(route))):
        return "'#' as the only wall"
    elif name in ("ascii", "box") and not _shows_its_cells(maze):
        return "the size of the cells"

    start, goals = _ends(maze)
    if name in ("tiles", "ascii", "box"):  # these mark the ends, if each has a cell of its own
        return None if start and goals and start not in goals else "the ends"
    if name != "walls" and maze.marks == (None, ()):
        return None
    tiles = np.pad(maze.tiles[1:-1, 1:-1], 1, constant_values=True) if name == "walls" else None
    usual = _ends(Maze.adopt(maze.tiles if tiles is None else tiles, maze.tiling))
    return None if usual == (start, goals) else "the ends"


def _shows_its_cells(maze: Maze) -> bool:
    """Whether a drawing has an outer wall, no filled cell, and a gap in each inner wall."""
    inner = maze.tiles[1:-1, 1:-1]
    is_parted = inner.all(axis=0).any() or inner.all(axis=1).any()
    doors = 2 if min(maze.shape) > 1 else 0
    return len(openings(maze.tiles)) <= doors and not is_parted and not maze.blocked.any()


def _slants(route: Route) -> bool:
    return bool(np.diff(route.cells, axis=0).all(axis=1).any())


def _ends(maze: Maze) -> tuple[Cell | None, set[Cell]]:
    starts, goals, *_ = marks_of(maze, None)
    return starts[0] if starts else None, set(goals)


def _footer(maze: Maze, wall: str | None, keep_thin: bool) -> str:
    starts, goals, *_ = marks_of(maze, None)
    words = ["costs"] if maze.costs is not None else [f"wall={wall}"] * bool(wall)
    if maze.thin and wall is not None:
        if keep_thin or maze.tiling.wrap or maze.tiles.size > MAX_CELLS:
            words.append("thin")
        else:
            maze = Maze.adopt(maze.tiles)
            starts, goals = (
                tuple((2 * row + 1, 2 * col + 1) for row, col in ends) for ends in (starts, goals)
            )
    return footer_of(maze.with_ends(starts[0] if starts else None, goals or None), *words)
