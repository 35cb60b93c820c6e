"""Answer a query on the subgoal graph: join both ends to it, search it, and spell out its edges."""

from typing import Any, NamedTuple

import numpy as np

from wayout.core.grids import Cell
from wayout.kernels import helper, signed, unsigned
from wayout.search.algorithms.bucket_queue import BucketQueue, new_bucket_queue
from wayout.search.algorithms.buckets import Tuning, search_buckets
from wayout.search.algorithms.heuristics import LANDMARKS, Heuristic
from wayout.search.algorithms.landmarks import Landmarks, LandmarkTable, bound_goal
from wayout.search.algorithms.network import Array, Network
from wayout.search.algorithms.tree import (
    NO_ROUTE,
    QUEUED,
    ROOT,
    Task,
    Tree,
    clear,
    cost_so_far,
    mark_of,
    move_in,
    reach,
)  # fmt: skip
from wayout.search.algorithms.workspace import Workspace
from wayout.search.square.layouts import RowBoard
from wayout.search.square.quick_path import QuickPath, add_leg, for_each_query
from wayout.search.square.subgoals.contraction import MAX_ROUNDS
from wayout.search.square.subgoals.corner_graph import CornerGraph
from wayout.search.square.subgoals.sightlines import (
    SUBGOAL,
    WALL,
    Sightlines,
    can_cross,
    in_sight,
    number_of,
)  # fmt: skip

_BATCH = 4
_BUCKETS_PER_EDGE, _WIDEST_BUCKET = 12, 2.0
_NO_GOAL = (-1, -1)  # asks for the cost of every subgoal


class _Scratch(NamedTuple):
    from_start: Tree
    from_goal: Tree
    heuristic: Heuristic
    queue: BucketQueue
    tuning: Tuning
    links: Array  # the subgoals in sight of an end
    lengths: Array
    pending: Array  # the queue of the climb, then the stack of edges yet to be spelt out


def _search_subgoals(
    ground: tuple[Network, Sightlines, Array, Array, LandmarkTable],
    scratch: _Scratch, start: Cell, goal: Cell, trail: Array,
) -> tuple[int, int]:  # fmt: skip
    network, sight, in_core, vias, landmarks = ground
    from_start, from_goal, heuristic, queue, tuning, links, lengths, pending = scratch
    slant, has_goal = heuristic.metric[1], goal[0] >= 0
    if has_goal and _in_plain_view(sight, start, goal):
        return add_leg(trail, 0, goal[0] - start[0], goal[1] - start[1], slant < 0.5), 1
    count = 0
    for row, col in (goal, start):
        if row < 0:
            clear(network, from_goal)
            continue
        node = (row + 1) * sight.offsets[1] + col + 1
        if sight.kinds[node] < SUBGOAL:
            count = in_sight(sight, node, slant, links, lengths, 0)
        else:
            links[0], lengths[0], count = number_of(sight, node), 0.0, 1
        if row == goal[0] and col == goal[1]:
            bound_goal(landmarks, links[:count], lengths, heuristic.goal_bounds)
            _climb(network, in_core, from_goal, links[:count], lengths, pending)

    box = heuristic.boxes
    box[0, 1], box[0, 2], box[0, 4], box[0, 5] = goal[0], goal[1], goal[0], goal[1]
    task = Task(links[:count], lengths, links[:0], np.inf)
    meeting, visits = search_buckets(network, from_start, task, heuristic, queue, tuning)
    visits += from_goal.size[0]
    if meeting < 0:
        return meeting, visits
    ends = start, goal, meeting, slant < 0.5
    marks = from_start.marks, from_goal.marks
    return _spell(
        network.first, network.offsets, vias, heuristic.places, marks, ends, pending, trail
    ), visits


@helper
def _in_plain_view(sight: Sightlines, start: Cell, goal: Cell) -> bool:
    """Whether the way by diagonals and then straight on is open."""
    kinds, stride = sight.kinds, sight.offsets[1]
    node = (start[0] + 1) * stride + start[1] + 1
    down, right = goal[0] - start[0], goal[1] - start[1]
    vertical, level = (stride if down > 0 else -stride), (1 if right > 0 else -1)
    for _diagonal in range(min(abs(down), abs(right))):
        if not can_cross(kinds, node, vertical, level):
            return False
        node += vertical + level
    for _straight in range(abs(abs(down) - abs(right))):
        node += vertical if abs(down) > abs(right) else level
        if kinds[unsigned(node)] == WALL:
            return False
    return True


@helper
def _climb(
    network: Network, in_core: Array, tree: Tree, links: Array, lengths: Array, queue: Array
) -> None:
    """Reach all the subgoals on the way up from some links to the core."""
    clear(network, tree)
    count = head = 0
    for i in range(len(links)):
        tree.costs[links[i]], queue[i] = lengths[i], links[i]
        count = reach(tree, count, links[i], ROOT | QUEUED)
    tail = len(links)
    while head < tail:
        node = signed(queue[head % len(queue)])
        head += 1
        tree.marks[node] ^= QUEUED
        for edge in range(network.first[node], network.first[node if in_core[node] else node + 1]):
            other, cost = node + network.offsets[edge], tree.costs[node] + network.lengths[edge]
            if cost < cost_so_far(tree, other):
                queue[tail % len(queue)] = other
                tail += not tree.marks[other] & QUEUED
                tree.costs[other] = cost
                count = reach(tree, count, other, mark_of(network, node, signed(edge)) | QUEUED)
    tree.size[0] = count


