"""A maze together with what its file gave besides."""

from typing import Any

from wayout.core.ends import Ends
from wayout.core.grids import Cell
from wayout.core.maze import Maze
from wayout.core.picture import Picture
from wayout.errors import MazeError


class Reading(Maze):
    """A maze from a file, with the reader's notes and doubts, and the picture if it was one."""

    _notes: tuple[str, ...] = ()
    _doubt = ""
    _picture: Picture | None = None

    @property
    def notes(self) -> tuple[str, ...]:
        return self._notes

    @property
    def picture(self) -> Picture | None:
        return self._picture

    @property
    def ends(self) -> Ends:
        if self._doubt and not all(self.marks):
            raise MazeError(self._doubt)
        return super().ends

    def off_the_wall(self, cell: Cell, role: str) -> Cell:
        """In a picture, a point beside the floor stands for that floor."""
        if not self._picture:
            return super().off_the_wall(cell, role)
        if floor := self._picture.floor_near(self.tiles, cell):
            return floor
        raise MazeError(f"the {role} {cell} is on a wall or outside the maze; choose an open cell")

    def _how_to_set_wall(self, value: int) -> str:
        return f"read it with wall={value} (--wall {value})"

    def _known_ends(self) -> tuple[Cell | None, frozenset[Cell]]:
        start, goals = self.marks
        return (start, frozenset(goals)) if self._doubt else super()._known_ends()


def annotated(maze: Maze, *notes: str, doubt: str = "", picture: Picture | None = None) -> Maze:
    """The maze with more of what its reader knows.

    `notes` say what the reader chose. `doubt` is the error for anyone who needs an end that
    is not marked, where the usual choice of ends would be a guess.
    """
    known: dict[str, Any] = {"_notes": maze.notes + notes, "_doubt": doubt, "_picture": picture}
    reading = Reading.__new__(Reading)
    reading.__setstate__(maze.__getstate__() | {name: v for name, v in known.items() if v})
    return reading


def picture_of(maze: Maze) -> Picture | None:
    """The picture that a maze was read from, if any."""
    return maze.picture if isinstance(maze, Reading) else None
