"""The page, in a real browser, against the steps that Python gives."""

import io

import networkx as nx
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect
from reference import grid
from scipy.spatial.distance import cdist, pdist
from worlds import MAPS, walk

import wayout
from wayout import Maze, MazeError, Replay, explore
from wayout.drawing import palette
from wayout.replay.tints import TINTS

CLASSIC = grid("00100/00001/11010/00000/01100")
METHODS = ["dfs", "bfs", "dijkstra", "astar"]
MARKUP = "</script><img src=x onerror=alert(1)><!-- $data \"&amp;'"

_READ_PANELS = """() => [...document.querySelectorAll("section")].map((panel) => ({
  explored: panel.querySelector(".explored").textContent,
  cost: panel.querySelector(".cost").textContent,
  held: panel.querySelector(".held").textContent,
  names: [...panel.querySelectorAll("li :first-child")].map((name) => name.textContent),
  keys: [...panel.querySelectorAll("li :nth-child(2)")].map((key) => key.textContent),
}))"""


@pytest.fixture
def tab(chromium):
    """A tab without a network. Errors, dialogs and requests for anything else fail the test."""
    tab = chromium.new_page(offline=True, viewport={"width": 1280, "height": 800})
    faults, requests = [], []
    tab.on("pageerror", lambda error: faults.append(error))
    tab.on("dialog", lambda dialog: (faults.append(dialog), dialog.dismiss()))
    tab.on("request", lambda request: requests.append(request.url))
    yield tab
    tab.close()
    assert not faults
    assert all(url.startswith("data:") or url.endswith("/replay.html") for url in requests)


@pytest.fixture
def show(tab, tmp_path):
    def show(*searches, **options):
        Replay(*searches, **options).save(tmp_path / "replay.html")
        tab.goto((tmp_path / "replay.html").as_uri())
        tab.wait_for_selector("#position:not(:empty)")
        return tab

    return show


def step_of(tab):
    return int(tab.input_value("#scrubber"))


def screenshot(tab):
    return Image.open(io.BytesIO(tab.screenshot())).convert("RGB")


def on_screen(tab, extent, point):
    """Where a point of the tiling lies while the maze is fitted into the first stage."""
    x, y, *size = map(tab.locator(".stage").first.bounding_box().get, ["x", "y", "width", "height"])
    scale = min((np.array(size) - 16) / extent)
    return tuple((x, y) + np.array(size) / 2 + (point - np.array(extent) / 2) * scale)


def test_each_panel_shows_what_python_computed(show):
    rng = np.random.default_rng(3)
    maze = Maze.from_costs(rng.integers(1, 9, (14, 20)))
    searches = [explore(maze, None, (13, 2), method, moves=8) for method in METHODS]
    tab = show(*searches)
    last = max(map(len, searches)) - 1
    for number in [*rng.integers(last, size=8).tolist(), 0, last]:
        tab.fill("#scrubber", str(number))
        for search, panel in zip(searches, tab.evaluate(_READ_PANELS), strict=True):
            step = search[min(number, len(search) - 1)]
            names = [f"dfs{cell}" for cell in step.stack[::-1]] + list(map(str, step.frontier))
            assert (panel["explored"], panel["held"]) == (str(step.explored), str(len(names)))
            listed = len(panel["names"])
            assert listed >= min(len(names), 30)
            assert panel["names"] == names[:listed]
            keys = [float(key.split()[-1]) for key in panel["keys"]]
            assert keys == pytest.approx(list(step.priorities.values())[:listed], abs=0.006)
    expect(tab.locator("h2")).to_have_text(["Depth-first", "Breadth-first", "Dijkstra", "A*"])
    expect(tab.locator(".length")).to_have_text([str(one.route.steps) for one in searches])
    expect(tab.locator(".cost")).to_have_text([f"{one.route.cost:.6g}" for one in searches])


