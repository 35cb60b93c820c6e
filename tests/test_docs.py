"""Every example in the manual and in the docstrings runs, and prints what it shows."""

import doctest
import importlib
import inspect
import os
import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import pytest

import wayout
from wayout.cli.app import app

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def run_shell(block):
    """Run each `$` line, and match the lines under it with its output, notes included or not."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "PYTHONUNBUFFERED": "1", "PYTHONUTF8": "1"}
    for line, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
        done = subprocess.run(line, shell=True, env=environment, capture_output=True, text=True)
        assert done.returncode == 0 or shown.count("error: "), done.stderr
        outputs = done.stdout, done.stderr + done.stdout, done.stdout + done.stderr
        matches = (doctest.OutputChecker().check_output(shown, got, FLAGS) for got in outputs)
        assert not shown or any(matches), f"$ {line}\n{outputs[1]}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_on_a_page(command, page):
    names = {"__name__": "__main__"}
    for kind, block in re.findall(r"^```(\w*)\n(.*?)^```", page.read_text("utf-8"), re.M | re.S):
        assert kind != "python", "write it as pycon, so that it is checked"
        if kind == "console" and sys.platform != "win32":
            run_shell(block)
        elif kind == "pycon":
            test = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
            assert not doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed
            names = test.globs


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_on_a_page(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]


def api_entries(section=""):
    """What stands in backticks in api.md, or in the first column of one section's tables."""
    text = (ROOT / "docs/api.md").read_text("utf-8")
    if section:
        rows = text.split(f"## {section}\n")[1].split("\n## ")[0]
        text = " ".join(re.findall(r"^\| (`.*?) \|", rows, re.MULTILINE))
    return re.findall(r"`([^`\n]+)`", text)


def test_the_api_page_has_every_public_name():
    assert set(wayout.__all__) <= {entry.split("(")[0] for entry in api_entries()}


@pytest.mark.parametrize("section", ["Functions", "Maze", "Solver", "Route"])
def test_the_api_page_has_the_real_parameters(section):
    assert api_entries(section)
    for entry in api_entries(section):
        name, is_call, shown = entry.removesuffix(")").partition("(")
        name = name.split(".")[-1]
        owner = wayout if section in ("Functions", name) else getattr(wayout, section)
        if is_call or section != "Functions":
            found = getattr(owner, name)
        if is_call:
            real = inspect.signature(found).parameters
            names = re.findall(r"(?:^|, )\**(\w+)", shown)
            assert names == [name for name in real if name != "self"], entry


def test_the_command_line_page_has_every_command():
    page = (ROOT / "docs/command-line.md").read_text("utf-8")
    table = page.split("| Command |")[1].split("\n\n")[0]
    assert set(re.findall(r"^\| `(\w+)", table, re.MULTILINE)) == set(app.commands)


def test_the_docstrings():
    names = [found.name for found in pkgutil.walk_packages(wayout.__path__, "wayout.")]
    modules = [importlib.import_module(name) for name in names if not name.endswith("__main__")]
    results = [doctest.testmod(module, optionflags=FLAGS) for module in modules]
    assert sum(result.attempted for result in results)
    assert not sum(result.failed for result in results)
