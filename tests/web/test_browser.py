"""The page in Chromium and in Firefox, with mouse, keyboard and touch."""

import io
import json
import threading

import numpy as np
import pytest
from PIL import Image

import wayout
from wayout.drawing import palette
from wayout.web import api
from wayout.web.document import Document
from wayout.web.opening import Opener
from wayout.web.server import listen

MARKUP = "<img src=x onerror=document.title=1>"
FIELD = "......./.S...G./......./......./......."

_IDLE = "document.querySelector('main').ariaBusy === 'false'"
_TRANSFER = """(() => {{
  const data = new DataTransfer();
  data.items.add(new File([Uint8Array.from({bytes})], {name}));
  const event = new Event("{kind}", {{ bubbles: true }});
  document.body.dispatchEvent(Object.assign(event, {{ dataTransfer: data, clipboardData: data }}));
}})()"""


class ChromiumTab:
    """A Playwright page with the methods of the Firefox tab."""

    def __init__(self, page):
        self.page, self.protocol = page, page.context.new_cdp_session(page)
        self.goto, self.evaluate, self.screenshot = page.goto, page.evaluate, page.screenshot
        self.text = page.text_content

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def wait_for(self, expression):
        self.page.wait_for_function(f"() => {expression}")

    def point(self, selector):
        box = self.page.locator(selector).first.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click(self, selector, pointer="mouse"):
        self.drag([self.point(selector)], pointer=pointer)

    def drag(self, *strokes, pointer="mouse"):
        if pointer == "touch":
            for number, points in enumerate([*zip(*strokes, strict=True), ()]):
                kind = "touchStart" if number == 0 else "touchMove" if points else "touchEnd"
                touches = [{"x": x, "y": y, "id": at} for at, (x, y) in enumerate(points)]
                self.protocol.send(
                    "Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches}
                )
            return
        for number, point in enumerate(strokes[0]):
            self.page.mouse.move(*point)
            if number == 0:
                self.page.mouse.down()
        self.page.mouse.up()

    def press(self, *keys):
        self.page.keyboard.press("+".join(keys))


class User:
    """Someone at a tab. Each action waits until the page has caught up with it."""

    def __init__(self, tab, address):
        self.tab, self.address = tab, address
        self.load()

    def load(self):
        self.tab.goto(self.address)
        self.settle()

    def settle(self):
        self.tab.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        self.tab.wait_for(_IDLE)

    def click(self, selector, pointer="mouse"):
        self.tab.click(selector, pointer)
        self.settle()

    def drag(self, *cells, pointer="mouse"):
        self.tab.drag(self.points(*cells), pointer=pointer)
        self.settle()

    def press(self, *chords):
        for chord in chords:
            self.tab.press(*chord.split("+"))
        self.settle()

    def give(self, kind, name, data):
        """Drop or paste a file, which no browser lets a test do from the desktop."""
        self.tab.evaluate(_TRANSFER.format(kind=kind, name=json.dumps(name), bytes=list(data)))
        self.settle()

    def points(self, *cells):
        """Where cells of FIELD lie in the window, judged from where its ends first were."""
        if not hasattr(self, "ends"):
            self.ends = np.array([self.tab.point(".end.start"), self.tab.point(".end.goal")])
        pitch = (self.ends[1, 0] - self.ends[0, 0]) / 4
        return [tuple((self.ends[0] + (np.flip(cell) - 1) * pitch).tolist()) for cell in cells]

    def colour_at(self, cell):
        image = Image.open(io.BytesIO(self.tab.screenshot())).convert("RGB")
        return image.getpixel(tuple(map(int, self.points(cell)[0])))

    @property
    def result(self):
        return self.tab.text("#result")

    def count(self, selector):
        return self.tab.evaluate(f"document.querySelectorAll({json.dumps(selector)}).length")


@pytest.fixture
def address():
    server, address = listen(Document.of(wayout.parse(FIELD.replace("/", "\n")), "field"), Opener())
    thread = threading.Thread(target=server.serve_forever, args=[0.02])
    thread.start()
    yield address
    server.shutdown()
    thread.join()


