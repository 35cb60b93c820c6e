"""The file that a command is given, with the options that say how to read it."""

import re
import sys
from pathlib import Path
from typing import Any, NamedTuple

from wayout.cli import console
from wayout.core.graph import Graph
from wayout.core.grids import Cell, Link
from wayout.core.maze import Maze
from wayout.core.reading import picture_of
from wayout.errors import MazeError
from wayout.formats import read

Point = tuple[float, float]  # x and y in metres


class Source(NamedTuple):
    """The ends are as typed, since only the file shows whether they are cells or nodes."""

    file: str
    start: str | None
    goal: tuple[str, ...]
    start_point: Point | None
    goal_points: tuple[Point, ...]
    links: tuple[Link, ...]
    reading: dict[str, Any]  # the other options of `wayout.read`

    def load(self, output: Path | None = None) -> Maze:
        """Read the maze, and say what had to be chosen. `output` must not be the same file."""
        found = self.load_any(output)
        if isinstance(found, Graph):
            raise MazeError("the file holds a graph, but this needs a maze of cells")
        return found

    def load_any(self, output: Path | None = None) -> Maze | Graph[Any]:
        """As `load`, but the file may hold a graph."""
        if output and self._is(output):
            raise MazeError(f"{output} is the input, and would be lost; give -o another name")
        if self.file == "-" and sys.stdin is None:
            raise MazeError("standard input is closed; give a file")
        if (self.start and self.start_point) or (self.goal and self.goal_points):
            raise MazeError("an end is given both as a cell and in metres; give one")
        found = self._read()
        if isinstance(found, Graph):
            if self.links or self.start_point or self.goal_points:
                raise MazeError("--link, --from and --to cannot apply to a graph; leave them out")
            return found
        for note in found.notes:
            console.note(note)
        start = self.start_point and found.to_cell(*self.start_point)
        maze = found.with_ends(start, self.goals_in(found) if self.goal_points else None)
        return maze.with_links(self.links) if self.links else maze

    def goals_in(self, maze: Maze) -> list[Cell]:
        """The goals that the options give, though they may lie on walls."""
        return [*map(cell, self.goal), *(maze.to_cell(*point) for point in self.goal_points)]

    def ends_in(self, maze: Maze | Graph[Any]) -> tuple[Any, list[Any]]:
        """The start and the goals: cells, or the nodes of a graph."""
        if isinstance(maze, Maze):
            note_ends(maze)
            return maze.start, list(maze.goals)
        if not self.goal:
            raise MazeError("a graph has no ends of its own; name nodes with --start and --goal")
        return node(maze, self.start), [node(maze, name) for name in self.goal]

    def _read(self) -> Maze | Any:
        file = sys.stdin.buffer if self.file == "-" else self.file
        names = [end for end in (self.start, *self.goal) if end is not None and not _numbers(end)]
        if not names:
            start, goal = cell(self.start) if self.start else None, [*map(cell, self.goal)] or None
            return read(file, start=start, goal=goal, **self.reading)
        as_graph: dict[str, Any] = self.reading | {"graph": True}
        try:
            return read(file, **as_graph)
        except MazeError as error:
            raise MazeError(f"{_no_cell(names[0])}. If that is a node: {error}") from None

    def _is(self, path: Path) -> bool:
        try:
            return path.is_file() and path.samefile("/dev/stdin" if self.file == "-" else self.file)
        except OSError:
            return False


def as_cells(maze: Maze) -> Maze:
    """A drawing or a photo as its cells, with a note. Any other maze stays as it is."""
    if not (picture := picture_of(maze)) or picture.is_bitmap:
        return maze
    from wayout.pictures.cells import in_cells

    maze = in_cells(maze)
    console.note(maze.notes[-1])
    return maze


def note_ends(maze: Maze) -> None:
    """Say where the ends were taken to be, unless both are marked."""
    start, goals, why = maze.ends
    if why:
        others = f" and {len(goals) - 1} more" if len(goals) > 1 else ""
        console.note(f"{why}, from {start} to {goals[0]}{others}")


def cell(text: str) -> Cell:
    """A position typed as `3,4`, or with a floor as `1,3,4`; brackets and spaces do no harm."""
    if not (numbers := _numbers(text)):
        raise MazeError(_no_cell(text))
    return numbers


def node(graph: Graph[Any], name: str | None) -> Any:
    """The node that is typed so, though it may be a number or a tuple of numbers."""
    if name is None:
        raise MazeError("a graph has no start of its own; name a node with --start")
    if name in graph.numbers:
        return name
    numbers = _numbers(name)
    return next((one for one in graph.nodes if str(one) == name or one == numbers), name)


def _numbers(text: str) -> Cell:
    is_cell = re.fullmatch(r"[\s(\[]*+-?\d{1,12}(?:[\s,;]++-?\d{1,12}){1,2}[\s)\]]*", text)
    return tuple(map(int, re.findall(r"-?\d+", text))) if is_cell else ()


def _no_cell(text: str) -> str:
    metres = " (metres go in --from and --to)" if re.search(r"\d\.\d", text) else ""
    return f"give a row and a column, such as 3,4, not {text!r}{metres}"
