"""Show a recording: in a notebook, as a page, as an animation, or one step as a picture."""

import html
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wayout.core.graph import Graph
from wayout.core.maze import Maze
from wayout.drawing.images import SAVE_OPTIONS
from wayout.errors import MazeError
from wayout.files import whole_file
from wayout.replay.recording import Recording

if TYPE_CHECKING:  # Pillow is loaded only where a picture is asked for
    from PIL import Image

_FORMATS = {
    ".html": "HTML", ".htm": "HTML", ".gif": "GIF",
    ".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP", ".pdf": "PDF",
}  # fmt: skip


class Replay(Recording):
    """Up to four searches from `explore`, side by side, or the making of a maze from `construct`.

    A notebook shows it as a player.
    `speed` is in steps a second, and by default suits the search. `title` heads the page.
    """

    def save(self, path: str | os.PathLike[str], step: int | None = None) -> None:
        """Write a self-contained page (`.html`) or an animation (`.gif`).

        With a `step`, write its picture (`.png` and the like), or a page that opens at it.
        """
        number = self.number(0 if step is None else step)
        kind = replay_format(path, self.maze, step is not None)
        with whole_file(path) as file:
            if kind == "HTML":
                from wayout.replay.page import page

                # A file's name, and so the title, need not be Unicode.
                file.write(page(self, number).encode(errors="replace"))
            elif step is None:
                from wayout.replay.gif import save_gif

                save_gif(self, file)
            else:
                self.draw(step).save(file, kind, **SAVE_OPTIONS.get(kind, {}))

    def draw(self, step: int) -> "Image.Image":
        """A picture of one step, for a slide. Steps are indexed as in a search: -1 is the last."""
        from wayout.replay.frames import frames

        return frames(self, [self.number(step)], as_slides=True)[0]

    def _repr_html_(self) -> str:
        from wayout.replay.page import page

        try:
            document = html.escape(page(self))
        except MazeError as error:  # a notebook would show it as a traceback
            return f"<p>{html.escape(repr(self))}</p><p>{html.escape(str(error))}</p>"
        # The frame keeps the page's keys and style from the notebook, and from other replays.
        return (
            f'<iframe title="Replay of a search" sandbox="allow-scripts" srcdoc="{document}" '
            'style="width: 100%; height: 680px; border: 0"></iframe>'
        )


def replay_format(path: str | os.PathLike[str], maze: Maze | Graph[Any], has_step: bool) -> str:
    """The format that the path's extension stands for, if that can show the maze's replay."""
    extension = Path(path).suffix
    kind = _FORMATS.get(extension.lower())
    if kind is None or not (has_step or kind in ("HTML", "GIF")):
        raise MazeError(
            f"a replay cannot have the extension {extension!r}; use .html or .gif, "
            "or give a step (--step N) and use .png, .jpg or .pdf"
        )
    if kind == "HTML":
        from wayout.replay.page import check_page_size

        check_page_size(maze)
    else:
        from wayout.replay.frames import check_cells

        check_cells(maze)
    return kind
