"""Bidirectional search: Dijkstra's algorithm forward from the start, and backward from the goals.

The two searches share one queue, and a node belongs to the one that reaches it more cheaply. Each
move from a node of the first to a node of the second completes a route. The first such route need
not be the cheapest, so both go on until they have come half the cost of the best so far.
"""

import numpy as np

from wayout.kernels import helper, kernel, signed, stop_asked, unsigned
from wayout.search.algorithms.heap import Heap, pop, push
from wayout.search.algorithms.network import Array, Network, move_cost, moves_from, neighbour
from wayout.search.algorithms.tree import (
    MEET,
    NO_ROOM,
    NO_ROUTE,
    PUSH,
    QUEUED,
    ROOT,
    UNSEEN,
    VISIT,
    VISIT_BACKWARD,
    Log,
    Task,
    Tree,
    clear,
    cost_so_far,
    is_goal,
    mark_of,
    outermost,
    parent_of,
    reach,
    record,
)


@kernel
def bidirectional(
    forward: Network, backward: Network, tree: Tree, task: Task, queue: Heap, sides: Array, log: Log
) -> tuple[int, int]:
    """The cheapest goal to reach from the one start, and the number of visits.

    `backward` has every move turned round. `sides` is room to note which search has each node.
    """
    clear(forward, tree)
    start = signed(task.starts[0])
    goals = 0 if is_goal(outermost(task.goals), task.goals, start) else len(task.goals)
    if goals >= len(queue.keys):
        return NO_ROOM, 0
    count = size = visits = 0
    for i in range(1 + goals):
        root = signed(task.goals[i - 1]) if i else start
        count, size = reach(tree, count, root, ROOT | QUEUED), push(queue, size, 0.0, root)
        tree.costs[root], sides[root] = 0.0, VISIT_BACKWARD if i else VISIT
        record(log, PUSH, root, 0.0, 0.0)

    best, tail, head = np.inf, start, start  # the best route so far has the move from tail to head
    waiting_forward, waiting_backward, have_touched = 1, goals, False
    while size and 2 * queue.keys[0] < best and not stop_asked(visits):
        node, size = pop(queue, size)
        if not tree.marks[unsigned(node)] & QUEUED:
            continue  # it was queued again at a lower cost, and has been visited
        tree.marks[unsigned(node)] ^= QUEUED
        side, visits = signed(sides[unsigned(node)]), visits + 1
        record(log, side, node, 0.0, 0.0)
        if not goals:
            tree.size[0] = count
            return start, visits
        network, before = forward if side == VISIT else backward, count
        if size + len(moves_from(network, node)) > len(queue.keys):
            tree.size[0] = count
            return NO_ROOM, visits
        for move in moves_from(network, node):
            other = neighbour(network, node, move)
            cost = tree.costs[unsigned(node)] + move_cost(network, node, move, other)
            mark = tree.marks[unsigned(other)]
            is_theirs = cost < np.inf and mark != UNSEEN and sides[unsigned(other)] != side
            have_touched |= is_theirs
            if mark == UNSEEN or mark & QUEUED:
                if cost < cost_so_far(tree, other):
                    count = reach(tree, count, other, mark_of(network, node, move) | QUEUED)
                    tree.costs[unsigned(other)], sides[unsigned(other)] = cost, side
                    size = push(queue, size, cost, other)
                    record(log, PUSH, other, cost, 0.0)
            elif is_theirs and cost + tree.costs[unsigned(other)] < best:
                best = cost + tree.costs[unsigned(other)]
                tail, head = (node, other) if side == VISIT else (other, node)
        if side == VISIT:
            waiting_forward += count - before - 1
        else:
            waiting_backward += count - before - 1
        if not (have_touched or (waiting_forward and waiting_backward)):
            break  # one search has seen all that it can reach, and nothing of the other
    tree.size[0] = count
    if best == np.inf:
        return NO_ROUTE, visits
    record(log, MEET, tail, 0.0, 0.0)
    return _join(forward, backward, tree, tail, head), visits


@helper
def _join(forward: Network, backward: Network, tree: Tree, tail: int, head: int) -> int:
    """Turn round the way from a goal to `head`, to go on from `tail`. Returns the goal."""
    while head != tail:
        onward = parent_of(backward, tree, head)[0]
        for move in moves_from(forward, tail):
            if neighbour(forward, tail, move) == head:
                tree.marks[unsigned(head)] = mark_of(forward, tail, move)
        tail, head = head, onward
    return head
