"""`wayout open`."""

import functools
import signal
import threading
from pathlib import Path

import click

from wayout.cli import console, options
from wayout.cli.source import node
from wayout.core.graph import Graph
from wayout.errors import MazeError


@click.command("open")
@functools.partial(options.source, required=False)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="By default a free one."
)
def open_page(source: options.Source, no_browser: bool, port: int) -> None:
    """Open a page on which to drop in, draw and solve mazes. It is served to this machine alone.

    \b
    wayout open
    wayout open photo.jpg
    """
    # The other commands should not wait for these to load.
    import webbrowser
    from dataclasses import replace

    from wayout.web.document import Document
    from wayout.web.opening import Opener, blank
    from wayout.web.server import listen

    if source.file is None:
        if any(source[:-1]) or any(source.reading.values()):
            raise MazeError("the options for reading need a FILE; name one, or leave them out")
        document, opener = blank(), Opener()
    else:
        is_piped, maze = source.file == "-", source.load_any()
        document = Document.of(maze, "Piped maze" if is_piped else Path(source.file).name)
        if isinstance(maze, Graph):
            goals = tuple(node(maze, name) for name in source.goal)
            start = None if source.start is None else node(maze, source.start)
            document = replace(document, start=start, goals=goals)
            # This refuses an end that is not in the maze.
            document.points([end for end in (start, *goals) if end is not None])
        opener = Opener(None if is_piped else Path(source.file))

    server, address = listen(document, opener, port)
    print(address, flush=True)
    console.note("the work on the page lasts until you press Ctrl-C here")
    if hasattr(signal, "SIGPIPE"):
        signal.signal(signal.SIGPIPE, signal.SIG_IGN)  # a tab may close in the middle of an answer
    if not no_browser:  # on a thread, as the call may last until the browser is closed
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    server.serve_forever()
    raise KeyboardInterrupt  # which is what ends serving, though the server does not pass it on
