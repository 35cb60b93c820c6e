"""`wayout check`."""

import contextlib
import json
import os
import re
import sys
from pathlib import Path
from typing import Any

import click

import wayout
from wayout.cli import console, options
from wayout.cli.source import node
from wayout.core.graph import Graph
from wayout.core.moves import Corners
from wayout.errors import MazeError
from wayout.formats.sources import decode, read_bytes
from wayout.search.checking.paths import path_in_json


@click.command()
@options.source
@click.argument("path", nargs=-1, required=True)
@options.rules
@options.as_json
@options.output("Draw the path, with its fault marked, in a file: .png, .svg, .pdf and more.")
def check(
    source: options.Source,
    path: tuple[str, ...],
    moves: str | None,
    corners: Corners,
    as_json: bool,
    output: Path | None,
) -> int:
    """Check that a path is a route, and name its first fault. Exit status 1 means that it is not.

    PATH is directions, cells or a graph's nodes; or a file of those, or - for standard input.

    \b
    wayout check maze.txt RRDDRD
    wayout check maze.txt "0,0 0,1 1,1" -o marked.png
    wayout solve maze.txt --format cells | wayout check maze.txt -
    """
    maze, text = source.load_any(output), _text_of(" ".join(path), source.file, output)
    if isinstance(maze, Graph):
        start = source.start and node(maze, source.start)
        goals = [node(maze, name) for name in source.goal] or None
        names = (
            path if len(path) > 1 and set(path) <= maze.numbers.keys() else _names_in(text, maze)
        )
        nodes = [node(maze, name) for name in names]
        verdict = wayout.check(maze, nodes, start, goals, moves, corners)
    else:
        options.note_ends(maze)
        verdict = wayout.check(maze, text, moves=moves, corners=corners)
    if output:
        wayout.write(maze, output, verdict)
    if as_json:
        fields = ("valid", "problem", "fault", "cost", "excess")
        print(json.dumps({name: getattr(verdict, name) for name in fields}))
    else:
        print(console.printable(str(verdict)))
    return 0 if verdict else console.NO_ROUTE


def _names_in(text: str, graph: Graph[Any]) -> list[str]:
    """Names may hold spaces where line ends, arrows or commas set them apart."""
    with contextlib.suppress(ValueError, RecursionError):
        listed = path_in_json(text) if text.lstrip().startswith("{") else json.loads(text)
        if isinstance(listed, list):
            return list(map(str, listed))
    for separator in ("\n", "->|→", ",(?![^(]*\\))"):
        if len(names := re.split(separator, text.strip())) > 1:
            return [name.strip() for name in names if name.strip()]
    return names if names[0] in graph.numbers else text.split()


def _text_of(path: str, maze_file: str, output: Path | None) -> str:
    if path == "-":
        if maze_file == "-" or sys.stdin is None:
            raise MazeError("standard input cannot give the path as well; give it or a file of it")
        return decode(read_bytes(sys.stdin.buffer))
    is_named_as_a_file = path.lower().endswith((".txt", ".csv", ".json"))
    if not (is_named_as_a_file or os.path.exists(path)):  # noqa: PTH110  (pathlib limits the length)
        return path
    if output and output.exists() and Path(path).exists() and output.samefile(path):
        raise MazeError(f"{output} is the path, and would be lost; give -o another name")
    return decode(read_bytes(path))
