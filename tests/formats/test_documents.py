"""CSV, JSON, literals, source code and spreadsheets, as other programs write them."""

import io
import json
import re
import zipfile

import numpy as np
import pytest
import xlsxwriter
from formats.samples import TILE_MAZE, TILES, WALLS, spelt

import wayout
from wayout import Maze, MazeError, parse, read

GRID = WALLS.astype(int).tolist()
ROWS = TILES.split()


def lines(text):
    return text.replace("/", "\n")


@pytest.mark.parametrize(
    ("text", "costs"),
    [
        ('1,"1,5",1/1,"2,5",1', [[1, 1.5, 1], [1, 2.5, 1]]),
        ('1,"1,000"/"2,5",1', [[1, 1], [2.5, 1]]),
        ('1,"1,000"/2.5,1', [[1, 1000], [2.5, 1]]),
        ('1,"1,000.5"/"2,000",1', [[1, 1000.5], [2000, 1]]),
        ("0,1,2/5,9,5/5,5,5", [[5, 9, 5], [5, 5, 5]]),
        (",0,1/0,5,9/1,5,5", [[5, 9], [5, 5]]),
        ("1.5/2.5", [[1.5], [2.5]]),
    ],
)
def test_tables_of_costs(text, costs):
    assert parse(lines(text), costs=True) == Maze.from_costs(costs)


def test_words_beside_a_heading_mark_nothing():
    assert parse(",0,1 Start\n0,0,1\n1,0,0") == Maze([[0, 1], [0, 0]])


def test_a_comma_that_may_be_either_is_asked_about():
    with pytest.raises(MazeError, match=r"line 2: 1,000 may be 1000 or 1\.000"):
        parse('1,2\n"1,000",1', costs=True)


@pytest.mark.parametrize("cols", range(1, 10))
@pytest.mark.parametrize("rows", [1, 2, 6])
@pytest.mark.parametrize("separator", ",;\t")
def test_what_pandas_writes(rows, cols, separator):
    grid = np.zeros((rows, cols), int)
    grid[0, 1:-1] = 1
    table = [["", *range(cols)], *([n, *row] for n, row in enumerate(grid.tolist()))]
    for first in (0, 1)[: 1 + (cols > 4)]:
        text = "\n".join(separator.join(map(str, row[first:])) for row in table)
        assert parse(text) == Maze(grid)


@pytest.mark.parametrize("separator", ",;\t ")
def test_a_first_row_that_may_be_a_heading_or_cells_is_asked_about(separator):
    text = "0,1,2,3\n1,1,1,0".replace(",", separator)
    with pytest.raises(MazeError, match=r"line 1 may be cells.*--start-symbol 2 --goal-symbol 3"):
        parse(text)
    assert parse(text, start_symbol=2, goal_symbol=3).marks == ((0, 2), ((0, 3),))


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        ("S,,1,/1,,1,/,,G,", (3, 3), (3, 4)),
        ("S, , 1, /, , G, ", (2, 3), (2, 4)),
        ("#,#,#,#/,,#,#/#,#,#,#/,,,", (3, 4), (4, 4)),
        ("3,2/0,0/1,0/0,0", (3, 2), (4, 2)),
    ],
)
def test_a_size_settles_which_rows_and_columns_are_cells(text, first, second, separator):
    text = lines(text).replace(",", separator)
    with pytest.raises(MazeError) as refusal:
        parse(text)
    sizes = re.findall(r"(\d)x(\d)", str(refusal.value))
    assert [tuple(map(int, size)) for size in sizes] == [*filter(None, (first, second))]
    if "write it as" in str(refusal.value):
        assert parse("3x2" + text[3:]).shape == first
        first = second
    for shape in filter(None, (first, second)):
        assert parse("{}x{}\n".format(*shape) + text).shape == shape


def test_a_lone_2_in_the_first_row_may_be_a_mark():
    with pytest.raises(MazeError, match=r"line 1 may be cells.*pass --goal-symbol 2,"):
        parse("0,1,2\n0,0,0")


def test_a_written_table_that_begins_like_a_heading_reads_back():
    maze = Maze([[0, 1], [0, 0], [1, 0]])
    assert parse(wayout.dumps(maze, format="csv")) == maze


