"""Whatever goes wrong, the command ends with one clear line and the right status."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import wayout
from wayout.cli.app import app

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
WAYOUT = f'"{sys.executable}" -m wayout'
READERS = ["solve", "routes", "explore", "distances", "convert -o out.txt"]


def shell(line, **variables):
    return subprocess.run(
        line.replace("wayout", WAYOUT),
        shell=True,
        capture_output=True,
        text=True,
        env=os.environ | variables,
    )


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize("name", ["missing", "empty", "binary", "cut.png", "cut.npy", "examples"])
def test_files_that_hold_no_maze(command, reader, name):
    Path("empty").touch()
    Path("binary").write_bytes(bytes(range(256)) * 9)
    for cut in map(Path, ("cut.png", "cut.npy")):
        wayout.write(wayout.generate(9, 9, seed=1), cut)
        cut.write_bytes(cut.read_bytes()[:200])
    status, out, err = command(f"{reader} {name}")
    assert (status, out, len(err.splitlines())) == (2, "", 1)
    assert err.startswith("error: ")
    assert not Path("out.txt").exists()


@pytest.mark.parametrize("writer", ["solve", "convert", "distances", "explore"])
def test_the_input_is_never_written_over(command, writer):
    wayout.write(wayout.generate(3, 3, seed=1), "maze.gif")
    before = Path("maze.gif").read_bytes()
    status, _, err = command(f"{writer} maze.gif -o examples/../maze.gif")
    assert (status, Path("maze.gif").read_bytes()) == (2, before)
    assert "is the input" in err


@pytest.mark.parametrize("output", ["nowhere/out.png", "examples/maze.txt/out.png", "folder.png"])
def test_an_unwritable_output(command, output):
    Path("folder.png").mkdir()
    status, _, err = command(f"solve examples/maze.txt -o {output}")
    assert status == 2
    assert err.splitlines()[-1].startswith("error: cannot write")


def test_a_file_name_stays_text(command):
    err = command("solve '\x1b[2Jgone\t'")[2]
    assert "\\x1b[2Jgone\\t" in err


@pytest.mark.parametrize(
    ("error", "status", "words"),
    [(KeyboardInterrupt, 130, ""), (MemoryError, 2, "out of memory"), (KeyError, 70, "report it")],
)
def test_exit_status_1_is_kept_for_no_route(command, monkeypatch, error, status, words):
    def fail(*args, **kwargs):
        raise error

    monkeypatch.setattr(wayout, "solve", fail)
    outcome = command("solve examples/maze.txt")
    assert outcome[0] == status
    assert words in outcome[2]


@posix
def test_a_closed_pipe_ends_quietly(command):
    reader, writer = os.pipe()
    os.close(reader)
    arguments = [sys.executable, "-m", "wayout", "generate", "5x5", "--seed", "1"]
    done = subprocess.run(arguments, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (-signal.SIGPIPE, b"")


@posix
def test_closed_and_full_streams(command):
    assert shell("wayout solve examples/maze.txt >&- 2>&-").returncode == 0
    assert "standard input is closed" in shell("wayout solve - <&-").stderr
    assert "is the input" in shell("wayout solve - -o examples/maze.txt < examples/maze.txt").stderr
    if Path("/dev/full").exists():
        done = shell("wayout solve examples/maze.txt > /dev/full")
        assert done.returncode == 2
        assert done.stderr.splitlines()[-1].startswith("error: cannot write")


@posix
@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
def test_generate_pipes_into_solve(encoding):
    done = shell("wayout generate 6x9 --seed 4 | wayout solve -", PYTHONIOENCODING=encoding)
    steps = wayout.solve(wayout.generate(6, 9, seed=4)).steps
    assert done.stdout.splitlines()[-1] == f"{steps} steps, cost {steps}"


@posix
def test_output_that_the_console_cannot_encode_is_an_error(command):
    done = shell("wayout convert examples/thin.txt --format box", PYTHONIOENCODING="cp1252")
    assert (done.returncode, done.stdout) == (2, "")
    assert "cp1252 lacks; write it to a file with -o" in done.stderr


@posix
@pytest.mark.parametrize("arguments", ["--help", "solve examples/maze.txt"])
def test_light_jobs_load_nothing_heavy(command, arguments):
    done = shell(f"wayout {arguments}", PYTHONPROFILEIMPORTTIME="1", WAYOUT_KERNELS="")
    loaded = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "click" in loaded
    assert not loaded & {"numba", "scipy", "cv2", "PIL", "rich", "pydyf", "llvmlite"}


def test_version_help_and_completion(command):
    assert command("--version")[1].startswith("wayout 0.")
    assert command("")[0] == 2
    for name in app.commands:
        assert f"  wayout {name} " in command(f"{name} --help")[1]
    asking = {"_WAYOUT_COMPLETE": "bash_complete", "COMP_WORDS": "wayout sol", "COMP_CWORD": "1"}
    assert shell("wayout", **asking).stdout == "plain,solve\n"
