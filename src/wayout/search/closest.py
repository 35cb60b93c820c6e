"""Where to go when no goal can be reached."""

import numpy as np

from wayout.core.grids import Cell, rim_of
from wayout.search.board import Board
from wayout.search.regions import reachable

# Past this many goals, a tree of them is worth loading SciPy for.
_FEW_GOALS = 8


def closest_cells(board: Board, start: Cell, goals: tuple[Cell, ...]) -> tuple[Cell, ...]:
    """Of the cells that can be reached, those nearest to a goal as the crow flies."""
    reached = reachable(board, start)
    if within_reach := tuple(goal for goal in goals if reached[goal]):
        return within_reach
    # The nearest cell has a neighbour that is out of reach, or it would not be the nearest.
    shore = np.argwhere(rim_of(reached))
    if len(goals) <= _FEW_GOALS:
        gaps = np.square(shore[:, None] - goals).sum(axis=2).min(axis=1)
    else:
        from scipy.spatial import KDTree

        gaps = KDTree(goals).query(shore)[0]
    return tuple(map(tuple, shore[gaps == gaps.min()].tolist()))
