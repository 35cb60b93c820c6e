"""Where to draw the nodes of a graph."""

import numbers
from typing import Any

import numpy as np
from scipy.sparse import coo_array, csgraph

from wayout.core.grids import Floats
from wayout.search.algorithms.network import Array


def positions(nodes: list[Any], tails: Array, heads: Array, start: int) -> Floats:
    """An (x, y) for each node, at least 1 apart.

    Nodes that are all pairs of numbers are taken as (row, col). Others stand in columns, by
    their edges from the start, so that no edge is longer than from one column to the next.
    """
    if all(map(_is_pair, nodes)):
        rows, cols = (np.unique(axis, return_inverse=True)[1] for axis in zip(*nodes, strict=True))
        if rows.max() * cols.max() <= 4 * len(nodes):  # else they are too scattered to read
            return np.column_stack([cols, rows]).astype(np.float64)

    ends = tails.astype(np.int32), heads.astype(np.int32)  # SciPy 1.14 searches no wider index
    edges = coo_array((np.ones(len(tails)), ends), shape=(len(nodes), len(nodes)))
    links = (edges + edges.T).tocsr()
    parts = csgraph.connected_components(links)[1]
    roots = np.unique(parts, return_index=True)[1]
    roots[parts[start]] = start
    columns = csgraph.dijkstra(links, indices=roots, unweighted=True, min_only=True)
    parts[parts == parts[start]] = -1

    # Each node goes level with its neighbours in the column before, so that few edges cross.
    heights, placed = np.zeros(len(nodes)), np.zeros(len(nodes))
    for column in np.unique(columns):
        members = np.flatnonzero(columns == column)
        neighbours: Any = links[members]
        pull = neighbours @ heights / np.maximum(neighbours @ placed, 1)
        members = members[np.lexsort((pull, parts[members]))]
        heights[members], placed[members] = np.arange(len(members)) - (len(members) - 1) / 2, 1
    return np.column_stack([columns, heights - heights.min()])


def _is_pair(node: Any) -> bool:
    return (
        isinstance(node, tuple)
        and len(node) == 2
        and all(isinstance(part, numbers.Real) for part in node)
    )
