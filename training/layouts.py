"""Where the walls, the floor and the doors of a maze lie on a canvas."""

from dataclasses import dataclass, field

import cv2
import numpy as np
from dice import between, chance, pick, rng, spread, whole
from plans import make_plan
from props import blob, fill, lines, noise


@dataclass
class Layout:
    wall: np.ndarray  # masks are 0 or 255
    inside: np.ndarray
    corridor: float  # widths, in pixels
    thickness: float
    spots: np.ndarray  # (x, y) of places with room for a mark
    doors: list = field(default_factory=list)  # each its middle, the way out, and its width
    strokes: list = field(default_factory=list)  # the walls as lines, if they are lines
    route: np.ndarray | None = None
    grid: tuple | None = None  # the x and the y of the lines between square cells
    is_tiled: bool = False


def make_layout(span, corridor, is_photo):
    """A maze of about `span` pixels each way, with corridors of about that width."""
    kinds = *[_lines] * (24 if is_photo else 10), *[_tiles] * 7, _paths, _obstacles
    return pick(*kinds)(span, corridor)


def _margins(size, pitch):
    """Where a maze of this size begins, and the shape of the canvas around it."""
    kind = pick("none", "none", "narrow", "narrow", "wide", "wide", "wide", "uneven")
    reach = {"none": 0, "narrow": spread(0.1, 1.2) * pitch}.get(
        kind, between(0.08, 0.3) * max(size)
    )
    margins = reach * (between(0, 1.6, 4) if kind == "uneven" else np.ones(4))
    margins = (margins + (rng.integers(0, 3, 4) if chance(0.3) else 0)).astype(int)
    return margins[:2], tuple(np.ceil(size + margins[:2] + margins[2:]).astype(int)[::-1])


def _placed_plan(tiling, span, pitch, outer):
    """A plan, the function that places its points on the canvas, and the canvas's shape."""
    plan = make_plan(tiling, *np.maximum(span / pitch, 3).round().astype(int))
    points = np.vstack(plan.cells)
    scale = np.array([pitch, round(pitch * (between(0.75, 1.4) if chance(0.15) else 1))])
    corner, shape = _margins(np.ptp(points, axis=0) * scale + outer, pitch)
    low, extent = points.min(axis=0), np.ptp(points, axis=0)
    # Rows and columns may differ in width, while the whole keeps its size.
    waves = np.pi / extent * (extent * between(0.3, 0.8, 2)).round().clip(1)
    unevenness = between(0.15, 0.4) * (1 - outer / pitch) / waves * chance(0.15)

    def place(line):
        return (
            (line - low + unevenness * np.sin((line - low) * waves)) * scale + corner + outer // 2
        )

    return plan, place, shape


