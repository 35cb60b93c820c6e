"""Find spots of colour: ink that is too rare in its hue, and too small, to be wall."""

import math

import numpy as np

from wayout.core.grids import Mask
from wayout.pictures.colours import off_blend
from wayout.pictures.ink import Sheet
from wayout.pictures.shapes import (
    Box,
    Numbers,
    Pieces,
    Widths,
    edges,
    grown,
    stencil,
    window,
)
from wayout.pictures.symbols import SMALL

_VIVID = 56  # the least chroma of a mark
_LEVEL = 0.2  # and its least strength, whichever level suits the walls
_DARKER = 48  # than a spot, for a wall that shows through it
_RIM = 2  # pixels of blur
_HUES = 24
_WALL_EDGE = 30  # a hue with more edge than this in the maze, in corridors, is a wall's
_WALL_SHARE = 0.3  # and so are all hues, if together they have this share of its edge

_TURN = np.exp(2j * np.pi * np.arange(3) / 3).astype(np.complex64)


def coloured_spots(sheet: Sheet, ink: Mask, box: Box, widths: Widths) -> list[Numbers]:
    """The pixels of each spot. Close neighbours, such as the letters of a word, are one."""
    edge = np.zeros(ink.shape, dtype=np.uint8)
    edge[box] = edges(ink)[box]
    walls = grown(edge > 0, 2) & ink & sheet.crests
    if not walls.any():
        return []
    # Twice as strong as the usual wall, because a pen's pressure varies.
    wall = 2 * np.median(sheet.colours[:, walls], axis=1) - sheet.paper
    ink = (ink | sheet.ink(_LEVEL)) & grown(walls, SMALL * widths.pitch)
    hue, chroma = _tints(sheet.colours[:, ink], sheet.paper, wall)

    masks, lengths = [], []
    for family in _hue_families(hue, chroma > _VIVID):
        vivid = np.percentile(chroma[family & (chroma > _VIVID)], 90)
        strong = np.zeros(ink.shape, dtype=np.float32)
        strong[ink] = family * chroma
        masks.append(strong > vivid / 2)
        lengths.append(int(edges(grown(strong[box] > max(vivid / 3, 0.7 * _VIVID), 1)).sum()))
    rare = [n for n, length in enumerate(lengths) if length < _WALL_EDGE * widths.pitch]
    other_hues = sum(lengths) - max(lengths, default=0) * (len(rare) < len(lengths))
    if not rare:
        return []
    if len(rare) == 2:
        pair = [spot for n in rare for spot in _spots_in(masks[n], widths)]
        if _are_two_marks(pair, widths):
            return pair
    if other_hues > _WALL_SHARE * edge.sum():
        return []
    return _spots_in(np.any([masks[n] for n in rare], axis=0), widths)


def _are_two_marks(spots: list[Numbers], widths: Widths) -> bool:
    """Whether there are just two, both solid, and too far apart to be parts of one figure."""
    if len(spots) != 2:
        return False
    solid = all(len(spot) > 0.4 * np.ptp(spot, axis=0).max() ** 2 for spot in spots)
    return solid and math.dist(*(spot.mean(axis=0) for spot in spots)) > 0.9 * widths.corridor


def _tints(colours: Numbers, paper: Numbers, wall: Numbers) -> tuple[Numbers, Numbers]:
    """The hue of each colour, and how much of its chroma neither paper nor wall accounts for."""
    # As a complex number, a colour's angle is its hue and its length is its chroma.
    tint = _TURN @ colours - (_TURN @ paper) * colours.mean(axis=0) / max(paper.mean(), 1)
    hue = (np.angle(tint) * (_HUES / 2 / np.pi)).round().astype(int) % _HUES
    return hue, np.minimum(np.abs(tint), off_blend(colours.T, paper, wall))


def _hue_families(hue: Numbers, vivid: Mask) -> list[Mask]:
    """For each common hue among the vivid pixels, the pixels that are nearest to it."""
    counts = np.bincount(hue[vivid], minlength=_HUES)
    families = []
    taken = np.zeros(_HUES, dtype=np.bool_)
    while counts.max() >= 4:
        near = np.roll(np.arange(_HUES) < 5, int(counts.argmax()) - 2) & ~taken
        families.append(near[hue])
        taken |= near
        counts[near] = 0
    return families


def _spots_in(mask: Mask, widths: Widths) -> list[Numbers]:
    pieces = Pieces(mask, bridge=widths.corridor / 2)
    small = pieces.extents < 2 * SMALL * widths.pitch
    visible = pieces.total(mask) >= max(3, (widths.corridor / 5) ** 2)
    visible &= pieces.extents >= widths.corridor / 4
    return pieces.each(small & visible)


def without(spots: list[Numbers], sheet: Sheet, ink: Mask) -> Mask:
    """The ink without the spots and their blurred rims."""
    ink = ink.copy()
    for spot in spots:
        box = window(spot, 2 * _RIM)
        shade = sheet.colours[:, *box].mean(axis=0)
        core = stencil(spot, box, ink)
        rim = grown(core, _RIM)
        own = np.median(shade[core])
        walls = (grown(ink[box] & ~rim, _RIM) & ~core) | (shade < own - _DARKER)
        ink[box] &= ~rim | walls
    return ink
