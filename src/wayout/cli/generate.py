"""`wayout generate`."""

import os
import re
from pathlib import Path
from typing import get_args

import click

import wayout
from wayout.cli import console, options
from wayout.errors import MazeError
from wayout.formats import TEXT_FORMATS, dumps
from wayout.generators import Method, Placement, Shape


def size(text: str) -> tuple[int, int | None]:
    """A size typed as `10x20`, or as `10` for rows or rings alone."""
    found = re.fullmatch(r"\s*(\d{1,12})(?:\s*[xX×,]\s*(\d{1,12}))?\s*", text)
    if not found:
        raise click.BadParameter(f"give rows and columns, such as 10x20; not {text!r}.")
    return int(found[1]), int(found[2]) if found[2] else None


def level(text: str) -> float | str:
    """A difficulty typed as a word or as a number."""
    try:
        return float(text)
    except ValueError:
        return text.lower()


@click.command()
@click.argument("shape", type=size, metavar="ROWSxCOLS")
@click.option(
    "--tiling",
    type=click.Choice(get_args(Shape), case_sensitive=False),
    default="square",
    help="The shape of the cells. The size of a round maze is its number of rings.",
)
@click.option(
    "--difficulty", type=level, metavar="D", help="easy, medium, hard, or a number from 0 to 1."
)
@click.option(
    "--method",
    type=click.Choice(get_args(Method), case_sensitive=False),
    default="backtracker",
    help="The default, backtracker, makes long and winding corridors.",
)
@click.option("--seed", type=int, metavar="N", help="The same seed makes the same maze.")
@click.option("--loops", default=0.0, metavar="F", help="Open this share of dead ends, 0 to 1.")
@click.option(
    "--ends",
    type=click.Choice(get_args(Placement), case_sensitive=False),
    default="corners",
    help="Put the start and the goal in opposite corners, as far apart as can be, or anywhere.",
)
@click.option(
    "--format",
    type=click.Choice(TEXT_FORMATS, case_sensitive=False),
    help="Print or write the maze in this form.",
)
@options.footer
@options.output("Write the maze to a file: .png, .svg, .txt and more.")
def generate(
    shape: tuple[int, int | None],
    tiling: Shape,
    difficulty: float | str | None,
    method: Method,
    seed: int | None,
    loops: float,
    ends: Placement,
    format: str | None,
    footer: bool | None,
    output: Path | None,
) -> None:
    """Make a new maze.

    \b
    wayout generate 10x20
    wayout generate 30x40 --method wilson --seed 7 --loops 0.2 -o maze.png
    """
    chosen = int.from_bytes(os.urandom(4)) if seed is None else seed
    maze = wayout.generate(
        *shape, method, chosen, loops, ends, tiling=tiling, difficulty=difficulty
    )
    if output:
        wayout.write(maze, output, format=format, footer=footer)
    elif format or footer is not None:
        print(dumps(maze, format=format, footer=footer), end="")
    elif console.fits(maze) or not console.is_terminal():
        console.show(maze)
    else:
        raise MazeError("the maze is too large for the terminal; write it with -o maze.png")
    if seed is None:
        console.note(f"seed {chosen}; make this maze again with --seed {chosen}")
