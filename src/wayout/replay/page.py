"""A replay as one web page, which holds its data, its style and its script."""

import html
import json
from importlib.resources import files
from string import Template
from typing import Any

import numpy as np

from wayout.core.graph import Graph
from wayout.core.maze import Maze
from wayout.core.open_steps import OpenSteps, tails_of
from wayout.core.tilings import Square
from wayout.drawing import palette
from wayout.errors import MazeError
from wayout.replay.construction import page_data
from wayout.replay.geometry import line_data, maze_data
from wayout.replay.packing import packed
from wayout.replay.recording import Recording, check_flat
from wayout.replay.scenery import line_to_follow
from wayout.replay.tints import TINTS, standing, visit_tints
from wayout.search.algorithms.network import ROOT_TWO, Array
from wayout.search.algorithms.tree import VISIT_BACKWARD
from wayout.search.exploring.steps import WORDS, Exploration

MAX_CELLS, MAX_OUTLINED_CELLS, MAX_SIDE = 2048 * 2048, 1024 * 1024, 8192
MAX_NODES, MAX_EDGES = 2500, 25_000

_SCRIPTS = (
    "viewport.js", "search.js", "curves.js", "cells.js", "tints.js", "walls.js", "grid.js",
    "graph.js", "panel.js", "construction.js", "player.js",
)  # fmt: skip
_COLOURS = ("ROUTE", "START", "GOAL", "LINK", "WALL", "PAPER")


def check_page_size(maze: Maze | Graph[Any]) -> None:
    """Refuse what a page cannot show, or a browser would choke on."""
    if isinstance(maze, Graph):
        if len(maze.nodes) > MAX_NODES or len(maze.heads) > MAX_EDGES:
            raise MazeError(
                f"the graph is past the limit of {MAX_NODES:,} nodes and {MAX_EDGES:,} one-way "
                "edges for a page; replay a part of it"
            )
        return
    check_flat(maze)
    rows, cols = maze.shape
    most = MAX_CELLS if isinstance(maze.tiling, Square) else MAX_OUTLINED_CELLS
    if rows * cols > most or max(rows, cols) > MAX_SIDE:
        raise MazeError(
            f"{rows:,}×{cols:,} is past the limit of {most:,} cells, and {MAX_SIDE:,} a side, "
            f"for a page of a {maze.tiling.name} maze; write a .gif, or crop the maze"
        )


def page(replay: Recording, step: int = 0) -> str:
    """The HTML document, which opens at this step."""
    maze = replay.maze
    check_page_size(maze)
    data: dict[str, Any] = {
        "colours": {name.lower(): getattr(palette, name) for name in _COLOURS} | TINTS,
        "speed": replay.pace,
        "step": step,
    }
    if replay.construction is not None:
        data |= page_data(replay.construction, replay.ends)
    else:
        data["maze"] = (
            _graph(replay, maze) if isinstance(maze, Graph) else maze_data(maze, replay.ends)
        )
        data["searches"] = list(map(_search, replay.searches, replay.headings))
    return Template(_source("page.html")).substitute(
        title=html.escape(
            replay.title or f"Watch the {'search' if replay.searches else 'maze being made'}"
        ),
        style=_source("page.css"),
        script="\n".join(map(_source, _SCRIPTS)),
        # With no "<" in it, no text of the user's can end the element that holds the data.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
    )


def _source(name: str) -> str:
    return (files("wayout.replay") / "web" / name).read_text("utf-8")


def _graph(replay: Recording, graph: Graph[Any]) -> dict[str, Any]:
    from wayout.replay.graph_layout import as_cells, positions

    tails, heads, weights = tails_of(graph.first), graph.heads, graph.weights
    search = replay.searches[0]
    start, goals = graph.number(search.start), graph.number_all(list(search.goals))
    return {
        "positions": positions(graph.nodes, tails, heads, start).round(2).tolist(),
        "isGrid": as_cells(graph.nodes) is not None,
        "names": list(map(str, graph.nodes)),
        "start": start,
        "goals": goals,
        "edges": list(zip(tails.tolist(), heads.tolist(), weights.tolist(), strict=True)),
    }


def _search(search: Exploration[Any, Any], heading: str) -> dict[str, Any]:
    maze, route, trace, pushes = search.maze, search.route, search.trace, search.trace.pushes
    facts: dict[str, Any] = {
        "method": search.method,
        "heading": heading,
        "hasStack": search.has_stack,
        "hasMissed": search.has_missed,
        "kindNames": {number: kind for number, (kind, _) in WORDS.items()},
        "tintNames": ["paper", *TINTS],
    }
    if route:
        if isinstance(maze, Graph):
            line: Array = np.array(maze.number_all(route.nodes))
        else:
            line = line_to_follow(search)
        facts |= {"cost": f"{route.cost:.6g}", "steps": route.steps}
        facts["route"] = _tree(maze, line, np.arange(len(line)) - 1)
    return facts | _tree(
        maze,
        trace.places,
        trace.parents,
        depths=trace.depths,
        entered=trace.entered,
        tints=visit_tints(trace),
        kinds=trace.kinds,
        subjects=trace.subjects,
        standing=standing(trace),
        stepCosts=_step_costs(search),
        staySpots=_spots(maze, pushes.places),
        since=pushes.since,
        until=pushes.until,
        costs=pushes.costs.astype(np.float64),
        estimates=pushes.estimates,
    )


def _tree(maze: Maze | Graph[Any], places: Array, parents: Array, **more: Array) -> dict[str, Any]:
    """Places that were each reached from a parent among them, or from none, with the lines."""
    facts: dict[str, Any] = {}
    if isinstance(maze, Maze):
        facts, more["vias"] = line_data(maze, _tails(places, parents), places)
    return facts | packed(spots=_spots(maze, places), parents=parents, **more)


def _tails(places: Array, parents: Array) -> Array:
    """The place from which each was reached; its own if there is none."""
    return places[np.where(parents < 0, np.arange(len(places)), parents)]


def _spots(maze: Maze | Graph[Any], places: Array) -> Array:
    """One number for each place: cells are counted in reading order."""
    return places if isinstance(maze, Graph) else maze.tiling.numbers(places)


def _step_costs(search: Exploration[Any, Any]) -> Array:
    """What the step to each visit costs. The queue cannot tell, as dfs and bfs count only steps."""
    maze, rules, trace = search.maze, search.rules, search.trace
    tails, heads = _tails(trace.places, trace.parents), trace.places.copy()
    is_backward = trace.kinds[trace.entered] == VISIT_BACKWARD
    tails[is_backward], heads[is_backward] = heads[is_backward], tails[is_backward]
    edges: tuple[Array, Array, Array]
    if isinstance(maze, Graph):
        edges = tails_of(maze.first), maze.heads, maze.weights
    elif maze.links and rules:
        steps = OpenSteps(rules, maze.blocked, maze.walls, maze.costs, maze.links)
        starts = tails_of(steps.first)
        edges = starts, starts + steps.offsets, steps.costs
    else:
        is_diagonal = bool(rules and rules.diagonal) & (tails != heads).all(axis=1)
        lengths = np.where(is_diagonal, ROOT_TWO, trace.parents >= 0)
        return lengths if maze.costs is None else lengths * maze.costs[tuple(heads.T)]
    keys = np.append(edges[0].astype(np.int64) << 32 | edges[1], 2**62)
    order = keys.argsort()
    wanted = _spots(maze, tails).astype(np.int64) << 32 | _spots(maze, heads)
    costs = np.append(edges[2], 0)[order[keys.searchsorted(wanted, sorter=order)]]
    return np.where(trace.parents < 0, 0, costs)
