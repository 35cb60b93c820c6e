import csv
import io
import os
import signal
import stat
import subprocess
import sys
import threading

import numpy as np
import pytest
from formats.samples import ASCII, BOX, THIN_MAZE, TILE_MAZE, TILES, WALL_LIST, WALLS, spelt
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image

import wayout
from wayout import Maze, MazeError, parse, read, write
from wayout.core import grids
from wayout.files import whole_file
from wayout.formats import dumps, writing

GRID_FORMATS = ["csv", "movingai", "npy"]
quick = settings(max_examples=120, deadline=None, derandomize=True, database=None)
sides = st.integers(1, 7)


@st.composite
def marked(draw, mazes):
    maze = draw(mazes)
    floor = list(map(tuple, np.argwhere(~maze.blocked).tolist()))
    if not floor or draw(st.booleans()):
        return maze
    cells = st.sampled_from(floor)
    return maze.with_ends(draw(cells), sorted(draw(st.sets(cells, min_size=1, max_size=3))))


@st.composite
def thin_mazes(draw, closed):
    lattice = draw(arrays(bool, (2 * draw(sides) + 1, 2 * draw(sides) + 1), fill=st.nothing()))
    if closed:
        lattice[1::2, 1::2] = False
        lattice = np.pad(lattice[1:-1, 1:-1], 1, constant_values=True)
    return Maze.from_lattice(lattice)


tile_mazes = arrays(bool, st.tuples(sides, sides), fill=st.nothing()).map(Maze)


def solved(maze, moves=4):
    try:
        return wayout.solve(maze, moves=moves)
    except MazeError:
        return None


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("written") / "maze"


@quick
@given(marked(tile_mazes), st.sampled_from(["tiles", *GRID_FORMATS]))
def test_tiles_read_back(path, maze, name):
    write(maze, path, format=name)
    assert read(path) == maze


@quick
@given(marked(thin_mazes(closed=True)), st.sampled_from(["ascii", "box", "walls", *GRID_FORMATS]))
def test_thin_walls_read_back(path, maze, name):
    write(maze, path, format=name, footer=name in GRID_FORMATS or None)
    assert read(path) == maze


def as_tiles(maze):
    start, *goals = (2 * np.array([maze.start, *maze.goals]) + 1).tolist()
    return Maze(maze.tiles).with_ends(start, goals)


@quick
@given(marked(thin_mazes(closed=True)), st.sampled_from(["tiles", *GRID_FORMATS]))
def test_thin_walls_become_tiles_with_the_same_ends(path, maze, name):
    write(maze, path, format=name)
    assert read(path) == as_tiles(maze)


@quick
@given(marked(thin_mazes(closed=False)), st.sampled_from(["ascii", "box"]))
def test_openings_and_blocked_cells_read_back(maze, name):
    assume(solved(maze) is not None or all(maze.marks))
    found = parse(dumps(maze, format=name))
    assert np.array_equal(found.tiles, maze.tiles)
    assert (found.thin, found.start, set(found.goals)) == (True, maze.start, set(maze.goals))


@quick
@given(marked(tile_mazes | thin_mazes(closed=True)), st.sampled_from([4, 8]), st.data())
def test_a_maze_with_its_route_reads_back(maze, moves, data):
    name = data.draw(st.sampled_from(["tiles", "csv"] + ["ascii", "box", "walls"] * maze.thin))
    meant = as_tiles(maze) if maze.thin and name in ("tiles", "csv") else maze
    assert parse(dumps(maze, solved(maze, moves), format=name)) == meant


@quick
@given(
    marked(
        arrays(
            float,
            st.tuples(sides, sides),
            elements=st.sampled_from([0, 1, 2, 3, 10, 0.1, 1e-9, np.inf]),
        ).map(Maze.from_costs)
    ),
    st.sampled_from(["csv", "npy"]),
)
def test_costs_read_back_and_never_as_walls(path, maze, name):
    write(maze, path, format=name)
    assert read(path, costs=True) == maze
    if b"# wayout:" in path.read_bytes():
        assert read(path) == maze
    else:
        with pytest.raises(MazeError, match="--costs"):
            read(path)


@pytest.mark.parametrize(
    "maze", [wayout.generate(6, 9, seed=1), Maze(np.eye(3)[::-1]), Maze.from_costs([[1.5, 2, 9]])]
)
def test_a_csv_file_is_a_plain_table(maze):
    table = np.array(list(csv.reader(dumps(maze, format="csv").splitlines())), float)
    assert np.array_equal(table, maze.tiles if maze.costs is None else maze.costs)


