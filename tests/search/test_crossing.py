"""Every option, crossed with every kind of map and every state of a solver, beside NetworkX.

Each new option joins `random_options`, and each new state joins `STATES`.
"""

import dataclasses
import itertools
import math
from concurrent.futures import ThreadPoolExecutor

import networkx as nx
import numpy as np
import pytest
from worlds import cells_of, pick, random_world, walk

import wayout
from wayout import GaveUpError, Solver
from wayout.search.methods import METHODS

WITH_TURNS = ("auto", "dijkstra", "astar")
CHEAPEST = (*WITH_TURNS, "bidirectional")


def random_options(rng, world):
    """Those of one solver, and a function that gives those of each query."""
    unit = {}
    if world.is_flat_square and rng.random() < 0.2:
        unit = {"size": int(rng.choice([1, 2, 3])), "clearance": float(rng.choice([0, 1, 1.5]))}
    can_smooth = world.is_flat_square and not world.links and world.corners == "never"
    can_smooth &= world.moves in (4, 8)

    methods = [method for method in METHODS if world.admits(method)]

    def of_a_query():
        if rng.random() < 0.5:
            return {}
        options = {"method": str(rng.choice(["auto", *methods]))}
        if options["method"] in WITH_TURNS and rng.random() < 0.4:
            options["turn_cost"] = float(rng.choice([0.01, 1, 7.5]))
            if rng.random() < 0.5:
                options["heading"] = str(rng.choice(list(world.sides((0, 0)))))
        elif can_smooth and rng.random() < 0.3:
            options["smooth"] = True
        return options | {"closest": True} if rng.random() < 0.2 else options

    return unit, of_a_query


class Reference:
    """The right answers on a world as it is now, for a unit."""

    def __init__(self, world, unit, avoid=()):
        blocked = world.blocked.copy()
        for cell in avoid:
            blocked[cell] = True
        self.world = dataclasses.replace(world, blocked=blocked)
        if unit:
            self.world = dataclasses.replace(self.world, blocked=self.world.barred(**unit))
        self.graph = self.world.graph()

    def costs_with_turns(self, start, turn_cost, heading):
        headed = nx.DiGraph()
        headed.add_node((start, heading))
        steps = {cell: self.world.steps_from(cell) for cell in self.graph}
        names = {heading} | {name for some in steps.values() for name, _, _ in some}
        for (cell, some), before in itertools.product(steps.items(), names):
            for name, there, cost in sorted(some, key=lambda step: -step[2]):
                toll = 0 if before in (None, name) else turn_cost
                headed.add_edge((cell, before), (there, name), weight=cost + toll)
        found = nx.single_source_dijkstra_path_length(headed, (start, heading))
        return {cell: cost for (cell, _), cost in sorted(found.items(), key=lambda item: -item[1])}

    def crow_flies(self, one, other):
        def middle(cell):
            is_hex = self.world.tiling == "hex"
            return np.array([cell[0] * 0.75**0.5, cell[1] + cell[0] % 2 / 2] if is_hex else cell)

        gaps = abs(middle(one) - middle(other))
        if self.world.wrap:
            gaps = np.minimum(gaps, middle(self.world.blocked.shape) - gaps)
        return round(float(np.linalg.norm(gaps)), 9)

    def check(self, route, start, goals, options):
        method, turn_cost = options.get("method", "auto"), options.get("turn_cost", 0)
        if turn_cost:
            costs = self.costs_with_turns(start, turn_cost, options.get("heading"))
        else:
            weight = "weight" if method in CHEAPEST else None
            costs = nx.single_source_dijkstra_path_length(self.graph, start, weight=weight)
        ends = [goal for goal in goals if goal in costs]
        if isinstance(route, GaveUpError):  # test_by_hand.py checks when it may
            assert method == "wall"
            assert ends or options.get("closest")
            return
        assert (route is not None and route.reached) == bool(ends)
        if not ends and options.get("closest"):
            gaps = {cell: min(self.crow_flies(cell, goal) for goal in goals) for cell in costs}
            ends = [cell for cell, gap in gaps.items() if gap == min(gaps.values())]
        assert bool(route) == bool(ends)
        if not route:
            return
        cells, best = cells_of(route), min(costs[end] for end in ends)
        assert (cells[0], cells[-1] in ends) == (start, True)
        headings = [options.get("heading")] * ("heading" in options)
        headings += itertools.starmap(self.world.heading, itertools.pairwise(cells))
        walked = walk(self.graph, cells) + turn_cost * sum(
            a != b for a, b in itertools.pairwise(headings)
        )
        if options.get("smooth"):
            assert route.cost <= walked * (1 + 1e-9)
            assert route.waypoints[[0, -1]].tolist() == route.cells[[0, -1]].tolist()
            lines = itertools.pairwise(map(tuple, route.waypoints.tolist()))
            assert route.cost == pytest.approx(sum(self.world.line_cost(*line) for line in lines))
        else:
            assert route.cost == pytest.approx(walked, rel=1e-9, abs=0)
        if method in CHEAPEST:
            assert walked == pytest.approx(best, rel=1e-9, abs=0)
        elif method in ("bfs", "deadend"):
            assert route.steps == best


