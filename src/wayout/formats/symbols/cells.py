"""From a grid of symbols to a maze with its ends: what tiles, tables and arrays share."""

from collections.abc import Sequence

from wayout.core.grids import check_size
from wayout.core.maze import Maze
from wayout.formats.read_options import ReadOptions
from wayout.formats.symbols.grid import Grid
from wayout.formats.symbols.header import apply_header
from wayout.formats.symbols.legend import interpret
from wayout.formats.symbols.marks import Label
from wayout.formats.symbols.polarity import OPPOSITES, check_polarity
from wayout.formats.symbols.truncation import doubt_open_bottom


def read_cells(
    grid: Grid, options: ReadOptions, captions: Sequence[str] = (), labels: Sequence[Label] = ()
) -> Maze:
    """The maze in which each symbol is a cell."""
    if not options.thin:
        check_size(*grid.codes.shape)
    maze, walls = interpret(grid, labels, options)
    if options.exact:
        return maze
    maze = apply_header(maze, captions).with_ends(options.start, options.goal)
    wall = "".join(walls)
    if options.wall is None and OPPOSITES.get(wall) in grid.counts:
        check_polarity(maze, grid.mask(set(grid.counts) - {wall, OPPOSITES[wall]}), wall)
    return doubt_open_bottom(maze)
