"""What a search found: a route as text, and distances as numbers or a heat map."""

import csv
import io
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wayout.core.grids import Floats
from wayout.core.maze import Maze
from wayout.core.reading import frame_of
from wayout.core.route import Route
from wayout.drawing import save_image
from wayout.drawing.text import to_text
from wayout.files import whole_file

ROUTE_FORMATS = ("cells", "waypoints", "directions", "mask")


def route_text(maze: Maze, route: Route, format: str) -> str:
    """A line for each cell or waypoint; or the directions; or a 0/1 grid with 1 on the route."""
    if format == "directions":
        return route.directions
    if format != "mask":
        places = route.cells if format == "cells" else waypoints_of(maze, route)
        line = ",".join(["{}"] * len(route.shape))
        return "\n".join(map(line.format, *places.T.tolist()))
    return _by_floor(route.mask() + ord("0"), lambda codes: separated(codes, " "))


def waypoints_of(maze: Maze, route: Route) -> NDArray[Any]:
    """Cells or, on a ROS map, x and y in metres, to a micrometre."""
    return maze.to_world(route.waypoints).round(6) + 0.0 if frame_of(maze) else route.waypoints


def separated(codes: NDArray[Any], separator: str) -> str:
    """Rows of characters, given by their codes, with a separator between them."""
    canvas = np.full((len(codes), 2 * codes.shape[1] - 1), ord(separator), np.uint8)
    canvas[:, ::2] = codes
    return to_text(canvas)


def field_text(field: Floats, spell: Callable[[float], str] = "{:.12g}".format) -> str:
    """CSV, with `inf` for a cell out of reach."""
    values, where = np.unique(field, return_inverse=True)  # few enough to format one by one
    words = np.array(list(map(spell, values.tolist())), dtype=object)[where].reshape(field.shape)
    return _by_floor(words, lambda rows: "\n".join(map(",".join, rows.tolist())))


def node_table(costs: dict[str, float]) -> str:
    """CSV of each node and its cost. A name that a spreadsheet would run gets a `'` before it."""
    text = io.StringIO()
    names = (re.sub(r"^(?=[=+@]|-(?!\d+$))", "'", name) for name in costs)
    rows = zip(names, map("{:.12g}".format, costs.values()), strict=True)
    csv.writer(text, lineterminator="\n").writerows([("node", "cost"), *rows])
    return text.getvalue()


def write_field(maze: Maze, field: Floats, path: Path) -> None:
    """Write `.csv` or `.npy`, or a heat map in any other format that the extension names."""
    extension = path.suffix.lower()
    with whole_file(path) as file:
        if extension == ".npy":
            np.save(file, field)
        elif extension == ".csv":
            file.write(f"{field_text(field)}\n".encode())
        else:
            save_image(maze, None, file, extension, distances=field)


def _by_floor(table: NDArray[Any], text_of: Callable[[NDArray[Any]], str]) -> str:
    """The text of each floor, with a blank line between them."""
    return "\n\n".join(map(text_of, table.reshape(-1, *table.shape[-2:])))
