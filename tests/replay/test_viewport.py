"""Zoom and pan, in Firefox, by mouse, wheel, touch and keys."""

from importlib.resources import files

import pytest

_PAGE = """<!doctype html><body style="margin: 0"><div style="width: 400px; height: 400px"></div>
<script>%s
let clicks = 0;
const stage = document.querySelector("div");
const viewport = new Viewport(stage, () => {}, { padding: 0 });
viewport.show([100, 100]);
stage.addEventListener("click", () => clicks++);
addEventListener("keydown", ({ key }) => viewport.press(key));
</script>"""


@pytest.fixture
def bounds(firefox, tmp_path):
    script = (files("wayout.replay") / "web" / "viewport.js").read_text("utf-8")
    (tmp_path / "page.html").write_text(_PAGE % script, "utf-8")
    firefox.goto((tmp_path / "page.html").as_uri())
    firefox.wait_for("viewport.width")
    return lambda: pytest.approx(firefox.evaluate("viewport.bounds"), abs=0.01)


def test_the_wheel_zooms_about_the_pointer_and_a_drag_is_no_click(firefox, bounds):
    firefox.wheel((80, 320), -300)
    firefox.wait_for("viewport.zoom > 1")
    assert bounds() == [10, 40, 60, 90]
    firefox.drag([(200, 200), (180, 200), (120, 240)])
    assert (bounds(), firefox.evaluate("clicks")) == ([20, 35, 70, 85], 0)
    firefox.drag([(200, 200), (202, 200)])
    assert (bounds(), firefox.evaluate("clicks")) == ([20, 35, 70, 85], 1)
    firefox.drag([(10, 10), (300, 300), (900, 700)])
    assert bounds() == [0, 0, 50, 50]


def test_two_fingers_zoom_and_one_pans(firefox, bounds):
    firefox.drag([(150, 200), (100, 200)], [(250, 200), (300, 200)], pointer="touch")
    assert bounds() == [25, 25, 75, 75]
    firefox.drag([(200, 200), (200, 160), (200, 120)], pointer="touch")
    assert bounds() == [25, 35, 75, 85]


def test_keys(firefox, bounds):
    for key in "iioid":
        firefox.press(key)
    assert firefox.evaluate("[viewport.zoom, viewport.centre[0] > 55]") == [
        pytest.approx(2.56),
        True,
    ]
    firefox.press("0")
    assert bounds() == [0, 0, 100, 100]
