"""`wayout routes`."""

import json
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

import click

import wayout
from wayout.cli import console, options
from wayout.cli.console import AnyRoute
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
    maze: Any = source.load_any()
    start, goals = source.ends_in(maze)
    opening = json.dumps({"start": start, "goals": goals}).removesuffix("}") if as_json else None
    if count:
        number = wayout.count_routes(maze, start, goals, shortest, moves, corners)
        digits = Decimal(number)  # an int refuses to print more than 4300
        print(f'{opening}, "count": {digits}}}' if opening else digits)
    else:
        found = wayout.routes(maze, start, goals, shortest, moves, corners)
        number = _list(found, DEFAULT_LIMIT if limit is None else limit, opening)
    if not number:
        console.note(f"no route from {start} to the goal")
    return 0 if number else console.NO_ROUTE


def _list(found: Iterator[AnyRoute], limit: int, opening: str | None) -> int:
    """Print each route as it is found, as JSON if that has an opening. Returns how many."""
    if as_json := bool(opening):
        print(f'{opening}, "routes": [', end="")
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


def _line(route: AnyRoute) -> str:
    return f"{console.length_of(route)}: {console.steps_of(route)}".removesuffix(": ")


def _json(route: AnyRoute) -> str:
    key = "cells" if isinstance(route, Route) else "nodes"
    return json.dumps({"steps": route.steps, "cost": route.cost, key: console.places_of(route)})
