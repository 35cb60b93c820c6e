"""From what the network saw to walls and floor, checked against the picture's own colours."""

from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from wayout.core.grids import Mask
from wayout.pictures import thresholds
from wayout.pictures.colours import Colours, chroma, distance
from wayout.pictures.marks import Mark, find_marks
from wayout.pictures.masks import (
    Pieces,
    Plane,
    brightest,
    convex_hull,
    depth,
    grown,
    resized,
    stencil,
    typical_width,
    wide_parts,
)
from wayout.pictures.network import View, Window
from wayout.pictures.outline import enclosed, main_floor, open_share, rim, sills
from wayout.pictures.surroundings import surroundings


@dataclass(frozen=True)
class Floorplan:
    """The maze in the pixels of a window. Whatever may be a wall counts as one."""

    window: Window
    corridor: float
    thickness: float  # of the walls
    floor: Mask
    wall: Mask  # what is neither floor nor wall is outside
    doubted: Mask  # wall that may be floor
    odd: Mask  # wall that has another colour than the rest, or may be a mark
    sills: list[Plane]  # the pixels of each opening
    capped: list[Plane]  # each opening that something seems to close
    marks: list[Mark]
    is_walled: bool
    sureness: float = 1  # that this is a maze
    cracks: Mask | bool = False  # gaps that were closed
    paper: Plane | None = field(default=None, repr=False)  # as in `Colours`

    @property
    def is_sharpened(self) -> bool:
        """Whether the picture's own pixels settle the edges of the walls."""
        return self.paper is not None and self.window.scale >= thresholds.SHARPENED


def floorplan_of(view: View, pixels: Plane) -> Floorplan:
    wall = view.body & (view.wall >= view.floor)
    shown = resized(pixels[view.window.box], view.window.shape)
    colours = Colours.measured(shown, view.body & ~wall, wall, view.corridor)
    drawn = _drawn_routes(view, colours, wall)
    wall &= ~drawn
    # The network's estimate is rough, but a hall or the lines between tiles do not mislead it.
    widest = view.corridor * (2 if drawn.any() else 1)
    corridor = float(np.clip(typical_width(view.body & ~wall), 0.7 * view.corridor, widest))
    view = replace(view, corridor=corridor)
    wall = without_rules(wall & ~_phantoms(view, colours, wall), view.body, corridor)
    apart = surroundings(wall, colours.strength > colours.contrast / 3, view, typical_width(wall))
    wall &= ~apart
    thickness = typical_width(wall)

    marks = find_marks(view, colours, wall, apart, thickness)
    marked, lifted = np.zeros_like(wall), np.zeros_like(wall)
    for mark in marks:
        marked[mark.at] = True
        if not mark.is_faint:
            lifted[mark.at] = view.wall[mark.at] < thresholds.SURE
        # Many dots of one colour may be pillars, so these stand if the network sees walls.
        alike = sum(one.is_dot and not one.differs_from(mark.colour) for one in marks)
        if not mark.is_faint and mark.is_dot and alike < thresholds.DECORATION:
            lifted[mark.at] |= _is_over_floor(mark, view, thickness)
    # The network may cut the tip of a wall short.
    wall |= (
        grown(wall, 2) & (colours.strength > colours.contrast / 2) & ~colours.is_tinted & ~marked
    )
    wall &= ~lifted
    inside, is_walled = _inside(view, wall, lifted, marks)
    floor = inside & ~wall

    unmarked = floor & ~grown(lifted | drawn, 1), wall & ~marked
    doubted = _doubts(view, colours, *unmarked, marked, thickness)
    if thickness > corridor / 2:  # among thick walls, a doubted hairline only parts two tiles
        hairlines = doubted & ~grown(wide_parts(wall | doubted, thickness / 3), 1)
        wall, floor, doubted = wall & ~hairlines, floor | hairlines, doubted & ~hairlines
    cracks = _cracks(floor | doubted, corridor)
    doubted |= _cracks(floor, corridor) if (doubted & wall).any() else cracks
    wall, floor = wall | cracks, floor & ~cracks
    # No corridor is as narrow as a crack, but a way between two obstacles may be.
    doubted = doubted & ~cracks if is_walled else doubted | cracks
    odd = (wall | doubted) & (~grown(colours.is_ink, thickness <= 4) | grown(marked, 1) | cracks)
    gaps = _gaps(view, floor, inside) if is_walled else []
    for sill in gaps:  # give back what the ball took as it sank into the opening
        mouth = np.zeros_like(wall)
        mouth[tuple(sill.T)] = True
        floor |= convex_hull(mouth) & ~wall & (_length(sill) < 2 * thresholds.BALL * corridor)
    capped = (
        _capped(view, colours, floor, wall, thickness, len(gaps))
        if is_walled and len(gaps) < 2
        else []
    )
    return Floorplan(
        view.window, corridor, thickness, floor & ~doubted, wall | doubted, doubted, odd,
        gaps, capped, marks, is_walled, view.sureness, cracks, colours.paper,
    )  # fmt: skip


