"""Write the replay of a search, as a page or as an animation."""

import os
from pathlib import Path

from wayout.errors import MazeError
from wayout.formats.output import whole_file
from wayout.replay import Replay


def is_page(path: str | os.PathLike[str]) -> bool:
    """Whether a replay of this name is a page, and not a GIF. It must be one of the two."""
    extension = Path(path).suffix
    if extension.lower() not in (".html", ".htm", ".gif"):
        raise MazeError(f"a replay cannot have the extension {extension!r}; use .html or .gif")
    return extension.lower() != ".gif"


def write_replay(replay: Replay, path: str | os.PathLike[str]) -> None:
    """Write a replay in the format of the path's extension."""
    from wayout.replay.gif import save_gif
    from wayout.replay.page import page

    as_page = is_page(path)
    with whole_file(path) as file:
        if as_page:
            file.write(page(replay).encode(errors="replace"))  # a file's name need not be Unicode
        else:
            save_gif(replay, file)
