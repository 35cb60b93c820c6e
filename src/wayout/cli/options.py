"""The options that several commands share."""

import functools
import math
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, get_args

import click

from wayout.cli.source import Point, Source, cell, note_ends
from wayout.core.grids import Link
from wayout.core.moves import Corners
from wayout.core.tilings import TILINGS
from wayout.errors import MazeError
from wayout.formats.ros import UNKNOWN_AS

__all__ = ["Source", "as_json", "footer", "note_ends", "output", "rules", "source", "step"]

Command = Callable[..., Any]

_READING = (
    "wall", "start_symbol", "goal_symbol", "costs", "sides",
    "tiling", "wrap", "graph", "directed", "unknown", "cells",
)  # fmt: skip


def _point(text: str) -> Point:
    """A point typed as `1.5,-2`."""
    try:
        x, y = map(float, re.split(r"[\s,;]+", text.strip("()[] ")))
    except ValueError:
        x = y = math.nan
    if not math.isfinite(x + y):
        raise click.BadParameter(f"give x and y in metres, such as 1.5,-2; not {text!r}.")
    return x, y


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
    click.option(
        "--start", metavar="R,C", help="Row and column, from 0,0 at the top left; or a node."
    ),
    click.option("--goal", metavar="R,C", multiple=True, help="May be given several times."),
    click.option("--wall", metavar="V", help="The wall's value or symbol; or dark, or light."),
    click.option("--start-symbol", metavar="V", help="What marks the start in the file."),
    click.option("--goal-symbol", metavar="V", help="What marks a goal in the file."),
    click.option("--costs", is_flag=True, help="The numbers are the costs of entering the cells."),
    click.option(
        "--cells/--no-cells",
        default=None,
        help="Read a picture's square grid as its cells, or always as pixels.",
    ),
    click.option("--sides", metavar="NESW", help="Each number is wall bits, the lowest first."),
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
    click.option("--graph", is_flag=True, help="The file lists edges, or each node's neighbours."),
    click.option("--directed", is_flag=True, help="The listed edges lead one way."),
    click.option(
        "--from", "start_point", type=_point, metavar="X,Y", help="ROS: the start in metres."
    ),
    click.option(
        "--to",
        "goal_points",
        type=_point,
        metavar="X,Y",
        multiple=True,
        help="ROS: a goal in metres.",
    ),
    click.option(
        "--unknown",
        type=click.Choice(UNKNOWN_AS, case_sensitive=False),
        help="ROS: what unknown space is; by default wall.",
    ),
)


def source(command: Command, required: bool = True) -> Command:
    """Give a command FILE and the options for reading it, gathered in its first argument."""

    @functools.wraps(command)
    def gather(**given: Any) -> Any:
        given["reading"] = {name: given.pop(name) for name in _READING}
        return command(Source(*map(given.pop, Source._fields)), **given)

    file = click.argument(
        "file", type=click.Path(readable=False, allow_dash=True), required=required
    )
    return file(_source_options(gather))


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


step = click.option(
    "--step", type=int, metavar="N", help="Draw this step alone, for a slide. -1 is the last."
)


def check_step(step: int | None, output: Path | None) -> None:
    if step is not None and not output:
        raise MazeError("--step draws one step to a file; add -o step.png")


def step_index(step: int | None, length: int) -> int | None:
    """The index of `--step`, which counts from 1 as the page does."""
    if step is None:
        return None
    if not 0 < abs(step) <= length:
        raise MazeError(f"--step must be from 1 to {length}, or -1 for the last; not {step}")
    return step - (step > 0)
