"""Graphs from other programs: a mapping of each node to its neighbours, or a list of edges."""

import logging
import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import dropwhile, pairwise
from operator import itemgetter
from typing import Any

from wayout.core.graph import Graph
from wayout.errors import MazeError
from wayout.formats.native import hashable
from wayout.formats.read_options import ReadOptions
from wayout.formats.records import place_in
from wayout.formats.symbols.symbol_grid import FLOORS, number_in, quoted, symbol_of
from wayout.formats.text.delimited import fields_of
from wayout.formats.text.surroundings import has_words

Row = tuple[str, ...]  # unlike lists, these cost the garbage collector next to nothing
Edges = dict[str, Sequence[Any]]  # two nodes and perhaps a weight, under their place in the file

_HEAD = 4096  # characters that show whether a text lists edges
_TILES = FLOORS | set("XxWwSGE")
_TAILS = ("source", "from", "src", "u", "tail", "start", "origin", "node1")
_HEADS = ("target", "to", "dst", "v", "head", "end", "destination", "node2")
_WEIGHTS = ("weight", "cost", "distance", "length", "w")
_NO_WEIGHTS = ("", "id", "key", "index")
_ARROW = r"\s*+(?:->|--)\s*+"
_NETWORKX_DATA = r"\{(?:'weight': ([^{},]*+))?\}\s*$"


def graph_in(entries: Mapping[str, Any], options: ReadOptions) -> Graph[Any] | None:
    """The graph in a document, given its values under the words of their keys."""
    document = entries[""]
    for mapping in (document, entries.get("graph"), entries.get("adjacency")):
        if (adjacency := _adjacency(mapping, options.graph or mapping is not document)) is not None:
            return Graph(adjacency)
    items = entries.get("edges", entries.get("links", document if options.graph else None))
    is_graph = (
        options.graph
        or "nodes" in entries
        or (isinstance(document, Mapping) and len(document) == 1)
    )
    if not (isinstance(items, list) and is_graph):
        return None
    edges = {f"edge {number}": _edge(item) for number, item in enumerate(items, 1)}
    return _graph(edges, options.directed or entries.get("directed") is True)


def read_edge_list(text: str, options: ReadOptions) -> Graph[Any] | None:
    """The graph of a text with `A B` or `A B 2.5` on each line; None if it may be a grid."""
    if not options.graph:
        head = text[:_HEAD].rpartition("\n")[0] if len(text) > _HEAD else text
        rows = [*_rows(_lines(head)).values()]
        if options.symbols or options.costs or not (_heading(rows) or _are_edges(rows)):
            return None
    lines = _lines(text)
    edges = _without_captions(_rows(lines))
    _check_names(edges)
    plain = [place for place in edges if "->" not in lines[place]]
    if 0 < len(plain) < len(edges):
        raise MazeError(f"{plain[0]} has no ->; give it to all edges or to none")
    return _graph(edges, options.directed or not plain)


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
    loops = any(node in adjacency[node] for node in adjacency if isinstance(node, int))
    is_simple = not loops and all(len({*others}) == len(others) for others in adjacency.values())
    return adjacency if is_sure or (is_joined and is_simple) else None


def _is_node(value: Any, may_be_tuple: bool = False) -> bool:
    if isinstance(value, tuple):
        return may_be_tuple and all(map(_is_node, value))
    return isinstance(value, (str, int, float))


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
    """The nodes and the weight in a list, or under their names. A lone number is the weight."""
    if isinstance(edge, Mapping):
        fields = {str(name).lower(): value for name, value in edge.items()}
        tail, head, weight = (
            [fields.pop(name) for name in names if name in fields][:1]
            for names in (_TAILS, _HEADS, _WEIGHTS)
        )
        numbers = [n for n in fields if n not in _NO_WEIGHTS and _number(fields[n]) is not None]
        if not weight and len(numbers) > 1:
            raise MazeError(f"each of {quoted(numbers)} may be the weight; name one `weight`")
        edge = tail and head and tail + head + (weight or [fields[name] for name in numbers])
    return [*map(hashable, edge)] if isinstance(edge, list | tuple) else []


def _lines(text: str) -> dict[str, str]:
    """The lines that are not blank or a comment, under their places."""
    return {
        f"line {number}": line
        for number, line in enumerate(unicodedata.normalize("NFC", text).split("\n"), 1)
        if line.strip(" \t,;") and not line.lstrip().startswith(("#", "%", "//", "```", "sep="))
    }


def _rows(lines: dict[str, str]) -> dict[str, Row]:
    """The fields of each line, parted by the separator that most lines have."""
    sample = [line.rstrip(" \t,;") for line in [*lines.values()][:100]]
    marks = (mark for mark in "\t;," if 2 * sum(mark in line for line in sample) > len(sample))
    separator = next(marks, " ")
    rows = {}
    for place, line in lines.items():
        if "-" in line or "{" in line:
            line = re.sub(_ARROW, separator, re.sub(_NETWORKX_DATA, r"\1", line))
        fields = fields_of(line.rstrip(" \t,;"), separator)
        rows[place] = tuple([field.strip().strip('"') for field in fields])
    return rows


