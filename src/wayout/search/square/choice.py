"""The one place that picks a quick path for `method="auto"` on square cells.

A maze that is asked many queries prepares a quicker one. Work is counted in visits of the bucket
search, and each preparation is made once the queries have taken as much work as it will: first
the subgoal graph, where the maze has one, then landmarks one at a time.
"""

from collections.abc import Hashable
from functools import cached_property

import numpy as np

from wayout.core.maze import Maze
from wayout.core.moves import Rules
from wayout.core.route import Route
from wayout.core.tilings import Square
from wayout.search.algorithms.heuristics import LANDMARKS
from wayout.search.square.by_steps import ByCells, Lattice
from wayout.search.square.jump_landmarks import LandmarkMender
from wayout.search.square.jump_points import JumpPointSearch
from wayout.search.square.layouts import RDLU, RowBoard
from wayout.search.square.quick_path import Mender, QuickPath
from wayout.search.square.small import MAX_TILES
from wayout.search.square.subgoals.corner_graph import CornerGraph
from wayout.search.square.subgoals.mending import GraphMender
from wayout.search.square.subgoals.query import Subgoals
from wayout.search.square.subgoals.sightlines import subgoal_mask
from wayout.search.square.two_stacks import TwoStacks
from wayout.search.square.with_costs import WithCosts, with_costs

_FIRST_PRICE_PER_CELL = 0.5
_LEAST_PRICE = 100_000  # two or three milliseconds: for less, nobody waits
_FREE_WORK = 100  # a query this quick is not counted
_MAX_REMEMBERED = 4096
_PATIENCE = 1.25  # a preparation that does not pay is judged again after this many times the work

# The work that a prepared search still takes for each step of its route, as measured: with
# landmarks on the board; on a subgoal graph if every cell were one; and where all are bypassed.
_WORK_WITH_LANDMARKS = 12
_WORK_WITH_SUBGOALS = 25
_WORK_WITH_CORRIDORS = 0.5

# On open ground, where under this share of the cells are subgoals, jump point search is the quicker
# unless crossing the maze takes it this much work for each subgoal.
_OPEN_GROUND, _WORK_PER_SUBGOAL = 0.04, 0.3

# Mending a change takes this much work for each square of the edges to a subgoal. One query waits
# for no more changes than take a millisecond or two.
_WORK_PER_CHANGE, _MOST_CHANGES = 1, 128

# With more edges than this to a subgoal, jump point search with landmarks is the quicker on a map
# that changes. They save it about this share of its work.
_MOST_DEGREE, _SAVED_BY_LANDMARKS = 7.5, 0.5


def is_small(maze: Maze, rules: Rules) -> bool:
    """Whether `solve_small` suits a maze: few square cells, and the moves RDLU at one cost."""
    if maze.tiles.size > MAX_TILES:
        return False
    return rules.directions == RDLU and type(rules.tiling) is Square and maze.is_plain


def has_plain_corners(board: RowBoard) -> bool:
    """Whether routes bend only at the corners of wall tiles, which is what subgoals rely on."""
    rules = board.rules
    is_free = len(rules.directions) >= 4 and rules.corners == "never"
    return is_free and board.costs is None and not board.maze.thin


def quick_path_for(board: RowBoard, may_change: bool) -> QuickPath:
    maze, rules = board.maze, board.rules
    if has_plain_corners(board) and not is_small(maze, rules):
        if not may_change and (lattice := Lattice.of(maze, rules)):
            return lattice
        if rules.diagonal:
            return JumpPointSearch(maze, rules)
        if rules.directions == RDLU:
            return TwoStacks(board)
    return ByCells(board) if board.is_uniform else with_costs(board.for_costs)


