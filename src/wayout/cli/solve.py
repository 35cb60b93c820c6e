"""`wayout solve`."""

import json
from pathlib import Path
from typing import Any

import click

import wayout
from wayout.cli import console, options
from wayout.cli.scenario import run_scenario
from wayout.core.grids import size_text
from wayout.core.maze import Maze
from wayout.core.moves import Corners
from wayout.core.reading import picture_of
from wayout.core.route import Route
from wayout.errors import MazeError
from wayout.formats import TEXT_FORMATS, dumps
from wayout.formats.results import ROUTE_FORMATS, route_text
from wayout.search.methods import METHODS, Method


@click.command()
@options.source
@click.option(
    "--method",
    type=click.Choice(METHODS),
    default="auto",
    help="The default, auto, finds a cheapest route by the quickest means.",
)
@options.rules
@click.option("--turn-cost", default=0.0, metavar="COST", help="Added for each change of heading.")
@click.option("--clearance", default=0.0, metavar="CELLS", help="Keep this far from the walls.")
@click.option("--closest", is_flag=True, help="With no route, go as near the goal as possible.")
@click.option(
    "--scenario",
    type=Path,
    metavar="FILE.scen",
    help="Run a Moving AI scenario, and report the lengths that differ.",
)
@options.as_json
@click.option(
    "--format",
    type=click.Choice((*ROUTE_FORMATS, *TEXT_FORMATS), case_sensitive=False),
    help="Print only the route, or the maze with its route, in this form.",
)
@options.footer
@options.output("Draw the route in a file: .png, .svg, .txt and more.")
def solve(
    source: options.Source,
    method: Method,
    moves: str | None,
    corners: Corners,
    turn_cost: float,
    clearance: float,
    closest: bool,
    scenario: Path | None,
    as_json: bool,
    format: str | None,
    footer: bool | None,
    output: Path | None,
) -> int:
    """Find a route, and show it.

    \b
    wayout solve maze.txt
    wayout solve photo.jpg -o solved.png
    wayout solve grid.csv --start 0,0 --goal 9,9 --moves 8 --json
    """
    if format and as_json:
        raise MazeError("--json and --format each say what to print; give one")
    if footer is not None and not (output or format in TEXT_FORMATS):
        raise MazeError("only a written maze has a footer; add -o or --format, or leave it out")
    if scenario:
        if any((source.start, source.goal, turn_cost, clearance, closest, as_json, format, output)):
            raise MazeError("with --scenario, only --method, --moves and --corners apply")
        return run_scenario(source.load(), scenario, method, moves, corners)
    if closest and source.goal:  # it may lie on a wall, so it cannot be the maze's own
        maze, goals = source._replace(goal=()).load(output), source.goal
    else:
        maze = source.load(output)
        goals = maze.goals
        options.note_ends(maze)

    route = wayout.solve(
        maze, None, goals, method, moves, corners,
        turn_cost=turn_cost, closest=closest, clearance=clearance,
    )  # fmt: skip
    if output:
        wayout.write(maze, output, route, footer=footer)
    if as_json:
        print(_json(maze, goals[0], route))
    elif format and route:
        if format in ROUTE_FORMATS:
            print(route_text(route, format))
        else:
            print(dumps(maze, route, format=format, footer=footer), end="")
    elif format:
        console.note(_summary(maze, route))
    else:
        if not output:
            _show(maze, route)
        print(_summary(maze, route))
    return 0 if route and route.reached else console.NO_ROUTE


def _show(maze: Maze, route: Route | None) -> None:
    if (picture := picture_of(maze)) and not picture.is_bitmap:
        console.note("to see the route on the picture, draw it with -o solved.png")
    elif console.fits(maze):
        console.show(maze, route)
    else:
        size = size_text(maze.shape)
        console.note(f"{size} is too large for the terminal; draw it with -o solved.png")


def _summary(maze: Maze, route: Route | None) -> str:
    if route is None:
        return f"no route from {maze.start} to the goal"
    summary = console.length_of(route)
    if route.reached:
        return summary
    return f"no route to the goal; to the closest cell {tuple(route.cells[-1].tolist())}: {summary}"


def _json(maze: Maze, goal: tuple[int, ...], route: Route | None) -> str:
    answer: dict[str, Any] = {
        "solved": bool(route and route.reached),
        "start": maze.start,
        "goal": route.cells[-1].tolist() if route and route.reached else goal,
        "steps": route and route.steps,
        "cost": route and route.cost,
        "explored": route and route.explored,
        "cells": route.cells.tolist() if route else [],
    }
    return json.dumps(answer)
