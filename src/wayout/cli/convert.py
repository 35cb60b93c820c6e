"""`wayout convert`."""

from pathlib import Path

import click

from wayout.cli import options
from wayout.cli.source import as_cells
from wayout.core.graph import Graph
from wayout.formats import FORMATS, dumps, write
from wayout.formats.writing import is_for_people


@click.command()
@options.source
@click.option(
    "--format",
    type=click.Choice(FORMATS, case_sensitive=False),
    help="By default the extension of OUT decides, and thin walls stay thin.",
)
@options.footer
@options.output("The file to write: .json, .txt, .csv, .npy, .map, .walls, .png, .svg or .pdf.")
def convert(
    source: options.Source, format: str | None, footer: bool | None, output: Path | None
) -> None:
    """Write a maze in another format, or print it.

    \b
    wayout convert photo.jpg -o maze.txt
    wayout convert maze.txt --format box
    """
    maze = source.load_any(output)
    if isinstance(maze, Graph):
        format = format or (None if output else "json")
    elif source.reading["cells"] is None and is_for_people(output, format):
        maze = as_cells(maze)
    if output:
        write(maze, output, format=format, footer=footer)
    else:
        print(dumps(maze, format=format, footer=footer), end="")