def test_the_cells_have_their_colours_whichever_way_one_came(show):
    tab = show(explore(CLASSIC))
    tab.keyboard.press("End")
    tab.fill("#scrubber", "9")
    expect(tab.locator(".story")).to_have_text("No way on from (1, 3): back out to (1, 2).")
    image = screenshot(tab)
    for (row, col), colour in {
        (0, 1): TINTS["waiting"],
        (1, 2): TINTS["current"],
        (0, 4): TINTS["visited"],
        (0, 2): palette.WALL,
        (3, 3): palette.PAPER,
    }.items():
        assert image.getpixel(on_screen(tab, (5, 5), (col + 0.2, row + 0.8))) == colour


def test_buttons_keys_and_clicks(show):
    tab = show(explore(CLASSIC))
    for button, step in [("forward", 1), ("last", 15), ("back", 14), ("first", 0), ("back", 0)]:
        tab.click(f"#{button}")
        assert step_of(tab) == step
    tab.focus("#scrubber")
    for key, step in [
        ("ArrowRight", 1), ("Shift+ArrowRight", 11), ("ArrowLeft", 10), ("End", 15), ("Home", 0),
    ]:  # fmt: skip
        tab.keyboard.press(key)
        assert step_of(tab) == step
    tab.mouse.click(*on_screen(tab, (5, 5), (4.5, 0.5)))
    expect(tab.locator(".story")).to_have_text("Visit (0, 4), and push it on the stack.")
    expect(tab.locator("#position")).to_have_text("Step 7 of 16")


def test_play_pause_and_speed(show, tab):
    tab.clock.install(time=0)
    show(explore(CLASSIC), speed=2)
    tab.clock.pause_at(3600)
    tab.click("#play")
    tab.clock.run_for(1250)
    assert step_of(tab) == 2
    tab.keyboard.press("Space")
    tab.clock.run_for(1000)
    assert (step_of(tab), tab.inner_text("#play")) == (2, "Play")
    tab.keyboard.press("+")
    tab.keyboard.press("Space")
    tab.clock.run_for(1100)
    assert (step_of(tab), tab.inner_text("#play")) == (7, "Pause")
    tab.select_option("#speed", "50")
    tab.clock.run_for(300)
    assert (step_of(tab), tab.inner_text("#play"), tab.inner_text(".length")) == (15, "Play", "8")
    assert tab.locator("ol li").count() == 9


def test_no_route(show):
    tab = show(*(explore(grid("001/010"), method=method) for method in ("dfs", "bfs")))
    tab.keyboard.press("End")
    expect(tab.locator(".story")).to_contain_text(["there is no route"] * 2)
    expect(tab.locator(".length")).to_have_text(["none"] * 2)


def test_names_stay_text(show):
    graph = {MARKUP: {"<b>": 2, 3: 1, "wall": np.inf}, 3: {MARKUP: 5, 3: 1}, "apart": []}
    tab = show(explore(graph, MARKUP, "<b>", "bfs"), title=MARKUP)
    assert tab.title() == tab.inner_text("h1") == MARKUP
    assert tab.inner_text(".story") == f"Visit {MARKUP}, and queue <b> and 3."
    assert tab.locator("img, b").count() == 0
    assert (tab.locator(".edge").count(), tab.locator(".edge polygon").count()) == (3, 3)


@pytest.mark.parametrize(
    "graph", [nx.karate_club_graph(), nx.grid_2d_graph(4, 6)], ids=["layers", "cells"]
)
def test_a_graph_is_drawn_with_its_nodes_apart(show, graph):
    start, *_, goal = graph
    search = explore(graph, start, goal)
    tab = show(search)
    boxes = tab.eval_on_selector_all(
        ".node rect", "nodes => nodes.map((node) => node.getBoundingClientRect().toJSON())"
    )
    centres = np.array([[box["x"] + box["width"] / 2, box["y"]] for box in boxes])
    gaps = np.abs(centres[:, None] - centres).max(axis=2) + 1000 * np.eye(len(graph))
    assert gaps.min() > boxes[0]["height"]
    tab.keyboard.press("End")
    assert tab.locator(".edge[data-state=route]").count() == search.route.steps
    tab.locator(".node.start").click()
    assert tab.locator("[data-state]").count() == 1


