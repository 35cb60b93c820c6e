"""Breadth-first search: visit the nodes in the order in which they were reached.

So it visits all that are one step from the start, then all that are two steps from it, and the
first route that it finds has the fewest steps.
"""

from wayout.kernels import helper, kernel, signed, stop_asked, unsigned
from wayout.search.algorithms.network import Network, can_enter, moves_from, neighbour
from wayout.search.algorithms.tree import (
    NO_ROOM,
    NO_ROUTE,
    PUSH,
    ROOT,
    UNSEEN,
    VISIT,
    Log,
    Task,
    Tree,
    clear,
    is_goal,
    mark_of,
    reach,
    record,
)  # fmt: skip


@helper
def breadth_first(network: Network, tree: Tree, task: Task, log: Log) -> tuple[int, int]:
    """The nearest goal, and the number of visits. If the tree keeps costs, they count steps."""
    clear(tree)
    queue, marks, last = tree.order, tree.marks, len(tree.order) - 1
    head = tail = 0  # the queue is the part of the ring from `head` up to `tail`
    for start in task.starts:
        tail = reach(tree, tail, start, ROOT)
        record(log, PUSH, start, 0.0, 0.0)

    found, depth, depth_ends = NO_ROUTE, 0.0, tail
    while head < tail and not stop_asked(head):
        if len(tree.costs) and head == depth_ends:
            depth, depth_ends = depth + 1, tail
            if depth > task.max_cost:
                break
        node = signed(queue[unsigned(head & last)])
        head += 1
        record(log, VISIT, node, 0.0, 0.0)
        if len(tree.costs):
            tree.costs[unsigned(node)] = depth
        if is_goal(task.goals, node):
            found = node
            break
        moves = moves_from(network, node)
        if tail - head + len(moves) > last:
            found, tail = NO_ROOM, tail + len(queue)
            break
        for move in moves:
            other = neighbour(network, node, move)
            mark = marks[unsigned(other)]
            is_new = can_enter(network, move, other) & (mark == UNSEEN)
            # Writing every time, and keeping only what is new, is twice as quick as an `if`.
            marks[unsigned(other)] = mark_of(network, node, move) if is_new else mark
            queue[unsigned(tail & last)] = other
            tail += is_new
            if is_new:
                record(log, PUSH, other, 0.0, 0.0)
    tree.size[0] = tail + (tail == len(queue))  # the spare write has then hit the first entry
    return found, head


bfs = kernel(breadth_first)
