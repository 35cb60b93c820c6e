import io
import json

import numpy as np
import pytest
from formats.samples import TILE_MAZE, TILES, WALLS, spelt, with_line

import wayout
from wayout import Maze, MazeError, parse, read

GRID = WALLS.astype(int)
CSV = spelt("1000", ",")
SEPARATORS = ["", ",", ", ", ";", " ; ", "\t", " ", "   "]


def saved(array):
    file = io.BytesIO()
    np.save(file, array)
    return io.BytesIO(file.getvalue())


@pytest.mark.parametrize("separator", SEPARATORS)
@pytest.mark.parametrize("symbols", ["1000", "10SG", "10sf", "#.SE", "X0AB"])
@pytest.mark.parametrize("row", ["{}", "  {} ", "{}SEP"])
def test_separators(separator, symbols, row):
    assert parse(spelt(symbols, separator, row.replace("SEP", separator))) == TILE_MAZE


@pytest.mark.parametrize(
    ("one", "zero", "separator"),
    [
        ("1.0", "0.0", ","),
        ("1.0", "0", " "),
        ("1,0", "0,0", ";"),
        ("1,00", "0,00", "\t"),
        ("1.000000000000000000e+00", "0.000000000000000000e+00", " "),
        ('"1"', '"0"', ","),
        ("TRUE", "FALSE", ","),
        ("True", "False", " "),
        ("1", "", ","),
        ("１．０", "０．０", "，"),
        ("#", " ", ","),
    ],
)
def test_spellings(one, zero, separator):
    assert parse(spelt([one, zero, zero, zero], separator)) == TILE_MAZE


@pytest.mark.parametrize(
    "text",
    [
        "0,1,2,3,4,5,6,7,8\n" + CSV,
        ",0,1,2,3,4,5,6,7,8\n" + "\n".join(f"{i},{r}" for i, r in enumerate(CSV.split())),
        "A,B,C,D,E,F,G,H,I\n" + CSV,
        ",".join(f"c{i}" for i in range(9)) + "\n" + CSV,
        "My maze,,,,,,,,\n,,,,,,,,\n" + CSV + "\n,,,,,,,,\n",
        "sep=,\n" + CSV,
    ],
)
def test_what_spreadsheets_and_data_tools_add(text):
    assert parse(text) == TILE_MAZE


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(GRID.tolist()),
        json.dumps(WALLS.tolist(), indent=2),
        json.dumps({"name": "a maze", "size": [7, 9], "maze": GRID.tolist()}),
        json.dumps(TILES.split()),
        json.dumps({"tags": ["small", "easy"], "rows": TILES.split()}, indent=1),
        str(GRID),
        str(GRID.astype(float)),
        repr(GRID.astype(np.uint8)),
        f"maze = {tuple(map(tuple, GRID.tolist()))}\nmoves = [(0, 1), (1, 0), (0, -1), (-1, 0)]",
        f"maze = {[list(row) for row in spelt('# SG').split(chr(10))]}",
        str(np.array([list(row) for row in spelt("# SG").split("\n")])),
        "grid = [  # 1 is a wall [see below]\n" + spelt("1000", ", ", "    [{}],  # a row") + "\n]",
        "#define N 9\nint maze[7][N] = {\n// {0,0,0},\n" + spelt("1000", ",", "\t{{{}}},") + "\n};",
        "int[][] m = { /* rows */\n" + spelt("1000", ", ", "new int[]{{ {} }}", ",\n") + "};",
        "const maze = [\n"
        + spelt(["1", "0", "'S'", "'G'"], ", ", "  [{},],")
        + "\n];\nsolve(maze);",
        spelt("1000", ", ", "[{}]"),
        "int maze[] = {\n" + spelt("1000", ", ", "  {}", ",\n") + "\n};",
        "M = [" + spelt("1000", " ", between="; ") + "];",
        "char *maze[] = {\n" + spelt("# SG", row='  "{}",') + "\n};",
        spelt("# SG", row='"{}\\n"', between=" +\n"),
        f'MAZE = """{TILES}"""',
        f"const maze = `\n{TILES}`;",
        json.dumps({"name": "a maze", "maze": TILES}),
        "m = [\n" + spelt("1000", row='    ["{}"],') + "\n]",
        "maze = [\n" + spelt("# SG", row='    list("{}"),') + "\n]",
        "char[][] m = {\n" + spelt("# SG", row='    "{}".toCharArray(),') + "\n};",
        "const m = [\n" + spelt("# SG", row="    '{}'.split(''),") + "\n];",
        "val m = arrayOf(\n" + spelt("1000", ", ", "    intArrayOf({})", ",\n") + "\n)",
        spelt(['"#"', '" "', '"S"', '"G"'], ",", "maze.append([{}])"),
        "\n".join(f"maze[{i}] = [{row}];" for i, row in enumerate(CSV.split())),
        "maze:\n" + spelt("1000", ", ", "  - [{}]"),
        f"maze = {GRID.tolist()}\nfor dr, dc in [(0, 1), (1, 0)]:\n    print(3 in (1, 3))",
    ],
)
def test_arrays_pasted_from_source_code(text):
    assert parse(text) == TILE_MAZE