@pytest.mark.parametrize("methods", [["dfs"], ["dfs", "bfs"]], ids=["one", "two"])
def test_a_large_maze_fits_a_phone(show, tab, methods):
    tab.set_viewport_size({"width": 360, "height": 700})
    maze = wayout.generate(350, 350, seed=1, loops=0.1)
    searches = [explore(maze, method=method) for method in methods]
    show(*searches, title="a_long_name_" * 8)
    tab.click("#last")
    expect(tab.locator(".explored")).to_have_text([f"{one.explored:,}" for one in searches])
    assert tab.evaluate("document.documentElement.scrollWidth") == 360
    for part in ("#first", "#speed", "#scrubber", ".stage >> nth=0"):
        expect(tab.locator(part)).to_be_in_viewport(ratio=0.99)


def test_two_replays_in_a_notebook_keep_to_themselves(tab):
    search = explore(CLASSIC)
    tab.set_content(search._repr_html_() + Replay(search, title=MARKUP)._repr_html_())
    first, second = (tab.locator("iframe").nth(index).content_frame for index in (0, 1))
    second.locator("section").wait_for()
    second.locator("#forward").click()
    expect(second.locator("#position")).to_have_text("Step 2 of 16")
    expect(second.locator("h1")).to_have_text(MARKUP)
    expect(first.locator("#position")).to_have_text("Step 1 of 16")
    assert first.locator("html").evaluate("root => root.scrollHeight <= innerHeight")


def test_too_large_for_a_page(tmp_path):
    corridor = explore(np.zeros((1, 9000)))
    assert "past the limit of 4,194,304 cells, and 8,192 a side" in corridor._repr_html_()
    with pytest.raises(MazeError, match="limit of 2,500 nodes"):
        Replay(explore(nx.path_graph(2501), 0, 1)).save(tmp_path / "graph.html")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", MAPS)
