"""Pictures whose corridors are wider than a pixel: screenshots, drawings and photos."""

from dataclasses import replace

import numpy as np
from PIL import Image

from wayout.core.grids import Cell
from wayout.core.maze import Maze
from wayout.core.picture import Picture
from wayout.core.reading import annotated
from wayout.errors import MazeError
from wayout.pictures.candidates import candidates
from wayout.pictures.choice import MOST_OPENINGS, Candidate
from wayout.pictures.likeliest import SOUND, likeliest
from wayout.pictures.shapes import Numbers, Pieces, border, thick_parts
from wayout.pictures.survey import Survey

_AMPLE = 100  # corridors' length of wall, which a picture of something else hardly shows


def read_drawing(image: Image.Image, dark: bool | None) -> tuple[Maze, list[Candidate]]:
    """The maze without its ends, and the candidates for them."""
    survey, pixels, scale = likeliest(image if image.mode == "RGB" else image.convert("RGB"), dark)
    if survey is None:
        raise MazeError(
            "no maze was found in the picture; crop it to the maze, or say which its walls are "
            "with --wall dark or --wall light"
        )
    if _lacks_outer_wall(survey):
        survey = replace(survey, floor=~survey.ink, openings=[])
    found = candidates(survey, pixels)
    floor = survey.floor.copy()
    for dot in survey.dots:
        if any((dot == one.cell).all(axis=1).any() for one in found):
            floor[tuple(dot.T)] = True

    def enlarged(cell: Cell) -> Cell:
        row, col = (index * scale + scale // 2 for index in cell)
        return min(row, image.height - 1), min(col, image.width - 1)

    walls = (~floor).repeat(scale, 1).repeat(scale, 0)[: image.height, : image.width]
    corridor, wall = (width * scale for width in survey.widths)
    maze = annotated(
        Maze(walls).with_moves(8),
        f"read the walls as {'dark' if survey.dark else 'light'}, "
        f"with corridors about {corridor:.0f} pixels wide",
        picture=Picture(image, corridor, wall, tuple(map(enlarged, survey.openings))),
    )
    rooms = Pieces(floor, diagonals=False).labels
    found = _without_trimmings(found, rooms)
    found = [one._replace(cell=enlarged(one.cell), room=rooms[one.cell]) for one in found]
    is_cluttered = survey.share < SOUND and len(found) > MOST_OPENINGS
    if (is_cluttered or _is_unlike_a_maze(survey)) and sorted(one.signal for one in found) != [
        -1,
        1,
    ]:
        found = [one._replace(is_chance=True) for one in found]
    return maze, found


def _is_unlike_a_maze(survey: Survey) -> bool:
    """Whether there is little corridor, and that in pieces or amid open space, as in a chart."""
    if survey.length > _AMPLE * survey.widths.pitch:
        return False
    halls = thick_parts(survey.floor, 2 * survey.widths.corridor)
    return bool(survey.share < SOUND or halls.sum() > 0.3 * survey.floor.sum())


def _without_trimmings(found: list[Candidate], rooms: Numbers) -> list[Candidate]:
    """Beside two marks on the main floor, those shut off from it are a legend or buttons."""
    if len(found) <= 2:
        return found
    main = np.bincount(rooms[rooms > 0]).argmax()
    kept = [one for one in found if one.is_opening or rooms[one.cell] == main]
    return kept if len(kept) == 2 and all(one.colour for one in kept) else found


def _lacks_outer_wall(survey: Survey) -> bool:
    """Whether the maze fills the picture and runs off it all round, as a game's map may."""
    leaky = len(survey.openings) > MOST_OPENINGS or survey.share < SOUND
    crossings = np.count_nonzero(np.diff(border(survey.ink))) / 2
    return bool(leaky and crossings > 2 * MOST_OPENINGS and survey.outside.mean() < 0.5)
