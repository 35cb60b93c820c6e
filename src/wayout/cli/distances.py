"""`wayout distances`."""

import math
from pathlib import Path
from typing import Any

import click

import wayout
from wayout.cli import console, options
from wayout.cli.source import cell, node
from wayout.core.graph import Graph
from wayout.core.moves import Corners
from wayout.drawing.shading import heat_shading
from wayout.errors import MazeError
from wayout.files import whole_file
from wayout.formats.results import field_text, node_table, write_field


@click.command()
@options.source
@click.option(
    "--also",
    metavar="R,C",
    multiple=True,
    help="Another source; the nearest counts.",
)
@options.rules
@click.option("--max-cost", default=math.inf, metavar="COST", help="Go no farther than this.")
@options.output("Write a heat map (.png, .svg, .pdf) or the numbers (.csv, .npy).")
def distances(
    source: options.Source,
    also: tuple[str, ...],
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
    if source.goal or source.goal_points:
        raise MazeError("distances have no goal; for more sources use --also")
    maze = source.load_any(output)
    if isinstance(maze, Graph):
        nodes = [node(maze, name) for name in (source.start, *also)]
        distances: Any = wayout.distances  # typed loosely, so that it can refuse --moves
        _node_costs(distances(maze, nodes, moves, corners, max_cost=max_cost), output)
        return
    field = wayout.distances(
        maze, [maze.start, *map(cell, also)], moves, corners, max_cost=max_cost
    )
    if output:
        write_field(maze, field, output)
    elif not console.has_colour():
        print(field_text(field))
    elif console.fits(maze):
        console.show(maze, shading=heat_shading(maze, field))
    else:
        console.note(f"{console.why_unfit(maze)}; draw it with -o heat.png")
    farthest = field.max(where=field < math.inf, initial=0)
    console.note(f"from {maze.start}: the farthest cell in reach costs {farthest:.10g}")


def _node_costs(costs: dict[Any, float], output: Path | None) -> None:
    if output and output.suffix.lower() != ".csv":
        raise MazeError("the distances in a graph are a table; write them as .csv")
    text = node_table({console.printable(name): cost for name, cost in costs.items()})
    if output:
        with whole_file(output) as file:
            file.write(text.encode())
    else:
        print(text, end="")
