"""Tiles: a character for each cell."""

import re
from collections.abc import Sequence

import numpy as np

from wayout.core.maze import Maze
from wayout.core.reading import annotated
from wayout.formats.movingai import is_map
from wayout.formats.read_options import ReadOptions
from wayout.formats.sources import decode
from wayout.formats.symbols.cells import read_cells
from wayout.formats.symbols.costs import read_costs
from wayout.formats.symbols.grid import MISSING, Grid, characters
from wayout.formats.symbols.legend import FLOORS, wall_symbols
from wayout.formats.symbols.marks import Label
from wayout.formats.symbols.truncation import check_last_row
from wayout.formats.text.page import Page, has_words, indent_of

# The share of the border that is wall, at the least, where it is an outer wall with openings.
_SOLID = 0.82
_LARGE = 100_000  # bytes
_LONGEST_CAPTIONS = 200
_PLAIN_TILES = frozenset("#%*X1 .0OSGEFABPsge@$")


def read_tiles(page: Page, options: ReadOptions) -> Maze:
    """The maze that rows of characters draw."""
    page = page._replace(rows=_with_even_cells(page.rows))
    spaces_are_floor = any(" " in row.strip() for row in page.rows)
    is_framed = _is_framed(page)
    if is_framed or not (spaces_are_floor or _lacks_floor(page)):
        page = page.without_blanks(spaces_are_cells=_lacks_floor(page))
        spaces_are_floor |= any(map(str.isspace, page.rows))
        left, width = min(indent_of(row) for row in page.rows if not row.isspace()), 0
    else:  # with no outer wall, blank margins are floor too
        left, width, spaces_are_floor = 0, min(len(row) for row in page.rows if row), True
    rows = [row[left:].rstrip() for row in page.rows]
    width = max(width, *map(len, rows))
    if options.costs:
        return read_costs(map(list, rows), page.lines, options, page.captions)
    check_last_row(rows[:-1], page.rows[-1][left:], page.lines[-1])

    codes = characters(rows, width, " " if spaces_are_floor else MISSING)
    grid = Grid(codes, page.lines, range(left + 1, left + width + 1))
    read = read_tile_grid if is_framed else read_cells
    return read(grid, options, page.captions, page.labels)


def read_tile_grid(
    grid: Grid, options: ReadOptions, captions: Sequence[str] = (), labels: Sequence[Label] = ()
) -> Maze:
    """The maze in a grid of characters, of which one or two make a cell."""
    if not options.exact and (narrow := _narrowed(grid, options)):
        maze = read_cells(narrow, options, captions, labels)
        return annotated(maze, "a cell is two characters wide")
    return read_cells(grid, options, captions, labels)


def tiles_in_place(data: bytes) -> tuple[Grid, list[str]] | None:
    """A large file's own bytes as a grid, and its captions, if it is a plain rectangle of tiles.

    Programs write such files, and this spares them being copied as text and as lines.
    """
    middle = data.find(b"\n", len(data) // 2) + 1
    line = data[middle : data.find(b"\n", middle) + 1]
    length, width = len(line), len(line.rstrip(b"\r\n"))
    if len(data) < _LARGE or width <= _LONGEST_CAPTIONS:
        return None
    # The captions are what is left over when rows of that length are laid out from the middle.
    begin = middle % length
    height = (len(data) - begin - width) // length + 1
    head, tail = decode(data[:begin]), decode(data[begin + (height - 1) * length + width :])
    captions = (head + tail).splitlines()
    is_apart = head[-1:] in "\n" and tail[:1] in "\r\n"
    if not is_apart or len(head + tail) > _LONGEST_CAPTIONS or not all(map(_is_caption, captions)):
        return None
    if is_map("\n".join(captions)):
        return None

    line_ends = np.ndarray((height - 1, length - width), np.uint8, data, begin + width, (length, 1))
    codes = np.ndarray((height, width), np.uint8, data, begin, (length, 1))
    sides = (codes[0], codes[-1], codes[:, 0], codes[:, -1])
    has_margin = any(side.tobytes().count(b" ") > len(side) * (1 - _SOLID) for side in sides)
    if has_margin or line_ends.tobytes() != line[width:] * (height - 1):
        return None
    first = head.count("\n") + 1
    grid = Grid(codes, range(first, first + height))
    return (grid, captions) if grid.counts.keys() <= _PLAIN_TILES else None


def _is_caption(line: str) -> bool:
    """Whether a line is surely no short row: it is blank, a size, or has a word."""
    return bool(re.fullmatch(r"\s*|[1-9]\d+\W+\d+\s*", line)) or has_words(line)


def _with_even_cells(rows: list[str]) -> list[str]:
    """Expand tabs, and make one cell of the two spaces that match a wide wall such as ⬛."""
    rows = [row.rstrip(",;") for row in rows]  # a spreadsheet pads its one column
    rows = [row.expandtabs() if "\t" in row.rstrip() else row for row in rows]
    if all(map(str.isascii, rows)) or len({len(row) for row in rows if row}) == 1:
        return rows
    halved = [row.replace("  ", " ") for row in rows]
    return halved if len({len(row) for row in halved if row}) == 1 else rows


def _is_framed(page: Page) -> bool:
    """Whether there is an outer wall, so that the space around it is no part of the maze."""
    rows = [row for row in page.rows if row and not row.isspace()]
    left = min(map(indent_of, rows))
    right = sorted(len(row.rstrip()) for row in rows)[len(rows) // 2]
    top, bottom = (row.ljust(right)[left:right] for row in (rows[0], rows[-1]))
    if top[1::2].isspace() and bottom[1::2].isspace():  # a space follows each cell
        top, bottom = top[::2], bottom[::2]
    sides = [row[left] + (row[right - 1 : right] or " ") for row in rows[1:-1]]
    border = "".join([top, *sides, bottom])
    if not left and bottom.count(" ") > max(1, len(bottom) // 4):
        return False
    return min(len(rows), len(top)) > 2 and border.count(" ") <= len(border) * (1 - _SOLID)


def _lacks_floor(page: Page) -> bool:
    """Whether nothing but the spaces at the ends of the rows could be the floor."""
    return not any(symbol in row for symbol in FLOORS - {" "} for row in page.sample())


def _narrowed(grid: Grid, options: ReadOptions) -> Grid | None:
    """The grid at half its width, if each cell is doubled or followed by a space."""
    first, second = grid.codes[:, ::2], grid.codes[:, 1::2]
    top = grid.codes[:2]
    if (top[:, 1::2] == ord(" ")).all() and (second == ord(" ")).all():
        return Grid(first.copy(), grid.lines, grid.columns[::2])

    if first.shape != second.shape or min(first.shape) < 5:
        return None
    walls = [grid.code_of.get(symbol, 0) for symbol in wall_symbols(grid, options)]
    upper = np.isin(top, walls)
    # Doubled walls are two characters thick at the sides but one line thick on top.
    if (upper[0] == upper[1]).all() or (upper[:, ::2] != upper[:, 1::2]).any():
        return None
    is_wall = np.isin(first, walls)
    if (is_wall != np.isin(second, walls)).any() or is_wall[:, [0, -1]].mean() < _SOLID:
        return None
    is_floor = np.isin(first, list(map(ord, FLOORS))) & (second != ord(" "))
    return Grid(np.where(is_floor, second, first), grid.lines, grid.columns[::2])
