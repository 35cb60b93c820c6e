"""wayout's own format: JSON that holds any maze or graph whole. docs/formats.md defines it."""

import json
import operator
import re
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

import numpy as np

from wayout.core import grids
from wayout.core.graph import Graph
from wayout.core.maze import Maze
from wayout.core.moves import rules_for
from wayout.core.reading import WorldFrame, annotated, frame_of
from wayout.core.route import GraphRoute, Route
from wayout.core.tilings import NOWHERE, Integers, Square, Tiling, shared_tiling, tiling_named
from wayout.errors import MazeError

VERSION = 2  # version 1 is the text and array formats with their footer

_HEAD = 1000
_CELLS = ".#~ "  # floor, wall, water, and outside the outline
_DIGITS = "0123456789abcdef"


def is_native(text: str) -> bool:
    """Whether a text is in this format, even after a tool has sorted its keys."""
    is_object = "{" in text[:_HEAD] and "y" in text  # which rules out most large files at once
    return is_object and bool(re.search(r'"format"\s*:\s*"wayout"', text))


def maze_json(maze: Maze, route: Route | None) -> str:
    """A maze as a document. What has its default value is left out."""
    tiling, (start, goals), frame = maze.tiling, maze.marks, frame_of(maze)
    cells = maze.blocked.astype(np.uint8)
    if maze.water:
        cells += ~maze.water.blocked
    if maze.outside is not None:
        cells[maze.outside] = _CELLS.index(" ")
    walls, costs = maze.walls, maze.costs
    fields = {
        "tiling": tiling.name,
        "shape": maze.shape,
        "wrap": tiling.wrap or None,
        "moves": maze.moves,
        "start": start,
        "goals": goals or None,
        "ask_for_ends": _lacks_ends(maze) or None,
        "frame": frame and frame._asdict(),
        "links": maze.links or None,
        "route": route and route.cells.tolist(),
    }
    tables = {
        "cells": None if maze.thin and not cells.any() else _spelt(cells, _CELLS),
        "walls": None if walls is None else _spelt(_digits_of(walls, tiling), _DIGITS),
        "costs": None if costs is None else map(_cost_row, costs.reshape(-1, maze.shape[-1])),
    }
    return _document(fields, tables)


def graph_json(graph: Graph[Any], route: GraphRoute[Any] | None) -> str:
    """A graph as a document: its nodes, and for each the numbers of those that it leads to."""
    spans = [slice(*span) for span in pairwise(graph.first.tolist())]
    heads, weights = graph.heads.tolist(), graph.weights.tolist()
    fields = {
        "nodes": graph.nodes,
        "route": route and route.nodes,
        "neighbours": [heads[span] for span in spans],
        "weights": [weights[span] for span in spans] if (graph.weights != 1).any() else None,
    }
    try:
        return _document(fields, {})
    except (TypeError, ValueError):
        raise MazeError(
            "JSON holds only nodes that are strings, numbers or tuples of them; rename the others"
        ) from None


def read_native(text: str) -> Maze | Graph[Any]:
    """The maze or the graph in a document."""
    try:
        document = json.loads(text)
        if document["version"] > VERSION:
            raise MazeError(f"the file is of version {document['version']}; upgrade wayout")
        return _graph(document) if "nodes" in document else _maze(document)
    except MazeError:
        raise
    except json.JSONDecodeError as error:
        fault = f"line {error.lineno} is cut short or is not JSON"
    except KeyError as error:
        fault = f"it has no {error}"
    except (TypeError, ValueError, IndexError, OverflowError, RecursionError):
        fault = "a value has the wrong type or size"
    raise MazeError(f"the wayout file is damaged: {fault}; write it again")


def _document(fields: dict[str, Any], tables: dict[str, Iterable[Any] | None]) -> str:
    """One line for each field, and for each row of a table."""
    dump = json.JSONEncoder(separators=(",", ":"), allow_nan=False, default=_scalar).encode
    fields = {"format": "wayout", "version": VERSION} | fields
    lines = [f'"{name}": {dump(value)}' for name, value in fields.items() if value is not None]
    for name, rows in tables.items():
        if rows is not None:
            lines.append(f'"{name}": [\n    ' + ",\n    ".join(map(dump, rows)) + "\n  ]")
    return "{\n  " + ",\n  ".join(lines) + "\n}\n"


def _scalar(value: object) -> Any:
    if not isinstance(value, np.generic):
        raise TypeError
    return value.item()


def _lacks_ends(maze: Maze) -> bool:
    try:
        return not maze.ends
    except MazeError:
        return True


def _cost_row(costs: grids.Floats) -> list[float | None]:
    values = costs.astype(object)
    whole = (costs == np.floor(costs)) & (costs < 2**53)
    values[whole] = costs[whole].astype(np.int64)
    values[costs == np.inf] = None
    row: list[float | None] = values.tolist()
    return row


