"""ROS maps: a YAML file and the picture that it names, as Nav2's map server reads them."""

import io
import os
import re
from pathlib import Path
from typing import Any

import numpy as np

from wayout.core.grids import Floats, Mask, check_size
from wayout.core.maze import Maze
from wayout.core.reading import WorldFrame, annotated
from wayout.errors import MazeError
from wayout.formats.read_options import LEGEND, ReadOptions
from wayout.formats.sources import Source, Upload, read_bytes

UNKNOWN_AS = ("wall", "free")

_LONGEST = 10_000  # characters of YAML; a map's has about 150
_MODES = ("trinary", "scale", "raw")
_FULL = 100  # the occupancy of a wall


def is_ros_map(text: str) -> bool:
    """Whether a text has the keys of a map's YAML file."""
    keys = set(re.findall(r"""(?m)(?:^|[{,])\s*+["']?(\w++)["']?[ \t]*+:""", text[:_LONGEST]))
    return "image" in keys and bool(keys & {"resolution", "origin", "free_thresh"})


def read_ros_map(text: str, source: Source, options: ReadOptions) -> Maze:
    """The map, with a cell for each pixel and 8 moves."""
    options.refuse("a ROS map", *LEGEND, "sides", "tiling", "wrap")
    if options.unknown not in (None, *UNKNOWN_AS):
        raise MazeError(f"unknown space is 'wall' or 'free', not {options.unknown!r}")
    keys = _keys(text)
    frame = WorldFrame.checked(keys["resolution"], keys["origin"])
    shade, is_opaque = _pixels(_image_file(str(keys["image"]), source))
    occupancy = _occupancy(shade, keys)
    is_unknown = np.isnan(occupancy) | (~is_opaque & (keys["mode"] != "raw"))
    occupancy[is_unknown] = 0 if options.unknown == "free" else _FULL

    blocked = occupancy == _FULL
    notes = [f"a ROS map allows 8 moves, and a cell is {frame.resolution:g} m wide"]
    if is_unknown.any() and options.unknown is None:
        notes.append("unknown space is wall; to cross it pass --unknown free")
    costs = None
    if occupancy[~blocked].any():
        costs = np.where(blocked, np.inf, 1 + occupancy.astype(np.float64) / _FULL)
        notes.append("a cell that is partly occupied costs between 1 and 2")
    doubt = "a ROS map has no ends of its own; give --from X,Y and --to X,Y in metres, or two cells"
    maze = Maze.adopt(blocked, costs=costs).with_moves(8)
    return annotated(maze, *notes, doubt=doubt, frame=frame)


def _keys(text: str) -> dict[str, Any]:
    import yaml

    try:
        keys: dict[str, Any] = {"mode": "trinary", "negate": 0} | yaml.safe_load(text[:_LONGEST])
    except (yaml.YAMLError, TypeError, ValueError, RecursionError):
        raise MazeError(
            "the ROS map is not valid YAML; write one `key: value` on each line"
        ) from None
    for name in ("image", "resolution", "origin", "occupied_thresh", "free_thresh"):
        if keys.get(name) is None:
            raise MazeError(f"the ROS map has no {name}; add it to the YAML file")
    if (
        not all(isinstance(keys[name], str) for name in ("image", "mode"))
        or keys["mode"].lower() not in _MODES
    ):
        raise MazeError(f"a ROS map's image is a path, and its mode one of {', '.join(_MODES)}")
    try:
        free, occupied = float(keys["free_thresh"]), float(keys["occupied_thresh"])
        negate = bool(int(keys["negate"]))
    except (TypeError, ValueError, OverflowError):
        free, occupied, negate = 1, 0, False
    if not 0 <= free <= occupied <= 1:
        raise MazeError("give negate as 0 or 1, and 0 <= free_thresh <= occupied_thresh <= 1")
    checked = {"free_thresh": free, "occupied_thresh": occupied, "negate": negate}
    return keys | checked | {"mode": keys["mode"].lower()}


def _image_file(name: str, source: Source) -> Source:
    """Only a YAML file that the caller names by its path may lead to another file."""
    if isinstance(source, Upload):
        if (name := Path(name).name) not in source.beside:
            raise MazeError(f"a ROS map needs its picture; open it together with {name[:200]!r}")
        return io.BytesIO(source.beside[name])
    if not (isinstance(source, str | os.PathLike) and Path(source).is_file()):
        raise MazeError(
            "a ROS map needs the picture that it names, and text from a stream or a string "
            "cannot open files; give the path of the YAML file"
        )
    path = Path(source).parent / os.path.expanduser(name)  # noqa: PTH111 - Path's raises with no home
    if "\0" in name or not os.path.isfile(path):  # noqa: PTH113 - Path's raises for a long name
        raise MazeError(
            f"the ROS map's picture {str(path)[:200]!r} is not there; correct its image key"
        )
    return path


def _pixels(file: Source) -> tuple[Floats, Mask]:
    """How bright each pixel is, from 0 to 1, and whether it is opaque."""
    from PIL import Image

    data = read_bytes(file)
    try:
        image = Image.open(io.BytesIO(data), formats=("PPM", "PNG", "BMP", "JPEG", "GIF", "TIFF"))
        check_size(image.height, image.width)
        is_opaque = np.ones((image.height, image.width), np.bool_)
        if image.mode.startswith("I"):
            return np.asarray(image) / 65535, is_opaque
        if image.has_transparency_data:
            is_opaque = np.asarray(image.convert("RGBA").getchannel("A")) == 255
        if image.mode == "L":
            return np.asarray(image) / 255, is_opaque
        return np.asarray(image.convert("RGBA"))[..., :3].mean(axis=2) / 255, is_opaque
    except (MazeError, MemoryError):
        raise
    except Exception:  # Pillow's decoders raise errors of a dozen kinds
        name = f" {file}" if isinstance(file, Path) else ""
        raise MazeError(
            f"the ROS map's picture{name} cannot be read; save it as PGM or PNG"
        ) from None


def _occupancy(shade: Floats, keys: dict[str, Any]) -> Floats:
    """From 0 for free to 100 for occupied; NaN for unknown."""
    if keys["mode"] == "raw":
        percent = np.rint(255 * shade)
        return np.where(percent <= _FULL, percent, np.nan)
    free, occupied = keys["free_thresh"], keys["occupied_thresh"]
    dark = shade if keys["negate"] else 1 - shade
    between: Any = np.nan
    if keys["mode"] == "scale" and free < occupied:
        between = np.rint(_FULL * (dark - free) / (occupied - free))
    return np.where(dark <= free, 0.0, np.where(dark >= occupied, _FULL, between))
