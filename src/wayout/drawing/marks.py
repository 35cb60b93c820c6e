"""What every drawing puts on a maze: its ends, and a route or a path that was checked."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import numpy as np

from wayout.core.grids import Cell, Mask
from wayout.core.maze import Maze
from wayout.core.route import Route, SmoothRoute
from wayout.core.tilings import NOWHERE, Integers
from wayout.errors import MazeError

if TYPE_CHECKING:
    from wayout.search.checking.verdict import Verdict

Shown: TypeAlias = "Route | Verdict | None"

_NO_CELLS = np.empty((0, 2), np.int32)
_NO_STEPS = np.empty(0, np.intp)


class Marks(NamedTuple):
    starts: tuple[Cell, ...] = ()
    goals: tuple[Cell, ...] = ()
    cells: Integers = _NO_CELLS  # of the route, or of a path as far as it is sound
    jumps: Integers = _NO_STEPS  # the steps along those that are no short line on paper
    exits: Integers = _NO_STEPS  # the direction of each: off an edge or a floor; NOWHERE by a link
    waypoints: Integers | None = None  # of a smooth route
    astray: Integers = _NO_CELLS  # the rest of a path, from its last sound cell, within the maze
    fault: Cell | None = None  # the cell at fault, or the one from which a path leaves the maze
    barrier: int = NOWHERE  # the side of that cell which the path crosses and may not


def marks_of(maze: Maze, route: Shown) -> Marks:
    """The route with its own ends; else the maze's ends, as far as they are known and open."""
    if route is None:
        return Marks(*_open_ends(maze))
    if not isinstance(route, Route):
        return _checked(maze, route)
    _check_shape(maze, route.shape)
    start, end = map(tuple, route.cells[[0, -1]].tolist())
    goals = _open_ends(maze)[1] if route.reached else maze.marks[1]
    if route.reached and end not in goals:
        goals = (end,)
    waypoints = route.waypoints if isinstance(route, SmoothRoute) else None
    return Marks((start,), goals, route.cells, *jumps_along(maze, route.cells), waypoints)


def bends(cells: Integers) -> Integers:
    """The first and last of some square cells, and those where the line through them turns."""
    keep = np.ones(len(cells), dtype=np.bool_)
    change = np.diff(cells, 2, axis=0)
    keep[1:-1] = change[:, -2] | change[:, -1]
    return cells[keep]


def _checked(maze: Maze, verdict: Verdict) -> Marks:
    from wayout.search.checking.verdict import Verdict

    if not isinstance(verdict, Verdict):
        raise MazeError(
            "the route must come from wayout.solve or wayout.check, "
            f"not be a {type(verdict).__name__}"
        )
    if verdict.task is None:
        raise MazeError("the path was checked in a graph; draw one that was checked in this maze")
    (shape, start, goals, sound), cells, tiling = verdict.task, verdict.cells, maze.tiling
    _check_shape(maze, shape)
    marks = Marks((start,), goals, cells[:sound], *jumps_along(maze, cells[:sound]))
    if verdict.fault is None:
        return marks
    within = int(np.append(tiling.numbers(cells), NOWHERE).argmin())
    if not within:
        return marks._replace(fault=start)
    fault, barrier = cells[min(verdict.fault, within - 1)], NOWHERE
    if 0 < sound < len(cells):
        tail, head = cells[sound - 1], cells[sound]
        side = tiling.direction_to(tuple(tail), tuple(head))
        if within == sound:
            barrier = side if head.max() >= 0 or tiling.has_all_sides else NOWHERE
        elif _is_walled(maze, tail[None], np.array([side]))[0]:
            barrier = tiling.direction_to(tuple(head), tuple(tail))
    astray = cells[max(sound - 1, 0) : within]
    return marks._replace(astray=astray, fault=tuple(fault.tolist()), barrier=barrier)


def _check_shape(maze: Maze, shape: tuple[int, ...]) -> None:
    if shape != maze.shape:
        raise MazeError(
            f"the route is through a maze of shape {shape}, not {maze.shape}; "
            "draw it on the maze that was solved"
        )


def jumps_along(maze: Maze, cells: Integers) -> tuple[Integers, Integers]:
    """The steps that wrap round an edge, change the floor or take a link, and their directions."""
    tiling = maze.tiling
    if not (tiling.wrap or maze.links or len(maze.shape) > 2):
        return _NO_STEPS, _NO_STEPS
    tails, heads = cells[:-1], cells[1:]
    directions, is_near = np.full(len(tails), NOWHERE), np.zeros(len(tails), np.bool_)
    for way in range(len(tiling.directions)):
        steps = np.flatnonzero((tiling.step(tails, way) == heads).all(axis=1) & ~is_near)
        steps = steps[~_is_walled(maze, tails[steps], np.full(len(steps), way))]
        directions[steps] = way
        unwrapped = type(tiling)(tiling.shape).step(tails[steps], way)
        is_near[steps] = (unwrapped == heads[steps]).all(axis=1)
    if maze.links:
        # A link to the cell past a corner would otherwise pass for a diagonal step.
        links = {link[:2] for link in maze.links}
        for step in np.flatnonzero(directions >= tiling.sides).tolist():
            if tuple(map(tuple, cells[step : step + 2].tolist())) in links:
                directions[step], is_near[step] = NOWHERE, False
    jumps = np.flatnonzero(~is_near | (tails[:, :-2] != heads[:, :-2]).any(axis=1))
    return jumps, directions[jumps]


def _is_walled(maze: Maze, cells: Integers, sides: Integers) -> Mask:
    """Whether a thin wall stands on the given side of each cell."""
    walls = maze.walls
    bits = 0 * sides if walls is None else walls[tuple(cells.T)]
    return np.asarray((bits >> sides.clip(0) & 1 == 1) & (sides != NOWHERE))


def _open_ends(maze: Maze) -> tuple[tuple[Cell, ...], tuple[Cell, ...]]:
    start: Cell | None
    try:
        start, goals, _ = maze.ends
    except MazeError:  # the reader would not guess them
        start, goals = maze.marks
    blocked = maze.blocked
    starts = () if start is None or blocked[start] else (start,)
    return starts, tuple(goal for goal in goals if not blocked[goal])
