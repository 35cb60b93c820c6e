import io

import pytest
from formats.samples import (
    ASCII,
    BOX,
    MAP,
    TILE_MAZE,
    TILES,
    WALL_LIST,
    indented,
    spelt,
    with_line,
)

import wayout
from wayout import MazeError, parse, read

GRIDS = {
    "tiles": TILES,
    "spaces": spelt("█ SG") + "\n",
    "stars": spelt("* AB") + "\n",
    "letters": spelt("XOSE") + "\n",
    "packed": spelt("1000") + "\n",
    "spaced": spelt("10SG", " ") + "\n",
    "csv": spelt("1000", ",") + "\n",
    "ascii": ASCII,
    "box": BOX,
    "underscores": " _______\n|_  |   |\n|  _| | |\n|_____|_|\n",
}
SAMPLES = GRIDS | {"array": "[" + spelt("1000", ", ", "[{}]", ",\n") + "]\n"}
SAMPLES |= {"list": WALL_LIST, "map": MAP}

SAVINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "converted twice": lambda text: text.replace("\n", "\r\r\n").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "latin-1 title": lambda text: "Labyrinthe d'été\n".encode("latin-1") + text.encode(),
    "no last newline": lambda text: text.rstrip("\n").encode(),
    "blank lines": lambda text: f"\n \n{text}\n\n  \n".encode(),
    "a blank line within": lambda text: text.replace("\n", "\n\n", 2).encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \n", 2).encode(),
    "indented": lambda text: indented(text).encode(),
    "lower case": lambda text: text.lower().encode(),
}
FRAMES = [
    "Maze 1\n{}",
    "# My first maze (easy)\n\n{}",
    "// made on 2024-05-01\n{}\n// the end\n",
    "Level 3\n=======\n{}",
    "The maze\n-----\n\n{}\n~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~\n",
    "===== MAZE =====\n{}",
    "迷宫\n{}",
    "Path from start to end\n{}",
    "Start and End\n{}",
    "2024-05-01\n{}",
    "N=7 M=9\n{}",
    "{}\x0c\n\x1a\n",
    "```text\n{}```\n",
    "{}S = start, G = goal, # = wall\n",
    "Here is the maze that I drew,\nand some words about it.\n\n{}\n"
    + "It is a long story.\n" * 20,
]


@pytest.mark.parametrize("sample", SAMPLES)
@pytest.mark.parametrize("saving", SAVINGS)
def test_ways_of_saving(sample, saving):
    assert read(io.BytesIO(SAVINGS[saving](SAMPLES[sample]))) == parse(SAMPLES[sample])


@pytest.mark.parametrize("sample", SAMPLES)
@pytest.mark.parametrize("frame", FRAMES)
def test_titles_and_footers(sample, frame):
    assert parse(frame.format(SAMPLES[sample])) == parse(SAMPLES[sample])


@pytest.mark.parametrize("sample", GRIDS)
@pytest.mark.parametrize(
    "header",
    ["{0} {1}", "{1},{0}", "{0}x{1}", "{0}\n{1}", "Size: {0} x {1}", "1\n{0} {1}\n", "# {0} {1}"],
)
def test_size_headers(sample, header):
    maze = parse(GRIDS[sample])
    assert parse(header.format(*maze.shape) + "\n" + GRIDS[sample]) == maze


@pytest.mark.parametrize("grid", [spelt("1000"), spelt("1000", " "), spelt("#...")])
@pytest.mark.parametrize(
    "frame",
    [
        "7 9\n1 3\n3 7\n{}",
        "7 9 1 3 3 7\n{}",
        "9 7\n3 1\n7 3\n{}",
        "7,9\n(2,4)\n(4,8)\n{}",
        "7 9\n{}\n1 3\n3 7",
        "1 3\n3 7\n7 9\n{}",
        "rows 7\ncols 9\nstart: (1, 3)\nend: (3, 7)\n{}",
        "7 9 # size\n1 3 # start\n3 7 # goal\n{}",
        "Starting point (row, col): 1, 3\nEnding point (row, col): 3, 7\n{}",
        "Inicio: 1 3\nFin: 3 7\n{}",
        "S 1 3\nG 3 7\n{}",
        "{}\nEntry: ['1', '3']\nEXIT: ['3', '7']",
        "Go from (1, 3) to (3, 7)\n{}",
        "{}\nStart at x=3, y=1\nExit at x=7, y=3",
    ],
)
def test_headers_with_the_ends(grid, frame):
    maze = parse(frame.format(grid))
    assert maze == TILE_MAZE.with_ends((1, 3), (3, 7))
    assert "took the ends from the header" in maze.notes[-1]


