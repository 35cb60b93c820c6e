"""Replays as files: the GIF, and what is refused."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence
from reference import grid
from worlds import MAPS

import wayout
from wayout import Maze, MazeError, Replay, explore
from wayout.core.picture import Picture
from wayout.core.reading import annotated
from wayout.drawing import palette
from wayout.replay.scenery import line_to_follow
from wayout.replay.tints import TINTS

CLASSIC = grid("00100/00001/11010/00000/01100")
DFS = explore(CLASSIC)
CUBES = explore(Maze(np.zeros((2, 2, 2)), tiling="cube"))


def film(replay, folder):
    """The GIF's frames, and its length in seconds."""
    replay.save(folder / "search.GIF")
    with Image.open(folder / "search.GIF") as gif:
        frames = [frame.convert("RGB") for frame in ImageSequence.Iterator(gif)]
    return frames, sum(frame.info["duration"] for frame in frames) / 1000


def colours(frame):
    return {colour for _, colour in frame.getcolors()}


def test_a_small_search_has_a_frame_for_each_step(tmp_path):
    frames, _ = film(Replay(DFS), tmp_path)
    assert len(frames) == len(DFS)
    left, top, pitch = (frames[0].width - 400) // 2, frames[0].height - 412, 80
    for step, frame in zip(DFS[:-1], frames, strict=False):
        expected = dict.fromkeys(step.visited, "visited") | dict.fromkeys(step.stack, "waiting")
        for (row, col), tint in (expected | {step.stack[-1]: "current"}).items():
            assert frame.getpixel((left + col * pitch + 3, top + row * pitch + 3)) == TINTS[tint]
        assert palette.ROUTE not in colours(frame)
    assert colours(frames[-1]) >= {palette.PAPER, palette.ROUTE, palette.START, palette.GOAL}


@pytest.mark.parametrize(
    ("make", "methods"),
    [
        (lambda: wayout.generate(500, 200, seed=1), ["bfs"]),
        (lambda: np.zeros((1, 20_000)), ["dfs"]),
        (lambda: [[0]], ["dfs", "bfs"]),
        (lambda: grid("001/010"), ["dfs", "bfs", "astar"]),
        (lambda: Maze.from_costs(np.eye(4) + 1), ["dfs", "bfs", "dijkstra", "astar"]),
    ],
    ids=["large", "corridor", "one cell", "no route", "costs"],
)
def test_any_maze_makes_a_small_film_of_a_few_seconds(tmp_path, make, methods):
    maze = make()
    frames, seconds = film(Replay(*(explore(maze, method=one) for one in methods)), tmp_path)
    assert 2 <= seconds <= 7
    assert max(frames[0].size) < 1000
    assert (tmp_path / "search.GIF").stat().st_size < 500_000
    assert frames[0] != frames[-1]


@pytest.mark.parametrize(("speed", "seconds"), [(1, 17), (1e300, 2.02), (1e-300, 902)])
def test_a_speed_sets_the_length(tmp_path, speed, seconds):
    assert film(Replay(DFS, speed=speed), tmp_path)[1] == seconds


def test_a_drawing_is_replayed_over_its_picture(tmp_path):
    walls = np.kron(CLASSIC, np.ones((20, 20))).astype(bool)
    original = Image.fromarray(np.where(walls[..., None], (120, 0, 0), 255).astype(np.uint8))
    maze = annotated(Maze(walls), picture=Picture(original, corridor=20, wall=20))
    replay = Replay(explore(maze, method="bfs"))
    seen = colours(film(replay, tmp_path)[0][-1])
    assert seen >= {TINTS["visited"], palette.ROUTE}
    assert any(colour == pytest.approx((120, 0, 0), abs=8) for colour in seen)
    assert "data:image/jpeg" in replay._repr_html_()


