"""Find the start and the goals that a file marks with letters, arrows or labels."""

import re
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from wayout.core.grids import Cell
from wayout.core.maze import Maze
from wayout.core.reading import annotated
from wayout.errors import MazeError
from wayout.formats.read_options import ReadOptions
from wayout.formats.symbols.grid import Grid, quoted, symbol_of

START_WORDS = r"start|begin|entrance|entry|enter|source|src"
GOAL_WORDS = r"goal|end|exit|finish|target|destination|dest"

ARROWS = {
    **dict.fromkeys(">→⇨⇒➡►▶", (0, 1)),
    **dict.fromkeys("<←⇦⇐⬅◄◀", (0, -1)),
    **dict.fromkeys("vV↓⇩⇓⬇▼", (1, 0)),
    **dict.fromkeys("^↑⇧⇑⬆▲", (-1, 0)),
}


class _Pair(NamedTuple):
    start: str
    goals: str
    lone_goals: str = ""  # these have other uses, so they mark a goal only where there is one
    lone_start: bool = False  # likewise, and it needs its goal


_PAIRS = (
    _Pair("S", "GEF", "TDX$"),
    _Pair("A", "B"),
    _Pair("@", "$", "GEX"),
    _Pair("P", "GEF", ".X"),
    _Pair("O", "", "X", lone_start=True),
    _Pair("M", "", "CE", lone_start=True),
    _Pair("B", "", "E", lone_start=True),
    _Pair("🐭", "🧀"),
    _Pair("🟩", "", "🟥", lone_start=True),
    _Pair("🟢", "", "🔴", lone_start=True),
    _Pair("", "GEF", "B"),
)


class Label(NamedTuple):
    """Words beside a row, such as `Start`."""

    text: str
    line: int
    is_left: bool


class Frame(NamedTuple):
    """The outermost rows and columns of a maze, in its grid of symbols."""

    top: int
    left: int
    bottom: int
    right: int

    def nearest(self, place: Cell) -> Cell:
        """The place itself or, if it is outside, the nearest on the frame."""
        return min(max(place[0], self.top), self.bottom), min(max(place[1], self.left), self.right)


class Marks(NamedTuple):
    """The marked places in a grid of symbols."""

    starts: list[Cell]
    goals: list[Cell]
    symbols: set[str]
    notes: list[str]
    doubt: str

    def applied(self, maze: Maze, cell_at: Callable[[Cell], Cell]) -> Maze:
        """The maze with these ends."""
        start = cell_at(self.starts[0]) if len(self.starts) == 1 else None
        goals = [cell_at(place) for place in self.goals] or None
        return annotated(maze.with_ends(start, goals), *self.notes, doubt=self.doubt)


