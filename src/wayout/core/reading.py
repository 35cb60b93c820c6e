"""A maze together with what its file gave besides."""

import math
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from wayout.core.ends import Ends
from wayout.core.grids import Cell, Floats
from wayout.core.maze import Maze
from wayout.core.picture import Picture, PictureError
from wayout.core.tilings import Square, shared_tiling, tiling_named
from wayout.errors import MazeError


class WorldFrame(NamedTuple):
    """Where a robot's map lies in the world."""

    resolution: float  # metres along the side of a cell
    origin: tuple[float, ...]  # x, y and yaw of the map's bottom left corner; yaw is anticlockwise

    @classmethod
    def checked(cls, resolution: Any, origin: Any) -> Self:
        try:
            frame = cls(float(resolution), tuple(map(float, origin)))
        except (TypeError, ValueError, OverflowError):
            frame = cls(0, ())
        if not (0 < frame.resolution < math.inf and np.isfinite(frame.origin).sum() == 3):
            raise MazeError("give a resolution above 0, and the origin as [x, y, yaw]")
        return frame

    @property
    def axes(self) -> Floats:
        """In the world, a step to the right and a step up."""
        cos, sin = math.cos(self.origin[2]), math.sin(self.origin[2])
        return np.array([[cos, sin], [-sin, cos]], np.float64) * self.resolution


class Reading(Maze):
    """A maze from a file, with the reader's notes and doubts, and the picture if it was one."""

    _notes: tuple[str, ...] = ()
    _doubt = ""
    _picture: Picture | None = None
    _frame: WorldFrame | None = None

    @property
    def notes(self) -> tuple[str, ...]:
        return self._notes

    @property
    def picture(self) -> Picture | None:
        return self._picture

    @property
    def ends(self) -> Ends:
        if self._doubt and not all(self.marks):
            raise (
                PictureError(self._doubt, self._picture)
                if self._picture
                else MazeError(self._doubt)
            )
        return super().ends

    @property
    def resolution(self) -> float:
        return self._frame.resolution if self._frame else super().resolution

    def to_cell(self, x: float, y: float) -> Cell:
        if not self._frame:
            return super().to_cell(x, y)
        (rows, cols), (_, origin) = self.shape, self._frame
        try:
            offset = float(x) - origin[0], float(y) - origin[1]
        except (TypeError, ValueError):
            raise MazeError(f"give x and y as numbers of metres, not {x!r} and {y!r}") from None
        # Rounding first keeps a point on the line between two cells from falling short of it.
        right, up = np.floor(np.linalg.solve(self._frame.axes.T, offset).round(9))
        if not (0 <= right < cols and 0 <= up < rows):
            corners = self.to_world([(rows - 0.5, -0.5), (-0.5, cols - 0.5)])
            span = " to ".join("({:.6g}, {:.6g})".format(*corner) for corner in corners)
            raise MazeError(f"({x}, {y}) is off the map, which spans {span}; give metres on it")
        return rows - 1 - int(up), int(right)

    def to_world(self, cells: ArrayLike) -> Floats:
        if not self._frame:
            return super().to_world(cells)
        try:
            rows, cols = np.atleast_2d(np.asarray(cells, np.float64)).T
        except (TypeError, ValueError):
            raise MazeError("give one (row, col), or a list of them") from None
        steps = np.column_stack([cols + 0.5, self.shape[0] - 0.5 - rows])
        return np.asarray(steps @ self._frame.axes + self._frame.origin[:2])

    def off_the_wall(self, cell: Cell, role: str) -> Cell:
        """In a picture, a point beside the floor stands for that floor."""
        if not self._picture:
            return super().off_the_wall(cell, role)
        if floor := self._picture.floor_near(self.tiles, cell):
            return floor
        raise MazeError(f"the {role} {cell} is on a wall or outside the maze; choose an open cell")

    def check_ends(self, start: Cell, goals: tuple[Cell, ...]) -> None:
        if self._picture:
            self._picture.check(self.tiles, start, goals)

    def _how_to_set_wall(self, value: int) -> str:
        return f"read it with wall={value} (--wall {value})"

    def _known_ends(self) -> tuple[Cell | None, frozenset[Cell]]:
        start, goals = self.marks
        return (start, frozenset(goals)) if self._doubt else super()._known_ends()


def annotated(
    maze: Maze,
    *notes: str,
    doubt: str = "",
    picture: Picture | None = None,
    frame: WorldFrame | None = None,
) -> Maze:
    """The maze with more of what its reader knows.

    `notes` say what the reader chose. `doubt` is the error for anyone who needs an end that
    is not marked, where the usual choice of ends would be a guess.
    """
    known = {"_notes": maze.notes + notes, "_doubt": doubt, "_picture": picture, "_frame": frame}
    reading = Reading.__new__(Reading)
    reading.__setstate__(maze.__getstate__() | {name: v for name, v in known.items() if v})
    return reading


def retiled(maze: Maze, name: str | None, wrap: bool) -> Maze:
    """The maze with the tiling and the wrapping that its file could not give."""
    old = maze.tiling
    kind, wrap = tiling_named(name or old), wrap or old.wrap
    if (kind, wrap) == (type(old), old.wrap):
        return maze
    if kind is not type(old):
        if maze.thin or type(old) is not Square:
            raise MazeError(
                f"--tiling {kind.name} needs a plain grid of tiles, but this is "
                f"a {old.name} maze{' with thin walls' * maze.thin}; leave it out"
            )
        if len(kind.axes) != len(old.axes):
            raise MazeError(
                f"--tiling {kind.name} needs a 3-D array, but this is flat; leave it out"
            )
    fields: dict[str, Any] = {"_tiling": shared_tiling(kind.name, maze.shape, wrap)}
    if kind is not type(old):
        fields["_moves"] = None
    if maze.is_lattice:
        fields["_tiles"] = Maze.from_lattice(maze.tiles, wrap=wrap).tiles
    if maze.water:
        fields["_water"] = retiled(maze.water, name, wrap)
    maze = maze._changed(**fields)
    return maze if maze.outside is None else maze.with_cells(maze.blocked, maze.costs)


def doubt_of(maze: Maze) -> str:
    """Why a maze's unmarked ends must not be guessed; empty if they may be."""
    return maze._doubt if isinstance(maze, Reading) else ""


def frame_of(maze: Maze) -> WorldFrame | None:
    """Where a maze lies in the world, if it is a robot's map."""
    return maze._frame if isinstance(maze, Reading) else None


def picture_of(maze: Maze) -> Picture | None:
    """The picture that a maze was read from, if any."""
    return maze.picture if isinstance(maze, Reading) else None