@pytest.mark.parametrize("indent", [None, 2])
def test_json_may_name_the_ends(indent):
    fields = {
        "maze": GRID.tolist(),
        "about": "text " * 500,
        "start": [1, 3],
        "end": {"x": 7, "y": 1},
    }
    assert parse(json.dumps(fields, indent=indent)).marks == ((1, 3), ((1, 7),))


@pytest.mark.parametrize(
    "code",
    [
        "start, end = (1, 3), (1, 7)",
        "start_row, start_col = 1, 3\nend_row, end_col = 1, 7",
        "startX = 3\nstartY = 1\nexitX = 7\nexitY = 1",
    ],
)
def test_source_code_may_name_the_ends(code):
    assert parse(f"maze = {GRID.tolist()}\n{code}").marks == ((1, 3), ((1, 7),))


def test_no_row_among_source_code_is_dropped_silently():
    rows = [f"{name}.add([{row}])" for name, row in zip("aaaaabb", CSV.split(), strict=True)]
    assert parse("\n".join(rows)) == TILE_MAZE


@pytest.mark.parametrize("symbols", ["#.SG", "# SG", "10SG"])
@pytest.mark.parametrize("row", ["{}", "|{}|"])
def test_bars_between_cells(symbols, row):
    assert parse(spelt(symbols, "|", row)) == TILE_MAZE


def test_long_rows_of_words():
    walls = np.tile(WALLS, (2, 9))
    text = "\n".join(",".join(map(str, row)) for row in walls.tolist())
    assert np.array_equal(parse(text).tiles, walls)


def test_a_list_of_positions_is_not_the_maze():
    assert parse(TILES + "Route: [(1, 1), (1, 2), (1, 3)]") == TILE_MAZE


@pytest.mark.parametrize("dtype", [bool, np.uint8, ">i4", np.float32])
@pytest.mark.parametrize("order", "CF")
def test_npy(dtype, order):
    assert read(saved(np.array(WALLS, dtype=dtype, order=order))) == TILE_MAZE


def test_npy_with_other_values():
    assert read(saved(np.array([list(row) for row in TILES.split()]))) == TILE_MAZE
    assert read(saved(GRID * 255), wall=255) == TILE_MAZE
    assert read(saved(GRID + 1), costs=True) == Maze.from_costs(GRID + 1)


@pytest.mark.parametrize(
    ("array", "message"),
    [
        (np.zeros(3), "2-D"),
        (np.zeros((0, 3)), "at least one cell"),
        (np.array([[None]]), "object"),
        (np.array([[0, 1], [7, 0]]), "line 2, column 1: unknown value 7.*--costs"),
        (np.arange(900).reshape(30, 30), "--costs"),
    ],
)
def test_npy_that_is_no_maze(array, message):
    with pytest.raises(MazeError, match=message):
        read(saved(array))


RAT = "1 0 0 0\n1 1 0 1\n0 1 0 0\n1 1 1 1"
RAT_WITH_FOUR_CORNERS = "10111\n10101\n11101\n00001\n11101"
WAY_OF_ONES = "0 1 0 0 0\n0 1 1 1 0\n0 0 0 1 0\n0 1 1 1 0\n0 1 0 0 0"


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        (RAT, 6),
        (RAT_WITH_FOUR_CORNERS, 12),
        (WAY_OF_ONES, 8),
        ("0 0 0 0 0\n0 S 1 G 0\n0 0 0 0 0", 2),
        ("[[1, 0], [1, 1]]", 2),
    ],
)
def test_the_other_convention_is_refused_until_the_wall_is_named(text, steps):
    with pytest.raises(MazeError, match="--wall 0"):
        parse(text)
    assert wayout.solve(parse(text, wall=0)).steps == steps
    assert np.array_equal(parse(text, wall="1").tiles.any(), True)


