"""A maze as plain text, drawn on a canvas: an array with the code of each character."""

import sys
from collections.abc import Iterator
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wayout.core.ends import outer_sides
from wayout.core.grids import Floats, Mask, lattice_of
from wayout.core.maze import Maze
from wayout.core.route import Route
from wayout.core.tilings import Cube, Hex, Round, Square, Triangle
from wayout.drawing import palette
from wayout.drawing.marks import Marks, Shown, marks_of
from wayout.drawing.shading import cost_levels
from wayout.drawing.walls import ABOVE, BELOW, drawn_tiles, drawn_walls, solid_cells, stairs_of
from wayout.errors import MazeError

Canvas = NDArray[np.unsignedinteger[Any]]
Style = Literal["box", "ascii"]
Pitch = tuple[int, int]  # the lines and the columns from one cell to the next

# A post is indexed by the walls that meet at it: 1 right, 2 down, 4 left, 8 up.
# After the posts come the wall across and the wall down.
_WALLS = {"box": "·╶╷┌╴─┐┬╵└│├┘┴┤┼─│", "ascii": "+" * 16 + "-|"}
_CHEAP_TO_DEAR = ".,:;=%@"

# For each side of a cell: how far down and across from its middle the wall begins, and its text.
_HEXAGON = (0, 2, "|"), (1, 1, "/"), (1, -1, "\\"), (0, -2, "|"), (-1, -1, "/"), (-1, 1, "\\")
_POINTING_UP = (0, 1, "\\"), (1, -1, "---"), (0, -1, "/"), (0, 0, "")
_POINTING_DOWN = (0, 1, "/"), (0, 0, ""), (0, -1, "\\"), (-1, -1, "---")

_STAIRS = {ABOVE: "^", BELOW: "v"}


def plain_text(maze: Maze, route: Shown = None, style: Style | None = None) -> str:
    """What `print(maze)` shows: thin walls as lines, other walls as `#`, and costs.

    By default the lines are box drawing, unless standard output could not print that.
    """
    if style is None:
        encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
        style = "box" if encoding.lower().startswith("utf") else "ascii"
    return marked_text(maze, marks_of(maze, route), style)


def marked_text(maze: Maze, marks: Marks, style: Style, columns: slice = slice(None)) -> str:
    """The same with these marks, and only these columns."""
    pitch = pitch_of(maze)
    canvas = maze_canvas(maze, style)
    if maze.costs is not None:
        symbols, floor = _cost_symbols(maze.costs), ~maze.blocked
        if isinstance(maze.tiling, Square):  # whose middles need no list
            np.copyto(canvas[1::2, 2::4] if maze.thin else canvas, symbols, where=floor)
        else:
            canvas[tuple(places(maze, np.argwhere(floor), pitch))] = symbols[floor]
    _mark(canvas, maze, marks, pitch)
    return captioned(maze, to_text(canvas[:, columns]))


def wall_drawing(maze: Maze, route: Route | None = None, style: Style = "box") -> str:
    """A thin-wall maze in box drawing or as `+---+`, with S, G and `*` for the route.

    A cell is three characters wide, and `###` if it cannot be entered. No newline ends the text.
    """
    return _for_a_file(_lattice_canvas(maze.tiles, style), maze, route, (2, 4))


def tile_text(maze: Maze, route: Route | None = None) -> str:
    """One character for each tile: `#`, `.`, S, G and `*` for the route. No newline ends it."""
    return _for_a_file(_tile_canvas(maze.tiles), maze, route, (2, 2) if maze.thin else (1, 1))


def has_text(maze: Maze) -> bool:
    """Whether characters can show the maze's cells."""
    return not isinstance(maze.tiling, Round)


def pitch_of(maze: Maze) -> Pitch:
    if not has_text(maze):
        raise MazeError("a round maze cannot be drawn as text; draw it as .png, .svg or .pdf")
    if isinstance(maze.tiling, Triangle):
        return 2, 2
    return (2, 4) if maze.thin or isinstance(maze.tiling, Hex) else (1, 1)


