"""Games and robots: maps that change, one query on a bare array, fields and smooth routes."""

import re
import statistics
from collections.abc import Iterator

import maps
import nano_astar
import numpy as np
import tcod.path
from any_angle import shortest_line
from harness import Row, timed

import wayout

_QUERIES, _SAMPLE = 400, 8  # on each map; the peer gets every 8th, on the map as it then is


def rows(folder=None) -> Iterator[Row]:
    chosen = list(maps.scenarios(folder))
    for job, measure, each, mean in (
        ("a cell flips before each query", _flipping, 3, 45),
        ("8 moves on a bare array", _bare, None, 15),
    ):
        found = []
        for name, grid, queries in chosen:
            ours, theirs = measure(grid, queries[:: max(len(queries) // _QUERIES, 1)])
            found.append(Row(f"{job}, {name}", ours, "nano-astar", theirs, each))
        yield from found
        yield Row.mean(f"{job}, geometric mean", found, mean)
    yield _edit_and_near_query()
    yield from _fields()
    yield from _smooth(one for one in chosen if not re.search("maze|random|room", one.name))


def _flipping(grid, queries):
    ends = {cell for query in queries for cell in query}
    cells = np.random.default_rng(3).integers(grid.shape, size=(len(queries), 2)).tolist()
    turns = [(tuple(cell), q) for cell, q in zip(cells, queries, strict=True)]
    turns = [turn for turn in turns if turn[0] not in ends]
    now, solver = grid.copy(), wayout.Solver(grid, moves=8)
    solver.prepare()
    edits, theirs, expected = [], [], []
    for number, (cell, query) in enumerate(turns):
        edits.append(solver.unblock if now[cell] else solver.block)
        now[cell] ^= 1
        if number % _SAMPLE == 0:
            seconds, found = timed(lambda query=query: nano_astar.astar(now, *query), 1)
            theirs.append(seconds), expected.append(found[1] if found else np.inf)

    def play():
        return [
            edit(cell) or solver.solve(*query)
            for edit, (cell, query) in zip(edits, turns, strict=True)
        ]

    ours, routes = timed(play, 1)
    costs = [route.cost if route else np.inf for route in routes[::_SAMPLE]]
    assert np.allclose(costs, expected, rtol=1e-5)
    return ours / len(turns), statistics.mean(theirs)


def _bare(grid, queries):
    queries = queries[::_SAMPLE]
    ours, costs = timed(lambda: [wayout.solve(grid, *q, moves=8).cost for q in queries], 3)
    theirs, expected = timed(lambda: [nano_astar.astar(grid, *q)[1] for q in queries], 1)
    assert np.allclose(costs, expected, rtol=1e-5)
    return ours / len(queries), theirs / len(queries)


def _edit_and_near_query():
    rng = np.random.default_rng(1)
    table = rng.integers(1, 10, (512, 512)).astype(np.float32)
    starts = rng.integers(8, 504, (2000, 2))
    cells = np.stack([starts + rng.integers(-8, 9, starts.shape) for _ in range(2)], axis=1)
    turns = [
        (tuple(start), *map(tuple, pair), cost)
        for start, pair, cost in zip(
            starts.tolist(), cells.tolist(), rng.integers(1, 10, len(starts)).tolist(), strict=True
        )
    ]
    solver, astar = wayout.Solver(wayout.Maze.from_costs(table)), tcod.path.AStar(table, diagonal=0)
    solver.prepare()

    def by_wayout():
        for start, goal, cell, cost in turns:
            solver.set_costs(cell, cost)
            route = solver.solve(start, goal)
        return route.cost

    def by_tcod():
        for start, goal, cell, cost in turns:
            table[cell] = cost
            path = astar.get_path(*start, *goal)
        return sum(table[cell] for cell in path)

    (ours, cost), (theirs, expected) = timed(by_wayout), timed(by_tcod)
    assert cost == expected
    job = "one edit and a near query, costs 512²"
    return Row(job, ours / len(turns), "tcod", theirs / len(turns), 2)


def _fields():
    for name, grid in (("game 512²", maps.caves(512)), ("rooms 512²", maps.rooms(512, 8))):
        (goal, _), *pairs = maps.random_pairs(grid, 1001)
        units, solver = np.array(pairs)[:, 0], wayout.Solver(grid, moves=8)
        solver.prepare()
        ours, onward = timed(lambda s=solver, g=goal, u=units: s.field(g).next(u))
        theirs, _ = timed(lambda g=grid, at=goal, u=units: _field_by_tcod(g, at, u), 3)
        yield Row(f"a field and the steps of 1,000 units, {name}, 8 moves", ours, "tcod", theirs, 5)
        solver = wayout.Solver(grid)
        ours, onward = timed(lambda s=solver, g=goal, u=units: s.field(g).next(u))
        theirs, (costs, _) = timed(lambda g=grid, a=goal, u=units: _field_by_tcod(g, a, u, 4), 3)
        assert (costs[tuple(onward.T)] == np.maximum(costs[tuple(units.T)] - 2, 0)).all()
        yield Row(f"a field and the steps of 1,000 units, {name}, 4 moves", ours, "tcod", theirs, 5)


def _field_by_tcod(grid, goal, units, moves=8):
    """It cuts corners, so only its answers with 4 moves can be compared."""
    costs = tcod.path.maxarray(grid.shape, np.int32)
    costs[goal] = 0
    tcod.path.dijkstra2d(costs, 1 - grid, 2, 3 if moves == 8 else None, out=costs)
    steps = np.array([(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1)])
    near = np.clip(units[:, None] + steps[:moves], 0, np.array(grid.shape) - 1)
    return costs, near[np.arange(len(units)), costs[near[..., 0], near[..., 1]].argmin(axis=1)]


def _smooth(chosen):
    excess = []
    for name, grid, queries in chosen:
        solver, some = wayout.Solver(grid, moves=8), queries[:: len(queries) // 100]
        solver.prepare()
        plain, _ = timed(lambda s=solver, qs=some: [s.solve(*q) for q in qs])
        ours, routes = timed(lambda s=solver, qs=some: [s.solve(*q, smooth=True) for q in qs])
        yield Row(
            f"smoothing, {name}", (ours - plain) / len(some), "the search", plain / len(some), 0.5
        )
        excess += [
            route.cost / shortest_line(grid, *query) - 1
            for route, query in zip(routes[5::10], some[5::10], strict=True)
        ]
    yield Row(
        "smooth routes, above the shortest line", 100 * np.mean(excess), "the limit", 1, 1, "%"
    )