@pytest.mark.parametrize("sample", ["tiles", "packed", "ascii"])
@pytest.mark.parametrize("rule", "-=~")
def test_a_title_underlined_to_the_width_of_the_maze(sample, rule):
    text = GRIDS[sample]
    assert parse(f"Maze\n{rule * text.index(chr(10))}\n{text}") == parse(text)


@pytest.mark.parametrize("separator", ["", " ", ","])
def test_a_size_above_long_rows(separator):
    rows = [separator.join(row * 20) for row in spelt("1000").split()]
    assert parse("\n".join(["7 180", *rows])).shape == (7, 180)


def test_a_size_above_a_table_whose_floor_is_empty():
    text = "1,1,1,1,1\n1,,,,1\n1,,1,,1\n1,,,,1\n1,,,,1\n1,1,1,1,1"
    assert parse("6 5\n" + text) == parse(text)


def test_a_title_may_give_the_size():
    assert parse("Labirinto 7 9\n" + spelt("1000")).ends[:2] == TILE_MAZE.marks


def test_marks_come_before_a_header():
    assert parse("7 9\n1 3\n3 7\n" + TILES) == TILE_MAZE


def test_a_mark_on_the_start_of_the_header_is_the_entrance():
    assert parse("3 5\n0 1\n1E111\n10001\n11101").ends[:2] == ((0, 1), ((2, 3),))


@pytest.mark.parametrize(
    ("legend", "wall"),
    [
        ("0 = wall, 1 = path", 0),
        ("// 0s are obstacles", 0),
        ("WALL = 0", 0),
        ("path = 0, wall = 1", 1),
        ("0: path, 1: wall", 1),
        ("Level 10 - walls", 1),
    ],
)
def test_a_legend_may_say_that_0_is_the_wall(legend, wall):
    maze = parse(f"{legend}\n0110\n0011\n0001\n0000")
    assert maze.tiles[0].tolist() == [wall == value for value in (0, 1, 1, 0)]


def test_a_title_is_no_row_of_a_small_maze():
    assert parse("# My first maze\n\nS-E\n-##\n---").shape == (3, 3)
    assert parse("Level 3\n=======\nBD393\nC546E").shape == (2, 5)
    with pytest.raises(MazeError, match="only words"):
        parse("A story\n=======\nOnce upon a time")


def test_a_header_on_a_small_square_maze():
    assert parse("3 3\n0 0\n2 1\n001\n011\n000".replace("2 1", "2 2")).goals == ((2, 2),)
    assert parse("3\n0 0\n2 1\n0 0 1\n0 1 1\n0 0 0").goals == ((2, 1),)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("3 3\n0 0\n2 1\n000\n010\n000", "row, column counted from 0 or x, y"),
        ("3 3\n9 9\n2 1\n000\n010\n000", "on walls or outside"),
        ("start: r0c0\nend: r0c2\n000\n010\n000", "unknown form"),
        ("source 0\ntarget 2\n000\n010\n000", "unknown form"),
        ("Inicio 0,2\n000\n010\n000", "unknown form"),
        ("5 8 2\n7 4\n000\n010\n000", "may place its ends"),
    ],
)
def test_a_doubtful_header_asks_for_the_ends(text, message):
    with pytest.raises(MazeError, match=f"{message}.*--start"):
        wayout.solve(parse(text))
    assert wayout.solve(parse(text), (0, 0), (2, 2)).steps == 4


@pytest.mark.parametrize(
    "text", ["8 9\n" + TILES, "8\n" + TILES, "7 9\n" + TILES[:60], "9 9\n" + BOX]
)
def test_a_size_that_does_not_fit_is_an_error(text):
    with pytest.raises(MazeError, match=r"the header gives the size .*, but the grid has"):
        parse(text)


@pytest.mark.parametrize(
    "text", ["3 4\n" + TILES, "7 9\n" + ASCII, "7 17\n" + ASCII, "40\n" + TILES]
)
def test_a_size_may_count_cells_tiles_or_characters(text):
    assert parse(text) == parse(text.partition("\n")[2])


@pytest.mark.parametrize(
    "text",
    [
        TILES + "\n" + TILES,
        TILES + "\n#####\n#...#\n#####",
        "First\n" + TILES + "Second\n" + TILES,
        with_line(GRIDS["csv"], 3, "what is this"),
    ],
)
def test_no_part_of_a_file_is_dropped_silently(text):
    with pytest.raises(MazeError, match=r"line \d+ cuts the maze in two"):
        parse(text)
