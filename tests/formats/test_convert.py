import subprocess
import sys
from pathlib import Path

import pytest
from formats.samples import ASCII, BOX, THIN_MAZE, WALL_LIST, spelt

import wayout
from wayout.cli.app import run


@pytest.fixture
def source(tmp_path):
    path = tmp_path / "maze.txt"
    path.write_text(WALL_LIST)
    return path


@pytest.mark.parametrize("name", ["out.txt", "out.json", "out.walls"])
def test_the_output_reads_back(source, name):
    assert run(["convert", str(source), "-o", str(source.with_name(name))]) == 0
    assert wayout.read(source.with_name(name)) == THIN_MAZE


@pytest.mark.parametrize("name", ["out.csv", "out.npy", "out.map"])
@pytest.mark.parametrize("writer", ["convert examples/thin.txt", "generate 3x4 --seed 2"])
def test_grids_get_a_footer_on_request(command, writer, name):
    assert command(f"{writer} -o {name}")[0] == 0
    assert b"wayout" not in Path(name).read_bytes()
    assert wayout.read(name).shape == (7, 9)
    assert command(f"{writer} -o {name} --footer")[0] == 0
    assert wayout.read(name).shape == (3, 4)


@pytest.mark.parametrize("writer", ["convert", "solve"])
def test_the_command_says_when_it_adds_a_footer(command, writer):
    line = f"-m wayout {writer} examples/thin.txt --start 1,1 --format csv"
    done = subprocess.run([sys.executable, *line.split()], capture_output=True, text=True)
    assert done.stdout.endswith("# wayout: wall=1 start=3,3 goal=5,7\n")
    assert "--no-footer leaves it out" in done.stderr
    assert "wayout" not in command(line.removeprefix("-m wayout") + " --no-footer")[1]


def test_a_footer_needs_a_written_maze(command):
    assert command("solve examples/thin.txt --footer")[0] == 2


@pytest.mark.parametrize(
    ("options", "text"),
    [
        ([], ASCII),
        (["--format", "BOX"], BOX),
        (["--format", "csv", "--no-footer"], spelt("1000", ",") + "\n"),
    ],
)
def test_without_an_output_it_prints(source, capsys, options, text):
    assert run(["convert", str(source), *options]) == 0
    assert capsys.readouterr().out == text


def test_the_input_is_never_overwritten(source, capsys):
    assert run(["convert", str(source), "-o", str(source)]) == 2
    assert "is the input" in capsys.readouterr().err
    assert source.read_text() == WALL_LIST


def test_a_binary_format_needs_a_file(source, capsys):
    assert run(["convert", str(source), "--format", "npy"]) == 2
    assert "-o" in capsys.readouterr().err
