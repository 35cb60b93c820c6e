"""What all searches share: their task, the tree of what they have reached, and their log."""

from typing import NamedTuple

import numpy as np

from wayout.kernels import absent, fixed, helper, signed, unsigned
from wayout.search.algorithms.network import Array, Network, can_enter, shifted

# In place of the goal that it found, a search may return:
NO_ROUTE = -1
NO_ROOM = -2  # its queue is too short, and it must run again with a longer one
GAVE_UP = -3  # another algorithm must take over

# A node is UNSEEN, a ROOT of the tree, or has a `mark_of` the move that reached it.
UNSEEN, ROOT = 0, 2
QUEUED = 1  # a bit that the searches with costs add while the node waits

# The events in a log. These five visit a node for the first time:
VISIT = 0  # it leaves the queue
VISIT_BACKWARD = 1  # the same, in a search from the goals
ENTER = 2  # it joins the stack
WALK = 3  # a walker steps into it
FILL = 4  # it is filled in, as a dead end
# These four come back to a node:
BACK = 5  # it leaves the stack
REVISIT = 6  # a walker steps into it again
TURN = 7  # a walker finds marks there, and turns back
MEET = 8  # the searches from both ends join there

PUSH = 9  # a node joins the queue
EVENT_BITS = 4


class Task(NamedTuple):
    starts: Array
    start_costs: Array
    goals: Array  # sorted; with none, the search visits all that it can
    max_cost: float = np.inf


class Tree(NamedTuple):
    """It is used again and again, so that a short search takes a short time on any network."""

    marks: Array  # of each node
    order: Array  # the nodes as they were reached, in a ring whose length is a power of 2
    size: Array  # one number: how many were reached
    costs: Array = absent(np.float64)  # of the way to each node that has a mark

    # With four moves or fewer, a mark fits above a node's entries. Then a node that is unseen has
    # its entries in place of a mark, and one look tells whether a move may enter it.
    shift: int = fixed(0)


class Log(NamedTuple):
    """Where a search records itself, for `explore`. Events past its end are only counted."""

    events: Array = absent(np.int64)  # their number, then `node << EVENT_BITS | kind` for each
    keys: Array = absent(np.float64, 2)  # for each event, the cost and the estimate of a push


@helper
def clear(network: Network, tree: Tree) -> None:
    """Forget the last search."""
    if tree.size[0] <= len(tree.order):
        for i in range(tree.size[0]):
            _unmark(network, tree, signed(tree.order[i]))
    else:
        for node in range(len(tree.marks)):
            _unmark(network, tree, node)
    tree.size[0] = 0


@helper
def _unmark(network: Network, tree: Tree, node: int) -> None:
    if not tree.shift:
        tree.marks[unsigned(node)] = UNSEEN
    elif len(network.entries):
        tree.marks[unsigned(node)] = network.entries[unsigned(node)]
    else:  # only the tree knows the walls, and every move may enter what is no wall
        tree.marks[unsigned(node)] = (1 << tree.shift) - 1 if tree.marks[unsigned(node)] else 0


@helper
def is_new(network: Network, tree: Tree, move: int, other: int) -> bool:
    """Whether a move may enter a node, and that is unseen."""
    mark = signed(tree.marks[unsigned(other)])
    if tree.shift:
        return mark >> move & 1 != 0
    return can_enter(network, move, other) & (mark == UNSEEN)


@helper
def mark_of(network: Network, node: int, move: int) -> int:
    """The mark for what a move reaches from a node. It keeps the node's layer, if it has one."""
    return ROOT + 2 + 2 * (move << network.layer_bits | node & (1 << network.layer_bits) - 1)


@helper
def move_in(mark: int) -> int:
    """The move in a mark, with any layer; negative for a root."""
    return (signed(mark) - ROOT - 2) >> 1


@helper
def reach(tree: Tree, count: int, node: int, mark: int) -> int:
    """Mark a node. Returns the new count of the nodes reached."""
    if tree.marks[unsigned(node)] >> tree.shift < ROOT:
        tree.order[unsigned(count & len(tree.order) - 1)] = node
        count += 1
    tree.marks[unsigned(node)] = mark << tree.shift
    return count


@helper
def cost_so_far(tree: Tree, node: int) -> float:
    cost: float = tree.costs[unsigned(node)]
    return cost if tree.marks[unsigned(node)] != UNSEEN else np.inf


@helper
def parent_of(network: Network, tree: Tree, node: int) -> tuple[int, int]:
    """The node from which a node was reached, and the move; for a root, itself and -1."""
    way, bits = move_in(tree.marks[unsigned(node)] >> tree.shift), network.layer_bits
    if way < 0:
        return node, -1
    cell = shifted(network, node >> bits, -signed(network.offsets[unsigned(way >> bits)]))
    return cell << bits | way & (1 << bits) - 1, way >> bits


@helper
def retrace(network: Network, tree: Tree, node: int, trail: Array) -> tuple[int, int]:
    """Write the moves that led to a node, last first. Returns their number, and their root."""
    for steps in range(len(trail)):
        node, move = parent_of(network, tree, node)
        if move < 0:
            return steps, node
        trail[steps] = move
    return NO_ROOM, node


@helper
def outermost(goals: Array) -> tuple[int, int]:
    """The first goal and the last, for a search to keep at hand."""
    return (signed(goals[0]), signed(goals[-1])) if len(goals) else (-1, -1)


@helper
def is_goal(ends: tuple[int, int], goals: Array, node: int) -> bool:
    """A binary search, after a look at the `ends` of the goals."""
    if (node < ends[0]) | (node > ends[1]):
        return False
    low, high = 0, len(goals) - 1
    while low < high:
        middle = (low + high) >> 1
        if goals[unsigned(middle)] < node:
            low = middle + 1
        else:
            high = middle
    return signed(goals[unsigned(low)]) == node


@helper
def record(log: Log, kind: int, node: int, cost: float, estimate: float) -> None:
    if len(log.events):
        log.events[0] += 1
        number = log.events[0]
        if number < len(log.events):
            log.events[number] = node << EVENT_BITS | kind
            if len(log.keys):
                log.keys[number, 0], log.keys[number, 1] = cost, estimate
