"""Split the rows of a table into fields, without the headings and the margins around them."""

import csv
import re
from collections import Counter
from collections.abc import Iterable
from string import ascii_lowercase

import numpy as np

from wayout.core.ends import border_of, is_nearly_all_wall
from wayout.errors import MazeError
from wayout.formats.read_options import ReadOptions
from wayout.formats.symbols.symbol_grid import characters, has_floor, number_in, symbol_of
from wayout.formats.text.surroundings import Page, is_blank

_GLANCE = 400  # characters of a row that show what its fields are like
_MOST_SYMBOLS = 4  # wall, floor, start and goal: a row or a column with more is a heading
_SMALLEST_FRAME = 5  # a smaller ring of walls with a gap may be an obstacle


def fields_of(row: str, separator: str) -> list[str]:
    """The values of a row. A space stands for any white space."""
    if separator == " ":
        is_quoted = "'" in row or '"' in row
        return re.findall(r"""'[^']*'|"[^"]*"|\S+""", row) if is_quoted else row.split()
    if '"' not in row:  # the same, and twice as quick
        return row.split(separator)
    try:
        return next(csv.reader([row], delimiter=separator, skipinitialspace=True)) or [""]
    except csv.Error:
        raise MazeError("a value is far too long; check the quotes and the separators") from None


def split_rows(page: Page, separator: str) -> Iterable[list[str]]:
    """The fields of each row. A comma in a number is a decimal point, or parts thousands."""
    rows = (fields_of(row, separator) for row in page.rows)
    if not any(('"' if separator == "," else ",") in row for row in page.rows):
        return rows
    table = list(rows)
    numbers = {field for field in set().union(*table) if re.fullmatch(r"[-\d,. ]+", field)}
    commas = {number for number in numbers if "," in number}
    are_thousands = commas and separator != ";" and _are_thousands(commas, numbers, page, table)
    point = "" if are_thousands else "."
    plain = {number: number.replace(",", point) for number in commas}
    return ([plain.get(field, field) for field in row] for row in table)


def cells_only(page: Page, separator: str, options: ReadOptions) -> Page:
    """The page without its headings, its row numbers, and the empty cells that are no floor."""
    if separator == "|" and all(row.strip().startswith("|") for row in page.sample()):
        page = page._replace(rows=[row.strip()[1:].removesuffix("|") for row in page.rows])
    filled = page.kept([index for index, row in enumerate(page.rows) if row.strip(" ")])
    headless = _without_headings(filled, separator, options)
    page = headless or page
    if _has_empty_floor(page, separator):
        if not headless:
            return _without_margins(filled, separator)
        if _end_in(separator, filled.rows):  # the heading too, so the last column has no name
            return page._replace(rows=[row.rpartition(separator)[0] for row in page.rows])
        return page
    # A size will show whether a blank line parts two mazes, or two tables of walls.
    page = page.without_blanks(is_whole=sum(map(len, page.header.numbers)) == 2)
    page = page._replace(rows=[row.strip(" \t" + separator) for row in page.rows])
    return page if headless else _without_headings(page, separator, options) or page


def _are_thousands(commas: set[str], numbers: set[str], page: Page, table: list[list[str]]) -> bool:
    if not all(re.fullmatch(r" *-?[1-9]\d{0,2}(,\d{3})+(\.\d*)? *", number) for number in commas):
        return False
    if any("." in number or number.count(",") > 1 for number in numbers):
        return True
    value = min(commas)
    line = next(line for line, row in zip(page.lines, table, strict=True) if value in row)
    readings = " or ".join(value.replace(",", point) for point in ("", "."))
    raise MazeError(f"line {line}: {value} may be {readings}; write it as one of those")


def _has_empty_floor(page: Page, separator: str) -> bool:
    """Whether the empty cells are the floor: some lie between others, or there is no other."""
    if separator == " ":
        return False
    rows = [[*map(str.strip, fields_of(row[:_GLANCE], separator))] for row in page.sample()]
    if all(all(row) for row in rows) and not any(
        is_blank(row) and separator in row for row in page.rows
    ):
        return False
    rows = [[*map(symbol_of, row)] for row in rows]
    if any(" " in "".join(value[0] for value in row).strip() for row in rows):
        return True
    values = Counter(value for row in rows for value in row if value != " ")
    common = [value for value in values if values[value] > 2 or number_in(value) is not None]
    tiles = "".join(value for value in values if len(value) == 1)
    return len(common) < 2 and not has_floor(tiles)


def _end_in(separator: str, rows: list[str]) -> bool:
    """Whether nothing follows the last separator of any row, but the space that follows each."""
    is_padded = any(re.search(f"[{separator}] [^{separator}]", row) for row in rows)
    return all(row.endswith((separator, separator + " " * is_padded)) for row in rows)


