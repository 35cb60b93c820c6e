"""Work out by which moves each square cell may be entered. Walls and corner rules end here.

Cell (row, col) is node `(row + 1) * stride + col + 1`, inside a border that nothing may enter.
The loops set constant bits, with no branches, so that they compile to vector instructions.
"""

from typing import NamedTuple

from wayout.kernels import helper, kernel, signed, unsigned
from wayout.search.algorithms.network import Array

R, D, L, U = 1, 2, 4, 8
STRAIGHT = R | D | L | U


class Entries(NamedTuple):
    straight: Array  # bits for R, D, L and U
    moves: Array  # bits for the moves of the rules; the same array if those are RDLU
    stride: int
    reordering: Array  # for other letters, what each value of `straight` becomes
    open_ways: int  # with diagonals, how many of the two ways round a corner they need; else -1


@helper
def enter_tiles(tiles: Array, straight: Array) -> None:
    """An open tile admits every straight move."""
    rows, cols = tiles.shape
    for row in range(rows):
        base = (row + 1) * (cols + 2) + 1
        for col in range(cols):
            straight[unsigned(base + col)] = 0 if tiles[row, col] else STRAIGHT


@helper
def enter_lattice(tiles: Array, straight: Array) -> bool:
    """A cell admits the moves that cross no thin wall. False, at once, if a post is missing."""
    height, width = tiles.shape
    stride, last = width // 2 + 2, (width - 1) // 2
    for y in range(1, height + 1, 2):
        base, below = (y // 2 + 1) * stride + 1, min(y + 1, height - 1)
        posts = tiles[y - 1, 2 * last] * 1
        for col in range(last):
            posts &= tiles[y - 1, unsigned(2 * col)]
        if not posts:
            return False
        if y < height:
            for col in range(last):
                straight[unsigned(base + col)] = _cell_entries(tiles, y, below, 2 * col + 1, 1)
            if width % 2 == 0:  # no tile lies right of the last cell
                straight[base + last] = _cell_entries(tiles, y, below, width - 1, 0)
    return True


@helper
def _cell_entries(tiles: Array, y: int, below: int, x: int, right: int) -> int:
    walls = tiles[y, unsigned(x - 1)] * R | tiles[y - 1, unsigned(x)] * D
    walls |= tiles[y, unsigned(x + right)] * L | tiles[below, unsigned(x)] * U
    return int((walls | tiles[y, unsigned(x)] * STRAIGHT) ^ STRAIGHT)


lay_out_tiles = kernel(enter_tiles)
lay_out_lattice = kernel(enter_lattice)


@kernel
def derive_moves(entries: Entries) -> None:
    _derive(entries, entries.stride + 1, len(entries.moves) - entries.stride - 1)


@kernel
def update_entries(entries: Entries, tiles: Array, is_lattice: bool, cells: Array) -> None:
    stride = entries.stride
    for i in range(len(cells)):
        row, col = cells[i, 0], cells[i, 1]
        node = (row + 1) * stride + col + 1
        if is_lattice:
            entries.straight[node] = _cell_entries(tiles, 2 * row + 1, 2 * row + 2, 2 * col + 1, 1)
        else:
            entries.straight[node] = 0 if tiles[row, col] else STRAIGHT
        for middle in (node - stride, node, node + stride):
            _derive(entries, max(middle - 1, stride), min(middle + 2, len(entries.moves) - stride))


@helper
def _derive(entries: Entries, low: int, high: int) -> None:
    """Fill in `moves` from `straight` for a range of nodes."""
    straight, moves, stride, reordering, open_ways = entries
    if len(reordering):
        for node in range(low, high):
            moves[unsigned(node)] = reordering[straight[unsigned(node)]]
    elif open_ways >= 0:
        for node in range(low, high):
            here = signed(straight[unsigned(node)])
            left, right = signed(straight[unsigned(node - 1)]), signed(straight[unsigned(node + 1)])
            up, down = (
                signed(straight[unsigned(node - stride)]),
                signed(straight[unsigned(node + stride)]),
            )
            # Diagonal k is the straight moves k and k + 1, in one order or the other.
            first = (up & R | right & D | down & L | left & U) & (here >> 1 | here << 3)
            before = left & D | up & L | right & U | down & R
            second = (before >> 1 | before << 3) & here
            ways = first & second if open_ways == 2 else first | second if open_ways else here
            moves[unsigned(node)] = here | (ways & STRAIGHT) << 4
