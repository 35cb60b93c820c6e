"""What a search found, as JSON for the page."""

import base64
import time
from typing import Any

import numpy as np

from wayout.core.graph import Graph
from wayout.core.maze import Maze
from wayout.core.picture import PictureError
from wayout.core.route import GraphRoute, Route
from wayout.core.tilings import Points
from wayout.drawing.marks import marks_of
from wayout.errors import GaveUpError, MazeError
from wayout.replay.scenery import centre_line
from wayout.web.document import Document, cause_of
from wayout.web.scene import Json
from wayout.web.session import Session

_MOST_TINTED = 40_000  # cells of a maze in which the page shows what a search visited


def outcome(session: Session, centred: bool = False) -> Json:
    """The route and the visits, or why there is no answer."""
    with session.searching():
        document, began = session.document, time.perf_counter()
        try:
            route = session.route()
            answer: Json = {"seconds": time.perf_counter() - began}
        except GaveUpError as error:
            route, answer = None, {"gaveUp": str(error)}
        except PictureError as error:
            place = error.place and document.points([error.place])[0].tolist()
            return {"doubt": cause_of(error), "place": place}
        except MazeError as error:
            return {"error": str(error)}
        if session.method != "auto" and document.size <= _MOST_TINTED:
            places, maze = session.explore(session.method).trace.places, document.maze
            numbers = places if isinstance(maze, Graph) else maze.tiling.numbers(places)
            answer["visited"] = numbers.tolist()
    if route:
        # Not deflated as the maze is: a browser takes longer to inflate it than to receive it.
        line = base64.b64encode(_line(document, route, centred).astype(np.float32).tobytes())
        answer |= {"steps": route.steps, "cost": route.cost, "line": line.decode()}
    return answer


def _line(document: Document, route: Route | GraphRoute[Any], centred: bool) -> Points:
    """The points of a route's line, with NaN where it jumps.

    In a picture a route hugs the walls. `centred` takes the time to move it off them.
    """
    if isinstance(route, GraphRoute):
        return document.points(route.nodes)
    maze = document.maze
    assert isinstance(maze, Maze)
    tiling, cells = maze.tiling, route.cells
    if centred and (line := centre_line(maze, route)) is not None:
        return np.asarray(line[:, ::-1] + 0.5)
    pieces = []
    for piece in np.split(cells, marks_of(maze, route).jumps + 1):
        points = tiling.track(piece)
        turns = np.ones(len(points), np.bool_)
        turns[1:-1] = abs(np.diff(points, 2, axis=0)) @ np.ones(2) > 1e-6
        pieces += [points[turns], np.full((1, 2), np.nan)]
    return np.concatenate(pieces[:-1])
