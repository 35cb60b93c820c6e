"""Trémaux's algorithm: mark each passage as you walk it, and never walk one a third time.

Take any passage that has no mark. If it leads to a place with marks, turn back. Where none is left,
go back by the passage that has one mark. At a goal, the passages with one mark are the route.

This is depth-first search for someone inside the maze, who must walk a passage to see its end.
The marks need no array: a passage has one if it leads to a node on the way from the start, and
two once the walker has come back along it.
"""

from wayout.kernels import kernel, signed, stop_asked, unsigned
from wayout.search.algorithms.network import Network, is_open, moves_from, neighbour
from wayout.search.algorithms.tree import (
    BACK,
    ENTER,
    NO_ROUTE,
    QUEUED,
    ROOT,
    TURN,
    UNSEEN,
    Log,
    Task,
    Tree,
    clear,
    is_goal,
    mark_of,
    outermost,
    parent_of,
    reach,
    record,
)

_ON_THE_WAY = QUEUED  # a bit of a node's mark, until the walker has backed out of it


@kernel
def tremaux(network: Network, tree: Tree, task: Task, log: Log) -> tuple[int, int]:
    """The first goal found from the one start, trying the moves in order; and the visits."""
    clear(network, tree)
    ends, node = outermost(task.goals), signed(task.starts[0])
    visits, move = reach(tree, 0, node, ROOT | _ON_THE_WAY), moves_from(network, node).start
    record(log, ENTER, node, 0.0, 0.0)
    found, tries = node, 0
    while not is_goal(ends, task.goals, found) and not stop_asked(tries):
        tries += 1
        if move == moves_from(network, node).stop:
            record(log, BACK, node, 0.0, 0.0)
            tree.marks[unsigned(node)] ^= _ON_THE_WAY
            node, move = parent_of(network, tree, node)
            if move < 0:
                found = NO_ROUTE
                break
        else:
            other = neighbour(network, node, move)
            mark = tree.marks[unsigned(other)]
            if is_open(network, node, move, other):
                if mark == UNSEEN:
                    visits = reach(tree, visits, other, mark_of(network, node, move) | _ON_THE_WAY)
                    record(log, ENTER, other, 0.0, 0.0)
                    node, found, move = other, other, moves_from(network, other).start
                    continue
                if mark & _ON_THE_WAY and other != parent_of(network, tree, node)[0]:
                    record(log, TURN, other, 0.0, 0.0)
        move += 1
    tree.size[0] = visits
    return found, visits