def outcome(solve, *ends, **options):
    try:
        return solve(*ends, **options)
    except GaveUpError as error:
        return error


def fresh(world, unit):
    return lambda *ends, **options: wayout.solve(
        world.maze(), *ends, **world.rules, **unit, **options
    )


def reused(world, unit):
    maze = world.maze()
    return lambda *ends, **options: wayout.solve(maze, *ends, **world.rules, **unit, **options)


def in_a_batch(world, unit):
    maze = world.maze()
    return lambda start, goals, **options: wayout.solve_many(
        maze,
        [(start, goals if len(goals) > 1 else goals[0])] * 3,
        threads=2,
        **world.rules,
        **unit,
        **options,
    )[1]


def prepared(world, unit):
    solver = Solver(world.maze(), **world.rules, **unit)
    solver.planner.prepare()
    return solver.solve


STATES = [fresh, reused, in_a_batch, prepared]


def worlds(seed, count):
    """One in three is larger and of the plain kind, for which there are the most quick paths."""
    for number in range(count):
        rng = np.random.default_rng([seed, number])
        world = random_world(rng, 9 + 7 * (number % 3 == 1), plain=number % 3 == 1)
        yield rng, world, *random_options(rng, world)


def random_query(rng, reference, of_a_query):
    start, *goals = pick(rng, list(reference.graph), rng.choice([2, 2, 2, 2, 4, 25]))
    options = of_a_query()
    if options.get("closest"):
        goals = pick(rng, list(np.ndindex(reference.world.blocked.shape)), min(len(goals), 3))
    return start, goals, options


@pytest.mark.parametrize("state", STATES, ids=lambda state: state.__name__)
def test_each_state(each_mode, eager, state):
    for rng, world, unit, of_a_query in worlds(STATES.index(state), 90):
        reference, solve = Reference(world, unit), state(world, unit)
        for _ in range(14 * bool(reference.graph)):
            start, goals, options = random_query(rng, reference, of_a_query)
            reference.check(outcome(solve, start, goals, **options), start, goals, options)


@pytest.mark.parametrize("state", [reused, prepared], ids=lambda state: state.__name__)
def test_on_threads(compiled, eager, state):
    for rng, world, unit, of_a_query in worlds(5, 30):
        reference, solve = Reference(world, unit), state(world, unit)
        queries = [
            random_query(rng, reference, of_a_query) for _ in range(30 * bool(reference.graph))
        ]
        with ThreadPoolExecutor(4) as pool:
            answers = [
                pool.submit(outcome, solve, start, goals, **options)
                for start, goals, options in queries
            ]
        for answer, query in zip(answers, queries, strict=True):
            reference.check(answer.result(), *query)


