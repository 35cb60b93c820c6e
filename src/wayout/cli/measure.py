"""`wayout measure`."""

import json

import click

import wayout
from wayout.cli import console, options


@click.command()
@options.source
@options.as_json
def measure(source: options.Source, as_json: bool) -> int:
    """Count a maze's dead ends, junctions and wrong turns, and rate its difficulty.

    \b
    wayout measure maze.txt
    wayout generate 20x30 --difficulty hard | wayout measure -
    """
    maze = source.load()
    options.note_ends(maze)
    measures = wayout.measure(maze)
    if as_json:
        print(json.dumps(measures._asdict()))
    else:
        for name, value in measures._asdict().items():
            shown = "no route" if value is None else f"{round(value, 1):,}"
            print(f"{name.replace('_', ' '):<12}{shown:>10}")
    return console.NO_ROUTE if measures.steps is None else 0
