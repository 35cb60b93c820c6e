"""The front door for reading: find out what the content is, and hand it to its reader."""

from functools import partial

from wayout.core.maze import Maze, Position, Positions
from wayout.errors import MazeError
from wayout.formats.footer import has_footer, read_with_footer, split_footer
from wayout.formats.npy import is_npy, load_array, read_array
from wayout.formats.options import Options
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
) -> Maze:
    """The maze in a file, given by its path or opened as binary. The content decides the format.

    `wall`, `start_symbol` and `goal_symbol` say what the values or characters of a file mean,
    where they are not the usual ones. With `costs`, its numbers are the costs of entering the
    cells. `start` and `goal` are positions that take the place of the file's own ends.
    """
    options = _options(wall, start_symbol, goal_symbol, costs, start, goal)
    data = read_bytes(source)
    if is_picture(data):
        options.refuse("a picture", "start_symbol", "goal_symbol", "costs")
        return read_picture(data, wall=options.wall, start=start, goal=goal)
    if is_npy(data):
        array, rest = load_array(data)
        return read_with_footer(partial(read_array, array), split_footer(decode(rest))[1], options)
    if not costs and not has_footer(data) and (found := tiles_in_place(data)):
        grid, captions = found
        return read_tile_grid(grid, options, captions)
    text = decode(data)
    del data  # which frees its memory for the reader
    return _parse(text, options)


def parse(
    text: str,
    *,
    wall: Symbol = None,
    start_symbol: Symbol = None,
    goal_symbol: Symbol = None,
    costs: bool = False,
    start: Position | None = None,
    goal: Positions | None = None,
) -> Maze:
    r"""The maze in a string, in any text format. The options are those of `read`.

    >>> parse("S.#\n..G").goals
    ((1, 2),)
    """
    if not isinstance(text, str):
        raise MazeError(
            f"parse takes a string, not a {type(text).__name__}; "
            "for a file use wayout.read, for a grid wayout.Maze"
        )
    return _parse(text, _options(wall, start_symbol, goal_symbol, costs, start, goal))


def _options(
    wall: Symbol,
    start_symbol: Symbol,
    goal_symbol: Symbol,
    costs: bool,
    start: Position | None,
    goal: Positions | None,
) -> Options:
    if "" in (wall, start_symbol, goal_symbol):
        raise MazeError("a symbol cannot be empty; give a character or a number")
    wall, start_symbol, goal_symbol = (
        None if symbol is None else str(symbol) for symbol in (wall, start_symbol, goal_symbol)
    )
    return Options(wall, start_symbol, goal_symbol, bool(costs), start, goal)


def _parse(text: str, options: Options) -> Maze:
    body, footer = split_footer(plain(text))
    return read_with_footer(partial(read_text, body), footer, options)
