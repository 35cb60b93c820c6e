"""`wayout solve` and `wayout distances`."""

import json
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from wayout.cli import console

MAP = "type octile\nheight 2\nwidth 3\nmap\n..@\n...\n"


@pytest.fixture
def small(command):
    Path("small.txt").write_text("S#.\n..G\n")
    Path("shut.txt").write_text("S.#G\n")
    return command


def test_it_shows_the_route_and_says_what_it_chose(small):
    status, out, err = small("solve small.txt")
    assert (status, out) == (0, "S#.\n**G\n3 steps, cost 3\n")
    assert "'#'" in err
    Path("bare.txt").write_text("0 1\n0 0\n")
    assert "top left and the bottom right, from (0, 0) to (1, 1)" in small("solve bare.txt")[2]


def test_json(small):
    answer = json.loads(small("solve small.txt --json --goal 0,2 --goal '(1, 1)'")[1])
    del answer["explored"]
    cells = [[0, 0], [1, 0], [1, 1]]
    assert answer == {
        "solved": True, "start": [0, 0], "goal": [1, 1], "steps": 2, "cost": 2, "cells": cells,
    }  # fmt: skip


@pytest.mark.parametrize(
    ("options", "printed"),
    [
        ("--format cells", "0,0\n1,0\n1,1\n1,2\n"),
        ("--format DIRECTIONS", "DRR\n"),
        ("--format mask", "1 0 0\n1 1 1\n"),
        ("--format directions --moves 8 --corners one", "DR R\n"),
        ("--turn-cost 2 -o out.txt", "3 steps, cost 5\n"),
    ],
)
def test_formats_and_options(small, options, printed):
    assert small(f"solve small.txt {options}")[:2] == (0, printed)


def test_no_route(small):
    assert small("solve shut.txt")[:2] == (1, "S.#G\nno route from (0, 0) to the goal\n")
    assert small("solve shut.txt --format cells")[:2] == (1, "")
    status, out, _ = small("solve shut.txt --json -o shut.png")
    assert (status, json.loads(out)["solved"], json.loads(out)["cells"]) == (1, False, [])
    assert Path("shut.png").exists()
    status, out, _ = small("solve shut.txt --closest --goal 0,2")
    assert status == 1
    assert "closest cell (0, 1): 1 step" in out


def test_a_large_maze_gets_the_summary_and_a_hint(command):
    np.save("wide.npy", np.zeros((2, 500), bool))
    status, out, err = command("solve wide.npy")
    assert (status, out) == (0, "500 steps, cost 500\n")
    assert "-o solved.png" in err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("solve small.txt --start 1", "such as 3,4"),
        ("solve small.txt --start 0,1", "on a wall"),
        ("solve small.txt --moves 5", "moves must be"),
        ("solve small.txt --method best", "'best' is not one of"),
        ("solve small.txt --json --format mask", "give one"),
        ("solve small.txt --scenario s.scen --json", "only --method"),
        ("distances small.txt --goal 1,1", "--also"),
        ("distances small.txt -o out.txt", ".png"),
        ("unravel", "No such command"),
    ],
)
def test_bad_usage(small, line, message):
    status, out, err = small(line)
    assert (status, out) == (2, "")
    assert message in err.splitlines()[-1]


@pytest.mark.parametrize("on_terminal", [False, True])
def test_scenario(command, monkeypatch, on_terminal):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: on_terminal)
    Path("a.map").write_text(MAP)
    rows = ["version 1", "0 a.map 3 2 0 0 2 1 2.41421", "0 a.map 3 2 2 0 0 0 7"]
    Path("a.scen").write_text("\n".join(rows))
    status, out, err = command("solve a.map --scenario a.scen")
    assert (status, out) == (0, "1 queries, 0 with another length\n")
    assert "skipped 1" in err
    status, out, _ = command("solve a.map --scenario a.scen --moves 4")
    assert (status, out.splitlines()[0]) == (1, "(0, 0) to (1, 2): 3, but the file has 2.41421")
    assert "for a map of shape" in command("solve examples/maze.txt --scenario a.scen")[2]


def test_distances(small):
    assert small("distances small.txt --max-cost 3")[:2] == (0, "0,inf,inf\n1,2,3\n")
    for name in ("d.npy", "d.csv", "d.png"):
        assert small(f"distances small.txt --also 0,2 -o {name}")[0] == 0
    expected = [[0, np.inf, 0], [1, 2, 1]]
    assert np.load("d.npy").tolist() == np.loadtxt("d.csv", delimiter=",").tolist() == expected
    with Image.open("d.png") as heat:
        assert len(heat.getcolors()) >= 4


def test_a_terminal_gets_colour_unless_it_says_no(small, monkeypatch):
    monkeypatch.setattr(console, "is_terminal", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b[" in small("solve small.txt")[1]
    assert "\x1b[" in small("distances small.txt")[1]
    np.save("wide.npy", np.zeros((2, 500), bool))
    assert "-o heat.png" in small("distances wide.npy")[2]
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b[" not in small("solve small.txt")[1]


def test_a_wall_list_gets_its_path(command):
    Path("walls.txt").write_text("ROWS 1 COLS 2\n")
    assert command("solve walls.txt --format walls -o -")[1] == "ROWS 1 COLS 2\nPATH 0\nPATH 1\n"


def test_a_drawing_is_not_printed_pixel_by_pixel(command):
    assert command("generate 6x6 --seed 1 -o drawn.png")[0] == 0
    status, out, err = command("solve drawn.png")
    assert (status, len(out.splitlines())) == (0, 1)
    assert "-o solved.png" in err


def test_smooth_routes_large_units_and_headings(command):
    Path("hall.txt").write_text("S.......\n........\n......G.\n........\n")
    assert command("solve hall.txt --smooth")[1].endswith("1 line, cost 6.32456\n")
    assert json.loads(command("solve hall.txt --smooth --json")[1])["waypoints"] == [[0, 0], [2, 6]]
    assert command("solve hall.txt --size 2")[0] == 0
    assert command("solve hall.txt --size 3")[0] == 2
    for heading, directions in (("R", "RRRRRRDD\n"), ("D", "DDRRRRRR\n")):
        line = f"solve hall.txt --turn-cost 1 --heading {heading} --format directions"
        assert command(line)[1] == directions