@pytest.mark.parametrize("moves", list(map("".join, itertools.permutations("RDLU"))))
def test_every_order_of_moves_on_a_maze_that_has_prepared(compiled, eager, moves):
    rng = np.random.default_rng(6)
    world = dataclasses.replace(random_world(rng, plain=True), costs=None, corners="never")
    world.moves, world.blocked = moves, rng.random((24, 24)) < 0.2
    reference, solve = Reference(world, {}), reused(world, {})
    for _ in range(40):
        start, goal = pick(rng, world.floor(), 2)
        reference.check(solve(start, goal), start, [goal], {})


def change(rng, world, solver):
    cells = pick(rng, list(np.ndindex(world.blocked.shape)), rng.choice([1, 1, 1, 6]))
    cells = list(dict.fromkeys(cells))
    given, at = cells[0] if len(cells) == 1 else cells, tuple(np.transpose(cells))
    kind = rng.choice(["block", "unblock", "set_costs"], p=[0.45, 0.45, 0.1])
    if kind != "set_costs":
        getattr(solver, kind)(given)
        world.blocked[at] = kind == "block"
        return
    costs = rng.choice([0, 0.25, 1, 3, math.inf], len(cells))
    solver.set_costs(given, costs.item() if len(cells) == 1 else costs)
    if world.costs is None and (costs < math.inf).any():
        world.costs = np.ones(world.blocked.shape)
    world.blocked[at] = costs == math.inf
    if world.costs is not None:
        world.costs[at] = np.where(costs < math.inf, costs, world.costs[at])


@pytest.mark.parametrize("is_prepared", [False, True])
def test_long_runs_of_changes(each_mode, eager, is_prepared):
    for rng, world, unit, of_a_query in worlds(7 + is_prepared, 45):
        if world.costs is not None:
            world.costs[world.blocked] = 1  # what a wall costs once it is opened
        maze = world.maze()
        solver, before = Solver(maze, **world.rules, **unit), maze.tiles.copy()
        for turn in range(16):
            if is_prepared and turn % 8 == 0:
                solver.planner.prepare()
            if turn % 8 > 1:
                change(rng, world, solver)
            if not (reference := Reference(world, unit)).graph:
                continue
            start, goals, options = random_query(rng, reference, of_a_query)
            avoid = pick(rng, list(np.ndindex(world.blocked.shape)), 4)
            if not unit and rng.random() < 0.4:
                avoid += [start, goals[0]] * (rng.random() < 0.5)
                route = outcome(solver.solve, start, goals, avoid=avoid, **options)
                without = Reference(world, unit, set(avoid) - {start, *goals})
                without.check(route, start, goals, options)
            route = outcome(solver.solve, start, goals, **options)
            reference.check(route, start, goals, options)
        assert solver.maze == world.maze()
        assert np.array_equal(maze.tiles, before)


def test_distances_and_fields(each_mode):
    for rng, world, unit, _ in worlds(9, 120):
        graph = Reference(world, unit).graph
        if not graph:
            continue
        values = rng.choice([0, 0, 0, -3, 2.5, 40], 3) * (rng.random() < 0.5)
        sources = dict(zip(pick(rng, list(graph), 3), values.tolist(), strict=True))
        solver = Solver(world.maze(), **world.rules, **unit)
        field = solver.field(sources)
        for network, found in ((graph, solver.distances(sources)), (graph.reverse(), field.costs)):
            expected = np.full(world.blocked.shape, np.inf)
            for source, value in sources.items():
                for cell, cost in nx.single_source_dijkstra_path_length(network, source).items():
                    expected[cell] = min(expected[cell], value + cost)
            np.testing.assert_allclose(found, expected, rtol=1e-12, atol=1e-12)

        everywhere = list(np.ndindex(world.blocked.shape))
        if unit.get("clearance"):  # the ways out from near a wall have a test of their own
            fits = Reference(world, unit | {"clearance": 0}).graph
            everywhere = [cell for cell in everywhere if cell in graph or cell not in fits]
        for cell, onward in zip(
            everywhere, map(tuple, field.next(everywhere).tolist()), strict=True
        ):
            if onward == cell:
                assert field.costs[cell] in (math.inf, pytest.approx(sources.get(cell)))
            else:
                assert field.costs[cell] == pytest.approx(
                    walk(graph, [cell, onward]) + field.costs[onward]
                )
        for start in pick(rng, everywhere, 3):
            route = field.route(start)
            assert (route is None) == (field.costs[start] == math.inf)
            if route:
                cells = cells_of(route)
                assert route.cost == pytest.approx(walk(graph, cells), rel=1e-6, abs=1e-9)
                assert route.cost + sources[cells[-1]] == pytest.approx(
                    field.costs[start], abs=1e-9
                )


