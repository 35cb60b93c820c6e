"""A rough priority queue: a ring of buckets, each a linked list of nodes.

A node's rank is its priority in widths of a bucket, so the whole part names its bucket. Entry 0
stands for none. The caller keeps the counters, so that compiled code has them in registers.
"""

from typing import NamedTuple

import numpy as np

from wayout.kernels import helper, signed, unsigned
from wayout.search.algorithms.network import Array
from wayout.search.algorithms.tree import QUEUED

BUCKETS = 1024


class BucketQueue(NamedTuple):
    ranks: Array  # of each entry
    nodes: Array
    links: Array  # the next entry in the same bucket, or in the list of free entries
    heads: Array  # the first entry of each bucket
    batch: Array  # the nodes last taken out
    found: Array  # room for what their moves lead to


def new_bucket_queue(room: int, degree: int, batch: int = 16) -> BucketQueue:
    nodes, links, heads, taken = (np.empty(n, np.uint32) for n in (room, room, BUCKETS, batch))
    found = np.empty(batch * degree + 1, np.int64)
    return BucketQueue(np.empty(room), nodes, links, heads, taken, found)


@helper
def put(
    queue: BucketQueue, bucket: int, free: int, used: int, node: int, rank: float
) -> tuple[int, int]:
    """Add a node. Returns the new first free entry, and the number ever used."""
    if free:
        entry, free = free, signed(queue.links[unsigned(free)])
    else:
        entry = used = used + 1
    queue.ranks[unsigned(entry)], queue.nodes[unsigned(entry)] = rank, node
    _file(queue, bucket, entry, rank)
    return free, used


@helper
def take(
    queue: BucketQueue, bucket: int, free: int, marks: Array, worst: float
) -> tuple[int, int, int, int]:
    """Fill the batch with nodes from a bucket that are still queued and rank below `worst`.

    Returns their number, the entries removed, those put off, and the new first free entry.
    """
    taken = removed = put_off = 0
    entry = signed(queue.heads[bucket & (BUCKETS - 1)])
    while entry and taken < len(queue.batch):
        rank, node = queue.ranks[unsigned(entry)], signed(queue.nodes[unsigned(entry)])
        following = signed(queue.links[unsigned(entry)])
        if rank >= bucket + 1:  # it lay beyond the ring when it was filed
            _file(queue, bucket, entry, rank)
            put_off += 1
        else:
            queue.links[unsigned(entry)], free = free, entry
            removed += 1
            mark = signed(marks[unsigned(node)])
            marks[unsigned(node)] = mark & ~QUEUED
            queue.batch[unsigned(taken)] = node
            taken += (mark & QUEUED != 0) & (rank < worst)
        entry = following
    queue.heads[bucket & (BUCKETS - 1)] = entry
    return taken, removed, put_off, free


@helper
def _file(queue: BucketQueue, current: int, entry: int, rank: float) -> None:
    """Link an entry into the bucket of its rank, or the nearest one that the ring has now."""
    bucket = int(rank) if rank < current + BUCKETS - 1 else current + BUCKETS - 1
    bucket = (bucket if bucket > current else current) & (BUCKETS - 1)
    queue.links[unsigned(entry)] = queue.heads[unsigned(bucket)]
    queue.heads[unsigned(bucket)] = entry
