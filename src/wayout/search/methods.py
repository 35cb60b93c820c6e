"""Run a method by its name on any board."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, get_args

import numpy as np

from wayout.errors import MazeError
from wayout.kernels import absent, kernel
from wayout.search.algorithms.astar import astar
from wayout.search.algorithms.bfs import bfs
from wayout.search.algorithms.buckets import bucket_search, tuning_for
from wayout.search.algorithms.dfs import dfs
from wayout.search.algorithms.heuristics import Heuristic
from wayout.search.algorithms.network import Array, Network, skeleton
from wayout.search.algorithms.tree import GAVE_UP, NO_ROOM, Log, Task, Tree, retrace
from wayout.search.algorithms.workspace import Workspace
from wayout.search.boards.board import Board
from wayout.search.boards.edges import GraphBoard

Algorithm = Literal["dfs", "bfs", "dijkstra", "astar"]
ALGORITHMS: tuple[str, ...] = get_args(Algorithm)
Method = Literal["auto", Algorithm]
METHODS: tuple[str, ...] = get_args(Method)

IGNORE_COSTS = ("dfs", "bfs")

_NO_LOG, _NO_HEURISTIC = Log(), Heuristic()
_USUAL_STEPS = 4096
_retrace = kernel(retrace)


class Walk(NamedTuple):
    """The outcome of a search."""

    explored: int
    root: int = -1
    trail: Array | None = None  # the moves taken, last first; None where there is no route


def check_method(method: str) -> None:
    if method not in METHODS:
        raise MazeError(f"the method must be one of {', '.join(METHODS)}, not {method!r}")


def task_of(starts: Sequence[int], goals: Sequence[int], max_cost: float = np.inf) -> Task:
    return Task(
        np.array(starts, np.int64),
        np.zeros(len(starts)),
        np.array(sorted(goals), np.int64),
        max_cost,
    )


def find_route(
    board: Board, method: str, start: Any, goals: Sequence[Any], log: Log = _NO_LOG
) -> tuple[Any, int]:
    """A route between places or None, and the visits. Here auto is the best with no preparation."""
    if method == "astar" and isinstance(board, GraphBoard):
        raise MazeError("astar needs positions, which a graph lacks; use dijkstra")
    if method == "auto" and board.is_uniform and not (board.is_open and len(goals) == 1):
        method = "bfs"
    board = board_for(board, method)
    task = task_of([board.node(start)], list(map(board.node, goals)))
    explored, root, trail = search(
        board, board.network, method, task, heuristic_for(board, method, goals), log
    )
    return None if trail is None else board.route(root, trail, explored), explored


def board_for(board: Board, method: str) -> Board:
    """The layout that a method searches."""
    return board if method in IGNORE_COSTS else board.for_costs


def heuristic_for(board: Board, method: str, goals: Sequence[Any]) -> Heuristic:
    is_guided = method == "astar" or (method == "auto" and board.rewards_heuristic)
    return board.heuristic(goals) if is_guided else _NO_HEURISTIC


def search(
    board: Board,
    network: Network,
    method: str,
    task: Task,
    heuristic: Heuristic,
    log: Log = _NO_LOG,
) -> Walk:
    """Search the board's network, or one made from it."""
    with board.workspace(network) as memory:
        goal, visits = grow_tree(board, network, memory, method, task, heuristic, log)
        return (
            Walk(visits, *trail_to(network, tree_for(network, memory, method, task), goal))
            if goal >= 0
            else Walk(visits)
        )


def tree_for(network: Network, memory: Workspace, method: str, task: Task) -> Tree:
    """The kind of tree that a method grows. A search with no goal keeps costs."""
    if method not in IGNORE_COSTS:
        return memory.tree_with_costs
    has_room = len(network.entries) and network.degree <= 4 and method in ("bfs", "dfs")
    tree = memory.tree_on_entries if has_room else memory.tree
    return tree if len(task.goals) else tree._replace(costs=memory.costs)


def grow_tree(
    board: Board,
    network: Network,
    memory: Workspace,
    method: str,
    task: Task,
    heuristic: Heuristic = _NO_HEURISTIC,
    log: Log = _NO_LOG,
) -> tuple[int, int]:
    """Run a search, with more room until it has enough. Returns its goal and its visits."""
    work = memory.size
    while True:
        if len(log.events):
            log.events[0] = 0
        tree = tree_for(network, memory, method, task)
        if memory.room <= len(task.starts):
            goal, visits = NO_ROOM, 0
        elif method in ("bfs", "dfs"):
            goal, visits = (bfs if method == "bfs" else dfs)(work, network, tree, task, log)
        elif method == "auto":
            queue, tuning = memory.buckets, tuning_for(board.typical_cost)
            goal, visits = bucket_search(work, network, tree, task, heuristic, queue, tuning)
        else:
            goal, visits = astar(work, network, tree, task, heuristic, memory.heap, log)
        if goal == GAVE_UP:
            method = "astar"
        elif goal == NO_ROOM:
            memory.grow()
        else:
            return goal, visits


def spread(board: Board, network: Network, method: str, task: Task) -> Tree:
    """A new tree of the routes to all nodes, with a cost of inf for those that it lacks."""
    memory = Workspace.of(network, board.size)
    memory.costs.fill(np.inf)
    grow_tree(board, network, memory, method, task)
    return tree_for(network, memory, method, task)


def trail_to(network: Network, tree: Tree, node: int) -> tuple[int, Array]:
    """The root from which a search reached a node, and the moves that it took, last first."""
    for room in (_USUAL_STEPS, tree.size.item() // 4, min(tree.size.item(), len(tree.marks))):
        trail = np.empty(room, tree.marks.dtype)
        steps, root = _retrace(
            min(room, tree.size.item()),
            skeleton(network),
            tree._replace(costs=absent(np.float64)),
            node,
            trail,
        )
        if steps != NO_ROOM:
            break
    return root, trail[:steps]
