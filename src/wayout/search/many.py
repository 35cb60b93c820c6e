"""Many queries on one maze, on all cores."""

import os
from collections.abc import Iterable, Sequence
from typing import Any

from numpy.typing import ArrayLike

from wayout.core.maze import Maze, Position, Positions, as_maze
from wayout.core.route import Route
from wayout.errors import MazeError
from wayout.search.board import board_of
from wayout.search.moves import Corners, Moves
from wayout.search.options import Method, check_method, ends_of
from wayout.search.prepared.planner import planner_of
from wayout.search.small import is_small
from wayout.search.solve import solve

# A thread takes this many queries at a time, or fewer where that leaves another idle.
_CHUNK = 128


def solve_many(
    maze: Maze | ArrayLike,
    pairs: Iterable[tuple[Position, Positions]],
    method: Method = "auto",
    moves: Moves | None = None,
    corners: Corners = "never",
    *,
    threads: int | None = None,
    **options: Any,
) -> list[Route | None]:
    """What `solve` gives for each `(start, goal)`, in order. `options` are those of `solve`.

    The searches run on `threads` threads, by default one for each core; those of a maze of
    up to 55×55 tiles with four equal moves are too short for that, and run on one.

    >>> [route.steps for route in solve_many([[0, 0, 0]], [((0, 0), (0, 2)), ((0, 1), (0, 2))])]
    [2, 1]
    """
    from concurrent.futures import ThreadPoolExecutor

    check_method(method)
    if threads is not None and (not isinstance(threads, int) or threads < 1):
        raise MazeError(f"threads must be a whole number, 1 or more, not {threads!r}")
    shared = as_maze(maze)
    board = board_of(shared, moves, corners)
    try:
        queries = [(start, goal) for start, goal in pairs]
    except (TypeError, ValueError):
        raise MazeError("pairs must be a list of (start, goal)") from None
    small, stopped = is_small(shared, moves), False

    def solve_chunk(chunk: Sequence[tuple[Position, Positions]]) -> list[Route | None]:
        running = (query for query in chunk if not stopped)
        if method != "auto" or options or small:
            return [solve(shared, *query, method, moves, corners, **options) for query in running]
        return planner_of(board).routes(shared, board, (ends_of(shared, *q) for q in running))

    # A small maze is solved in less time than it takes to hand over the GIL.
    threads = 1 if small else threads or os.cpu_count() or 1
    size = max(1, min(_CHUNK, len(queries) // (8 * threads)))
    chunks = [queries[begin : begin + size] for begin in range(0, len(queries), size)]
    if threads == 1 or len(chunks) <= 1:
        return [route for chunk in chunks for route in solve_chunk(chunk)]
    pool = ThreadPoolExecutor(threads)
    try:
        return [route for routes in pool.map(solve_chunk, chunks) for route in routes]
    finally:
        stopped = True  # after an error or Ctrl-C, no thread starts another search
        pool.shutdown(wait=False, cancel_futures=True)
