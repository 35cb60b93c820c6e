import tracemalloc

import numpy as np
import pytest

import wayout
from wayout import MazeError, generate, generate_many
from wayout.generators import recipe

CROSS = np.add.outer(*[[0, 1, 1, 1, 0]] * 2) > 0


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"method": "eller", "ends": "random"},
        {"method": "division", "loops": 0.5, "ends": "farthest"},
        {"method": "wilson", "mask": CROSS, "ends": "random"},
        {"method": "kruskal", "tiling": "hex", "loops": 1, "ends": "random"},
        {"method": "prim", "tiling": "triangle", "difficulty": "hard"},
        {"method": "wilson", "tiling": "round", "ends": "farthest"},
    ],
)
def test_each_row_is_the_maze_of_its_seed(options, monkeypatch):
    monkeypatch.setattr(recipe, "_BATCH_CELLS", 100)
    data = generate_many(11, 5, seed=3, **options)
    assert data["routes"].shape == (11, data["steps"].max() + 1, 2)
    for row, seed in enumerate(data["seeds"]):
        maze, steps = generate(5, seed=seed, **options), data["steps"][row]
        assert np.array_equal(data["walls"][row], maze.walls)
        assert np.array_equal(data["ends"][row], [maze.start, *maze.goals])
        assert np.array_equal(data.get("outside"), maze.outside)
        assert "tiling" in options or np.array_equal(data["tiles"][row], maze)
        verdict = wayout.check(maze, data["routes"][row, : steps + 1])
        assert (verdict.valid, verdict.excess) == (True, 0)
        assert (data["routes"][row, steps + 1 :] == -1).all()
        assert [data[name][row] for name in wayout.Measures._fields[1:]] == [
            *wayout.measure(maze)[1:]
        ]


def test_a_seed_gives_the_same_set_and_no_maze_of_the_next(each_mode):
    long, short, other = (generate_many(n, 8, seed=seed) for n, seed in ((30, 1), (9, 1), (30, 2)))
    assert np.array_equal(long["walls"][:9], short["walls"])
    assert len({*map(bytes, long["walls"]), *map(bytes, other["walls"])}) == 60


def test_positions_past_16_bits():
    assert generate_many(1, 1, 40_000)["routes"][0, -1].tolist() == [0, 39_999]


def test_memory_is_little_more_than_the_output(compiled):
    generate_many(1, 10)
    tracemalloc.start()
    data = generate_many(30_000, 10, seed=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1.5 * sum(array.nbytes for array in data.values())


def test_the_progress_bar(capsys, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    generate_many(3, 3)
    assert capsys.readouterr() == ("", "")
    generate_many(3, 3, progress=True)
    assert "generating" in capsys.readouterr().err


@pytest.mark.parametrize("count", [0, -1, 10**9, 2.5])
def test_bad_counts(count):
    with pytest.raises(MazeError, match="count must be"):
        generate_many(count, 10)
