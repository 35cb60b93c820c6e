"""Answer a query with options: a named method, turns, a large unit, smoothing or `closest`."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from wayout.core.grids import Cell
from wayout.core.route import Route, SmoothRoute
from wayout.errors import MazeError
from wayout.search.clearance import Margin, Unit
from wayout.search.methods import TAKE_TURN_COST, check_method, find_route
from wayout.search.planner import Planner
from wayout.search.queries import check_amount
from wayout.search.regions import stand_ins
from wayout.search.square.smoothing import check_smoothable, smoothed
from wayout.search.turns import heading_named, route_with_turns, turns_of


class Options(NamedTuple):
    method: str
    turn_cost: float = 0.0
    heading: str | None = None
    closest: bool = False
    smooth: bool = False

    @staticmethod
    def check_names(options: dict[str, Any]) -> None:
        for name in options.keys() - Options._fields:
            if name in ("moves", "corners", "clearance", "size"):
                raise MazeError(f"{name} holds for a whole Solver; give it to wayout.Solver")
            if name == "avoid":
                raise MazeError("avoid needs a map that can change; use wayout.Solver(maze)")
            raise MazeError(
                f"there is no option {name!r}; choose from {', '.join(Options._fields)}"
            )

    def checked(self, planner: Planner) -> "Options":
        check_method(self.method)
        turn_cost = self.turn_cost != 0 and check_amount(self.turn_cost, "turn_cost")
        if turn_cost and self.method not in TAKE_TURN_COST:
            raise MazeError(
                f"{self.method} takes no account of turn_cost; use auto, dijkstra or astar"
            )
        if self.heading is not None and not turn_cost:
            raise MazeError("heading matters only where turns cost something; add turn_cost")
        if self.smooth:
            if turn_cost:
                raise MazeError("a smooth route has no headings to charge turn_cost for; give one")
            check_smoothable(planner.board)
        return self._replace(turn_cost=turn_cost) if turn_cost else self


def route_with(
    options: Options,
    planner: Planner,
    plain: Planner,
    unit: Unit | None,
    start: Cell,
    goals: Sequence[Cell],
) -> Route | None:
    """`planner` has the walls as the unit meets them, and `plain` as they are."""
    tiling = planner.maze.tiling
    heading = None if options.heading is None else heading_named(tiling, options.heading)
    if unit and planner.maze.blocked[start]:
        if unit.size > 1:
            unit._replace(clearance=0).check_start(plain.maze, start)
        exits = Margin(unit, plain, planner.maze.blocked).ways_out(start)
        found = [_after(way_out, options, planner, goals) for way_out in exits]
        route = min(filter(None, found), key=lambda one: (not one.reached, one.cost), default=None)
        if options.closest and not route:  # it has no room anywhere, so it stays
            route = Route(plain.maze, plain.rules, np.array([start], np.int32), 0.0)
            route.reached = start in goals
    else:
        route = _to_goal(options, planner, start, goals, heading)
    if route and options.turn_cost:
        route.cost += options.turn_cost * turns_of(route, heading)
    return route


def _after(
    way_out: Route, options: Options, planner: Planner, goals: Sequence[Cell]
) -> Route | None:
    """The way out from too near a wall, and the route from there."""
    rest = _to_goal(
        options, planner, tuple(way_out.cells[-1].tolist()), goals, int(way_out.headings[-1])
    )
    if not rest:
        return None
    waypoints = np.concatenate([way_out.waypoints[:-1], rest.waypoints])
    route = way_out.then(rest)
    return SmoothRoute(route, waypoints, route.cost) if options.smooth else route


def _to_goal(
    options: Options, planner: Planner, start: Cell, goals: Sequence[Cell], heading: int | None
) -> Route | None:
    def search(ends: Sequence[Cell]) -> Route | None:
        if options.turn_cost:
            board = planner.board.for_costs
            return route_with_turns(board, options.method, start, ends, options.turn_cost, heading)
        if options.method == "auto":
            return planner.route(start, ends)
        route: Route | None = find_route(planner.board, options.method, start, ends)[0]
        return route

    blocked = planner.maze.blocked
    open_goals = [goal for goal in goals if not blocked[goal]]
    route = search(open_goals) if open_goals else None
    if options.closest and not route:
        route = next(filter(None, map(search, stand_ins(planner.board, start, goals))))
        route.reached = False
    return smoothed(planner.board, route) if route and options.smooth else route
