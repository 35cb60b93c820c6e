"""Pictures whose corridors are wider than a pixel: screenshots, drawings and photos."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from PIL import Image

from wayout.core.grids import Cell
from wayout.core.maze import Maze
from wayout.core.picture import Picture, PictureError, nearest
from wayout.core.reading import annotated
from wayout.errors import MazeError
from wayout.pictures import thresholds
from wayout.pictures.checking import TOO_COARSE, CheckedPicture
from wayout.pictures.ends.candidates import candidates_of
from wayout.pictures.ends.choice import is_entered_from_outside, likeliest_ends
from wayout.pictures.finding.lighting import as_scanned
from wayout.pictures.finding.paths import shows_paths
from wayout.pictures.finding.routes import without_route
from wayout.pictures.finding.sheet import without_mat
from wayout.pictures.finding.views import emboldened, examined, find_maze
from wayout.pictures.masks import Plane
from wayout.pictures.network import View
from wayout.pictures.plan.doubts import is_broken
from wayout.pictures.plan.floorplan import Floorplan, floorplan_of
from wayout.pictures.plan.shades import (
    floorplan_by_shades,
    has_two_shades,
    is_flat,
    is_too_fine,
    sureness_of,
)
from wayout.pictures.plan.sharpening import floor_in_pixels
from wayout.pictures.tiles.plan import floorplan_by_tiles

_NO_MAZE = (
    "no maze was found in the picture; crop it to the maze, or say which its walls are "
    "with --wall dark or --wall light"
)


class Reading(NamedTuple):
    plan: Floorplan
    dark: bool  # whether the walls are the darker side
    pixels: Plane  # of the picture, without any route that was drawn on it


def read_drawing(image: Image.Image, dark: bool | None, given: Sequence[Cell]) -> Maze:
    """The maze without its ends, but with the candidates for them in its picture."""
    pixels = np.asarray(image if image.mode == "RGB" else image.convert("RGB"))
    try:
        plan, dark, pixels = _read(pixels, dark, given)
    except MazeError as error:
        raise PictureError(str(error), Picture(image, 0, 0)) from None
    candidates = tuple(candidates_of(plan))
    if is_entered_from_outside(candidates):
        plan = replace(plan, floor=~plan.wall)
    walls = np.ones(pixels.shape[:2], np.bool_)
    walls[plan.window.box] = ~floor_in_pixels(plan, pixels)
    corridor, thickness = (width / plan.window.scale for width in (plan.corridor, plan.thickness))
    picture = CheckedPicture(
        image, max(corridor, 1.5), thickness, candidates, plan=plan, walls=walls
    )
    return annotated(
        Maze.adopt(walls).with_moves(8),
        f"read the walls as {'dark' if dark else 'light'}, "
        f"with corridors about {corridor:.0f} pixels wide",
        picture=picture,
    )


def _read(pixels: Plane, dark: bool | None, given: Sequence[Cell]) -> Reading:
    """Flat tiles are read by their colours, fine mazes by their shades, the rest by the network."""
    if reading := _by_tiles(pixels, dark, given):
        return reading
    return _by_shades(pixels, dark) if is_too_fine(pixels) else _by_network(pixels, dark, given)


def _by_tiles(pixels: Plane, dark: bool | None, given: Sequence[Cell]) -> Reading | None:
    """None unless the given ends lie on the floor, and the tiles show those that are not given."""
    if not (tiled := floorplan_by_tiles(pixels, dark, given)):
        return None
    plan, dark = tiled
    places = map(plan.window.from_picture, given)
    is_on_floor = all(nearest(plan.floor, place, plan.corridor / 2) for place in places)
    has_ends = is_on_floor and (len(given) > 1 or len(likeliest_ends(candidates_of(plan))) == 2)
    return Reading(plan, dark, pixels) if has_ends else None


def _by_network(pixels: Plane, dark: bool | None, given: Sequence[Cell]) -> Reading:
    view, pixels = _viewed(pixels, dark, given)
    if view and dark is None and shows_paths(view, given):
        return _read(pixels, not view.dark, given)
    if view and (cleaned := without_route(pixels, view)) is not None:
        view, pixels = _viewed(cleaned, view.dark, given)
    if not view:
        if dark is None or not has_two_shades(pixels):
            raise MazeError(_NO_MAZE)
        return _by_shades(pixels, dark)
    # The sharp pixels of a narrow corridor tell more than the network's enlargement does.
    enlargement = max(view.window.scale, 1) if is_flat(pixels) else 1
    if view.corridor / enlargement < thresholds.LEAST_CORRIDOR:
        return _by_shades(pixels, dark)
    is_fine = view.corridor < thresholds.LEAST_CORRIDOR / 2 * view.window.scale
    if is_fine and view.sureness < thresholds.IS_MAZE:  # and blurred, since it is not flat
        raise MazeError(TOO_COARSE)
    plan = floorplan_of(without_mat(view), pixels, given)
    if not plan.is_walled and dark is None and _is_scene(plan, view):
        raise MazeError(_NO_MAZE)
    return Reading(plan, view.dark, pixels)


def _is_scene(plan: Floorplan, view: View) -> bool:
    """Whether the obstacles are small print, or a few things in a photo or of many colours."""
    if plan.corridor < thresholds.LEAST_CORRIDOR:
        return is_broken(plan.wall)
    odd = plan.odd_share
    is_unlikely = odd > thresholds.MUCH or plan.sureness < thresholds.PLAIN_MAZE
    return bool(odd > 0.5 if view.is_clean else is_unlikely) and plan.open_ground > thresholds.MUCH


def _viewed(pixels: Plane, dark: bool | None, given: Sequence[Cell]) -> tuple[View | None, Plane]:
    """The network's view of the maze, and the pixels, which in a photo are cleaned up first."""
    shown = emboldened(pixels)
    view = find_maze(shown, dark, given)
    if view and (scan := as_scanned(pixels, view)) is not None:
        view, shown, pixels = find_maze(scan, view.dark, given), scan, scan
    return view and examined(shown, view, is_side_known=dark is not None), pixels


def _by_shades(pixels: Plane, dark: bool | None) -> Reading:
    plan, is_dark = floorplan_by_shades(pixels, dark)
    if not plan.floor.any() or (dark is None and not _is_fine_maze(plan)):
        raise MazeError(_NO_MAZE)
    return Reading(plan, is_dark, pixels)


def _is_fine_maze(plan: Floorplan) -> bool:
    """Walls in many pieces may be print, so the network must be surer of those."""
    sureness = sureness_of(plan)
    if sureness > thresholds.PLAIN_MAZE:
        return True
    return sureness > thresholds.HINT and not is_broken(plan.wall)
