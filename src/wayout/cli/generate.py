"""`wayout generate`."""

import os
import re
import sys
from pathlib import Path
from typing import Any, get_args

import click
import numpy as np

import wayout
from wayout.cli import console, options
from wayout.core.maze import Maze
from wayout.errors import MazeError
from wayout.files import whole_file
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
@click.option("--mask", metavar="PICTURE", help="Take the outline from the shape in a picture.")
@click.option("--text", metavar="WORD", help="Take the outline from a word; give only the rows.")
@click.option("--font", metavar="FILE", help="A .ttf or .otf file for the word.")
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
@click.option("--count", type=int, metavar="N", help="Make a solved data set, for -o set.npz.")
@click.option("--watch", is_flag=True, help="Replay the making: here, or with -o as .html or .gif.")
@click.option("--speed", type=float, metavar="N", help="Steps a second, with --watch.")
@options.step
@click.option(
    "--format",
    type=click.Choice(TEXT_FORMATS, case_sensitive=False),
    help="Print or write the maze in this form.",
)
@options.footer
@options.output("Write the maze to a file: .png, .svg, .txt and more.")
def generate(
    shape: tuple[int, int | None],
    seed: int | None,
    count: int | None,
    watch: bool,
    speed: float | None,
    step: int | None,
    format: str | None,
    footer: bool | None,
    output: Path | None,
    **recipe: Any,
) -> None:
    """Make a new maze, or a data set of them.

    \b
    wayout generate 10x20
    wayout generate 30x40 --method wilson --seed 7 --loops 0.2 -o maze.png
    wayout generate 12 --tiling round --difficulty hard -o maze.pdf
    wayout generate 20 --text ANNA -o anna.pdf
    wayout generate 8x16 --method kruskal --watch
    wayout generate 10x10 --count 100000 --ends random -o set.npz
    """
    mask = recipe["mask"]
    if mask and output and output.exists() and Path(mask).exists() and output.samefile(mask):
        raise MazeError(f"{output} is the mask, and would be lost; give -o another name")
    recipe["seed"] = int.from_bytes(os.urandom(4)) if seed is None else seed
    if watch:
        if format or footer is not None or count is not None:
            raise MazeError("--format, --footer and --count cannot go with --watch; leave them out")
        _watch(wayout.construct(*shape, **recipe), speed, step, output)
    elif speed is not None or step is not None:
        raise MazeError("--speed and --step are those of a replay; add --watch")
    elif output and output.suffix.lower() == ".npz":
        if format or footer is not None:
            raise MazeError("--format and --footer cannot apply to a data set; leave them out")
        with whole_file(output) as file:
            progress = bool(sys.stderr and sys.stderr.isatty())
            count = 1 if count is None else count
            data: Any = wayout.generate_many(count, *shape, progress=progress, **recipe)
            np.savez(file, **data)
    elif count is not None:
        raise MazeError("--count makes a data set, so give -o set.npz; to print, see wayout book")
    else:
        _deliver(wayout.generate(*shape, **recipe), format, footer, output)
    if seed is None:
        console.note(f"seed {recipe['seed']}; make this again with --seed {recipe['seed']}")


def _watch(
    construction: "wayout.Construction", speed: float | None, step: int | None, output: Path | None
) -> None:
    options.check_step(step, output)
    replay = wayout.Replay(construction, speed=speed)
    if output:
        replay.save(output, options.step_index(step, replay.length))
    elif console.has_colour():
        from wayout.replay.terminal import Stage

        Stage(construction.maze, 1, console.has_unicode()).play(replay)
    else:
        console.print_steps(construction, speed)


def _deliver(maze: Maze, format: str | None, footer: bool | None, output: Path | None) -> None:
    if output:
        wayout.write(maze, output, format=format, footer=footer)
    elif format or footer is not None:
        print(dumps(maze, format=format, footer=footer), end="")
    elif not (maze.is_lattice or console.is_terminal()):
        print(dumps(maze, format="json"), end="")  # no drawing of other shapes can be read back
    elif console.fits(maze) or not console.is_terminal():
        console.show(maze)
    else:
        raise MazeError(f"{console.why_unfit(maze)}; write it with -o maze.png")