@pytest.mark.parametrize(
    ("text", "options", "shape"),
    [
        ("0,1,2,3/2,1,0,3", {}, (1, 4)),
        ("0,1,2/0,0,3", {}, (2, 3)),
        ("0,1,2/0,0,0", {"goal_symbol": 2}, (2, 3)),
        ("0,1/.,#/.,.", {}, (2, 2)),
        ("0,1,2/S,1,G/0,0,0", {}, (2, 3)),
        ("2x3/0,1,2/0,1,0/0,0,0", {}, (2, 3)),
        (",0,1,2,/0,S,1,,/1,,,G,", {}, (2, 3)),
        (",0,1,2/0,S,1,/1,,G,", {}, (2, 3)),
        ("S,1, / ,G, ", {}, (2, 3)),
        ("2,2/1,1/1,1", {"costs": True}, (3, 2)),
        ("A maze of mine//PW/TW/..", {}, (3, 2)),
        (".PWW/TWWW/....", {}, (3, 4)),
        ("3 3/   /   /## ", {}, (3, 3)),
        ("Level one/WTW/P..", {}, (2, 3)),
        (" x  S/x  xx/ xx x/x F  ", {}, (4, 5)),
        ("2/3/..W/TWP", {}, (2, 3)),
        ("N=2 M=5/x xxS/x xxF", {}, (2, 5)),
        ("..P/.../.../WWT/S = start", {}, (4, 3)),
        ("##A   /  B   /### # ", {}, (3, 6)),
        ('import sys/m = ["## ", "G #", "S##", "   "]', {}, (4, 3)),
        ("    /S   /E   /*** ", {}, (4, 4)),
        ("X,O/B,O/X,A", {}, (3, 2)),
        ("迷宫/00/10/10", {}, (3, 2)),
        ("4/3/   /   /## /  #", {}, (4, 3)),
        (" ##  / # # /     / S#G#", {}, (4, 5)),
        ("char m[][2] = {{'S', '-'}, {'#', 'E'}}; void f(int a) { g(a, 1); }", {}, (2, 2)),
        ("a,b,c/0,1,0/0,0,0", {}, (2, 3)),
        ("c0,c1/0,1/0,0", {}, (2, 2)),
        (",0,1,2,/0,0,1,0,/1,0,0,0,", {}, (2, 3)),
        ('"1","2.5","3"/"1","12.5","1"/"4","1","1"', {"costs": True}, (3, 3)),
        ("|#| |#| |/| | | | |/|S|#|#|G|", {}, (3, 4)),
        (str(np.array([[*"S# "], [*"   "], [*" #G"]])), {}, (3, 3)),
    ],
)
def test_no_row_or_column_is_lost_or_added(text, options, shape):
    assert parse(lines(text), **options).shape == shape


@pytest.mark.parametrize("separator", ",;\t")
def test_empty_cells_are_floor_also_at_the_edges(separator):
    for text, steps in [("S,1,/,1,1/,1,G", None), ("S,1,G/,1,/,,", 6), (",,/S,1,G", 4)]:
        maze = parse(lines(text).replace(",", separator))
        route = wayout.solve(maze)
        assert (maze.shape[1], route and route.steps) == (3, steps)
    margin = separator * 10 + "\n"
    text = margin + spelt(["1", "", "S", "G"], separator, f"{separator}{{}}{separator}")
    assert parse(f"{text}\n{margin}") == TILE_MAZE


@pytest.mark.parametrize(
    "document",
    [
        [row.replace("#", "█").replace(".", " ") for row in ROWS],
        {"maze": [{"mazeRow": list(row)} for row in ROWS]},
        {"rows": 7, "cols": 9, "data": np.ravel(GRID).tolist()},
        {"level": {"name": "one", "grid": GRID, "solution": [[1, 1], [1, 2]] * 40}},
        {"maze": GRID, "visited": GRID, "scores": GRID},
        [{"maze": GRID}],
        [[{"wall": bool(wall)} for wall in row] for row in GRID],
        [[{"#": "wall", ".": "path", "S": "start", "G": "end"}[c] for c in row] for row in ROWS],
        [{"x": x, "y": y, "type": ROWS[y][x]} for x in range(9) for y in range(7)],
        [[{"isWall": c == "#", "isStart": c == "S", "isEnd": c == "G"} for c in r] for r in ROWS],
        {"width": 9, "height": 7, "walls": np.argwhere(WALLS.T).tolist()},
        {"rows": 7, "cols": 9, "obstacles": np.argwhere(WALLS).tolist()},
    ],
    ids=range(12),
)
@pytest.mark.parametrize("dump", [json.dumps, repr])
def test_the_forms_of_a_document(document, dump):
    assert parse(dump(document)) == TILE_MAZE


