"""Symbols understood from their part, and remedies that work as they are worded."""

import json
import re
import shlex

import numpy as np
import pytest
from formats.samples import TILE_MAZE, TILES, spelt, with_line

import wayout
from wayout import Maze, MazeError, parse


def steps(text, **options):
    route = wayout.solve(parse(text.replace("/", "\n"), **options))
    return route and route.steps


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("P /%.", 2),
        ("P %/% %/% .", 4),
        ("0 000/0   0/000 0", 4),
        ("1 111/1   1/111 1", 4),
        ("2,1,3/0,0,0", 4),
        ("0,-1,0/0,0,0", 3),
        ("1i111/10001/111f1", 4),
        ("XXXXX/P X K/X   X/XXXXX", 6),
        ("00000/0S0E0/0   0/00000", 4),
        ("*X*/*X*/***", 4),
        ("+#++C/+++##/M#+++", 6),
        ("#2###/#...#/###2#", 4),
        ("#E###/#...#/###E#", 4),
        ("WWWWW/SEEEW/WWWGW", 4),
        ("1011111/1000101/1110001/1900101/1111111", 7),
        (" _____/|  ___|/|_____|", 3),
    ],
)
def test_small_mazes(text, expected):
    assert steps(text) == expected


@pytest.mark.parametrize("separator", ["", " ", ","])
@pytest.mark.parametrize(
    "symbols",
    [
        "10if",
        "1023",
        "#.PK",
        "X*se",
        "o.ue",
        "H.SE",
        "mnSG",
        "TFAB",
        "2013",
        "01SG",
        "-*SE",
        "#cAB",
        "#.S!",
    ],
)
def test_any_symbols_in_an_outer_wall(symbols, separator):
    maze = parse(spelt(symbols, separator))
    assert (maze, maze.marks) == (TILE_MAZE, TILE_MAZE.marks)


@pytest.mark.parametrize(
    "symbols",
    [
        ". ue",
        "0 SG",
        "~ @$",
        "⬜⬛SG",
        "0111",
        "1222",
        ["255", "0", "0", "0"],
        ["17", "25", "25", "25"],
    ],
)
def test_a_wall_that_is_often_floor(symbols):
    assert parse(spelt(symbols, "," * (len(symbols[0]) > 1))) == TILE_MAZE


def test_the_note_says_which_mark_is_the_start():
    assert parse(spelt("#.zy")).notes[-1] == "took 'z' for the start, took 'y' for the goal"
    assert parse(spelt("1032")).start == (5, 7)


def test_naming_the_wall_makes_other_numbers_floor():
    assert steps("0,1,0/2,2,2", wall=1, start=(0, 0), goal=(0, 2)) == 4
    with pytest.raises(MazeError, match="'9' may mark an end"):
        steps("1,0,9/1,1,1", wall=0)


def test_given_ends_explain_the_symbol_that_they_stand_on():
    assert steps("0,1,9/0,0,0", start=(0, 0), goal=(0, 2)) == 4


def test_obstacles_in_a_field_are_not_taken_for_corridors():
    rng = np.random.default_rng(3)
    for _ in range(200):
        field = np.pad(rng.random(rng.integers(3, 12, 2)) < rng.random() * 0.45, 1)
        try:
            assert np.array_equal(parse(json.dumps(field.astype(int).tolist())).tiles, field)
        except MazeError as error:
            assert "or else --wall 1" in str(error)  # noqa: PT017


def test_a_margin_around_a_maze_is_not_its_wall():
    with pytest.raises(MazeError, match="--wall"):
        wayout.solve(parse(str(np.pad(TILE_MAZE.tiles, 1).astype(int))))


OPEN_FIELD = "***#***/*******/*-----*/*******/***$***"