def _without_captions(rows: dict[str, Row]) -> Edges:
    """The edges, without the titles and the heading above them, or a row of totals below."""
    items = [*rows.items()]
    if items[1:] and re.fullmatch(r"(?i)(?:grand )?(?:totals?|sum):?", total := items[-1][1][0]):
        del items[len(items) - all(total not in row for _, row in items[:-1]) :]
    if count := _heading([row for _, row in items]):
        names = items[count - 1][1]
        columns = [*map(names.index, _edge(dict(zip(names, names, strict=True))))]
        is_known, pick = len(columns) == min(len(names), 3), itemgetter(*columns)
        return {
            place: pick(row)
            if is_known and len(row) == len(names)
            else _edge(dict(zip(names, row, strict=False)))
            for place, row in items[count:]
        }
    if items and _is_count(*(row for _, row in items)):
        return dict(items[1:])
    # A title has words where a weight would be, and names no node.
    if items and _weight(items[0][1]) is not None:
        return dict(items)
    nodes = {name for _, row in items if _weight(row) is not None for name in row[:2]}
    edges = dropwhile(lambda item: nodes and nodes.isdisjoint(item[1]), items)
    return dict(edges)


def _heading(rows: list[Row]) -> int:
    """How many rows there are up to one that names the columns; 0 if none does."""
    for count, row in enumerate(rows[:100], 1):
        names = [name.lower() for name in row]
        pairs = [{*ends} for ends in zip(_TAILS, _HEADS, strict=True) if {*ends} <= {*names}]
        others = [name for name in names if name not in (*_TAILS, *_HEADS, *_WEIGHTS, *_NO_WEIGHTS)]
        # Titles such as `From here to there` and `Start and End` have words between the two.
        is_title = (
            others
            and not any({*two} in pairs for two in pairwise(names))
            and {*names}.isdisjoint(_WEIGHTS)
        )
        is_label = names == ["start", "end"]
        are_words = 2 * len(others) <= len(names) and all(len(name) > 1 for name in others)
        if len(pairs) == 1 and are_words and not (is_title or is_label):
            are_nodes = any(name in below for name in pairs[0] for below in rows[count:])
            return 0 if are_nodes else count
    return 0


def _are_edges(rows: list[Row]) -> bool:
    """Whether most rows join names that are neither numbers nor tiles."""
    edges = [row for row in rows if _weight(row) is not None]
    names = [name for row in edges for name in row[:2]]
    is_named = all(name[:1].isalpha() and number_in(symbol_of(name)) is None for name in names)
    is_named &= not any("=" in name for name in names)  # as in the size `N=7 M=9`
    is_joined = len({n for n in names if not {*n} <= _TILES}) > 1 and len(set(names)) < len(names)
    is_simple = all({*row[:2]} not in ({row[0]}, {"X", "O"}) for row in edges if len(row[0]) == 1)
    # Among words, another kind of line is a title or a slip. Among letters it suggests tiles.
    are_words = 2 * sum(map(has_words, names)) > len(names)
    are_enough = 2 * len(edges) > len(rows) if are_words else len(edges) == len(rows)
    return are_enough and is_named and is_joined and is_simple


def _is_count(first: Row, *edges: Row) -> bool:
    """Whether the first line gives the number of nodes and of edges, as contest problems do."""
    if first[1:] != (str(len(edges)),) or not first[0].isdecimal():
        return False
    return float(first[0]) >= len({name for edge in edges for name in edge[:2]}) > 0


def _check_names(edges: Edges) -> None:
    """Stop at names that would silently make two nodes of one. `a` and `A` may well be two."""
    spellings: dict[str, str] = {}
    for place, edge in edges.items():
        for name in edge[:2]:
            if name.endswith(":"):
                raise MazeError(f"{place} is no edge; give a node's neighbours as a JSON mapping")
            if len(name) > 1 and (other := spellings.setdefault(name.casefold(), name)) != name:
                raise MazeError(
                    f"{place}: {quoted([name])} is {quoted([other])} in an earlier line; "
                    "spell them alike or, if they are two nodes, give the graph as JSON"
                )


def _number(value: Any) -> float | None:
    """A comma is a decimal point, unless it could as well part thousands."""
    text = str(value)
    is_decimal = "," in text and not re.search(r",\d{3}$", text)
    return number_in(text.replace(",", ".") if is_decimal else text)


def _weight(edge: Sequence[Any]) -> float | None:
    """The weight of two nodes and perhaps a number; None for anything else."""
    if len(edge) not in (2, 3) or "" in edge[:2]:
        return None
    are_nodes = _is_node(edge[0], True) and _is_node(edge[1], True)
    weight = _number((*edge, 1)[2]) if are_nodes else None
    return weight if weight is not None and weight >= 0 else None


def _graph(edges: Edges, directed: bool) -> Graph[Any]:
    if not edges:
        raise MazeError("there are no edges; give two nodes on each line")
    name = _namer(node for edge in edges.values() for node in edge[:2])
    adjacency: dict[Any, dict[Any, float]] = {}
    for place, edge in edges.items():
        if (weight := _weight(edge)) is None:
            raise MazeError(
                f"{place} is no edge; give two nodes, and perhaps a weight such as 1250.5"
            )
        tail, head = name(edge[0]), name(edge[1])
        others = adjacency.setdefault(tail, {})
        if weight <= others.get(head, math.inf):
            others[head] = weight
            if not directed:
                adjacency.setdefault(head, {})[tail] = weight
    lengths = {len(edge): place for place, edge in reversed(edges.items())}
    log = logging.getLogger("wayout")
    if len(lengths) > 1:
        log.info(f"{lengths[2]} has no weight, and such edges cost 1")
    if not directed:
        log.info("the edges lead both ways; for one way pass --directed")
    return Graph(adjacency)
