"""`wayout solve MAP --scenario FILE.scen`."""

import sys
import time
from collections.abc import Iterable
from pathlib import Path

import wayout
from wayout.cli import console
from wayout.core.maze import Maze
from wayout.core.moves import Corners
from wayout.errors import MazeError
from wayout.formats.movingai import Query, read_scenario
from wayout.search.methods import Method

# Scenarios give lengths to two decimals or six digits, whichever is coarser.
_ABSOLUTE_TOLERANCE, _RELATIVE_TOLERANCE = 0.006, 6e-6
_CHUNK = 256


def run_scenario(
    maze: Maze, path: Path, method: Method, moves: str | None, corners: Corners
) -> int:
    """Print each query whose length differs from the file's. The exit status is 1 if any does."""
    queries = read_scenario(path)
    for query in queries:
        if query.shape not in (None, maze.shape):
            raise MazeError(
                f"the scenario is for a map of shape {query.shape}, but this one is {maze.shape}"
            )
    posed = [query for query in queries if not _has_blocked_end(maze, query)]
    if skipped := len(queries) - len(posed):
        console.note(f"skipped {skipped} queries that start or end on a wall")

    began, differing = time.perf_counter(), []
    for begin in _with_progress(range(0, len(posed), _CHUNK)):
        chunk = posed[begin : begin + _CHUNK]
        routes = wayout.solve_many(maze, [(q.start, q.goal) for q in chunk], method, moves, corners)
        for (start, goal, length, _), route in zip(chunk, routes, strict=True):
            tolerance = max(_ABSOLUTE_TOLERANCE, _RELATIVE_TOLERANCE * length)
            if route is None or abs(route.cost - length) > tolerance:
                found = "no route" if route is None else f"{route.cost:.8g}"
                differing.append(f"{start} to {goal}: {found}, but the file has {length:.8g}")
    console.note(f"took {time.perf_counter() - began:.2f} s")
    print(*differing, f"{len(posed)} queries, {len(differing)} with another length", sep="\n")
    return console.NO_ROUTE if differing else 0


def _has_blocked_end(maze: Maze, query: Query) -> bool:
    ends = maze.locate(query.start, "start", True), maze.locate(query.goal, "goal", True)
    return any(maze.blocked[end] and (maze.water or maze).blocked[end] for end in ends)


def _with_progress(begins: range) -> Iterable[int]:
    if not (sys.stderr and sys.stderr.isatty()):
        return begins
    from rich.console import Console
    from rich.progress import track

    return track(begins, "solving", console=Console(stderr=True), transient=True)
