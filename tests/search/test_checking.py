"""`wayout.check`, and `wayout check`. test_crossing.py compares verdicts with NetworkX."""

import io
import json
import sys
from pathlib import Path

import numpy as np
import pytest

import wayout
from wayout import Maze, MazeError

GRID = [[0, 0, 1], [0, 0, 0], [1, 0, 0]]
HOUSE = {"hall": {"den": 2, "back yard": 5}, "den": {"back yard": 1}, "back yard": {}}


@pytest.mark.parametrize("border", [0, 60], ids=["small", "large"])
@pytest.mark.parametrize(
    ("path", "fault", "problem"),
    [
        ("RR", 2, "step 2 from (0, 1) runs into the wall at (0, 2)"),
        ("RU", 2, "step 2 from (0, 1) goes off the maze, to (-1, 1)"),
        ("RD", 2, "the path ends at (1, 1), short of the goal (2, 2)"),
        ("RDDRU", 5, "the path passes the goal (2, 2) and ends at (1, 2)"),
        ([(0, 0), (2, 2)], 1, "step 1 jumps from (0, 0) to (2, 2), which are not neighbours"),
        ([(0, 0), (1, 1)], 1, "step 1 from (0, 0) to (1, 1) is a diagonal jump"),
        ([(0, 0), (0, 0)], 1, "step 1 stays at (0, 0)"),
        ([(2, 1), (2, 2)], 0, "the path begins at (2, 1), but the start is (0, 0)"),
        ("DR R D", 1, "step 1 from (0, 0) to (1, 1) is a diagonal jump"),
        ("down-right, right, down", 1, "step 1 from (0, 0) to (1, 1) is a diagonal jump"),
        ("(1,0) RDR", 0, "the path begins at (1, 0), but the start is (0, 0)"),
        ("0,0 0,-1", 1, "step 1 from (0, 0) goes off the maze"),
        ([], 0, "the path is empty"),
    ],
)
def test_the_first_fault_in_words(border, path, fault, problem):
    verdict = wayout.check(np.pad(GRID, (0, border)), path, (0, 0), (2, 2))
    assert (verdict.valid, bool(verdict), verdict.fault) == (False, False, fault)
    assert verdict.problem.startswith(problem)
    assert verdict.cost is verdict.excess is None


def test_thin_walls_and_corners():
    maze = Maze.from_walls((2, 2), [((0, 0), (0, 1))])
    assert wayout.check(maze, "RD").problem == "step 1 from (0, 0) to (0, 1) crosses a wall"
    assert wayout.check(maze, "DR")
    assert "cuts the corner" in wayout.check([[0, 1], [0, 0]], "DR", moves=8).problem
    assert wayout.check([[0, 1], [0, 0]], "DR", moves=8, corners="one")
    assert "the move L" in wayout.check(GRID, "RLDRDR", moves="DR").problem


@pytest.mark.parametrize(
    "path",
    [
        "RDRD", "r, d, r, d", "right down right down", "ESES", "→↓→↓", "R -> D -> R -> D",
        ["R", "D", "R", "D"], "[(0, 0), (0, 1), (1, 1), (1, 2), (2, 2)]",
        "0,0\r\n0,1\n1,1\n1,2\n2,2", [[0, 0], [0, 1], [1, 1], [1, 2], [2, 2]],
        np.array([[0, 0], [0, 1], [1, 1], [1, 2], [2, 2]]),
        np.array([[0, 0], [0, 1], [1, 1], [1, 2], [2, 2]], float),
        "R → D → R → D", "R>D>R>D", ">v>v", "RD RD", "right-down-right-down", "(0,0) →↓→↓",
        "0,0-0,1-1,1-1,2-2,2", "(0,0) RD (1,1) RD (2,2)", "```text\nRDRD\n```",
        "**Path:** (0,0) to (0,1) to (1,1) to (1,2) to (2,2)", "Right, down, right and then down.",
        '{"path": "RDRD"}',
    ],
    ids=repr,
)  # fmt: skip
def test_paths_as_people_give_them(path):
    verdict = wayout.check(GRID, path)
    assert (verdict.problem, verdict.cost, verdict.excess) == (None, 4, 0)
    assert verdict.cells.tolist() == [[0, 0], [0, 1], [1, 1], [1, 2], [2, 2]]


@pytest.mark.parametrize(
    "path",
    ["RQ", "0,0 1", "0.5,0", [(0, 0, 0)], [(0.5, 0)], 7, None, {(0, 0)}, "R (1,1)", '{"a": 1}'],
)
def test_what_is_no_path(path):
    with pytest.raises(MazeError, match="path"):
        wayout.check(GRID, path)


def test_the_cost_above_the_cheapest():
    verdict = wayout.check(Maze.from_costs([[1, 9, 1], [1, 1, 1]]), "RR", (0, 0), (0, 2))
    assert (verdict.cost, verdict.excess) == (10, 6)
    assert str(verdict) == "a route of 2 steps, cost 10: 6 above the cheapest"


def test_a_path_through_a_graph():
    assert wayout.check(HOUSE, ["hall", "back yard"]).excess == 2
    assert wayout.check(HOUSE, wayout.solve(HOUSE, "hall", "back yard")).excess == 0
    assert "no edge leads" in wayout.check(HOUSE, ["den", "hall"]).problem
    assert "not a node" in wayout.check(HOUSE, ["hall", "attic"]).problem
    assert "short of" in wayout.check(HOUSE, ["hall", "den"], goal="back yard").problem
    with pytest.raises(MazeError, match="list of nodes"):
        wayout.check(HOUSE, "hall")


def test_the_command(command, monkeypatch):
    Path("m.txt").write_text("S.#\n...\n#.G\n")
    assert command("check m.txt RDRD")[:2] == (0, "a route of 4 steps, cost 4: the cheapest\n")
    status, out, _ = command("check m.txt RR --json")
    assert (status, json.loads(out)["fault"]) == (1, 2)
    for form in ("--json", "--format cells", "--format directions", "--format json"):
        Path("path.txt").write_text(text := command(f"solve m.txt {form}")[1])
        assert command("check m.txt path.txt")[0] == 0
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        assert command("check m.txt -")[0] == 0
    assert "would be lost" in command("check m.txt path.txt -o path.txt")[2]
    assert command("check m.txt RQ")[0] == 2
    assert command("check m.txt R D R D")[0] == 0
    assert "missing.txt" in command("check m.txt missing.txt")[2]


@pytest.mark.parametrize(
    "path",
    [
        "hall,den,back yard",
        "hall -> den -> back yard",
        "path.txt",
        '["hall", "den", "back yard"]',
        '{"nodes": ["hall", "den", "back yard"]}',
        "hall' den 'back yard",
    ],
)
def test_the_command_on_a_graph(command, path):
    wayout.write(HOUSE, "house.json")
    Path("path.txt").write_text("hall\nden\nback yard\n")
    assert command(f"check house.json '{path}'")[:2] == (
        0,
        "a route of 2 steps, cost 3: the cheapest\n",
    )
    assert command("check house.json 'hall den' --goal 'back yard'")[0] == 1
