"""The last line of a written file, which holds what its format has no place for.

# wayout: wall=1 thin start=0,0 goal=9,9
"""

import re
from collections.abc import Callable

from wayout.core.grids import Cell
from wayout.core.maze import Maze
from wayout.core.reading import annotated, retiled
from wayout.core.tilings import Square
from wayout.errors import MazeError
from wayout.formats.read_options import ReadOptions

_PREFIX = "# wayout:"
_TAIL = 200  # how much white space may follow the footer


def footer_of(maze: Maze, *words: str) -> str:
    """The line for a maze, after some words on how its cells are written."""
    start, goals = maze.marks
    ends = [("start", start)] * bool(start) + [("goal", goal) for goal in goals]
    tiling = maze.tiling
    words += (f"tiling={tiling.name}",) * (tiling.name != Square.name) + ("wrap",) * tiling.wrap
    words += tuple(f"{role}={','.join(map(str, cell or ()))}" for role, cell in ends)
    return " ".join([_PREFIX, *words]) + "\n"


def split_footer(text: str) -> tuple[str, str]:
    """The text before its footer, and the footer."""
    tail = text[-_TAIL:]
    end = len(text) - len(tail) + len(tail.rstrip())
    begin = text.rfind("\n", 0, end) + 1
    return (text[:begin], text[begin:]) if text.startswith(_PREFIX, begin) else (text, "")


def read_with_footer(
    reader: Callable[[ReadOptions], Maze], footer: str, options: ReadOptions
) -> Maze:
    """Read a maze as its footer says, except where the caller says otherwise."""
    if not footer:
        return reader(options)
    said = {name: value for name, _, value in (word.partition("=") for word in footer.split())}
    options = options._replace(
        wall=options.wall or said.get("wall"),
        costs=options.costs or "costs" in said,
        start=None,
        goal=None,
        tiling=options.tiling or said.get("tiling"),
        exact=True,
        thin="thin" in said,
    )
    maze = reader(options)
    if options.thin:
        if maze.thin or maze.costs is not None:
            raise MazeError("the footer's 'thin' applies only to tiles without costs; remove it")
        maze = annotated(Maze.from_lattice(maze.tiles), "the tiles draw thin walls")
    starts, goals = _cells("start", footer), _cells("goal", footer)
    maze = retiled(maze, options.tiling, "wrap" in said)
    return maze.with_ends(starts[0] if starts else None, goals or None, walls_too=True)


def _cells(role: str, footer: str) -> list[Cell]:
    positions = re.findall(role + r"=(\d{1,9}(?:,\d{1,9})+)", footer)
    return [tuple(map(int, position.split(","))) for position in positions]
