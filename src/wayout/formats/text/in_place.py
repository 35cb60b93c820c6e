"""Large plain rectangles of tiles, read from the file's own bytes.

Programs write such files, and this spares them being copied as text and as lines.
"""

import re
from functools import partial

import numpy as np

from wayout.core.ends import is_nearly_all_wall
from wayout.core.maze import Maze
from wayout.formats.footer import read_with_footer, split_footer
from wayout.formats.movingai import is_map
from wayout.formats.read_options import ReadOptions
from wayout.formats.sources import decode
from wayout.formats.symbols.cells import read_cells
from wayout.formats.symbols.header import header_in
from wayout.formats.symbols.symbol_grid import Grid
from wayout.formats.text.surroundings import has_words
from wayout.formats.text.tiles import read_tile_grid

_LARGE = 100_000  # bytes
_LONGEST_CAPTIONS = 200
_PLAIN_TILES = frozenset("#%*X1 .0OSGEFABPsge@$")
_NO_ROW = r"\s*|[1-9]\d+\W+\d+\s*"  # a blank line or a size


def read_in_place(data: bytes, options: ReadOptions) -> Maze | None:
    """The maze, with or without a separator between its tiles; None for any other file."""
    middle = data.find(b"\n", len(data) // 2) + 1
    line = data[middle : data.find(b"\n", middle) + 1]
    length, width = len(line), len(line.rstrip(b"\r\n"))
    if options.costs or len(data) < _LARGE or width <= _LONGEST_CAPTIONS:
        return None
    is_table = line[1] in b",;\t " and len(set(line[1:width:2])) == 1
    # The captions are what is left over when rows of that length are laid out from the middle.
    begin = middle % length
    height = (len(data) - begin - width) // length + 1
    head, tail = decode(data[:begin]), decode(data[begin + (height - 1) * length + width :])
    captions = (head + tail).splitlines()
    is_apart = head[-1:] in "\n" and tail[:1] in "\r\n" and len(head + tail) <= _LONGEST_CAPTIONS
    if not (is_apart and all(re.fullmatch(_NO_ROW, text) or has_words(text) for text in captions)):
        return None
    if (
        is_map("\n".join(captions))
        or not set(line[: width : 1 + is_table].decode("latin-1")) <= _PLAIN_TILES
    ):
        return None

    line_ends = np.ndarray((height - 1, length - width), np.uint8, data, begin + width, (length, 1))
    codes = np.ndarray((height, width), np.uint8, data, begin, (length, 1))
    if is_table := is_table and bool((codes[:, 1::2] == line[1]).all()):
        codes = codes[:, ::2].copy()
    sides = (codes[0], codes[-1], codes[:, 0], codes[:, -1])
    has_margin = not all(is_nearly_all_wall(side != ord(" ")) for side in sides)
    if has_margin or line_ends.tobytes() != line[width:] * (height - 1):
        return None
    first = head.count("\n") + 1
    grid = Grid(codes, range(first, first + height))
    if not grid.counts.keys() <= _PLAIN_TILES:
        return None
    reader = partial(read_cells if is_table else read_tile_grid, grid, header=header_in(captions))
    return read_with_footer(reader, split_footer(tail)[1], options.told_by(head + tail))
