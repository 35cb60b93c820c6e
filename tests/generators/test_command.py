import json
import re
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

import wayout
from wayout.cli import console
from wayout.cli.app import run


@pytest.fixture
def command(capsys):
    def call(*arguments):
        status = run(["generate", *map(str, arguments)])
        return status, *capsys.readouterr()

    return call


def test_the_options_reach_the_library(command):
    options = "--method", "Wilson", "--seed", 0, "--loops", 0.5, "--ends", "farthest"
    status, out, err = command("6x9", *options)
    assert (status, err) == (0, "")
    assert wayout.parse(out) == wayout.generate(6, 9, "wilson", 0, 0.5, "farthest")


def test_shapes_outlines_and_difficulty_reach_the_library(command, tmp_path):
    Image.radial_gradient("L").save(mask := tmp_path / "disc.png")
    for name, value in [
        ("tiling", "round"), ("mask", mask), ("text", "Al"), ("difficulty", "easy"),
        ("difficulty", 0.7),
    ]:  # fmt: skip
        out = command(12, "--seed", 1, f"--{name}", value, "--format", "json")[1]
        assert wayout.parse(out) == wayout.generate(12, seed=1, **{name: value})


@pytest.mark.parametrize("tiling", ["hex", "triangle", "round"])
def test_a_pipe_gets_other_shapes_in_a_form_that_reads_back(command, tiling):
    out = command(4, "--seed", 1, "--tiling", tiling)[1]
    assert wayout.parse(out) == wayout.generate(4, seed=1, tiling=tiling)


def test_a_data_set(command, tmp_path):
    options = "--count", 7, "--seed", 2, "--ends", "random", "-o", tmp_path / "set.npz"
    assert command("4x6", *options) == (0, "", "")
    with np.load(tmp_path / "set.npz") as saved:
        np.testing.assert_equal(dict(saved), wayout.generate_many(7, 4, 6, seed=2, ends="random"))


def test_measure(capsys, tmp_path):
    (path := tmp_path / "maze.txt").write_text("S....\n#.###\n#...G\n")
    assert run(["measure", str(path), "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == wayout.measure(wayout.read(path))._asdict()
    path.write_text("S....\n#####\n#...G\n")
    assert run(["measure", str(path)]) == 1
    assert re.search(r"dead ends +4\n.*\nsteps +no route", capsys.readouterr().out)


def test_the_reported_seed_makes_the_maze_again(command):
    _, first, err = command("8x8")
    assert command("8x8", "--seed", re.search(r"--seed (\d+)", err)[1])[1] == first


@pytest.mark.parametrize(("size", "shape"), [("3X4", (3, 4)), ("3 × 4", (3, 4)), ("5", (5, 5))])
def test_sizes_as_people_type_them(command, size, shape):
    assert wayout.parse(command(size)[1]).shape == shape


def test_output_and_format(command, tmp_path):
    assert command("4x5", "--seed", 1, "-o", tmp_path / "maze.txt") == (0, "", "")
    assert wayout.read(tmp_path / "maze.txt") == wayout.generate(4, 5, seed=1)
    assert (
        command("4x5", "--seed", 1, "--format", "ascii")[1] == (tmp_path / "maze.txt").read_text()
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["ten"], "such as 10x20"),
        (["0x5"], "at least one row"),
        (["999999x999999"], "past the limit"),
        (["3x3", "--loops", "2"], "from 0 to 1"),
        (["3x3", "--method", "dfs"], "backtracker"),
        (["3x3", "--tiling", "round"], "give one number"),
        (["3x3", "--difficulty", "tricky"], "easy, medium, hard"),
        (["3x3", "--count", "5"], "-o set.npz"),
        (["3x3", "-o", "set.npz", "--format", "csv"], "cannot apply to a data set"),
        (["3x3", "--mask", __file__, "-o", __file__], "would be lost"),
    ],
)
def test_bad_input(command, arguments, message):
    status, out, err = command(*arguments)
    assert (status, out) == (2, "")
    assert message in err


def test_a_terminal_gets_narrower_cells_and_then_advice(command, monkeypatch):
    monkeypatch.setattr(console, "is_terminal", lambda: True)
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setenv("COLUMNS", "80")
    assert [command(size)[1].index("\n") for size in ("2x19", "2x20")] == [77, 41]
    status, out, err = command("2x40")
    assert (status, out) == (2, "")
    assert "-o maze.png" in err


@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
def test_a_pipe_carries_the_maze_to_solve(encoding, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", encoding)
    program = [sys.executable, "-m", "wayout"]
    drawn = subprocess.check_output([*program, "generate", "10x120", "--seed", "1"])
    solved = subprocess.check_output([*program, "solve", "-"], input=drawn)
    assert b"%d steps" % wayout.solve(wayout.generate(10, 120, seed=1)).steps in solved