def test_the_line_over_a_photo_is_no_sweep_of_its_corridors():
    maze = wayout.read(Path(__file__).parents[2] / "examples" / "photo.jpg")
    search = explore(maze)
    line = line_to_follow(search)
    length = np.hypot(*np.diff(line, axis=0).T).sum()
    assert length < 2 * wayout.solve(maze).steps < search.route.steps / 3
    assert not maze.blocked[tuple(line.T)].any()
    assert np.array_equal(line[[0, -1]], search.route.cells[[0, -1]])


@pytest.mark.parametrize("name", MAPS)
def test_every_map_makes_a_film_that_ends_with_its_route(tmp_path, name):
    frames, _ = film(Replay(explore(MAPS[name](), method="dijkstra"), speed=1000), tmp_path)
    assert palette.ROUTE not in colours(frames[0])
    assert colours(frames[-1]) >= {palette.ROUTE, palette.START, palette.GOAL}


def test_a_single_step_is_drawn_with_its_tints_and_its_way(tmp_path):
    Replay(DFS).save(tmp_path / "slide.png", step=9)
    with Image.open(tmp_path / "slide.png") as slide:
        assert np.array_equal(slide, Replay(DFS).draw(9 - len(DFS)))
        left, top, pitch = (slide.width - 800) // 2, slide.height - 824, 160
        for (row, col), colour in {
            (0.1, 1.1): TINTS["waiting"],
            (1.1, 2.1): TINTS["current"],
            (0.1, 4.1): TINTS["visited"],
            (1.5, 2): palette.ROUTE,
            (1.5, 3): TINTS["visited"],  # the search has backed out of there
        }.items():
            assert slide.getpixel((left + col * pitch, top + row * pitch)) == colour
    for step in (16, -17, 1.5):
        with pytest.raises(MazeError, match="steps 0 to 15"):
            Replay(DFS).draw(step)


@pytest.mark.parametrize(("method", "tint"), [("bidirectional", "backward"), ("deadend", "filled")])
def test_the_way_from_the_goal_and_dead_ends_have_their_own_tints(method, tint):
    slide = Replay(explore(CLASSIC, method=method)).draw(-2)
    assert TINTS[tint] in {colour for _, colour in slide.getcolors(10**5)}


def test_a_notebook_says_why_it_shows_no_cubes():
    assert "a cube maze cannot be replayed" in CUBES._repr_html_()


def test_headings_tell_apart_searches_by_other_moves():
    others = explore(CLASSIC, moves="DRUL"), explore(CLASSIC, method="astar", moves=8)
    assert Replay(DFS, *others).headings == [
        "Depth-first, RDLU",
        "Depth-first, DRUL",
        "A*, 8 moves, corners never",
    ]
    assert len(Replay(*(explore({1: [2]}, 1, 2, one) for one in ("dfs", "bfs"))).headings) == 2


@pytest.mark.parametrize(
    ("searches", "options", "name", "message"),
    [
        ([], {}, "a.gif", "result of wayout.explore"),
        ([[DFS]], {}, "a.gif", "result of wayout.explore"),
        ([DFS] * 5, {}, "a.gif", "at most 4"),
        ([DFS, explore(CLASSIC, (0, 1))], {}, "a.gif", "same maze, start and goal"),
        ([DFS, explore(np.zeros((5, 5)))], {}, "a.gif", "same maze"),
        ([explore({1: {2: weight}}, 1, 2) for weight in (1, 2)], {}, "a.html", "same maze"),
        ([DFS], {"speed": 0}, "a.gif", "more than 0"),
        ([DFS], {"speed": np.nan}, "a.gif", "more than 0"),
        ([DFS], {}, "a.png", "use .html or .gif"),
        ([DFS], {}, "nowhere/a.html", "cannot write"),
        ([explore({1: [2]}, 1, 2)], {}, "a.gif", "graph's replay as .html"),
        ([CUBES], {}, "a.gif", "a cube maze cannot be replayed"),
        ([CUBES], {}, "a.html", "a cube maze cannot be replayed"),
    ],
)
def test_a_refusal_leaves_no_file(tmp_path, searches, options, name, message):
    with pytest.raises(MazeError, match=message):
        Replay(*searches, **options).save(tmp_path / name)
    assert not list(tmp_path.iterdir())
