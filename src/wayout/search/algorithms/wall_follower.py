"""The wall follower: walk with the right hand on a wall.

It needs no map and no marks, and it finds any goal that lies along that wall. If none does, it
comes round to where it began, and cannot tell whether there is a route. The tree serves only to
leave the detours out of the route.
"""

from typing import NamedTuple

from wayout.kernels import helper, kernel, signed, stop_asked
from wayout.search.algorithms.network import Array, Network, is_open, moves_from, neighbour
from wayout.search.algorithms.tree import (
    NO_ROUTE,
    REVISIT,
    ROOT,
    UNSEEN,
    WALK,
    Log,
    Task,
    Tree,
    clear,
    is_goal,
    mark_of,
    outermost,
    reach,
    record,
)

_NO_SIDE = -1


class Sides(NamedTuple):
    """The sides of a cell are numbered clockwise."""

    moves: Array  # which of a cell's moves leads through each side
    of_start: Array  # those that the start has, in the order in which to feel for a wall
    ahead: int  # the side to walk through, from a start that has no wall, until one is met


@kernel
def follow_wall(
    network: Network, tree: Tree, task: Task, sides: Sides, log: Log
) -> tuple[int, int]:
    """The first goal along the wall, or NO_ROUTE after a full circle; and the cells visited."""
    clear(network, tree)
    ends, node = outermost(task.goals), signed(task.starts[0])
    tree.size[0] = reach(tree, 0, node, ROOT)
    record(log, WALK, node, 0.0, 0.0)

    side = sides.ahead
    for i in range(len(sides.of_start)):
        if _beyond(network, sides, node, sides.of_start[i]) == node:
            side = signed(sides.of_start[i])
            break
    while not is_goal(ends, task.goals, node) and _beyond(network, sides, node, side) != node:
        node = _walk(network, tree, sides, node, side, log)
        if node == task.starts[0]:  # on a map that wraps
            return NO_ROUTE, tree.size[0]

    side = _rightmost(network, sides, node, side)
    first_node, first_side, steps = node, side, 0
    while not is_goal(ends, task.goals, node):
        has_circled = steps > 0 and node == first_node and side == first_side
        if has_circled or side == _NO_SIDE or stop_asked(steps):
            return NO_ROUTE, tree.size[0]
        before, node, steps = node, _walk(network, tree, sides, node, side, log), steps + 1
        for behind in range(len(sides.moves)):
            if _beyond(network, sides, node, behind) == before:
                side = _rightmost(network, sides, node, behind)
                break
    return node, tree.size[0]


@helper
def _rightmost(network: Network, sides: Sides, node: int, side: int) -> int:
    """The next open side anticlockwise. From the side behind, that is right, ahead, left, back."""
    for _ in range(len(sides.moves)):
        side = (side if side else len(sides.moves)) - 1
        if _beyond(network, sides, node, side) != node:
            return side
    return _NO_SIDE


@helper
def _beyond(network: Network, sides: Sides, node: int, side: int) -> int:
    """The node that a side leads to; at a wall, the same node."""
    move = moves_from(network, node).start + signed(sides.moves[side])
    other = neighbour(network, node, move)
    return other if is_open(network, node, move, other) else node


@helper
def _walk(network: Network, tree: Tree, sides: Sides, node: int, side: int, log: Log) -> int:
    """Go through an open side. Returns the node beyond it."""
    move = moves_from(network, node).start + signed(sides.moves[side])
    other = neighbour(network, node, move)
    if tree.marks[other] == UNSEEN:
        tree.size[0] = reach(tree, tree.size[0], other, mark_of(network, node, move))
        record(log, WALK, other, 0.0, 0.0)
    else:
        record(log, REVISIT, other, 0.0, 0.0)
    return other
