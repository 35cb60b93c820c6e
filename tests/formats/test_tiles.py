import io

import numpy as np
import pytest
from formats.samples import TILE_MAZE, TILES, WALLS, indented, spelt, with_line

import wayout
from wayout import MazeError, parse


@pytest.mark.parametrize("wall", "#%*XxW█■▓@+⬛🧱")
@pytest.mark.parametrize("floor", " .O0-░⬜")
def test_usual_walls_and_floors(wall, floor):
    assert parse(spelt([wall, floor, "S", "G"])) == TILE_MAZE


@pytest.mark.parametrize(
    "marks", ["SE", "sg", "Sf", "AB", "ab", "@$", "P.", "PG", "SX", "OX", "ST", "MC", "BE", "🐭🧀"]
)
def test_usual_marks(marks):
    maze = parse(spelt("# " + marks))
    assert maze == TILE_MAZE
    assert maze.marks == ((1, 1), ((5, 7),))


@pytest.mark.parametrize(
    "text",
    [
        spelt("# SG", " "),
        spelt("#.SG", " "),
        spelt(["██", "  ", "S ", " G"]),
        spelt(["##", "..", "SS", "GG"]),
        spelt(["⬛", "  ", "🟩", "🟥"]),
        spelt(["⬛\ufe0f", "⬜\ufe0f", "S", "G"]),
        spelt("■\u3000SG"),
        spelt("#\xa0SG"),
    ],
)
def test_cells_two_characters_wide(text):
    assert parse(text) == TILE_MAZE


def test_a_maze_scaled_both_ways_keeps_its_size():
    rows = spelt(["##", "  ", "  ", "  "]).split("\n")
    assert parse("\n".join(row for row in rows for _ in "12")).shape == (14, 18)


def test_lines_around_tiles_are_walls():
    maze = parse("+-----+\n|S#  G|\n|   # |\n+-----+")
    assert not maze.thin
    assert wayout.solve(maze).steps == 6


def test_ragged_rows_end_in_floor_if_spaces_are_floor_and_else_in_wall():
    assert np.asarray(parse("S #\n#\n  G")).tolist() == [[0, 0, 1], [1, 0, 0], [0, 0, 0]]
    assert np.asarray(parse("S.#\n#\n..G")).tolist() == [[0, 0, 1], [1, 1, 1], [0, 0, 0]]


def test_stripped_trailing_spaces_keep_an_opening():
    assert parse("#####\n  # #\n#\n#####").ends[:2] == ((1, 0), ((2, 4),))


def test_without_an_outer_wall_blank_margins_are_floor():
    maze = parse("  #  \n A#B \n  #  \n     \n")
    assert maze.shape == (4, 5)
    assert wayout.solve(maze).steps == 6
    assert wayout.solve(parse("#S#G#\n# # #\n# # #\n     ")).steps == 8
    assert parse("     \n A#B \n\n  #  ").shape == (4, 5)


def test_a_corridor_of_spaces_from_side_to_side():
    assert wayout.solve(parse("######\n######\n      \n######\n######")).steps == 5


def test_a_spreadsheet_may_pad_the_rows():
    assert parse(spelt("#.SG", row="{},,")) == TILE_MAZE


@pytest.mark.parametrize(
    ("text", "steps"),
    [("S#.\n..G", 3), ("S#G", None), ("SG", 1), ("S\n.\nG", 2), ("S # .\n. . G", 3)],
)
def test_the_smallest_mazes(text, steps):
    route = wayout.solve(parse(text))
    assert (route and route.steps) == steps


def test_with_an_outer_wall_blank_margins_are_not():
    assert (
        parse(" " * 15 + "\n" + indented(spelt("# SG", row="{}  ")) + "\n" + " " * 15) == TILE_MAZE
    )


def test_pacman_layouts():
    maze = parse("%%%%%%\n%P G %\n% %%o%\n%   .%\n%%%%%%")
    assert maze.marks == ((1, 1), ((3, 4),))
    feast = parse("%%%%%%\n%P.G.%\n%.%%o%\n%....%\n%%%%%%")
    with pytest.raises(MazeError, match="--goal"):
        wayout.solve(feast)
    assert wayout.solve(feast, goal=(1, 4)).steps == 3


def test_several_goals():
    assert parse("G.S.G").goals == ((0, 0), (0, 4))


def test_arrows_in_the_outer_wall():
    assert parse("#####\n<   #\n### #\n###^#").marks == ((3, 3), ((1, 0),))


def test_arrows_outside_the_outer_wall_open_no_way_round_it():
    maze = parse("   v\n  # ###\n  # # #\n  #    ->\n  #####")
    assert wayout.solve(maze).directions == "DDRRR"
    assert wayout.solve(parse("  #####\n->    #\n  ### #\n  #    ->\n  #####")).steps == 6


def test_arrows_without_an_outer_wall():
    assert parse(">  \n # \n  >").marks == ((0, 0), ((2, 2),))
    assert parse(">..\n..>").marks == ((0, 0), ((1, 2),))


def test_labels_beside_the_openings():
    text = "         #####\n         #     <--END\nSTART-->   # #\n         #####"
    maze = parse(text)
    assert maze.shape == (4, 5)
    assert maze.marks == ((2, 0), ((1, 4),))


def test_a_route_of_stars_is_floor_but_other_stars_are_not():
    assert parse("#####\n#S**#\n#.#*#\n#..G#\n#####") == parse("#####\n#S..#\n#.#.#\n#..G#\n#####")
    with pytest.raises(MazeError, match=r"line 2, column 4: unknown symbol '\*'"):
        parse("#####\n#S.*#\n#.#.#\n#..G#\n#####")


