"""Write the distances of a maze's cells, as numbers or as a heat map."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from wayout.core.grids import Floats
from wayout.core.maze import Maze
from wayout.drawing import save_image
from wayout.formats.output import whole_file


def field_text(field: Floats, spell: Callable[[float], str] = "{:.12g}".format) -> str:
    """CSV, with `inf` for a cell out of reach."""
    values, where = np.unique(field, return_inverse=True)  # few enough to format one by one
    words = np.array(list(map(spell, values.tolist())), dtype=object)
    return "\n".join(map(",".join, words[where].reshape(field.shape).tolist()))


def write_field(maze: Maze, field: Floats, path: Path) -> None:
    """Write `.csv` or `.npy`, or a heat map in any other format that the extension names."""
    extension = path.suffix.lower()
    with whole_file(path) as file:
        if extension == ".npy":
            np.save(file, field)
        elif extension == ".csv":
            file.write(f"{field_text(field)}\n".encode())
        else:
            save_image(maze, None, file, extension, distances=field)
