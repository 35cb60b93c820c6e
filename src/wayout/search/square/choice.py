"""The one place that picks a quick path for `method="auto"` on square cells.

A maze that is asked many queries prepares a quicker one. Work is counted in visits of the bucket
search, and each preparation is made once the queries have taken as much work as it will: first
the subgoal graph, where the maze has one, then landmarks one at a time.
"""

from wayout.core.maze import Maze
from wayout.core.moves import Rules
from wayout.core.route import Route
from wayout.core.tilings import Square
from wayout.search.algorithms.heuristics import LANDMARKS
from wayout.search.square.by_steps import ByCells, Lattice
from wayout.search.square.jumping.jump_points import JumpPointSearch
from wayout.search.square.layouts import RDLU, RowBoard
from wayout.search.square.quick_path import QuickPath
from wayout.search.square.small import MAX_TILES
from wayout.search.square.subgoals.corner_graph import CornerGraph
from wayout.search.square.subgoals.query import Subgoals
from wayout.search.square.two_stacks import TwoStacks
from wayout.search.square.with_costs import WithCosts

_FIRST_PRICE_PER_CELL = 0.5
_LEAST_PRICE = 100_000  # two or three milliseconds: for less, nobody waits
_FREE_WORK = 100  # a query this quick is not counted
_MAX_REMEMBERED = 4096

# The work that a prepared search still takes for each step of its route, as measured: with
# landmarks on the board; on a subgoal graph if every cell were one; and where all are bypassed.
_WORK_WITH_LANDMARKS = 12
_WORK_WITH_SUBGOALS = 25
_WORK_WITH_CORRIDORS = 0.5

# On open ground, where under this share of the cells are subgoals, jump point search is the quicker
# unless crossing the maze takes it this much work for each subgoal.
_OPEN_GROUND, _WORK_PER_SUBGOAL = 0.04, 0.3


def is_small(maze: Maze, rules: Rules) -> bool:
    """Whether `solve_small` suits a maze: few square cells, and the moves RDLU at one cost."""
    is_few = maze.tiles.size <= MAX_TILES
    return is_few and rules.directions == RDLU and maze.is_plain and type(rules.tiling) is Square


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
    return ByCells(board) if board.is_uniform else WithCosts(board.for_costs)


class Preparation:
    """Tells when queries have paid for the next preparation, and makes it."""

    def __init__(self, board: RowBoard) -> None:
        self._board, self.is_finished = board, False
        self._price = max(board.size * _FIRST_PRICE_PER_CELL, _LEAST_PRICE)
        self._work = self._steps = 0.0
        self._may_link = has_plain_corners(board)  # and the graph is not known to be too large
        self._subgoals = 0  # once they have been counted
        self._asked: set[bytes] = set()

    def is_due(self, quick: QuickPath | None, route: Route) -> bool:
        """Count the work that a quick path took for a route."""
        if quick and (work := route.explored * quick.work_per_visit) > _FREE_WORK:
            # A repeated query does not count towards preparing, so its route stays the same.
            if (ends := route.cells[:: len(route.cells) - 1 or 1].tobytes()) in self._asked:
                return False
            if len(self._asked) >= _MAX_REMEMBERED:
                self._asked.clear()
            self._asked.add(ends)
            share = min(1, self._price / 4 / work)  # so that the first few are never held up
            self._work += work * share
            self._steps += len(route.cells) * share
        return self._work >= self._price

    def advance(self, quick: QuickPath, route: Route) -> QuickPath:
        """Make the next preparation, for the part of the maze where a route lies."""
        if not (isinstance(quick, Subgoals | WithCosts) and quick.landmarks):
            if not (prepared := self._begin(quick, self._work / max(self._steps, 1))):
                self._price = 1.25 * max(self._price, self._work)  # and judge again then
                return quick
            quick.desks.clear()
            if isinstance(quick := prepared, Subgoals):
                self._price, self._work = quick.landmark_price, 0.0
                return quick
        self._work = 0.0
        quick.add_landmark(route.cells)
        assert quick.landmarks
        self.is_finished = quick.landmarks.table.filled == LANDMARKS
        return quick

    def finish(self, quick: QuickPath, sample: list[Route]) -> QuickPath:
        """Make all the preparations that would pay for many queries like these."""
        for route in sample:
            self.is_due(quick, route)
        longest = sorted(sample, key=lambda route: route.steps)[-1:]
        for route in longest * (LANDMARKS + 1):
            if not self.is_finished:
                quick = self.advance(quick, route)
        return quick

    def _begin(self, quick: QuickPath, work_per_step: float) -> Subgoals | WithCosts | None:
        """The first preparation, if that promises less work than the queries take now."""
        board = self._board
        if self._may_link and work_per_step > _WORK_WITH_CORRIDORS:
            graph = None if self._subgoals else CornerGraph(board)
            self._subgoals = graph.size if graph else self._subgoals
            clutter = 0 if isinstance(quick, Lattice) else self._subgoals / board.size
            least = _WORK_WITH_SUBGOALS * clutter
            if isinstance(quick, JumpPointSearch) and clutter < _OPEN_GROUND:
                least = max(least, _WORK_PER_SUBGOAL * self._subgoals / board.size**0.5)
            if work_per_step > least:
                quick.desks.clear()
                if (graph := graph or CornerGraph(board)).link():
                    return Subgoals(board, graph)
                self._may_link = False
        if work_per_step < _WORK_WITH_LANDMARKS:
            return None
        return WithCosts(board.for_costs, with_landmarks=True)
