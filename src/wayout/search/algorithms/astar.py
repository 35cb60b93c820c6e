"""A*: always visit the node with the least cost so far plus estimate. It finds a cheapest route.

With a heuristic that estimates 0, this is Dijkstra's algorithm.
"""

from wayout.kernels import kernel, signed, stop_asked, unsigned
from wayout.search.algorithms.heap import Heap, pop, push
from wayout.search.algorithms.heuristics import Heuristic, estimate
from wayout.search.algorithms.network import Network, move_cost, moves_from, neighbour
from wayout.search.algorithms.tree import (
    NO_ROOM,
    NO_ROUTE,
    PUSH,
    QUEUED,
    ROOT,
    UNSEEN,
    VISIT,
    Log,
    Task,
    Tree,
    clear,
    cost_so_far,
    is_goal,
    mark_of,
    outermost,
    reach,
    record,
)  # fmt: skip

# The estimate counts slightly more, so that of nodes with equal sums the nearest comes first.
ESTIMATE_WEIGHT = 1 + 2.0**-36


@kernel
def astar(
    network: Network, tree: Tree, task: Task, heuristic: Heuristic, queue: Heap, log: Log
) -> tuple[int, int]:
    """The cheapest goal to reach, and the number of visits."""
    clear(network, tree)
    ends = outermost(task.goals)
    count = size = visits = 0
    for i in range(len(task.starts)):
        start, cost = signed(task.starts[i]), task.start_costs[i]
        count, tree.costs[start] = reach(tree, count, start, ROOT | QUEUED), cost
        remaining = estimate(network, heuristic, start)
        size = push(queue, size, cost + remaining * ESTIMATE_WEIGHT, start)
        record(log, PUSH, start, cost, remaining)

    found = NO_ROUTE
    while size and not stop_asked(visits):
        node, size = pop(queue, size)
        if not tree.marks[unsigned(node)] & QUEUED:
            continue  # it was queued again at a lower cost, and has been visited
        if tree.costs[unsigned(node)] > task.max_cost:
            break
        tree.marks[unsigned(node)] ^= QUEUED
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
            cost = tree.costs[unsigned(node)] + move_cost(network, node, move, other)
            mark = tree.marks[unsigned(other)]
            # A way to a node that has been visited can be cheaper only by rounding.
            if cost < cost_so_far(tree, other) and (mark == UNSEEN or mark & QUEUED):
                count = reach(tree, count, other, mark_of(network, node, move) | QUEUED)
                tree.costs[unsigned(other)] = cost
                remaining = estimate(network, heuristic, other)
                size = push(queue, size, cost + remaining * ESTIMATE_WEIGHT, other)
                record(log, PUSH, other, cost, remaining)
    tree.size[0] = count
    return found, visits
