"""`wayout book`."""

import os
import re
from pathlib import Path
from typing import Any, get_args

import click

import wayout
from wayout.cli import console, options
from wayout.errors import MazeError
from wayout.generators import Method


@click.command()
@click.option("--count", default=20, metavar="N", help="How many mazes; by default 20.")
@click.option("--seed", type=int, metavar="N", help="The same seed makes the same book.")
@click.option(
    "--tiling",
    metavar="T,T",
    multiple=True,
    help="The shapes to mix, of square, hex, triangle and round; by default all.",
)
@click.option(
    "--difficulty",
    type=click.Choice(("easy", "medium", "hard", "all"), case_sensitive=False),
    default="all",
    help="The default, all, runs from easy to hard.",
)
@click.option(
    "--method",
    type=click.Choice(get_args(Method), case_sensitive=False),
    default="backtracker",
    help="The default, backtracker, makes long and winding corridors.",
)
@click.option(
    "--paper",
    type=click.Choice(("a4", "letter"), case_sensitive=False),
    default="a4",
    help="By default a4.",
)
@click.option("--title", metavar="TEXT", help="For a cover and the head of each page.")
@click.option("--font", type=Path, metavar="FILE", help="A .ttf or .otf file for the title.")
@options.output("The PDF to write.")
def book(seed: int | None, tiling: tuple[str, ...], output: Path | None, **others: Any) -> None:
    """Make a puzzle book to print: mazes of rising difficulty, with solutions at the back.

    \b
    wayout book --count 20 -o mazes.pdf
    wayout book --difficulty easy --tiling hex,round --paper letter --title "For Zoë" -o zoe.pdf
    """
    if not output:
        raise MazeError("a book is a PDF file; name it with -o mazes.pdf")
    if tiling:
        others["tiling"] = re.findall(r"[^\s,]+", ",".join(tiling))
    chosen = int.from_bytes(os.urandom(4)) if seed is None else seed
    wayout.book(output, seed=chosen, **others)
    if seed is None:
        console.note(f"seed {chosen}; make this book again with --seed {chosen}")