@pytest.mark.parametrize("name", ["ascii", "box", "tiles", *GRID_FORMATS])
def test_a_maze_whose_tiles_are_past_the_limit(path, monkeypatch, name):
    maze = wayout.generate(20, 20, seed=1)
    for module in (grids, writing):
        monkeypatch.setattr(module, "MAX_CELLS", 400)
    write(maze, path, format=name)
    assert read(path) == maze


@pytest.mark.parametrize("name", ["csv", "npy"])
@pytest.mark.parametrize(
    "kind", [{"tiling": "hex"}, {"wrap": True}, {"tiling": "hex", "wrap": True}]
)
def test_a_footer_keeps_how_the_cells_join(path, name, kind):
    for maze in Maze(np.eye(4)[::-1], **kind), Maze.from_costs(np.eye(4) + 1, **kind):
        write(maze, path, format=name)
        assert read(path) == maze
        write(maze, path, format=name, footer=False)
        assert read(path, costs=maze.costs is not None, **kind) == maze


@pytest.mark.parametrize(
    "maze",
    [
        Maze(np.eye(4).reshape(2, 2, 4), tiling="cube").with_ends((0, 0, 1), (1, 0, 0)),
        Maze.from_costs(np.arange(8.0).reshape(2, 2, 2), tiling="cube"),
        Maze.from_walls((2, 3), [((0, 0), (0, 2))], wrap=True),
    ],
)
def test_npy_holds_floors_and_wrapping_walls(path, maze):
    write(maze, path, format="npy")
    assert read(path) == maze


@pytest.mark.parametrize("size", [(1, 1), (1, 5), (5, 1), (2, 2), (10, 20)])
@pytest.mark.parametrize("method", ["backtracker", "prim", "division"])
def test_a_printed_maze_reads_back(size, method):
    for seed in range(10):
        maze = wayout.generate(*size, method=method, seed=seed)
        assert parse(str(maze)) == maze


@pytest.mark.parametrize(
    ("maze", "name", "text"),
    [
        (TILE_MAZE, "tiles", TILES),
        (THIN_MAZE, "tiles", TILES),
        (THIN_MAZE, "ascii", ASCII),
        (THIN_MAZE, "box", BOX),
        (THIN_MAZE, "walls", WALL_LIST),
        (WALLS, "csv", spelt("1000", ",") + "\n"),
        (WALLS, "MovingAI", "type octile\nheight 7\nwidth 9\nmap\n" + spelt("@...") + "\n"),
    ],
)
def test_what_is_written(maze, name, text):
    assert dumps(maze, format=name) == text


def test_costs_that_look_like_a_carved_maze_read_back_as_costs():
    maze = wayout.Maze.from_costs(np.where(wayout.generate(4, 4, seed=1).tiles, 9, 1))
    assert wayout.parse(wayout.dumps(maze, format="csv")) == maze


def test_a_wall_list_gives_the_route_as_path_lines():
    text = dumps(THIN_MAZE, wayout.solve(THIN_MAZE), format="walls")
    assert text == WALL_LIST + "".join(
        f"PATH {i}\n" for i in (0, 1, 5, 4, 8, 9, 10, 6, 2, 3, 7, 11)
    )


def test_a_wall_list_keeps_the_ends_that_openings_gave():
    maze = parse("+--+  +\n|     |\n+  +--+\n      |\n+--+--+")
    assert parse(dumps(maze, format="walls")).marks == ((0, 1), ((1, 0),))


def test_a_route_brings_its_own_ends():
    text = dumps(TILE_MAZE, wayout.solve(TILE_MAZE, (1, 3), (3, 1)))
    assert parse(text) == TILE_MAZE.with_ends((1, 3), (3, 1))


