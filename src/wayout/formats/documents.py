"""JSON and Python literals from other programs: find the maze among the values, by their form."""

import ast
import contextlib
import json
import re
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

import numpy as np

from wayout.core.graph import Graph
from wayout.core.grids import Cell, check_shape
from wayout.core.maze import Maze
from wayout.errors import MazeError
from wayout.formats.graphs import graph_in
from wayout.formats.read_options import LEGEND, ReadOptions
from wayout.formats.records import Place, is_record, place_in, read_records, words_of
from wayout.formats.sources import line_at
from wayout.formats.symbols.cells import read_floors
from wayout.formats.symbols.end_marks import GOAL_WORDS, START_WORDS
from wayout.formats.symbols.header import (
    EITHER,
    NO_HEADER,
    ROW_FIRST,
    X_FIRST,
    Header,
    apply_header,
)
from wayout.formats.symbols.sides import read_bits
from wayout.formats.symbols.symbol_grid import quoted
from wayout.formats.text import read_page
from wayout.formats.text.source_code import CodeArray, find_array, read_code_array
from wayout.formats.text.surroundings import Page, find_page, has_words, is_blank
from wayout.formats.text.tables import read_fields

Entries = dict[str, Any]  # every value in a document, under the words of the keys that lead to it

TILED = (
    "this is a Tiled map, whose tiles do not say which are walls; "
    "export one layer as CSV, and name its walls with --wall"
)
_OPENING = (
    r"""\s*+(?:(?://|# [A-Za-z]{2}).*+\s++)*+(?:```\w*+\s++)?(?:\w++\s*+=\s*+)?(?=[\[{("'])"""
)
_LONG_ROW = r"\[[-+\w\s.,]{200}"
_LARGE = 100_000  # characters
_LONGEST_LITERAL = 2_000_000  # Python's parser takes seconds and gigabytes for more
_DEEPEST = 4
_MOST_STRAYS = 8  # items of a list that show whether it holds positions
_MAZE_KEYS = r"^$|\b(?:maze|grid|map|board|labyrinth?|layout|matrix|cells|tiles|data)$"
_OTHER_KEYS = (
    rf"\b(?:{START_WORDS}|{GOAL_WORDS}|path|solution|solved|route|visited|moves|colou?r)s?$"
)
_ONE_WORD = r"(?!size|shape|dim|origin|offset|scale|version|maze|grid)[a-z]+(?: pos\w*)?"
_NO_END_KEYS = (  # the usual names of numbers that place nothing
    r"\b(?:size|shape|dim\w*|width|height|rows|cols|columns|offset|scale|version|seed|id|"
    r"difficulty|count|steps|length|cost|score|time|walls?|obstacles?|blocked|blocks|floor|empty|"
    r"free|open|path|solution|route|visited|moves|directions|colou?rs?|legend)\b"
)
_SHORT_KEY = r"([segtf]) ?([xyrc]|row|col)"  # as in `sx` and `gy`
_PIXEL_KEYS = r"\b(?:cell|tile|wall|path|screen|window|canvas|image) (?:size|width|height)"


def read_document(text: str, options: ReadOptions) -> Maze | Graph[Any] | None:
    """What a JSON text or a Python literal holds; None if the text is neither."""
    if not (opening := re.match(_OPENING, text)):
        return None
    array = _large_array(text)
    rest = f"{text[: array.span.start]}0{text[array.span.stop :]}" if array else text
    try:
        document = _parsed(rest[opening.end() :].rstrip().rstrip("`;"))
    except json.JSONDecodeError as error:
        if not re.match(r'[\[\s]*+{\s*+"', text[opening.end() :]) or find_array(text):
            return None
        line = line_at(text, opening.end() + error.pos)
        raise MazeError(
            f"line {line} is not valid JSON; look for a missing bracket or a stray comma"
        ) from None
    entries = dict(_entries(document))
    if re.search(r"\b(tilesets|tiledversion)\b", " ".join(entries)):
        raise MazeError(TILED)
    if array:
        return read_code_array(array, options, _header(entries, len(array.page.rows)))
    if (graph := graph_in(entries, options)) is not None:
        return graph
    if isinstance(document, tuple) and "\n" not in text.strip() and text.lstrip()[0] in "\"'":
        return None  # one row of a table, with its values in quotes
    try:
        return _read_entries(entries, options)
    except MazeError as error:  # the rows of a document have no lines of their own
        raise MazeError(re.sub(r"\bline (?=\d)", "row ", str(error))) from None


