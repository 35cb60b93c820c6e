"""`wayout routes`."""

import json
from collections.abc import Iterator
from decimal import Decimal

import click

import wayout
from wayout.cli import console, options
from wayout.core.maze import Maze
from wayout.core.moves import Corners
from wayout.core.route import Route
from wayout.errors import MazeError

DEFAULT_LIMIT = 100


@click.command()
@options.source
@click.option("--shortest", is_flag=True, help="Only the cheapest routes.")
@click.option("--count", is_flag=True, help="Print their exact number, and list none.")
@click.option(
    "--limit",
    type=click.IntRange(min=0),
    metavar="N",
    help=f"Stop after N routes; the default is {DEFAULT_LIMIT}, and 0 lists all.",
)
@options.rules
@options.as_json
def routes(
    source: options.Source,
    shortest: bool,
    count: bool,
    limit: int | None,
    moves: str | None,
    corners: Corners,
    as_json: bool,
) -> int:
    """List or count the routes that enter no cell twice.

    \b
    wayout routes maze.txt --limit 10
    wayout routes grid.csv --shortest --count
    """
    if count and limit is not None:
        raise MazeError("--count lists no routes, so --limit does not apply; give one")
    maze = source.load()
    options.note_ends(maze)
    if count:
        number = wayout.count_routes(maze, None, None, shortest, moves, corners)
        digits = Decimal(number)  # an int refuses to print more than 4300
        print(f'{_json_opening(maze)}, "count": {digits}}}' if as_json else digits)
    else:
        found = wayout.routes(maze, None, None, shortest, moves, corners)
        number = _list(maze, found, DEFAULT_LIMIT if limit is None else limit, as_json)
    if not number:
        console.note(f"no route from {maze.start} to the goal")
    return 0 if number else console.NO_ROUTE


def _list(maze: Maze, found: Iterator[Route], limit: int, as_json: bool) -> int:
    """Print each route as it is found. Returns how many were printed."""
    if as_json:
        print(f'{_json_opening(maze)}, "routes": [', end="")
    listed, complete = 0, True
    for route in found:
        if limit and listed == limit:
            complete = False
            break
        if as_json:
            print("," * bool(listed), _json(route), sep="\n", end="", flush=True)
        else:
            print(_line(route), flush=True)
        listed += 1
    if as_json:
        print(f'\n], "complete": {json.dumps(complete)}}}', flush=True)
    if not complete:
        console.note(
            f"stopped at the limit of {limit}, and there are more routes; "
            "--limit 0 lists all, and --count counts them"
        )
    return listed


def _line(route: Route) -> str:
    return f"{console.length_of(route)}: {route.directions}".rstrip(": ")


def _json(route: Route) -> str:
    return json.dumps({"steps": route.steps, "cost": route.cost, "cells": route.cells.tolist()})


def _json_opening(maze: Maze) -> str:
    return json.dumps({"start": maze.start, "goals": maze.goals}).removesuffix("}")
