"""Real browsers, as fixtures: `chromium` through Playwright, and a `firefox` tab.

Playwright needs its own build of Firefox, so the installed one is driven by WebDriver BiDi.
"""

import base64
import itertools
import json
import os
import shutil
import subprocess
import time

import pytest

_PATIENCE = 30  # seconds
_KEYS = {
    "Tab": "\ue004", "Enter": "\ue007", "Shift": "\ue008", "Control": "\ue009", "Space": " ",
    "End": "\ue010", "Home": "\ue011", "ArrowLeft": "\ue012", "ArrowUp": "\ue013",
    "ArrowRight": "\ue014", "ArrowDown": "\ue015",
}  # fmt: skip


def _program(*names):
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        give_up = pytest.fail if os.environ.get("WAYOUT_REQUIRE_BROWSER") else pytest.skip
        give_up(f"the tests of pages need {names[0]} on PATH")
    return program


@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import sync_playwright

    program = _program("chromium", "chromium-browser")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def firefox_session(tmp_path_factory):
    from websockets.sync.client import connect

    program, profile = _program("firefox", "firefox-esr"), tmp_path_factory.mktemp("firefox")
    # Without names to look up, Firefox asks its maker's servers for nothing.
    (profile / "user.js").write_text('user_pref("network.dns.disabled", true);')
    command = [program, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            notice = profile / "WebDriverBiDiServer.json"
            address = json.loads(_eventually(lambda: notice.exists() and notice.read_text()))
            url = "ws://{ws_host}:{ws_port}/session".format(**address)
            with connect(url, max_size=None, proxy=None) as socket:
                yield Session(socket)
        finally:
            process.terminate()


@pytest.fixture
def firefox(firefox_session):
    """A tab of 1280×800 pixels. An error in one of its scripts fails the test."""
    tab = FirefoxTab(firefox_session)
    tab.resize(1280, 800)
    yield tab
    tab.send("browsingContext.close")
    errors, firefox_session.errors = firefox_session.errors, []
    assert not errors


class Session:
    def __init__(self, socket):
        self._socket, self._numbers, self.errors = socket, itertools.count(), []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])

    def send(self, method, **params):
        self._socket.send(
            json.dumps({"id": next(self._numbers), "method": method, "params": params})
        )
        while (answer := json.loads(self._socket.recv(_PATIENCE)))["type"] == "event":
            if (answer["params"]["type"], answer["params"]["level"]) == ("javascript", "error"):
                self.errors.append(answer["params"]["text"])
        assert answer["type"] == "success", answer
        return answer["result"]


class FirefoxTab:
    """Points are (x, y) in the window. A `pointer` is "mouse" or "touch"."""

    def __init__(self, session):
        self.session = session
        self.context = session.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        return self.session.send(method, context=self.context, **params)

    def goto(self, url):
        self.send("browsingContext.navigate", url=url, wait="complete")

    def resize(self, width, height):
        self.send("browsingContext.setViewport", viewport={"width": width, "height": height})

    def screenshot(self):
        return base64.b64decode(self.send("browsingContext.captureScreenshot")["data"])

    def evaluate(self, expression):
        """The value of some JavaScript, as far as JSON holds it."""
        outcome = self.session.send(
            "script.evaluate",
            expression=f"(async () => JSON.stringify((await ({expression})) ?? null))()",
            target={"context": self.context},
            awaitPromise=True,
        )
        assert outcome["type"] == "success", outcome["exceptionDetails"]["text"]
        return json.loads(outcome["result"]["value"])

    def wait_for(self, expression):
        return _eventually(lambda: self.evaluate(expression))

    def text(self, selector):
        return self.evaluate(f"{_element(selector)}.textContent")

    def point(self, selector, across=0.5, down=0.5):
        """The point this far through an element."""
        box = self.evaluate(f"{_element(selector)}.getBoundingClientRect()")
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def click(self, selector, pointer="mouse"):
        self.drag([self.point(selector)], pointer=pointer)

    def drag(self, *strokes, pointer="mouse"):
        """Press at the first point of each stroke, and let go at its last. Two make a pinch."""
        sources = []
        for number, stroke in enumerate(strokes):
            first, *rest = (
                {"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in stroke
            )
            down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
            source = {"type": "pointer", "id": f"{pointer}{number}"}
            source["parameters"] = {"pointerType": pointer}
            sources.append(source | {"actions": [first, down, *rest, up]})
        self.send("input.performActions", actions=sources)

    def wheel(self, point, distance):
        x, y = map(round, point)
        turn = {"type": "scroll", "x": x, "y": y, "deltaX": 0, "deltaY": distance}
        self.send("input.performActions", actions=[{"type": "wheel", "id": "w", "actions": [turn]}])

    def press(self, *keys):
        """Press some keys together, such as "Control" and "z"."""
        values = [_KEYS.get(key, key) for key in keys]
        presses = [{"type": "keyDown", "value": value} for value in values]
        presses += [{"type": "keyUp", "value": value} for value in reversed(values)]
        self.send("input.performActions", actions=[{"type": "key", "id": "k", "actions": presses}])


def _element(selector):
    return f"document.querySelector({json.dumps(selector)})"


def _eventually(look):
    deadline = time.monotonic() + _PATIENCE
    while not (found := look()):
        assert time.monotonic() < deadline, "Firefox did not get there in time"
        time.sleep(0.05)
    return found
