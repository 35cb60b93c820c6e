"""`wayout routes`."""

import json
from decimal import Decimal

import pytest

from wayout.cli.app import run

OPEN = "S....\n.....\n.....\n....G\n"
PILLAR = "S..\n.#.\n..G\n"


@pytest.fixture
def command(tmp_path, capsys):
    def call(text, *options):
        (tmp_path / "maze.txt").write_text(text)
        return run(["routes", str(tmp_path / "maze.txt"), *options]), *capsys.readouterr()

    return call


def test_a_line_for_each_route(command):
    assert command(PILLAR)[:2] == (0, "4 steps, cost 4: RRDD\n4 steps, cost 4: DDRR\n")
    assert command(PILLAR, "--moves", "DR")[1].startswith("4 steps, cost 4: DDRR\n")
    assert command(PILLAR, "--goal", "0,0")[1] == "0 steps, cost 0\n"
    diagonal = command(PILLAR, "--shortest", "--moves", "8", "--corners", "one")[1]
    assert diagonal.startswith("3 steps, cost 3.414213562: R DR D\n")


@pytest.mark.parametrize(
    ("options", "lines", "stopped"),
    [([], 100, True), (["--limit", "3"], 3, True), (["--limit", "976"], 976, False),
     (["--limit", "0"], 976, False), (["--shortest"], 35, False)],
)  # fmt: skip
def test_the_limit_is_told_only_if_it_hides_routes(command, options, lines, stopped):
    status, out, err = command(OPEN, *options)
    assert (status, len(out.splitlines()), "stopped at the limit" in err) == (0, lines, stopped)
    answer = json.loads(command(OPEN, "--json", *options)[1])
    assert (len(answer["routes"]), answer["complete"]) == (lines, not stopped)


def test_json(command):
    ends = {"start": [0, 0], "goals": [[0, 1]]}
    route = {"steps": 1, "cost": 1, "cells": [[0, 0], [0, 1]]}
    listing = json.loads(command(PILLAR, "--json", "--shortest", "--goal", "0,1")[1])
    assert listing == {**ends, "routes": [route], "complete": True}
    count = json.loads(command(PILLAR, "--json", "--count", "--goal", "0,1")[1])
    assert count == {**ends, "count": 2}


def test_counts(command):
    assert command(OPEN, "--count")[:2] == (0, "976\n")
    assert command(OPEN, "--count", "--shortest")[:2] == (0, "35\n")


def test_a_count_of_more_than_4300_digits(command):
    text = "S.\n" + "..\n" * 14_999 + ".G\n"
    out = command(text, "--count", "--moves", "LDR")[1]
    assert out.strip().isdigit()
    assert Decimal(out) == 2**15_000
    out = command(text, "--count", "--moves", "LDR", "--json")[1]
    assert json.loads(out, parse_int=Decimal)["count"] == 2**15_000


def test_no_route_is_exit_status_1(command):
    status, out, err = command("S#G\n")
    assert (status, out, "no route" in err) == (1, "", True)
    assert command("S#G\n", "--count")[:2] == (1, "0\n")
    assert json.loads(command("S#G\n", "--json")[1])["routes"] == []


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--count", "--limit", "5"], "does not apply"),
        (["--limit", "-1"], "--limit"),
        (["--json", "--moves", "X"], "moves must be"),
        (["--json", "--count"], "budget"),
    ],
)
def test_errors_print_no_result(command, options, message):
    status, out, err = command("S" + ("." * 29 + "\n.") * 29 + "." * 28 + "G\n", *options)
    assert (status, out) == (2, "")
    assert message in err


def test_other_maps(command):
    assert command("S.\n.G\n", "--tiling", "hex", "--count")[:2] == (0, "4\n")
    assert command("S#G\n", "--wrap")[:2] == (0, "1 step, cost 1: L\n")
    assert command("S#G\n", "--link", "0,0", "0,2=0")[1] == "1 step, cost 0: @(0,2)\n"
    house, ends = "hall den 2\nden yard\nhall yard 5\n", ["--start", "hall", "--goal", "yard"]
    lines = ["2 steps, cost 3: hall -> den -> yard", "1 step, cost 5: hall -> yard"]
    assert command(house, *ends)[1].splitlines() == lines
    assert json.loads(command(house, *ends, "--count", "--shortest", "--json")[1])["count"] == 1
