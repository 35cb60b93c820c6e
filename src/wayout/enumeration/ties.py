"""Tell the steps that lie on a cheapest route, allowing for rounding."""

import math
import sys
from typing import Any, NamedTuple

import numpy as np

from wayout.core.grids import Cell
from wayout.core.maze import Maze
from wayout.kernels import helper, unsigned
from wayout.search.algorithms.network import Array
from wayout.search.solve import distances, solve
from wayout.search.square.layouts import RowBoard


class Ties(NamedTuple):
    """What `is_tie` reads. The default lets every step pass."""

    spent: Array | None = None  # the cost of reaching each node
    costs: Array | None = None  # the cost of entering each node, unless all cost 1
    slack: float = 0.0  # the share of a cost that rounding may account for


def nearest_goals(
    maze: Maze, board: RowBoard, start: Cell, goals: tuple[Cell, ...]
) -> tuple[list[Cell], Ties]:
    """The goals that tie for nearest, and the means to trace the cheapest routes to them."""
    letters, diagonal, corners = (
        "".join(board.rules.names),
        board.rules.diagonal,
        board.rules.corners,
    )
    rules: dict[str, Any] = {"moves": 8 if diagonal else letters, "corners": corners}
    route = solve(maze, start, goals, **rules)
    if route is None:
        return [], Ties()
    costs = maze.costs
    whole = not diagonal and (costs is None or np.array_equal(costs, costs.round()))
    # Each addition along either of two routes may round once.
    slack = 0.0 if whole and route.cost < 2**53 else 2 * (route.steps + 8) * sys.float_info.epsilon
    limit = route.cost * (1 + slack)
    spent = distances(maze, start, **rules, max_cost=limit)
    nearest = [goal for goal in goals if spent[goal] <= limit]
    return nearest, Ties(_by_node(spent), None if costs is None else _by_node(costs), slack)


def _by_node(table: Array) -> Array:
    return np.pad(table, 1, constant_values=np.inf).ravel()


@helper
def is_tie(
    spent: Array | None,
    costs: Array | None,
    slack: float,
    node: int,
    onto: int,
    diagonal: bool,
    reversible: bool,
) -> bool:
    """Whether no way onto a node is cheaper than the step from this neighbour."""
    if spent is None:
        return True
    before, after = spent[unsigned(node)], spent[unsigned(onto)]
    cost, margin = 1.0, slack * after
    if costs is not None:
        cost = costs[unsigned(onto)]
        if reversible:  # a margin as large as the costs would let a detour pass for a tie
            margin = min(margin, (costs[unsigned(node)] + cost) / 4)
    # A cell too cheap to change the sum is free from every side, as one of cost 0 is.
    if diagonal and before + cost > before:
        cost *= math.sqrt(2)
    return bool(before + cost - after <= margin)
