"""The classic exercises, and the small cases that other libraries get wrong."""

import math
import pickle
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from reference import grid

import wayout
from wayout import Maze, MazeError, solve

METHODS = ["auto", "dfs", "bfs", "dijkstra", "astar"]
every_method = pytest.mark.parametrize("method", METHODS)


@pytest.mark.parametrize(
    ("rows", "start", "goal", "first_found", "fewest"),
    [
        ("00100/00001/11010/00000/01100", (0, 0), (4, 4), "RDRDDRRD", 8),
        ("00100/00000/00010/11011/00000", (0, 4), (3, 2), "DLLDD", 5),
    ],
)
def test_the_classic_grids(each_mode, rows, start, goal, first_found, fewest):
    assert solve(grid(rows), start, goal, "dfs").directions == first_found
    assert solve(grid(rows), start, goal).steps == fewest


@every_method
def test_rat_in_a_maze(method):
    route = solve(Maze(grid("1000/1101/0100/1111"), wall=0), method=method, moves="DR")
    assert route.directions == "DRDDRR"
    assert route.mask().tolist() == grid("1000/1100/0100/0111")
    winding = Maze(grid("10111/10101/11101/00001/11101"), wall=0)
    assert solve(winding, method=method).directions == "DDRRUURRDDDD"
    assert solve(winding, method=method, moves="dr") is None


@every_method
def test_no_route(method):
    assert solve(grid("01/10"), (0, 0), (1, 1), method) is None
    assert solve(wayout.parse("S#G"), method=method) is None


@every_method
def test_start_equals_goal(method):
    route = solve(grid("00/00"), (1, 0), (1, 0), method)
    assert route
    assert (route.cells.tolist(), route.steps, route.cost, route.directions) == ([[1, 0]], 0, 0, "")


@every_method
@pytest.mark.parametrize("shape", [(1, 1), (1, 9), (9, 1), (1, 3025), (1, 10**6), (10**6, 1)])
def test_corridors(method, shape):
    assert solve(np.zeros(shape, bool), method=method).steps == max(shape) - 1


@every_method
def test_a_route_through_half_of_all_cells(method):
    walls = np.zeros((201, 200), bool)
    walls[1::4, :-1] = walls[3::4, 1:] = True
    assert solve(walls, method=method).steps == np.count_nonzero(~walls) - 1


def _read_only(array):
    array.setflags(write=False)
    return array


LAYOUTS = [
    lambda rows: rows,
    lambda rows: np.array(rows, np.uint8),
    lambda rows: np.array(rows, np.float16),
    lambda rows: np.array(rows, ">i4"),
    lambda rows: np.asfortranarray(rows),
    lambda rows: np.repeat(rows, 2, axis=1)[:, ::2],
    lambda rows: _read_only(np.array(rows)),
    lambda rows: np.ma.masked_array(rows),
]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_dtype_and_layout(each_mode, layout):
    assert solve(Maze.from_costs(layout([[1, 9, 1], [1, 1, 1]])), (0, 0), (0, 2)).cost == 4
    assert solve(layout(grid("010/000")), (0, 0), (0, 2)).directions == "DRRU"
    with pytest.raises(MazeError, match=r"\(0, 1\) is 9.*from_costs"):
        solve(layout([[1, 9, 1], [1, 1, 1]]))


@pytest.mark.parametrize("method", ["auto", "dijkstra", "astar"])
def test_costs_below_one(method):
    route = solve(Maze.from_costs([[1] * 4, [0.1] * 4]), (0, 0), (0, 3), method)
    assert (route.cost, route.directions) == (pytest.approx(1.4), "DRRRU")


@pytest.mark.parametrize("method", ["auto", "bfs", "dijkstra", "astar"])
def test_eight_moves_go_straight(method):
    assert solve(np.zeros((3, 5)), (1, 0), (1, 4), method, moves=8).directions == "R R R R"


@pytest.mark.parametrize(
    ("corners", "past_one", "past_two"),
    [("never", 2, None), ("one", math.sqrt(2), None), ("always", math.sqrt(2), math.sqrt(2))],
)
def test_corner_rules(corners, past_one, past_two):
    assert solve(grid("00/10"), moves=8, corners=corners).cost == past_one
    route = solve(grid("01/10"), moves=8, corners=corners)
    assert (route and route.cost) == past_two


def test_diagonal_directions_are_set_apart():
    assert solve(grid("001/000"), moves=8).directions == "DR R"


def test_a_turn_cost():
    route = solve(wayout.parse("S..#\n....\n...G"), turn_cost=0.5)
    assert (route.steps, route.turns, route.cost) == (5, 1, 5.5)


def test_astar_explores_less_than_dijkstra():
    explored = {m: solve(np.zeros((30, 30)), method=m, moves=8).explored for m in METHODS}
    assert explored["astar"] == 30
    assert explored["dijkstra"] == explored["bfs"] == 900