def _drawn_routes(view: View, colours: Colours, wall: Mask) -> Mask:
    """Long coloured lines along the middle of corridors. A coloured wall has more room around."""
    is_vivid = chroma(colours.pixels) > thresholds.TINT
    lines = Pieces(colours.is_tinted & is_vivid & view.body, diagonals=True)
    is_long = lines.extents > thresholds.SIGN * view.corridor
    if not is_long.any():
        return np.zeros_like(wall)
    between = ~wall | grown(colours.is_tinted, 2)
    away, corridor = depth(between), typical_width(between & view.body)
    is_amid = lines.overlap((away > 3) & (away < 0.7 * corridor)) > 0.8 * lines.areas
    is_alone = lines.areas < np.count_nonzero(~between)  # the maze's walls are the greater part
    return grown(lines.where(is_long & is_amid & is_alone), 2) & between


def _phantoms(view: View, colours: Colours, wall: Mask) -> Mask:
    """Walls on the bare paper beside the maze. The inside of a hollow wall is not among them."""
    bare = Pieces(wall & ~grown(colours.strength > thresholds.FAINT_INK * colours.contrast, 2))
    return grown(bare.where(bare.overlap(grown(~view.body, 1)) > 0), 2) & ~colours.is_ink


def without_rules(wall: Mask, inside: Mask, corridor: float) -> Mask:
    """The walls without the lines between tiles, which would shut in every single tile."""
    rooms = Pieces(inside & ~wall)
    if rooms.areas[rooms.areas < 2 * corridor**2].sum() < rooms.areas.sum() / 2:
        return wall
    tiles = wide_parts(wall, corridor / 2)
    return tiles if tiles.sum() > wall.sum() / 4 else wall


def _doubts(
    view: View, colours: Colours, floor: Mask, wall: Mask, marked: Mask, thickness: float
) -> Mask:
    """Where the network is unsure, or sees floor though the picture has the ink of a wall."""
    unsure_wall = wall & ~grown(view.floor < 1 - thresholds.SURE, 1)
    may_be_wall = (view.wall > 1 - thresholds.SURE) & (view.wall < view.floor)
    unsure_floor = grown(may_be_wall & ~grown(wall, 1), 1)
    meant = grown(wall | marked | (view.opening > thresholds.FAINT), 2)
    stray_ink = grown(wide_parts(colours.is_ink, thickness / 2) & ~meant, 2) & colours.is_ink
    return unsure_wall | (floor & (unsure_floor | stray_ink))


def _is_over_floor(mark: Mark, view: View, thickness: float) -> Mask | bool:
    """Which pixels of a dot cannot hide a wall."""
    if thickness > view.corridor / 2:  # a spot that fits a corridor cannot span so thick a wall
        return mark.is_tinted and mark.width < thresholds.COVERING * view.corridor + 2
    around = grown(stencil(mark.pixels, 4), 4) & ~grown(stencil(mark.pixels, 4), 2)
    ring = (np.argwhere(around) + mark.pixels.min(axis=0) - 4).clip(
        0, np.subtract(view.wall.shape, 1)
    )
    if mark.is_tinted and (view.wall[tuple(ring.T)] < 0.5).all():  # it touches no wall
        return True
    away = np.hypot(*(mark.pixels - mark.pixels.mean(axis=0)).T)
    is_clear: Mask = (view.wall[mark.at] < thresholds.CERTAIN) | (away < view.corridor / 4)
    return is_clear


def _inside(view: View, wall: Mask, lifted: Mask, marks: list[Mark]) -> tuple[Mask, bool]:
    """All that belongs to the maze, and whether a wall runs round it."""
    corridor, solid = view.corridor, wall.copy()
    within = convex_hull(wall) & (view.floor > thresholds.FAINT)
    for mark in marks:  # the ball would roll over a dot that lies in a wide opening
        solid[mark.at] |= mark.is_dot and within[mark.at].mean() > 0.5
    inside = enclosed(solid, corridor)
    body = view.body | (lifted & grown(view.body, corridor / 2))
    if (share := open_share(inside & ~wall, inside, corridor)) > thresholds.UNWALLED:
        hull = convex_hull(inside | body if share > 2 * thresholds.UNWALLED else wall)
        return hull | (hull.mean() > thresholds.FILLED), False
    # The ball does not fit into narrow dents, where the network knows better.
    rooms = Pieces(inside & ~wall)
    likeness = np.bincount(rooms.labels.ravel(), (view.maze * body).ravel()) / rooms.areas.clip(1)
    is_likely = likeness > thresholds.PLAIN_MAZE * likeness[rooms.areas.argmax()]
    is_wide_open = rooms.overlap(rim(inside)) > thresholds.DENT * corridor
    is_dent = is_wide_open & (rooms.areas < rooms.areas.max() / 8)
    return wall | rooms.where(is_likely & ~is_dent), True


def _gaps(view: View, floor: Mask, inside: Mask) -> list[Plane]:
    """The openings in the outer wall, but for narrow ones that the network does not see."""
    return [
        sill
        for sill in sills(floor, inside, view.corridor)
        if _length(sill) > thresholds.NARROW * view.corridor
        or view.opening[tuple(sill.T)].max() > 0.5
    ]