def _without_margins(page: Page, separator: str) -> Page:
    """Drop the empty rows and columns around an outer wall. Without one they are floor."""
    table = [fields_of(row, separator) for row in page.rows]
    initials = ["".join(field.strip()[:1] or " " for field in row) for row in table]
    filled = characters(initials, max(map(len, table))) != ord(" ")
    rows, cols = (np.flatnonzero(filled.any(axis=axis)).tolist() or [0] for axis in (1, 0))
    box = np.s_[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1]
    if min(filled[box].shape) > 2 and is_nearly_all_wall(border_of(filled[box])):
        is_sure = min(filled[box].shape) >= _SMALLEST_FRAME or border_of(filled[box]).all()
    elif _end_in(separator, page.rows):
        box, is_sure = np.s_[0 : len(table), 0:-1], False
    else:
        return page
    if filled[box].shape == filled.shape or _has_size(page, *filled.shape):
        return page
    if not (is_sure or _has_size(page, *filled[box].shape)):
        without, whole = ("{}x{}".format(*cells.shape) for cells in (filled[box], filled))
        raise MazeError(
            "the empty cells along the edge may be padding or floor; "
            f"above the table put the line {without} if they are padding, or else {whole}"
        )
    texts = [separator.join(row[box[1]]) for row in table[box[0]]]
    return page._replace(rows=texts, lines=page.lines[box[0]])


def _has_size(page: Page, rows: int, cols: int) -> bool:
    """Whether the header begins with this size, in either order."""
    numbers = [number for line in page.header.numbers for number in line]
    return numbers[:2] in ([rows, cols], [cols, rows]) or numbers == [rows] == [cols]


def _without_headings(page: Page, separator: str, options: ReadOptions) -> Page | None:
    """The page without its column names and its row numbers; None if it has neither."""
    first = next((index for index, row in enumerate(page.rows) if not is_blank(row)), 0)
    body = page.kept(range(first + 1, len(page.rows)))
    if all(map(is_blank, body.rows)):
        return None
    names = [*map(symbol_of, fields_of(page.rows[first].rstrip(separator), separator))]
    has_corner = names[0] == " " or len(fields_of(body.rows[0], separator)) == len(names) + 1
    columns = names[names[0] == " " :]
    is_heading = _is_count(columns) or _are_names(columns)
    if has_corner and is_heading and (cells := _unnumbered(body, separator)):
        return cells
    if _is_heading(names, page.lines[first], body, separator, options):
        note = f"took line {page.lines[first]} for the names of the columns"
        body = body._replace(header=body.header._replace(notes=(note,)))
        return (_unnumbered(body, separator) if _are_names(names) else None) or body
    is_tall = len(page.rows) > _MOST_SYMBOLS and names[0] == "0"
    return _unnumbered(page, separator) if is_tall else None


def _is_heading(
    names: list[str], line: int, body: Page, separator: str, options: ReadOptions
) -> bool:
    """Whether a first row with no corner names the columns, though it might hold cells."""
    is_long = len(names) > _MOST_SYMBOLS
    if _are_names(names):
        is_alphabet = len(names) > 2 and ascii_lowercase.startswith("".join(names).lower())
        return is_long or is_alphabet or min(map(len, names)) > 1
    height = sum(not is_blank(row) for row in body.rows)
    is_size = sorted(names) == sorted(["2", str(height)]) and height > 1
    if is_size and not body.header.numbers and (separator == " " or not options.costs):
        raise MazeError(
            f"line {line} may be the size or cells; if it is the size write it as {height}x2, "
            f"or else put the line {height + 1}x2 above it"
        )
    if len(names) < 2 or not _is_count(names):
        return False
    if options.costs:
        return names[0] == "0"  # as pandas counts
    if is_long or names[0] != "0":
        return is_long
    # `0,1,2,3` may also be floor, wall, start and goal, unless the other rows have their own.
    ink = set("".join(body.rows))
    below = ink - set("01.,;|\t\"' ")
    marks = set(names[2:]) - below
    if marks & set(options.symbols) or _has_size(body, height + 1, len(names)):
        return False
    if ink.isdisjoint("01") or _has_size(body, height, len(names)):
        return True
    if len(names) > 2 and len(below) > 1:
        return True
    # A first row of `0,1` is as likely as any, and format 1 has such files.
    if len(names) == 2 or (marks, below) == ({"2"}, {"3"}):
        return False
    remedy = f"put the line {height + 1}x{len(names)} above it"
    if marks and not below:
        remedy = f"pass {'--start-symbol 2 ' * ('3' in marks)}--goal-symbol {names[-1]}"
    raise MazeError(
        f"line {line} may be cells or the names of the columns; "
        f"if it is cells {remedy}, or else remove it"
    )


def _unnumbered(page: Page, separator: str) -> Page | None:
    """The page without its first column, if that counts the rows."""
    page = page.kept([index for index, row in enumerate(page.rows) if not is_blank(row)])
    numbers = [row[:_GLANCE].lstrip(" ").partition(separator)[0] for row in page.rows[:_GLANCE]]
    if not _is_count([*map(symbol_of, numbers)]):
        return None
    rows = [row.lstrip(" ").partition(separator)[2] for row in page.rows]
    header = page.header._replace(notes=("took the first column for the numbers of the rows",))
    return None if all(map(is_blank, rows)) else page._replace(rows=rows, header=header)


def _is_count(names: list[str]) -> bool:
    return any(names == [str(first + n) for n in range(len(names))] for first in (0, 1))


def _are_names(names: list[str]) -> bool:
    are_words = all(name[0].isalpha() and number_in(name) is None for name in names)
    return are_words and len(set(names)) == len(names) > 1
