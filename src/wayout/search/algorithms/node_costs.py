"""Dijkstra's algorithm where all moves into a node cost the same, as on a grid with no diagonals.

Nodes are visited cheapest first, so the first move that reaches a node is its cheapest. As in
breadth-first search, one mark for each node is then enough, and no cost is ever lowered.
"""

import numpy as np

from wayout.kernels import helper, kernel, signed, stop_asked, unsigned
from wayout.search.algorithms.calendar_queue import (
    DAYS,
    Calendar,
    comes_before,
    day_of,
    empty,
    insert,
    open_day,
    schedule,
)  # fmt: skip
from wayout.search.algorithms.network import Network, entry_cost, moves_from, neighbour
from wayout.search.algorithms.tree import (
    GAVE_UP,
    NO_ROOM,
    NO_ROUTE,
    ROOT,
    UNSEEN,
    Task,
    Tree,
    clear,
    is_goal,
    is_new,
    mark_of,
    outermost,
    reach,
)  # fmt: skip

# Nodes to visit at a time, so that the processor can fetch all their neighbours' costs at once.
_BATCH = 64

# It gives up on more empty days and moved entries than this for each visit, beyond an allowance.
_IDLE_PER_VISIT, _IDLE_ALLOWANCE = 24, 64 * DAYS


def has_node_costs(network: Network) -> bool:
    is_plain = not (network.layer_bits or network.backward or len(network.first))
    return is_plain and network.degree < 8 and len(network.costs) > 0


@helper
def search_node_costs(
    network: Network, tree: Tree, task: Task, queue: Calendar, per_day: float
) -> tuple[int, int]:
    """The cheapest goal, and the number of visits. The starts must cost nothing."""
    clear(network, tree)
    empty(queue)
    ends, today, new = outermost(task.goals), queue.today, queue.unsorted
    reached = day = visits = rounds = 0
    for i in range(len(task.starts)):
        start = task.starts[i]
        today.keys[reached], today.nodes[reached], tree.costs[start] = 0.0, start, 0.0
        reached = reach(tree, reached, start, ROOT)
    waiting = left = reached  # in the whole queue, and today
    found, patience = NO_ROUTE, _IDLE_ALLOWANCE

    while waiting and found == NO_ROUTE:
        rounds += 1
        if patience < 0:
            found = GAVE_UP
        elif waiting + _BATCH * network.degree >= len(today.keys) or stop_asked(rounds << 4 | 15):
            found = NO_ROOM
        elif not left:
            day, patience = day + 1, patience - 1
            if queue.ends[day & (DAYS - 1)]:
                left, patience = open_day(queue, day, per_day, patience)
        elif today.keys[left - 1] > task.max_cost:
            break
        elif is_goal(ends, task.goals, signed(today.nodes[left - 1])):
            found, visits = signed(today.nodes[left - 1]), visits + 1
        else:
            rest, count = _mark_neighbours(network, tree, task, ends, queue, left)
            rest, count, reached = _add_costs(network, tree, task, queue, rest, count, reached)
            visits, waiting = visits + left - rest, waiting - left + rest + count
            left, patience = rest, patience + _IDLE_PER_VISIT * (left - rest)
            for i in range(count):
                due = day_of(new.keys[i], per_day)
                if due > day:
                    schedule(queue, due, new.keys[i], new.nodes[i])
                else:
                    patience -= insert(today, left, new.keys[i], new.nodes[i])
                    left += 1
    tree.size[0] = reached
    return found, visits


@helper
def _mark_neighbours(
    network: Network, tree: Tree, task: Task, ends: tuple[int, int], queue: Calendar, left: int
) -> tuple[int, int]:
    """Visit a batch of today's nodes, up to any goal. Returns how many are left, and how many new.

    It lists each new node, and the place of its parent.
    """
    count, last = 0, left - _BATCH if left > _BATCH else 0
    while left > last:
        node = signed(queue.today.nodes[unsigned(left - 1)])
        if is_goal(ends, task.goals, node):
            break
        left -= 1
        for move in moves_from(network, node):
            other = neighbour(network, node, move)
            keep, mark = is_new(network, tree, move, other), tree.marks[unsigned(other)]
            tree.marks[unsigned(other)] = mark_of(network, node, move) if keep else mark
            queue.unsorted.nodes[unsigned(count)], queue.places[unsigned(count)] = other, left
            count += keep
    return left, count


@helper
def _add_costs(
    network: Network, tree: Tree, task: Task, queue: Calendar, left: int, count: int, reached: int
) -> tuple[int, int, int]:
    """Give the new nodes their costs, and drop the walls. Returns the three counts, updated."""
    new, kept, least = queue.unsorted, 0, np.inf
    for i in range(count):
        node, parent = signed(new.nodes[i]), signed(queue.places[i])
        cost = queue.today.keys[unsigned(parent)]
        if comes_before(least, cost):  # a new node comes before this parent, so its visit is undone
            tree.marks[unsigned(node)], left = UNSEEN, parent + 1 if parent >= left else left
            continue
        cost += entry_cost(network, node)
        least = cost if cost < least else least
        if not len(task.goals):
            tree.costs[unsigned(node)] = cost
        tree.order[unsigned(reached & len(tree.order) - 1)] = node
        new.keys[unsigned(kept)], new.nodes[unsigned(kept)] = cost, node
        kept, reached = kept + (cost < np.inf), reached + 1
    return left, kept, reached


node_cost_search = kernel(search_node_costs)
