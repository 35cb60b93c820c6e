"""Choose the ends among the marks and openings that a picture shows, or say why not."""

import math
from collections.abc import Sequence

from wayout.core.maze import Maze
from wayout.core.picture import Candidate, Picture
from wayout.core.reading import annotated
from wayout.pictures import thresholds

SEE = "see what was understood with 'wayout convert PICTURE -o seen.png'"

_REMEDY = "pass --start ROW,COL and --goal ROW,COL"
_LISTED = 8  # candidates of one kind in a message


def likeliest_ends(candidates: Sequence[Candidate]) -> list[Candidate]:
    """The start and the goal, or the only end; none where there is more than one good answer."""
    within = [one for one in candidates if one.kind != "outer mark"]
    clear = [one for one in within if not one.is_faint and one.kind != "centre"]
    places = [one for one in within if one.kind != "mark" or not one.is_faint]
    outer = [one for one in candidates if one.kind == "outer mark"]
    if outer and _are_signals(pair := outer + _marked(clear)):
        ends = pair if is_entered_from_outside(candidates) else []
    elif len(clear) >= 2:
        ends = _two_of(clear)
        # Where dull marks lie all around, it is chance that two openings have one.
        if len(clear) > 2 and len(outer) >= thresholds.DECORATION and not any(map(_is_vivid, ends)):
            ends = [] if _marked(ends) else ends
    elif any(one.kind == "centre" for one in places):  # a faint mark may be the goal instead
        ends = within if len(within) == 2 else clear
    else:  # among many faint marks, one that is a little plainer means nothing
        is_noisy = len(within) - len(places) >= thresholds.DECORATION
        # A thin place in the outer wall is an exit only where the entrance is an opening too.
        is_alike = all(one.kind == "opening" for one in places)
        # Nor is it if it is bare and the only one, and a coloured caption stands somewhere else.
        guessed = [one.colour for one in places if one.is_faint]
        is_belied = guessed == [None] and any(map(_is_vivid, outer))
        ends = places if len(places) == 2 and is_alike and not (is_noisy or is_belied) else clear
        # One plain spot of colour makes it likely that the only other one is meant too.
        vivid = [one for one in _marked(within) if _is_vivid(one)]
        if len(ends) == 1 and len(vivid) == 2 and ends[0] in vivid and not is_noisy:
            ends = ends if _are_alike(vivid) else vivid
    return sorted(ends, key=lambda one: (one.kind == "centre", one.signal + one.heading, one.cell))


def is_entered_from_outside(candidates: Sequence[Candidate]) -> bool:
    """Whether a green and a red mark lie on the two sides of an outer wall with an opening."""
    clear = [one for one in candidates if not one.is_faint]
    return {one.kind for one in clear} == {"mark", "opening", "outer mark"} and _are_signals(
        _marked(clear)
    )


def _two_of(candidates: list[Candidate]) -> list[Candidate]:
    openings = [one for one in candidates if one.kind == "opening"]
    marked = _marked(candidates)
    if len(candidates) == 2:
        return candidates
    if len(marked) == 2 and (_are_signals(marked) or len(openings) <= 3):
        # Two spots of one colour say less than two bare openings do.
        if _are_alike(marked) and len(openings) - len(_marked(openings)) > 1:
            return []
        return marked
    if len(pair := _marked(openings)) == 2:  # a third mark may be an end, unless these two match
        is_match = _are_signals(pair) or _are_alike(pair)
        return pair if is_match or len(marked) != 3 else []
    if len(openings) == 2 and len(marked) >= thresholds.DECORATION:
        return openings
    return []


def _marked(candidates: list[Candidate]) -> list[Candidate]:
    return [one for one in candidates if one.colour]


def _are_signals(pair: list[Candidate]) -> bool:
    return sorted(one.signal for one in pair) == [-1, 1]


def _is_vivid(one: Candidate) -> bool:
    return max(colour := one.colour or (0,)) - min(colour) > 2 * thresholds.TINT


def _are_alike(pair: list[Candidate]) -> bool:
    return math.dist(*(one.colour or () for one in pair)) < thresholds.TINT


def with_ends(maze: Maze, picture: Picture) -> Maze:
    """The maze with the ends that it lacks or, unless the choice is plain, with a doubt."""
    start, goals = maze.marks
    if start and goals:
        return maze
    # An end that the caller gave stands for the candidate beside it.
    ends = likeliest_ends(picture.candidates)
    given, near = [start] if start else goals, picture.doorstep / 2
    free = [end for end in ends if all(math.dist(end.cell, cell) > near for cell in given)]
    if len(free) < (1 if given else 2):
        return annotated(maze, doubt=_doubt(picture.candidates))
    if given:
        end = free[-1] if start else free[0]
        note = f"took the {end.kind} as the {'goal' if start else 'start'}"
        return annotated(maze.with_ends(start or end.cell, goals or end.cell), note)
    first, last = (end.kind for end in free)
    both = f"{first} and the {last}" if first != last else f"two {first}s"
    return annotated(maze.with_ends(free[0].cell, free[1].cell), f"took the {both} as the ends")


def _doubt(candidates: Sequence[Candidate]) -> str:
    openings = _listed([one for one in candidates if one.kind == "opening"], "opening")
    marks = _listed([one for one in candidates if one.kind.endswith("mark")], "mark")
    return (
        f"cannot tell where the ends are: the picture shows {openings} and {marks}; "
        f"{_REMEDY}, and to read them off, {SEE}"
    )


def _listed(candidates: list[Candidate], noun: str) -> str:
    count = len(candidates)
    if not count:
        return f"no {noun}"
    places = ["{},{}".format(*one.cell) for one in candidates[:_LISTED]] + ["…"] * (count > _LISTED)
    return f"{count} {noun}{'s' * (count > 1)} (at {' '.join(places)})"
