"""ROS maps, against the rules of Nav2's map server worked out pixel by pixel."""

import io
import json
import math
import runpy
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import wayout
from wayout import MazeError, read

KEYS = {
    "image": "map.pgm",
    "resolution": 0.5,
    "origin": [-1.0, 2.0, 0.0],
    "negate": 0,
    "occupied_thresh": 0.65,
    "free_thresh": 0.196,
}
SHADES = np.arange(256, dtype=np.uint8).reshape(8, 32)


@pytest.fixture
def saved(tmp_path):
    def save(pixels=SHADES, **changes):
        keys = {name: value for name, value in (KEYS | changes).items() if value is not None}
        Image.fromarray(pixels).save(tmp_path / Path(keys.get("image", "map.pgm")).name)
        (tmp_path / "map.yaml").write_text("".join(f"{k}: {v}\n" for k, v in keys.items()))
        return tmp_path / "map.yaml"

    return save


def occupancy(shade, mode, negate):
    if mode == "raw":
        return shade if shade <= 100 else None
    dark = shade / 255 if negate else 1 - shade / 255
    if not 0.196 < dark < 0.65:
        return 100 * (dark > 0.5)
    return round(100 * (dark - 0.196) / (0.65 - 0.196)) if mode == "scale" else None


@pytest.mark.parametrize("mode", [None, "trinary", "scale", "raw"])
@pytest.mark.parametrize("negate", [0, 1, "true"])
@pytest.mark.parametrize("unknown", [None, "wall", "free"])
def test_each_shade(saved, mode, negate, unknown):
    maze = read(saved(mode=mode, negate=negate), unknown=unknown)
    found = maze.costs if maze.costs is not None else np.where(maze.blocked, np.inf, 1)
    for shade, cost in zip(range(256), found.flat, strict=True):
        percent = occupancy(shade, mode, negate)
        percent = 100 * (unknown != "free") if percent is None else percent
        assert cost == (np.inf if percent == 100 else 1 + percent / 100)


def test_colours_depth_and_transparency(saved, tmp_path):
    pixels = np.array([[[255] * 4, [255, 255, 255, 0], [0, 255, 0, 255]]], np.uint8)
    path = saved(pixels, image=tmp_path / "a.png")
    assert read(path).blocked.tolist() == [[False, True, True]]
    assert read(path, unknown="free").blocked.tolist() == [[False, False, True]]
    deep = saved(SHADES.astype(np.uint16) * 257, image="deep.png")
    assert np.array_equal(read(deep).blocked, SHADES < 206)


@pytest.mark.parametrize(
    ("yaw", "corner", "next_right"),
    [(0, (-0.75, 2.25), (-0.25, 2.25)), (math.pi / 2, (-1.25, 2.25), (-1.25, 2.75))],
)
def test_metres(saved, yaw, corner, next_right):
    maze = read(saved(origin=[-1, 2, yaw]))
    for found in maze, wayout.parse(wayout.dumps(maze, format="json")), maze.with_ends((7, 9)):
        assert found.to_world([(7, 0), (7, 1)]) == pytest.approx(np.array([corner, next_right]))
        cells = np.argwhere(SHADES >= 0)
        assert [found.to_cell(*point) for point in found.to_world(cells)] == [*map(tuple, cells)]
        assert (found.to_world((0, 0)).shape, found.resolution) == ((1, 2), 0.5)


def test_a_point_on_a_line_belongs_to_the_cell_above_and_right(saved):
    assert read(saved(resolution=0.05, origin=[0, 0, 0])).to_cell(0.15, 0.35) == (0, 3)


def test_places_that_cannot_be_converted(saved):
    maze = read(saved())
    for point in (-1.1, 2), (15, 2), (0, math.nan):
        with pytest.raises(MazeError, match=r"off the map, which spans \(-1, 2\) to \(15, 6\)"):
            maze.to_cell(*point)
    with pytest.raises(MazeError, match="numbers of metres"):
        maze.to_cell("a", 1)
    with pytest.raises(MazeError, match="one \\(row, col\\)"):
        maze.to_world([1, 2, 3])
    with pytest.raises(MazeError, match="--from X,Y"):
        wayout.solve(maze)
    for plain in wayout.Maze([[0]]), wayout.parse("S.G"):
        for ask in (lambda m: m.to_cell(0, 0), lambda m: m.to_world([]), lambda m: m.resolution):
            with pytest.raises(MazeError, match="no metres"):
                ask(plain)


