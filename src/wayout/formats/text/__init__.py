"""Mazes in lines of text: tiles, tables, wall drawings, wall lists and arrays in source code."""

from wayout.core.maze import Maze
from wayout.formats.read_options import ReadOptions
from wayout.formats.text.drawings import is_drawing, read_drawing
from wayout.formats.text.surroundings import Page
from wayout.formats.text.tables import read_table, separator_of
from wayout.formats.text.tiles import read_tiles


def read_page(page: Page, options: ReadOptions) -> Maze:
    """The maze in some rows, by the reader for their look."""
    if options.wall is None and is_drawing(page):
        return read_drawing(page, options)
    if separator := separator_of(page, options):
        return read_table(page, separator, options)
    return read_tiles(page, options)
