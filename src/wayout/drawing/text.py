"""A maze as plain text, drawn on a canvas: an array with the code of each character."""

import sys
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wayout.core.grids import Floats
from wayout.core.maze import Maze
from wayout.core.route import Route
from wayout.drawing.marks import Marks, marks_of
from wayout.drawing.shading import cost_levels

Canvas = NDArray[np.unsignedinteger[Any]]
Style = Literal["box", "ascii"]

# A post is indexed by the walls that meet at it: 1 right, 2 down, 4 left, 8 up.
# After the posts come the wall across and the wall down.
_WALLS = {"box": "·╶╷┌╴─┐┬╵└│├┘┴┤┼─│", "ascii": "+" * 16 + "-|"}
_CHEAP_TO_DEAR = ".,:;=%@"


def plain_text(maze: Maze, route: Route | None = None, style: Style | None = None) -> str:
    """What `print(maze)` shows: thin walls as lines, other walls as `#`, and costs.

    By default the lines are box drawing, unless standard output could not print that.
    """
    if style is None:
        encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
        style = "box" if encoding.lower().startswith("utf") else "ascii"
    canvas = wall_canvas(maze, style) if maze.thin else _tile_canvas(maze)
    if maze.costs is not None:
        cells = canvas[1::2, 2::4] if maze.thin else canvas
        np.copyto(cells, _cost_symbols(maze.costs), where=~maze.blocked)
    return _marked(canvas, marks_of(maze, route), (2, 4) if maze.thin else (1, 1))


def wall_drawing(maze: Maze, route: Route | None = None, style: Style = "box") -> str:
    """A thin-wall maze in box drawing or as `+---+`, with S, G and `*` for the route.

    A cell is three characters wide, and `###` if it cannot be entered. No newline ends the text.
    """
    return _marked(wall_canvas(maze, style), marks_of(maze, route), (2, 4))


def tile_text(maze: Maze, route: Route | None = None) -> str:
    """One character for each tile: `#`, `.`, S, G and `*` for the route. No newline ends it."""
    return _marked(_tile_canvas(maze), marks_of(maze, route), (2, 2) if maze.thin else (1, 1))


def wall_canvas(maze: Maze, style: Style) -> Canvas:
    """The thin walls alone. The middle of cell (r, c) is at (2r + 1, 4c + 2)."""
    glyphs = codes(_WALLS[style])
    across, down = maze.tiles[::2, 1::2].view(np.uint8), maze.tiles[1::2, ::2].view(np.uint8)
    posts = np.zeros((across.shape[0], down.shape[1]), dtype=np.uint8)
    posts[:, :-1] += across
    posts[:-1] += 2 * down
    posts[:, 1:] += 4 * across
    posts[1:] += 8 * down

    rows, cols = maze.shape
    canvas = np.empty((2 * rows + 1, 4 * cols + 1), dtype=glyphs.dtype)
    canvas[::2, ::4] = glyphs[posts]
    canvas[1::2, ::4] = _either(down, glyphs[17], " ")
    between_posts = _either(maze.tiles[:, 1::2], glyphs[16], " ")
    between_posts[1::2][maze.blocked] = ord("#")
    for column in (1, 2, 3):
        canvas[:, column::4] = between_posts
    return canvas


def codes(characters: str) -> Canvas:
    """The characters' codes, in one byte each if they are ASCII."""
    return np.array(list(map(ord, characters)), dtype="u1" if characters.isascii() else "<u2")


def to_text(canvas: Canvas) -> str:
    """The rows of a canvas as lines."""
    lines = np.full((len(canvas), canvas.shape[1] + 1), ord("\n"), dtype=canvas.dtype)
    lines[:, :-1] = canvas
    return str(lines.ravel()[:-1].data, "ascii" if canvas.itemsize == 1 else "utf-16-le")


def places(cells: ArrayLike, pitch: tuple[int, int]) -> NDArray[np.intp]:
    """The lines and the columns of the cells' middles, where a cell takes `pitch` of each."""
    step = np.array(pitch)[:, None]
    middles: NDArray[np.intp] = np.array(cells, dtype=np.intp).reshape(-1, 2).T * step + step // 2
    return middles


def _tile_canvas(maze: Maze) -> Canvas:
    return _either(maze.tiles, np.uint8(ord("#")), ".")


def _either(mask: NDArray[Any], code: np.unsignedinteger[Any], otherwise: str) -> Canvas:
    """As `np.where`, but without its branch, which a maze's walls make unpredictable."""
    canvas: Canvas = mask * (code ^ ord(otherwise))
    canvas ^= ord(otherwise)
    return canvas


def _cost_symbols(costs: Floats) -> Canvas:
    """The costs themselves if each is one digit, else ever denser characters."""
    digits = np.minimum(costs, 9).astype(np.uint8)
    if ((digits == costs) | (costs == np.inf)).all():
        return digits + np.uint8(ord("0"))
    return codes("#" + _CHEAP_TO_DEAR)[cost_levels(costs, len(_CHEAP_TO_DEAR))]


def _marked(canvas: Canvas, marks: Marks, pitch: tuple[int, int]) -> str:
    trail = places(marks.cells, pitch)
    canvas[tuple(trail)] = ord("*")
    if pitch != (1, 1):
        # The gaps between cells too, but not the post that a diagonal step passes.
        straight = (np.diff(trail) == 0).any(axis=0)
        canvas[tuple((trail[:, :-1] + trail[:, 1:])[:, straight] // 2)] = ord("*")
    canvas[tuple(places(marks.goals, pitch))] = ord("G")
    canvas[tuple(places(marks.starts, pitch))] = ord("S")
    return to_text(canvas)