def test_a_field_of_obstacles_is_not_the_other_convention():
    assert wayout.solve(parse("00000\n01100\n00000\n00110\n00000")).steps == 8
    assert wayout.solve(parse("000\n010\n000")).steps == 4
    assert parse(RAT, start=(0, 1), goal=(0, 3)).start == (0, 1)
    assert parse(WAY_OF_ONES, start=(0, 2), goal=(4, 4)).start == (0, 2)


def test_an_end_on_a_wall_names_the_other_convention():
    with pytest.raises(MazeError, match="--wall 0"):
        parse(RAT, start=(0, 0))
    with pytest.raises(MazeError, match="--wall 1"):
        parse(RAT, wall=0, start=(0, 1))


def test_other_numbers():
    text = spelt(["-1", "0", "1", "2"], " ")
    assert parse(text) == parse(text, wall=-1) == TILE_MAZE
    assert parse(text, wall=-1, start_symbol=1, goal_symbol="2.0") == TILE_MAZE
    assert parse(with_line(CSV, 1, "4,4,4,4,4,4,4,4,4"), wall="1,4") == TILE_MAZE


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("1,9,inf\n2.5,1,0", {}),
        ("Terrain\n2 3\n1 9 #\n2.5 1 0", {}),
        ("1;9;-1\n2,5;1;0", {"wall": -1}),
        ("[[1, 9, nan], [2.5, 1, 0]]", {"wall": "nan"}),
        ("S,9,X\n2.5,.,0", {}),
    ],
)
def test_costs_on_request(text, options):
    assert parse(text, costs=True, **options) == Maze.from_costs([[1, 9, np.inf], [2.5, 1, 0]])
    with pytest.raises(MazeError, match="--costs"):
        parse(text)


def test_costs_as_digits():
    assert parse("S9#\n21G", costs=True) == Maze.from_costs([[1, 9, np.inf], [2, 1, 1]])
    assert parse("1,2,3\n4,5,6\n7,8,9", costs=True).shape == (3, 3)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (with_line(CSV, 3, "1,1,1,0,1"), {}, "line 3 has 5 values, but line 1 has 9"),
        (CSV[:-10], {}, "line 7 has 4 values"),
        (spelt("1000")[:-2], {}, "line 7, column 8: the row ends early"),
        (with_line(CSV, 3, "1,1,1,,1,0,1,0,1"), {}, "line 3, column 4: the cell is empty"),
        (with_line(CSV, 3, "1,1,1,O,1,0,1,0,1"), {}, "line 3, column 4: unknown symbol 'O'"),
        (f"a = {GRID.tolist()}\n\nb = {GRID.tolist()}", {}, "line 1 and at line 3"),
        (json.dumps(GRID.tolist())[:-40], {}, "cut short"),
        ("about " + CSV, {}, "line 1, column 1: unknown symbol 'about 1'"),
        ("[[null, 0, 0], [0, 0, 0]]", {}, "row 1, column 1: unknown symbol 'null'"),
        ("#DIV/0!,2,3\n4,5,6\n7,8,9", {"costs": True}, "line 1, column 1"),
        (",5,6\n4,5,6\n7,8,9", {"costs": True}, "line 2 has 3 values"),
        ("1,2,3\n4,,6\n7,8,9", {"costs": True}, "line 2, column 2: the cell has no cost"),
        ("1,2\n3,-4", {"costs": True}, "line 2, column 2: .*--wall -4"),
        ("1,2\n3,?", {"costs": True}, "line 2, column 2: unknown symbol"),
        ("1 2 3 4\n5 6 7 8\n9 1 2 3\n4 5", {"costs": True}, "line 4 has 2 values"),
    ],
)
def test_damaged_numbers_are_refused(text, options, message):
    with pytest.raises(MazeError, match=message):
        parse(text, **options)


@pytest.mark.parametrize(
    "rows",
    [
        "01/11/01/00",
        "01000/01111/01110/10101/10110",
        "0000/0110/0000/0100",
        "0000000/1100000/0100000/0000000",
    ],
)
def test_grids_that_format_1_wrote_without_a_footer_open(rows):
    grid = [list(map(int, row)) for row in rows.split("/")]
    text = "".join(",".join(row) + "\n" for row in rows.split("/"))
    assert np.array_equal(parse(text).tiles, grid)
