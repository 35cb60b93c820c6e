import numpy as np
import pytest
from formats.samples import ASCII, BOX, THIN_MAZE, indented, with_line

import wayout
from wayout import MazeError, parse

STYLES = {
    "one dash": "+-+-+-+-+\n|S  |   |\n+-+ + + +\n|   | | |\n+ +-+ + +\n|     |G|\n+-+-+-+-+",
    "two dashes": ASCII.replace("+---", "+--")
    .replace("+   ", "+  ")
    .replace("| S     |       |", "|S    |     |")
    .replace("|       |   |   |", "|     |  |  |")
    .replace("|           | G |", "|        | G|"),
    "three dashes": ASCII,
    "spaced dashes": ASCII.replace("---", " - "),
    "micromouse": ASCII.replace("+", "o"),
    "dotted posts": ASCII.replace("+", "."),
    "tall cells": ASCII.replace("|       |   |   |\n", "|       |   |   |\n" * 2)
    .replace("| S     |       |\n", "| S     |       |\n|       |       |\n")
    .replace("|           | G |\n", "|           |   |\n|           | G |\n"),
    "uneven cells": "\n".join(line[:1] + line[2:] for line in ASCII.split("\n")),
    "a wider cell": "\n".join(line[:2] + line[1] * 2 + line[2:] for line in ASCII.splitlines()),
    "bars for posts": ASCII.replace("+", "|"),
    "crosses for posts": ASCII.translate(str.maketrans("+-|", "┼─│")),
    "mixed posts": with_line(ASCII, 7, "'---'---'---'---'").replace("+", "."),
    "no corners": with_line(with_line(ASCII, 1, "    +---+---+---+"), 7, "+---+---+---+"),
    "words": ASCII.replace("| S    ", "|START ").replace("| G |", "|End|"),
    "doubled marks": ASCII.replace(" S ", "SSS").replace(" G ", "GG "),
    "row numbers": "\n".join(
        f"{n} {row}" for n, row in zip(" 0 1 2 ", ASCII.splitlines(), strict=True)
    ),
    "column numbers": "  0   1   2   3\n" + ASCII.replace("S", " ").replace("G", " "),
    "underscores on a rule": " _______\n|_  |   |\n|  _| | |\n|     | |\n---------",
    "box": BOX,
    "heavy box": BOX.translate(str.maketrans("┌─┬┐│├╴╷╶┘└┴", "┏━┳┓┃┣╸╻╺┛┗┻")),
    "double box": BOX.translate(str.maketrans("┌─┬┐│├╴╷╶┘└┴", "╔═╦╗║╠═║═╝╚╩")),
    "compact box": "┌───┬───┐\n├─╴ │ ╷ │\n│ ╶─┘ │ │\n└─────┴─┘",
    "tightest box": "┌─┬─┐\n├╴│╷│\n│╶┘││\n└──┴┘",
    "underscores": " _______\n|_  |   |\n|  _| | |\n|_____|_|",
    "spaced underscores": " _ _ _ _\n|_  |   |\n|  _| | |\n|_ _ _|_|",
    "dotted underscores": "._._._._.\n|_. | . |\n| ._| | |\n|_._._|_|",
    "wide underscores": "_____________\n|___  |     |\n|  ___|  |  |\n|________|__|",
    "tall underscores": (
        " ___________\n|S    |     |\n|__   |     |\n|     |  |  |\n|   __|  |  |\n"
        "|        |G |\n|________|__|"
    ),
}


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("margin", ["", "     ", "\t"])
def test_styles(style, margin):
    assert parse(indented(STYLES[style], margin)) == THIN_MAZE


@pytest.mark.parametrize(
    ("text", "tiles"),
    [
        (" _ _ _ \n|   | |\n|_|_ _|", "####### #...#.# #.#.#.# #.#...# #######"),
        ("┌───┐\n│   │\n├── │\n│   │\n└───┘", "##### #...# ###.# #...# #####"),
        ("┌─┬───┐\n│ │   │\n│ │ │ │\n│   │ │\n└───┴─┘", "####### #.#...# #.#.#.# #...#.# #######"),
    ],
)
def test_lines_that_no_wall_runs_along(text, tiles):
    lattice = [[tile == "#" for tile in row] for row in tiles.split()]
    assert parse(text) == wayout.Maze.from_lattice(lattice)


def test_a_drawing_is_measured_in_cells():
    assert wayout.solve(parse(ASCII)).steps == 11


def test_several_goals():
    assert parse(with_line(ASCII, 4, "|       | G | G |")).goals == ((1, 2), (1, 3), (2, 3))


@pytest.mark.parametrize(
    ("text", "start", "goal"),
    [
        ("+  +--+\n|     |\n+--+  +\n|      \n+--+--+", (0, 0), (1, 1)),
        ("+--+--+\n<     |\n+--+  +\n|     ←\n+--+--+", (1, 1), (0, 0)),
        ("+--+ v+\n|     |\n+--+  +\n|     |\n+↓ +--+", (0, 1), (1, 0)),
        ("    |\n    v\n+--+  +\n|     |\n+--+  +\n      |\n+--+--+", (0, 1), (1, 0)),
        ("    +--+--+\n    |      -->\n    +--+  +\n-->       |\n    +--+--+", (1, 0), (0, 1)),
        ("    +--+--+\n    |      ==>\n    +--+  +\n==>       |\n    +--+--+", (1, 0), (0, 1)),
        ("+--+--+\nE     |\n+--+  +\n|     |\n+--+-S+", (1, 1), (0, 0)),
        (" E\n+  +--+\n|     |\n+--+  +\n|       S\n+--+--+", (1, 1), (0, 0)),
        ("     +--+--+\n     |     |\n     +--+  +\nStart      |\n     +--+--+", (1, 0), (1, 1)),
        ("   _ \n|_  |\n|_  |", (0, 0), (1, 1)),
    ],
)
def test_ends_by_openings_arrows_marks_and_labels(text, start, goal):
    maze = parse(text)
    assert (maze.shape, maze.start, maze.goals) == ((2, 2), start, (goal,))


