"""Breadth-first search: visit the nodes in the order in which they were reached.

So it visits all that are one step from the start, then all that are two steps from it, and the
first route that it finds has the fewest steps.
"""

from wayout.kernels import helper, kernel, signed, stop_asked, unsigned
from wayout.search.algorithms.network import Network, moves_from, neighbour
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
)  # fmt: skip


@helper
def breadth_first(network: Network, tree: Tree, task: Task, log: Log) -> tuple[int, int]:
    """The nearest goal, and the number of visits. If the tree keeps costs, they count steps."""
    clear(network, tree)
    ends = outermost(task.goals)
    queue, marks = tree.order, tree.marks
    head = tail = dropped = 0  # the queue is the part of its array from `head` up to `tail`
    for i in range(len(task.starts)):
        tail = reach(tree, tail, task.starts[i], ROOT)
        record(log, PUSH, task.starts[i], 0.0, 0.0)

    found, depth, depth_ends = NO_ROUTE, 0.0, tail
    while head < tail and not stop_asked(dropped + head):
        node = signed(queue[unsigned(head)])
        moves = moves_from(network, node)
        if tail + len(moves) >= len(queue):  # move the queue back to the front of its array
            for place in range(head, tail):
                queue[unsigned(place - head)] = queue[unsigned(place)]
            head, tail, depth_ends, dropped = 0, tail - head, depth_ends - head, dropped + head
            if 2 * (tail + len(moves)) >= len(queue):
                found = NO_ROOM
                break
        if len(tree.costs):
            if head == depth_ends:
                depth, depth_ends = depth + 1, tail
                if depth > task.max_cost:
                    break
            tree.costs[unsigned(node)] = depth
        head += 1
        record(log, VISIT, node, 0.0, 0.0)
        if is_goal(ends, task.goals, node):
            found = node
            break
        before = tail
        for move in moves:
            other = neighbour(network, node, move)
            # Writing every time, and keeping only what is new, is twice as quick as an `if`.
            keep, mark = is_new(network, tree, move, other), mark_of(network, node, move)
            marks[unsigned(other)] = mark << tree.shift if keep else marks[unsigned(other)]
            queue[unsigned(tail)] = other
            tail += keep
        for place in range(before, tail if len(log.events) else 0):
            record(log, PUSH, signed(queue[unsigned(place)]), 0.0, 0.0)
    tree.size[0] = tail + dropped + (len(queue) if dropped else 0)
    return found, dropped + head


bfs = kernel(breadth_first)