def test_check_agrees_with_a_walk_through_the_graph(each_mode):
    for rng, world, _, _ in worlds(10, 150):
        graph, maze = world.graph(), world.maze()
        for _ in range(6):
            path = pick(rng, list(graph), 1)
            for _ in range(rng.integers(7)):
                steps = list(graph[path[-1]]) if path[-1] in graph and rng.random() < 0.9 else []
                wild = tuple((np.array(path[-1]) + rng.integers(-1, 2, len(path[-1]))).tolist())
                path += pick(rng, steps or [wild], 1)
            goal = path[-1] if path[-1] in graph else path[0]
            verdict = wayout.check(maze, path, path[0], goal, **world.rules)
            faults = [
                i + 1
                for i, step in enumerate(itertools.pairwise(path))
                if not graph.has_edge(*step)
            ]
            assert (verdict.valid, verdict.fault) == (not faults, min(faults, default=None))
            if verdict:
                excess = walk(graph, path) - nx.dijkstra_path_length(graph, path[0], goal)
                assert verdict.excess == pytest.approx(excess, abs=1e-9 * verdict.cost)
                route = wayout.solve(maze, path[0], goal, **world.rules)
                for given in (route, route.directions):
                    again = wayout.check(maze, given, path[0], goal, **world.rules)
                    assert (again.excess, again.cells.tolist()) == (0, route.cells.tolist())
            else:
                assert verdict.problem.startswith(f"step {verdict.fault} ")


@pytest.mark.parametrize("size", [1, 2])
def test_a_start_too_near_a_wall_takes_the_fewest_steps_out(each_mode, size):
    for number in range(40):
        rng = np.random.default_rng([11, number])
        world = random_world(rng, 14, plain=True)
        world.blocked &= rng.random(world.blocked.shape) < 0.2
        unit = {"size": size, "clearance": 1.5}
        clear, plain = Reference(world, unit).graph, Reference(world, unit | {"clearance": 0}).graph
        for start in pick(rng, list(plain), 4 * bool(clear)):
            (goal,) = pick(rng, list(clear), 1)
            steps = nx.single_source_shortest_path_length(plain, start)
            fewest = min((steps[cell] for cell in clear if cell in steps), default=None)
            route = wayout.solve(world.maze(), start, goal, **world.rules, **unit)
            exits = [cell for cell in clear if steps.get(cell, -1) == fewest]
            field = wayout.field(world.maze(), goal, **world.rules, **unit)
            followed = field.route(start)
            assert bool(route) == any(nx.has_path(clear, cell, goal) for cell in exits)
            assert bool(followed) == bool(route)
            assert tuple(field.next(start)) == (cells_of(followed)[:2][-1] if route else start)
            for found in filter(None, (route, followed)):
                cells = cells_of(found)
                assert (cells[0], cells[-1]) == (start, goal)
                assert route.cost == pytest.approx(found.cost)
                assert found.cost == pytest.approx(
                    walk(plain, cells[: fewest + 1]) + walk(clear, cells[fewest:])
                )
