"""The page's server, asked as the page asks it."""

import base64
import io
import signal
import socket
import subprocess
import sys
import threading
import urllib.request
import webbrowser
import zlib
from functools import partial
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from PIL import Image

import wayout
from wayout.core.picture import PictureError
from wayout.kernels import primitives
from wayout.pictures.checking import CheckedPicture
from wayout.search.methods import ALGORITHMS
from wayout.web import history, scene, server
from wayout.web.opening import Opener, blank
from wayout.web.session import Session

EXAMPLES = Path(__file__).parents[2] / "examples"
TILINGS = ["square", "hex", "triangle", "round"]


def unpack(facts):
    """As `unpack` in the replay's search.js."""
    for kind, dtype in (("bytes", None), ("wholes", "i4"), ("reals", "f4")):
        for name, text in facts.pop(kind).items():
            values = np.frombuffer(zlib.decompress(base64.b64decode(text)), np.uint8).copy()
            if dtype:
                values = values.reshape(4, -1).T.copy().view("i4").cumsum(dtype="i4").view(dtype)
            facts[name] = values
    return facts


class Page:
    """Keeps the layers up to date from the changes, as the browser does."""

    def __init__(self):
        self.session = Session(blank())
        self.client = server.application(self.session, Opener(), "token").test_client()
        self.update, self.gestures = {"version": ""}, 0
        self.post("look")

    @property
    def maze(self):
        return self.session.document.maze

    @property
    def ends(self):
        return [end and end["name"] for end in self.update["ends"]]

    def post(self, name, **fields):
        """The error's message, if there is one."""
        answer = self.client.post(f"/token/{name}?seen={self.update['version']}", data=fields)
        if answer.status_code != 200:
            assert answer.status_code < 500, answer.text
            assert answer.mimetype == "text/plain"
            return answer.text
        self.update = update = answer.json
        if "sheet" in update:
            self.sheet = update["sheet"]
            self.layers = unpack(update["layers"])
        for name, (cells, values) in update.get("changes", {}).items():
            self.layers[name][cells] = values
        return None

    def get(self, path):
        return self.client.get(f"/token/{path}", buffered=True)

    def read(self, *files, **options):
        named = [
            (file.name, file.read_bytes()) if isinstance(file, Path) else file for file in files
        ]
        return self.post(
            "read", files=[(io.BytesIO(data), name) for name, data in named], **options
        )

    def type(self, text, **options):
        return self.read(("typed", text.replace("/", "\n").encode()), **options)

    def new(self, rows, cols, tiling="square", method="", **more):
        fields = {"tiling": tiling, "method": method, "loops": 0, "seed": 1} | more
        return self.post("new", rows=rows, cols=cols, **fields)

    def act(self, name, *points, radius=0, **fields):
        self.gestures += 1
        fields = {"gesture": self.gestures, "points": ",".join(map(str, np.ravel(points)))} | fields
        return self.post(name, radius=radius, **fields)

    def paint(self, tool, *points, cost=1, **fields):
        return self.act("paint", *points, tool=tool, cost=cost, **fields)

    def route(self, query=""):
        answer = self.get(f"route{query}").json
        if "line" in answer:
            answer["line"] = np.frombuffer(base64.b64decode(answer["line"]), np.float32)
        return answer

    def saved(self):
        return wayout.read(io.BytesIO(self.get("save?format=json").data))


@pytest.fixture
def page():
    return Page()


@pytest.mark.parametrize("tiling", TILINGS)
@pytest.mark.parametrize("method", ["", "prim"], ids=["tiles", "thin"])
def test_after_any_edits_the_route_is_the_cheapest_and_the_browser_has_the_maze(
    page, tiling, method
):
    assert not page.new(6, 8, tiling, method)
    rng = np.random.default_rng(3)
    for _ in range(30):
        points = rng.uniform(-0.1, 1.1, (rng.integers(1, 4), 2)) * page.sheet["extent"]
        tool = rng.choice(["wall", "erase", "erase", "cost", "place", "undo", "redo", "choose"])
        if tool == "place":
            error = page.act("place", points[0], end=rng.integers(3))
        elif tool in ("undo", "redo", "choose"):
            error = page.post(tool, method="auto", movement=page.update["movements"][:2][-1])
        else:
            error = page.paint(
                tool, *points, cost=rng.choice([0.5, 4]), radius=rng.choice([0, 0, 1])
            )
        assert not error

        maze = page.saved()  # reading it checks that neighbours agree on their walls
        costs = nx.single_source_dijkstra_path_length(maze.to_networkx(), maze.start)
        cheapest = min((costs[goal] for goal in maze.goals if goal in costs), default=None)
        assert page.route().get("cost") == pytest.approx(cheapest)
        assert page.update["outcome"].get("cost") == pytest.approx(cheapest)
        assert np.array_equal(page.layers["kinds"] > 0, maze.blocked.ravel())
        assert maze.walls is None or np.array_equal(page.layers["walls"], maze.walls.ravel())
        floor = ~maze.blocked.ravel()
        assert maze.costs is None or (page.layers["costs"] == maze.costs.ravel())[floor].all()

    page.post("clear")
    empty = wayout.Maze(np.zeros(maze.shape), tiling=tiling).with_moves(maze.moves)
    assert nx.utils.graphs_equal(page.saved().to_networkx(), empty.to_networkx())


