"""The two modes of a kernel agree, and compiling survives its surroundings."""

import itertools
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
import zipfile
from pathlib import Path

import numpy as np
import pytest
from reference import random_case

import wayout
from wayout import kernels
from wayout.kernels import primitives, running

SOLVE = """
import logging, numpy, wayout
logging.basicConfig(level="INFO")
print(wayout.solve(numpy.zeros((60, 60)), method="dfs").steps)
"""


def python(code, **variables):
    return subprocess.Popen(
        [sys.executable, "-c", code],
        env=os.environ | {"WAYOUT_KERNELS": "compiled"} | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


@pytest.mark.parametrize("method", ["auto", "dfs", "bfs", "dijkstra", "astar"])
def test_both_modes_find_the_very_same_route(method, monkeypatch):
    def routes(mode):
        monkeypatch.setattr(running, "_mode", mode)
        rng = np.random.default_rng(1)
        for side in [12] * 60 + [70] * 3:
            case = random_case(rng, side)
            route = wayout.solve(case.maze, *case.cells(rng, 2), method, **case.rules)
            yield route, route and route.explored

    assert list(routes("interpreted")) == list(routes("compiled"))


def test_a_large_job_compiles_once_and_later_loads_without_numba(tmp_path):
    code = """
import sys, numpy, wayout
wayout.solve(numpy.zeros((20, 20)))
print("llvmlite" in sys.modules)
wayout.solve(numpy.zeros((1000, 1000)))
print("numba" in sys.modules)
"""
    for needs_numba in ("True", "False"):
        process = python(code, WAYOUT_KERNELS="", NUMBA_CACHE_DIR=str(tmp_path))
        assert process.communicate()[0].split() == ["False", needs_numba]


def test_a_small_job_never_waits_for_the_compiler(tmp_path):
    code = """
import threading, wayout
from wayout.kernels import machine_code, running
running._demand = 100
with machine_code._compiling:  # as if the compiler took for ever
    print(wayout.solve([[0, 0], [0, 0]], method="dfs").steps)
for thread in set(threading.enumerate()) - {threading.current_thread()}:
    thread.join()
del running._interpret
print(wayout.solve([[0, 0], [0, 0]], method="dfs").steps)
"""
    assert python(code, WAYOUT_KERNELS="", NUMBA_CACHE_DIR=str(tmp_path)).communicate() == (
        "2\n2\n",
        "",
    )


def test_every_kind_of_argument_and_result(compiled):
    @kernels.kernel
    def mixed(pair, table, extra, flag, count) -> tuple[int, float, bool]:
        return pair[0] + table[1, 0] * count, pair[1] / 2, flag and not len(extra)

    table, none = np.arange(4).reshape(2, 2), kernels.absent(np.uint8)
    assert mixed(1, (1, 3.0), table, none, True, kernels.fixed(2)) == (5, 1.5, True)
    assert mixed(1, (1, 3.0), table, none, False, kernels.fixed(2)) == (5, 1.5, False)
    assert mixed(1, (1, 3.0), table, np.ones(1, np.uint8), True, kernels.fixed(2)) == (
        5,
        1.5,
        False,
    )
    assert mixed(1, (np.int8(1), 3), table.astype(np.uint8), none, True, 3) == (7, 1.5, True)
    with pytest.raises(TypeError, match="contiguous"):
        mixed(1, (1, 3.0), table.T, none, True, kernels.fixed(2))


def test_slices_are_as_in_python(compiled):
    @kernels.kernel
    def total(numbers, low, high) -> tuple[int, int, int]:
        found, part = 0, numbers[low:high]
        for i in range(len(part)):
            found += part[i]
        return found, len(numbers[low:]), len(numbers[:high])

    numbers = 2 ** np.arange(4)
    for low, high in itertools.product(range(-6, 7), repeat=2):
        expected = numbers[low:high].sum(), len(numbers[low:]), len(numbers[:high])
        assert total(1, numbers, low, high) == expected


@pytest.mark.parametrize(("index", "output"), [(-3, "0\n"), (3, ""), (-4, "")])
@pytest.mark.parametrize("array", ["items", "TABLE"])
def test_a_bounds_check_ends_the_process(index, output, array):
    code = f"""
import numpy, wayout.kernels
TABLE = numpy.arange(3)
def item(items, at) -> int:
    return {array}[at]
print(wayout.kernels.kernel(item)(1, TABLE, {index}))
"""
    assert python(code, NUMBA_BOUNDSCHECK="1").communicate() == (output, "")


@pytest.mark.skipif("NUMBA_BOUNDSCHECK" in os.environ, reason="then such a kernel aborts")
def test_a_kernel_that_needs_the_runtime_of_numba_is_refused(compiled):
    @kernels.kernel
    def checked(number) -> int:
        if number < 0:
            raise ValueError
        return number

    with pytest.raises(TypeError, match="must run without Numba"):
        checked(1, 1)


def test_an_item_is_stored_as_numpy_would_store_it(compiled):
    @kernels.kernel
    def copy(source, target):
        for i in range(len(source)):
            target[-1 - i] = source[i]

    kinds = [(np.bool_, np.int64), (np.int8, np.float64), (np.int8, np.uint32)]
    for old, new in [*kinds, (np.uint8, np.int64), (np.int64, np.bool_), (np.int64, np.uint8)]:
        source, target = np.array([0, 1, 2, -3, 256]).astype(old), np.empty(5, new)
        copy(1, source, target)
        assert target[::-1].tolist() == source.astype(new).tolist()


def test_two_processes_compile_at_once_and_a_third_need_not(tmp_path):
    first, second = (python(SOLVE, NUMBA_CACHE_DIR=str(tmp_path)) for _ in range(2))
    outputs = [first.communicate(), second.communicate()]
    assert [out for out, _ in outputs] == ["118\n"] * 2
    assert any("compiling for this machine" in err for _, err in outputs)
    assert python(SOLVE, NUMBA_CACHE_DIR=str(tmp_path)).communicate() == ("118\n", "")


def test_an_edit_to_a_helper_in_another_file_is_not_missed(tmp_path):
    (tmp_path / "outer.py").write_text(
        "from wayout.kernels import kernel\nfrom inner import answer\n"
        "@kernel\ndef ask() -> int:\n    return answer()\n"
    )
    for answer in ("1", "22"):
        (tmp_path / "inner.py").write_text(
            f"from wayout.kernels import helper\n@helper\ndef answer():\n    return {answer}\n"
        )
        code = f"import sys; sys.path.append({str(tmp_path)!r}); import outer; print(outer.ask(1))"
        asking = python(code)
        assert asking.communicate()[0] == f"{answer}\n"


def test_no_writable_cache(tmp_path):
    # A file in the place of each cache folder stops even root.
    package = shutil.copytree(
        Path(wayout.__file__).parent, tmp_path / "wayout", ignore=lambda *_: ["__pycache__"]
    )
    for folder in [package, *(path for path in package.rglob("*") if path.is_dir())]:
        (folder / "__pycache__").touch()
    nowhere = str(package / "__pycache__" / "home")
    variables = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"), nowhere)
    out, err = python(SOLVE, PYTHONPATH=str(tmp_path), **variables).communicate()
    assert out == "118\n", err
    assert not list(tmp_path.rglob("*.kernel"))


def test_a_damaged_cache_is_made_anew(tmp_path):
    python(SOLVE, NUMBA_CACHE_DIR=str(tmp_path)).communicate()
    files = sorted(tmp_path.rglob("*.kernel"))
    for number, file in enumerate(files):
        data = file.read_bytes()
        file.write_bytes([b"", data[:-9], data[:50] + b"damage" + data[56:]][number % 3])
    assert len(files) >= 3
    assert python(SOLVE, NUMBA_CACHE_DIR=str(tmp_path)).communicate()[0] == "118\n"
    assert python(SOLVE, NUMBA_CACHE_DIR=str(tmp_path)).communicate() == ("118\n", "")


def test_with_numba_switched_off(tmp_path):
    process = python(SOLVE, NUMBA_CACHE_DIR=str(tmp_path), NUMBA_DISABLE_JIT="1")
    assert process.communicate() == ("118\n", "")


def test_from_a_zip(tmp_path):
    package = Path(wayout.__file__).parent
    with zipfile.ZipFile(tmp_path / "wayout.zip", "w") as archive:
        for file in package.rglob("*.py"):
            archive.write(file, file.relative_to(package.parent))
    code = SOLVE + "print('.zip' in wayout.__file__)"
    variables = {"NUMBA_CACHE_DIR": "", "XDG_CACHE_HOME": str(tmp_path)}
    process = python(code, PYTHONPATH=str(tmp_path / "wayout.zip"), **variables)
    assert process.communicate()[0] == "118\nTrue\n"
    assert list(tmp_path.rglob("*.kernel"))


def test_a_kernel_stops_when_another_thread_asks(each_mode):
    @kernels.kernel
    def endless():
        turn = 0
        while not kernels.stop_asked(turn):
            turn += 1

    stop = threading.Event()
    with pytest.raises(primitives.StoppedError), kernels.stoppable(stop):  # noqa: PT012
        threading.Timer(0.05, stop.set).start()
        endless(10**9)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize(
    "call",
    [
        'wayout.solve(maze, method="dijkstra")',
        'wayout.solve_many(maze, [((0, 0), (3999, 3999))] * 500, "dijkstra", threads=2)',
    ],
)
def test_ctrl_c_ends_a_long_search_and_leaves_the_maze_sound_and_no_thread(call):
    code = f"""
import numpy, signal, threading, wayout
signal.signal(signal.SIGINT, signal.default_int_handler)
maze = wayout.Maze.from_costs(numpy.random.default_rng(1).integers(1, 9, (4000, 4000)))
before = wayout.solve(maze, (0, 0), (30, 30), "dijkstra")
print("ready", flush=True)
try:
    {call}
except KeyboardInterrupt:
    print("cut short", threading.active_count(), flush=True)
print(wayout.solve(maze, (0, 0), (30, 30), "dijkstra") == before)
"""
    process = python(code)
    assert process.stdout.readline() == "ready\n"
    time.sleep(0.2)
    process.send_signal(signal.SIGINT)
    assert process.communicate() == ("cut short 1\nTrue\n", "")
    assert process.returncode == 0
