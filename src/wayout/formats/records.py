"""A record for each cell: JSON objects, pyamaze's CSV and a micromouse's `.num`."""

import functools
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wayout.core.grids import Cell, check_size, cost_table, first_cell
from wayout.core.maze import Maze
from wayout.core.reading import annotated, doubt_of
from wayout.errors import MazeError
from wayout.formats.read_options import ReadOptions
from wayout.formats.symbols import sides
from wayout.formats.symbols.end_marks import GOAL_WORDS, START_WORDS
from wayout.formats.symbols.header import NO_HEADER, ROW_FIRST, X_FIRST, Header, apply_header
from wayout.formats.symbols.symbol_grid import symbol_of
from wayout.formats.text.delimited import fields_of
from wayout.formats.text.tables import read_fields

Record = dict[str, Any]  # a cell's values, under what their keys mean

# What a key means, by the words in it. The first that fits counts.
_MEANINGS = {
    "start": START_WORDS,
    "goal": GOAL_WORDS,
    "N": "north|top|up|above|^n$|^u$|wall n",
    "E": "east|right|^e$|wall e",
    "S": "south|bottom|down|below|^s$|^d$|wall s",
    "W": "west|left|^w$|^l$|wall w",
    "row": "row|^r$|^i$",
    "col": "col|column|^c$|^j$",
    "x": "x",
    "y": "y",
    "wall": "walls?|blocked|obstacle|solid",
    "open": "open|moves?|exits|doors|directions|passages|walkable|passable",
    "neighbours": "neighbou?rs|links|connections",
    "place": "place|cell|pos|position|coords?|coordinates|location",
    "cost": "cost|weight",
    "symbol": "type|value|symbol|tile|char|state",
}
_OF_CELLS = {*"NESW", "wall", "open", "symbol", "neighbours"}
_STEPS = {(0, 1): "E", (1, 0): "S", (0, -1): "W", (-1, 0): "N"}
_HEAD = 4096  # how far into a table its first records end, at the most
_HEADING = r"(?im)^(?=.{,80}$).*\b(?:n|north|top|up)\b.*"
_FEWEST_LINES = 6  # fewer may be rows of six tiles
_NUM_LINE = r"(?m)^[ \t]*+\d{1,4}+[ \t,;]++\d{1,4}+(?:[ \t,;]++[01]){4}[ \t,;]*+$"