def _door(line, porch, width):
    middle = (line[len(line) // 2] + line[(len(line) - 1) // 2]) / 2
    out = (line[-1] - line[0])[::-1] * (1, -1)
    out = out / np.hypot(*out) * np.sign(out @ (middle - porch))
    return middle, out, max(np.hypot(*(line[-1] - line[0])) - width, 1)


def _lines(span, corridor):
    """Walls drawn as lines, thin or thick, between cells."""
    tiling = pick(*["square"] * 7, "hex", "triangle", "round", "round")
    thickest = pick(1, 1, between(0.5, 1.6)) if tiling == "square" else between(0.3, 0.7)
    width = max(1, round(corridor * pick(spread(0.02, 0.2), spread(0.08, 0.5), thickest)))
    pitch = max(round(corridor), 1) + width
    outer = round(min(width * between(1.3, 3.5), width + corridor / 2)) if chance(0.2) else width
    plan, place, shape = _placed_plan(tiling, span, pitch, outer)
    is_square = tiling == "square" and chance(0.8)
    is_ruled = is_square or chance(0.65)
    phases, sway = between(0, 7, 2), pick(0.2, 0.2, 0.4) * rng.random() * (corridor / pitch) ** 2

    def drawn(line):
        """As a hand might: a little bent, and not quite to its corners."""
        if is_ruled:
            return place(line)
        line = np.linspace(*line, 5) if len(line) == 2 else line
        bent = line + sway * np.sin(line[:, ::-1] * (1.5 + phases / 2) + phases)
        return place(bent + rng.normal(0, sway / 7, 2))

    wall, inside = np.zeros(shape, np.uint8), np.zeros(shape, np.uint8)
    inner, rim = [drawn(line) for line in plan.walls], [drawn(line) for line in plan.rim]
    doors = [_door(drawn(line), place(porch), width) for line, porch in plan.doors]
    lines(wall, inner, 255, width, is_square)
    lines(wall, rim, 255, outer, is_square)
    for cell in plan.cells:
        fill(inside, place(cell), 255)
    lines(inside, [drawn(line) for line, _ in plan.doors], 255, outer, is_square)
    if not is_ruled:  # the floor ends at the wall as drawn
        fence = wall.copy()
        lines(fence, [drawn(line) for line, _ in plan.doors], 255, outer)
        lines(fence, rim, 255, max(outer, sway * pitch))
        count, parts = cv2.connectedComponents(~fence, connectivity=4)
        within = np.bincount(parts[inside > 0], minlength=count) > np.bincount(parts.ravel()) / 2
        inside = np.where(parts > 0, within[parts] * np.uint8(255), inside | wall)
    if width < pitch / 3 and min(span) > 8 * pitch and chance(0.05 if is_square else 0.25):
        doors = _smooth_outline(wall, inside, doors, pitch, outer)
        rim = []
    elif width > 3 and chance(0.1):  # rounded corners
        wall = cv2.inRange(cv2.GaussianBlur(wall, (0, 0), min(width, corridor) * 0.4), 120, 255)
    elif chance(0.06):  # the wall turns outwards at each door
        for (line, _), (_, out, _) in zip(plan.doors, doors, strict=True):
            stubs = [[end, end + out * pitch * 0.6] for end in drawn(line)[[0, -1]]]
            lines(wall, np.array(stubs), 255, width, is_square)
    spots = place(np.vstack([plan.middle, plan.centres]))
    if chance(0.06):
        for n in rng.integers(len(plan.cells), size=len(plan.cells) // 12):
            fill(wall, place(plan.cells[n]), 255)
    corners = place(np.vstack(plan.cells))
    grid = tuple(map(np.unique, corners.T)) if tiling == "square" and is_ruled else None
    route = place(plan.route)
    strokes = inner + rim if rim else []
    return Layout(wall, inside | wall, pitch - width, width, spots, doors, strokes, route, grid)


def _smooth_outline(wall, inside, doors, pitch, width):
    """Cut the maze to a curve, wall that, and return the doors as they lie on it."""
    blurred = cv2.GaussianBlur(inside, (0, 0), pitch * 0.7, borderType=cv2.BORDER_CONSTANT)
    inside[:] = cv2.inRange(blurred, 205, 255)
    curves = [c[:, 0] for c in cv2.findContours(inside, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]]
    if not curves:
        return []
    points, fence = np.vstack(curves), np.zeros_like(wall)
    lines(fence, curves, 255, width)
    wall &= inside
    inside |= fence
    wall |= fence
    doors = [(points[np.hypot(*(points - at).T).argmin()] * 1.0, out, w) for at, out, w in doors]
    for at, _, gap in doors:
        lines(wall, [np.array([at, at])], 0, max(gap, width + 2))
    return doors


def _paths(span, corridor):
    """Corridors drawn as lines, in a block of wall."""
    width = max(round(corridor), 2)
    pitch = round(width * pick(spread(1.25, 3.2), spread(1.25, 5)))
    plan, place, shape = _placed_plan(pick("square", "square", "hex"), span, pitch, pitch - width)
    floor, inside = np.zeros(shape, np.uint8), np.zeros(shape, np.uint8)
    is_square = len(plan.cells[0]) == 4 and chance(0.5)
    for cell in plan.cells:
        fill(inside, place(cell), 255)
    rim = [place(line) for line in plan.rim + [line for line, _ in plan.doors]]
    lines(inside, rim, 255, pitch - width, is_square)
    doors = [(*_door(place(line), place(porch), 0)[:2], width) for line, porch in plan.doors]
    exits = [np.array([at - out * pitch / 2, at + out * pitch]) for at, out, _ in doors]
    lines(floor, [place(line) for line in plan.passages] + exits, 255, width, is_square)
    spots, route = place(np.vstack([plan.middle, plan.centres])), place(plan.route)
    return Layout(inside & ~floor, inside, width, pitch - width, spots, doors, route=route)


def _tiles(span, corridor):
    """Square tiles, each wall or floor."""
    side = max(round(corridor), 1)
    cols, rows = np.maximum(span / side, 5).round().astype(int)
    kind, route = pick("maze", "maze", "maze", "winding", "winding", "scatter", "bars"), None
    if kind == "maze":
        plan = make_plan("square", cols // 2, rows // 2)
        tiles = np.ones((rows // 2 * 2 + 1, cols // 2 * 2 + 1), bool)
        for line in plan.passages:
            for x, y in (*line * 2, line.sum(axis=0)):
                tiles[round(y), round(x)] = False
        route = plan.route * 2
    elif kind == "winding":
        tiles = _winding(rows, cols)
    elif kind == "scatter":
        tiles = rng.random((rows, cols)) < between(0.12, 0.38)
    else:
        tiles = np.zeros((rows, cols), bool)
        for _ in range(int(rows * cols * between(0.03, 0.08)) + 2):
            y, x, size = whole(0, rows - 1), whole(0, cols - 1), [pick(1, 1, 1, 2), whole(2, 8)]
            rng.shuffle(size)
            tiles[y : y + size[0], x : x + size[1]] = True
    gaps = []
    if chance(0.85 if kind in ("maze", "winding") else 0.45):
        tiles[[0, -1]] = tiles[:, [0, -1]] = True
        for _ in range(pick(0, 0, 1, 2, 2, 2, 2)):
            turns = whole(0, 3)
            view, index = np.rot90(tiles, turns), np.rot90(np.indices(tiles.shape), turns, (1, 2))
            if len(free := np.flatnonzero(~view[1, 1:-1]) + 1):
                at = pick(free[0], free[-1], *rng.choice(free, 2))
                view[0, at] = False
                gaps.append((index[::-1, 0, at], index[::-1, 0, at] - index[::-1, 1, at]))
    elif kind in ("maze", "winding"):
        tiles, route = tiles[1:-1, 1:-1], None if route is None else route - 1
    size = np.array(tiles.shape[::-1]) * side
    corner, shape = _margins(size, side * 2)
    wall, inside = np.zeros(shape, np.uint8), np.zeros(shape, np.uint8)
    box = np.s_[corner[1] : corner[1] + size[1], corner[0] : corner[0] + size[0]]
    wall[box], inside[box] = tiles.repeat(side, 0).repeat(side, 1) * 255, 255
    first = corner + (side - 1) / 2
    return Layout(
        wall, inside, side, side,
        spots=np.argwhere(~tiles)[:, ::-1] * side + first,
        doors=[(at * side + first, out, side) for at, out in gaps],
        route=None if route is None else route * side + first,
        grid=tuple(corner[n] + np.arange(0, size[n] + 1, side) for n in (0, 1)),
        is_tiled=True,
    )  # fmt: skip


def _winding(rows, cols):
    """Corridors that keep to no lattice, as people type them."""
    tiles, active, newest = np.ones((rows, cols), bool), [(1, 1)], pick(1, 0.8, 0.3)
    while active:
        y, x = active.pop(-1 if chance(newest) else whole(0, len(active) - 1))
        around = [(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)]
        within = 0 < y < rows - 1 and 0 < x < cols - 1
        if within and tiles[y, x] and sum(not tiles[n] for n in around) <= 1 + chance(0.04):
            tiles[y, x] = False
            active += [around[n] for n in rng.permutation(4)]
    return tiles


def _obstacles(span, corridor):
    """Blocks, blots and brush strokes on open ground, with or without a wall around."""
    corridor = max(corridor, min(span) / 14)
    corner, shape = _margins(span, corridor)
    width = max(1, round(corridor * spread(0.06, 0.6)))
    is_walled = chance(0.5)
    if not is_walled:
        corner, span = np.zeros(2), np.array(shape[::-1])
    wall, inside = np.zeros(shape, np.uint8), np.zeros(shape, np.uint8)
    box = corner + np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]) * (span - 1)
    fill(inside, box, 255)
    kinds = pick(["block"], ["blot", "block"], ["brush"], ["bar"], ["bar", "block"], ["cave"])
    for _ in range(int(span.prod() / corridor**2 * between(0.08, 0.2)) + 3):
        at, kind = corner + between(0, 1, 2) * span, pick(*kinds)
        if kind == "block":
            lines(wall, [np.array([at, at + between(0, 1.6, 2) * corridor])], 255, width, True)
        elif kind == "blot":
            fill(wall, blob(at, corridor * between(0.3, 1.3)), 255)
        elif kind == "bar":
            reach = pick((0, 1), (1, 0)) * np.full(2, corridor * between(1, 5))
            lines(wall, [np.array([at, at + reach])], 255, width, True)
        elif kind == "brush":
            steps = np.exp(1j * (between(0, 7) + rng.normal(0, 0.35, whole(4, 16)).cumsum()))
            path = steps.cumsum() * corridor / 3
            lines(wall, [at + np.column_stack([path.real, path.imag])], 255, width)
    if kinds == ["cave"]:
        wall[noise(shape, corridor * 1.3) > between(0.2, 0.7)] = 255
    if is_walled:
        lines(wall, [box], 255, 2 * width)
    wall &= inside
    room = cv2.distanceTransform(inside & ~wall, cv2.DIST_L2, 3)
    spots = np.argwhere(room[::3, ::3] > corridor * 0.4)[:, ::-1] * 3.0
    return Layout(wall, inside, corridor, width, spots)
