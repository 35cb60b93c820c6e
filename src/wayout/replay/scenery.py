"""All of a maze that stays still while a search spreads through it, as one image."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from wayout.core.maze import Maze
from wayout.core.reading import picture_of
from wayout.drawing import palette
from wayout.drawing.layout import Layout
from wayout.drawing.marks import Marks
from wayout.drawing.raster import walls_image
from wayout.drawing.shading import cost_shading

# Opacities. Walls too fine to tell apart are pale, or they would drown the colours beneath.
_SOLID_WALL, _PALEST_WALL, _DEAREST_CELL = 255, 56, 75
_SOLID_PITCH = 4


class Scenery(NamedTuple):
    """The walls and costs, clear where the tints are to show; or the picture, to lie under them."""

    image: Image.Image
    layout: Layout
    shrunk: int  # how many of the layout's pixels lie along one of the image's

    @property
    def is_picture(self) -> bool:
        return self.image.mode == "RGB"

    def box(self, maze: Maze) -> tuple[float, float, float, float]:
        """The left, top, width and height of the cells in the image."""
        pitch, wall, margin, _ = self.layout
        corner = (margin + wall // 2) / self.shrunk
        rows, cols = maze.shape
        return corner, corner, cols * pitch / self.shrunk, rows * pitch / self.shrunk


def scenery(maze: Maze, ends: Marks, side: int, shown_at: int) -> Scenery:
    """The scenery about `side` pixels long, to be looked at `shown_at` pixels long."""
    longest = max(maze.shape)
    layout = Layout.of(maze, max(1 + maze.thin, side // max(longest + maze.thin, 6)))
    # Walls and corridors often alternate, and an odd factor would turn that into moiré.
    shrunk = 2 * round(max(layout.size) / side / 2 - 0.2) or 1
    if (original := picture_of(maze)) and not original.is_bitmap:
        picture = original.image.convert("RGB").resize(layout.size)
        return Scenery(picture.reduce(shrunk), layout, shrunk)

    shading = cost_shading(maze)
    wall = np.clip(_SOLID_WALL * shown_at / longest / _SOLID_PITCH, _PALEST_WALL, _SOLID_WALL)
    shades = np.linspace(0, _DEAREST_CELL, len(shading.colours) if shading else 0)
    opacities = np.array([0, *shades, _SOLID_WALL if shading else wall]).astype(np.uint8)
    cover = Image.fromarray(opacities[np.asarray(walls_image(maze, ends, layout, shading))])
    image = cover.reduce(shrunk)
    if wall < _SOLID_WALL and min(image.size) > shown_at:
        # A browser shrinks by halving, which also makes moiré of an odd size.
        width, height = (length + -length % 8 for length in image.size)
        image = image.crop((0, 0, width, height))
    image.putpalette([part for alpha in range(256) for part in (*palette.WALL, alpha)], "RGBA")
    return Scenery(image, layout, shrunk)
