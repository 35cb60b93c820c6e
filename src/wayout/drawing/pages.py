"""Figures on pages of PDF. Lengths are in points, and y runs down from the top of the page."""

import io
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pydyf
from numpy.typing import ArrayLike

from wayout.core.maze import Maze
from wayout.drawing import palette
from wayout.drawing.figure import DISC, Label, Shape, Spot, Stroke
from wayout.drawing.lines import Lines, turned
from wayout.drawing.marks import Shown
from wayout.drawing.vector import PITCH, Figure, figure_of, spelled

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
MARGIN = 42.0  # 15 mm, which every printer reaches

_LARGEST_CELL = 56.0  # 20 mm; a tiny maze need not fill the page
_DIGIT_WIDTH = 0.556  # in Helvetica, as a share of the type size

# The columns are the x and y of the tail, of a curve's two control points, and of the head.
_PATHS = [
    (move + text, ("xx" if move else "--") + columns)
    for move in ("", "%s %s m ")
    for text, columns in (("%s %s l\n", "----xx"), ("%s %s %s %s %s %s c\n", "xxxxxx"))
]


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float


class Page:
    """A sheet of paper, and what has been put on it."""

    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = width, height
        self.content = pydyf.Stream(compress=True)
        self.content.set_matrix(1, 0, 0, -1, 0, height)

    def add_figure(self, figure: Figure, box: Box) -> Box:
        """Fit a figure into the middle of a box, and return the part that it takes."""
        scale = min(box.width / figure.width, box.height / figure.height, _LARGEST_CELL / PITCH)
        width, height = scale * figure.width, scale * figure.height
        left, top = box.left + (box.width - width) / 2, box.top + (box.height - height) / 2
        self.content.push_state()
        self.content.stream.append(f"{scale:.10f} 0 0 {scale:.10f} {left:f} {top:f} cm")
        if figure.ground != palette.PAPER:
            self._set_colour(figure.ground)
            self.content.rectangle(0, 0, figure.width, figure.height)
            self.content.fill()
        for shape in figure.shapes:
            self.add(shape)
        self.content.pop_state()
        return Box(left, top, width, height)

    def add_number(self, number: int, middle: float, y: float, size: float) -> None:
        text = str(number)
        self.add(Label(text, middle - len(text) * _DIGIT_WIDTH * size / 2, y, size))

    def add(self, shape: Shape) -> None:
        content = self.content
        if isinstance(shape, Label):
            self._set_colour(palette.WALL)
            content.begin_text()
            content.set_font_size("Sans", shape.size)
            content.set_text_matrix(1, 0, 0, -1, shape.x, shape.y)
            content.show_text_string(shape.text)
            content.end_text()
            return
        self._set_colour(shape.colour)
        if isinstance(shape, Stroke):
            content.set_line_width(shape.width)
            content.set_line_cap(int(shape.is_round))
            content.set_line_join(int(shape.is_round))
            content.stream.append(_path(shape.lines))
            content.fill_and_stroke() if shape.is_filled else content.stroke()
        elif len(shape.centres):
            content.stream.append(_path(_outlines(shape)))
            content.fill()

    def _set_colour(self, colour: palette.Colour) -> None:
        for stroke in (False, True):
            self.content.set_color_rgb(*(part / 255 for part in colour), stroke)


def pdf(maze: Maze, route: Shown = None, *, distances: ArrayLike | None = None) -> bytes:
    """The maze as a PDF of one A4 page, which is turned sideways for a wide maze."""
    figure = figure_of(maze, route, distances)
    is_wide = figure.width > 1.2 * figure.height
    page = Page(*PAPERS["a4"][:: -1 if is_wide else 1])
    page.add_figure(figure, Box(MARGIN, MARGIN, page.width - 2 * MARGIN, page.height - 2 * MARGIN))
    return document([page], f"A maze of {' by '.join(map(str, maze.shape))} cells")


def document(pages: Iterable[Page], title: str) -> bytes:
    """The pages as one file."""
    whole = pydyf.PDF()
    whole.info["Title"] = pydyf.String(title)
    # Every viewer and printer has Helvetica, so the file need not hold it.
    font = pydyf.Dictionary({"Type": "/Font", "Subtype": "/Type1", "BaseFont": "/Helvetica"})
    whole.add_object(font)
    for page in pages:
        whole.add_object(page.content)
        entries = {
            "Type": "/Page",
            "Parent": whole.pages.reference,
            "MediaBox": pydyf.Array([0, 0, page.width, page.height]),
            "Contents": page.content.reference,
            "Resources": pydyf.Dictionary({"Font": pydyf.Dictionary({"Sans": font.reference})}),
        }
        whole.add_page(pydyf.Dictionary(entries))
    file = io.BytesIO()
    whole.write(file)
    return file.getvalue()


def _outlines(spots: Spot) -> Lines:
    """Four sides round each centre, which bend into a circle for a disc."""
    corners = spots.radius * np.array([(1, 0), (0, 1), (-1, 0), (0, -1), (1, 0)])
    sides = Lines.through(spots.centres[:, None] + corners)
    return sides._replace(radii=sides.radii + spots.radius * (spots.corners == DISC))


def _path(lines: Lines) -> str:
    """PDF has no arcs. Each is the usual Bézier curve, which is true to 1 part in 3,000."""
    tails, heads, radii = lines
    controls = [tails, heads]
    if radii.any():
        angles = lines.angles
        handles = (heads - tails) / (3 * np.cos(angles / 4) ** 2)[:, None]
        controls = [tails + turned(handles, -angles / 2), heads - turned(handles, angles / 2)]
    return spelled(_PATHS, (radii != 0) + 2 * lines.breaks, np.hstack([tails, *controls, heads]))
