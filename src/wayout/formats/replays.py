"""Write the replay of a search: as a page, as an animation, or one step as a picture."""

import os
from pathlib import Path
from typing import Any

from wayout.core.graph import Graph
from wayout.core.maze import Maze
from wayout.drawing.images import SAVE_OPTIONS
from wayout.errors import MazeError
from wayout.formats.output import whole_file
from wayout.replay import Replay
from wayout.replay.frames import check_cells
from wayout.replay.gif import save_gif
from wayout.replay.page import check_page_size, page

_FORMATS = {
    ".html": "HTML", ".htm": "HTML", ".gif": "GIF",
    ".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP",
}  # fmt: skip


def replay_format(path: str | os.PathLike[str], maze: Maze | Graph[Any], has_step: bool) -> str:
    """The format that the path's extension stands for, if that can show the maze's replay."""
    extension = Path(path).suffix
    kind = _FORMATS.get(extension.lower())
    if kind is None or not (has_step or kind in ("HTML", "GIF")):
        raise MazeError(
            f"a replay cannot have the extension {extension!r}; use .html or .gif, "
            "or give a step (--step N) and use .png or .jpg"
        )
    if kind == "HTML":
        check_page_size(maze)
    else:
        check_cells(maze)
    return kind


def write_replay(replay: Replay, path: str | os.PathLike[str], step: int | None = None) -> None:
    """Write a replay, or one of its steps, in the format of the path's extension."""
    kind = replay_format(path, replay.maze, step is not None)
    with whole_file(path) as file:
        if kind == "HTML":
            # A file's name, and so the title, need not be Unicode.
            file.write(page(replay, step or 0).encode(errors="replace"))
        elif step is None:
            save_gif(replay, file)
        else:
            replay.draw(step).save(file, kind, **SAVE_OPTIONS.get(kind, {}))
