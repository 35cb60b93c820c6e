"""`wayout check`."""

import json
import os
import sys
from pathlib import Path

import click

import wayout
from wayout.cli import console, options
from wayout.core.moves import Corners
from wayout.errors import MazeError
from wayout.formats.sources import decode, read_bytes


@click.command()
@options.source
@click.argument("path")
@options.rules
@options.as_json
@options.output("Draw the path, with its fault marked, in a file: .png, .svg, .pdf and more.")
def check(
    source: options.Source,
    path: str,
    moves: str | None,
    corners: Corners,
    as_json: bool,
    output: Path | None,
) -> int:
    """Check that a path is a route, and name its first fault. Exit status 1 means that it is not.

    PATH is directions, cells, a file that holds either, or - for standard input.

    \b
    wayout check maze.txt RRDDRD
    wayout check maze.txt "0,0 0,1 1,1" -o marked.png
    wayout solve maze.txt --format cells | wayout check maze.txt -
    """
    maze = source.load(output)
    options.note_ends(maze)
    verdict = wayout.check(maze, _text_of(path, source.file, output), moves=moves, corners=corners)
    if output:
        wayout.write(maze, output, verdict)
    if as_json:
        fields = ("valid", "problem", "fault", "cost", "excess")
        print(json.dumps({name: getattr(verdict, name) for name in fields}))
    else:
        print(verdict)
    return 0 if verdict else console.NO_ROUTE


def _text_of(path: str, maze_file: str, output: Path | None) -> str:
    if path == "-":
        if maze_file == "-" or sys.stdin is None:
            raise MazeError("standard input cannot give the path as well; give it or a file of it")
        return decode(read_bytes(sys.stdin.buffer))
    if not os.path.exists(path):  # noqa: PTH110  (unlike pathlib, it takes a name of any length)
        return path
    if output and output.exists() and output.samefile(path):
        raise MazeError(f"{output} is the path, and would be lost; give -o another name")
    return decode(read_bytes(path))