@functools.lru_cache(maxsize=1024)
def words_of(key: str) -> str:
    """`startPos` and `START_POS` as `start pos`."""
    return " ".join(re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", key[:80])).lower()


@functools.lru_cache(maxsize=1024)
def _meaning(key: str) -> str | None:
    words = words_of(key)
    return next(
        (name for name, of in _MEANINGS.items() if re.search(rf"\b(?:{of})\b", words)), None
    )


class Place(NamedTuple):
    numbers: Cell
    is_named: bool  # whether its axes had names, so that the row is surely first


def place_in(value: Any) -> Place | None:
    """The position in `[1, 2]`, `"(1, 2)"` or `{"x": 2, "y": 1}`."""
    if isinstance(value, Mapping):
        fields = {_meaning(str(key)): item for key, item in value.items()}
        found = place_in([fields.get("row", fields.get("y")), fields.get("col", fields.get("x"))])
        return Place(found.numbers, True) if found else place_in(fields.get("place"))
    if isinstance(value, str) and re.fullmatch(r"\W*+\d{1,9}(?:\W++\d{1,9}){1,2}\W*", value):
        value = list(map(int, re.findall(r"\d+", value)))
    if not (isinstance(value, list | tuple) and len(value) in (2, 3)):
        return None
    numbers = [
        re.fullmatch(r"\s*(-?\d{1,9})(?:\.0)?\s*", str(n))
        for n in value
        if isinstance(n, int | float | str)
    ]
    whole = tuple(int(number[1]) for number in numbers if number)
    return Place(whole, False) if len(whole) == len(value) else None


def is_record(value: Any) -> bool:
    """Whether a value describes a cell."""
    return isinstance(value, Mapping) and not _OF_CELLS.isdisjoint(_record(value))


def read_record_table(text: str, options: ReadOptions) -> Maze | None:
    """The maze in a table whose heading names the four sides; None for any other text."""
    for heading in re.finditer(_HEADING, text[:_HEAD]):
        separator = next((mark for mark in "\t;," if mark in heading[0]), " ")
        names = fields_of(heading[0], separator)
        if set(map(_meaning, names)) > set("NESW"):
            rows = (fields_of(line, separator) for line in text[heading.end() :].split("\n"))
            cells = [
                dict(zip(names, map(_number, row), strict=False)) for row in rows if any(row[3:])
            ]
            return read_records(cells, None, NO_HEADER, options)
    return None


def read_micromouse(text: str, options: ReadOptions) -> Maze | None:
    """The maze whose lines are `x y N E S W`, with y upwards; None for any other text."""
    if options.symbols or options.costs or len(re.findall(_NUM_LINE, text[:_HEAD])) < _FEWEST_LINES:
        return None
    rows = [list(map(int, re.findall(r"\d+", line))) for line in re.findall(_NUM_LINE, text)]
    if not len({x for x, *_ in rows}) < len({(x, y) for x, y, *_ in rows}) == len(rows):
        return None  # rows of tiles, perhaps numbered
    top = max(y for _, y, *_ in rows)
    cells = [dict(zip("xyNESW", (x, top - y, *walls), strict=True)) for x, y, *walls in rows]
    return sides.with_contest_ends(read_records(cells, None, NO_HEADER, options))


def read_records(
    cells: Sequence[Any], width: int | None, header: Header, options: ReadOptions
) -> Maze:
    """The maze of cells that give their positions, or else stand in rows of that width."""
    records = [_record(cell) if isinstance(cell, Mapping) else {} for cell in cells]
    places = [
        place.numbers for place in map(place_in, records) if place and len(place.numbers) == 2
    ]
    if has_places := len(places) == len(records) > 0:
        for record, place in zip(records, places, strict=True):
            _open_to_neighbours(record, place)
        first = np.min(places, axis=0)
        header = _in_step(header, first.tolist(), "x" in records[0])
        table = _table(records, np.array(places) - first)
    elif width:
        table = _table(records, np.column_stack(np.divmod(np.arange(len(records)), width)))
    else:
        raise MazeError("a cell has no position; give each its row and col, or the maze its size")

    if sides.is_complete(named := set().union(*records) & set("NESW")):
        options.refuse("cells that name their sides", "sides")
        return _read_named_sides(table, named, has_places, header, options)
    if isinstance(records[0].get("wall"), list | tuple):
        if maze := sides.read_bits(_each(table, _bits), options):
            return _with_extras(maze, table, header, np.arange(table.size).reshape(table.shape))
    elif all(record.keys() & {"wall", "open", "symbol"} for record in records):
        rows = _each(table, _symbol).tolist()
        maze = read_fields(rows, range(1, len(rows) + 1), options, header)
        return _with_costs(maze, table)
    raise MazeError(
        "the cells do not say where the walls are; give each north, east, south and west"
    )


def _record(cell: Mapping[Any, Any], outer_key: str = "") -> Record:
    """A cell's values, and those one level down. `is wall` says that a set side is a wall."""
    record: Record = {}
    for key, value in cell.items():
        name = f"{outer_key} {key}"
        meaning = (outer_key and _meaning(str(key))) or _meaning(name)
        if isinstance(value, Mapping) and not outer_key:
            record |= _record(value, str(key))
        elif meaning in ("wall", "open") and (listed := _listed_sides(value)) is not None:
            record |= {side: (side in listed) == (meaning == "wall") for side in "NESW"}
            record["is wall"] = True
        elif meaning and (not outer_key or meaning in "NESW" or _meaning(outer_key) == "place"):
            record.setdefault(meaning, value)
            if meaning in "NESW" and "wall" in name.lower():
                record["is wall"] = True
    return record


def _listed_sides(value: Any) -> set[str | None] | None:
    """The sides in `["north", "east"]`, `"n,e"` or `"NE"`."""
    if isinstance(value, str):
        value = re.findall(r"(?i)north|east|south|west|up|down|left|right|top|bottom|\w", value)
    if not (isinstance(value, list | tuple | set) and all(isinstance(n, str) for n in value)):
        return None
    listed = {"E" if name in ("r", "R") else _meaning(name) for name in value}
    return listed if listed <= set("NESW") else None


def _open_to_neighbours(record: Record, position: Cell) -> None:
    """Give sides to a cell that only lists the positions that it leads to."""
    if isinstance(record.get("neighbours"), list) and not record.keys() & {*"NESW", "wall"}:
        steps = set()
        for numbers, is_named in filter(None, map(place_in, record["neighbours"])):
            row, col = numbers[:2] if is_named or "x" not in record else numbers[1::-1]
            steps.add((row - position[0], col - position[1]))
        if len(steps) == len(record["neighbours"]) and steps <= _STEPS.keys():
            record |= {side: step not in steps for step, side in _STEPS.items()}


def _in_step(header: Header, first: list[int], has_x: bool) -> Header:
    """The header's ends count from where the cells do, and have their order of axes."""
    orders = header.orders if header.orders == ROW_FIRST else X_FIRST if has_x else ROW_FIRST
    first = first[::-1] if orders == X_FIRST else first
    start, *goals = (
        end and (end[0] - first[0], end[1] - first[1]) for end in (header.start, *header.goals)
    )
    return header._replace(start=start, goals=tuple(filter(None, goals)), orders=orders)


def _table(records: list[Record], positions: NDArray[np.intp]) -> NDArray[Any]:
    shape = tuple((positions.max(axis=0) + 1).tolist())
    check_size(*shape)
    if len(records) != shape[0] * shape[1] or len(np.unique(positions, axis=0)) != len(records):
        raise MazeError(
            f"the cells span {shape[0]} by {shape[1]} places, but {len(records)} are listed; "
            "list each cell once"
        )
    table = np.empty(shape, object)
    table[tuple(positions.T)] = records
    return table


def _read_named_sides(
    table: NDArray[Any], named: set[str], has_places: bool, header: Header, options: ReadOptions
) -> Maze:
    """Turn the table so that the neighbours agree, and the outer wall lies outside."""
    flags = {side: _each(table, lambda cell, side=side: _flag(cell.get(side))) for side in named}
    numbers = np.arange(table.size).reshape(table.shape)

    def turned(layout: NDArray[np.intp]) -> sides.Sides:
        return {side: flag.ravel()[layout] for side, flag in flags.items()}

    def misfit(layout: NDArray[np.intp]) -> tuple[float, float]:
        outer = sides.outer_flags(turned(layout)).mean()
        return sides.clash_share(turned(layout)), min(outer, 1 - outer)

    upright, transposed = (
        [part[::down, ::right] for right in (1, -1) for down in (1, -1)]
        for part in (numbers, numbers.T)
    )
    layout = min(upright + transposed, key=misfit)
    if not has_places and any(layout is other for other in transposed):  # it is `maze[x][y]`
        header = header._replace(orders=X_FIRST if header.orders == ROW_FIRST else ROW_FIRST)
    if table[0, 0].get("is wall") and options.wall is None:
        options = options._replace(wall="1")
    return _with_extras(sides.read_sides(turned(layout), options), table, header, layout)


def _with_extras(maze: Maze, table: NDArray[Any], header: Header, layout: NDArray[np.intp]) -> Maze:
    """Add the ends and the costs. `layout` has each cell's number in the table."""
    starts, goals = (
        np.argwhere(_each(table, lambda cell, role=role: cell.get(role) in (True, 1))).tolist()
        for role in ("start", "goal")
    )
    # The ends are found on a maze that lies as the table does, and then moved over.
    blank = Maze.from_walls(table.shape, ()).with_ends(starts[0] if starts else None, goals or None)
    blank = apply_header(blank, header._replace(is_index=False))
    start, *ends = (
        end and first_cell(layout == end[0] * table.shape[1] + end[1])
        for end in (blank.marks[0], *blank.marks[1])
    )
    maze = maze.with_ends(start, [*filter(None, ends)] or None)
    return annotated(_with_costs(maze, table.ravel()[layout]), *blank.notes, doubt=doubt_of(blank))


def _with_costs(maze: Maze, table: NDArray[Any]) -> Maze:
    if not any("cost" in cell for cell in table.flat):
        return maze
    costs = _each(table, lambda cell: float(1 if cell.get("cost") is None else cell["cost"]))
    costs = cost_table(np.where(maze.blocked, np.inf, costs))
    return maze.with_cells(costs == np.inf, costs)


def _each(table: NDArray[Any], value_of: Callable[..., Any]) -> NDArray[Any]:
    try:
        return np.array([[value_of(cell) for cell in row] for row in table.tolist()])
    except (KeyError, TypeError, ValueError, OverflowError) as error:
        message = error if isinstance(error, MazeError) else "the cells differ in their keys"
        raise MazeError(f"{message}; give every cell the same form") from None


def _flag(value: Any) -> bool:
    symbol = "0" if value is None else symbol_of(str(value))
    if symbol not in ("0", "1", "#", ".", " "):
        raise MazeError(f"a side is {str(value)[:20]!r}, not true or false")
    return symbol in ("1", "#")


def _bits(cell: Record) -> int:
    first, second, third, fourth = map(_flag, cell["wall"])
    return first | second << 1 | third << 2 | fourth << 3


def _symbol(cell: Record) -> str:
    for role, symbol in (("start", "S"), ("goal", "G")):
        if cell.get(role) in (True, 1):
            return symbol
    if "wall" in cell or "open" in cell:
        return "#" if _flag(cell.get("wall", cell.get("open"))) == ("wall" in cell) else "."
    return str(cell["symbol"])


def _number(field: str) -> int | str:
    return int(field) if field.strip().isdecimal() and len(field) < 10 else field
