import io
import re
import sys

import networkx as nx
import numpy as np
import pytest
from PIL import Image

import wayout
from wayout import MazeError, Replay, construct, generate
from wayout.replay.tints import TINTS

RING = np.pad(np.zeros((2, 2)), 2, constant_values=1)
RECIPES = [
    {"method": "backtracker", "tiling": "round"},
    {"method": "prim", "tiling": "triangle", "difficulty": "hard"},
    {"method": "kruskal", "mask": RING, "ends": "random"},
    {"method": "wilson", "tiling": "hex", "loops": 1},
    {"method": "eller", "loops": 0.5},
    {"method": "division"},
]


@pytest.mark.parametrize("options", RECIPES, ids=lambda options: options["method"])
def test_the_changes_lead_one_by_one_to_the_maze(options):
    making = construct(6, seed=4, **options)
    assert making.maze == generate(6, seed=4, **options)
    graph = making.after(0).to_networkx()
    bare = wayout.Maze(making.maze.blocked, tiling=making.maze.tiling).to_networkx()
    assert len(graph.edges) == len(bare.edges) * (options["method"] in ("wilson", "division"))
    for count, (cell, other, opens) in enumerate(making, 1):
        assert graph.has_edge(cell, other) != opens
        (graph.add_edge if opens else graph.remove_edge)(cell, other)
        if count % 7 == 0 or count == len(making):
            assert nx.utils.edges_equal(graph.edges, making.after(count).to_networkx().edges)


def test_the_backtracker_digs_in_depth_first_order(each_mode):
    making = construct(5, 7, seed=1)
    stack = [making[0].cell]
    for cell, other, _ in making[:]:
        stack[stack.index(cell) + 1 :] = [other]
    assert len(making) == 34


def test_a_maze_with_nothing_to_do(tmp_path):
    Replay(construct(1)).save(tmp_path / "one.gif")
    assert (tmp_path / "one.gif").read_bytes().startswith(b"GIF")
    assert "<iframe" in construct(1)._repr_html_()


def share_of(image, tint):
    return (np.asarray(image.convert("RGB")) == TINTS[tint]).all(axis=2).mean()


def test_walled_in_cells_dwindle_in_the_animation(command):
    assert command("generate 5 --tiling round --seed 1 --watch -o making.gif") == (0, "", "")
    with Image.open("making.gif") as film:
        frames = (0, film.n_frames // 2, film.n_frames - 1)
        first, middle, last = (film.seek(n) or share_of(film, "filled") for n in frames)
    assert first > 0.3 > middle > 0.05 > last
    assert share_of(Replay(construct(5, seed=1)).draw(3), "current") > 0.02


def test_a_pipe_gets_lines_and_a_terminal_ends_on_the_maze(command, monkeypatch):
    line = "generate 3x4 --seed 1 --method wilson --watch --speed 200"
    changes = construct(3, 4, seed=1, method="wilson")
    assert command(line)[1].splitlines() == list(map(str, changes))
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("TERM", "xterm")
    shown = re.sub(r"\x1b\[[\d;?]*\w| ", "", command(line)[1].rpartition("\x1b[?1049l")[2])
    assert str(changes.maze).replace(" ", "") in shown
    assert "0opened,6raised" in shown


@pytest.mark.parametrize("options", RECIPES[::3], ids=lambda options: options["method"])
def test_the_page_goes_forward_and_back(options, chromium, tmp_path):
    making = construct(6, seed=4, **options)
    Replay(making).save(tmp_path / "making.html")
    with chromium.new_page(offline=True) as tab:
        tab.goto((tmp_path / "making.html").as_uri())
        tab.wait_for_selector("#position:not(:empty)")

        def picture():
            return Image.open(io.BytesIO(tab.locator("canvas").screenshot())).convert("L")

        first = picture()
        tab.keyboard.press("ArrowRight")
        assert tab.text_content(".story").split() == f"{making[0]}.".capitalize().split()
        tab.keyboard.press("End")
        assert tab.text_content(".opened") == str(sum(change.opens for change in making))
        has_more_walls = (np.asarray(picture()) < 100).sum() > (np.asarray(first) < 100).sum()
        assert has_more_walls == (options["method"] == "wilson")
        tab.keyboard.press("Home")
        assert np.abs(np.subtract(picture(), first, dtype=int)).mean() < 0.5


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("201 --watch", "limit of 40,000 cells"),
        ("3 --watch -o maze.png", "use .html or .gif"),
        ("3 --watch --step 2", "add -o step.png"),
        ("3 --watch --step 10 -o a.png", "from 1 to 9"),
        ("3 --step 2 -o a.png", "add --watch"),
        ("3 --watch --count 2", "cannot go with --watch"),
        ("3 --watch --speed 0", "more than 0"),
        ("3 --speed 2", "add --watch"),
    ],
)
def test_refusals(line, message, command):
    status, out, err = command(f"generate {line}")
    assert (status, out) == (2, "")
    assert message in err


def test_one_step_is_drawn_for_a_slide(command):
    assert command("generate 4 --tiling round --seed 1 --watch --step 6 -o a.png")[0] == 0
    slide = Replay(construct(4, tiling="round", seed=1)).draw(5)
    with Image.open("a.png") as saved:
        assert np.array_equal(saved, slide)


def test_a_construction_is_shown_alone():
    with pytest.raises(MazeError, match="construct alone"):
        Replay(construct(2), construct(2))
