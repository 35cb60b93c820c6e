"""Give each symbol of a grid its meaning: wall, floor or mark."""

from collections.abc import Sequence

import numpy as np

from wayout.core.grids import Mask
from wayout.core.maze import Maze
from wayout.core.reading import annotated
from wayout.errors import MazeError
from wayout.formats.read_options import ReadOptions
from wayout.formats.symbols.grid import MISSING, Grid, number_in, quoted, symbol_of
from wayout.formats.symbols.marks import ARROWS, Frame, Label, Marks, find_marks

# The likeliest first. The symbols of one group may stand side by side in one maze.
_WALLS = ("#", "%", "█▉▇", "▓", "■◼", "⬛", "🧱", "🟫", "Xx", "Ww", "▒", "*", "1", "@", "+=")
FLOORS = frozenset(" .·0Oo_-░□◻⬜")
_BOX_DRAWING = frozenset(map(chr, range(0x2500, 0x2580)))
_TRAILS = frozenset("*+")
_GHOSTS = frozenset("G1234")


def wall_symbols(grid: Grid, options: ReadOptions) -> set[str]:
    """The symbols that the caller names as walls, or else the usual ones."""
    present = set(grid.counts)
    if options.wall is not None:
        return _named_walls(options.wall, present)
    present -= {symbol_of(symbol) for symbol in options.symbols}
    lines = present & _BOX_DRAWING | (present & set("+-_|") if "|" in present else set())
    groups = [found for group in _WALLS if (found := present & set(group))]
    # A symbol that stands alone may be a mark, as `X` and `@` often are.
    repeated = [group for group in groups if sum(grid.counts[symbol] for symbol in group) > 1]
    lone = [group for group in groups if group != {"@"} and not lines]
    return lines | next(iter(repeated + lone), set())


def interpret(grid: Grid, labels: Sequence[Label], options: ReadOptions) -> tuple[Maze, set[str]]:
    """The maze that a grid of symbols stands for, and the symbols of its walls."""
    walls = wall_symbols(grid, options)
    others = set(grid.counts) - walls - {MISSING}
    is_pacman = walls == {"%"} and "P" in others
    if is_pacman:
        others -= _GHOSTS - set(options.symbols) if "." in others else set()
    mask = grid.mask(walls | {MISSING})
    frame = Frame(0, 0, len(mask) - 1, mask.shape[1] - 1)
    if others - FLOORS <= ARROWS.keys() and len(grid.find(others - FLOORS, most=3)) == 2:
        frame = _wall_in(mask, grid.mask(walls)) or frame
    marks = find_marks(grid, others, frame, labels, options)
    floors = others - marks.symbols
    floors -= {symbol for symbol in floors & _TRAILS if _is_trail(grid, symbol, marks)}
    _check_floors(grid, walls, floors, options)

    notes = [f"{quoted(walls)} is wall"] if walls and options.wall is None else []
    if unusual := floors - FLOORS:
        notes.append(f"took {quoted(unusual)} for floor")
    maze = marks.applied(annotated(_maze(mask, walls), *notes), frame.nearest)
    if is_pacman and not marks.goals:
        maze = annotated(maze, doubt="no lone '.' marks Pacman's goal; choose one with --goal")
    return maze, walls


def _wall_in(mask: Mask, walls: Mask) -> Frame | None:
    """The outer wall, if any. Its margin, where two arrows may stand, is closed to routes."""
    if not walls.any():
        return None
    rows, cols = (np.flatnonzero(walls.any(axis=axis)) for axis in (1, 0))
    top, left, bottom, right = (int(side[end]) for end in (0, -1) for side in (rows, cols))
    if min(bottom - top, right - left) < 2 or not walls[np.ix_((top, bottom), (left, right))].all():
        return None
    mask[:top] = mask[bottom + 1 :] = mask[:, :left] = mask[:, right + 1 :] = True
    return Frame(top, left, bottom, right)


def _named_walls(wall: str, present: set[str]) -> set[str]:
    """A value, several with commas between, or a string of characters."""
    values = {symbol_of(value) for value in wall.split(",")}
    are_numbers = all(number_in(value) is not None for value in values)
    named = values if are_numbers or (values <= present and " " not in values) else set(wall)
    if named & _BOX_DRAWING:  # one stands for all, which are hard to type
        named |= present & _BOX_DRAWING
    if not named & present and not (named and named <= {"#", "0", "1"}):
        raise MazeError(
            f"--wall {quoted([wall])} is not in the maze; it has {quoted(present - {MISSING})}"
        )
    return named


def _check_floors(grid: Grid, walls: set[str], floors: set[str], options: ReadOptions) -> None:
    """Stop at the first symbol that would be floor only by a guess."""
    numbers = {symbol for symbol in floors if number_in(symbol) is not None}
    walls_are_numbers = all(number_in(symbol) is not None for symbol in walls)
    if numbers and walls_are_numbers and (walls or " " not in floors):
        if MISSING in grid.counts:
            cell = grid.first([MISSING])[1]
            raise grid.fault(cell, "the row ends early; give every row the same length")
        usual = (
            {"0"} if options.wall is None else {max(sorted(numbers), key=grid.counts.__getitem__)}
        )
        unknown = floors - usual
    elif options.wall is not None:
        return
    else:
        unknown = floors - FLOORS
        if not (unknown or walls) and len(floors) > 1:
            unknown = floors - {" " if " " in floors else "."}  # one of two floors must be the wall
    if unknown:
        symbol, cell = grid.first(unknown)
        raise grid.fault(cell, _advice(symbol, walls))


def _advice(symbol: str, walls: set[str]) -> str:
    if symbol == " ":
        return "the cell is empty; give every cell a value"
    if symbol == "\ufffd":
        return "the character is not UTF-8; save the file as UTF-8"
    if number_in(symbol) is not None:
        return (
            f"unknown value {symbol}; for terrain costs pass --costs, "
            "or say what it is with --wall, --start-symbol or --goal-symbol"
        )
    example = f" (with --wall {quoted([''.join(sorted(walls))])} it is floor)"
    is_tile = walls and number_in(min(walls)) is None
    return (
        f"unknown symbol {quoted([symbol])}; say what it is with --start-symbol, --goal-symbol "
        f"or --wall{example if is_tile else ''}"
    )


def _is_trail(grid: Grid, symbol: str, marks: Marks) -> bool:
    """Whether a symbol draws a route: a chain from the start, with one loose end at most."""
    trail = np.pad(grid.mask([symbol]), 1)
    links = trail | np.pad(grid.mask(marks.symbols), 1)
    places, width = np.flatnonzero(trail), trail.shape[1]
    around = [down * width + right for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]
    neighbours = sum(links.ravel()[places + offset].view(np.uint8) for offset in around)
    leaves_start = any(trail[row : row + 3, col : col + 3].any() for row, col in marks.starts)
    return leaves_start and int(np.count_nonzero(neighbours < 2)) <= 1


def _maze(mask: Mask, walls: set[str]) -> Maze:
    """A maze that takes over the mask, since a copy would cost as much as reading the file."""
    return Maze.adopt(mask, wall={"0": 0, "1": 1}.get("".join(walls)))