def test_numpy_reads_a_file_with_a_footer(tmp_path):
    write(THIN_MAZE, tmp_path / "a.csv", footer=True)
    write(THIN_MAZE, tmp_path / "a.npy", footer=True)
    assert (tmp_path / "a.csv").read_text().endswith("# wayout: wall=1 thin start=0,0 goal=2,3\n")
    assert np.array_equal(np.loadtxt(tmp_path / "a.csv", delimiter=","), WALLS)
    assert np.array_equal(np.load(tmp_path / "a.npy"), WALLS)
    assert read(tmp_path / "a.npy", start=(1, 1)).start == (1, 1)
    assert dumps(THIN_MAZE, format="csv", footer=False) == spelt("1000", ",") + "\n"


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.txt", b"+---"), ("a", b"+---"), ("a.MAP", b"type"), ("a.walls", b"ROWS"), ("a.svg", b"<")],
)
def test_the_extension_chooses_the_format(tmp_path, name, start):
    write(THIN_MAZE, tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(start)


@pytest.mark.parametrize("kind", ["png", "gif", "jpeg", "bmp", "tiff", "webp"])
def test_pictures(tmp_path, kind):
    write(WALLS, tmp_path / f"a.{kind}", wayout.solve(WALLS))
    assert Image.open(io.BytesIO((tmp_path / f"a.{kind}").read_bytes())).format.lower() == kind


COSTS = Maze.from_costs([[1, 2], [3, 4]])


@pytest.mark.parametrize(
    ("maze", "name", "options", "message"),
    [
        (COSTS, "a.txt", {}, "cannot hold costs"),
        (COSTS, "a.map", {}, "cannot hold costs"),
        (COSTS, "a.csv", {"route": wayout.solve(COSTS)}, "cannot hold a route"),
        (Maze.from_walls((2, 2), [], COSTS.costs), "a.npy", {}, "costs with thin walls"),
        (TILE_MAZE, "a.txt", {"format": "box"}, "thin walls"),
        (TILE_MAZE, "a.npy", {"route": wayout.solve(TILE_MAZE)}, "cannot hold a route"),
        (TILE_MAZE, "a.txt", {"route": wayout.solve(COSTS)}, "route"),
        (Maze.from_lattice(np.ones((3, 3))), "a.walls", {}, "filled cells"),
        (TILE_MAZE, "a.docx", {}, "'.docx'"),
        (TILE_MAZE, "a.txt", {"format": "xml"}, "choose from json"),
        (TILE_MAZE, "a.png", {"footer": False}, "no footer"),
        (TILE_MAZE, "a.json", {"footer": True}, "no footer"),
        (Maze(WALLS, tiling="hex"), "a.txt", {}, "a hex maze"),
        (Maze(WALLS, tiling="hex"), "a.map", {"footer": False}, "a hex maze"),
        (Maze.from_walls((2, 2), [], tiling="hex"), "a.csv", {}, "thin walls of a hex maze"),
        (Maze([WALLS], tiling="cube"), "a.csv", {}, "floors, as a cube maze"),
        (Maze(WALLS, wrap=True), "a.txt", {}, "wrapping"),
        (TILE_MAZE.with_links([((1, 1), (5, 7))]), "a.npy", {}, "links"),
        (TILE_MAZE.with_water(WALLS), "a.csv", {}, "water"),
        ({"a": ["b"]}, "a.png", {}, "a graph"),
        ({object(): []}, "a.json", {}, "only nodes that are strings"),
    ],
)
def test_a_refusal_leaves_the_old_file(tmp_path, maze, name, options, message):
    (tmp_path / name).write_text("old")
    with pytest.raises(MazeError, match=message):
        write(maze, tmp_path / name, **options)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_an_interrupted_write_leaves_nothing(tmp_path):
    def write_half():
        with whole_file(tmp_path / "a") as file:
            file.write(b"half")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_half()
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["", "missing/a.txt"])
def test_an_unwritable_path(tmp_path, name):
    with pytest.raises(MazeError, match="cannot write"):
        write(TILE_MAZE, tmp_path / name)


@pytest.mark.skipif(os.name != "posix", reason="needs links, permissions and pipes")
class TestSpecialFiles:
    def test_a_link_and_permissions_are_kept(self, tmp_path):
        real, link = tmp_path / "real.txt", tmp_path / "link.txt"
        real.touch(mode=0o600)
        link.symlink_to(real)
        write(TILE_MAZE, link)
        assert link.is_symlink()
        assert (real.read_text(), stat.S_IMODE(real.stat().st_mode)) == (TILES, 0o600)

    @pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
    def test_a_killed_write_leaves_the_old_file_alone(self, tmp_path, name):
        (tmp_path / "a").write_text("old")
        program = (
            "import signal; from wayout.files import whole_file\n"
            f"signal.signal(signal.{name}, signal.SIG_DFL)\n"
            f"with whole_file('a') as file: file.write(b'half'); signal.raise_signal(signal.{name})"
        )
        done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path)
        assert done.returncode == -getattr(signal, name)
        assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]

    def test_a_write_leaves_the_handlers_of_signals(self, tmp_path):
        before = signal.getsignal(signal.SIGTERM)
        write(TILE_MAZE, tmp_path / "a")
        assert signal.getsignal(signal.SIGTERM) == before

    def test_a_loop_of_links(self, tmp_path):
        (tmp_path / "a").symlink_to(tmp_path / "a")
        with pytest.raises(MazeError, match="cannot write"):
            write(TILE_MAZE, tmp_path / "a")

    def test_standard_output(self, capfd):
        write(TILE_MAZE, "/dev/stdout")
        assert capfd.readouterr().out == TILES

    def test_a_named_pipe(self, tmp_path):
        os.mkfifo(pipe := tmp_path / "pipe")
        writer = threading.Thread(target=write, args=(TILE_MAZE, pipe))
        writer.start()
        assert read(pipe) == TILE_MAZE
        writer.join()
