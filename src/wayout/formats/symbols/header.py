"""Use the numbers above or below a maze: its size, and the positions of its ends."""

import re
from collections.abc import Sequence
from itertools import product

from wayout.core.grids import Cell, check_size
from wayout.core.maze import Maze
from wayout.core.reading import annotated
from wayout.errors import MazeError
from wayout.formats.symbols.marks import GOAL_WORDS, START_WORDS

_SIZE_WORDS = r"(?:maze |grid )?(?:size|dim\w*)|rows?|col(?:umn)?s?|width|height|by|[xwh×*]"
_AXIS = r"x|y|row|col(?:umn)?"
_FILLER = rf"{_AXIS}|at|is|pos(?:ition)?|point|cell|node|coord[a-z]*|location"
_POSITION = rf"""(?ix)
    (?<![a-z]) (?:WORDS) (?:ing)? (?P<axes> (?: [\W_]*+ (?:WORDS|{_FILLER}) ){{0,6}} )
    [\W_]*+ (?P<first>\d{{1,9}})
    (?: [\s,;]++ | \W++ [a-z_]{{0,12}} (?:{_AXIS}) \W++ ) (?P<second>\d{{1,9}}) \b
"""
_PAIR = r"[(\[]?\d{1,9}[ ,;]++\d{1,9}[)\]]?"
_LABELLED_PAIR = rf"[^\W\d_][^\d:=]{{0,20}}[ :=]\s*+{_PAIR}\s*+"
_TWO_AT_ONCE = rf"\b(\w{{1,20}}), *+(\w{{1,20}}) *+= *+({_PAIR}), *+({_PAIR})"  # start, end = ...
_GOAL_ABOVE_START = rf"(?im)^[^\w\n]*+(?:{GOAL_WORDS})\W*\n[^\w\n]*+(?:{START_WORDS})[^\w\n]*+$"
_LONGEST = 100_000  # characters of all captions
_ASK = "give the ends with --start and --goal"


def apply_header(maze: Maze, captions: Sequence[str]) -> Maze:
    """The maze with the ends that its captions give, unless they are marked already."""
    text = "\n".join(captions)[:_LONGEST]
    if not re.search(r"\d", text):
        return _turned_round(maze) if re.search(_GOAL_ABOVE_START, text) else maze
    text = re.sub(r"(?m)^([\d ,;]++)(?:#|//).*", r"\1", text)  # a comment after numbers
    captions = [line for line in text.split("\n") if not _is_ruler(line, maze.shape[1])]
    numbers = [number for caption in captions for number in _bare_numbers(caption)]
    size, rest = _take_size(numbers, maze.shape)
    if size is None and len(numbers) > 1:
        _check_complete(maze, (numbers[0], numbers[1]))
    if size is None and numbers and maze.costs is not None:
        raise MazeError(
            f"the line that begins with {numbers[0]} is neither the size nor a whole row of costs; "
            "complete it or remove it"
        )
    start, goals = maze.marks
    return maze if start and goals else _place_ends(maze, text, size, rest)


def _turned_round(maze: Maze) -> Maze:
    """The unmarked maze, solved from the bottom up."""
    if maze.marks != (None, ()):
        return maze
    return annotated(maze.with_ends(maze.goals[0], maze.start), "the captions put the start below")


def _place_ends(maze: Maze, text: str, size: Cell | None, rest: list[int]) -> Maze:
    """The maze with the ends that a text names or, failing that, that bare numbers give."""
    text = re.sub(_TWO_AT_ONCE, r"\1 = \3\n\2 = \4", text)
    named = [
        re.search(_POSITION.replace("WORDS", role), text) for role in (START_WORDS, GOAL_WORDS)
    ]
    if not all(named) and len(labelled := _labelled_pairs(text)) == 4 and not rest:
        named, rest = [], labelled
    if any(named):
        ends = [found and _named_position(found) for found in named]
        if any(_first_axis(found) for found in named if found):
            return _with_ends(maze, ends, x_first=[False])
    elif len(rest) == 4 or (size and len(rest) == 2):
        ends = [(rest[0], rest[1]), (rest[2], rest[3]) if rest[2:] else None]
    elif len(rest) > 2:
        return annotated(maze, doubt=f"the numbers around the maze may place its ends; {_ASK}")
    else:
        return annotated(maze, f"ignored the header {' '.join(map(str, rest))}") if rest else maze
    # Whoever gives the width before the height gives x before y.
    is_oblong = size is not None and size[0] != size[1]
    return _with_ends(maze, ends, x_first=[size != maze.shape] if is_oblong else [False, True])


