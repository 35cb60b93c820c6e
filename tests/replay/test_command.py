"""`wayout explore`: in a pipe, in a terminal and to a file."""

import contextlib
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from worlds import MAPS

import wayout
from wayout.cli.app import run

ENTER_SCREEN, LEAVE_SCREEN, SHOW_CURSOR = "\x1b[?1049h", "\x1b[?1049l", "\x1b[?25h"


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("fork.txt").write_text("S.#\n.##\n..G\n")
    Path("shut.txt").write_text("S.#\n.##\n.#G\n")
    for name in ("NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    for name, value in {"TERM": "xterm-256color", "COLUMNS": "80", "LINES": "24"}.items():
        monkeypatch.setenv(name, value)


@pytest.fixture
def command(capsys, monkeypatch):
    def command(line, terminal=False):
        monkeypatch.setattr(sys.stdout, "isatty", lambda: terminal)
        return run(["explore", *line.split()]), *capsys.readouterr()

    return command


def last_screen(output):
    return re.sub(r"\x1b\[[\d;?]*\w", "", output.rpartition(LEAVE_SCREEN)[2]).splitlines()


def test_a_pipe_gets_the_steps_as_lines(command):
    status, output, _ = command("fork.txt")
    assert status == 0
    assert output.splitlines() == [
        "visit (0, 0)",
        "visit (0, 1)",
        "back out of (0, 1)",
        "visit (1, 0)",
        "visit (2, 0)",
        "visit (2, 1)",
        "visit (2, 2)",
        "found (2, 2)",
        "dfs visited 6 cells and found a route of 4 steps, cost 4",
    ]


def test_a_speed_paces_the_lines(command):
    began = time.monotonic()
    assert command("fork.txt --speed 50")[0] == 0
    assert time.monotonic() - began >= 7 / 50


@pytest.mark.parametrize("options", ["", "-o a.html", "-o a.gif"])
def test_no_route_is_status_1(command, options):
    status, output, _ = command(f"shut.txt --method bfs --method astar {options}")
    assert status == 1
    assert output.endswith("astar visited 4 cells and found no route\n")
    assert all(Path(name).stat().st_size for name in options.split()[1:])


def test_the_page_is_headed_by_the_name_of_the_file(command):
    Path("fork.txt").rename("<i>.txt")
    assert command("./<i>.txt -o a.html")[0] == 0
    assert "<h1>&lt;i&gt;.txt</h1>" in Path("a.html").read_text("utf-8")


def test_a_terminal_keeps_the_last_frame(command):
    status, output, _ = command("fork.txt --method dfs --method bfs --speed 100", terminal=True)
    assert status == 0
    assert "stack of 1: 0,0" in output
    lines = [re.split(r"\s{2,}", line.strip()) for line in last_screen(output)]
    assert lines[0] == ["Depth-first", "Breadth-first"]
    assert lines[4:7] == [
        ["6 visited, route of 4"] * 2,
        ["found (2, 2)"] * 2,
        ["stack of 5: 2,2 2,1 2,0 1,0 0,0", "queue empty"],
    ]


@pytest.mark.parametrize("lines", ["40", "12"], ids=["whole", "low"])
@pytest.mark.parametrize("name", sorted(MAPS.keys() - {"round"}))
def test_other_maps_play_in_a_terminal(command, monkeypatch, name, lines):
    monkeypatch.setenv("LINES", lines)
    wayout.write(maze := MAPS[name](), "map.json")
    status, output, errors = command("map.json --method bfs --speed 1e9", terminal=True)
    if lines == "12" and maze.tiling.name != "square":  # only squares have half blocks
        assert "past this terminal's limit" in errors
    else:
        assert status == 0
        assert f"found {maze.goals[0]}" in map(str.strip, last_screen(output))


def test_a_terminal_tells_of_a_wall_follower_that_gave_up(command):
    Path("hall.txt").write_text("S..\n.G.\n...\n")
    output = command("hall.txt --method wall --method tremaux --speed 1e9", terminal=True)[1]
    lines = [re.split(r"\s{2,}", line.strip()) for line in last_screen(output)]
    assert (lines[4][0], lines[6][0]) == ("8 visited, gave up", "8 walked")
    assert lines[6][1].startswith("stack of")


def test_a_picture_is_replayed_by_its_cells_where_it_has_them(command):
    maze = wayout.generate(6, 8, seed=2)
    wayout.write(maze, "squares.png")
    status, output, notes = command("squares.png")
    assert (status, output.splitlines()[:-1]) == (0, list(map(str, wayout.explore(maze))))
    assert "6×8 cells" in notes
    # The ends are pixels, as for solve.
    assert "found (1, 2)\n" in command("squares.png --start 34,34 --goal 66,98")[1]
    wayout.write(wayout.generate(4, seed=2, tiling="round"), "rings.png")
    for line in ("squares.png --no-cells", "rings.png"):
        assert command(f"{line} -o a.html")[0] == 0
        assert "data:image/jpeg" in Path("a.html").read_text("utf-8")


@pytest.mark.parametrize(("option", "index"), [(1, 0), (8, 7), (-1, 7)])
def test_a_step_is_counted_as_on_the_page(command, option, index):
    assert command(f"fork.txt --step {option} -o a.png")[0] == 0
    with Image.open("a.png") as slide:
        expected = wayout.Replay(wayout.explore(wayout.read("fork.txt"))).draw(index)
        assert np.array_equal(slide, expected)


def test_a_step_can_be_a_pdf(command):
    assert command("fork.txt --step 2 -o a.pdf")[0] == 0
    assert Path("a.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("thin", [True, False])
def test_a_larger_maze_is_drawn_in_half_blocks(command, thin):
    maze = wayout.generate(19, 39, seed=1)
    wayout.write(maze if thin else maze.tiles, "large.txt")
    lines = last_screen(command("large.txt --speed 1e9", terminal=True)[1])
    assert [line.strip() for line in lines[1:21]] == ["▀" * 79] * 20
    assert lines[23].strip().endswith("...")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("fork.txt --method auto", "'auto' is not one of"),
        ("fork.txt --speed -1", "steps a second"),
        ("fork.txt -o fork.png", "use .html or .gif"),
        ("fork.txt --corners one", "diagonal"),
        ("fork.txt --step 2", "add -o step.png"),
        ("fork.txt --step 0 -o a.png", "from 1 to 8"),
        ("fork.txt --step 9 -o a.png", "from 1 to 8"),
        ("cubes.npy --tiling cube", "a cube maze cannot be replayed"),
        ("round.json", "a terminal cannot draw a round maze; watch it with -o"),
        ("wide.npy", "terminal's limit of 80 and 24; watch it with -o"),
        ("wide.npy -o a.html", "limit of 4,194,304 cells"),
    ],
)
def test_refusals(command, line, message):
    np.save("wide.npy", np.zeros((2, 9000), bool))
    np.save("cubes.npy", np.zeros((2, 2, 2), bool))
    wayout.write(wayout.generate(3, tiling="round"), "round.json")
    status, output, errors = command(line, terminal=True)
    assert (status, output) == (2, "")
    assert message in errors.splitlines()[-1]


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_ctrl_c_leaves_the_terminal_as_it_was():
    screen, program_end = os.openpty()
    process = subprocess.Popen(
        [sys.executable, "-m", "wayout", "explore", "fork.txt", "--speed", "0.1"],
        stdout=program_end,
        stderr=program_end,
        # A shell makes its background jobs, such as a test run may be, ignore Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    os.close(program_end)
    output = b""
    while b"stack of 1" not in output:
        output += os.read(screen, 65536)
    process.send_signal(signal.SIGINT)
    with contextlib.suppress(OSError):  # Linux reports the other end's closing as an error
        while more := os.read(screen, 65536):
            output += more
    os.close(screen)
    assert process.wait() == 130
    assert ENTER_SCREEN in output.decode()
    assert SHOW_CURSOR in output.decode().rpartition("stack of 1")[2]
    assert not any(last_screen(output.decode()))