@pytest.mark.parametrize(
    "keys",
    [
        {"start": [1, 3], "goals": [[3, 7], [5, 7]]},
        {"start": {"x": 3, "y": 1}, "exits": [{"col": 7, "row": 3}, {"col": 7, "row": 5}]},
        {"start": ["1", "3"], "goal": [[3.0, 7.0], [5.0, 7.0]]},
        {"entry": "(3,1)", "goal_states": ["7,3", "7,5"]},
        {"startRow": 1, "startCol": 3, "meta": {"targets": [[3, 7], [5, 7]]}},
    ],
)
@pytest.mark.parametrize("repeats", [1, 30])
def test_keys_name_the_ends(keys, repeats):
    grid = np.pad(WALLS, (0, 200 * (repeats > 1)), constant_values=1).astype(int).tolist()
    assert parse(json.dumps({"maze": grid} | keys)).marks == ((1, 3), ((3, 7), (5, 7)))


def test_ends_that_may_be_x_and_y():
    document = {"maze": [[0, 0, 0], [0, 1, 0], [0, 0, 0]], "start": [0, 0], "goals": [[0, 2]]}
    assert parse(json.dumps(document)).goals == ((0, 2),)
    document["maze"][0][1] = 1
    with pytest.raises(MazeError, match="may be row, column counted from 0 or x, y"):
        wayout.solve(parse(json.dumps(document)))


def test_an_end_that_is_not_understood_is_not_replaced_by_a_corner():
    with pytest.raises(MazeError, match="--start and --goal"):
        wayout.solve(parse(json.dumps({"maze": GRID, "start": 12, "end": "north door"})))


@pytest.mark.parametrize("keys", ["sx sy gx gy", "sX sY eX eY", "s_col s_row t_col t_row"])
def test_short_keys_name_the_ends(keys):
    document = dict(zip(keys.split(), [3, 1, 7, 3], strict=True), maze=GRID)
    assert parse(json.dumps(document)).marks == ((1, 3), ((3, 7),))


@pytest.mark.parametrize(
    "keys",
    [
        {"sx": 3, "sy": 1},
        {"x1": 3, "y1": 1, "x2": 7, "y2": 3},
        {"from": 12, "to": "34"},
        {"points": [[1, 3], [3, 7]]},
        {"query": [1, 3, 3, 7]},
        {"things": [{"kind": "hero", "x": 3, "y": 1}]},
        {"meta": {"first door": [1, 3]}},
        {"start": [1, 1], "cheese": {"x": 7, "y": 3}},
    ],
    ids=str,
)
def test_numbers_that_may_be_ends_are_not_passed_over(keys):
    maze = parse(json.dumps({"maze": GRID} | keys))
    with pytest.raises(MazeError, match="--start and --goal"):
        wayout.solve(maze)
    assert wayout.solve(maze.with_ends((1, 1), (5, 7))).steps == 22
    assert wayout.solve(parse(json.dumps({"maze": ROWS} | keys))).steps == 22


@pytest.mark.parametrize(
    "keys",
    [
        {"n": 7, "m": 9, "level": 3},
        {"id": 4, "seed": 1, "cellSize": 20, "wall": 1, "path": 0, "solved": False},
        {"taille": [9, 7], "year": 2024, "ratio": 0.5},
        {"start": {"x": 1, "y": 1}, "level": 2},
    ],
    ids=str,
)
def test_numbers_that_are_no_ends(keys):
    assert wayout.solve(parse(json.dumps({"maze": GRID} | keys))).steps == 22


@pytest.mark.parametrize("names", ["int sx = 3, sy = 1;", "x0: 3\ny0: 1"])
def test_coordinates_in_code_are_not_passed_over(names):
    with pytest.raises(MazeError, match="--start and --goal"):
        wayout.solve(parse(f"{names}\nmaze = {GRID}"))


def test_the_arguments_of_a_call_are_no_maze():
    with pytest.raises(MazeError):
        parse("class A {\n  void f(int a) { g(a, 1); }\n}")


def test_two_positions_under_any_names_are_the_ends():
    document = {"size": [7, 9], "inicio": [1, 3], "fim": [3, 7], "maze": GRID}
    assert parse(json.dumps(document)).marks == ((1, 3), ((3, 7),))
    with pytest.raises(MazeError, match="--start and --goal"):
        wayout.solve(parse(json.dumps(document | {"key": [1, 1]})))


@pytest.mark.parametrize("frame", ["```json\n{}\n```\n", "// made by hand\n{}"])
def test_json_in_a_code_fence_or_below_a_comment(frame):
    cells = [[{"wall": bool(wall)} for wall in row] for row in GRID]
    assert parse(frame.format(json.dumps(cells))) == TILE_MAZE


