"""The wall follower, Trémaux and dead-end filling, beside their rules written out the plain way."""

import itertools
from collections import Counter

import networkx as nx
import numpy as np
import pytest
from worlds import cells_of, pick, random_world

import wayout
from wayout import GaveUpError, Maze, MazeError, explore, solve

ISLAND = "S....\n.....\n..G..\n.....\n.....\n"


def queries(method, count=120):
    """Searches of every kind of map that a method applies to, each with its NetworkX graph."""
    for number in range(count):
        rng = np.random.default_rng([12, number])
        world = random_world(rng, 7)
        if world.admits(method):
            start, *goals = pick(rng, world.floor(), rng.choice([2, 2, 3]))
            yield explore(world.maze(), start, goals, method, **world.rules), world.graph()
    for seed in range(20 * (method != "wall")):
        graph = nx.gnp_random_graph(14, 0.15, seed)
        yield explore(graph, 0, 13, method), graph


@pytest.mark.usefixtures("each_mode")
def test_tremaux_marks_no_passage_a_third_time():
    for search, graph in queries("tremaux"):
        marks, way, expected = Counter(), [search.start], [("visit", search.start)]
        seen = {search.start}
        while way and way[-1] not in search.goals:
            here = way[-1]
            there = next((one for one in graph[here] if not marks[frozenset([here, one])]), None)
            if there is None:
                expected.append(("back", way.pop()))
                marks[frozenset([here, *way[-1:]])] += 1
                continue
            expected.append(("turn" if there in seen else "visit", there))
            marks[frozenset([here, there])] += 1 + (there in seen)
            way += [there] * (there not in seen)
            seen.add(there)
        expected += [("found", place) for place in way[-1:]]
        assert [(step.kind, step.place) for step in search] == expected
        assert search[-1].stack == way
        once = {passage for passage, count in marks.items() if count == 1 and len(passage) == 2}
        assert once == set(map(frozenset, itertools.pairwise(way)))


@pytest.mark.usefixtures("each_mode")
def test_filling_leaves_no_dead_end_and_every_route():
    for search, graph in queries("deadend"):
        left, ends = nx.Graph(graph), {search.start, *search.goals}
        steps = list(search)
        fills = list(itertools.takewhile(lambda step: step.kind == "fill", steps))
        for step in fills:
            assert (left.degree[step.place] <= 1, step.place in ends) == (True, False)
            left.remove_node(step.place)
        assert {place for place, degree in left.degree if degree == 1} <= ends
        assert all(step.place in left for step in steps[len(fills) :])
        lengths = nx.single_source_shortest_path_length(graph, search.start)
        fewest = min((lengths[goal] for goal in search.goals if goal in lengths), default=None)
        assert (search.route and search.route.steps) == fewest
        assert not search.route or search.route.explored == search.explored


@pytest.mark.usefixtures("each_mode")
def test_the_wall_follower_walks_and_tells_giving_up_from_no_route():
    outcomes = set()
    for search, graph in queries("wall", 300):
        *walk, last = search
        places = [step.place for step in walk]
        assert nx.is_path(graph, places)
        assert [step.place for step in walk if step.kind == "visit"] == list(dict.fromkeys(places))
        assert last.place == places[-1]
        assert last.kind == ("found" if last.place in search.goals else "gave up")
        has_route = any(nx.has_path(graph, search.start, goal) for goal in search.goals)
        assert search.has_missed == (has_route and not search.route)
        outcomes.add((has_route, last.kind))
    assert outcomes == {(True, "found"), (True, "gave up"), (False, "gave up")}


@pytest.mark.parametrize("moves", [4, 8, "ULDR", "DURL"])
def test_the_wall_follower_turns_right_wherever_it_can(moves):
    maze = wayout.generate(9, 11, seed=3, loops=0.3)
    graph, here, (down, right), expected = maze.to_networkx(), maze.start, (1, 0), [maze.start]
    while here not in maze.goals:
        down, right = right, -down
        while (there := (here[0] + down, here[1] + right)) not in graph[here]:
            down, right = -right, down
        expected.append(here := there)
    assert [step.place for step in explore(maze, method="wall", moves=moves)[:-1]] == expected


