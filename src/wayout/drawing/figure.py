"""A maze as shapes in pixels: strokes, spots and labels. PNG, SVG and PDF only paint these."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wayout.core.ends import outer_sides
from wayout.core.maze import Maze
from wayout.core.tilings import NOWHERE, Cube, Integers, Points, Square, Tiling
from wayout.drawing import palette
from wayout.drawing.layout import Layout
from wayout.drawing.lines import Lines, arrowheads, turned
from wayout.drawing.marks import Marks, bends
from wayout.drawing.palette import Colour
from wayout.drawing.walls import ABOVE, BELOW, drawn_walls, mouths_of, stairs_of

DISC, DIAMOND = 48, 4  # corners of a spot

ROOMY_FLOOR = 7  # pixels; narrower cells have no room for fine detail

# More dashed lines than this would hide the maze.
_MOST_DASHED = 300

_UP, _DOWN = np.array([0.0, -1.0]), np.array([0.0, 1.0])


class Stroke(NamedTuple):
    lines: Lines
    width: float
    colour: Colour
    is_round: bool = True  # whether its ends are round, and not cut off square
    is_filled: bool = False  # whether the lines are outlines, with the colour inside them too


class Spot(NamedTuple):
    centres: Points
    radius: float
    corners: int
    colour: Colour


class Label(NamedTuple):
    text: str  # ASCII
    x: float  # of its left end
    y: float  # of its baseline
    size: float


Shape = Stroke | Spot | Label


def wall_shapes(maze: Maze, marks: Marks, layout: Layout, weight: float) -> Iterator[Shape]:
    """The walls, with thin ones this wide. Square cells have a quicker way, by their tiles."""
    tiling, walls = maze.tiling, drawn_walls(maze, marks)
    if not maze.thin:
        # A faint grid shows the shape of the cells or, where those are tiny, that of the maze.
        is_fine = Layout.of(maze).floor < ROOMY_FLOOR or layout.floor < ROOMY_FLOOR
        grid = outer_sides(tiling, maze.outside) if is_fine else np.full(maze.shape, 255, np.uint8)
        yield Stroke(_sides(layout, grid * ~maze.blocked), max(1, layout.pitch / 32), palette.GRID)
    if maze.thin or layout.floor >= ROOMY_FLOOR:
        yield Stroke(_sides(layout, walls), weight or max(1, layout.pitch / 32), palette.WALL)


def signposts(maze: Maze, layout: Layout) -> Iterator[Shape]:
    """The names of the floors, the ways between them, and an arrow for each link."""
    tiling, fine = maze.tiling, max(1, layout.line / 4)
    if isinstance(tiling, Cube):
        corners = layout.centres([(floor, 0, 0) for floor in range(maze.shape[0])])
        size = layout.pitch * min(0.5 * tiling.gap, (maze.shape[2] + tiling.gap) / 4.5)
        for floor, (x, y) in enumerate((corners - layout.pitch / 2).tolist()):
            yield Label(f"Floor {floor}", x, y - 0.3 * size - layout.wall, size)
        if maze.thin and layout.floor >= ROOMY_FLOOR:
            for way, cells in stairs_of(maze).items():
                yield Stroke(_stairs(layout, np.argwhere(cells), way), fine, palette.LINK)
    if maze.links:
        tails = layout.centres([link.tail for link in maze.links])
        heads = layout.centres([link.head for link in maze.links])
        if len(tails) <= _MOST_DASHED:
            yield Stroke(_arrows(Lines.between(tails, heads), layout), fine, palette.LINK)
        yield Spot(tails, layout.mark / 2, DISC, palette.LINK)


def mark_shapes(
    marks: Marks, layout: Layout, radius: float, width: float, halo: float
) -> Iterator[Shape]:
    """The route, `width` wide; the ends, of this radius; and any fault.

    With a `halo` of white round them, they stand out from any shading.
    """
    strokes = [Stroke(_route(marks, layout), width, palette.ROUTE)]
    strokes += _jumps(marks, layout, width / 2)
    if len(marks.astray) > 1:
        astray = Lines.through(layout.centres(marks.astray[:_MOST_DASHED]))
        strokes.append(Stroke(astray.solid().dashed(width), width / 2, palette.FAULT))
    if halo:
        yield from (s._replace(width=s.width + 2 * halo, colour=palette.PAPER) for s in strokes)
    yield from strokes
    for cells, corners, colour in (
        (marks.goals, DIAMOND, palette.GOAL),
        (marks.starts, DISC, palette.START),
    ):
        if halo:
            yield Spot(layout.centres(cells), radius + halo, corners, palette.PAPER)
        yield Spot(layout.centres(cells), radius, corners, colour)
    for way in _floor_ways(layout.tiling):  # over the ends, which would hide them
        stairs = _stairs(layout, marks.cells[marks.jumps[marks.exits == way]], way)
        yield Stroke(stairs, 0.6 * width, palette.PAPER)
        yield Stroke(stairs, 0.35 * width, palette.ROUTE)
    if marks.fault is not None:
        place = layout.place(doors(layout.tiling, np.array([marks.fault]), marks.barrier))
        arms = 0.7 * radius * np.array([(1, 1), (1, -1)])
        cross = Lines.between(place - arms, place + arms)
        yield Stroke(cross, 0.9 * radius, palette.PAPER)
        yield Stroke(cross, 0.5 * radius, palette.FAULT)


def mouth_arrows(maze: Maze, marks: Marks, layout: Layout, length: float) -> Iterator[Shape]:
    """Outside the wall, an arrow this long into the entrance and one out of the exit."""
    mouths = mouths_of(maze, marks)
    for cell in sorted({cell for cell, _ in mouths}):
        places = [doors(maze.tiling, np.array([cell]), side) for at, side in mouths if at == cell]
        door = layout.place(np.mean(places, axis=0))
        way = door - layout.centres(cell)
        way *= length / np.hypot(*way.T)
        near, far, is_start = door + 0.25 * way, door + 1.25 * way, cell in marks.starts
        tail, tip = (far, near) if is_start else (near, far)
        arrow = Lines.joined([Lines.between(tail, tip), arrowheads(tip, tip - tail, 0.45 * length)])
        yield Stroke(arrow, length / 7, palette.START if is_start else palette.GOAL)


def outlines(layout: Layout, cells: Integers) -> Lines:
    """The sides of these cells, in order round each."""
    corners = layout.tiling.outlines(cells)
    return _placed(layout, corners.reshape(-1, 2), np.roll(corners, -1, axis=1).reshape(-1, 2))


def _sides(layout: Layout, bits: Integers) -> Lines:
    """The sides whose bits are set. One that two cells share is drawn once."""
    tiling, bits = layout.tiling, bits.ravel()
    neighbours, numbers = tiling.neighbours(), np.flatnonzero(bits)
    if tiling.wrap:  # on paper, opposite edges are two lines
        neighbours = type(tiling)(tiling.shape).neighbours()
    corners, parts = tiling.outlines(tiling.cells(numbers)), []
    for side in range(corners.shape[1]):
        others = neighbours[numbers, side]
        is_ours = (others < numbers) | (bits[others] == 0)
        chosen = np.flatnonzero(bits[numbers] >> side & is_ours)
        after = (side + 1) % corners.shape[1]
        parts.append(_placed(layout, corners[chosen, side], corners[chosen, after]))
    return Lines.joined(parts).merged(layout.place(np.divide(tiling.extent, 2)))


def _placed(layout: Layout, tails: Points, heads: Points) -> Lines:
    radii = layout.tiling.arcs(tails, heads) * layout.pitch
    return Lines(layout.place(tails), layout.place(heads), radii).solid()


def _route(marks: Marks, layout: Layout) -> Lines:
    """The line down the middle of the corridors. Where it wraps, it runs on to the edge."""
    tiling = layout.tiling
    if marks.waypoints is not None:
        return Lines.through(layout.centres(marks.waypoints))
    parts = []
    for cells in np.split(marks.cells, marks.jumps + 1):
        if len(cells) > 1:
            track = tiling.track(bends(cells) if isinstance(tiling, Square | Cube) else cells)
            parts.append(_placed(layout, track[:-1], track[1:]))
    for way in set(marks.exits.tolist()) - {NOWHERE, *_floor_ways(tiling)}:
        steps = marks.jumps[marks.exits == way]
        for cells, side in ((steps, way), (steps + 1, tiling.opposite(way))):
            ends = marks.cells[cells]
            parts.append(_placed(layout, tiling.middles(ends), doors(tiling, ends, side)))
    return Lines.joined(parts)


def _jumps(marks: Marks, layout: Layout, width: float) -> Iterator[Stroke]:
    """An arrow for each link that the route takes, and a dot where it leaves or enters a floor."""
    links = marks.jumps[marks.exits == NOWHERE][:_MOST_DASHED]
    if len(links):
        ends = layout.centres(marks.cells[links]), layout.centres(marks.cells[links + 1])
        yield Stroke(_arrows(Lines.between(*ends), layout), width, palette.ROUTE)
    for way in _floor_ways(layout.tiling):
        steps = marks.jumps[marks.exits == way]
        places = layout.centres(marks.cells[np.union1d(steps, steps + 1)])
        yield Stroke(Lines.between(places, places), 2.6 * width, palette.ROUTE)


def _floor_ways(tiling: Tiling) -> tuple[int, ...]:
    return (ABOVE, BELOW) if isinstance(tiling, Cube) else ()


def _stairs(layout: Layout, cells: Integers, way: int) -> Lines:
    """An arrowhead at the top of each cell for the floor above, or at its foot for that below."""
    heading = _UP if way == ABOVE else _DOWN
    tips = layout.centres(cells) + 0.42 * layout.floor * heading
    return arrowheads(tips, heading, 0.26 * layout.floor)


def _arrows(links: Lines, layout: Layout) -> Lines:
    """Dashed arrows. They bow, so that a link and its way back lie apart."""
    links = links.solid()
    bowed = links._replace(radii=2 * links.lengths)
    ways = turned(links.heads - links.tails, bowed.angles / 2)
    dash = max(3, layout.pitch / 4, links.lengths.max(initial=0) / _MOST_DASHED)
    return Lines.joined([bowed.dashed(dash), arrowheads(links.heads, ways, 1.3 * dash)])


def doors(tiling: Tiling, cells: Integers, direction: int) -> Points:
    """Where a step in this direction leaves each cell on paper; its middle if it does not."""
    if direction in (NOWHERE, *_floor_ways(tiling)):
        return tiling.middles(cells)
    corners = tiling.outlines(cells)
    after = corners[:, (direction + 1) % corners.shape[1]]
    return after if direction >= tiling.sides else (corners[:, direction] + after) / 2
