"""`wayout convert`."""

from pathlib import Path

import click

from wayout.cli import options
from wayout.core.graph import Graph
from wayout.formats import FORMATS, dumps, write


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
    wayout convert maze.png -o maze.csv
    wayout convert maze.txt --format box
    """
    maze = source.load_any(output)
    if isinstance(maze, Graph) and not output:
        format = format or "json"
    if output:
        write(maze, output, format=format, footer=footer)
    else:
        print(dumps(maze, format=format, footer=footer), end="")
