"""Wall lists: `ROWS r COLS c`, then `WALL a b` for each wall, where a cell is row × c + col."""

import re

import numpy as np

from wayout.core.grids import check_shape
from wayout.core.maze import Maze
from wayout.core.route import Route
from wayout.errors import MazeError
from wayout.formats.read_options import LEGEND, ReadOptions
from wayout.formats.sources import line_at

_REACH = 4096  # how far into a file its size is given, at the most

_GAP = r'[\s,;:="]'
_CELL = rf"{_GAP}++\d{{1,18}}+(?![\w.])"
_ROWS, _COLS = f"ROWS({_CELL})", f"COL(?:UMN)?S({_CELL})"
_SIZE = rf"\b(?:{_ROWS}{_GAP}*+{_COLS}|{_COLS}{_GAP}*+{_ROWS})"
_ENTRIES = rf"(?:{_GAP}*+(?:WALL{_CELL}{_CELL}|PATH{_CELL}))*+{_GAP}*+"


def is_wall_list(text: str) -> bool:
    """Whether a size is followed by walls or by nothing, rather than by a grid."""
    head = text[:_REACH].upper()
    size = "ROWS" in head and re.search(_SIZE, head, re.ASCII)
    return bool(
        size and re.search(rf"\b(WALL|PATH){_CELL}|\A{_GAP}*+(W\w*\s*)?\Z", head[size.end() :])
    )


def read_wall_list(text: str, options: ReadOptions) -> Maze:
    """The thin-wall maze that a list describes. `PATH` entries are no part of it."""
    options.refuse("a wall list", *LEGEND, "sides")
    text = text.upper()
    size = re.search(_SIZE, text, re.ASCII)
    assert size
    text = text[: size.end()] + re.sub("#.*|//.*", "", text[size.end() :])
    rows, cols = (int(re.sub(_GAP, "", side)) for side in (size[1] or size[4], size[2] or size[3]))
    check_shape(rows, cols)
    entries = re.compile(_ENTRIES, re.ASCII).match(text, size.end())
    assert entries
    _check_footer(text, entries.end())

    walls = re.sub(f"PATH{_CELL}", "", entries[0]) if "PATH" in entries[0] else entries[0]
    digits = walls.translate(str.maketrans('WAL,;:="', 8 * " ")).strip()
    numbers = np.fromstring(digits, dtype=np.int64, sep=" ").reshape(-1, 2)
    cells = np.stack(np.divmod(numbers, cols), axis=-1)
    distance = np.abs(cells[:, 0] - cells[:, 1]).sum(axis=1)
    wrong = (numbers >= rows * cols).any(axis=1) | (distance != 1)
    if wrong.any():
        index = int(wrong.argmax())
        place = len(text) - len(text[size.end() :].split("WALL", index + 1)[-1])
        one, other = numbers[index]
        raise MazeError(
            f"line {line_at(text, place)}: no wall can stand between {one} and {other}; "
            f"name two cells side by side, from 0 to {rows * cols - 1}"
        )
    lattice = np.pad(np.zeros((2 * rows - 1, 2 * cols - 1), np.bool_), 1, constant_values=True)
    lattice[tuple((cells[:, 0] + cells[:, 1] + 1).T)] = True
    return Maze.from_lattice(lattice)


def wall_list(maze: Maze, route: Route | None) -> str:
    """The inner walls in the order of their cells, then `PATH` for each cell of the route."""
    rows, cols = maze.shape
    # For each cell, whether it has a wall to its right and whether it has one below.
    walled = np.zeros((rows, cols, 2), dtype=np.bool_)
    walled[:, :-1, 0] = maze.tiles[1::2, 2:-1:2]
    walled[:-1, :, 1] = maze.tiles[2:-1:2, 1::2]
    cells, is_below = np.divmod(np.flatnonzero(walled), 2)
    pairs = np.stack([cells, cells + np.where(is_below, cols, 1)], axis=1)
    path = [] if route is None else (route.cells @ (cols, 1)).tolist()
    return "".join(
        [
            f"ROWS {rows} COLS {cols}\n",
            "WALL %d %d\n" * len(pairs) % tuple(pairs.ravel().tolist()),
            "PATH %d\n" * len(path) % tuple(path),
        ]
    )


def _check_footer(text: str, end: int) -> None:
    """Stop unless what follows the entries is text on lines of its own, with no more walls."""
    footer = text[end:]
    starts_line = not text[text.rfind("\n", 0, end) + 1 : end].strip()
    is_entry = re.search(r"\b(WALL|ROWS)\W+\d|\A(\d|(W|WA|WALL?|PATH)\b)", footer)
    if footer and (is_entry or not starts_line):
        found = footer[:30].partition("\n")[0]
        raise MazeError(f"line {line_at(text, end)}: expected WALL and two cells, not {found!r}")
