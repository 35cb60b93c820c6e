"""`wayout explore`."""

import time
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import wayout
from wayout.cli import console, options
from wayout.core.maze import Maze
from wayout.core.moves import Corners
from wayout.errors import GaveUpError
from wayout.search.methods import ALGORITHMS, Algorithm

if TYPE_CHECKING:
    from wayout.search.exploring.steps import Exploration


@click.command()
@options.source
@click.option(
    "--method",
    "methods",
    type=click.Choice(ALGORITHMS),
    multiple=True,
    default=["dfs"],
    help="The default is dfs. Give several to see them side by side.",
)
@options.rules
@click.option("--speed", type=float, metavar="N", help="Steps a second.")
@options.output("Write a page (.html) or an animation (.gif).")
def explore(
    source: options.Source,
    methods: tuple[Algorithm, ...],
    moves: str | None,
    corners: Corners,
    speed: float | None,
    output: Path | None,
) -> int:
    """Watch a search, step by step. In a pipe, each step is a line.

    \b
    wayout explore maze.txt --method bfs --speed 20
    wayout explore maze.txt -o search.gif
    wayout explore maze.txt --method dfs --method bfs --method astar -o search.html
    """
    # The other commands should not wait for these to load.
    from wayout.formats.replays import is_page
    from wayout.replay import Replay

    as_page = output and is_page(output)
    maze, methods = source.load_any(output), tuple(dict.fromkeys(methods))
    start, goals = source.ends_in(maze)
    # What cannot be shown is refused before it is searched.
    stage = None
    if as_page:
        from wayout.replay.page import check_page_size

        check_page_size(maze)
    elif not output and console.has_colour() and isinstance(maze, Maze):
        from wayout.replay.terminal import Stage

        stage = Stage(maze, len(methods), console.has_unicode())

    explore: Any = wayout.explore  # of cells or of nodes
    searches = [explore(maze, start, goals, method, moves, corners) for method in methods]
    title = "" if source.file == "-" else Path(source.file).name
    replay = Replay(*searches, title=title, speed=speed)
    if output:
        replay.save(output)
    elif stage:
        stage.play(replay)
    for search in searches:
        if not (output or stage):
            _print_steps(search, speed)
        print(console.printable(search))
    if all(search.has_missed for search in searches):
        raise GaveUpError("the wall follower gave up; add --method tremaux to see a route")
    return 0 if any(search.route for search in searches) else console.NO_ROUTE


def _print_steps(search: "Exploration[Any, Any]", speed: float | None) -> None:
    began = time.monotonic()
    for step in search:
        while speed and (early := began + step.number / speed - time.monotonic()) > 0:
            time.sleep(min(early, 1))
        print(console.printable(step), flush=bool(speed))