def mender_for(
    board: RowBoard, prepared: QuickPath, changeable: QuickPath, sample: list[Route]
) -> Mender | None:
    """What keeps a preparation through changes, if queries like these repay that."""
    pairs = np.array([route.cells[[0, -1]] for route in sample])

    def work(path: QuickPath) -> float:
        return path.work_per_visit * sum(visits for _, visits in path.routes(pairs)) / len(pairs)

    usual, can_jump = work(changeable), isinstance(changeable, JumpPointSearch)
    if isinstance(prepared, Subgoals) and not (can_jump and prepared.graph.degree > _MOST_DEGREE):
        # Its landmarks hold only for the walls that they were measured on.
        bare = Subgoals(prepared.maze, prepared.rules, prepared.graph, with_landmarks=False)
        price = _WORK_PER_CHANGE * max(bare.graph.degree, 4) ** 2
        if changes := int(min(max(usual - work(bare), 0) / price, _MOST_CHANGES)):
            prepared.desks = []  # the graph is about to get more nodes
            return GraphMender(bare, changes)
    if isinstance(changeable, JumpPointSearch) and usual > _FREE_WORK:
        longest = max(sample, key=lambda route: route.cost)
        return LandmarkMender(changeable, board.for_costs, longest, _SAVED_BY_LANDMARKS * usual)
    return None


class Preparation:
    """Tells when queries have paid for the next preparation, and makes it."""

    def __init__(self, board: RowBoard) -> None:
        self._board, self.is_finished = board, False
        self._price = max(board.size * _FIRST_PRICE_PER_CELL, _LEAST_PRICE)
        self._work = self._steps = 0.0
        self._may_link = has_plain_corners(board)  # and the graph is not known to be too large
        self._asked: set[Hashable] = set()

    @property
    def is_due(self) -> bool:
        return self._work >= self._price

    def count(self, quick: QuickPath, route: Route, ends: Hashable) -> bool:
        """Count the work that a quick path took for a route. True if a preparation is then due."""
        work = route.explored * quick.work_per_visit
        # A repeated query does not count towards preparing, so its route stays the same.
        if work <= _FREE_WORK or ends in self._asked:
            return False
        if len(self._asked) >= _MAX_REMEMBERED:
            self._asked.clear()
        self._asked.add(ends)
        share = min(1, self._price / 4 / work)  # so that the first few are never held up
        self._work += work * share
        self._steps += len(route.cells) * share
        return self.is_due

    def advance(self, quick: QuickPath, route: Route) -> QuickPath:
        """Make the next preparation, for the part of the maze where a route lies."""
        if not (isinstance(quick, Subgoals | WithCosts) and quick.landmarks):
            if not (prepared := self._begin(quick, self._work / max(self._steps, 1))):
                self._price = _PATIENCE * max(self._price, self._work)
                return quick
            quick.desks.clear()
            if isinstance(quick := prepared, Subgoals):
                self._price, self._work = quick.graph.size + 1, 0.0
                return quick
        self._work = 0.0
        quick.add_landmark(route.cells)
        assert quick.landmarks
        self.is_finished = quick.landmarks.table.filled == LANDMARKS
        return quick

    def finish(self, quick: QuickPath, sample: list[Route]) -> QuickPath:
        """Make all the preparations that would pay for many queries like these."""
        for number, route in enumerate(sample):
            self.count(quick, route, number)
        longest = sorted(sample, key=lambda route: route.steps)[-1:]
        for route in longest * (LANDMARKS + 1):
            if not self.is_finished:
                quick = self.advance(quick, route)
        return quick

    @cached_property
    def _subgoals(self) -> int:
        return int(np.count_nonzero(subgoal_mask(self._board.maze.tiles)))

    def _begin(self, quick: QuickPath, work_per_step: float) -> Subgoals | WithCosts | None:
        """The first preparation, if that promises less work than the queries take now."""
        board = self._board
        if self._may_link and work_per_step > _WORK_WITH_CORRIDORS:
            clutter = 0 if isinstance(quick, Lattice) else self._subgoals / board.size
            least = _WORK_WITH_SUBGOALS * clutter
            if isinstance(quick, JumpPointSearch) and clutter < _OPEN_GROUND:
                least = max(least, _WORK_PER_SUBGOAL * self._subgoals / board.size**0.5)
            if work_per_step > least:
                quick.desks.clear()
                graph = CornerGraph(board.maze.tiles, board.rules.diagonal)
                if not graph.is_full:
                    return Subgoals(board.maze, board.rules, graph, with_landmarks=True)
                self._may_link = False
        if work_per_step < _WORK_WITH_LANDMARKS:
            return None
        return WithCosts(board.for_costs, with_landmarks=True)
