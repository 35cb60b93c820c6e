"""All of a maze that stays still while a search spreads through it, as an image to tint."""

import math
from typing import Any

import numpy as np
from PIL import Image

from wayout.core.grids import Floats
from wayout.core.maze import Maze
from wayout.core.picture import Picture
from wayout.core.reading import picture_of
from wayout.core.route import Route
from wayout.core.tilings import NOWHERE, Integers
from wayout.drawing import palette
from wayout.drawing.figure import signposts
from wayout.drawing.layout import Layout, least_pitch
from wayout.drawing.marks import Marks
from wayout.drawing.overlay import eased
from wayout.drawing.raster import paint, walls_image
from wayout.drawing.shading import Shading, cost_shading, ground_of, ramp
from wayout.search.exploring.steps import Exploration
from wayout.search.solve import solve

DEAREST_SHADE = 75  # how far the wall's colour darkens the dearest cell, of 255

# Walls too fine to tell apart are pale, or they would drown the tints.
_PALEST_WALL, _SOLID_PITCH = 0.22, 4
_FEWEST_ACROSS = 6  # a tiny maze has cells no larger than so many would have


class Scenery:
    """The walls and costs, or the picture, about `side` pixels long.

    Tints come for blocks of `pool`×`pool` cells, which are about a pixel each if the maze is huge.
    """

    def __init__(self, maze: Maze, ends: Marks, side: int) -> None:
        self.maze, longest = maze, max(maze.tiling.extent)
        pitch = int(side / max(longest + maze.thin, _FEWEST_ACROSS))
        self.layout = layout = Layout.of(maze, max(least_pitch(maze), pitch))
        # Walls and corridors often alternate, and an odd factor would turn that into moiré.
        self.shrunk = 2 * round(max(layout.size) / side / 2 - 0.2) or 1
        self.pool = math.ceil(self.shrunk / layout.pitch)
        self._strength = min(max(side / longest / _SOLID_PITCH, _PALEST_WALL), 1)
        self._cover: Image.Image | None = None
        if picture := backdrop_of(maze):
            self._image = picture.resize(layout.size).reduce(self.shrunk)
        else:
            self.set_walls(maze, ends)
        self._blocks = self._block_at_each_pixel()

    def set_walls(self, maze: Maze, ends: Marks) -> None:
        """Show the walls of this maze, which has the same cells."""
        self.maze = maze
        self._image = self._walls(ends)
        ground, wall = max(ground_of(maze)), max(palette.WALL)
        blue = self._image.getchannel("B")
        self._cover = blue.point(lambda level: 255 * (ground - level) // (ground - wall))

    @property
    def is_picture(self) -> bool:
        return self._cover is None

    def tinted(self, shading: Shading) -> Image.Image:
        """The scenery with these colours in its cells, and the arrows of any links over them."""
        levels = np.append(shading.levels, np.uint8(0))[self._blocks]
        tints = Image.fromarray(levels).copy()
        tints.putpalette(np.ravel([palette.PAPER, *shading.colours]).tolist())
        tints = tints.convert("RGB")
        if self._cover:
            tints.paste(palette.WALL, mask=self._cover)
        image = Image.composite(tints, self._image, Image.fromarray(levels > 0))
        paint(image, signposts(self.maze, self.layout), self.shrunk)
        return image

    def _walls(self, ends: Marks) -> Image.Image:
        maze, ground = self.maze, ground_of(self.maze)
        if shading := cost_shading(maze):  # paler than in a still drawing, to let the tints show
            dearest = ramp([ground, palette.WALL], 256)[DEAREST_SHADE]
            shading = shading._replace(colours=ramp([ground, dearest], len(shading.colours)))
        image = walls_image(maze, ends, self.layout, shading)
        # One channel is enough for a large picture, which has only greys.
        image = image.convert("L" if self.shrunk > 1 else "RGB").reduce(self.shrunk).convert("RGB")
        if shading or self._strength == 1:
            return image
        return Image.blend(Image.new("RGB", image.size, ground), image, self._strength)

    def _block_at_each_pixel(self) -> Any:
        layout, tiling = self.layout, self.maze.tiling
        x, y = (
            ((np.arange(side) + 0.5) * self.shrunk - layout.origin) / layout.pitch
            for side in self._image.size
        )
        numbers = tiling.numbers_at(x, y[:, None])
        rows, cols = (axis // self.pool for axis in np.divmod(numbers, tiling.shape[1]))
        blocks = rows * math.ceil(tiling.shape[1] / self.pool) + cols
        return np.where(numbers == NOWHERE, NOWHERE, blocks)


def backdrop_of(maze: Maze) -> Image.Image | None:
    """A copy of the drawing or the photo to replay over, if the maze's cells are its pixels."""
    picture = _pixel_picture(maze)
    return picture.image.convert("RGB") if picture else None


def line_to_follow(search: Exploration[Any, Any]) -> Integers:
    """The cells of the route. In a picture's pixels, points down the middle of its corridors."""
    maze, route = search.maze, search.route
    assert isinstance(maze, Maze)
    assert isinstance(route, Route)
    line = centre_line(maze, route)
    return route.cells if line is None else np.rint(line).astype(np.int32)


def centre_line(maze: Maze, route: Route) -> Floats | None:
    """A (row, col) line down the middle of a route's corridors; None unless those are pixels.

    There dfs sweeps each corridor from wall to wall, and a line along its route would fill it.
    """
    picture = _pixel_picture(maze)
    if not picture or maze.links or maze.tiling.wrap or route.steps < 2:
        return None
    if maze.costs is not None:  # the middle may be the dear ground that the route avoids
        return None
    direct = solve(Maze(route.mask(), wall=0), *route.cells[[0, -1]]) or route
    return eased(direct.cells, maze.tiles, picture.corridor)[0]


def _pixel_picture(maze: Maze) -> Picture | None:
    picture = picture_of(maze)
    return None if not picture or picture.is_bitmap else picture