def _shifts(tiling: Tiling) -> Integers:
    """Where each of a cell's hex digits stands among the bits of its walls."""
    return np.arange(0, tiling.sides, 4, dtype=np.uint8)[::-1]


def _digits_of(walls: Integers, tiling: Tiling) -> Integers:
    return (walls[..., None] >> _shifts(tiling) & 15).reshape(*walls.shape[:-1], -1)


def _spelt(values: Integers, symbols: str) -> Iterable[str]:
    """A string for each row, floor after floor."""
    table = symbols.encode().ljust(256)
    rows = values.astype(np.uint8, copy=False).reshape(-1, values.shape[-1])
    return (row.tobytes().translate(table).decode() for row in rows)


def _values(rows: list[str], symbols: str, shape: tuple[int, ...]) -> Integers:
    """The reverse of `_spelt`."""
    table = bytes(symbols.find(chr(code)) % 256 for code in range(256))
    values = np.frombuffer("".join(rows).encode().translate(table), np.uint8).reshape(shape)
    if values.max() >= len(symbols) or len(set(map(len, rows))) > 1:
        raise ValueError
    return values


def _maze(document: dict[str, Any]) -> Maze:
    kind = tiling_named(document["tiling"])
    shape = grids.whole_shape(document["shape"], kind.axes)
    tiling = shared_tiling(kind.name, shape, document.get("wrap") is True)
    cells = np.zeros(shape, np.uint8)
    if "cells" in document or "walls" not in document:
        cells = _values(document["cells"], _CELLS, shape).astype(np.uint8)
    blocked, costs = cells > 0, None
    if "costs" in document:
        table = np.array(document["costs"], np.float64).reshape(shape)
        costs = grids.cost_table(np.where(np.isnan(table), np.inf, table), len(shape))
        blocked |= costs == np.inf
    maze = _bare(tiling, document.get("walls")).with_cells(blocked, costs)
    if cells.max() == _CELLS.index(" "):
        maze = maze.with_outside(cells == _CELLS.index(" "))
    if "moves" in document:
        maze = maze.with_moves(operator.index(document["moves"]))
        rules_for(tiling, maze.moves, "never")  # which checks them
    if (cells == _CELLS.index("~")).any():
        maze = maze.with_water(cells == _CELLS.index("~"))
    maze = maze.with_links(document.get("links", ()))
    maze = maze.with_ends(document.get("start"), document.get("goals"), walls_too=True)
    if document.get("ask_for_ends"):
        maze = annotated(maze, doubt="the file does not give the ends; give --start and --goal")
    if frame := document.get("frame"):
        maze = annotated(maze, frame=WorldFrame.checked(**frame))
    return maze


def _bare(tiling: Tiling, rows: list[str] | None) -> Maze:
    """The maze with its thin walls alone."""
    floor = np.zeros(tiling.shape, np.bool_)
    if rows is None:
        return Maze.adopt(floor, tiling)
    digits = _values(rows, _DIGITS, (*tiling.shape, len(_shifts(tiling))))
    dtype = np.min_scalar_type((1 << tiling.sides) - 1)
    walls = np.bitwise_or.reduce(digits.astype(dtype) << _shifts(tiling), axis=-1)
    if isinstance(tiling, Square):
        maze = Maze.from_lattice(grids.lattice_of(walls), wrap=tiling.wrap)
        agree = np.array_equal(maze.walls, walls)  # type: ignore[arg-type]
    else:
        maze, agree = Maze.adopt(floor, tiling, walls=walls), _is_two_sided(tiling, walls)
    if not agree:
        raise MazeError("two neighbours disagree on the wall between them; give it to both")
    return maze


def _is_two_sided(tiling: Tiling, walls: Integers) -> bool:
    """Whether every open step can be taken back."""
    there, back = [], []
    for side in range(tiling.sides):
        tails = np.flatnonzero(walls >> side & 1 == 0)
        heads = tiling.numbers(tiling.step(tiling.cells(tails), side)).astype(np.int64)
        there.append((tails * tiling.size + heads)[heads != NOWHERE])
        back.append((heads * tiling.size + tails)[heads != NOWHERE])
    return np.array_equal(np.sort(np.concatenate(there)), np.sort(np.concatenate(back)))


def _graph(document: dict[str, Any]) -> Graph[Any]:
    nodes = list(map(hashable, document["nodes"]))
    lists: list[Any] = [[nodes[head] for head in heads] for heads in document["neighbours"]]
    for number, weights in enumerate(document.get("weights", ())):
        if any(weight != 1 for weight in weights):
            lists[number] = dict(zip(lists[number], weights, strict=True))
    return Graph(dict(zip(nodes, lists, strict=True)))


def hashable(node: Any) -> Any:
    """A node as it was before JSON made lists of its tuples."""
    return tuple(map(hashable, node)) if isinstance(node, list) else node
