"""A maze for a terminal. It writes ANSI codes itself, since Rich is slow to import."""

import functools

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wayout.core.grids import Mask
from wayout.core.maze import Maze
from wayout.core.tilings import Cube, Integers, Square
from wayout.drawing import palette
from wayout.drawing.marks import Marks, Shown, marks_of
from wayout.drawing.shading import Shading, cost_shading
from wayout.drawing.text import (
    Canvas,
    Pitch,
    Style,
    canvas_shape,
    captioned,
    codes,
    marked_text,
    maze_canvas,
    pitch_of,
    places,
    signs,
    to_text,
)
from wayout.drawing.walls import solid_cells

# For each character, a number among the terminal's 256 colours; 0 is the terminal's own.
_Colours = NDArray[np.uint8]

_GREY = 243  # shows on dark terminals and on light ones

# The route in a cell, by its straight steps: 1 right, 2 down, 4 left, 8 up. Then its diagonals.
_LINES = {"box": "•╺╻┏╸━┓┳╹┗┃┣┛┻┫╋╲╱", "ascii": "*****-****|*****\\/"}
_ACROSS, _DOWN, _FALLING, _RISING = 5, 10, 16, 17

# Indexed by heading: 3 * (row step + 1) + (column step + 1).
_EXITS = np.array([0, 8, 0, 4, 0, 1, 0, 2, 0])
_STROKES = np.array([_FALLING, _DOWN, _RISING, _ACROSS, 0, _ACROSS, _RISING, _DOWN, _FALLING])


def terminal_size(maze: Maze, width: int | None = None) -> tuple[int, int]:
    """The lines and columns that `terminal_text` takes at most, given the same `width`."""
    lines, columns = canvas_shape(maze, _pitch_of(maze))
    if width is not None and columns > width and isinstance(maze.tiling, Square | Cube):
        columns = (columns + 1) // 2
    if isinstance(maze.tiling, Cube):
        return lines + 2 * maze.shape[0] - 1, max(columns, len(f"Floor {maze.shape[0] - 1}"))
    return lines, columns


def terminal_text(
    maze: Maze,
    route: Shown = None,
    *,
    colour: bool,
    unicode: bool,
    shading: Shading | None = None,
    width: int | None = None,
) -> str:
    """The maze in square-looking cells; without colour, its plain text.

    `shading` colours the cells, in place of their costs. Where the maze would take more than
    `width` columns, square cells are half as wide.
    """
    style: Style = "box" if unicode else "ascii"
    marks, pitch = marks_of(maze, route), _pitch_of(maze)
    # Every second column holds the posts and the middles of the cells; the rest only pad them.
    narrow = terminal_size(maze, width) != terminal_size(maze)
    if not colour:
        return marked_text(maze, marks, style, np.s_[:: 1 + (narrow and maze.thin)])
    shading = shading or cost_shading(maze)
    canvas, ink, ground = _walls(maze, style, shading)
    line = _draw_route(canvas, maze, marks, codes(_LINES[style]))
    ink[line] = _nearest(palette.ROUTE)
    # Shading would drown a thin line, and slanted characters do not join up: these get a band.
    if shading or not _is_squared(maze) or _steps(marks).all(axis=0).any():
        for at in (line, _whole(maze, marks.cells)):
            ink[at], ground[at] = _nearest(palette.PAPER), _nearest(palette.ROUTE)
    for cells, letter, tint in signs(maze, marks):
        at = _whole(maze, cells)
        canvas[at], ink[at], ground[at] = ord(" "), _nearest(palette.PAPER), _nearest(tint)
        canvas[tuple(places(maze, cells, pitch))] = ord(letter)
    shown = np.s_[:, int(not maze.thin) :: 2] if narrow else np.s_[:, :]
    return captioned(maze, _with_codes(canvas[shown], ink[shown], ground[shown]))


def _pitch_of(maze: Maze) -> Pitch:
    """A square tile takes two columns, so that it looks square."""
    lines, columns = pitch_of(maze)
    return lines, max(columns, 2)


def _is_squared(maze: Maze) -> bool:
    return isinstance(maze.tiling, Square | Cube)


