"""A replay as one web page, which holds its data, its style and its script."""

import base64
import html
import io
import json
import zlib
from importlib.resources import files
from string import Template
from typing import Any

import numpy as np

from wayout.core.graph import Graph
from wayout.core.maze import Maze
from wayout.core.open_steps import tails_of
from wayout.drawing import palette
from wayout.errors import MazeError
from wayout.replay.replay import Replay
from wayout.replay.scenery import scenery
from wayout.replay.tints import TINTS
from wayout.search.algorithms.network import Array
from wayout.search.exploring.steps import Exploration

MAX_CELLS, MAX_SIDE = 2048 * 2048, 8192
MAX_NODES, MAX_EDGES = 2500, 25_000

_SCRIPTS = ("search.js", "grid.js", "graph.js", "panel.js", "player.js")
_SCENERY_SIDE, _USUAL_VIEW = 1500, 600  # pixels
_MOST_COSTS_WRITTEN = 1000


def check_page_size(maze: Maze | Graph[Any]) -> None:
    """Refuse what a browser would choke on."""
    if isinstance(maze, Graph):
        if len(maze.nodes) > MAX_NODES or len(maze.heads) > MAX_EDGES:
            raise MazeError(
                f"the graph is past the limit of {MAX_NODES:,} nodes and {MAX_EDGES:,} one-way "
                "edges for a page; replay a part of it"
            )
        return
    rows, cols = maze.shape
    if rows * cols > MAX_CELLS or max(rows, cols) > MAX_SIDE:
        raise MazeError(
            f"{rows:,}×{cols:,} is past the limit of {MAX_CELLS:,} cells, and {MAX_SIDE:,} a side, "
            "for a page; write a .gif, or crop the maze"
        )


def page(replay: Replay) -> str:
    """The HTML document."""
    maze = replay.maze
    check_page_size(maze)
    colours = {name.lower(): getattr(palette, name) for name in ("ROUTE", "START", "GOAL", "WALL")}
    data = {
        "colours": colours | TINTS,
        "speed": replay.pace,
        "maze": _graph(replay, maze) if isinstance(maze, Graph) else _grid(replay, maze),
        "searches": list(map(_search, replay.searches, replay.headings)),
    }
    return Template(_source("page.html")).substitute(
        title=html.escape(replay.title or "Watch the search"),
        style=_source("page.css"),
        script="\n".join(map(_source, _SCRIPTS)),
        # With no "<" in it, no text of the user's can end the element that holds the data.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
    )


def _source(name: str) -> str:
    return (files("wayout.replay") / "web" / name).read_text("utf-8")


def _grid(replay: Replay, maze: Maze) -> dict[str, Any]:
    still = scenery(maze, replay.ends, _SCENERY_SIDE, _USUAL_VIEW)
    kind, file = "jpeg" if still.is_picture else "png", io.BytesIO()
    still.image.save(file, kind)
    rows, cols = maze.shape
    costs = maze.costs if rows * cols <= _MOST_COSTS_WRITTEN else None
    return {
        "rows": rows,
        "cols": cols,
        "thin": maze.thin,
        "start": _spots(maze, np.array(replay.ends.starts)).item(),
        "goals": _spots(maze, np.array(replay.ends.goals)).tolist(),
        "image": f"data:image/{kind};base64,{base64.b64encode(file.getvalue()).decode()}",
        "isPicture": still.is_picture,
        "size": still.image.size,
        "box": still.box(maze),
        "costs": None if costs is None else [f"{cost:.3g}" for cost in costs.flat],
    }


def _graph(replay: Replay, graph: Graph[Any]) -> dict[str, Any]:
    from wayout.replay.graph_layout import positions

    tails, heads, weights = tails_of(graph.first), graph.heads, graph.weights
    search = replay.searches[0]
    start, goals = graph.number(search.start), graph.number_all(list(search.goals))
    return {
        "names": list(map(str, graph.nodes)),
        "start": start,
        "goals": goals,
        "positions": positions(graph.nodes, tails, heads, start).tolist(),
        "edges": list(zip(tails.tolist(), heads.tolist(), weights.tolist(), strict=True)),
    }


def _search(search: Exploration[Any, Any], heading: str) -> dict[str, Any]:
    trace, pushes = search.trace, search.trace.pushes
    wholes = {
        "spots": _spots(search.maze, trace.places),
        "parents": trace.parents,
        "depths": trace.depths,
        "entered": trace.entered,
        "subjects": trace.subjects,
        "staySpots": _spots(search.maze, pushes.places),
        "since": pushes.since,
        "until": pushes.until,
    }
    reals = {"costs": pushes.costs, "estimates": pushes.estimates}
    with np.errstate(over="ignore"):
        return {
            "method": search.method,
            "heading": heading,
            "cost": search.route and f"{search.route.cost:.6g}",
            "wholes": {name: _packed(values.astype("<i4")) for name, values in wholes.items()},
            "reals": {name: _packed(values.astype("<f4")) for name, values in reals.items()},
        }


def _spots(maze: Maze | Graph[Any], places: Array) -> Array:
    """One number for each place: cells are counted in reading order."""
    return places if isinstance(maze, Graph) else places[:, 0] * maze.shape[1] + places[:, 1]


def _packed(values: Array) -> str:
    """Four-byte values as text. Their differences, with like bytes together, deflate well."""
    changes = np.diff(values.view("<i4"), prepend=np.int32(0)).astype("<i4")
    planes = changes.view(np.uint8).reshape(-1, 4).T.tobytes()
    return base64.b64encode(zlib.compress(planes, 3)).decode()