def test_every_map_has_its_tints_costs_and_route_in_place(show, name):
    maze = MAPS[name]()
    tiling, graph, search = maze.tiling, maze.to_networkx(), explore(maze, method="bfs")
    tab = show(search)

    def place(cell, shift=0):
        middle, corners = tiling.middles(np.array([cell]))[0], tiling.outlines(np.array([cell]))[0]
        return on_screen(tab, tiling.extent, middle + shift * (corners[0] - middle))

    for step in search[len(search) // 3], search[2 * len(search) // 3]:
        tab.mouse.click(*place(step.place, 0.7))
        assert step_of(tab) == step.number
        assert float(tab.inner_text(".cost")) == pytest.approx(walk(graph, step.path))
    image = screenshot(tab)
    for cell in set(step.frontier) - {*maze.goals, *(end for way in maze.links for end in way[:2])}:
        red, _, blue = image.getpixel(place(cell))
        assert red - blue > 100, cell  # amber, however dear the cell
    tab.keyboard.press("End")
    image = screenshot(tab)
    for cell in search.route.cells[1:-1]:
        x, y = map(int, place(cell))
        assert palette.ROUTE in {
            rgb for _, rgb in image.crop((x - 9, y - 9, x + 9, y + 9)).getcolors(999)
        }


def test_the_methods_by_hand_and_from_both_ends_tell_each_kind_of_step(show):
    maze = wayout.generate(9, 9, seed=5, loops=0.5)
    maze = maze.with_cells(maze.blocked, np.random.default_rng(2).integers(1, 9, (9, 9)) * 1.0)
    graph = maze.to_networkx()
    searches = [explore(maze, method=m) for m in ("bidirectional", "wall", "tremaux", "deadend")]
    tab = show(*searches)
    for panel, kind, words in [
        (0, "meet", "The searches meet at {}"),
        (1, "revisit", "Pass {} again"),
        (2, "turn", "Find marks at {}"),
        (2, "back", "No way on from {}"),
        (3, "fill", "Fill the dead end {}"),
    ]:
        step = next(step for step in searches[panel] if step.kind == kind)
        tab.fill("#scrubber", str(step.number))
        expect(tab.locator(".story").nth(panel)).to_contain_text(words.format(step.place))
        if panel == 2:  # the walker stands at the top of the stack
            assert tab.locator(".length").nth(2).inner_text() == str(len(step.stack) - 1)
    step = [step for step in searches[0] if step.from_goal][-1]
    tab.fill("#scrubber", str(step.number))
    expect(tab.locator(".story").first).to_contain_text(f"Visit {step.place} from the goal")
    assert float(tab.locator(".cost").first.inner_text()) == walk(graph, step.path[::-1])
    tab.keyboard.press("End")
    expect(tab.locator(".cost")).to_have_text([f"{one.route.cost:g}" for one in searches])
    seen = {rgb for _, rgb in screenshot(tab).getcolors(10**6)}
    assert seen >= {TINTS["backward"], TINTS["filled"]}


def test_a_wall_follower_that_circles_does_not_deny_the_route(show):
    tab = show(explore(np.zeros((5, 5)), (0, 0), (2, 2), "wall"))
    tab.keyboard.press("End")
    expect(tab.locator(".story")).to_contain_text("give up. There is a route")
    assert (tab.inner_text(".held"), tab.inner_text(".length")) == ("16", "–")


def test_a_reused_graph_shows_its_cost_and_the_order_of_its_visits(show):
    plain = nx.karate_club_graph()
    search = explore(wayout.Graph(plain), 0, 26)
    tab = show(search)
    tab.fill("#scrubber", "12")
    step = search[12]
    assert float(tab.inner_text(".cost")) == walk(plain, step.stack)
    turns = tab.eval_on_selector_all(
        ".turn:visible", "all => all.map((one) => [+one.textContent, +one.parentNode.dataset.spot])"
    )
    assert sorted(map(tuple, turns)) == list(enumerate(step.visited, 1))


def test_weights_keep_apart_where_edges_cross(show):
    far = "Berlin Hauptbahnhof"
    roads = {"A": {far: 3, "C": 1, "D": 2}, "C": {"D": 1, far: 1}, "D": {"Z": 5}, far: {"Z": 1}}
    points = show(explore(roads, "A", "Z")).eval_on_selector_all(
        ".edge text", "all => all.map((text) => [+text.getAttribute('x'), +text.getAttribute('y')])"
    )
    assert len(points) == 7
    assert pdist(points).min() > 20


def test_no_edge_runs_along_another_or_through_a_node(show):
    tab = show(explore(nx.complete_graph(7), 0, 6))
    middles, nodes = tab.evaluate("""() => [
      [...document.querySelectorAll(".edge path")].map((path) =>
        path.getPointAtLength(path.getTotalLength() / 2)).map(({ x, y }) => [x, y]),
      [...document.querySelectorAll(".node")].map((node) =>
        node.transform.baseVal[0].matrix).map(({ e, f }) => [e, f])]""")
    assert pdist(middles).min() > 8
    assert cdist(middles, nodes).min() > 20


@pytest.mark.parametrize("size", [(1280, 800), (390, 760)])
def test_the_names_in_a_tree_of_63_nodes_can_be_read(show, tab, size):
    tab.set_viewport_size(dict(zip(["width", "height"], size, strict=True)))
    show(explore(nx.balanced_tree(2, 5), 0, 50))
    assert tab.locator(".node text").first.bounding_box()["height"] >= 10


def test_panels_zoom_together_until_a_large_maze_can_be_read(show):
    maze = wayout.generate(300, 300, seed=1)
    tab = show(explore(maze), explore(maze))
    tab.keyboard.press("End")
    for _ in range(8):
        tab.click("#zoom-in")
    tab.mouse.move(300, 300)
    tab.mouse.down()
    tab.mouse.move(500, 400)
    tab.mouse.up()
    assert tab.inner_text("#position").startswith(
        f"Step {step_of(tab) + 1:,} of {step_of(tab) + 1:,}"
    )
    tab.wait_for_function("""() => {
      const [one, other] = [...document.querySelectorAll(".stage canvas")];
      const { data } = one.getContext("2d").getImageData(0, 0, one.width, one.height);
      const walls = data.filter((red, i) => i % 4 === 0 && red === 30).length;
      return walls > 5000 && one.toDataURL() === other.toDataURL();
    }""")
    tab.click("#fit")
    expect(tab.locator("[data-zoomed]")).to_have_count(0)


def test_a_long_route_among_tiny_cells_is_drawn(show):
    maze = wayout.generate(400, 400, seed=1)
    search = explore(maze, method="bfs")
    assert search.route.steps > 6000
    tab = show(search)
    tab.keyboard.press("End")
    image = screenshot(tab)
    for row, col in search.route.cells[100:-100:2000]:
        assert image.getpixel(on_screen(tab, (400, 400), (col + 0.5, row + 0.5))) == pytest.approx(
            palette.ROUTE, abs=70
        )


def test_the_whole_stack_can_be_scrolled_to(show):
    tab = show(explore(np.zeros((1, 200))))
    tab.keyboard.press("End")
    tab.wait_for_function("""() => {
      const list = document.querySelector("ol");
      list.scrollTop = list.scrollHeight;
      return list.lastChild.textContent === "dfs(0, 0)";
    }""")
    assert tab.locator("ol li").count() == 200


@pytest.mark.parametrize(
    ("size", "count"),
    [((1280, 800), 1), ((760, 680), 3), ((667, 320), 1), ((844, 390), 3), ((360, 700), 3)],
    ids=["desktop", "notebook", "sideways", "sideways three", "upright"],
)
def test_nothing_is_cut_off_and_the_drawing_stays_put(show, tab, size, count):
    tab.set_viewport_size(dict(zip(["width", "height"], size, strict=True)))
    maze = Maze.from_costs(np.random.default_rng(1).uniform(100, 900, (12, 120)))
    show(*(explore(maze, method=method) for method in ["astar", "dfs", "bfs"][:count]))
    before = tab.locator(".stage").first.bounding_box()
    tab.keyboard.press("End")
    assert tab.locator(".stage").first.bounding_box() == before
    assert not tab.eval_on_selector_all(
        "h2, .rule, dl, .story, ol span",
        "all => all.filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.outerHTML)",
    )
    story = tab.locator(".story").first
    expect(story).to_be_in_viewport(ratio=0.99)
    assert (
        sum(map(story.bounding_box().get, ["y", "height"]))
        <= tab.locator("footer").bounding_box()["y"]
    )


def test_in_firefox_by_mouse_keys_and_touch(firefox, tmp_path):
    maze = MAPS["round"]()
    search = explore(maze)
    Replay(search).save(tmp_path / "replay.html", step=2)
    firefox.goto((tmp_path / "replay.html").as_uri())
    firefox.wait_for("document.querySelector('#position').textContent.startsWith('Step 3 ')")
    firefox.click("#forward")
    firefox.press("Space")  # presses the button that has the focus
    firefox.press("ArrowRight")
    firefox.click("#forward", "touch")
    firefox.wait_for("document.querySelector('#scrubber').value === '6'")
    x, y = firefox.point(".stage")
    firefox.drag([(x - 20, y), (x - 60, y)], [(x + 20, y), (x + 60, y)], pointer="touch")
    firefox.wait_for("document.querySelector('.stage[data-zoomed]') !== null")
    firefox.click(".stage", "touch")  # the centre, which is the goal
    firefox.wait_for("document.querySelector('.story').textContent.endsWith('It is a goal.')")
    firefox.press("End")
    image = Image.open(io.BytesIO(firefox.screenshot())).convert("RGB")
    assert image.getpixel((x - 30, y)) != palette.PAPER
    assert {rgb for _, rgb in image.getcolors(10**6)} >= {palette.GOAL, TINTS["waiting"]}
