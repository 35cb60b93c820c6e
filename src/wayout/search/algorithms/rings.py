"""Dijkstra's algorithm to all nodes of a grid whose steps cost only their length, 1 or √2.

Ring n holds the nodes whose cost lies between n and n + 1. No step stays within a ring, so its
nodes may be visited in any order, and none goes past the next two. Three lists replace the queue.
"""

import numpy as np

from wayout.kernels import kernel, signed, stop_asked, unsigned
from wayout.search.algorithms.network import Array, Network, can_enter, moves_from, neighbour
from wayout.search.algorithms.tree import QUEUED, ROOT, Task, Tree, mark_of
from wayout.search.algorithms.workspace import Workspace


def suits_rings(network: Network, task: Task) -> bool:
    return network.degree == 8 and not (len(network.costs) or task.start_costs.any())


def spread_in_rings(network: Network, size: int, task: Task) -> Tree:
    """A new tree of the routes to so many nodes, with a cost of inf for those that it lacks."""
    memory = Workspace.of(network, size)
    while True:
        memory.costs.fill(np.inf)
        rings = np.empty((3, memory.room + len(task.starts)), np.uint32)
        if _spread(size, network, memory.tree_with_costs, task, rings):
            return memory.tree_with_costs
        memory.grow()


@kernel
def _spread(network: Network, tree: Tree, task: Task, rings: Array) -> bool:
    """False if a ring has too little room."""
    costs, marks, room = tree.costs, tree.marks, rings.shape[1] - network.degree
    ring = visits = count = following = 0
    for i in range(len(task.starts)):
        start = task.starts[i]
        costs[start], marks[start], rings[0, count] = 0.0, ROOT | QUEUED, start
        count += 1
    while (count or following) and ring <= task.max_cost:
        now, near, far, beyond = ring % 3, (ring + 1) % 3, (ring + 2) % 3, 0
        for i in range(count):
            node = signed(rings[unsigned(now), unsigned(i)])
            if not marks[unsigned(node)] & QUEUED:  # it was listed again, at a lower cost
                continue
            if max(following, beyond) >= room or stop_asked(visits):
                return False
            marks[unsigned(node)] &= ~QUEUED
            here, visits = costs[unsigned(node)], visits + 1
            for move in moves_from(network, node):
                other, cost = neighbour(network, node, move), here + network.lengths[unsigned(move)]
                if (cost < costs[unsigned(other)]) & can_enter(network, move, other):
                    costs[unsigned(other)] = cost
                    marks[unsigned(other)] = mark_of(network, node, move) | QUEUED
                    if cost < ring + 2:
                        rings[unsigned(near), unsigned(following)], following = other, following + 1
                    else:
                        rings[unsigned(far), unsigned(beyond)], beyond = other, beyond + 1
        ring, count, following = ring + 1, following, beyond
    tree.size[0] = visits
    return True