def test_a_stroke_leaves_no_gap_and_spares_the_ends(page):
    page.type("S..../...../....G")
    page.paint("wall", (0.5, 0.5), (4.5, 0.5), (4.5, 90))
    assert wayout.dumps(page.saved()).split() == ["S####", "....#", "....G"]
    page.paint("wall", (-9, -9), (-9, 90))
    page.paint("erase", (2.5, 0.5), radius=1)
    assert wayout.dumps(page.saved()).split() == ["S...#", "....#", "....G"]


def test_thin_walls_are_drawn_along_their_lines_and_erased_across_them(page):
    bare = wayout.Maze.from_walls((3, 3), [])
    page.read(("bare", wayout.dumps(bare, format="json").encode()))
    page.paint("wall", (1.1, 0.1), (0.9, 1.9))
    assert page.maze == wayout.Maze.from_walls((3, 3), [((0, 0), (0, 1)), ((1, 0), (1, 1))])
    page.paint("erase", (0.5, 0.1), (1.5, 0.1))
    page.paint("wall", (2.5, 1.6))
    assert page.maze == wayout.Maze.from_walls((3, 3), [((1, 0), (1, 1)), ((1, 2), (2, 2))])


def test_a_drag_is_undone_whole_and_opening_is_undone_too(page):
    first = page.maze
    for x in (1.5, 2.5, 3.5):
        page.paint("wall", (x, 0.5), gesture="drag")
    page.type("S.G")
    page.post("undo")
    assert page.maze.blocked.sum() == 3
    page.post("undo")
    assert page.maze is first
    assert (page.update["canUndo"], page.update["canRedo"]) == (False, True)
    page.paint("wall", (0.5, 0.5))
    assert (page.update["canUndo"], page.update["canRedo"]) == (True, False)


