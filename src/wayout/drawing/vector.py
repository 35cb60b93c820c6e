"""A maze as SVG, with one stroke for each straight run of wall or of one shade."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wayout.core.grids import Mask
from wayout.core.maze import Maze
from wayout.core.reading import picture_of
from wayout.core.route import Route
from wayout.drawing import palette
from wayout.drawing.layout import Layout, drawn_tiles
from wayout.drawing.marks import Marks, bends, marks_of
from wayout.drawing.shading import Shading, cost_shading

_Indices = NDArray[np.intp]

_PITCH = 32  # makes every coordinate a whole number
_LARGEST_SIDE = 960  # as displayed


def svg(maze: Maze, route: Route | None = None) -> str:
    """The maze as an SVG document, with the route if there is one."""
    marks, layout, shading = marks_of(maze, route), Layout.of(maze, _PITCH), cost_shading(maze)
    width, height = layout.size(maze)
    zoom = min(1, _LARGEST_SIDE / max(width, height))
    floor = _hex(palette.PAPER if maze.thin else palette.FLOOR)
    tiles = drawn_tiles(maze, marks)
    if maze.thin:
        tiles[1::2, 1::2] = False  # a blocked cell needs a wider stroke than a thin wall
    elements = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width * zoom:g}" '
        f'height="{height * zoom:g}" viewBox="0 0 {width} {height}" fill="none">',
        f"<title>A maze of {maze.shape[0]} by {maze.shape[1]} cells</title>",
        f'<rect width="{width}" height="{height}" fill="{floor}"/>',
        *(_shades(shading, layout) if shading else ()),
        _walls(tiles, layout),
        *(_filled(maze.blocked, palette.WALL, layout) if maze.thin else ()),
        *_marks(marks, layout, picture.corridor if (picture := picture_of(maze)) else 1),
        "</svg>\n",
    ]
    return "\n".join(elements)


def _walls(tiles: Mask, layout: Layout) -> str:
    """Every run across of two tiles or more, and every run down that adds to them."""
    edges = layout.edges(max(tiles.shape))
    middles = (edges[:-1] + edges[1:]) // 2
    rows, lefts, rights = _runs(tiles)
    lone = rights - lefts == 1
    uncovered = np.zeros(tiles.shape[::-1], dtype=np.bool_)
    uncovered[lefts[lone], rows[lone]] = True
    rows, lefts, rights = rows[~lone], lefts[~lone], rights[~lone]
    across = _each("M%d %dH%d", edges[lefts], middles[rows], edges[rights])

    cols, tops, bottoms = _runs(tiles.T)
    needed = np.logical_or.reduceat(uncovered.ravel(), cols * len(tiles) + tops)
    down = _each("M%d %dV%d", middles[cols[needed]], edges[tops[needed]], edges[bottoms[needed]])
    return _path(across + down, palette.WALL, layout.wall or layout.pitch)


def _shades(shading: Shading, layout: Layout) -> Iterator[str]:
    yield '<g shape-rendering="crispEdges">'
    for level, colour in enumerate(shading.colours, 1):
        yield from _filled(shading.levels == level, colour, layout)
    yield "</g>"


def _filled(cells: Mask, colour: palette.Colour, layout: Layout) -> Iterator[str]:
    """A path that covers these cells, if there are any."""
    first = layout.margin + layout.wall // 2
    tops, lefts, rights = (first + _PITCH * indices for indices in _runs(cells))
    if len(tops):
        yield _path(_each("M%d %dH%d", lefts, tops + _PITCH // 2, rights), colour, _PITCH)


def _marks(marks: Marks, layout: Layout, corridor: float) -> Iterator[str]:
    """The route and the ends, sized for corridors that are `corridor` cells wide."""
    if len(marks.cells) > 1:
        points = _each("%d,%d ", *layout.centres(bends(marks.cells)).astype(int).T).rstrip()
        yield (
            f'<polyline points="{points}" stroke="{_hex(palette.ROUTE)}" '
            f'stroke-width="{layout.line * corridor:g}" stroke-linejoin="round" '
            'stroke-linecap="round"/>'
        )
    r = round(layout.mark * corridor)
    for x, y in layout.centres(marks.goals).astype(int).tolist():
        yield f'<path d="M{x} {y - r}l{r} {r}-{r} {r}-{r}-{r}z" fill="{_hex(palette.GOAL)}"/>'
    for x, y in layout.centres(marks.starts).astype(int).tolist():
        yield f'<circle cx="{x}" cy="{y}" r="{r}" fill="{_hex(palette.START)}"/>'


def _runs(mask: Mask) -> tuple[_Indices, _Indices, _Indices]:
    """For each run of true along a row: the row, its first column, and the column after it."""
    padded = np.zeros((len(mask), mask.shape[1] + 2), dtype=np.bool_)
    padded[:, 1:-1] = mask
    rows, cols = np.divmod(np.flatnonzero(padded[:, 1:] != padded[:, :-1]), mask.shape[1] + 1)
    return rows[::2], cols[::2], cols[1::2]


def _each(template: str, *columns: NDArray[Any]) -> str:
    """The template, filled in once for each row of the columns."""
    table = np.column_stack(columns)
    blocks = np.array_split(table, len(table) // 50_000 + 1)  # as lists, numbers are bulky
    return "".join(template * len(block) % tuple(block.ravel().tolist()) for block in blocks)


def _path(strokes: str, colour: palette.Colour, width: int) -> str:
    return f'<path d="{strokes}" stroke="{_hex(colour)}" stroke-width="{width}"/>'


def _hex(colour: palette.Colour) -> str:
    return "#" + bytes(colour).hex()
