"""`wayout solve`."""

import json
import math
from pathlib import Path
from typing import Any

import click
import numpy as np

import wayout
from wayout.cli import console, options
from wayout.cli.console import AnyRoute
from wayout.cli.scenario import run_scenario
from wayout.core.graph import Graph
from wayout.core.maze import Maze
from wayout.core.moves import Corners
from wayout.core.reading import frame_of, picture_of
from wayout.core.route import GraphRoute, Route, SmoothRoute
from wayout.errors import MazeError
from wayout.formats import TEXT_FORMATS, dumps
from wayout.formats.results import ROUTE_FORMATS, route_text, waypoints_of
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
@click.option(
    "--heading", metavar="DIRECTION", help="With --turn-cost: the way faced at the start."
)
@click.option("--smooth", is_flag=True, help="Straight lines at any angle, between waypoints.")
@click.option(
    "--size", default=1, metavar="CELLS", help="The unit covers this many cells each way."
)
@click.option("--clearance", default=0.0, metavar="CELLS", help="Keep this far from the walls.")
@click.option("--radius", type=float, metavar="METRES", help="ROS: the clearance in metres.")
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
@options.output("Draw the route in a file: .png, .svg, .pdf, .txt and more.")
def solve(
    source: options.Source,
    method: Method,
    moves: str | None,
    corners: Corners,
    turn_cost: float,
    heading: str | None,
    smooth: bool,
    size: int,
    clearance: float,
    radius: float | None,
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
    wayout solve map.yaml --from 0.5,0.5 --to 4,2.5 --radius 0.2
    wayout solve edges.txt --start hall --goal garden
    """
    if format and as_json:
        raise MazeError("--json and --format each say what to print; give one")
    if footer is not None and not (output or format in TEXT_FORMATS):
        raise MazeError("only a written maze has a footer; add -o or --format, or leave it out")
    if scenario:
        others = (
            turn_cost,
            heading,
            smooth,
            size != 1,
            clearance,
            radius,
            closest,
            as_json,
            format,
            output,
        )
        if source.start or source.goal or any(others):
            raise MazeError("with --scenario, only --method, --moves and --corners apply")
        return run_scenario(source.load(), scenario, method, moves, corners)
    # With --closest a goal may lie on a wall, so it cannot be the maze's own.
    is_apart = closest and (source.goal or source.goal_points)
    maze: Any = (source._replace(goal=(), goal_points=()) if is_apart else source).load_any(output)
    if is_apart and isinstance(maze, Maze):
        start, goals = maze.start, source.goals_in(maze)
    else:
        start, goals = source.ends_in(maze)
    if radius is not None:
        clearance = _in_cells(maze, radius, clearance)

    route = wayout.solve(
        maze, start, goals, method, moves, corners,
        turn_cost=turn_cost, heading=heading, closest=closest,
        clearance=clearance, size=size, smooth=smooth,
    )  # fmt: skip
    if output:
        wayout.write(maze, output, route, footer=footer)
    if as_json:
        print(_json(maze, start, goals[0], route))
    elif format and route:
        print(_text(maze, route, format, footer))
    elif format:
        console.note(_summary(maze, start, route))
    else:
        _show(maze, route, is_drawn=bool(output))
        print(console.printable(_summary(maze, start, route)))
    return 0 if _is_solved(route) else console.NO_ROUTE


def _in_cells(maze: Maze | Graph[Any], radius: float, clearance: float) -> float:
    frame = frame_of(maze) if isinstance(maze, Maze) else None
    if not frame or clearance:
        raise MazeError("--radius is the clearance on a ROS map; give either it or --clearance")
    if not 0 <= radius < math.inf:
        raise MazeError(f"--radius is 0 or more metres, not {radius}")
    return round(radius / frame.resolution, 9)  # so that 0.15 / 0.05 is 3


def _is_solved(route: AnyRoute | None) -> bool:
    return route.reached if isinstance(route, Route) else route is not None


def _text(maze: Any, route: AnyRoute, format: str, footer: bool | None) -> str:
    if format not in ROUTE_FORMATS:
        return dumps(maze, route, format=format, footer=footer).removesuffix("\n")
    if isinstance(route, Route):
        return route_text(maze, route, format)
    if format != "cells":
        raise MazeError(f"a graph has no {format}; --format cells lists the nodes of the route")
    return "\n".join(map(console.printable, route.nodes))


def _show(maze: Any, route: AnyRoute | None, is_drawn: bool) -> None:
    """Print a graph's nodes, a robot's waypoints, or else the maze unless a file shows it."""
    if isinstance(maze, Graph) or isinstance(route, GraphRoute):
        if route:
            print(console.steps_of(route))
    elif frame_of(maze):
        if route:
            print(route_text(maze, route, "waypoints"))
    elif is_drawn:
        return
    elif (picture := picture_of(maze)) and not picture.is_bitmap:
        console.note("to see the route on the picture, draw it with -o solved.png")
    elif console.fits(maze):
        console.show(maze, route)
    else:
        console.note(f"{console.why_unfit(maze)}; draw it with -o solved.png")


def _summary(maze: Any, start: Any, route: AnyRoute | None) -> str:
    if route is None:
        return f"no route from {start} to the goal"
    summary = console.length_of(route)
    if isinstance(route, GraphRoute):
        return summary
    if isinstance(route, SmoothRoute):
        lines = len(route.waypoints) - 1
        summary = f"{lines} line{'s' * (lines != 1)}, cost {route.cost:.6g}"
    if frame_of(maze):
        summary += f", {_metres(maze, route):.2f} m"
    if route.reached:
        return summary
    return f"no route to the goal; to the closest cell {tuple(route.cells[-1].tolist())}: {summary}"


def _metres(maze: Maze, route: Route) -> float:
    return float(np.hypot(*np.diff(maze.to_world(route.waypoints), axis=0).T).sum())


def _json(maze: Any, start: Any, goal: Any, route: Any) -> str:
    places = console.places_of(route) if route else []
    answer = {
        "solved": _is_solved(route),
        "start": start,
        "goal": places[-1] if _is_solved(route) else goal,
        "steps": route and route.steps,
        "cost": route and route.cost,
        "explored": route and route.explored,
        "nodes" if isinstance(maze, Graph) else "cells": places,
    }
    if frame_of(maze):
        answer["metres"] = route and _metres(maze, route)
    if frame_of(maze) or isinstance(route, SmoothRoute):
        answer["waypoints"] = waypoints_of(maze, route).tolist() if route else []
    return json.dumps(answer)