def _large_array(text: str) -> CodeArray | None:
    """An array that fills most of a large text. Splitting it is far quicker than parsing it."""
    if len(text) < _LARGE or not re.search(_LONG_ROW, text[:_LARGE]):
        return None
    array = find_array(text)
    return array if array and 3 * len(array.span) > 2 * len(text) else None


def _parsed(text: str) -> Any:
    """The value of JSON or of a literal. The error for a text that is neither is JSON's."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        with contextlib.suppress(ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
            if len(text) <= _LONGEST_LITERAL:
                return ast.literal_eval(text)
        raise json.JSONDecodeError("", text, getattr(error, "pos", 0)) from None


def _entries(value: Any, words: str = "", depth: int = 0) -> Iterator[tuple[str, Any]]:
    yield words, value
    if isinstance(value, list) and len(value) == 1 and isinstance(value[0], Mapping):
        value = value[0]
    if isinstance(value, Mapping) and depth < _DEEPEST:
        for key, item in value.items():
            if name := words_of(str(key)):
                digits = re.sub(r"\D", "", str(key))  # keeps `maze1` and `maze2` apart
                yield from _entries(item, f"{words} {name} {digits}".strip(), depth + 1)


def _under(entries: Entries, pattern: str) -> list[Any]:
    """The values whose keys end in these words."""
    return [value for words, value in entries.items() if re.search(rf"\b(?:{pattern})$", words)]


def _size(entries: Entries) -> tuple[int, int] | None:
    """Rows and columns."""
    counts = {
        words: value
        for words, value in entries.items()
        if type(value) is int and not re.search(_PIXEL_KEYS, words)
    }
    rows, cols = (
        _under(counts, names) or _under(counts, "size")
        for names in ("rows|height", "cols|columns|width")
    )
    return (rows[0], cols[0]) if rows and cols else None


def _places(entries: Entries, role: str) -> list[Place]:
    """The position or positions under a key for an end, or under two keys such as `startX`."""
    named = {words: value for words, value in entries.items() if re.search(rf"\b(?:{role})", words)}
    lists = [value for value in named.values() if isinstance(value, list | tuple) and value]
    axes = {words.rpartition(" ")[2]: value for words, value in named.items()}
    for values in (*([value] for value in named.values()), *lists, [axes]):
        if all(places := [*map(place_in, values)]):
            return [*filter(None, places)]
    return []


def _other_places(entries: Entries) -> list[Place]:
    """The positions under keys of one word, other than those for a size."""
    values = (value for words, value in entries.items() if re.fullmatch(_ONE_WORD, words))
    return [place for place in map(place_in, values) if place and len(place.numbers) == 2]


def _spelt_out(entries: Entries) -> Entries:
    """With `start x` for `sx`, if a goal is given likewise. Alone, it may be a size or a scale."""
    keys = {words: key for words in entries if (key := re.fullmatch(_SHORT_KEY, words))}
    roles = {key[1] for key in keys.values()}
    if len(roles) != 2 or "s" not in roles:
        return entries
    names = {w: f"{'start' if key[1] == 's' else 'goal'} {key[2]}" for w, key in keys.items()}
    return {names.get(words, words): value for words, value in entries.items()}


def _strays(entries: Entries) -> Iterator[Cell]:
    """The whole numbers and the positions, alone or in lists, that their keys do not explain."""
    for words, value in entries.items():
        if words and not re.search(_NO_END_KEYS, words):
            is_list = isinstance(value, list | tuple) and not place_in(value)
            for item in value[:_MOST_STRAYS] if is_list else [value]:
                if place := place_in(item):
                    yield place.numbers
                elif place := place_in([item, 0]):  # one whole number, however it is written
                    yield place.numbers[:1]


def _header(entries: Entries, height: int | None = None) -> Header:
    """The size and the ends that the keys give, for a grid with that many rows."""
    entries = _spelt_out(entries)
    starts, goals = _places(entries, f"{START_WORDS}|initial|player"), _places(entries, GOAL_WORDS)
    others = [] if starts or goals else _other_places(entries)
    if len(others) == 2:  # such as `from` and `to`, in whatever language
        starts, goals = others[:1], others[1:]
    orders = ROW_FIRST if any(place.is_named for place in starts + goals) else EITHER
    size = None if _under(entries, "size") else _size(entries)  # that may count anything
    if size and size[0] != size[1] == height:  # it is `maze[x][y]`
        orders = X_FIRST if orders == ROW_FIRST else ROW_FIRST
    start = starts[0].numbers if starts else None
    ends = tuple(goal.numbers for goal in goals)
    roles = (START_WORDS, starts), (GOAL_WORDS, goals)
    is_unclear = any(not places and any(_under(entries, words)) for words, places in roles)
    known = [place.numbers for place in starts + goals]
    known += [(number,) for numbers in known for number in numbers]
    strays = [] if starts and goals else [s for s in _strays(entries) if s not in known]
    sizes = [size] if size else []
    return Header(sizes, start, ends, orders, is_unclear=is_unclear, strays=strays, is_index=True)


def _read_entries(entries: Entries, options: ReadOptions) -> Maze:
    size = _size(entries)
    found = {words: _rows(value, words, size) for words, value in entries.items()}
    sizes = {words: sum(map(len, rows)) for words, rows in found.items() if rows}
    if not sizes:
        return _read_obstacles(entries, options)
    rivals = [words for words in sizes if 2 * sizes[words] >= max(sizes.values())]
    rivals = [words for words in rivals if re.search(_MAZE_KEYS, words)] or rivals
    if len(rivals) > 1:
        raise MazeError(f"there are grids under {quoted(rivals)}; keep one maze in each file")
    rows = found[rivals[0]]
    first = rows[0][0] if rows[0] else ""
    keys = {words: value for words, value in entries.items() if words != rivals[0]}

    if isinstance(first, Mapping):
        width = len(rows[0]) if len(rows) > 1 and len(set(map(len, rows))) == 1 else None
        return read_records([cell for row in rows for cell in row], width, _header(keys), options)
    header = _header(keys, len(rows))
    if all(isinstance(row, str) for row in rows):
        is_rectangle = len(set(map(len, rows))) == 1 and not all(map(is_blank, rows))
        lines = list(range(1, len(rows) + 1))
        page = (
            Page(rows, lines, header, is_quoted=True) if is_rectangle else find_page(rows, options)
        )
        return read_page(page._replace(header=header) if len(entries) > 1 else page, options)
    if isinstance(first, list | tuple) or (options.tiling == "cube" and len(str(first)) > 1):
        return _read_three_deep(rows, header, options)
    return _read_values(rows, options, header)


def _rows(value: Any, words: str, size: tuple[int, int] | None) -> list[Any]:
    """The rows of a value, if it may be a grid. Cells that give their positions make one row."""
    if isinstance(value, str):
        value = value.split("\n") if "\n" in value.strip() else None
    elif isinstance(value, Mapping) and all(map(place_in, value)):
        cells = (cell if isinstance(cell, Mapping) else {"open": cell} for cell in value.values())
        value = [{"cell": key, **cell} for key, cell in zip(value, cells, strict=True)]
    if not (isinstance(value, list | tuple) and value) or re.search(_OTHER_KEYS, words):
        return []
    rows, is_maze = [*map(_unwrapped, value)], re.search(_MAZE_KEYS, words)
    if all(isinstance(row, str) for row in rows):
        if max(map(len, rows)) > 1:
            return rows if is_maze or 2 * sum(map(has_words, rows[:50])) < len(rows[:50]) else []
    elif all(isinstance(row, list | tuple | str) for row in rows):
        are_positions = len(rows[0]) == 2 and all(map(place_in, rows))
        return rows if any(rows) and (is_maze or not are_positions) else []
    is_flat = is_record(rows[0]) or not isinstance(rows[0], Mapping | list | tuple)
    if is_flat and size and min(size) > 0 and len(rows) == size[0] * size[1]:
        return [rows[begin : begin + size[1]] for begin in range(0, len(rows), size[1])]
    are_cells = len(rows) > 1 and is_record(rows[0]) and (is_maze or place_in(rows[0]))
    return [rows] if are_cells else []


def _unwrapped(row: Any) -> Any:
    """The row in `{"row": [...]}` or in `["#S.#"]`."""
    if isinstance(row, Mapping) and not is_record(row):
        inner = [item for item in row.values() if isinstance(item, list) or len(row) == 1]
        return inner[0] if len(inner) == 1 else row
    is_text = isinstance(row, list) and len(row) == 1 and isinstance(row[0], str)
    return row[0] if is_text and len(row[0]) > 1 else row


def _read_values(rows: list[Any], options: ReadOptions, header: Header = NO_HEADER) -> Maze:
    fields = (["null" if value is None else str(value) for value in row] for row in rows)
    return read_fields(fields, range(1, len(rows) + 1), options, header)


def _read_three_deep(floors: list[Any], header: Header, options: ReadOptions) -> Maze:
    """Floors of rows, or rows of cells that each list four sides."""
    rows = [row for floor in floors for row in floor]
    are_rows = all(isinstance(row, list | tuple | str) for row in rows)
    if not are_rows or len(set(map(len, floors))) > 1:
        raise MazeError("the 3-D array is ragged; give every floor the same rows and columns")
    are_flags = all(len(row) == 4 and all(flag in (0, 1) for flag in row) for row in rows)
    if are_flags and not options.tiling and min(len(floors), len(floors[0])) > 2:
        bits = np.array(floors, np.uint8) @ np.array([1, 2, 4, 8], np.uint8)
        if maze := read_bits(bits, options):
            return apply_header(maze, header)
    return read_floors(partial(_read_values, rows), len(floors), header, options)


def _read_obstacles(entries: Entries, options: ReadOptions) -> Maze:
    """The maze that is given as a size and the positions of its wall cells."""
    size, lists = _size(entries), _under(entries, "walls|obstacles|blocked|blocks")
    items = lists[0] if len(lists) == 1 and isinstance(lists[0], list) else [None]
    places = [place for place in map(place_in, items) if place and len(place.numbers) == 2]
    if not size or len(places) < len(items):
        keys = [words for words in entries if words and " " not in words]
        raise MazeError(
            f"the data holds no maze that wayout knows{f', only {quoted(keys)}' * bool(keys)}; "
            "give rows of cells, cells with their sides, or each node's neighbours"
        )
    options.refuse("a list of wall cells", *LEGEND, "sides")
    check_shape(*size)
    cells = np.array([place.numbers for place in places], np.intp).reshape(-1, 2)
    is_named = any(place.is_named for place in places)
    # Whoever gives a width gives x first, unless the walls then lie outside.
    orders = ROW_FIRST if is_named else EITHER[:: -1 if _under(entries, "width") else 1]
    for x_first in orders:
        walls = cells[:, ::-1] if x_first else cells
        if ((walls >= 0) & (walls < size)).all():
            blocked, header = np.zeros(size, np.bool_), _header(entries)
            blocked[tuple(walls.T)] = True
            if header.orders == EITHER and not is_named:
                header = header._replace(orders=(x_first,))
            return apply_header(Maze.adopt(blocked), header)
    raise MazeError(f"a wall lies outside the size of {size[0]} by {size[1]}; correct either")