@every_method
@pytest.mark.parametrize("moves", [4, 8])
def test_the_same_answers_again_and_from_eight_threads(method, moves):
    walls = np.random.default_rng(1).random((200, 200)) < 0.2
    walls[:2, :2] = walls[-2:, -2:] = False
    before, maze = walls.copy(), Maze(walls)
    first = solve(maze, method=method, moves=moves)
    cells = first.cells.copy()
    with ThreadPoolExecutor(8) as pool:
        routes = list(pool.map(lambda _: solve(maze, method=method, moves=moves), range(64)))
    assert set(routes) == {first}
    assert np.array_equal(first.cells, cells)
    assert np.array_equal(walls, before)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"goal": (2, 1)}, r"outside the maze.*did you mean \(1, 2\)"),
        ({"goal": (-1, 0)}, "outside the maze"),
        ({"start": (0, 1)}, r"start \(0, 1\) is on a wall.*Maze\(grid, wall=0\)"),
        ({"goal": [(0, 0), (0, 1)]}, r"goal \(0, 1\) is on a wall"),
        ({"start": (0.5, 1)}, "two whole numbers"),
        ({"start": (0, 0, 0)}, "two whole numbers"),
        ({"goal": 3}, r"must be \(row, col\)"),
        ({"goal": []}, "no goal"),
        ({"method": "best"}, "one of auto, dfs"),
        ({"moves": 6}, "moves must be 4, 8"),
        ({"moves": "DD"}, "each once"),
        ({"moves": ""}, "moves must be"),
        ({"moves": ["D"]}, "moves is 4, 8"),
        ({"corners": "one"}, "add moves=8"),
        ({"moves": 8, "corners": "cut"}, "corners must be"),
        ({"turn_cost": -1}, "turn_cost must be"),
        ({"turn_cost": math.nan}, "turn_cost must be"),
        ({"turn_cost": 1, "method": "bfs"}, "bfs takes no account of turn_cost"),
        ({"clearance": "2"}, "clearance must be"),
        ({"clearance": 1}, r"\(1, 2\) is nearer to a wall"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(MazeError, match=message):
        solve(grid("010/000"), **options)


def test_no_diagonal_passes_through_thin_walls():
    with pytest.raises(MazeError, match="corners='always'"):
        solve(Maze.from_walls((2, 2), []), moves=8, corners="always")


def test_routes_describe_themselves():
    route = solve(grid("001"), (0, 0), (0, 2), closest=True)
    assert repr(route) == "<Route (0, 0) to (0, 1), 1 steps, cost 1, short of the goal>"
    assert route != "R"


def test_a_route_keeps_no_large_maze_alive(compiled):
    walls = np.zeros((600, 600), bool)
    solve(walls, moves=8)  # compiling takes memory too
    tracemalloc.start()
    route = solve(walls, moves=8)
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert kept < walls.size / 10
    twin = pickle.loads(pickle.dumps(route))
    assert (twin, twin.shape, twin.mask().sum()) == (route, (600, 600), 600)
    assert twin._repr_png_() == route._repr_png_()


def test_a_mask_on_the_tiles_of_thin_walls():
    maze = wayout.generate(6, 7, seed=1)
    on_tiles = solve(maze.tiles, (1, 1), (11, 13))
    assert np.array_equal(solve(maze).mask(tiles=True), on_tiles.mask())
    assert np.array_equal(on_tiles.mask(tiles=True), on_tiles.mask())


def test_eight_moves_are_always_spaced():
    assert wayout.solve([[0, 0], [0, 0]], moves=8).directions == "DR"
    assert wayout.solve([[0, 1], [0, 0]], moves=8).directions == "D R"


@pytest.mark.parametrize("turns", range(4))
def test_the_default_goal_is_not_the_entrance(turns):
    rows = np.array(list(map(list, ["#.#####", "#S....#", "#.###.#", "#.....#", "#####.#"])))
    assert wayout.solve(wayout.parse("\n".join(map("".join, np.rot90(rows, turns))))).steps == 7


def test_with_no_outer_wall_and_walls_in_the_corners_it_asks_for_the_ends():
    with pytest.raises(MazeError, match="give a start and a goal"):
        wayout.solve(wayout.parse("#...#\n.....\n.....\n#...#"))


@pytest.mark.parametrize("method", ["auto", "dijkstra", "astar"])
def test_on_free_ground_the_fewest_steps(method):
    route = wayout.solve(Maze.from_costs(np.zeros((3, 6))), (1, 0), (1, 5), method, 8)
    assert (route.directions, route.cost) == ("R R R R R", 0)


def test_distances_from_starting_values():
    assert wayout.distances([[0, 0, 0]], {(0, 0): 0, (0, 2): 100}).tolist() == [[0, 1, 2]]


def test_closest_searches_no_more_where_the_goal_is_reached(monkeypatch):
    monkeypatch.delattr("wayout.search.options.stand_ins")
    maze = Maze(np.zeros((300, 300)))
    plain, near = (wayout.solve(maze, (9, 9), (9, 12), closest=c) for c in (False, True))
    assert (near, near.explored) == (plain, plain.explored)


def test_the_advice_for_a_start_on_a_wall_works_as_typed():
    grid = [[1, 1], [0, 1]]
    with pytest.raises(MazeError, match="wall=0") as caught:
        wayout.solve(grid, (0, 0), (1, 1))
    maze = eval(str(caught.value).split("use ")[-1], {"wayout": wayout, "grid": grid})
    assert wayout.solve(maze, (0, 0), (1, 1)).directions == "RD"
