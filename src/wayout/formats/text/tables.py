"""Tables: values with commas, semicolons, tabs or spaces between them."""

import re

import numpy as np

from wayout.core.grids import Floats
from wayout.core.maze import Maze
from wayout.core.route import Route
from wayout.drawing.text import tile_text
from wayout.formats.read_options import ReadOptions
from wayout.formats.results import field_text, separated
from wayout.formats.symbols.cells import read_cells
from wayout.formats.symbols.costs import read_cost_array, read_costs
from wayout.formats.symbols.grid import Grid, Palette, characters, even_rows, number_in, symbol_of
from wayout.formats.symbols.legend import FLOORS
from wayout.formats.text.page import Page

# Beside a semicolon or a tab, a comma is a decimal point.
_SEPARATORS = {
    ";": r"[^;];+[^;]",
    "\t": r"[^,\t]\t",
    ",": r"[^,],+[^,]",
    "|": r"\d *\| *\d|^\|?(?:[^|]\|){2,}+[^|]?$",
}
_GLANCE = 200
_MOST_SYMBOLS = 4  # wall, floor, start and goal: a row with more is a heading


def separator_of(page: Page) -> str | None:
    """What parts the values, with a space for any white space; None if this is no table."""
    sample = [row.strip()[:_GLANCE] for row in page.sample()]
    for separator, pattern in _SEPARATORS.items():
        if 2 * sum(bool(re.search(pattern, row)) for row in sample) > len(sample):
            return separator
    rows = [row.split()[: _GLANCE // 4] for row in sample]
    if any(len(row) == 1 and len(row[0]) > 2 for row in rows[:-1]) or max(map(len, rows)) == 1:
        return None  # a solid wall of tiles
    values = {symbol_of(field) for field in set().union(*rows)}
    numbers = {value for value in values if number_in(value) is not None}
    words = {value for value in values - numbers if len(value) > 1}
    has_floor = values & FLOORS and not words and len(set(map(len, rows))) == 1
    return " " if len(numbers) > len(words) or has_floor else None


def read_table(page: Page, separator: str, options: ReadOptions) -> Maze:
    """The maze that rows of values stand for."""
    # A spreadsheet may leave its floor empty; anywhere else, separators at the ends are litter.
    if any(2 * separator in row.strip(separator) for row in page.sample()) and separator != " ":
        page = page._replace(rows=[row.strip(" ") for row in page.rows])
    else:
        page = page.without_blanks()
        page = page._replace(rows=[row.strip(" \t" + separator) for row in page.rows])
    return read_values(_without_headings(page, separator, options), separator, options)


def read_values(page: Page, separator: str, options: ReadOptions) -> Maze:
    """The maze whose cells are the values in a page's rows, which hold nothing else."""
    rows = (fields(row, separator) for row in page.rows)
    if options.costs and (costs := _plain_numbers(page.rows, separator)) is not None:
        return read_cost_array(costs, page.lines, options, page.captions)
    if options.costs:
        return read_costs(rows, page.lines, options, page.captions)
    if packed := _packed(page.rows, separator):
        grid = Grid(characters(packed, len(packed[0])), page.lines)
    else:
        palette = Palette()
        codes = np.stack([palette.codes(row) for row in even_rows(rows, page.lines)])
        grid = Grid(codes, page.lines, spell=palette.spell)
    return read_cells(grid, options, page.captions)


def csv_text(maze: Maze, route: Route | None) -> str:
    """The costs, or the tiles as 0 and 1; with a route, also S, G and `*`."""
    if maze.costs is not None:
        return field_text(maze.costs, lambda cost: repr(cost).removesuffix(".0")) + "\n"
    if route is None:
        return separated(maze.tiles + np.uint8(ord("0")), ",") + "\n"
    drawn = tile_text(maze, route).translate(str.maketrans("#.", "10"))
    return separated(characters(drawn.split("\n"), maze.tiles.shape[1]), ",") + "\n"


def fields(row: str, separator: str) -> list[str]:
    """The values of a row."""
    if separator == " ":
        return re.findall(r"'[^']*'|\S+", row) if "'" in row else row.split()
    return (row if separator == "," else row.replace(",", ".")).split(separator)


def _plain_numbers(rows: list[str], separator: str) -> Floats | None:
    """The values, if NumPy can read them all; it is several times quicker."""
    if not all(rows):  # it would skip these
        return None
    try:
        return np.loadtxt(rows, delimiter=separator.strip(" ") or None, comments=None, ndmin=2)
    except ValueError:
        return None


def _packed(rows: list[str], separator: str) -> list[str] | None:
    """The rows as tiles, if all values are one character with the same padding, as in `1.0, 0.0`.

    Slicing these out is many times quicker than splitting the values.
    """
    first = re.match(rf".((?:\.0*(?:e\+00)?)?) *{re.escape(separator)} *", rows[0])
    if not first or not all(map(str.isascii, rows)):
        return None
    padding, stride = first[0][1:], first.end()
    packed = [row[::stride] for row in rows]
    length = (len(packed[0]) - 1) * stride + 1 + len(first[1])
    columns = [symbol * len(range(at, length, stride)) for at, symbol in enumerate(padding, 1)]
    for row, cells in zip(rows, packed, strict=True):
        if len(row) != length or separator in cells or " " in cells:
            return None
        if any(row[at::stride] != column for at, column in enumerate(columns, 1)):
            return None
    return packed


def _without_headings(page: Page, separator: str, options: ReadOptions) -> Page:
    """Drop the column names and the row numbers that spreadsheets and data tools write."""
    if len(page.rows) < 2 or options.exact:
        return page
    names = [symbol_of(name) for name in fields(page.rows[0], separator)]
    if len(set(names)) < max(len(names), 3):
        return page
    rows = page.rows[1:]
    if has_row_numbers := len(fields(rows[0], separator)) == len(names) + 1:
        rows = [row.partition(separator)[2].lstrip(" ") for row in rows]
    numbers = [str(number) for number in range(len(names) + 1)]
    is_long = has_row_numbers or len(names) > _MOST_SYMBOLS
    is_counted = names in (numbers[:-1], numbers[1:]) and (has_row_numbers or not options.costs)
    is_named = all(name[0].isalpha() for name in names)
    if is_long and (is_counted or is_named):
        return page._replace(rows=rows, lines=page.lines[1:])
    return page