@pytest.fixture
def chromium_user(chromium, address):
    """Errors in scripts, and requests for anything but the page's own files, fail the test."""
    page = chromium.new_page(viewport={"width": 1000, "height": 700}, has_touch=True)
    faults, requests = [], []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda note: "Security Policy" in note.text and faults.append(note.text))
    page.on("request", lambda request: requests.append(request.url))
    yield User(ChromiumTab(page), address)
    page.close()
    assert not faults
    assert all(url.startswith((address, "data:", "blob:")) for url in requests)


@pytest.fixture(params=["chromium", "firefox"])
def user(request, address):
    if request.param == "chromium":
        return request.getfixturevalue("chromium_user")
    return User(request.getfixturevalue("firefox"), address)


def test_the_mouse_draws_and_drags_and_a_reload_loses_nothing(user):
    assert user.result == "4 steps"
    user.drag((0, 3), (3, 3))
    assert user.result == "10 steps"
    assert max(user.colour_at((2, 3))) < 80
    assert user.colour_at((4, 3)) == palette.ROUTE
    user.drag((4, 3))
    assert user.result == "No route"
    user.drag((1, 3))  # a click on a wall takes it away
    assert user.result == "4 steps"
    user.drag((1, 5), (2, 5), (4, 6))
    assert user.result == "8 steps"
    user.load()
    assert user.result == "8 steps"
    user.click("#undo")
    assert user.result == "4 steps"
    user.click("#undo")
    assert user.result == "No route"
    user.click("#redo")
    assert user.result == "4 steps"


def test_the_keyboard_does_the_same(user, monkeypatch):
    monkeypatch.setattr(api, "_MOST_AT_ONCE", 0)  # and each route is asked for, as in a large maze
    user.press("ArrowRight", "ArrowUp", "Shift+ArrowDown", "Shift+ArrowDown")
    assert user.result == "8 steps"
    user.press("Control+z")
    assert user.result == "4 steps"
    user.press("5", "ArrowDown", "Enter")
    assert user.result == "3 steps"
    user.press("3", "Space")
    assert user.tab.text("#detail").startswith("cost 7 ")


def test_one_finger_draws_and_two_zoom(user):
    user.tab.resize(390, 760)
    user.settle()
    user.drag((0, 3), (1, 3), (2, 3), pointer="touch")
    assert user.result == "8 steps"
    user.click("[value=start]", "touch")
    user.drag((0, 4), pointer="touch")
    assert user.result == "2 steps"
    user.click("[value=wall]", "touch")
    left, right = user.points((3, 2), (3, 1), (3, 0)), user.points((3, 4), (3, 5), (3, 6))
    user.tab.drag(left, right, pointer="touch")
    user.settle()
    assert user.count("#stage[data-zoomed]")
    user.click("#undo", "touch")  # the pinch drew nothing, so this takes back the start
    assert user.result == "8 steps"
    assert user.tab.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_files_are_dropped_and_pasted_and_their_text_stays_text(user):
    user.give("drop", MARKUP, b"S.G")
    assert (user.result, user.tab.text("#name")) == ("2 steps", MARKUP)
    user.give("paste", "bad", f"image: {MARKUP}\nresolution: 1\norigin: [0, 0, 0]\n".encode()
              + b"free_thresh: 0.2\noccupied_thresh: 0.6")  # fmt: skip
    assert MARKUP in user.tab.text("#alert p")
    assert (user.result, user.count("img[src=x]")) == ("2 steps", 0)


def test_a_generated_maze_is_replayed_side_by_side(user):
    user.click("[data-opens=making]")
    user.click("#making [value=square]")
    user.click("#making .primary")
    assert (user.tab.text("#size"), user.count("dialog[open]")) == ("15×25", 0)
    user.click("#watch")
    frame = "document.querySelector('iframe').contentDocument"
    panels = f"{frame}.querySelectorAll('section').length"
    user.tab.wait_for(f"{panels} === 2")
    user.tab.wait_for(f"{frame}.getElementById('scrubber').value > 0")  # it plays by itself
    user.click("#watching [value=dfs]")
    user.tab.wait_for(f"{panels} === 3")


