import io

import numpy as np
import pytest
from formats.samples import MAP, THIN_MAZE, WALL_LIST, with_line

import wayout
from wayout import MazeError, parse
from wayout.formats.movingai import Query, read_scenario


@pytest.mark.parametrize(
    "text",
    [
        WALL_LIST,
        WALL_LIST.lower(),
        WALL_LIST.replace("\n", " "),
        WALL_LIST.replace(" ", "\n"),
        WALL_LIST.replace(" ", ","),
        WALL_LIST.replace("ROWS 3 COLS 4", "COLS 4 ROWS 3"),
        WALL_LIST.replace("WALL 5 9", "WALL 9 5 WALL 5 9"),
        WALL_LIST + "PATH 0\nPATH 1\n",
        WALL_LIST.replace("COLS", "COLUMNS"),
        WALL_LIST.replace("WALL 5 6", "# the middle\nWALL 5 6 // not WALL 0 1"),
        '"' + WALL_LIST.strip().replace(" ", '","').replace("\n", '"\n"') + '"',
    ],
)
def test_wall_lists(text):
    assert parse(text) == THIN_MAZE


def test_a_wall_list_without_walls():
    assert wayout.solve(parse("ROWS 2 COLS 3")).steps == 3


@pytest.mark.parametrize("grid", ["S.#\n..G", "..#\n...", "@ #\n  $", "001\n000"])
def test_rows_and_cols_above_a_grid_is_a_header(grid):
    assert np.asarray(parse("Rows = 2\nCols = 3\n" + grid)).tolist() == [[0, 0, 1], [0, 0, 0]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (with_line(WALL_LIST, 4, "WALL 3 4"), "line 4: no wall can stand between 3 and 4"),
        (with_line(WALL_LIST, 5, "WALL 8 12"), "line 5: .*from 0 to 11"),
        (with_line(WALL_LIST, 3, "WALL 1"), "line 3: expected WALL and two cells"),
        (with_line(WALL_LIST, 3, "DOOR 1 2"), "line 3: expected"),
        (with_line(WALL_LIST, 7, "WALL 10 11 7"), "line 7: expected"),
        (WALL_LIST + "WA", "line 8: expected"),
        (WALL_LIST * 2, "line 8: expected"),
        ("ROWS 0 COLS 4", "at least one row"),
    ],
)
def test_damaged_wall_lists(text, message):
    with pytest.raises(MazeError, match=message):
        parse(text)


def test_a_map_has_eight_moves_and_no_marks():
    maze = parse(MAP)
    assert np.asarray(maze).tolist() == [[0, 0, 0, 1], [1, 1, 1, 0]]
    assert (maze.moves, maze.marks) == (8, (None, ()))
    assert parse(MAP.replace("height 2\nwidth 4", "WIDTH 4\nHEIGHT 2")) == maze


def test_water_is_kept_apart_from_land():
    maze = parse(MAP)
    assert np.argwhere(~maze.water.blocked).tolist() == [[1, 2]]
    assert parse(wayout.dumps(maze, format="movingai")) == maze


def test_a_map_of_another_type_needs_its_tiling():
    with pytest.raises(MazeError, match="--tiling hex"):
        parse(MAP.replace("octile", "hex"))
    maze = parse(MAP.replace("octile", "hex"), tiling="hex")
    assert (maze.tiling.name, maze.moves, maze.water.moves) == ("hex", 6, 6)


def test_the_oldest_scenarios_give_no_size():
    assert read_scenario(io.BytesIO(b"0 a.map 0 1 3 0 3.41")) == [Query((1, 0), (0, 3), 3.41, None)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (MAP[:-5], "height is 2, but 1 rows follow"),
        (MAP[:-3], "line 6 has 2 cells"),
        (MAP + "....\n", "line 7: the map has more than 2 rows"),
        (MAP.replace("W.", "W?"), r"line 6, column 4: unknown terrain '\?'"),
        (MAP.replace("height 2", "height 0"), "1 or more"),
    ],
)
def test_damaged_maps(text, message):
    with pytest.raises(MazeError, match=message):
        parse(text)


@pytest.mark.parametrize("text", [MAP, WALL_LIST])
@pytest.mark.parametrize("option", [{"wall": 0}, {"start_symbol": "S"}, {"costs": True}])
def test_fixed_formats_take_no_legend(text, option):
    with pytest.raises(MazeError, match="cannot apply"):
        parse(text, **option)


@pytest.mark.parametrize("separator", "\t ")
def test_scenarios_give_row_before_column(separator, tmp_path):
    row = separator.join(["0", "my maps/a.map", "4", "2", "0", "1", "3", "0", "3.41"])
    path = tmp_path / "a.scen"
    path.write_text(f"version 1\r\n{row}\r\n\r\n", encoding="utf-16")
    assert read_scenario(path) == [Query((1, 0), (0, 3), 3.41, (2, 4))]


@pytest.mark.parametrize(
    ("data", "message"), [(b"version 1\n0 a.map 4 2 0", "line 2"), (b"version 1\n", "no queries")]
)
def test_damaged_scenarios(data, message):
    with pytest.raises(MazeError, match=message):
        read_scenario(io.BytesIO(data))
