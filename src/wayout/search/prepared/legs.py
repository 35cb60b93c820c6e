"""Turn a route between subgoals into the moves of a trail, last first."""

from wayout.core.grids import Cell
from wayout.kernels import helper, signed, unsigned
from wayout.search.algorithms.labels import FLAG_BITS
from wayout.search.network import Array, Parts, moves_of
from wayout.search.prepared.sightlines import WALL, Terrain, can_cross

_BLOCK = 8


@helper
def spell(
    parts: Parts,
    vias: Array,
    states: tuple[Array, Array],
    ends: tuple[Cell, Cell],
    meeting: int,
    diagonal: bool,
    stack: Array,
    trail: Array,
) -> int:
    """Write the route on which the searches from both ends met. Returns its steps."""
    (from_start, from_goal), (start, goal) = states, ends
    # The stack holds edges yet to be written: where each begins, and the subgoal that it bypasses.
    node, top = meeting, 0
    while _came_by(from_goal, node) >= 0:
        edge = _came_by(from_goal, node)
        stack[top, 0], stack[top, 1] = node, _via(vias, edge)
        node, top = node - parts.offsets[edge], top + 1
    steps = leg(trail, 0, _cell(parts, node), goal, diagonal)
    while True:
        if top:
            top -= 1
            tail, via = signed(stack[top, 0]), signed(stack[top, 1])
        else:
            edge = _came_by(from_start, node)
            if edge < 0:
                return leg(trail, steps, start, _cell(parts, node), diagonal)
            tail, via = node - parts.offsets[edge], _via(vias, edge)
        while via >= 0:
            before = after = -1
            low, high = moves_of(parts.first, parts.offsets, via, None)
            for edge in range(low, high):
                other, inner = via + parts.offsets[unsigned(edge)], vias[unsigned(edge)]
                before = inner if other == tail else before
                after = inner if other == node else after
            stack[top, 0], stack[top, 1] = tail, before
            tail, via, top = via, after, top + 1
        steps = leg(trail, steps, _cell(parts, tail), _cell(parts, node), diagonal)
        node = tail


@helper
def in_plain_view(terrain: Terrain, start: Cell, goal: Cell) -> bool:
    """Whether the way by diagonals and then straight on is open."""
    kinds, _, _, offsets = terrain
    node = (start[0] + 1) * offsets[1] + start[1] + 1
    down, right = goal[0] - start[0], goal[1] - start[1]
    vertical, level = (offsets[1] if down > 0 else -offsets[1]), (1 if right > 0 else -1)
    for _diagonal in range(min(abs(down), abs(right))):
        if not can_cross(kinds, node, vertical, level):
            return False
        node += vertical + level
    for _straight in range(abs(abs(down) - abs(right))):
        node += vertical if abs(down) > abs(right) else level
        if kinds[unsigned(node)] == WALL:
            return False
    return True


@helper
def leg(trail: Array, steps: int, start: Cell, end: Cell, diagonal: bool) -> int:
    """Add to a trail a diagonal run and then a straight one. Returns its new length."""
    down, right = end[0] - start[0], end[1] - start[1]
    vertical, level = (1 if down > 0 else 3), (0 if right > 0 else 2)
    straight, straights = vertical if abs(down) > abs(right) else level, abs(abs(down) - abs(right))
    slants = min(abs(down), abs(right)) * (1 if diagonal else 2)
    if diagonal:
        vertical = level = 4 + (down <= 0) * 2 + ((down > 0) != (right > 0))
    # In whole blocks, since a loop of varying length is mispredicted. The next leg overwrites.
    for block in range(0, straights + slants, _BLOCK):
        for i in range(_BLOCK):
            slant = vertical if i & 1 else level
            trail[unsigned(steps + block + i)] = straight if block + i < straights else slant
    return steps + straights + slants


@helper
def _came_by(states: Array, node: int) -> int:
    return (signed(states[node]) >> FLAG_BITS) - 1


@helper
def _via(vias: Array, edge: int) -> int:
    return signed(vias[edge]) if len(vias) else -1


@helper
def _cell(parts: Parts, node: int) -> Cell:
    return signed(parts.places[unsigned(node), 0]), signed(parts.places[unsigned(node), 1])