def test_the_history_is_bounded_in_bytes(page, monkeypatch):
    monkeypatch.setattr(history, "_MOST_BYTES", 7 * page.maze.tiles.size // 2)
    for x in range(6):
        page.paint("wall", (x + 0.5, 0.5))
    assert [one.maze.blocked.sum() for one in page.session.history.past] == [3, 4, 5]


def test_an_end_put_on_a_wall_goes_to_floor_nearby_or_stays(page):
    page.type("S.#####/..#####/..#####/......G")
    page.act("place", (2.2, 1.5), end=0)
    page.act("place", (6.5, 0.5), end=1)
    assert page.ends == ["(1, 1)", "(3, 6)"]


@pytest.mark.parametrize("method", ALGORITHMS)
def test_each_method_gives_the_route_and_the_visits_of_the_library(page, method):
    page.new(5, 6, method="kruskal")
    page.post("choose", method=method, movement="4 moves")
    search, answer = wayout.explore(page.maze, method=method), page.route()
    assert answer["steps"] == search.route.steps
    assert np.array_equal(answer["visited"], search.trace.places @ (6, 1))
    assert np.array_equal(answer["line"].reshape(-1, 2)[:, ::-1] - 0.5, search.route.waypoints)


def test_a_wall_follower_that_circles_gives_up_and_shows_where_it_went(page):
    page.type("S..../...../..G../...../.....")
    page.post("choose", method="wall", movement="")
    answer = page.route()
    assert "gave up" in answer["gaveUp"]
    assert len(answer["visited"]) == 16


def test_a_new_maze_takes_the_outline_of_a_word_or_a_picture_and_keeps_it(page):
    assert not page.new(20, 20, method="prim", text="O")
    assert page.maze == wayout.generate(20, 20, "prim", 1, text="O")
    outside = page.maze.outside.ravel()
    page.paint("erase", (10, 10), radius=30)
    assert np.array_equal(page.layers["kinds"] == scene.OUTSIDE, outside)

    shape = io.BytesIO()
    Image.fromarray(np.pad(np.tri(60, dtype=bool), 9) == 0).save(shape, "PNG")
    mask = Image.open(io.BytesIO(shape.getvalue()))
    assert not page.new(9, 9, method="prim", mask=(io.BytesIO(shape.getvalue()), "shape.png"))
    assert page.maze == wayout.generate(9, 9, "prim", 1, mask=mask)


def test_moves_and_corners(page):
    page.type("S#/#G", wall="#")
    found = {}
    for movement in page.update["movements"]:
        page.post("choose", method="auto", movement=movement)
        found[movement] = page.route().get("steps")
    assert [name for name, steps in found.items() if steps] == ["8, between corners"]


def test_the_line_jumps_round_an_edge_and_between_floors(page):
    page.type("S.#.G", wrap="on")
    assert np.isnan(page.route()["line"][::2]).sum() == 1
    cube = wayout.Maze(np.zeros((2, 2, 2)), tiling="cube")
    page.read(("cube", wayout.dumps(cube, format="json").encode()))
    assert np.isnan(page.route()["line"][::2]).sum() == len(page.sheet["floors"]) - 1 == 1


def test_a_graph_takes_its_ends_by_clicks(page):
    page.type("hall kitchen 1/kitchen garden 1/hall garden 5", graph="on")
    assert "an end is missing" in page.get("route").text
    for end, name in enumerate(["hall", "garden"]):
        page.act("place", page.sheet["positions"][page.sheet["nodes"].index(name)], end=end)
    page.post("choose", method="dijkstra", movement="")
    assert (page.route()["steps"], page.route()["cost"]) == (2, 2)
    assert "no cells to paint" in page.paint("wall", (1, 1))
    assert page.saved() == page.maze


@pytest.fixture
def drawn():
    file = io.BytesIO()
    wayout.draw(wayout.generate(6, 6, seed=2)).save(file, "PNG")
    return file


def test_a_picture_of_a_grid_is_written_and_replayed_in_its_cells(page, drawn):
    walls = wayout.generate(6, 6, seed=2).tiles[1:-1, 1:-1]
    page.read(("drawn.png", drawn.getvalue()))
    assert np.array_equal(wayout.parse(page.get("save?format=txt").text).tiles[1:-1, 1:-1], walls)
    assert '"rows":6,' in page.get("replay?method=dfs").text
    assert not page.read(cells="on")
    assert np.array_equal(page.maze.tiles[1:-1, 1:-1], walls)


def test_a_doubted_place_is_shown_until_the_walls_are_trusted(page, drawn, monkeypatch):
    page.read(("drawn.png", drawn.getvalue()))
    read = page.maze.tiles

    def doubt(picture, walls, *_):
        if walls is read:
            raise PictureError("a wall or a gap; pass an option", picture, (30, 40))

    monkeypatch.setattr(CheckedPicture, "check", doubt)
    assert page.route() == {"doubt": "a wall or a gap", "place": [40.5, 30.5]}
    page.post("trust")
    assert page.route()["steps"]
    page.post("undo")
    assert "doubt" in page.route()


def test_a_picture_is_mended_and_saved_with_its_edits(page, drawn):
    page.read(("drawn.png", drawn.getvalue()))
    assert Image.open(io.BytesIO(page.get("picture").data)).size == Image.open(drawn).size
    before, corridor = page.route(), page.sheet["picture"]["corridor"]
    line = page.route("?centred")["line"].reshape(-1, 2)
    assert not page.maze.blocked[tuple(line.astype(int).T[::-1])].any()

    middle = line[len(line) // 2]
    page.paint("wall", middle, radius=corridor)
    assert "steps" not in page.route()
    page.paint("erase", *(end["point"] for end in page.update["ends"]), radius=corridor / 2)
    assert page.route()["cost"] < before["cost"]
    saved = np.asarray(Image.open(io.BytesIO(page.get("save?format=png&route").data)))
    kinds = page.layers["kinds"].reshape(page.maze.shape)
    assert np.median(saved[kinds == scene.MENDED]) == 255
    assert np.median(saved[kinds == scene.PAINTED]) < 50


@pytest.mark.parametrize(
    ("extension", "head"), [("png", b"\x89PNG"), ("svg", b"<"), ("pdf", b"%PDF"), ("txt", b"S**G")]
)
def test_saving(page, extension, head):
    page.type("S..G/.##.")
    assert page.get(f"save?format={extension}&route").data.startswith(head)


def test_a_bad_file_leaves_the_maze_and_can_be_read_again_with_options(page):
    first, text = page.maze, "1,9,3/4,7,2"
    with pytest.raises(wayout.MazeError) as refusal:
        wayout.parse(text.replace("/", "\n"))
    assert "no file has been opened" in page.read()
    assert page.type(text) == str(refusal.value)
    assert page.maze is first
    assert not page.read(costs="on")
    assert page.route()["cost"] == 13


def test_a_ros_map_leads_only_to_a_picture_that_came_with_it(page):
    text = (EXAMPLES / "flat.yaml").read_text().replace("flat.png", str(EXAMPLES / "flat.png"))
    assert "together with 'flat.png'" in page.read(("flat.yaml", text.encode()))
    assert "cannot be read" in page.read(("flat.yaml", text.encode()), ("flat.png", b"junk"))
    assert "several files" in page.read(EXAMPLES / "maze.txt", EXAMPLES / "thin.txt")
    assert not page.read(EXAMPLES / "flat.png", EXAMPLES / "flat.yaml")
    assert np.array_equal(page.maze.blocked, wayout.read(EXAMPLES / "flat.yaml").blocked)
    assert page.ends == [None]


def test_limits_and_bad_requests(page):
    page.client.application.config["MAX_CONTENT_LENGTH"] = 1000
    assert "past the page's limit of 100 MB" in page.type("." * 2000)
    assert "past the page's limit" in page.new(9000, 9000, method="prim")
    assert "past the page's limit" in page.new(2000, 2000, "hex")
    assert "graph is empty" in page.read(("none", wayout.dumps({}, format="json").encode()))
    assert "at least one row" in page.new(0, 5)
    assert "rows must be a whole number" in page.new("many", 5)
    assert "no such tool" in page.paint("fire", (1, 1))
    assert "points must be" in page.paint("wall", (1, 1, 1))
    assert "negative" in page.paint("cost", (1, 1), cost=-1)
    assert "must be one of" in page.post("choose", method="guess", movement="")
    assert page.get("save?format=../x").status_code == 400
    assert page.get("..%2Fapi.py").status_code == 404
    assert not page.update["canUndo"]


@pytest.mark.parametrize(
    ("path", "headers"),
    [
        ("/", {}),
        ("/main.js", {}),
        ("/tokem/", {}),
        ("/tökén/", {}),
        ("/token/", {"Host": "other.example"}),
        ("/token/", {"Host": "127.0.0.1.other.example"}),
        ("/token/", {"Origin": "http://other.example"}),
        ("/token/", {"Origin": "null"}),
    ],
)
def test_strangers_are_refused(page, path, headers):
    answer = page.client.get(path, headers=headers)
    assert answer.status_code == 403
    assert "token" not in answer.text


def test_a_change_stops_the_search_that_it_supersedes(page, monkeypatch):
    page.new(12, 12, method="prim")
    page.post("choose", method="bfs", movement="")
    began, real, answers = threading.Event(), primitives.raise_if_stopped, []

    def poll_once_superseded():
        if sys._getframe(1).f_code.co_name == "stop_asked" and not began.is_set():
            began.set()
            primitives._stop.get().wait(20)
        real()

    monkeypatch.setattr("wayout.kernels.running._mode", "interpreted")
    monkeypatch.setattr(primitives, "POLL_INTERVAL", 8)
    monkeypatch.setattr(primitives, "raise_if_stopped", poll_once_superseded)
    search = threading.Thread(target=lambda: answers.append(page.get("route")))
    search.start()
    assert began.wait(20)
    page.act("place", (5.5, 5.5), end=1)
    search.join()
    assert answers[0].status_code == 409
    assert page.route()["steps"] == nx.shortest_path_length(page.maze.to_networkx(), (0, 0), (5, 5))


@pytest.mark.skipif(sys.platform == "win32", reason="it sends Ctrl-C as a signal")
def test_the_command_serves_until_it_is_interrupted():
    line = [sys.executable, "-m", "wayout", "open", EXAMPLES / "thin.txt", "--no-browser"]
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a background job ignores it
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True, preexec_fn=heed) as process:
        try:
            address = process.stdout.readline().strip()
            assert address.startswith("http://127.0.0.1:")
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(f"{address}route") as answer:
                assert b'"steps":11' in answer.read()
            process.send_signal(signal.SIGINT)
            assert process.wait(20) == 130
        finally:
            process.kill()


def test_the_command_opens_the_browser_on_the_named_ends(command, monkeypatch):
    opened, routes = threading.Event(), []

    def serve_once(listener):
        assert opened.wait(20)
        routes.append(listener.app.test_client().get(f"{opened.address}route").json)
        listener.server_close()

    monkeypatch.setattr(
        webbrowser, "open", lambda url: (vars(opened).update(address=url), opened.set())
    )
    monkeypatch.setattr(server.BaseWSGIServer, "serve_forever", serve_once)
    Path("edges.txt").write_text("a b\nb c\n")
    _, out, _ = command("open edges.txt --start a --goal c")
    assert (out.strip(), routes[0]["steps"]) == (opened.address, 2)


def test_the_command_refuses(command):
    assert "cannot read missing.txt" in command("open missing.txt")[2]
    assert "need a FILE" in command("open --wall 0")[2]
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, error = command(f"open --port {taken.getsockname()[1]}")
    assert status == 2
    assert "cannot listen on port" in error
