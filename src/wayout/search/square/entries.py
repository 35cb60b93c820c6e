"""Work out by which moves each square cell may be entered. Walls and corner rules end here.

Cell (row, col) is node `(row + 1) * stride + col + 1`, inside a border that nothing may enter.
The loops set constant bits, with no branches, so that they compile to vector instructions.
"""

from typing import NamedTuple

from wayout.kernels import helper, kernel, signed, unsigned
from wayout.search.algorithms.network import Array

R, D, L, U = 1, 2, 4, 8
STRAIGHT = R | D | L | U
_OPEN = 16  # a lattice's cells have this too, so that even one walled in on all sides is not 0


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
    stride = width // 2 + 2
    for y in range(0, height, 2):
        base, below = (y // 2 + 1) * stride + 1, min(y + 1, height - 1)
        posts = tiles[y, (width - 1) // 2 * 2] * 1
        wanted = R | D | _OPEN if y < below else 0  # a last row of walls has no cells below it
        for col in range(width // 2):
            post, top = tiles[y, unsigned(2 * col)], tiles[y, unsigned(2 * col + 1)]
            left, cell = tiles[below, unsigned(2 * col)], tiles[below, unsigned(2 * col + 1)]
            posts &= post
            barred = left * R | top * D | cell * _OPEN
            straight[unsigned(base + col)] = ~barred & wanted
        if not posts:
            return False
    # A cell's right and bottom walls are its neighbours' left and top ones.
    for node in range(len(straight) - stride):
        here = straight[unsigned(node)]
        after, beneath = straight[unsigned(node + 1)], straight[unsigned(node + stride)]
        straight[unsigned(node)] = here | (after & R | beneath & D) << 2 if here & _OPEN else 0
    return True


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
            y, x = 2 * row + 1, 2 * col + 1
            walls = tiles[y, x - 1] * R | tiles[y - 1, x] * D | tiles[y, x + 1] * L
            entries.straight[node] = 0 if tiles[y, x] else (walls | tiles[y + 1, x] * U) ^ STRAIGHT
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
            moves[unsigned(node)] = reordering[straight[unsigned(node)] & STRAIGHT]
    elif open_ways >= 0:
        for node in range(low, high):
            here = signed(straight[unsigned(node)]) & STRAIGHT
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
