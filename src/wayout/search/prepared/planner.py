"""Make repeated queries on one board quicker, preparing only what they have already paid for.

Work is counted in visits of the bucket search. Each query earns the work that it took; when the
earnings reach the price of the next preparation, that is made: first the subgoal graph, where the
board has one, then landmarks one at a time.
"""

import threading
from collections.abc import Iterable

import numpy as np

from wayout.core.grids import Cell
from wayout.core.maze import Maze
from wayout.core.route import Route
from wayout.search.algorithms.buckets import cheapest
from wayout.search.algorithms.guide import LANDMARKS, guide_to
from wayout.search.algorithms.labels import borrowed_labels
from wayout.search.board import Board
from wayout.search.methods import search_board
from wayout.search.network import Walk
from wayout.search.prepared.landmarks import Landmarks
from wayout.search.prepared.shortcuts import Shortcuts
from wayout.search.prepared.subgoals import Subgoals
from wayout.search.regions import Regions

Goals = tuple[Cell, ...]

_LEAST_PRICE = 100_000  # two or three milliseconds: for less, nobody waits
_FREE_WORK = 100  # a query this quick earns nothing

# The work of a visit: by the searches without costs; with landmarks; on a subgoal graph.
_MARK_VISIT, _GUIDED_VISIT, _SUBGOAL_VISIT = 0.2, 2, 3

# The work that a prepared search still takes for each step of its route, as measured: with
# landmarks on the board; on a subgoal graph if every cell were one; and where all are bypassed.
_WORK_WITH_LANDMARKS = 12
_WORK_WITH_SUBGOALS = 25
_WORK_WITH_CORRIDORS = 0.5

_MAX_REMEMBERED = 4096


class Planner:
    """Answers `method="auto"` on one board. Threads may share it."""

    def __init__(self, board: Board) -> None:
        self._regions = Regions(board)
        self._shortcuts: Shortcuts | None = None
        self._landmarks: Landmarks | None = None
        self._lopsided = np.inf
        self._work = self._steps = 0.0
        self._price = max(board.size / 2, _LEAST_PRICE) if board.rules.reversible else np.inf
        self._asked: set[tuple[Cell, Goals]] = set()
        self._preparing = threading.Lock()

    def route(self, maze: Maze, board: Board, start: Cell, goals: Goals) -> Route | None:
        """A cheapest route, by the best means that are ready."""
        if self._regions.part(start, goals):
            return None
        if self._shortcuts and len(goals) == 1:
            (route,) = self._shortcuts.routes(maze, [start + goals[0]])
            if route:
                self._earn(board, start, goals, _SUBGOAL_VISIT * route.explored, route.steps)
                return route
        walk, work = self._search(board, start, goals)
        if walk.trail is not None:
            self._earn(board, start, goals, work, len(walk.trail))
        elif walk.explored > max(board.size // 1024, 256):  # a small region is soon searched
            self._regions.add(board, start)
        return board.route(maze, start, walk)

    def routes(
        self, maze: Maze, board: Board, queries: Iterable[tuple[Cell, Goals]]
    ) -> list[Route | None]:
        """The same as `route` for each query, with less time spent in Python."""
        if not self._shortcuts:
            return [self.route(maze, board, *query) for query in queries]
        queries = list(queries)
        plain = [q for q in queries if len(q[1]) == 1 and not self._regions.part(*q)]
        routes = self._shortcuts.routes(maze, [start + goal for start, (goal,) in plain])
        found = {query: route for query, route in zip(plain, routes, strict=True) if route}
        for query, route in found.items():
            self._earn(board, *query, _SUBGOAL_VISIT * route.explored, route.steps)
        return [found.pop(query, None) or self.route(maze, board, *query) for query in queries]

    def _search(self, board: Board, start: Cell, goals: Goals) -> tuple[Walk, float]:
        """Search the board itself. Returns the work that it took, too."""
        if self._landmarks is None:
            walk = search_board(board, "auto", start, goals)
            by_marks = board.uniform or board.derived.get("cells")
            return walk, walk.explored * (_MARK_VISIT if by_marks else 1)
        strips = board.strips
        nodes = list(map(strips.node, goals))
        guide = guide_to(goals, board.rules, strips.least_cost)
        bearings = self._landmarks.bearings(nodes, self._lopsided)
        with borrowed_labels(strips) as labels:
            walk = cheapest(strips, labels, [strips.node(start)], nodes, guide, bearings)
        return walk, _GUIDED_VISIT * walk.explored

    def _earn(self, board: Board, start: Cell, goals: Goals, work: float, steps: int) -> None:
        # Asking the same again earns nothing, so that it keeps getting the very same route.
        if self._price == np.inf or work < _FREE_WORK or (start, goals) in self._asked:
            return
        if len(self._asked) >= _MAX_REMEMBERED:
            self._asked.clear()
        self._asked.add((start, goals))
        share = min(1, self._price / 4 / work)  # so that the first few queries are never held up
        self._work += work * share
        self._steps += steps * share
        if self._work >= self._price and self._preparing.acquire(blocking=False):
            try:
                work_per_step = self._work / max(self._steps, 1)
                self._work = self._steps = 0.0
                self._prepare(board, start, work_per_step)
            finally:
                self._preparing.release()

    def _prepare(self, board: Board, start: Cell, work_per_step: float) -> None:
        if self._shortcuts:
            self._shortcuts.add_landmark(start)
            landmarks = self._shortcuts.landmarks
        elif self._landmarks:
            _add_landmark(self._landmarks, board, start)
            landmarks = self._landmarks
        else:
            self._begin(board, start, work_per_step)
            return
        if landmarks.survey.filled == LANDMARKS:
            self._price = np.inf
            self._asked.clear()

    def _begin(self, board: Board, start: Cell, work_per_step: float) -> None:
        """Make the first preparation, if that promises less work than the queries take now."""
        if board.cell_costs is None and not board.thin and board.rules.corners == "never":
            graph = Subgoals(board)
            clutter = 0 if board.derived.get("cells") else graph.size / board.size
            if work_per_step > max(_WORK_WITH_SUBGOALS * clutter, _WORK_WITH_CORRIDORS):
                board.tidy()
                if graph.link():
                    self._shortcuts, self._price = Shortcuts(board, graph), graph.size + 1
                    return
        if work_per_step < _WORK_WITH_LANDMARKS:
            self._price *= 4
            return
        landmarks, self._lopsided = Landmarks(board.strips.size), _lopsidedness(board)
        _add_landmark(landmarks, board, start)
        self._landmarks = landmarks


def planner_of(board: Board) -> Planner:
    """The board's one planner."""
    planner: Planner | None = board.derived.get("planner")
    return planner or board.derived.setdefault("planner", Planner(board))


def _add_landmark(landmarks: Landmarks, board: Board, near: Cell) -> None:
    with borrowed_labels(board.strips) as labels:
        landmarks.add(board.strips, labels, board.strips.node(near))


def _lopsidedness(board: Board) -> float:
    """How much more a route may cost backwards. With 4 moves only its two ends differ."""
    costs = board.cell_costs
    if costs is None:
        return 0.0
    if board.rules.diagonal:
        return np.inf
    return float(costs.max(where=costs < np.inf, initial=0) - costs.min())
