"""`wayout distances`."""

import math
from pathlib import Path

import click

import wayout
from wayout.cli import console, options
from wayout.core.grids import Cell
from wayout.core.moves import Corners
from wayout.drawing.shading import heat_shading
from wayout.errors import MazeError
from wayout.formats.results import field_text, write_field


@click.command()
@options.source
@click.option(
    "--also",
    type=options.cell,
    metavar="R,C",
    multiple=True,
    help="Another source; the nearest counts.",
)
@options.rules
@click.option("--max-cost", default=math.inf, metavar="COST", help="Go no farther than this.")
@options.output("Write a heat map (.png, .jpg) or the numbers (.csv, .npy).")
def distances(
    source: options.Source,
    also: tuple[Cell, ...],
    moves: str | None,
    corners: Corners,
    max_cost: float,
    output: Path | None,
) -> None:
    """Show the cost of reaching every cell from the start.

    A terminal gets a heat map, and a pipe gets CSV with inf where there is no route.

    \b
    wayout distances level.map --start 40,12 --max-cost 30 -o range.png
    """
    if source.goal:
        raise MazeError("distances have no goal; for more sources use --also")
    maze = source.load(output)
    field = wayout.distances(maze, [maze.start, *also], moves, corners, max_cost=max_cost)
    if output:
        write_field(maze, field, output)
    elif not console.has_colour():
        print(field_text(field))
    elif console.fits(maze):
        console.show(maze, shading=heat_shading(maze, field))
    else:
        console.note("the maze is too large for the terminal; draw it with -o heat.png")
    farthest = field.max(where=field < math.inf, initial=0)
    console.note(f"from {maze.start}: the farthest cell in reach costs {farthest:.10g}")