def test_only_a_path_leads_to_the_picture(saved, tmp_path):
    path = saved(image=tmp_path / "map.pgm")
    assert read(path).shape == (8, 32)
    with path.open("rb") as file:
        for source in file, io.BytesIO(path.read_bytes()):
            with pytest.raises(MazeError, match="give the path of the YAML file"):
                read(source)
    with pytest.raises(MazeError, match="give the path of the YAML file"):
        wayout.parse(path.read_text())


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"origin": None}, "has no origin"),
        ({"origin": [0, 0]}, r"\[x, y, yaw\]"),
        ({"resolution": "0,05"}, "resolution above 0"),
        ({"origin": "[0, 0"}, "not valid YAML"),
        ({"mode": "binary"}, "trinary, scale, raw"),
        ({"free_thresh": 0.9}, "free_thresh <= occupied_thresh"),
        ({"negate": "maybe"}, "negate as 0 or 1"),
        ({"image": "gone/map.pgm"}, "is not there"),
    ],
)
def test_faults(saved, changes, message):
    with pytest.raises(MazeError, match=message):
        read(saved(**changes))


def test_faulty_pictures_and_options(saved):
    path = saved()
    for options in {"unknown": "maybe"}, {"wall": 0}:
        with pytest.raises(MazeError, match=r"'wall' or 'free'|cannot apply"):
            read(path, **options)
    with pytest.raises(MazeError, match="--unknown cannot apply"):
        wayout.parse("S.G", unknown="free")
    path.with_name("map.pgm").write_bytes(b"P5 9 9 255 ")
    with pytest.raises(MazeError, match="cannot be read"):
        read(path)


FLAT = "solve examples/flat.yaml --from 0.5,0.5 --to 5.5,0.5"


def test_the_command_speaks_metres_and_keeps_the_radius_clear(command):
    thin, wide = (json.loads(command(f"{FLAT} --json --radius {r}")[1]) for r in (0, 0.2))
    assert 5 <= thin["metres"] < 5.5 < 7 < wide["metres"]
    assert (wide["waypoints"][0], wide["waypoints"][-1]) == ([0.525, 0.525], [5.525, 0.525])
    flat = read("examples/flat.yaml")
    walls, centres = flat.to_world(np.argwhere(flat.blocked)), flat.to_world(wide["cells"])
    gaps = np.maximum(np.abs(walls[:, None] - centres) - 0.025, 0)
    assert np.hypot(*gaps.T).min() >= 0.2
    lines = command(f"{FLAT} --radius 0.2")[1].splitlines()
    assert lines[:-1] == [f"{x},{y}" for x, y in wide["waypoints"]]
    assert lines[-1].endswith(f"{wide['metres']:.2f} m")
    assert command("solve examples/flat.yaml --from 0.5,0.5 --to -0.2,-0.2 --closest")[0] == 1


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (f"{FLAT} --start 70,20", "both as a cell and in metres"),
        (f"{FLAT} --radius 0.2 --clearance 1", "give either"),
        (f"{FLAT} --radius -1", "0 or more metres"),
        (f"{FLAT} --to far", "x and y in metres"),
        ("solve examples/flat.yaml --start 0.5,0.5", "metres go in --from"),
        ("solve examples/maze.txt --from 1,1", "no metres"),
        ("solve examples/maze.txt --radius 1", "on a ROS map"),
    ],
)
def test_bad_usage(command, line, message):
    status, _, err = command(line)
    assert status == 2
    assert message in err


def test_the_robot_example(command, capsys):
    runpy.run_path("examples/robot.py")
    assert capsys.readouterr().out.splitlines()[-1] == "drive to x=5.53 y=0.53"
    assert Path("robot.png").exists()
