"""The last line of a written file, which holds what its format has no place for.

# wayout: wall=1 thin start=0,0 goal=9,9
"""

import re
from collections.abc import Callable

from wayout.core.grids import Cell
from wayout.core.maze import Maze
from wayout.core.reading import annotated
from wayout.errors import MazeError
from wayout.formats.options import Options

_PREFIX = "# wayout:"
_TAIL = 200  # how much white space may follow the footer


def footer_of(maze: Maze, wall: str | None) -> str:
    """The line for a maze whose walls are written as `wall`, or not as tiles at all."""
    start, goals = maze.marks
    words = [_PREFIX]
    if maze.costs is not None:
        words.append("costs")
    elif wall is not None:
        words += [f"wall={wall}"] * bool(wall) + ["thin"] * maze.thin
    ends = [("start", start)] if start else []
    words += [f"{role}={row},{col}" for role, (row, col) in ends + [("goal", g) for g in goals]]
    return " ".join(words) + "\n"


def has_footer(data: bytes) -> bool:
    """Whether the bytes of a file may end in a footer."""
    return _PREFIX.encode() in data[-2 * _TAIL :]


def split_footer(text: str) -> tuple[str, str]:
    """The text before its footer, and the words of the footer."""
    tail = text[-_TAIL:]
    end = len(text) - len(tail) + len(tail.rstrip())
    begin = text.rfind("\n", 0, end) + 1
    if not text.startswith(_PREFIX, begin):
        return text, ""
    return text[:begin], text[begin + len(_PREFIX) :]


def read_with_footer(reader: Callable[[Options], Maze], footer: str, options: Options) -> Maze:
    """Read a maze as its footer says, except where the caller says otherwise."""
    if not footer:
        return reader(options).with_ends(options.start, options.goal)
    words = footer.split()
    starts, goals = _cells("start", footer), _cells("goal", footer)
    wall = next((word.removeprefix("wall=") for word in words if word.startswith("wall=")), None)
    maze = reader(
        options._replace(
            wall=wall if options.wall is None else options.wall,
            costs=options.costs or "costs" in words,
            start=None,
            goal=None,
        )
    )
    if "thin" in words:
        if maze.thin or maze.costs is not None:
            raise MazeError("the footer's 'thin' applies only to tiles without costs; remove it")
        maze = annotated(Maze.from_lattice(maze.tiles), "the tiles draw thin walls")
    maze = maze.with_ends(starts[0] if starts else None, goals or None)
    return maze.with_ends(options.start, options.goal)


def _cells(role: str, footer: str) -> list[Cell]:
    pairs = re.findall(role + r"=(\d{1,9}),(\d{1,9})", footer)
    return [(int(row), int(col)) for row, col in pairs]
