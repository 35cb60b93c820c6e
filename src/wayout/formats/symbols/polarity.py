"""Notice a 0/1 grid whose walls seem to be the 0s. It is refused, never flipped."""

import numpy as np

from wayout.core.ends import openings
from wayout.core.grids import Mask
from wayout.core.maze import Maze
from wayout.errors import MazeError
from wayout.formats.symbols.truncation import doubt_open_bottom

# Symbols that many people use for the floor, each with the one that is then the wall.
OPPOSITES = {"1": "0", "⬛": "⬜", "■": "□"}

_MOSTLY_WALL = 0.75
_NEARLY_ALL_WALL = 0.9


def check_polarity(maze: Maze, marked: Mask, wall: str) -> None:
    """Stop if the maze makes more sense with wall and floor exchanged, but for `marked` cells."""
    floor = OPPOSITES[wall]
    if _has_end_on_wall(maze):
        sign = f"a corner where the route would start or end is {wall}"
    elif _is_inside_out(maze, marked):
        sign = f"the border is {floor} and a way of {wall} leads through it"
    else:
        return
    raise MazeError(
        f"{sign}, so {floor} may be the wall; pass --wall {floor} if it is, or else --wall {wall}"
    )


def is_plain_grid(tiles: Mask) -> bool:
    """Whether 0s and 1s say by themselves that 1 is the wall, and that no row is missing."""
    maze = Maze.adopt(tiles)
    is_inverted = _has_end_on_wall(maze) or _is_inside_out(maze, np.zeros_like(tiles))
    return not is_inverted and not doubt_open_bottom(maze).notes


def _has_end_on_wall(maze: Maze) -> bool:
    """Whether the ends would be the corners, and those are both walls, as in "rat in a maze"."""
    tiles = maze.tiles
    start, goals = maze.marks
    if start or goals or not (tiles[0, 0] and tiles[-1, -1]):
        return False
    share = _wall_share(tiles)
    is_outer_wall = share >= _NEARLY_ALL_WALL or (
        tiles[0, -1] and tiles[-1, 0] and min(tiles.shape) > 2 and len(openings(tiles)) <= 2
    )
    return not is_outer_wall


def _is_inside_out(maze: Maze, marked: Mask) -> bool:
    tiles = maze.tiles
    if min(maze.shape) < 3 or 1 - _wall_share(tiles) < _MOSTLY_WALL:
        return False
    flipped = ~(tiles | marked)
    start, goals = maze.marks
    if any(flipped[end] for end in (start, *goals) if end):
        return False  # the caller has put an end on a 0
    gaps = len(openings(flipped))
    if start and goals:
        is_closed = not _wall_share(tiles)
    else:
        is_closed = gaps == 2 or (gaps < 2 and min(maze.shape) > 3 and not flipped[1, 1])
    if not is_closed:
        return False
    from wayout.search.solve import solve

    other = Maze(flipped).with_ends(start, goals or None)
    route = solve(other) if not flipped[other.start] and not flipped[other.goals[0]] else None
    return route is not None and route.steps > 1


def _wall_share(tiles: Mask) -> float:
    return float(np.concatenate([tiles[0], tiles[-1], tiles[1:-1, 0], tiles[1:-1, -1]]).mean())
