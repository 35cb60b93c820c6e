"""`wayout explore`."""

import contextlib
from pathlib import Path
from typing import Any

import click

import wayout
from wayout.cli import console, options
from wayout.cli.source import as_cells
from wayout.core.maze import Maze
from wayout.core.moves import Corners
from wayout.core.picture import PictureError
from wayout.errors import GaveUpError
from wayout.search.methods import ALGORITHMS, Algorithm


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
@options.step
@options.output("Write a page (.html), an animation (.gif), or with --step a picture (.png).")
def explore(
    source: options.Source,
    methods: tuple[Algorithm, ...],
    moves: str | None,
    corners: Corners,
    speed: float | None,
    step: int | None,
    output: Path | None,
) -> int:
    """Watch a search, step by step. In a pipe, each step is a line.

    \b
    wayout explore maze.txt --method bfs --speed 20
    wayout explore maze.txt -o search.gif
    wayout explore maze.txt --step 12 -o slide.png
    wayout explore maze.txt --method dfs --method bfs --method astar -o search.html
    """
    # The other commands should not wait for this to load.
    from wayout.replay import Replay

    options.check_step(step, output)
    maze, methods = source.load_any(output), tuple(dict.fromkeys(methods))
    if isinstance(maze, Maze) and source.reading["cells"] is None:
        maze = _in_cells_if_any(maze)
    start, goals = source.ends_in(maze)
    # What cannot be shown is refused before it is searched.
    stage = None
    if output:
        from wayout.replay.replay import replay_format

        replay_format(output, maze, step is not None)
    elif console.has_colour() and isinstance(maze, Maze):
        from wayout.replay.terminal import Stage

        stage = Stage(maze, len(methods), console.has_unicode())

    explore: Any = wayout.explore  # of cells or of nodes
    searches = [explore(maze, start, goals, method, moves, corners) for method in methods]
    title = "" if source.file == "-" else Path(source.file).name
    replay = Replay(*searches, title=title, speed=speed)
    if output:
        replay.save(output, options.step_index(step, replay.length))
    elif stage:
        stage.play(replay)
    for search in searches:
        if not (output or stage):
            console.print_steps(search, speed)
        print(console.printable(search))
    if all(search.has_missed for search in searches):
        raise GaveUpError("the wall follower gave up; add --method tremaux to see a route")
    return 0 if any(search.route for search in searches) else console.NO_ROUTE


def _in_cells_if_any(maze: Maze) -> Maze:
    """A picture as its cells, among which a search can be followed, unless no grid fits it."""
    # Links and wrapping were given for its pixels, and so are ends that are still to be named.
    if all(maze.marks) and not (maze.links or maze.tiling.wrap):
        with contextlib.suppress(PictureError):
            return as_cells(maze)
    return maze