@helper
def _spell(
    first: Array, offsets: Array, vias: Array, places: Array, marks: tuple[Array, Array],
    ends: tuple[Cell, Cell, int, bool], stack: Array, trail: Array,
) -> int:  # fmt: skip
    """Write the moves of the route on which the searches from both ends met. Returns its steps."""
    (from_start, from_goal), (start, (row, col), node, diagonal) = marks, ends
    # The stack holds edges yet to be written: where each begins, and the subgoal that it bypasses.
    top = steps = 0
    while from_goal[node] > ROOT | QUEUED:
        edge = move_in(from_goal[node])
        stack[top], stack[top + 1] = node, vias[edge] if len(vias) else -1
        node, top = node - offsets[edge], top + 2
    while True:
        y, x = (signed(places[node, 0]), signed(places[node, 1])) if node >= 0 else start
        steps, row, col = add_leg(trail, steps, row - y, col - x, diagonal), y, x
        if node < 0:
            return steps
        if top:
            top -= 2
            tail, via = signed(stack[top]), signed(stack[top + 1])
        elif from_start[node] > ROOT | QUEUED:
            edge = move_in(from_start[node])
            tail, via = node - offsets[edge], signed(vias[edge]) if len(vias) else -1
        else:
            tail = via = -1
        while via >= 0:
            before = after = -1
            for edge in range(signed(first[via]), signed(first[via + 1])):
                other, inner = via + offsets[unsigned(edge)], signed(vias[unsigned(edge)])
                before = inner if other == tail else before
                after = inner if other == node else after
            stack[top], stack[top + 1] = tail, before
            tail, via, top = via, after, top + 2
        node = tail


class Subgoals(QuickPath):
    """A linked corner graph, with its landmarks."""

    search = staticmethod(for_each_query(_search_subgoals))
    work_per_visit = 3.0
    takes_changes = False

    def __init__(self, board: RowBoard, graph: CornerGraph) -> None:
        super().__init__(board.maze, board.rules)
        self._board, self._graph, self.landmarks = board, graph, Landmarks(graph.size)
        self.size, self.landmark_price = board.size, graph.size + 1
        self._gather()

    def new_scratch(self, room: int, ground: Any) -> _Scratch:
        graph, table = self._graph, ground[-1]
        room *= graph.size // 8 + 2 * graph.most_edges
        from_start, from_goal = (
            Workspace(graph.size, 0, graph.size // 8, True).tree_with_costs for _ in range(2)
        )
        heuristic = Heuristic(
            np.zeros((1, 7)),
            (1.0, graph.slant, graph.slant, 1.0),
            1.0,
            graph.places,
            distances=table.distances,
            goal_bounds=np.zeros((2, LANDMARKS), np.int16),
            unit=table.unit,
        )
        lengths = graph.network.lengths
        width = min(lengths.sum() / (_BUCKETS_PER_EDGE * len(lengths) + 1) + 0.01, _WIDEST_BUCKET)
        # With 4 moves, lengths are whole numbers but for the discount on corners.
        grain = 0.0 if self.rules.diagonal else 0.5
        return _Scratch(
            from_start,
            from_goal,
            heuristic,
            new_bucket_queue(room, graph.degree, _BATCH),
            Tuning(width, grain, graph.onward, from_goal.marks, from_goal.costs),
            np.empty(graph.most_edges, np.int64),
            np.empty(graph.most_edges),
            np.empty(graph.size + 4 * MAX_ROUNDS + 4, np.int32),
        )

    def add_landmark(self, cells: Array) -> None:
        """Add one in the part of the maze where these cells lie, if any of them is a subgoal."""
        sight, nodes = self._graph.sight, self._board.nodes(cells)
        for node in nodes[sight.kinds[nodes] >= SUBGOAL][:1].tolist():
            self.landmarks.add(number_of(sight, node), self._costs_from)
            self._gather()

    def _costs_from(self, subgoal: int) -> Array:
        queries = np.array([[*self._graph.places[subgoal], *_NO_GOAL, 0, 0]], np.int64)
        for room in (1, 8):
            scratch = self.new_scratch(room, self.ground)
            scratch = scratch._replace(
                heuristic=scratch.heuristic._replace(least_cost=0.0, unit=0.0)
            )
            done, outcome, _ = self.search(
                self.size, self.ground, scratch, queries, 1, np.empty(1, np.uint8)
            )
            if done:
                break
        tree = scratch.from_start
        costs = np.where((tree.marks > 0) & (outcome == NO_ROUTE), tree.costs, np.inf)
        self._graph.hand_down(costs)
        return costs

    def _gather(self) -> None:
        graph = self._graph
        self.ground = graph.network, graph.sight, graph.in_core, graph.vias, self.landmarks.table
        self.desks = []
