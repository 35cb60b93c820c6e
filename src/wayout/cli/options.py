"""The options that several commands share, and the maze that they describe."""

import functools
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, get_args

import click

from wayout.cli import console
from wayout.core.grids import Cell, Link
from wayout.core.maze import Maze
from wayout.core.moves import Corners
from wayout.core.tilings import TILINGS
from wayout.errors import MazeError
from wayout.formats import read

Command = Callable[..., Any]


class Source(NamedTuple):
    """A file, and how to read it."""

    file: str
    start: Cell | None
    goal: tuple[Cell, ...]
    wall: str | None
    start_symbol: str | None
    goal_symbol: str | None
    costs: bool
    tiling: str | None
    wrap: bool
    links: tuple[Link, ...]

    def load(self, output: Path | None = None) -> Maze:
        """Read the maze, and say what had to be chosen. `output` must not be the same file."""
        if output and self._is(output):
            raise MazeError(f"{output} is the input, and would be lost; give -o another name")
        if self.file == "-" and sys.stdin is None:
            raise MazeError("standard input is closed; give a file")
        maze: Maze = read(
            sys.stdin.buffer if self.file == "-" else self.file,
            wall=self.wall,
            start_symbol=self.start_symbol,
            goal_symbol=self.goal_symbol,
            costs=self.costs,
            start=self.start,
            goal=self.goal or None,
            tiling=self.tiling,
            wrap=self.wrap,
        )
        for note in maze.notes:
            console.note(note)
        return maze.with_links(self.links) if self.links else maze

    def _is(self, path: Path) -> bool:
        try:
            return path.is_file() and path.samefile("/dev/stdin" if self.file == "-" else self.file)
        except OSError:
            return False


def note_ends(maze: Maze) -> None:
    """Say where the ends were taken to be, unless both are marked."""
    start, goals, why = maze.ends
    if why:
        others = f" and {len(goals) - 1} more" if len(goals) > 1 else ""
        console.note(f"{why}, from {start} to {goals[0]}{others}")


def cell(text: str) -> Cell:
    """A position typed as `3,4`, or with a floor as `1,3,4`; brackets and spaces do no harm."""
    if not re.fullmatch(r"[\s(\[]*+-?\d{1,12}(?:[\s,;]++-?\d{1,12}){1,2}[\s)\]]*", text):
        raise click.BadParameter(f"give a row and a column, such as 3,4; not {text!r}.")
    return tuple(map(int, re.findall(r"-?\d+", text)))


def _links(_: object, __: object, pairs: tuple[tuple[str, str], ...]) -> tuple[Link, ...]:
    """Links typed as `0,0 3,4`, or with a cost as `0,0 3,4=2.5`."""
    parts = [(tail, *rest.partition("=")[::2]) for tail, rest in pairs]
    return tuple(
        Link(cell(tail), cell(head), click.FLOAT(cost) if cost else None)
        for tail, head, cost in parts
    )


def _group(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    return lambda command: functools.reduce(lambda inner, add: add(inner), options[::-1], command)


_source_options = _group(
    click.argument("file", type=click.Path(readable=False, allow_dash=True)),
    click.option("--start", type=cell, metavar="R,C", help="Row and column; 0,0 is the top left."),
    click.option(
        "--goal", type=cell, metavar="R,C", multiple=True, help="May be given several times."
    ),
    click.option("--wall", metavar="V", help="The wall's value or symbol; or dark, or light."),
    click.option("--start-symbol", metavar="V", help="What marks the start in the file."),
    click.option("--goal-symbol", metavar="V", help="What marks a goal in the file."),
    click.option("--costs", is_flag=True, help="The numbers are the costs of entering the cells."),
    click.option(
        "--tiling",
        type=click.Choice(list(TILINGS), case_sensitive=False),
        help="The shape of the cells. A cube maze is a 3-D array, with positions F,R,C.",
    ),
    click.option("--wrap", is_flag=True, help="Each edge joins the opposite one."),
    click.option(
        "--link",
        "links",
        nargs=2,
        multiple=True,
        callback=_links,
        metavar="R,C R,C[=COST]",
        help="A one-way step between two cells, such as stairs or a portal.",
    ),
)


def source(command: Command) -> Command:
    """Give a command FILE and the options for reading it, gathered in its first argument."""

    @functools.wraps(command)
    def gather(**given: Any) -> Any:
        return command(Source(*map(given.pop, Source._fields)), **given)

    return _source_options(gather)


rules = _group(
    click.option("--moves", metavar="M", help="4, 8, or letters of RDLU in the order to try them."),
    click.option(
        "--corners",
        type=click.Choice(get_args(Corners)),
        default="never",
        help="Whether a diagonal step may pass the corner of a wall, or of two.",
    ),
)
footer = click.option(
    "--footer/--no-footer",
    default=None,
    help="Always, or never, add a last line for the ends and the thin walls.",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")


def output(help: str) -> Callable[[Command], Command]:
    """The option `-o`. With `-o -` the command prints, as it does without."""
    return click.option(
        "-o",
        "--output",
        type=click.Path(readable=False),
        callback=lambda context, option, name: None if name in (None, "-") else Path(name),
        metavar="OUT",
        help=help,
    )
