"""Plain pictures of one small maze."""

import numpy as np
from PIL import Image

import wayout


def tiled(tiles, side=12, margin=30):
    """An RGB picture of a grid of tiles, with a margin."""
    pixels = np.pad(np.kron(tiles, np.ones((side, side), bool)), margin)
    return Image.fromarray(~pixels).convert("RGB")


def closed_tiles(rows=8, cols=8):
    tiles = wayout.generate(rows, cols, seed=3).tiles.copy()
    tiles[[0, -1]] = tiles[:, [0, -1]] = True
    return tiles


def with_gaps(*gaps):
    tiles = closed_tiles()
    for gap in gaps:
        tiles[gap] = False
    return tiles


def middle(row, col):
    return 36 + 12 * row, 36 + 12 * col


def thin_walled(tiles):
    widths = np.resize([2, 28], len(tiles))
    return tiled(tiles.repeat(widths, 0).repeat(widths, 1), side=1)