def _named_position(found: re.Match[str]) -> Cell:
    """The two numbers as written, but with the row first if their axes are named."""
    first, second = int(found["first"]), int(found["second"])
    return (second, first) if _first_axis(found) in ("x", "col") else (first, second)


def _first_axis(found: re.Match[str]) -> str | None:
    axis = re.search(
        "x|y|row|col", re.sub(f"{START_WORDS}|{GOAL_WORDS}", "", found["axes"].lower())
    )
    return axis[0] if axis else None


def _bare_numbers(caption: str) -> list[int]:
    """The numbers of a line that has no words, except those that go with a size, and no date."""
    is_prose = re.search(r"[^\W\d_]|\d[-/:]\d", re.sub(_SIZE_WORDS, " ", caption.lower()))
    return [] if is_prose else [int(number[:18]) for number in re.findall(r"\d+", caption)]


def _labelled_pairs(text: str) -> list[int]:
    """The numbers of lines such as `Inicio: 1, 1`, in whatever language."""
    lines = [line for line in text.split("\n") if re.fullmatch(_LABELLED_PAIR, line)]
    pairs = [re.findall(r"\d+", line) for line in lines if not _bare_numbers(line)]
    return [int(number) for pair in pairs for number in pair]


def _is_ruler(caption: str, cols: int) -> bool:
    """Whether a line numbers the columns."""
    words = caption.split()
    counts = ([str(first + col) for col in range(cols)] for first in (0, 1))
    return len(words) == cols > 2 and words in counts


def _take_size(numbers: list[int], shape: Cell) -> tuple[Cell | None, list[int]]:
    """The size, if the numbers begin or end with it, and the other numbers."""
    splits = [
        (numbers[:2], numbers[2:]),
        (numbers[-2:], numbers[:-2]),
        (numbers[:1] * 2, numbers[1:]),
    ]
    fitting = [(pair, rest) for pair, rest in splits if sorted(pair) == sorted(shape)]
    if not fitting:
        return None, numbers
    (first, second), rest = min(fitting, key=lambda split: len(split[1]) % 2)  # positions are pairs
    return (first, second), rest


def _check_complete(maze: Maze, size: Cell) -> None:
    """Stop if a size that does not fit the maze shows it to be too large, or cut short."""
    check_size(*size)
    rows, cols = maze.shape
    for claimed_rows, claimed_cols in (size, size[::-1]):
        if claimed_cols == cols and claimed_rows > rows and not maze.tiles[-1].all():
            raise MazeError(
                f"the header gives {claimed_rows} rows, but {rows} follow; "
                "complete the file, or correct the header"
            )


def _with_ends(maze: Maze, ends: Sequence[Cell | None], x_first: list[bool]) -> Maze:
    """Place the ends by the one reading that puts both on open cells: a likely one, or any."""
    ends = [None if marked else end for marked, end in zip(maze.marks, ends, strict=True)]
    if not any(ends):
        return maze
    likely = [(swapped, 0) for swapped in x_first]
    for ways in (likely, product((False, True), (0, 1))):
        readings: dict[tuple[Cell | None, ...], str] = {}
        for swapped, base in ways:
            cells = tuple(end and (end[swapped] - base, end[not swapped] - base) for end in ends)
            if all(_is_open(maze, cell) for cell in cells if cell):
                order = "x, y" if swapped else "row, column"
                readings.setdefault(cells, f"{order} counted from {base}")
        if len(readings) > 1:
            choices = " or ".join(readings.values())
            return annotated(maze, doubt=f"the header's ends may be {choices}; {_ASK}")
        for cells, way in readings.items():
            return annotated(maze.with_ends(*cells), f"took the ends from the header, as {way}")
    return annotated(
        maze,
        doubt=f"the header's ends are on walls or outside the maze; {_ASK}, "
        "or pass --wall 0 if the walls are 0s",
    )


def _is_open(maze: Maze, cell: Cell) -> bool:
    rows, cols = maze.shape
    return 0 <= cell[0] < rows and 0 <= cell[1] < cols and not maze.blocked[cell]
