"""What the methods that people use by hand need of a map."""

import numpy as np

from wayout.core.tilings import Cube, Round
from wayout.errors import MazeError
from wayout.search.algorithms.wall_follower import Sides
from wayout.search.boards.board import Board, MazeBoard

BY_HAND = ("wall", "tremaux", "deadend")


def check_walkable(board: Board, method: str) -> None:
    """Refuse a map on which one of these methods makes no sense."""
    if method == "wall":
        if not isinstance(board, MazeBoard):
            raise MazeError("the method wall needs walls, which a graph lacks; use tremaux")
        if isinstance(board.tiling, Cube):
            raise MazeError("the method wall needs a flat maze, not one of cubes; use tremaux")
        if board.maze.links:
            raise MazeError("the method wall has no wall to follow through a link; use dfs")
        if len(board.rules.directions) < board.tiling.sides:
            raise MazeError("the method wall needs a move through every side; leave out moves")
    if not board.is_two_way:
        some = "moves or links" if isinstance(board, MazeBoard) else "edges"
        raise MazeError(
            f"the method {method} needs steps that can be taken back, but some {some} lead one "
            "way only; use dfs or bfs"
        )


def sides_for(board: MazeBoard, start: int) -> Sides:
    """A wall follower takes the start's outermost wall, as an inner one may stand free."""
    tiling = board.tiling
    corners = tiling.outlines(board.places(np.array([start])))[0]
    following = np.roll(corners, -1, axis=0)
    from_middle = np.hypot(*(corners + following - tiling.extent).T)
    order = np.argsort(-from_middle.round(9), kind="stable")
    has_side = np.hypot(*(corners - following).T) > 1e-9
    ahead = tiling.directions.index("U" if isinstance(tiling, Round) else "R")
    return Sides(np.argsort(board.rules.directions)[: tiling.sides], order[has_side[order]], ahead)