@pytest.mark.parametrize(
    ("text", "cost"),
    [
        ("1000/1101/0100/1111", 6),
        ("-----/-S-E-/-***-/-----", 4),
        (OPEN_FIELD, 10),
        ("ooooooo/S###ooo/ooo#ooo/ooo###G/ooooooo", 8),
        ("- - - - -/- A + + -/- - - + -/- B + + -/- - - - -", 6),
        ("110111/110111/111111/111101/111101", 9),
        ("C_B_/__B_/B__K", 5),
        ("1,9,1/1,1,1", 3),
        ("S 2 #/# 3 E", 6),
        ("0,1,9/0,0,0", 4),
        ("k#./...", 3),
        (with_line(TILES, 4, "#kk.#.#.#"), 22),
        (with_line(spelt("10SG"), 4, "122010101"), 22),
        ("[[[0, 1]], [[0, 0]]]".replace("/", ""), 2),
    ],
)
def test_the_first_remedy_gives_the_right_answer(text, cost):
    with pytest.raises(MazeError) as refusal:
        steps(text)
    name, value = re.search(r"--([\w-]+)(?: ('.*?'|-?\d+|cube))?", str(refusal.value)).groups()
    options = {name.replace("-", "_"): shlex.split(value)[0] if value else True}
    if name == "tiling":
        assert parse(text, **options).shape == (2, 1, 2)
    else:
        assert wayout.solve(parse(text.replace("/", "\n"), **options)).cost == cost


def rows_of(cells, separator, row="{}", between="\n"):
    return between.join(row.format(separator.join(line)) for line in cells)


LAYOUTS = {
    "tiles": lambda cells: rows_of(cells, ""),
    "csv": lambda cells: rows_of(cells, ","),
    "tabs": lambda cells: rows_of(cells, "\t"),
    "spaced": lambda cells: rows_of(cells, " "),
    "sized": lambda cells: f"{len(cells)} {len(cells[0])}\n" + rows_of(cells, ""),
    "json": json.dumps,
    "strings": lambda cells: json.dumps(["".join(line) for line in cells], indent=1),
    "python": lambda cells: f"maze = {cells!r}",
    "c": lambda cells: "char m[][9] = {\n" + rows_of(cells, "', '", "{{'{}'}}", ",\n") + "};",
    "pandas": lambda cells: rows_of(
        [["", *map(str, range(len(cells[0])))], *([str(n), *row] for n, row in enumerate(cells))],
        ",",
    ),
}
ROUNDS = 400
USUAL = ["#.SG", "# AB", "10SG", "1023", "X*se", "% P.", "█ if", "#.ue", "* SE", "1000", "#..."]
INVERTED = ["01SG", "0 SE", ". ue", "-*SE", "mnSG"]


def random_maze(rng, is_framed):
    """Obstacles anywhere or, in a frame, also corridors."""
    if is_framed and rng.random() < 0.5:
        walls = wayout.generate(*rng.integers(2, 5, 2).tolist(), seed=int(rng.integers(99))).tiles
    else:
        walls = np.pad(rng.random(rng.integers(2, 7, 2)) < 0.3, int(is_framed), constant_values=1)
    floor = rng.permutation(np.argwhere(~walls)).tolist()
    return Maze(walls).with_ends(*floor[:2]) if len(floor) > 3 and walls.any() else None


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_small_maze_in_any_style_is_read_right_or_refused(layout):
    rng, right = np.random.default_rng(list(map(ord, layout))), 0
    for _ in range(ROUNDS):
        symbols = rng.choice(USUAL + INVERTED)
        # Against custom, only an outer wall says what is meant. Spaces show no margin in a line.
        is_framed = symbols in INVERTED or rng.random() < 0.5
        is_framed |= " " in symbols and layout in ("spaced", "tabs")
        if not (maze := random_maze(rng, is_framed)):
            continue
        if symbols in INVERTED and not wayout.solve(maze):
            continue  # it is then no different from a field of obstacles
        cells = np.where(maze.tiles, *symbols[:2])
        cells[maze.start], cells[maze.goals[0]] = symbols[2:]
        text = LAYOUTS[layout](cells.tolist())
        try:
            found = parse(text)
            ends = {found.start, *found.goals}
        except MazeError:
            continue
        assert np.array_equal(found.tiles, maze.tiles), text
        assert symbols[2] == symbols[1] or ends == {maze.start, *maze.goals}, text
        right += 1
    assert right > 0.6 * ROUNDS


@pytest.mark.parametrize("text", ["..#/..D", "0,1,0/0,0,9"])
def test_a_lone_symbol_in_the_last_corner_is_the_goal(text):
    assert parse(text.replace("/", "\n")).marks == (None, ((1, 2),))


def test_scattered_tiles_in_a_blank_field_are_walls_but_a_road_is_not():
    assert steps(".M.../.M.M./...M./MM.../...M.") == 8
    for text in ("MMM../..M../..M../..MM./...MM", ".M.../...../...M./...../....."):
        with pytest.raises(MazeError, match="--wall"):
            steps(text)
