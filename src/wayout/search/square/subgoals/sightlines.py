"""Find the wall corners that a cell can reach in the open, by one diagonal and one straight run.

The method is that of Uras, Koenig and Hernández, "Subgoal graphs for optimal pathfinding in
eight-neighbor grids" (2013). A subgoal is an open cell at the outer corner of a wall.
"""

from typing import NamedTuple

from wayout.kernels import helper, kernel, signed, unsigned
from wayout.search.algorithms.network import Array

WALL, FLOOR, SUBGOAL = 0, 1, 2
BLOCK_BITS = 4

# A run this long or longer is read in several pieces.
_LONG_RUN = 255


class Sightlines(NamedTuple):
    """What is known of each node of a board."""

    kinds: Array  # subgoals count on from SUBGOAL within each block of nodes
    bases: Array  # the number in the graph of the first subgoal in each block
    runs: Array  # for R, D, L and U, the steps to the first node that is not floor
    offsets: tuple[int, ...]  # of those moves


@kernel
def find_sightlines(entries: Array, sight: Sightlines) -> None:
    """Fill in the kinds and the runs, from entries that are 0 for a wall."""
    kinds, _, runs, offsets = sight
    stride = offsets[1]
    low, high = stride + 1, len(entries) - stride - 1
    for node in range(low, high):
        corner = False
        for move in range(4):
            one, other = offsets[move], offsets[(move + 1) % 4]
            corner |= (
                (entries[unsigned(node + one)] != 0)
                & (entries[unsigned(node + other)] != 0)
                & (entries[unsigned(node + one + other)] == 0)
            )
        kinds[unsigned(node)] = FLOOR + corner if entries[unsigned(node)] else WALL
    for node in range(low, high):
        for move in range(4):
            # Each run extends the next node's, so R and D are filled in from the far end.
            here = node if move >= 2 else low + high - 1 - node
            ahead = here + offsets[move]
            beyond = signed(runs[unsigned(ahead), move]) * (kinds[unsigned(ahead)] == FLOOR)
            runs[unsigned(here), move] = min(beyond + 1, _LONG_RUN)


@helper
def in_sight(
    sight: Sightlines, node: int, slant: float, subgoals: Array, lengths: Array, count: int
) -> int:
    """Append the subgoals that a node reaches with none other in the way. Returns the new count.

    `slant` is how much longer the way to a diagonal neighbour is than a step.
    """
    kinds, _, _, offsets = sight
    for move in range(4):
        turn = (move + 1) & 3
        one, other = offsets[move], offsets[turn]
        # Each run must be shorter than those beside it, or a subgoal or wall lies between.
        room, other_room = _run(sight, node, move), _run(sight, node, turn)
        if kinds[unsigned(node + room * one)] >= SUBGOAL:
            subgoals[count], lengths[count] = number_of(sight, node + room * one), room
            count += 1
        here, length = node, 0.0
        while can_cross(kinds, here, one, other):
            here += one + other
            length += 1 + slant
            if kinds[unsigned(here)] >= SUBGOAL:
                subgoals[count], lengths[count] = number_of(sight, here), length
                count += 1
                break
            run, other_run = _run(sight, here, move), _run(sight, here, turn)
            if run < room and kinds[unsigned(here + run * one)] >= SUBGOAL:
                subgoals[count], lengths[count] = number_of(sight, here + run * one), length + run
                count += 1
            if other_run < other_room and kinds[unsigned(here + other_run * other)] >= SUBGOAL:
                subgoals[count] = number_of(sight, here + other_run * other)
                lengths[count] = length + other_run
                count += 1
            room, other_room = min(room, run), min(other_room, other_run)
    return count


@helper
def number_of(sight: Sightlines, node: int) -> int:
    """The number in the graph of the subgoal at a node of the board."""
    base = signed(sight.bases[unsigned(node >> BLOCK_BITS)])
    return base + signed(sight.kinds[unsigned(node)]) - SUBGOAL


def most_in_sight(shape: tuple[int, ...]) -> int:
    """A bound on what one call of `in_sight` appends."""
    return 8 * min(shape) + 8


@helper
def can_cross(kinds: Array, node: int, one: int, other: int) -> bool:
    """Whether the diagonal step of two offsets cuts no corner."""
    return bool(
        (kinds[unsigned(node + one)] != WALL)
        & (kinds[unsigned(node + other)] != WALL)
        & (kinds[unsigned(node + one + other)] != WALL)
    )


@helper
def _run(sight: Sightlines, node: int, move: int) -> int:
    _, _, runs, offsets = sight
    steps = 0
    while runs[unsigned(node), move] == _LONG_RUN:
        steps += _LONG_RUN - 1
        node += (_LONG_RUN - 1) * offsets[move]
    return steps + signed(runs[unsigned(node), move])
