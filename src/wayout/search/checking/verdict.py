"""Walk a path through a maze or a graph, and say what is wrong with it."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from wayout.core.graph import Graph, as_graph, is_graph
from wayout.core.grids import Cell
from wayout.core.maze import Maze
from wayout.core.moves import Corners, Moves, Rules
from wayout.core.route import GraphRoute
from wayout.core.tilings import NOWHERE
from wayout.errors import MazeError
from wayout.kernels import helper, kernel, signed
from wayout.search.algorithms.network import Array, Network, move_cost, moves_from, neighbour
from wayout.search.boards.board import Board
from wayout.search.checking.paths import cells_of
from wayout.search.queries import ends_of
from wayout.search.solve import posed, solve
from wayout.search.square.choice import is_small
from wayout.search.square.small import lay_out_small, spare

_ROUNDING = 1e-12  # of a cost; a path that is dearer by less is as cheap

# The maze's shape, the start, the goals, and how many cells of the path are reached without fault.
Task = tuple[Cell, Cell, tuple[Cell, ...], int]


class Verdict:
    """What `check` found. It is true if the path is a route.

    Attributes:
        valid: Whether the path leads from the start to a goal by steps that are allowed.
        problem: Its first fault in words; None if it is valid.
        cells: The path, as an array of cells or a list of a graph's nodes.
        fault: The index among those of the cell at fault; None if it is valid.
        cost: What it costs to walk; None unless it is valid.
        task: What a drawing needs besides; None for a graph.
    """

    __slots__ = ("_cheapest", "cells", "cost", "fault", "problem", "task", "valid")

    def __init__(
        self, cells: Any, cost: float | None, fault: int | None, problem: str | None, cheapest: Any
    ) -> None:
        self.cells, self.cost, self.fault, self.problem = cells, cost, fault, problem
        self.valid = problem is None
        self.task: Task | None = None
        self._cheapest: Callable[[], Any] | float = cheapest

    @property
    def excess(self) -> float | None:
        """The cost above that of a cheapest route, which is searched for when first asked."""
        if self.cost is None:
            return None
        if callable(self._cheapest):
            self._cheapest = float(self._cheapest().cost)
        excess = self.cost - self._cheapest
        return excess if excess > _ROUNDING * self.cost else 0.0

    def __bool__(self) -> bool:
        return self.valid

    def __str__(self) -> str:
        if self.problem:
            return f"not a route: {self.problem}"
        steps = len(self.cells) - 1
        rank = f"{self.excess:.10g} above the cheapest" if self.excess else "the cheapest"
        return f"a route of {steps} step{'s' * (steps != 1)}, cost {self.cost:.10g}: {rank}"

    def __repr__(self) -> str:
        return f"<Verdict: {self}>"


def check(
    maze: Any,
    path: Any,
    start: Any = None,
    goal: Any = None,
    moves: Moves | None = None,
    corners: Corners = "never",
) -> Verdict:
    """Whether a path is a route, and if not, its first fault. The options are those of `solve`.

    >>> check([[0, 1], [0, 0]], "RD").problem
    'step 1 from (0, 0) runs into the wall at (0, 1)'
    >>> check([[0, 1], [0, 0]], [(0, 0), (1, 0), (0, 0), (1, 0), (1, 1)]).excess
    2.0

    Args:
        path: A `Route`, a list of cells, or directions such as "RDRU". For a graph it is a list
            of nodes, and its own ends are the start and the goal unless those are given.
    """
    if not isinstance(maze, Maze):
        if is_graph(maze):
            return _check_graph(as_graph(maze), path, start, goal, moves, corners)
        maze = Maze(maze)
    start, goals = ends_of(maze, start, goal)
    rules = maze.rules(moves, corners)
    cells = cells_of(path, start, rules)
    if not len(cells):
        verdict = Verdict(cells, None, 0, "the path is empty", None)
        verdict.task = maze.shape, start, goals, 0
        return verdict
    if is_small(maze, rules):
        sound = _walk_small(len(cells), maze.tiles, maze.is_lattice, spare.network, cells)
        cost = sound - 1.0
    else:
        board: Any = posed(maze, start, goals, moves, corners)[0]
        inside = np.append(maze.tiling.numbers(cells), NOWHERE).argmin()
        sound, cost = _walk(board, board.nodes(cells[:inside].astype(np.int64)))
    first, last = map(
        tuple, cells[:: len(cells) - 1].tolist() if len(cells) > 1 else cells.tolist() * 2
    )
    if first == start and sound < len(cells):
        verdict = Verdict(cells, None, sound, _bad_step(maze, rules, cells, sound), None)
    elif first == start and last in goals:
        cheapest = partial(solve, maze, start, goals, "auto", moves, corners)
        verdict = Verdict(cells, cost, None, None, cheapest)
    else:
        verdict = _bad_ends(cells, list(map(tuple, cells.tolist())), start, goals)
    verdict.task = maze.shape, start, goals, sound if first == start else 0
    return verdict


def _check_graph(graph: Graph[Any], path: Any, start: Any, goal: Any, *rules: Any) -> Verdict:
    if isinstance(path, str) or (
        not hasattr(path, "__iter__") and not isinstance(path, GraphRoute)
    ):
        raise MazeError("a path through a graph is a route or a list of nodes")
    nodes = list(path.nodes if isinstance(path, GraphRoute) else path)
    if not nodes:
        return Verdict(nodes, None, 0, "the path is empty", None)
    for index, node in enumerate(nodes):
        try:
            graph.number(node)
        except MazeError:
            return Verdict(nodes, None, index, f"{node!r} is not a node of the graph", None)
    ends = nodes[0] if start is None else start, nodes[-1] if goal is None else goal
    board, start, goals = posed(graph, *ends, *rules)
    sound, cost = _walk(board, np.array(list(map(board.node, nodes))))
    if nodes[0] == start and sound < len(nodes):
        jump = f"step {sound} jumps from {nodes[sound - 1]!r} to {nodes[sound]!r}"
        return Verdict(nodes, None, sound, f"{jump}, where no edge leads", None)
    if nodes[0] == start and nodes[-1] in goals:
        return Verdict(nodes, cost, None, None, partial(solve, graph, start, list(goals)))
    return _bad_ends(nodes, nodes, start, goals)


def _bad_ends(cells: Any, places: list[Any], start: Any, goals: tuple[Any, ...]) -> Verdict:
    if places[0] != start:
        problem = f"the path begins at {places[0]!r}, but the start is {start!r}"
        return Verdict(cells, None, 0, problem, None)
    if passed := [place for place in places if place in goals]:
        problem = f"the path passes the goal {passed[0]!r} and ends at {places[-1]!r}"
    else:
        goal = f"the goal {goals[0]!r}" if len(goals) == 1 else "any goal"
        problem = f"the path ends at {places[-1]!r}, short of {goal}"
    return Verdict(cells, None, len(places) - 1, problem, None)


def _bad_step(maze: Maze, rules: Rules, cells: Array, step: int) -> str:
    """Why no move takes a step."""
    tiling = maze.tiling
    tail, head = map(tuple, cells[step - 1 : step + 1].tolist())
    if not tiling.holds(head):
        return f"step {step} from {tail} goes off the maze, to {head}"
    if tail == head:
        return f"step {step} stays at {tail}; each step must move"
    direction = tiling.direction_to(tail, head)
    if direction == NOWHERE:
        return f"step {step} jumps from {tail} to {head}, which are not neighbours"
    if direction not in rules.directions:
        move = (
            "a diagonal jump"
            if direction >= tiling.sides
            else f"the move {tiling.directions[direction]}"
        )
        return f"step {step} from {tail} to {head} is {move}, which the moves do not allow"
    if maze.blocked[head] != maze.blocked[tail]:
        return f"step {step} from {tail} runs into the wall at {head}"
    what = "crosses a wall" if direction < tiling.sides else "cuts the corner of a wall"
    return f"step {step} from {tail} to {head} {what}"


def _walk(board: Board, nodes: Array) -> tuple[int, float]:
    """How many of the nodes are reached without a fault, and at what cost."""
    if not len(nodes):
        return 0, 0.0
    trail = np.empty(len(nodes) - 1, np.uint32)
    sound = _find_moves(len(nodes), board.network, nodes, trail)
    return sound, board.route(int(nodes[0]), trail, 0).cost if sound == len(nodes) else 0.0


@helper
def _move_to(network: Network, node: int, other: int) -> int:
    """The cheapest move from a node to another; -1 if there is none."""
    best, least = -1, np.inf
    for move in moves_from(network, node):
        if other != node and neighbour(network, node, move) == other:
            cost = move_cost(network, node, move, other)
            if cost < least:
                best, least = move, cost
    return best


@kernel
def _find_moves(network: Network, nodes: Array, trail: Array) -> int:
    for step in range(1, len(nodes)):
        move = _move_to(network, nodes[step - 1], nodes[step])
        if move < 0:
            return step
        trail[len(trail) - step] = move
    return len(nodes)


@kernel
def _walk_small(tiles: Array, is_lattice: bool, network: Network, cells: Array) -> int:
    """The same for a small maze, where making a board would take several times as long."""
    stride, node = lay_out_small(tiles, is_lattice, network), 0
    for step in range(len(cells)):
        row, col = signed(cells[step, 0]), signed(cells[step, 1])
        if not (0 <= row < len(tiles) >> is_lattice and 0 <= col < stride - 2):
            return step
        previous, node = node, (row + 1) * stride + col + 1
        if step and _move_to(network, previous, node) < 0:
            return step
    return len(cells)
