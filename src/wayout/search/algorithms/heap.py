"""A binary heap of nodes, the one with the least key at the top. The caller keeps its size."""

from typing import NamedTuple

import numpy as np

from wayout.kernels import helper, signed, unsigned
from wayout.search.algorithms.network import Array


class Heap(NamedTuple):
    keys: Array
    nodes: Array


def new_heap(room: int) -> Heap:
    return Heap(np.empty(room), np.empty(room, np.uint32))


@helper
def push(heap: Heap, size: int, key: float, node: int) -> int:
    """Add a node. Returns the new size."""
    keys, nodes = heap
    hole = size
    while hole:
        parent = (hole - 1) >> 1
        if keys[unsigned(parent)] <= key:
            break
        keys[unsigned(hole)] = keys[unsigned(parent)]
        nodes[unsigned(hole)] = nodes[unsigned(parent)]
        hole = parent
    keys[unsigned(hole)], nodes[unsigned(hole)] = key, node
    return size + 1


@helper
def pop(heap: Heap, size: int) -> tuple[int, int]:
    """Remove the top node. Returns it and the new size."""
    keys, nodes = heap
    top, size = signed(nodes[0]), size - 1
    # Let the hole sink to a leaf, which needs no branch, and fill it with the last entry.
    hole, child = 0, 1
    while child < size:
        child += keys[unsigned(child + 1)] < keys[unsigned(child)]
        keys[unsigned(hole)], nodes[unsigned(hole)] = keys[unsigned(child)], nodes[unsigned(child)]
        hole, child = child, 2 * child + 1
    if hole < size:
        push(heap, hole, keys[size], signed(nodes[size]))
    return top, size