def canvas_shape(maze: Maze, pitch: Pitch) -> tuple[int, int]:
    """The lines and the columns of the canvas, on which each floor follows the one before."""
    *floors, rows, cols = maze.shape
    border, is_slanted = pitch[0] - 1, isinstance(maze.tiling, Hex | Triangle)
    lines = max(floors, default=1) * (rows * pitch[0] + border)
    return lines, cols * pitch[1] + border + 2 * is_slanted


def places(maze: Maze, cells: ArrayLike, pitch: Pitch) -> NDArray[np.intp]:
    """The lines and the columns of the cells' middles."""
    *floors, rows, cols = np.array(cells, dtype=np.intp).reshape(-1, len(maze.shape)).T
    lines, columns = rows * pitch[0] + pitch[0] // 2, cols * pitch[1] + pitch[1] // 2
    if floors:
        lines += floors[0] * (canvas_shape(maze, pitch)[0] // maze.shape[0])
    elif isinstance(maze.tiling, Hex | Triangle):
        columns += rows % 2 * 2 if isinstance(maze.tiling, Hex) else 1
    return np.array([lines, columns])


def maze_canvas(maze: Maze, style: Style) -> Canvas:
    """The walls alone, with blanks beyond the maze's outline."""
    if not isinstance(maze.tiling, Square | Cube):
        return _slanted_canvas(maze)
    outside = maze.outside
    if not maze.thin:
        canvas = _tile_canvas(maze.tiles.reshape(-1, maze.shape[-1]))
        if outside is not None:
            canvas[outside.reshape(canvas.shape)] = ord(" ")
        return canvas
    if maze.is_lattice:
        return _lattice_canvas(maze.tiles if outside is None else drawn_tiles(maze, Marks()), style)
    floors = []
    for walls, solid in zip(drawn_walls(maze, Marks()), solid_cells(maze), strict=True):
        floors.append(lattice_of(walls))
        floors[-1][1::2, 1::2] = solid
    canvas = np.concatenate([_lattice_canvas(tiles, style) for tiles in floors])
    for beside, (way, cells) in zip((-1, 1), stairs_of(maze).items(), strict=True):
        lines, columns = places(maze, np.argwhere(cells), (2, 4))
        canvas[lines, columns + beside] = ord(_STAIRS[way])
    return canvas


def signs(maze: Maze, marks: Marks) -> Iterator[tuple[ArrayLike, str, palette.Colour]]:
    """Cells that get a letter, with its colour. A later one covers an earlier."""
    yield [link.tail for link in maze.links], "o", palette.LINK
    for way, letter in _STAIRS.items() if isinstance(maze.tiling, Cube) else ():
        yield marks.cells[marks.jumps[marks.exits == way]], letter, palette.ROUTE
    yield marks.astray[bool(len(marks.cells)) :], "?", palette.FAULT
    yield marks.goals, "G", palette.GOAL
    yield marks.starts, "S", palette.START
    yield [marks.fault] if marks.fault else [], "X", palette.FAULT


def captioned(maze: Maze, text: str) -> str:
    """The text of a canvas, with a name above each floor."""
    if len(maze.shape) == 2:
        return text
    floors = np.array(text.split("\n"), object).reshape(maze.shape[0], -1)
    return "\n\n".join("\n".join([f"Floor {floor}", *lines]) for floor, lines in enumerate(floors))


def codes(characters: str) -> Canvas:
    """The characters' codes, in one byte each if they are ASCII."""
    return np.array(list(map(ord, characters)), dtype="u1" if characters.isascii() else "<u2")


def to_text(canvas: Canvas) -> str:
    """The rows of a canvas as lines."""
    lines = np.full((len(canvas), canvas.shape[1] + 1), ord("\n"), dtype=canvas.dtype)
    lines[:, :-1] = canvas
    return str(lines.ravel()[:-1].data, "ascii" if canvas.itemsize == 1 else "utf-16-le")


def _lattice_canvas(tiles: Mask, style: Style) -> Canvas:
    """Thin walls between squares. The middle of cell (r, c) is at (2r + 1, 4c + 2)."""
    glyphs = codes(_WALLS[style])
    across, down = tiles[::2, 1::2].view(np.uint8), tiles[1::2, ::2].view(np.uint8)
    posts = np.zeros((across.shape[0], down.shape[1]), dtype=np.uint8)
    posts[:, :-1] += across
    posts[:-1] += 2 * down
    posts[:, 1:] += 4 * across
    posts[1:] += 8 * down

    canvas = np.empty((len(tiles), 2 * tiles.shape[1] - 1), dtype=glyphs.dtype)
    canvas[::2, ::4] = glyphs[posts]
    canvas[::2, ::4][~tiles[::2, ::2]] = ord(" ")
    canvas[1::2, ::4] = _either(down, glyphs[17], " ")
    between_posts = _either(tiles[:, 1::2], glyphs[16], " ")
    between_posts[1::2][tiles[1::2, 1::2]] = ord("#")
    for column in (1, 2, 3):
        canvas[:, column::4] = between_posts
    return canvas


def _slanted_canvas(maze: Maze) -> Canvas:
    """Hexagons or triangles: each wall and each side of a wall tile is a slash or a bar."""
    pitch, is_hex = pitch_of(maze), isinstance(maze.tiling, Hex)
    canvas = np.full(canvas_shape(maze, pitch), ord(" "), np.uint8)
    walls = drawn_walls(maze, Marks())
    if not maze.thin:
        walls |= outer_sides(maze.tiling, maze.outside) * ~maze.blocked

    def put(cells: Mask, down: int, across: int, text: str) -> None:
        lines, columns = places(maze, np.argwhere(cells), pitch)
        for offset, character in enumerate(text, across):
            canvas[lines + down, columns + offset] = ord(character)

    is_even = np.indices(maze.shape).sum(axis=0) % 2 == 0
    kinds = [(True, _HEXAGON)] if is_hex else [(is_even, _POINTING_UP), (~is_even, _POINTING_DOWN)]
    for cells, sides in kinds:
        for side, drawing in enumerate(sides):
            put(cells & (walls >> side & 1 == 1), *drawing)
    put(solid_cells(maze), 0, -is_hex, "###" if is_hex else "#")
    if not is_hex:  # without corners, the triangles are hard to make out
        inside = True if maze.outside is None else ~maze.outside
        for cells, down in ((is_even & inside, 1), (~is_even & inside, -1)):
            for corner in ((-down, 0), (down, -2), (down, 2)):
                put(cells, *corner, "+")
    return canvas


def _tile_canvas(tiles: Mask) -> Canvas:
    return _either(tiles, np.uint8(ord("#")), ".")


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


def _for_a_file(canvas: Canvas, maze: Maze, route: Route | None, pitch: Pitch) -> str:
    """With the ends and the route alone, which a reader takes back."""
    _mark(canvas, Maze.adopt(maze.tiles, Square(maze.shape)), marks_of(maze, route), pitch)
    return to_text(canvas)


def _mark(canvas: Canvas, maze: Maze, marks: Marks, pitch: Pitch) -> None:
    trail = places(maze, marks.cells, pitch)
    canvas[tuple(trail)] = ord("*")
    if pitch != (1, 1):
        # The gaps between cells too, but not the post that a diagonal step passes.
        walked = (np.diff(trail) == 0).any(axis=0) | isinstance(maze.tiling, Hex)
        walked[marks.jumps] = False
        canvas[tuple((trail[:, :-1] + trail[:, 1:])[:, walked] // 2)] = ord("*")
    for cells, letter, _ in signs(maze, marks):
        canvas[tuple(places(maze, cells, pitch))] = ord(letter)
