"""Graphs from other programs: a mapping of each node to its neighbours, or a list of edges."""

import logging
import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from wayout.core.graph import Graph
from wayout.errors import MazeError
from wayout.formats.native import hashable
from wayout.formats.read_options import ReadOptions
from wayout.formats.records import place_in
from wayout.formats.symbols.symbol_grid import FLOORS, number_in, symbol_of
from wayout.formats.text.delimited import fields_of

_HEAD = 4096  # characters that show whether a text lists edges
_TILES = FLOORS | set("XxWwSGE")
_COLUMNS = (
    ("source", "from", "src", "u", "node1", "tail"),
    ("target", "to", "dst", "v", "node2", "head"),
    ("weight", "cost", "distance", "length"),
)


def graph_in(entries: Mapping[str, Any], options: ReadOptions) -> Graph[Any] | None:
    """The graph in a document, given its values under the words of their keys."""
    document = entries[""]
    for mapping in (document, entries.get("graph"), entries.get("adjacency")):
        if (adjacency := _adjacency(mapping, options.graph or mapping is not document)) is not None:
            return Graph(adjacency)
    edges = entries.get("edges", entries.get("links", document if options.graph else None))
    if not isinstance(edges, list) or not (
        options.graph or "nodes" in entries or len(entries) == 2
    ):
        return None
    directed = options.directed or entries.get("directed") is True
    return _graph([*map(_edge, edges)], directed, lambda number: f"edge {number + 1}")


def read_edge_list(text: str, options: ReadOptions) -> Graph[Any] | None:
    """The graph of a text with `A B` or `A B 2.5` on each line; None if it may be a grid."""
    head = unicodedata.normalize("NFC", text[:_HEAD])
    sample = _fields(head.split("\n")[: None if len(text) <= _HEAD else -1])
    heading = next((line for line, row in sample.items() if _is_heading(row)), 0)
    is_grid = options.symbols or options.costs or not (heading or _are_edges([*sample.values()]))
    if is_grid and not options.graph:
        return None
    lines = unicodedata.normalize("NFC", text).split("\n")
    rows: dict[int, Sequence[Any]] = dict(_fields(lines))
    if heading:
        names = [name.lower() for name in rows[heading]]
        table = {line: dict(zip(names, row, strict=False)) for line, row in rows.items()}
        rows = {line: _edge(row) for line, row in table.items() if line > heading}
    elif rows and _is_count(*rows.values()):
        del rows[min(rows)]
    numbers = list(rows)
    arrows = ["->" in lines[number - 1] for number in numbers]
    if any(arrows) and not all(arrows):
        line = numbers[arrows.index(False)]
        raise MazeError(f"line {line} has no ->; give it to all edges or to none")
    return _graph([*rows.values()], options.directed or any(arrows), lambda n: f"line {numbers[n]}")


def _adjacency(mapping: Any, is_sure: bool) -> dict[Any, Any] | None:
    """Each node's neighbours, if the mapping is of that form."""
    if not (isinstance(mapping, Mapping) and mapping):
        return None
    has_tuples = any(isinstance(node, tuple) or place_in(node) for node in mapping)
    adjacency = {}
    for node, others in mapping.items():
        if isinstance(others, list | tuple | set):
            others = [*map(hashable, others)]
            if others and not has_tuples and all(type(o) is tuple and len(o) == 2 for o in others):
                others = dict(others) if all(_is_node(other[0]) for other in others) else None
        if not isinstance(others, list | Mapping) or not all(
            _is_node(o, has_tuples) for o in others
        ):
            return None
        adjacency[node] = others
    name = _namer([*adjacency, *(other for others in adjacency.values() for other in others)])
    adjacency = {
        name(node): [*map(name, others)]
        if isinstance(others, list)
        else {name(other): weight for other, weight in others.items()}
        for node, others in adjacency.items()
    }
    # Rows of cells under their numbers have that form too, but repeat their values.
    is_joined = any(other in adjacency for others in adjacency.values() for other in others)
    is_simple = all(len({*others} - {node}) == len(others) for node, others in adjacency.items())
    return adjacency if is_sure or (is_joined and is_simple) else None


def _is_node(value: Any, may_be_tuple: bool = False) -> bool:
    if isinstance(value, tuple):
        return may_be_tuple and all(map(_is_node, value))
    return isinstance(value, str | int | float)


