"""Routes that pay for each change of heading."""

from collections.abc import Sequence

import numpy as np

from wayout.core.grids import Cell
from wayout.core.maze import Maze
from wayout.core.route import Route
from wayout.search.board import Board
from wayout.search.methods import guide_for, search
from wayout.search.network import MOVES_PER_LAYER, Network


class Headings(Network):
    """A copy of the board for each axis. A move leads to its own axis, at a toll from any other.

    A cheapest route never reverses, so opposite headings can share a copy.
    """

    def __init__(self, board: Board, turn_cost: float) -> None:
        super().__init__()
        strips = board.strips
        steps = board.compass.steps
        count = len(steps) // 2
        # Level and upright, then the two diagonals.
        axes = np.where(steps.all(axis=1), 2 + (steps[:, 0] != steps[:, 1]), steps[:, 0] != 0)
        shifts = np.resize(axes, MOVES_PER_LAYER) - np.arange(count)[:, None]

        self.size, self.fold = count * strips.size, strips.fold
        self.layers = strips.size, len(steps)
        self.turn_cost, self.typical_cost = turn_cost, strips.typical_cost
        offsets = np.resize(strips.offsets, MOVES_PER_LAYER) + shifts * strips.size
        self.offsets = self.offset_table = offsets.ravel()
        self.lengths = np.resize(strips.lengths, len(self.offsets))
        self.tolls = np.where(shifts, turn_cost, 0.0).ravel()
        self.entries = np.tile(strips.cut(board.unpadded(board.entries), 0), count)
        self.costs = None if strips.costs is None else np.tile(strips.costs, count)
        self.places = np.tile(strips.cells(np.arange(strips.size)), (count, 1))


def route_with_turns(
    maze: Maze, board: Board, method: str, start: Cell, goals: Sequence[Cell], turn_cost: float
) -> Route | None:
    """A cheapest route, turns included. The first heading is free."""
    headings = board.derived.get("headings")
    if headings is None or headings.turn_cost != turn_cost:
        headings = board.derived["headings"] = Headings(board, turn_cost)
    strips = board.strips
    starts = range(strips.node(start), headings.size, strips.size)
    ends = [node for goal in goals for node in range(strips.node(goal), headings.size, strips.size)]
    walk = search(headings, method, starts, ends, guide_for(board, method, goals))
    if walk.trail is None:
        return None
    route = board.route(maze, start, walk._replace(trail=walk.trail % MOVES_PER_LAYER))
    assert route
    route.cost += turn_cost * route.turns
    return route