def test_the_partner_of_a_known_label_marks_the_other_end():
    maze = parse("      ___Home\n     |_  |\nStart|___|")
    assert maze.marks == ((1, 0), ((0, 1),))
    assert "took the label 'Home' for the goal" in maze.notes[1]
    assert parse("      ___Exit\n     |_  |\nMouse|___|").marks == maze.marks


def test_an_unknown_label_may_be_an_end():
    text = "      ___Home\n     |_  |\n     |___|"
    with pytest.raises(MazeError, match=r"line 1: the label 'Home'.*--goal-symbol"):
        wayout.solve(parse(text))
    assert parse(text, goal_symbol="home").goals == ((0, 1),)


def test_a_drawn_route_is_floor_and_a_filled_cell_is_not():
    maze = parse("+---+---+\n| S * * |\n+   + * +\n|###| G |\n+---+---+")
    assert np.array_equal(maze.blocked, [[0, 0], [1, 0]])
    assert wayout.solve(maze).steps == 2


def test_naming_the_walls_reads_a_drawing_as_tiles():
    maze = parse(STYLES["one dash"], wall="+-|")
    assert (maze.thin, wayout.solve(maze).steps) == (False, 22)


def test_other_symbols_are_ignored_once_the_ends_are_given():
    text = ASCII.replace("S", "k").replace("G", "7")
    assert parse(text, start=(0, 0), goal_symbol=7) == THIN_MAZE


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (with_line(ASCII, 4, "|        |  |   |"), "line 4, column 10: .*out of line"),
        (with_line(ASCII, 4, "|     ? |   |   |"), r"line 4, column 7: unknown symbol '\?'"),
        (ASCII.replace("G", "*").replace("S", " "), r"line 6, column 15: unknown symbol '\*'"),
        (with_line(ASCII, 4, "|       #   |   |"), "line 4, column 9: unknown symbol '#'"),
        (with_line(ASCII, 4, "| S     |   |   |"), "line 4, column 3: a second start"),
        (with_line(STYLES["two dashes"], 3, "+- +  +  +  +"), "line 3, column 3: only half"),
        (with_line(ASCII, 4, "+---+   +   +   +"), "line [345], .*out of line"),
        (ASCII.replace("+---+   +   +   +\n", ""), "line 2, column 13: only half"),
        (ASCII[: 18 * 4], "line 4: the drawing breaks off"),
        (ASCII[: 18 * 4 + 7], "line 5: the drawing breaks off"),
        (BOX[: 18 * 4 + 7], "line 5: the drawing breaks off"),
        ("+-----+\n|S * G|\n|  *  |\n+-----+", "only a frame"),
        ("┌───────┐\n│S *   G│\n│  *    │\n│       │\n└───────┘", "only a frame"),
        (ASCII[:30], "breaks off"),
        (ASCII + "\n" + ASCII, "line 8 .*several mazes"),
    ],
)
def test_damaged_drawings_are_refused(text, message):
    with pytest.raises(MazeError, match=message):
        parse(text)


@pytest.mark.parametrize("whole", [ASCII.replace("G", " "), BOX.replace("G", " ")])
def test_a_drawing_cut_between_rows_gets_no_guessed_goal(whole):
    with pytest.raises(MazeError, match=r"breaks off|cut short"):
        wayout.solve(parse(whole[: 18 * 5]))


def test_box_drawing_used_as_tiles_is_not_taken_for_thin_walls():
    text = "┌─────┐\n│S │ G│\n│ ─┘  │\n│     │\n└─────┘"
    with pytest.raises(MazeError, match="--wall"):
        parse(text)
    assert wayout.solve(parse(text, wall="─")).steps == 8


def test_a_mark_may_hide_an_underscore():
    assert "no wall below" in parse(" _____\n|S|_ G|\n|_____|").notes[1]


def test_a_drawing_has_no_costs():
    with pytest.raises(MazeError, match="--costs cannot apply"):
        parse(ASCII, costs=True)


def test_compact_box_drawing_needs_stubs_to_show_where_walls_end():
    stubbed = "┌───┬─┐\n├─╴ ╵ │\n│ ╷ ╶─┤\n└─┴───┘"
    assert wayout.solve(parse(stubbed)).directions == "RDDR"
    with pytest.raises(MazeError, match="line 3, column 5: it is not clear where this wall ends"):
        parse(stubbed.replace("╵", "│"))


@pytest.mark.parametrize("rows", ["+-+ +\n|   |\n+ +-+", "### #\n#   #\n# ###"])
def test_captions_may_put_the_start_below(rows):
    down, up = parse(f"Start\n{rows}\nExit"), parse(f"  Exit\n{rows}\n^ Start")
    assert (up.start, up.goals) == (down.goals[0], (down.start,))
    assert down.start[1] > up.start[1]
