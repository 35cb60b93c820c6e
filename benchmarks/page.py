"""From a click on the page of `wayout open` to the frame that shows the new route, in Chromium."""

import io
import shutil
import statistics
import threading
from collections.abc import Iterator

import networkx as nx
import numpy as np
from harness import Row
from playwright.sync_api import Page, sync_playwright

import wayout
from wayout.web.document import Document
from wayout.web.opening import Opener
from wayout.web.server import listen

SIDE, CLICKS, WARM_UP = 500, 21, 3
LIMIT = 0.05  # seconds

# The result's text is written just after the route is drawn, and the frame follows.
_START_CLOCK = """() => { window.lag = new Promise((done) => {
  addEventListener("pointerdown", ({ timeStamp }) => {
    const watcher = new MutationObserver(() => {
      watcher.disconnect();
      requestAnimationFrame(() => setTimeout(() => done(performance.now() - timeStamp)));
    });
    watcher.observe(document.getElementById("result"), { childList: true });
  }, { once: true, capture: true });
}) }"""


def rows() -> Iterator[Row]:
    rng = np.random.default_rng(1)
    walls = rng.random((SIDE, SIDE)) < 0.2
    walls[:3, :3] = walls[-3:, -3:] = False
    terrain = wayout.Maze.from_costs(rng.integers(1, 10, (SIDE, SIDE)))
    jobs = [
        ("scattered walls, a wall is drawn", wayout.Maze(walls), "wall"),
        ("costs, a cost is painted", terrain, "cost"),
        ("thin walls, a wall is erased", wayout.generate(SIDE, SIDE, seed=1), "erase"),
        ("thin walls, the goal is moved", wayout.generate(SIDE, SIDE, seed=1), "goal"),
        ("hexagons, a wall is erased", wayout.generate(SIDE, SIDE, seed=1, tiling="hex"), "erase"),
    ]
    with sync_playwright() as playwright:
        # Where there is no GPU, Chromium would otherwise emulate one, which is slower than none.
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-gpu"]
        )
        for job, maze, tool in jobs:
            server, address = listen(Document.of(maze, job), Opener())
            threading.Thread(target=server.serve_forever, daemon=True).start()
            with browser.new_page(viewport={"width": 1280, "height": 800}) as tab:
                tab.goto(address)
                lag = median_lag(tab, tool, rng)
                check(tab, address)
            server.shutdown()
            yield Row(f"{SIDE}×{SIDE}, {job}", lag, "the limit", LIMIT, 1)


def median_lag(tab: Page, tool: str, rng: np.random.Generator) -> float:
    tab.wait_for_selector("[data-outcome=found]")
    tab.check(f"[value={tool}]")
    lags = []
    for x, y in rng.uniform((450, 200), (900, 650), (WARM_UP + CLICKS, 2)).tolist():
        tab.mouse.move(x, y)
        tab.evaluate(_START_CLOCK)
        tab.mouse.down()
        lags.append(tab.evaluate("window.lag") / 1000)
        tab.mouse.up()
        tab.wait_for_selector("main[aria-busy=false]")
    return statistics.median(lags[WARM_UP:])


def check(tab: Page, address: str) -> None:
    """The page's last route is as cheap as NetworkX's, in the maze that the page saves."""
    maze = wayout.read(io.BytesIO(tab.request.get(f"{address}save?format=json").body()))
    cheapest = nx.dijkstra_path_length(maze.to_networkx(), maze.start, maze.goals[0])
    assert f"{cheapest:,.0f} " in tab.text_content("#outcome")
