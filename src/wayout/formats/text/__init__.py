"""The families of text mazes: tiles, tables, pasted arrays, wall drawings and wall lists."""

from wayout.core.maze import Maze
from wayout.formats.movingai import is_map, read_map
from wayout.formats.read_options import ReadOptions
from wayout.formats.text.drawings import is_drawing, read_drawing, read_own_drawing
from wayout.formats.text.page import find_page
from wayout.formats.text.pasted import find_array, unquoted
from wayout.formats.text.tables import read_table, read_values, separator_of
from wayout.formats.text.tiles import read_tiles
from wayout.formats.text.wall_lists import is_wall_list, read_wall_list


def read_text(text: str, options: ReadOptions) -> Maze:
    """The maze in a text, by the reader of its family."""
    if is_map(text):
        return read_map(text, options)
    if is_wall_list(text):
        return read_wall_list(text, options)
    if options.exact and not (options.wall or options.costs):
        return read_own_drawing(text)
    if array := find_array(text):
        page, separator = array
        if separator:
            return read_values(page, separator, options)
    else:
        page = find_page(unquoted(text).split("\n"), options)
    if options.wall is None and is_drawing(page):
        return read_drawing(page, options)
    if separator := "," if options.exact and options.costs else separator_of(page):
        return read_table(page, separator, options)
    return read_tiles(page, options)
