"""Graphs from the command."""

import json
from pathlib import Path

import pytest

import wayout

ENDS = "house.txt --start hall --goal yard"


@pytest.fixture
def house(command):
    Path("house.txt").write_text("hall den 2\nden yard\nhall yard 5\n=shed\x1b[2J pond\n")
    Path("numbers.txt").write_text("1 2\n2 3\n")
    wayout.write({(0, 0): [(0, 1)], (0, 1): [(5, 5)]}, "cells.json")
    return command


def test_solve(house):
    assert house(f"solve {ENDS}")[:2] == (0, "hall -> den -> yard\n2 steps, cost 3\n")
    assert house(f"solve {ENDS} --format cells --method bfs")[1] == "hall\nyard\n"
    answer = json.loads(house(f"solve {ENDS} --json -o solved.json")[1])
    assert (answer["goal"], answer["nodes"]) == ("yard", ["hall", "den", "yard"])
    assert json.loads(Path("solved.json").read_text())["route"] == answer["nodes"]
    assert house("solve house.txt --start hall --goal pond")[0] == 1


def test_nodes_may_be_numbers_or_positions(house):
    assert house("solve numbers.txt --start 3 --goal 1")[1].startswith("3 -> 2 -> 1\n")
    assert house("solve numbers.txt --start 3 --goal 1 --directed")[0] == 1
    assert house("solve cells.json --start 0,0 --goal '(5, 5)'")[1].endswith("2 steps, cost 2\n")


def test_explore(house):
    assert house(f"explore {ENDS}")[1].startswith("visit 'hall'\nvisit 'den'\nvisit 'yard'\n")
    assert house(f"explore {ENDS} --method bfs -o search.html")[0] == 0
    assert "yard" in Path("search.html").read_text("utf-8")


def test_distances_and_names_that_stay_text(house):
    table = "node,cost\nhall,0\nden,2\nyard,3\n'=shed\\x1b[2J,1\npond,0\n"
    assert house("distances house.txt --start hall --also pond")[1] == table
    assert house("distances house.txt --start hall --also pond -o d.csv")[0] == 0
    assert Path("d.csv").read_text() == table
    for name in "solve", "explore":
        assert "\x1b" not in house(f"{name} house.txt --start pond --goal '=shed\x1b[2J'")[1]


def test_convert(house):
    assert wayout.parse(house("convert numbers.txt --graph")[1]).nodes == [1, 2, 3]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("solve numbers.txt --graph", "name nodes with --start and --goal"),
        ("distances numbers.txt --graph", "name a node with --start"),
        ("solve house.txt --start hall --goal attic", "'attic' is not a node"),
        (f"solve {ENDS} --moves 8", "graph"),
        (f"solve {ENDS} --link 0,0 1,1", "cannot apply to a graph"),
        (f"solve {ENDS} --format mask", "a graph has no mask"),
        (f"solve {ENDS} -o a.png", "cannot hold a graph"),
        ("solve cells.json --scenario a.scen", "needs a maze of cells"),
        ("distances house.txt --start hall -o a.png", "as .csv"),
    ],
)
def test_bad_usage(house, line, message):
    status, _, err = house(line)
    assert status == 2
    assert message in err