@pytest.mark.parametrize("tiling", ["square", "hex", "triangle", "round"])
def test_a_maze_without_loops_has_one_wall_and_one_route(tiling):
    size = (6,) if tiling == "round" else (7, 9)
    for seed in range(6):
        maze = wayout.generate(*size, seed=seed, tiling=tiling)
        start, goal = pick(np.random.default_rng(seed), list(maze.to_networkx()), 2)
        route = solve(maze, start, goal)
        for method in ("wall", "tremaux", "deadend"):
            assert solve(maze, start, goal, method) == route
        steps = explore(maze, start, goal, "deadend")
        assert [step.place for step in steps if step.kind == "visit"] == cells_of(route)


@pytest.mark.parametrize("tiling", ["square", "hex", "triangle", "round"])
def test_the_wall_follower_leaves_open_ground_for_the_outer_wall(tiling):
    maze = Maze(np.zeros((4, 20) if tiling == "round" else (5, 7)), tiling=tiling)
    goal = (3, 0) if tiling == "round" else (0, 1)
    assert all(solve(maze, start, goal, "wall") for start in maze.to_networkx())


def test_the_wall_follower_prefers_the_outer_wall_to_one_that_stands_free():
    walls = np.zeros((5, 5))
    walls[1, 2] = walls[3, 2] = 1
    assert solve(walls, (0, 2), (4, 4), "wall")
    assert solve(walls, (4, 2), (0, 0), "wall")


def test_giving_up(command, tmp_path):
    with pytest.raises(GaveUpError, match=r"gave up.*there is a route"):
        solve(wayout.parse(ISLAND), method="wall")
    assert solve(wayout.parse("S.#G"), method="wall") is None
    assert str(explore(wayout.parse("S.#G"), method="wall")).endswith("up; there is no route")

    (tmp_path / "island.txt").write_text(ISLAND)
    for line in ("solve", "solve --json", "explore"):
        status, out, err = command(f"{line} island.txt --method wall")
        assert (status, "gave up" in err, "no route" in out + err) == (2, True, False)
    assert out.splitlines()[-2:] == [
        "gave up at (0, 0) after a full circle",
        "wall visited 16 cells and gave up, though there is a route",
    ]
    assert command("explore island.txt --method wall --method tremaux")[0] == 0


OPEN = Maze(np.zeros((3, 3)))


@pytest.mark.parametrize(
    ("methods", "arguments", "options", "message"),
    [
        ("wall", ({0: [1], 1: [0]}, 0, 1), {}, "which a graph lacks"),
        ("wall", (Maze(np.zeros((2, 2, 2)), tiling="cube"),), {}, "a flat maze"),
        ("wall", (OPEN.with_links([((0, 0), (2, 2))]),), {}, "through a link"),
        ("wall", (OPEN,), {"moves": "LR"}, "every side"),
        ("tremaux deadend", (OPEN,), {"moves": "DR"}, "one way only"),
        ("tremaux deadend", (OPEN.with_links([((0, 0), (2, 2))]),), {}, "one way only"),
        ("tremaux deadend", ({0: [1]}, 0, 1), {}, "edges lead one way"),
        ("greedy bidirectional wall tremaux deadend", (OPEN,), {"turn_cost": 1}, "turn_cost"),
    ],
)
def test_what_cannot_apply_is_refused_by_name(methods, arguments, options, message):
    for method in methods.split():
        with pytest.raises(MazeError, match=f"{method} .*{message}"):
            solve(*arguments, method=method, **options)


@pytest.mark.parametrize("method", ["tremaux", "deadend"])
def test_links_that_lead_both_ways_are_passages(method):
    maze = wayout.parse("S.#.G").with_links([((0, 1), (0, 3)), ((0, 3), (0, 1))])
    assert solve(maze, method=method).directions == "R@(0,3)R"
