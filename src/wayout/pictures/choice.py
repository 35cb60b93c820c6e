"""Choose the ends among the marks and openings that a picture shows, or say why not."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from wayout.core.grids import Cell
from wayout.core.maze import Maze
from wayout.core.reading import annotated, picture_of

MOST_OPENINGS = 4  # with more, the outer wall is missing or misread

_REMEDY = "pass --start ROW,COL and --goal ROW,COL, in pixels from the top left"
_LISTED = 8  # candidates of one kind in a message
_DECORATION = 4  # so many marks are no ends


class Candidate(NamedTuple):
    """A place that may be an end."""

    cell: Cell
    is_opening: bool
    colour: Sequence[float] | None = None  # of the dot, arrow or caption that marks it
    heading: int = 0  # of an arrow at the opening: -1 for in, 1 for out
    hides_walls: bool = False
    is_chance: bool = False  # in a picture that may show no maze at all
    room: int = 0  # which connected part of the floor it is in, where that may be misread

    @property
    def signal(self) -> int:
        """-1 for green, which means go, 1 for red, which means stop, and else 0."""
        red, green, blue = self.colour or (0, 0, 0)
        return (red > max(green, blue) + 40) - (green > max(red, blue) + 20)


def with_chosen_ends(maze: Maze, candidates: list[Candidate]) -> Maze:
    """The maze with the ends that it lacks or, unless the choice is plain, with a doubt."""
    start, goals = maze.marks
    given = [start, *goals] if start else list(goals)
    if start and goals:
        return maze
    candidates = sorted(candidates, key=lambda one: (one.signal + one.heading, one.cell))
    ends = _likeliest(candidates)
    # An end that the caller gave stands for the candidate beside it.
    near = picture.doorstep / 2 if (picture := picture_of(maze)) else 0
    free = [end for end in ends if all(math.dist(end.cell, cell) > near for cell in given)]
    if len(free) < (1 if given else 2):
        return annotated(maze, doubt=_doubt(candidates))
    if covering := [end.cell for end in free if end.hides_walls]:
        marks = _listed(covering, "mark")
        return annotated(maze, doubt=f"walls are hidden under {marks}; make the marks smaller")
    if given:
        end = free[-1] if start else free[0]
        note = f"took {_name(end)} as the {'goal' if start else 'start'}"
        return annotated(maze.with_ends(start or end.cell, goals or end.cell), note)
    if free[0].room != free[1].room:
        ends_at = _listed([end.cell for end in free], "end")
        return annotated(
            maze,
            doubt=f"as the walls were read, nothing joins the {ends_at}; see how with "
            f"'wayout convert PICTURE -o seen.png', and if that is right, {_REMEDY}",
        )
    if free[0].is_chance:
        return annotated(maze, doubt=f"this hardly looks like a maze; {_doubt(candidates)}")
    first, last = map(_name, free)
    both = f"{first} and {last}" if first != last else f"the two {first.removeprefix('the ')}s"
    return annotated(maze.with_ends(free[0].cell, free[1].cell), f"took {both} as the ends")


def _likeliest(candidates: list[Candidate]) -> list[Candidate]:
    """Two ends at most; none where there is more than one good answer."""
    if len(candidates) <= 2:
        return candidates
    marked = [one for one in candidates if one.colour]
    openings = [one for one in candidates if one.is_opening]
    both = [one for one in marked if one.is_opening]
    if len(openings) > MOST_OPENINGS:
        return []
    if [one.signal for one in marked] == [-1, 1] or (len(marked) == 2 and len(openings) < 2):
        return marked
    if len(both) == 2:
        return both
    if len(openings) == 2 and len(marked) >= _DECORATION:
        return openings
    return []


def _name(end: Candidate) -> str:
    return "the opening" if end.is_opening else "the mark"


def _doubt(candidates: list[Candidate]) -> str:
    openings = _listed([one.cell for one in candidates if one.is_opening], "opening")
    marks = _listed([one.cell for one in candidates if not one.is_opening], "mark")
    return f"cannot tell where the ends are: the picture shows {openings} and {marks}; {_REMEDY}"


def _listed(cells: list[Cell], noun: str) -> str:
    if not cells:
        return f"no {noun}"
    places = [f"{row},{col}" for row, col in cells[:_LISTED]] + ["…"] * (len(cells) > _LISTED)
    return f"{len(cells)} {noun}{'s' * (len(cells) > 1)} (at {' '.join(places)})"