def test_a_picture_in_doubt_offers_its_candidates(chromium_user, tmp_path):
    user, page = chromium_user, chromium_user.tab.page
    tiles = np.array(wayout.generate(7, 7, seed=4)) == 1
    tiles[0, 1] = tiles[-1, -2] = tiles[7, 0] = tiles[5, -1] = False
    ink = np.pad(np.kron(tiles, np.ones((14, 14), bool)), 40)
    Image.fromarray(~ink).save(tmp_path / "doors.png")
    with page.expect_file_chooser() as chooser:
        user.click("#open")
    chooser.value.set_files(tmp_path / "doors.png")
    page.wait_for_selector(".candidate")
    user.settle()
    assert (user.result, user.count(".candidate")) == ("Click the start", 4)
    assert page.is_checked("#understood")
    user.click(".candidate")
    assert user.result == "Click the goal"
    user.click(".candidate")
    assert user.result.endswith("steps")

    user.press("Control+s")
    with page.expect_download() as download:
        user.click("#saving [value=png]")
    assert download.value.suggested_filename == "doors-solved.png"
    saved = np.asarray(Image.open(download.value.path()).convert("RGB"))
    assert saved.shape[:2] == ink.shape
    assert (saved == palette.ROUTE).all(axis=2).any()


def test_a_doubted_place_is_ringed_until_the_walls_are_trusted(chromium_user):
    user, file = chromium_user, io.BytesIO()
    image = wayout.draw(wayout.generate(8, 8, seed=3))
    image.paste((120, 120, 120), (0, image.height // 2 + 12, image.width, image.height // 2 + 16))
    image.save(file, "PNG")
    user.give("drop", "crossed.png", file.getvalue())
    assert (user.result, user.count("#doubt:not([hidden])")) == ("Not sure", 1)
    assert abs(user.tab.point("#doubt")[1] - user.tab.point("#stage")[1]) < 60  # on the grey line
    user.click("#trust")
    assert (user.result, user.count("#doubt:not([hidden])")) == ("No route", 0)


def test_typed_text_is_refused_in_place_and_kept(chromium_user):
    user, page = chromium_user, chromium_user.tab.page
    user.click("[data-opens=typing]")
    page.fill("textarea", "1,9,3\n4,7,2")
    user.click("#typing .primary")
    assert "--costs" in user.tab.text("#typing .error")
    user.load()
    assert (user.result, page.input_value("textarea")) == ("4 steps", "1,9,3\n4,7,2")
    user.click("#noted button")
    page.check("[name=costs]")
    user.click("#reading .primary")
    assert user.tab.text("#detail").startswith("cost 13 ")


def test_every_kind_of_maze_is_drawn_in_light_and_dark(chromium_user):
    user, page = chromium_user, chromium_user.tab.page
    page.select_option("#method", "dijkstra")
    mazes = [wayout.generate(4, tiling=tiling, seed=1) for tiling in ("hex", "triangle", "round")]
    mazes.append(wayout.Maze.from_walls((2, 2, 2), [], np.full((2, 2, 2), 3), tiling="cube"))
    mazes.append(wayout.Maze([[0, 1, 0]]).with_links([((0, 0), (0, 2))]))
    for maze in mazes:
        user.give("drop", "maze", wayout.dumps(maze, format="json").encode())
        assert user.result.startswith(f"{wayout.solve(maze).steps} step")
        pixels = np.asarray(Image.open(io.BytesIO(user.tab.screenshot())).convert("RGB"))
        assert (pixels[100:600, 100:] == (43, 49, 60)).all(axis=2).any()  # a wall
    page.emulate_media(color_scheme="dark")
    user.give("drop", "graph", wayout.dumps({"a": {"b": 2}}, format="json").encode())
    assert (user.result, user.count(".paints :disabled")) == ("Click the start", 3)
    for x in (200, 900):
        user.tab.drag([(x, 350)])
        user.settle()
    assert user.result == "1 step"
