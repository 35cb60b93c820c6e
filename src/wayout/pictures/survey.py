"""Lay out the maze that one view of the ink shows: its walls, floor, openings and marks."""

from dataclasses import dataclass

from wayout.core.grids import Cell, Mask
from wayout.pictures import outline, spots, symbols, walls
from wayout.pictures.ink import Sheet
from wayout.pictures.shapes import Numbers, Pieces, Widths, edges, grown

_DEEP = 0.15  # floor with less than this share of the corridors is a dent or a closed room
_LEAST_LENGTH = 10  # of the walls along a maze's floor, in corridors
_LEAST_SHARE = 0.3
_THICKEST = 8  # wall, in corridors; beyond that, lines have been taken for the floor


@dataclass(frozen=True)
class Survey:
    """One reading of a picture."""

    dark: bool  # whether the walls are
    widths: Widths
    ink: Mask
    outside: Mask
    floor: Mask  # inside the maze
    openings: list[Cell]
    spots: list[Numbers]  # the pixels of each spot of colour,
    dots: list[Numbers]  # of each blob or letter inside,
    signs: list[Numbers]  # and of each arrow or letter outside
    length: float  # of the walls along the largest connected floor
    share: float  # and that as a share of the walls along all floor
    islands: int  # how many separate pieces of ink stand in the maze

    @property
    def is_maze(self) -> bool:
        """Whether there is enough connected corridor to call it one."""
        is_marked = len(self.spots) == 2 and self.share == 1
        least = _LEAST_LENGTH * self.widths.pitch / (4 if is_marked else 1)
        return self.length >= least and self.share >= _LEAST_SHARE


def survey(sheet: Sheet, ink: Mask, dark: bool) -> Survey | None:
    """The maze that the ink shows; None if it shows no corridors at all."""
    box, widths = walls.measure(ink)
    if widths.wall > _THICKEST * widths.corridor:
        return None
    coloured = spots.coloured_spots(sheet, ink, box, widths)
    ink = spots.without(coloured, sheet, ink)
    if coloured and ink.any() and min(ink[box].shape) < symbols.SMALL * widths.pitch:
        box, widths = walls.measure(ink)  # among so few walls, the marks sway the measure
    if (1.5 if len(coloured) == 2 else 3) * widths.corridor > max(ink[box].shape):
        return None
    all_ink = walls.tidied(ink, widths)
    body = walls.body(all_ink, widths)
    if not body.any():
        return None
    outside = outline.outside_of(body, widths)

    # Whatever reaches in from outside, such as an arrow in an opening, is no wall.
    loose = Pieces(all_ink & ~grown(body, 1))
    strays = loose.total(outside) > 0.1 * loose.total(loose.mask)
    isolated = loose.total(grown(all_ink & ~loose.mask, 1)) == 0
    signs = strays & isolated & (loose.extents < 2 * symbols.SMALL * widths.pitch)
    letters = symbols.letters(loose, widths) & isolated
    ink = all_ink & ~loose.where(strays | letters)

    rooms = Pieces(outline.without_cracks(~outside & ~ink, ink, widths), diagonals=False)
    streaks = rooms.total(~grown(ink, widths.corridor / 8)) == 0  # left white in scribbled walls
    lengths = rooms.total(edges(~ink)) * ~streaks
    if not (lengths.any() and sheet.is_bare(rooms.mask)):
        return None
    deep = lengths >= _DEEP * lengths.max()
    pockets = ~deep & (rooms.total(grown(outside, 1)) > 0)
    dents = pockets & (rooms.total(~grown(outside, 2 * widths.pitch)) == 0)
    doorways = outline.doorways(rooms.where(deep), outside, ink, widths)
    return Survey(
        dark=dark,
        widths=widths,
        ink=all_ink,
        outside=outside,
        floor=rooms.where(~pockets & ~streaks) | doorways,
        openings=outline.openings(doorways, outside, widths),
        spots=coloured,
        dots=loose.each((symbols.blobs(loose, widths) | letters) & ~strays),
        signs=loose.each(signs),
        length=lengths.max(),
        share=lengths.max() / lengths[~dents].sum(),
        islands=Pieces(ink & ~outside).count,
    )