def find_marks(
    grid: Grid,
    symbols: Collection[str],
    frame: Frame,
    labels: Sequence[Label],
    options: ReadOptions,
) -> Marks:
    """The ends of a maze. Only `symbols` can be marks: the others draw its walls."""
    start_symbols, goal_symbols = _mark_symbols(grid, symbols, options)
    starts, goals = grid.find(start_symbols, most=2), grid.find(goal_symbols)
    if len(starts) > 1 and options.start is None:
        raise grid.fault(
            starts[1],
            f"a second start {quoted(start_symbols)}, after the one at {grid.where(starts[0])}; "
            "remove one, or choose with --start or --start-symbol",
        )
    roles = (("start", start_symbols), ("goal", goal_symbols))
    notes = [f"{quoted(found)} marks the {role}" for role, found in roles if found]
    used = start_symbols | goal_symbols

    arrows = (set(symbols) - used) & ARROWS.keys()
    if doors := _doors(grid, arrows, frame):
        used |= arrows
        starts = starts or [place for place, leads_in in doors if leads_in][:1]
        goals = goals or [place for place, _ in doors if place not in starts]
        notes.append("arrows mark the openings")

    unknown = []
    for label in labels:
        place = grid.lines.index(label.line), frame.left if label.is_left else frame.right
        if _says(label, options.start_symbol, f"{START_WORDS}|in"):
            starts = starts or [place]
        elif _says(label, options.goal_symbol, f"{GOAL_WORDS}|out"):
            goals = goals or [place]
        else:
            unknown.append((label, place))
    doubt = ""
    # Of two labels, one names an end; the other is its partner, whatever it says.
    is_partner = len(labels) == 2 and len(unknown) == 1 and not (starts and goals)
    for label, place in unknown:
        text = quoted([label.text])
        if is_partner and (options.goal_symbol if starts else options.start_symbol) is None:
            notes.append(f"took the label {text} for the {'goal' if starts else 'start'}")
            starts, goals = starts or [place], goals or [place]
        else:
            doubt = (
                f"line {label.line}: the label {text} may mark an end; "
                "pass it as --start-symbol or --goal-symbol, or give --start and --goal"
            )
    for symbol, found in ((options.start_symbol, starts), (options.goal_symbol, goals)):
        if symbol is not None and not found:
            raise MazeError(f"no open cell is marked {quoted([symbol])}; check the symbol")
    return Marks(starts, goals, used, [", ".join(notes)] if notes else [], doubt)


def _mark_symbols(
    grid: Grid, symbols: Collection[str], options: ReadOptions
) -> tuple[set[str], set[str]]:
    """The symbols of the start and of the goals: those given, or else one of the usual pairs."""
    starts, goals = (
        set() if given is None else _spellings(symbol_of(given), symbols)
        for given in (options.start_symbol, options.goal_symbol)
    )
    if starts & goals:
        raise MazeError("the start and the goal need different symbols")
    free = set(symbols) - starts - goals

    def either_case(letter: str) -> set[str]:
        return {letter, letter.lower()} & free

    def is_lone(letter: str) -> bool:
        return sum(grid.counts[symbol] for symbol in either_case(letter)) == 1

    for pair in _PAIRS:
        kinds = [letter for letter in pair.goals if either_case(letter)]
        kinds = kinds or [letter for letter in pair.lone_goals if is_lone(letter)][:1]
        if pair.lone_start and not (kinds and is_lone(pair.start)):
            continue
        if pair.start and not either_case(pair.start) and pair.start not in map(str.upper, starts):
            continue
        if options.start_symbol is None:
            starts = either_case(pair.start)
        if options.goal_symbol is None:
            goals = set().union(*map(either_case, kinds))
            if len(kinds) > 1 and options.goal is None:
                raise grid.fault(
                    grid.first(either_case(kinds[1]))[1],
                    f"each of {quoted(kinds)} could mark the goal; choose with --goal-symbol",
                )
        break
    return starts, goals


def _spellings(given: str, symbols: Collection[str]) -> set[str]:
    """The symbol as given or, failing that, in the other case."""
    if given in symbols:
        return {given}
    return {symbol for symbol in symbols if symbol.lower() == given.lower()}


def _doors(grid: Grid, arrows: set[str], frame: Frame) -> list[tuple[Cell, bool]]:
    """The arrows on or outside the frame, if there are few, and whether each points inwards."""
    doors = []
    for arrow in arrows:
        down, right = ARROWS[arrow]
        for row, col in grid.find([arrow]):
            outwards = (
                (row >= frame.bottom) - (row <= frame.top),
                (col >= frame.right) - (col <= frame.left),
            )
            if heading := down * outwards[0] + right * outwards[1]:
                doors.append(((row, col), heading < 0))
    return sorted(doors) if len(doors) <= 2 else []


def _says(label: Label, given: str | None, usual_words: str) -> bool:
    pattern = re.escape(given) if given else usual_words
    return bool(re.fullmatch(rf"\W*(?:{pattern})(?: here)?\W*", label.text, re.IGNORECASE))
