"""The working memory of one search at a time. Each part is made when it is first needed."""

from functools import cached_property

import numpy as np

from wayout.search.algorithms.bucket_queue import BucketQueue, new_bucket_queue
from wayout.search.algorithms.heap import Heap, new_heap
from wayout.search.algorithms.network import Array, Network
from wayout.search.algorithms.tree import Tree

# A grid's frontier is a small part of it, so queues start short enough to stay in the cache.
_LEAST_ROOM, _NODES_PER_ENTRY = 1024, 64
_GROWTH = 8


class Workspace:
    def __init__(self, size: int, degree: int, room: int, is_graph: bool = False) -> None:
        """For so many nodes, each with at most `degree` moves, and `room` for so many to queue."""
        self._degree, self.room = degree, room
        self._marks = np.zeros(size, np.uint32 if is_graph else np.uint8)
        self._count = np.zeros(1, np.int64)
        self.tree = Tree(self._marks, self._new_ring(), self._count)

    @classmethod
    def of(cls, network: Network, cells: int) -> "Workspace":
        size = cells << network.layer_bits
        if network.degree:
            return cls(size, network.degree, cls.usual_room(size))
        return cls(size, int(np.diff(network.first).max(initial=0)), size + _LEAST_ROOM, True)

    @staticmethod
    def usual_room(size: int) -> int:
        return _LEAST_ROOM + size // _NODES_PER_ENTRY

    @cached_property
    def costs(self) -> Array:
        return np.empty(len(self._marks))

    @cached_property
    def tree_with_costs(self) -> Tree:
        return self.tree._replace(costs=self.costs)

    @cached_property
    def heap(self) -> Heap:
        return new_heap(self.room + self._degree)

    @cached_property
    def buckets(self) -> BucketQueue:
        return new_bucket_queue(self.room + 16 * self._degree, self._degree)

    def grow(self) -> None:
        self.room *= _GROWTH
        self._marks[:] = self._count[:] = 0
        self.tree = self.tree._replace(order=self._new_ring())
        for name in ("tree_with_costs", "heap", "buckets"):
            vars(self).pop(name, None)

    def _new_ring(self) -> Array:
        return np.empty(1 << self.room.bit_length(), np.uint32)
