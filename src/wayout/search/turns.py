"""Routes that pay for each change of heading.

The search runs on layers of the maze, one for each heading, and pays for a move between layers.
"""

from collections.abc import Sequence

import numpy as np

from wayout.core.grids import Cell
from wayout.core.route import Route
from wayout.core.tilings import NOWHERE, Cube, Hex, Square, Tiling
from wayout.errors import MazeError
from wayout.kernels import fixed
from wayout.search.boards.board import MazeBoard
from wayout.search.methods import heuristic_for, search, task_of


def heading_named(tiling: Tiling, name: str) -> int:
    if str(name).upper() not in tiling.directions:
        raise MazeError(f"heading must be one of {', '.join(tiling.directions)}, not {name!r}")
    return tiling.directions.index(name.upper())


def turns_of(route: Route, heading: int | None) -> int:
    """The route's turns, and the one before its first step if that is not straight ahead."""
    return route.turns + bool(route.steps and heading not in (None, route.headings[0]))


def route_with_turns(
    board: MazeBoard,
    method: str,
    start: Cell,
    goals: Sequence[Cell],
    turn_cost: float,
    heading: int | None,
) -> Route | None:
    """A cheapest route, turns included, though its `cost` is as yet without them."""
    if not isinstance(board.tiling, Square | Hex | Cube):
        raise MazeError(f"turn_cost cannot apply to a {board.tiling.name} maze; leave it out")
    layers = _layers(board, heading)
    bits = max(layers.values()).bit_length()
    if len(board.network.offsets) << bits >= 2**30:
        raise MazeError("the maze is too large for turn_cost; crop it")
    by_direction = [layers.get(direction, 0) for direction in range(len(board.tiling.directions))]
    axes = np.array([*by_direction, layers.get(NOWHERE, 0)], np.uint8)[board.directions]
    network = board.network._replace(layer_bits=fixed(bits), layers=axes, turn_cost=turn_cost)
    every = range(1 << bits)
    starts = [
        board.node(start) << bits | layer
        for layer in (every if heading is None else [layers[heading]])
    ]
    task = task_of(starts, [board.node(goal) << bits | layer for goal in goals for layer in every])
    explored, root, trail = search(
        board, network, method, task, heuristic_for(board, method, goals)
    )
    return None if trail is None else board.route(root >> bits, trail, explored)


def _layers(board: MazeBoard, heading: int | None) -> dict[int, int]:
    """The layer for each direction in which a cell may be entered; NOWHERE is by a link."""
    kinds = {direction: direction for direction in board.rules.directions}
    if heading is None:  # a cheapest route then never reverses, so opposites can share a layer
        kinds = {direction: min(direction, board.tiling.opposite(direction)) for direction in kinds}
    else:
        kinds[heading] = heading
    if board.maze.links:
        kinds[NOWHERE] = NOWHERE
    return {direction: sorted(set(kinds.values())).index(kind) for direction, kind in kinds.items()}