def _capped(
    view: View, colours: Colours, floor: Mask, wall: Mask, thickness: float, known: int
) -> list[Plane]:
    """Places where only a hairline, another colour or the ground beyond closes the outer wall.

    They include the `known` openings.
    """
    corridor, inside = view.corridor, floor | wall
    solid = wall & grown(colours.strength > colours.contrast / 3, 1) & ~colours.is_tinted
    if thickness > 6:
        solid = wide_parts(np.pad(solid, 1), thickness * thresholds.HAIRLINE)[1:-1, 1:-1]
    # The caps end where the solid walls do, so the outline of these shows them as openings.
    outline = enclosed(solid, corridor) & inside
    passable = Pieces(outline & ~solid)
    reached = passable.where(passable.overlap(main_floor(floor, corridor)) > 0)
    found = sills(wide_parts(np.pad(reached, 1), corridor / 4)[1:-1, 1:-1], outline, corridor)
    found = [sill for sill in found if _length(sill) > thresholds.NARROW * corridor]
    if not max(known, 1) < len(found) <= thresholds.MOST_OPENINGS:
        arrows = colours.is_tinted & (view.mark > 0.5) & ~inside
        # A loop that is drawn round the opening sticks out of the maze, towards its caption.
        loops = ~grown(wide_parts(np.pad(inside, 1), 2.5 * corridor)[1:-1, 1:-1], corridor / 2)
        loops &= grown((view.mark > 0.5) & ~inside, thresholds.BESIDE * corridor)
        touched = grown(arrows, thickness + corridor / 2) | loops
        seen = Pieces(floor & ((view.opening > thresholds.HINT) | touched), bridge=corridor / 2)
        found = seen.each(seen.largest(thresholds.MOST_CANDIDATES))
    return found


def _length(sill: Plane) -> float:
    return float(np.hypot(*np.ptp(sill, axis=0))) + 1


def _cracks(floor: Mask, corridor: float) -> Mask:
    """The narrow gaps between walls, but not the corners of the floor."""
    width, depths = thresholds.CRACK * corridor, depth(floor)
    # Squares on the two sides of a slanting gap can touch, but its middle is a ridge of the depths.
    bend = np.minimum(*(cv2.Sobel(depths, -1, *order, ksize=1) for order in ((2, 0), (0, 2))))
    ridges = ((bend < -0.9) & (depths < width / 2)) | grown(
        (bend < -0.5) & (depths > 1.9) & (depths < width / 2), 1
    )
    wide = wide_parts(floor, width) & ~ridges
    narrow = Pieces(floor & ~wide, diagonals=True)
    touching = narrow.labels > 0
    mouths = Pieces(grown(touching, 1) & wide)
    pairs = np.unique(
        narrow.labels[touching].astype(np.int64) * mouths.count
        + brightest(mouths.labels.astype(np.float32), 1)[touching].astype(np.int64)
    )
    pairs = pairs[pairs % mouths.count > 0]
    return narrow.where(np.bincount(pairs // mouths.count, minlength=narrow.count) > 1)


def floor_in_pixels(plan: Floorplan, pixels: Plane) -> Mask:
    """The floor in the picture's own pixels.

    Their colours may move the edge of a wall, but not change what is joined to what.
    """
    original = pixels[plan.window.box]
    shape, scale = original.shape[:2], plan.window.scale
    share = resized(plan.floor * np.uint8(255), shape)
    seen = share > 127
    if plan.paper is None or not plan.is_sharpened:
        return share > (127 if scale >= 1 else 220)  # so as to keep clear of the ink
    reach = max(round(1.5 / scale), 1)
    strength = distance(original, resized(plan.paper, shape))
    peak = brightest(strength, reach + 1)
    edge = grown(~seen, reach) & grown(seen, reach)
    marked = np.zeros_like(plan.floor)
    for mark in plan.marks:
        marked[mark.at] = True
    inside = resized(plan.floor | plan.wall, shape)
    is_clear = edge & inside & ~resized(grown(marked, 2), shape) & ~(rim(inside) & ~seen)
    is_clear &= peak > thresholds.FAINT_INK * np.median(peak[edge][::5] if edge.any() else 0)
    by_colour = np.where(is_clear, strength <= peak // np.where(seen, 2, 8), seen)
    by_colour &= resized((plan.doubted | plan.cracks) * np.uint8(255), shape) < 64

    speck = (thresholds.SPECK * plan.corridor) ** 2
    wanted = _topology(plan.floor, speck)
    for floor in by_colour, by_colour & seen, seen, share > 170:
        if _topology(floor, speck / scale**2) == wanted:
            break
    rooms = Pieces(floor)
    return rooms.where(rooms.areas > speck / scale**2)


def _topology(floor: Mask, speck: float) -> tuple[int, ...]:
    """How many pieces the floor has, and how many the walls."""
    both = Pieces(floor), Pieces(~np.pad(floor, 1), diagonals=True)
    return tuple(int((pieces.areas > speck).sum()) for pieces in both)