def test_a_grid_that_is_stored_by_columns():
    keys = {"width": 7, "height": 9, "start": {"x": 1, "y": 3}, "end": {"x": 3, "y": 5}}
    assert parse(json.dumps(keys | {"maze": GRID})).marks == ((1, 3), ((3, 5),))


@pytest.mark.parametrize(
    "text",
    [
        "vec![vec![0, 1], vec![0, 0]]",
        "let m = [| [|0; 1|]; [|0; 0|] |]",
        "(2,2)\n[0, 1]\n[0, 0]",
        "int[,] m = new int[2, 2] { {0, 1}, {0, 0} };",
        "m := [][]int{{0, 1}, {0, 0}}",
        "width = 800\nheight = 600\nm = np.array([[0, 1], [0, 0]], dtype=int)",
        'const m = ["\\u0030\\u0031", "00"];',
    ],
)
def test_source_code(text):
    assert parse(text) == Maze([[0, 1], [0, 0]])


FLOORS = [[[0, 1], [0, 0]], [[1, 1], [0, 0]]]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(FLOORS),
        str(np.array(FLOORS)),
        "int m[2][2][2] = " + str(FLOORS).replace("[", "{").replace("]", "}"),
        json.dumps({"maze": FLOORS, "start": [0, 0, 0], "goal": [1, 1, 1]}),
    ],
)
def test_a_3_d_array_is_floors_on_request(text):
    with pytest.raises(MazeError, match=r"3-D.*--tiling cube"):
        parse(text)
    assert parse(text, tiling="cube") == Maze(FLOORS, tiling="cube")


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ({"layers": [{"data": [1, 2, 1, 1]}], "tilesets": [], "width": 2}, "a Tiled map"),
        ('<?xml version="1.0"?>\n<map width="2" tilewidth="8">\n1,0,\n0,0\n</map>', "a Tiled map"),
        ({"name": "x", "path": [[1, 2], [3, 4]]}, "no maze that wayout knows, only 'name' 'path'"),
        ({"easy": GRID, "hard": GRID}, "'easy' 'hard'; keep one maze"),
        ({"maze1": GRID, "maze2": GRID}, "keep one maze"),
        ({"rows": 8, "cols": 9, "maze": GRID}, "size 8 by 9, but the grid has 7 rows"),
        ([[0, 1], [0]], "row 2 has 1 values"),
        ([[[0, 1]], [[0, 0], [0, 0]]], "ragged"),
        ({"size": 2, "walls": [[5, 5]]}, "outside"),
        ('[{"x": 0, "wall": true},\n]', "line 2 is not valid JSON"),
        ("a = [[0, 1], [0, 0]]\nb = [[0, 0], [0, 0]]", "line 1 and at line 2"),
        ("m = [[0, 1],\n[0, 0],\n[f(x), 0]]", "line 3 is no row"),
    ],
)
def test_data_that_is_no_maze(document, message):
    with pytest.raises(MazeError, match=message):
        parse(document if isinstance(document, str) else json.dumps(document))


def workbook(*sheets, top=0, left=0):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        for rows in sheets:
            sheet = book.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(top + number, left, row)
    return io.BytesIO(file.getvalue())


def test_spreadsheets():
    empty_floor = [[tile.strip(".") for tile in row] for row in ROWS]
    assert read(workbook(GRID)) == TILE_MAZE
    assert read(workbook([["My maze"], [], *GRID], [["Some notes"]], left=2)) == TILE_MAZE
    assert read(workbook([], empty_floor, top=3, left=2)) == TILE_MAZE
    assert read(workbook([[row] for row in ROWS])) == TILE_MAZE
    assert read(workbook([[1, 2.5], [1000, 1]]), costs=True).costs.tolist() == [[1, 2.5], [1000, 1]]


def test_an_open_document_spreadsheet():
    cell = '<table:table-cell office:value-type="float" office:value="{}"/>'.format
    rows = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in GRID)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="A">{rows}</table:table>')
    assert read(io.BytesIO(file.getvalue())) == TILE_MAZE


@pytest.mark.parametrize(
    ("sheets", "message"),
    [([GRID, GRID], "each of the sheets"), ([[]], "colours are not read"), ([[[1, 9]]], "--costs")],
)
def test_spreadsheets_that_are_refused(sheets, message):
    with pytest.raises(MazeError, match=message):
        read(workbook(*sheets))
