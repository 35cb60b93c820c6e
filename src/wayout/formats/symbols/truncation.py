"""Notice a maze that has lost its last rows, as when a file is copied only in part."""

from collections.abc import Sequence

from wayout.core.ends import openings
from wayout.core.maze import Maze
from wayout.core.reading import annotated
from wayout.errors import MazeError
from wayout.formats.symbols.legend import FLOORS

_MOSTLY = 0.75


def check_last_row(upper: Sequence[str], last: str, line: int) -> None:
    """Stop where rows of tiles under a solid wall are all of one length, but the last."""
    if len(upper) < 2 or not upper[0]:
        return
    wall, width = upper[0][0], len(upper[0])
    is_walled = upper[0].count(wall) >= _MOSTLY * width and wall not in FLOORS
    is_short = 0 < len(last) < _MOSTLY * width - 1
    if is_short and is_walled and all(len(row) == width for row in upper):
        raise MazeError(f"line {line} ends early, as if the file were cut short; complete the row")


def doubt_open_bottom(maze: Maze) -> Maze:
    """Keep the gaps along the bottom from passing for exits, where the other sides are walls."""
    tiles = maze.tiles
    if len(tiles) < 4 or not (tiles[0, 0] and tiles[0, -1] and tiles[-1, 0] and tiles[-1, -1]):
        return maze
    if tiles[-1].all() or tiles[0].mean() < _MOSTLY:
        return maze
    gaps = openings(tiles)
    below = sum(row == len(tiles) - 1 for row, _ in gaps)
    # One gap is an exit. Two may be the entrance and the exit, if nothing else is.
    doors = 2 if len(gaps) == below and maze.marks[0] is None else 1
    if len(gaps) - below > 1 or below <= doors:
        return maze
    note = "the bottom has no outer wall, as if the file were cut short"
    return annotated(maze, note, doubt=f"{note}; complete it, or give --start and --goal")
