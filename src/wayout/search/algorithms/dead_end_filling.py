"""Dead-end filling: find each dead end on the map, and fill it in as far as the next junction.

In a maze without loops, only the route is left. Loops stay too, so a breadth-first search then
goes through what is left.
"""

import numpy as np

from wayout.core.open_steps import tails_of
from wayout.kernels import helper, kernel, stop_asked, unsigned
from wayout.search.algorithms.bfs import bfs
from wayout.search.algorithms.network import Array, Network, is_open, moves_from, neighbour
from wayout.search.algorithms.tree import FILL, Log, Task, Tree, is_goal, outermost, record

_FILLED = -1  # in place of a node's number of exits


def fill_and_search(network: Network, tree: Tree, task: Task, log: Log) -> tuple[int, int]:
    """The goal that is fewest steps from the one start, and the nodes filled or visited."""
    size = len(tree.marks)
    exits = np.zeros(size, np.int32 if len(network.first) else np.int8)
    filled = _fill_dead_ends(2 * size, network, task, exits, log)
    is_left = exits != _FILLED
    if len(network.first):
        heads = tails_of(network.first) + network.offsets
        network = network._replace(offsets=network.offsets * is_left[heads])
    else:
        network = network._replace(entries=network.entries * is_left)
    goal, visits = bfs(size - filled, network, tree, task, log)
    return goal, filled + visits


@kernel
def _fill_dead_ends(network: Network, task: Task, exits: Array, log: Log) -> int:
    """Returns how many nodes were filled. The start and the goals never are."""
    for node in range(len(exits)):
        if len(network.first) or network.entries[node]:  # else it is a wall
            for move in moves_from(network, node):
                exits[node] += is_open(network, node, move, neighbour(network, node, move))
        if stop_asked(node):
            return 0

    ends, filled = outermost(task.goals), 0
    for first in range(len(exits)):
        node = first
        while exits[unsigned(node)] == 1:
            if node == task.starts[0] or is_goal(ends, task.goals, node):
                break
            record(log, FILL, node, 0.0, 0.0)
            exits[unsigned(node)], filled = _FILLED, filled + 1
            node = _way_out(network, exits, node)
            if exits[unsigned(node)] > 1:  # the last node of a part with no way out stays at 1
                exits[unsigned(node)] -= 1
            if stop_asked(filled):
                return filled
    return filled


@helper
def _way_out(network: Network, exits: Array, node: int) -> int:
    """The neighbour of a dead end that is not filled; if all are, the node itself."""
    for move in moves_from(network, node):
        other = neighbour(network, node, move)
        if is_open(network, node, move, other) and exits[unsigned(other)] != _FILLED:
            return other
    return node