def test_options_settle_unusual_symbols():
    text = spelt("wcuz")
    assert parse(text, wall="w", start_symbol="u", goal_symbol="Z") == TILE_MAZE
    assert parse(spelt(". SG"), wall=".") == TILE_MAZE
    assert parse(spelt("mnSG"), wall="m") == TILE_MAZE
    assert parse(spelt("#.S!"), goal_symbol="!") == TILE_MAZE
    assert parse(spelt("#.GS"), start_symbol="G", goal_symbol="S") == TILE_MAZE


def test_naming_the_wall_makes_the_rest_floor_and_says_so():
    maze = parse(with_line(TILES, 4, "#.k.#.#.#"), wall="#")
    assert maze == TILE_MAZE
    assert "took 'k' for floor" in maze.notes


def test_the_reader_says_what_it_chose():
    assert parse(TILES).notes == ("'#' is wall", "'S' marks the start, 'G' marks the goal")


def test_positions_override_marks_and_settle_two_starts():
    text = with_line(TILES, 4, "#..S#.#.#")
    with pytest.raises(
        MazeError, match=r"line 4, column 4: a second start.*line 2, column 2.*--start"
    ):
        parse(text)
    assert parse(text, start=(1, 1)) == TILE_MAZE
    assert parse(TILES, goal=[(1, 2), (1, 3)]).goals == ((1, 2), (1, 3))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "Title\n" + indented(with_line(TILES, 4, "#.?.#.#.#")),
            r"line 5, column 7: .*'\?'.*--wall",
        ),
        (with_line(TILES, 1, "###q#####"), "line 1, column 4"),
        (with_line(TILES, 7, "###qz####"), "line 7, column 4"),
        (with_line(TILES, 4, "#.E.#.#.#"), "line 4, column 3: .*--goal-symbol"),
        (with_line(TILES, 4, "#.\x1b.#.#.#"), r"unknown symbol '\\x1b'"),
        ("S. .\n . G", r"unknown symbol '\.'.*--wall"),
        ("S⬛⬜\n⬜⬛k\n⬜kG", "unknown symbol 'k'"),
        (TILES[:43], "line 5 ends early"),
    ],
)
def test_doubtful_tiles_are_refused(text, message):
    with pytest.raises(MazeError, match=message):
        parse(text)


def test_a_maze_cut_between_rows_gets_no_guessed_goal():
    with pytest.raises(MazeError, match="cut short"):
        wayout.solve(parse(TILES[:40]))


@pytest.mark.parametrize(
    "options",
    [
        {"wall": "%"},
        {"wall": ""},
        {"start_symbol": "Q"},
        {"goal_symbol": "#"},
        {"start_symbol": "S", "goal_symbol": "s"},
    ],
)
def test_a_symbol_that_cannot_apply_is_an_error(options):
    with pytest.raises(MazeError, match=r"symbol|--wall"):
        parse(TILES, **options)


def test_an_end_on_a_drawn_wall_does_not_suggest_another_polarity():
    with pytest.raises(MazeError, match=r"choose an open cell$"):
        parse(TILES, start=(0, 0))


def large(rows, frame="{}\n", line_end="\n"):
    text = frame.format("\n".join(map("".join, rows))).replace("\n", line_end)
    return wayout.read(io.BytesIO(text.encode()))


@pytest.mark.parametrize("symbols", ["#.", "# ", "10"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("frame", ["{}\n", "\ufeff{}", "Large\n{}\n", "420 450\n\n{}\nThe end\n"])
def test_a_large_file(symbols, line_end, frame):
    walls = np.tile(WALLS, (60, 50))
    rows = np.where(walls, *symbols)
    rows[1, 1], rows[-2, -2] = "S", "G"
    assert large(rows, frame, line_end) == wayout.Maze(walls).with_ends((1, 1), (418, 448))
    line = 352 + frame.partition("{")[0].count("\n")
    for symbol in "?S":
        rows[351, 200] = symbol
        with pytest.raises(MazeError, match=f"line {line}, column 201"):
            large(rows, frame, line_end)


@pytest.mark.parametrize("separator", [*",;\t ", ", "])
def test_a_large_table(separator):
    walls = np.repeat(np.tile(WALLS, (30, 15)), 2, axis=1)  # in a table, `1,1` is two cells
    rows = [separator.join(row) for row in np.where(walls, "1", "0")]
    assert large(rows, "210 270\n{}\n") == wayout.Maze(walls)
    rows[7] = rows[7].replace(separator, "1", 1)
    with pytest.raises(MazeError, match="line 8"):
        large(rows)


def test_a_large_file_keeps_its_short_rows_and_its_footer():
    rows = np.where(np.tile(WALLS, (60, 50)), "#", ".")
    with pytest.raises(MazeError, match="line 421 ends early"):
        large(rows, "{}\n#..#")
    assert large(rows, "#..#\n{}\n").shape == (421, 450)
    assert large(rows, "{}\n# wayout: wall=# start=1,2 goal=1,3\n").marks == ((1, 2), ((1, 3),))


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("format", ["tiles", "csv", "movingai", "ascii", "box", "walls"])
@pytest.mark.parametrize("footer", [False, True])
def test_a_large_file_of_any_format_reads_as_its_text_does(format, line_end, footer):
    maze = wayout.generate(160, 170, seed=1)
    text = wayout.dumps(maze, format=format, footer=footer).replace("\n", line_end)
    from_file, from_text = wayout.read(io.BytesIO(text.encode())), wayout.parse(text)
    assert from_file == from_text
    assert from_file.moves == from_text.moves == (8 if format == "movingai" and not footer else 4)