def _walls(maze: Maze, style: Style, shading: Shading | None) -> tuple[Canvas, _Colours, _Colours]:
    """The characters, their colours and their backgrounds, before anything is marked."""
    # A shaded maze brings its own background, on which dark walls show.
    wall = _nearest(palette.WALL) if shading else 0
    ground = np.zeros(canvas_shape(maze, _pitch_of(maze)), dtype=np.uint8)
    if shading:
        tints = np.array([*map(_nearest, (palette.PAPER, *shading.colours))], dtype=np.uint8)
        if maze.is_lattice:
            widths = 1 + 2 * (np.arange(maze.tiles.shape[1]) % 2)
            ground = tints[shading.of_tiles(maze)].repeat(widths, axis=1)
        else:
            ground[:] = tints[0]
            every = np.argwhere(np.ones(maze.shape, np.bool_))
            ground[_whole(maze, every)] = tints[shading.levels].reshape(-1, 1)
    if maze.thin or not _is_squared(maze):
        canvas = maze_canvas(maze, style).astype("<u2")
    else:
        ground[solid_cells(maze).reshape(len(ground), -1).repeat(2, axis=1)] = wall or _GREY
        canvas = np.full(ground.shape, ord(" "), dtype="<u2")
    return canvas, np.full(canvas.shape, wall, dtype=np.uint8), ground


def _whole(maze: Maze, cells: ArrayLike) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """An index to every character of these cells."""
    pitch = _pitch_of(maze)
    lines, columns = places(maze, cells, pitch)[:, :, None]
    return lines, columns + np.arange(-(pitch != (2, 2)), pitch[1] // 2)


def _steps(marks: Marks) -> Integers:
    """How many rows and columns each step of the route goes; none for a jump."""
    steps = np.diff(marks.cells[:, -2:], axis=0).T
    steps[:, marks.jumps] = 0
    return steps


def _draw_route(canvas: Canvas, maze: Maze, marks: Marks, glyphs: Canvas) -> Mask:
    """Draw the route as a line, or as dots among slanting walls, and return where."""
    line, pitch = np.zeros(canvas.shape, dtype=np.bool_), _pitch_of(maze)
    trail, steps = places(maze, marks.cells, pitch), _steps(marks)

    def put(at: NDArray[np.intp], shapes: ArrayLike) -> None:
        canvas[tuple(at)], line[tuple(at)] = glyphs.take(np.asarray(shapes)), True

    headings = (3 * steps[0] + steps[1] + 4) if _is_squared(maze) else np.full(steps.shape[1], 4)
    if pitch[0] > 1:
        walked = steps.any(axis=0)
        put((trail[:, :-1] + trail[:, 1:])[:, walked] // 2, _STROKES[headings[walked]])
    across = steps[0] == 0
    for offset in range(1, pitch[1]):
        put((trail[:, :-1] + offset * steps)[:, across], _STROKES[headings[across]])

    shapes = np.zeros(len(marks.cells), dtype=np.intp)
    shapes[:-1] |= _EXITS[headings]
    shapes[1:] |= _EXITS[8 - headings]
    unbent = headings[:-1] == headings[1:]
    shapes[1:-1][unbent] = _STROKES[headings[1:][unbent]]
    put(trail, shapes)
    return line


def _with_codes(canvas: Canvas, ink: _Colours, ground: _Colours) -> str:
    """The text, with a code wherever the colours change, and none left on at a line's end."""
    pens = np.zeros((len(canvas), canvas.shape[1] + 1), dtype=np.int32)
    pens[:, :-1] = ink.astype(np.int32) << 8 | ground
    starts = np.flatnonzero(np.diff(pens.ravel(), prepend=0))
    text, cuts = to_text(canvas), [*starts.tolist(), pens.size]
    runs = zip(pens.ravel()[starts].tolist(), cuts, cuts[1:], strict=False)
    return text[: cuts[0]] + "".join(_code(pen) + text[start:stop] for pen, start, stop in runs)


@functools.cache
def _code(pen: int) -> str:
    ink, ground = divmod(pen, 256)
    return "\x1b[0" + f";38;5;{ink}" * bool(ink) + f";48;5;{ground}" * bool(ground) + "m"


@functools.cache
def _nearest(colour: palette.Colour) -> int:
    """The closest of the colours 16 to 255, which nearly all terminals have and no theme alters."""
    cube = np.array([0, 95, 135, 175, 215, 255])[np.indices((6, 6, 6)).reshape(3, -1).T]
    greys = np.arange(8, 248, 10).repeat(3).reshape(-1, 3)
    return 16 + int(np.square(np.concatenate([cube, greys]) - colour).sum(axis=1).argmin())
