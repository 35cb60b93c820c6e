"""Answer queries on a subgoal graph: join both ends to it, search it, and spell out its edges."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from wayout.core.grids import Cell
from wayout.core.maze import Maze
from wayout.core.route import Route
from wayout.kernels import helper, kernel, signed
from wayout.search.algorithms.buckets import Limits, sweep
from wayout.search.algorithms.guide import LANDMARKS, Bearings, Guide
from wayout.search.algorithms.labels import (
    GOAL,
    QUEUED,
    Labels,
    flag_goals,
    new_labels,
    note_way,
    wipe,
)
from wayout.search.algorithms.ring import Ring, new_ring
from wayout.search.board import Board, route_rules, unfold
from wayout.search.network import Array, Parts
from wayout.search.prepared.contraction import MAX_ROUNDS
from wayout.search.prepared.landmarks import Landmarks, Survey, aim
from wayout.search.prepared.legs import in_plain_view, leg, spell
from wayout.search.prepared.sightlines import SUBGOAL, Terrain, in_sight, number_of
from wayout.search.prepared.subgoals import Subgoals

_BATCH = 4
_FIRST_ROOM = 8192  # for the cells of the routes; it grows when they need more

Query = tuple[int, int, int, int]  # the start's row and column, and the goal's


class _Notes(NamedTuple):
    links: Array  # the subgoals in sight of an end
    lengths: Array
    box: Array
    bounds: Array
    stack: Array
    trail: Array
    width: float  # of a bucket


class Shortcuts:
    """A linked subgoal graph, with its landmarks."""

    def __init__(self, board: Board, graph: Subgoals) -> None:
        self.graph, self.landmarks = graph, Landmarks(graph.size)
        self._fixed = (
            tuple(graph.parts()),
            tuple(graph.terrain),
            (board.compass.steps, graph.extra, graph.in_core, graph.vias),
        )

    def routes(self, maze: Maze, queries: Sequence[Query]) -> list[Route | None]:
        """A shortest route for each query; None where there is none, or the search gave up.

        All are searched in one call of the kernel, so that threads seldom wait for each other.
        """
        graph = self.graph
        scratch, cells = graph.spare("scratch") or self._new_scratch()
        table = np.array(queries, np.float64)
        routes: list[Route | None] = []
        while len(routes) < len(queries):
            done = _subgoal_search(
                graph.size // 4, self._fixed, tuple(self.landmarks.survey), scratch, table, cells
            )
            for cost, visits, begin, end in table[:done].tolist():
                found = cells[int(begin) : int(end)].copy()
                routes.append(
                    Route(maze, route_rules(maze, graph.extra < 0.5), found, cost, int(visits))
                    if end > begin
                    else None
                )
            if done < len(table):
                table, cells = table[done:], np.empty((2 * len(cells), 2), np.int32)
        graph.keep("scratch", (scratch, cells))
        return routes

    def add_landmark(self, near: Cell) -> None:
        """Add one in the part of the maze where a cell lies."""
        graph = self.graph
        links, lengths = np.empty(graph.sight, np.int64), np.empty(graph.sight)
        if _find_links(1, graph.terrain, near, graph.extra, links, lengths):
            scratch = graph.spare("scratch") or self._new_scratch()
            self.landmarks.add(graph, Labels(*scratch[0][0]), int(links[0]))
            graph.keep("scratch", scratch)
            graph.drop("ring")

    def _new_scratch(self) -> tuple[tuple[Any, ...], Array]:
        graph = self.graph
        ring = new_ring(graph.size // 8 + 2 * graph.sight, graph.degree, _BATCH)
        notes = _Notes(
            np.empty(graph.sight, np.int64),
            np.empty(graph.sight),
            np.empty((1, 4), np.int64),
            np.empty((2, LANDMARKS), np.int16),
            np.empty((2 * MAX_ROUNDS + 2, 2), np.int64),
            np.empty(len(graph.terrain.kinds), np.uint8),
            graph.bucket_width,
        )
        scratch = tuple(new_labels(graph)), tuple(new_labels(graph)), tuple(ring), tuple(notes)
        return scratch, np.empty((_FIRST_ROOM, 2), np.int32)


@kernel
def _subgoal_search(
    fixed: tuple[Any, ...], survey: Any, scratch: tuple[Any, ...], table: Array, cells: Array
) -> int:
    """Replace each query by its cost, visits and range of cells. Returns how many had room.

    The arguments are plain tuples, which Numba takes in several times faster than named ones.
    """
    parts, terrain, (moves, extra, in_core, vias) = Parts(*fixed[0]), Terrain(*fixed[1]), fixed[2]
    labels = Labels(*scratch[0]), Labels(*scratch[1])
    ring, notes = Ring(*scratch[2]), _Notes(*scratch[3])
    states, diagonal, end = (labels[0].states, labels[1].states), extra < 0.5, 0
    for i in range(len(table)):
        start, goal = (int(table[i, 0]), int(table[i, 1])), (int(table[i, 2]), int(table[i, 3]))
        if in_plain_view(terrain, start, goal):
            steps, visits = leg(notes.trail, 0, start, goal, diagonal), 1
        else:
            steps, visits = _meet(
                parts, terrain, in_core, Survey(*survey), labels, ring, notes, extra, (start, goal)
            )
            if steps >= 0:
                steps = spell(
                    parts, vias, states, (start, goal), steps, diagonal, notes.stack, notes.trail
                )
        if end + steps >= len(cells):
            return i
        table[i, 1], table[i, 2] = visits, end
        if steps >= 0:
            table[i, 0] = unfold(notes.trail, steps, start[0], start[1], moves, None, cells, end)
            end += steps + 1
        table[i, 3] = end
    return len(table)


@helper
def _meet(
    parts: Parts,
    terrain: Terrain,
    in_core: Array,
    survey: Survey,
    labels: tuple[Labels, Labels],
    ring: Ring,
    notes: _Notes,
    extra: float,
    ends: tuple[Cell, Cell],
) -> tuple[int, int]:
    """The subgoal where a shortest route starts down to the goal, or why none; and the visits."""
    (from_start, from_goal), (start, goal) = labels, ends
    lengths, box, bounds = notes.lengths, notes.box, notes.bounds
    links = notes.links[: _links_of(terrain, goal, extra, notes.links, lengths)]
    aim(survey, links, lengths, 0.0, bounds)
    wipe(from_start)
    _climb(parts, in_core, from_goal, links, lengths, from_start.seen[1:])
    slope = from_goal.seen[1 : from_goal.seen[0] + 1]

    links = notes.links[: _links_of(terrain, start, extra, notes.links, lengths)]
    box[0, 0], box[0, 1], box[0, 2], box[0, 3] = goal + goal
    guide, bearings = Guide(box, 1.0, extra), Bearings(survey.table, bounds, survey.unit)
    # With 4 moves, lengths are whole numbers but for a hair.
    limits = Limits(notes.width, np.inf, len(notes.trail), 0.0 if extra < 0.5 else 0.5)
    flag_goals(from_start, slope, GOAL)
    meeting, visits = sweep(
        parts, from_start, ring, links, lengths, guide, bearings, from_goal.spent, limits
    )
    flag_goals(from_start, slope, 0)
    return meeting, visits + len(slope)


@helper
def _climb(
    parts: Parts, in_core: Array, labels: Labels, links: Array, lengths: Array, queue: Array
) -> None:
    """Label all the subgoals on the way up from some links to the core."""
    spent, states, seen = labels
    wipe(labels)
    count = head = 0
    for i in range(len(links)):
        spent[links[i]], queue[i] = lengths[i], links[i]
        count = note_way(labels, count, links[i], -1)
    tail = len(links)
    while head < tail:
        node = signed(queue[head % len(queue)])
        head += 1
        states[node] ^= QUEUED
        for edge in range(parts.first[node], parts.first[node if in_core[node] else node + 1]):
            other, cost = node + parts.offsets[edge], spent[node] + parts.lengths[edge]
            if cost < spent[other]:
                queue[tail % len(queue)] = other
                tail += not states[other] & QUEUED
                spent[other] = cost
                count = note_way(labels, count, other, edge)
    seen[0] = count


@helper
def _links_of(terrain: Terrain, cell: Cell, extra: float, links: Array, lengths: Array) -> int:
    """The subgoals by which a cell joins the graph."""
    node = (cell[0] + 1) * terrain.offsets[1] + cell[1] + 1
    if terrain.kinds[node] < SUBGOAL:
        return in_sight(terrain, node, extra, links, lengths, 0)
    links[0], lengths[0] = number_of(terrain, node), 0.0
    return 1


_find_links = kernel(_links_of)
