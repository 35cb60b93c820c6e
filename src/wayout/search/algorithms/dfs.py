"""Depth-first search: go on while there is a way on, else back out.

It needs no stack, since a node's mark tells where to back out to, and which move to try next.
"""

from wayout.kernels import kernel, signed, stop_asked
from wayout.search.algorithms.network import Network, moves_from, neighbour
from wayout.search.algorithms.tree import (
    BACK,
    ENTER,
    NO_ROUTE,
    ROOT,
    Log,
    Task,
    Tree,
    clear,
    is_goal,
    is_new,
    mark_of,
    outermost,
    parent_of,
    reach,
    record,
)  # fmt: skip


@kernel
def dfs(network: Network, tree: Tree, task: Task, log: Log) -> tuple[int, int]:
    """The first goal found from the one start, trying the moves in order; and the visits."""
    clear(network, tree)
    ends = outermost(task.goals)
    node, mark, visits = signed(task.starts[0]), ROOT, 0
    while not stop_asked(visits):
        visits = reach(tree, visits, node, mark)
        tree.size[0] = visits
        record(log, ENTER, node, 0.0, 0.0)
        if is_goal(ends, task.goals, node):
            return node, visits
        move = moves_from(network, node).start
        while True:
            if move == moves_from(network, node).stop:
                record(log, BACK, node, 0.0, 0.0)
                node, move = parent_of(network, tree, node)
                if move < 0:
                    return NO_ROUTE, visits
            else:
                other = neighbour(network, node, move)
                if is_new(network, tree, move, other):
                    break
            move += 1
        node, mark = other, mark_of(network, node, move)
    return NO_ROUTE, visits
