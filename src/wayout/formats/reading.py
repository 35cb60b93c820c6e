"""The front door for reading: find out what the content is, and hand it to its reader."""

import io
from functools import partial
from typing import Any

from wayout.core.graph import Graph
from wayout.core.maze import Maze, Position, Positions
from wayout.core.reading import retiled
from wayout.errors import MazeError
from wayout.formats.footer import read_with_footer, split_footer
from wayout.formats.native import is_native, read_native
from wayout.formats.npy import is_npy, load_array, read_array
from wayout.formats.read_options import LEGEND, ReadOptions
from wayout.formats.sources import Source, decode, plain, read_bytes
from wayout.formats.text import read_text
from wayout.formats.text.tiles import read_tile_grid, tiles_in_place
from wayout.pictures import is_picture, read_picture

Symbol = str | float | None


def read(
    source: Source,
    *,
    wall: Symbol = None,
    start_symbol: Symbol = None,
    goal_symbol: Symbol = None,
    costs: bool = False,
    start: Position | None = None,
    goal: Positions | None = None,
    tiling: str | None = None,
    wrap: bool = False,
) -> Maze | Any:
    """The maze in a file, given by its path or opened as binary. The content decides the format.

    A file that holds a graph gives a `Graph`.

    Args:
        wall, start_symbol, goal_symbol: What the file's values or characters mean.
        costs: Its numbers are the costs of entering the cells.
        start, goal: Positions that take the place of the file's own ends.
        tiling, wrap: As for `Maze`. "cube" takes a 3-D array.
    """
    if "" in (wall, start_symbol, goal_symbol):
        raise MazeError("a symbol cannot be empty; give a character or a number")
    wall, start_symbol, goal_symbol = (
        None if symbol is None else str(symbol) for symbol in (wall, start_symbol, goal_symbol)
    )
    options = ReadOptions(
        wall, start_symbol, goal_symbol, bool(costs), start, goal, tiling, bool(wrap)
    )
    found = _read(source, options)
    if isinstance(found, Graph):
        options.refuse("a graph", *LEGEND, "start", "goal", "tiling", "wrap")
        return found
    return retiled(found, tiling, wrap).with_ends(start, goal)


def parse(text: str, **options: Any) -> Maze | Any:
    r"""The maze in a string, in any text format. The options are those of `read`.

    >>> parse("S.#\n..G").goals
    ((1, 2),)
    """
    if not isinstance(text, str):
        raise MazeError(
            f"parse takes a string, not a {type(text).__name__}; "
            "for a file use wayout.read, for a grid wayout.Maze"
        )
    return read(io.BytesIO(text.encode(errors="replace")), **options)


def _read(source: Source, options: ReadOptions) -> Maze | Graph[Any]:
    data = read_bytes(source)
    if is_picture(data):
        options.refuse("a picture", "start_symbol", "goal_symbol", "costs", "tiling")
        return read_picture(data, wall=options.wall, start=options.start, goal=options.goal)
    if is_npy(data):
        array, rest = load_array(data)
        return read_with_footer(partial(read_array, array), split_footer(decode(rest))[1], options)
    if not options.costs and (found := tiles_in_place(data)):
        grid, captions = found
        footer = split_footer("\n".join(captions))[1]
        return read_with_footer(partial(read_tile_grid, grid, captions=captions), footer, options)
    text = decode(data)
    del data  # which frees its memory for the reader
    if is_native(text):
        options.refuse("wayout's JSON", *LEGEND)
        return read_native(text)
    text, footer = split_footer(plain(text))
    return read_with_footer(partial(read_text, text), footer, options)
