"""A route as text, without its maze."""

import numpy as np

from wayout.core.route import Route

ROUTE_FORMATS = ("cells", "directions", "mask")


def route_text(route: Route, format: str) -> str:
    """A `row,col` line for each cell; or the directions; or a 0/1 grid with 1 on the route."""
    if format == "directions":
        return route.directions
    if format == "cells":
        return "\n".join(map("{},{}".format, *route.cells.T.tolist()))
    rows, cols = route.shape
    characters = np.full((rows, 2 * cols), ord(" "), np.uint8)
    characters[:, ::2] = route.mask() + ord("0")
    characters[:, -1] = ord("\n")
    return characters.tobytes().decode()[:-1]
