"""Greedy best-first search: always visit the node that seems nearest to a goal.

It is A* without the cost so far. So it often visits fewer nodes, but its route may be a long one.
"""

import numpy as np

from wayout.kernels import kernel, signed, stop_asked
from wayout.search.algorithms.heap import Heap, pop, push
from wayout.search.algorithms.heuristics import Heuristic, estimate
from wayout.search.algorithms.network import Network, move_cost, moves_from, neighbour
from wayout.search.algorithms.tree import (
    NO_ROOM,
    NO_ROUTE,
    PUSH,
    ROOT,
    VISIT,
    Log,
    Task,
    Tree,
    clear,
    is_goal,
    is_new,
    mark_of,
    outermost,
    reach,
    record,
)


@kernel
def greedy(
    network: Network, tree: Tree, task: Task, heuristic: Heuristic, queue: Heap, log: Log
) -> tuple[int, int]:
    """The first goal found from the one start, and the number of visits."""
    clear(network, tree)
    ends, start = outermost(task.goals), signed(task.starts[0])
    remaining = estimate(network, heuristic, start)
    count, size = reach(tree, 0, start, ROOT), push(queue, 0, remaining, start)
    record(log, PUSH, start, 0.0, remaining)

    found, visits = NO_ROUTE, 0
    while size and not stop_asked(visits):
        node, size = pop(queue, size)
        visits += 1
        record(log, VISIT, node, 0.0, 0.0)
        moves = moves_from(network, node)
        if is_goal(ends, task.goals, node):
            found = node
            break
        if size + len(moves) > len(queue.keys):
            found = NO_ROOM
            break
        for move in moves:
            other = neighbour(network, node, move)
            if (
                is_new(network, tree, move, other)
                and move_cost(network, node, move, other) < np.inf
            ):
                count = reach(tree, count, other, mark_of(network, node, move))
                remaining = estimate(network, heuristic, other)
                size = push(queue, size, remaining, other)
                record(log, PUSH, other, 0.0, remaining)
    tree.size[0] = count
    return found, visits