def _namer(nodes: Iterable[Any]) -> Callable[[Any], Any]:
    """JSON's keys and a text's fields are strings, so `"1"` is 1 if all nodes are whole numbers.

    Likewise `"3,4"` is `(3, 4)` if all are positions.
    """
    spellings = set(map(str, nodes))
    if all(re.fullmatch(r"0|-?[1-9]\d{0,17}", node) for node in spellings):
        return lambda node: int(str(node))
    if all(re.fullmatch(r"\(?\d{1,9}(, ?\d{1,9}){1,2}\)?", node) for node in spellings):
        return lambda node: tuple(map(int, re.findall(r"\d+", str(node))))
    return lambda node: node if isinstance(node, tuple) else str(node)


def _edge(edge: Any) -> Sequence[Any]:
    if isinstance(edge, Mapping):
        found = ([edge[name] for name in names if name in edge][:1] for names in _COLUMNS)
        edge = [value for values in found for value in values]
    return [*map(hashable, edge)] if isinstance(edge, list | tuple) else []


def _fields(lines: Iterable[str]) -> dict[int, list[str]]:
    """The fields of each line that is not blank or a comment, under its number."""
    rows = {}
    for number, line in enumerate(lines, 1):
        if line.strip(" \t,;") and not line.lstrip().startswith(("#", "%", "//", "```")):
            line = re.sub(
                r"\{(?:'weight': ([^{},]*+))?\}\s*$", r"\1", line
            )  # as NetworkX writes it
            line = re.sub(r"\s*+(?:->|--)\s*+", " ", line).rstrip(" \t,;")
            fields = fields_of(line, next((mark for mark in "\t;," if mark in line), " "))
            rows[number] = [field.strip().strip('"') for field in fields]
    return rows


def _is_heading(row: list[str]) -> bool:
    """Whether a row names columns, unlike the title `From A to B` or the tiles `u 0 v`."""
    names = [name.lower() for name in row]
    has_ends = any({*ends} <= {*names} for ends in zip(*_COLUMNS[:2], strict=True))
    others = [name for name in names if not any(name in column for column in _COLUMNS)]
    return has_ends and 2 * len(others) < len(names) and all(len(name) > 1 for name in others)


def _are_edges(rows: list[list[str]]) -> bool:
    """Whether the rows join names that are neither numbers nor tiles."""
    if len(rows) < 2 or not all(len(row) in (2, 3) for row in rows):
        return False
    names = [name for row in rows for name in row[:2]]
    is_named = all(name[:1].isalpha() and number_in(symbol_of(name)) is None for name in names)
    is_joined = len(set(names) - _TILES) > 1 and len(set(names)) < len(names)
    is_simple = all(row[0] != row[1] and _weight(row) is not None for row in rows)
    return is_named and is_joined and is_simple


def _is_count(first: Sequence[str], *edges: Sequence[str]) -> bool:
    """Whether the first line gives the number of nodes and of edges, as contest problems do."""
    if first[1:] != [str(len(edges))] or not first[0].isdecimal():
        return False
    return float(first[0]) >= len({name for edge in edges for name in edge[:2]}) > 0


def _weight(edge: Sequence[Any]) -> float | None:
    """The weight of two nodes and perhaps a number; None for anything else."""
    if len(edge) not in (2, 3) or not all(_is_node(end, True) and end != "" for end in edge[:2]):
        return None
    text = str((*edge, 1)[2])
    # A comma is a decimal point, unless it could as well part thousands.
    weight = number_in(text if re.search(r",\d{3}$", text) else text.replace(",", "."))
    return weight if weight is not None and weight >= 0 else None


def _graph(
    edges: Sequence[Sequence[Any]], directed: bool, where: Callable[[int], str]
) -> Graph[Any]:
    if not edges:
        raise MazeError("there are no edges; give two nodes on each line")
    name = _namer(node for edge in edges for node in edge[:2])
    adjacency: dict[Any, dict[Any, float]] = {}
    for number, edge in enumerate(edges):
        if (weight := _weight(edge)) is None:
            raise MazeError(f"{where(number)} is no edge; give two nodes, and perhaps a weight")
        ends = name(edge[0]), name(edge[1])
        for tail, head in [ends] if directed else [ends, ends[::-1]]:
            others = adjacency.setdefault(tail, {})
            others[head] = min(weight, others.get(head, math.inf))
    if not directed:
        logging.getLogger("wayout").info("the edges lead both ways; for one way pass --directed")
    return Graph(adjacency)
