"""Depth-first search: go on while there is a way on, else back out.

It needs no stack, since a node's mark tells where to back out to, and which move to try next.
"""

from wayout.kernels import kernel, signed, stop_asked, unsigned
from wayout.search.algorithms.network import Network, can_enter, moves_from, neighbour
from wayout.search.algorithms.tree import (
    BACK,
    ENTER,
    NO_ROUTE,
    ROOT,
    UNSEEN,
    Log,
    Task,
    Tree,
    clear,
    is_goal,
    mark_of,
    parent_of,
    reach,
    record,
)  # fmt: skip


@kernel
def dfs(network: Network, tree: Tree, task: Task, log: Log) -> tuple[int, int]:
    """The first goal found from the one start, trying the moves in order; and the visits."""
    clear(tree)
    node, mark, visits = signed(task.starts[0]), ROOT, 0
    while not stop_asked(visits):
        visits = reach(tree, visits, node, mark)
        tree.size[0] = visits
        record(log, ENTER, node, 0.0, 0.0)
        if is_goal(task.goals, node):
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
                if can_enter(network, move, other) and tree.marks[unsigned(other)] == UNSEEN:
                    break
            move += 1
        node, mark = other, mark_of(network, node, move)
    return NO_ROUTE, visits
