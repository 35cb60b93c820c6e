"""Where to draw the nodes of a graph."""

import numbers
from typing import Any

import numpy as np
from scipy.sparse import coo_array, csgraph

from wayout.core.grids import Floats
from wayout.search.algorithms.network import Array


def positions(nodes: list[Any], tails: Array, heads: Array, start: int) -> Floats:
    """An (x, y) for each node, at least 1 apart.

    Unless they are cells, nodes stand in columns by their edges from the start, so that no edge is
    longer than from one column to the next. Each column is spread over the same height.
    """
    if (cells := as_cells(nodes)) is not None:
        return cells

    ends = tails.astype(np.int32), heads.astype(np.int32)  # SciPy 1.14 searches no wider index
    edges = coo_array((np.ones(len(tails)), ends), shape=(len(nodes), len(nodes)))
    links = (edges + edges.T).tocsr()
    parts = csgraph.connected_components(links)[1]
    roots = np.unique(parts, return_index=True)[1]
    roots[parts[start]] = start
    layers = csgraph.dijkstra(links, indices=roots, unweighted=True, min_only=True).astype(int)
    parts[parts == parts[start]] = -1
    counts = np.bincount(layers)
    spacings = counts.max() / counts

    # Each node goes level with its neighbours in the layer before, so that few edges cross.
    places, placed = np.zeros(len(nodes)), np.zeros(len(nodes))
    for layer, spacing in enumerate(spacings):
        members = np.flatnonzero(layers == layer)
        neighbours: Any = links[members]
        pull = neighbours @ places / np.maximum(neighbours @ placed, 1)
        members = members[np.lexsort((pull, parts[members]))]
        places[members], placed[members] = (np.arange(len(members)) + 0.5) * spacing - 0.5, 1
    return np.column_stack([layers, places])


def as_cells(nodes: list[Any]) -> Floats | None:
    """The (x, y) of nodes that are all (row, col), and not too scattered to read as a grid."""
    if not all(map(_is_pair, nodes)):
        return None
    rows, cols = (np.unique(axis, return_inverse=True)[1] for axis in zip(*nodes, strict=True))
    is_dense = rows.max() * cols.max() <= 4 * len(nodes)
    return np.column_stack([cols, rows]).astype(np.float64) if is_dense else None


def _is_pair(node: Any) -> bool:
    return (
        isinstance(node, tuple)
        and len(node) == 2
        and all(isinstance(part, numbers.Real) for part in node)
    )
