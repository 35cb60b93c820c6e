"""From the bytes of a file to the picture as a viewer shows it."""

import contextlib
import io
import threading
import warnings

import numpy as np
from PIL import Image, ImageOps

from wayout.core.grids import MAX_CELLS, check_size
from wayout.errors import MazeError
from wayout.pictures.documents import render_pdf, render_svg
from wayout.pictures.signatures import kind_of

# Warning filters belong to the whole process, and PDFium is not thread-safe.
_one_at_a_time = threading.Lock()


def decode(data: bytes) -> Image.Image:
    """The picture upright and opaque, in mode P, L or RGB."""
    kind = kind_of(data)
    if kind == "HEIC":
        raise MazeError("HEIC files cannot be read; convert this one to PNG or JPEG")
    try:
        # Pillow warns of harmless flaws, and of sizes that are within our limit.
        with _one_at_a_time, warnings.catch_warnings(action="ignore"):
            if kind in ("SVG", "PDF"):
                return _plain(render_svg(data) if kind == "SVG" else render_pdf(data))
            image = Image.open(io.BytesIO(data))
            check_size(image.height, image.width)
            image.load()
            with contextlib.suppress(Exception):  # a viewer, too, ignores damaged EXIF
                ImageOps.exif_transpose(image, in_place=True)
            return _plain(image)
    except (MazeError, MemoryError):
        raise
    except Image.DecompressionBombError:
        raise MazeError(
            f"the picture is past the limit of {MAX_CELLS:,} pixels; crop it or scale it down"
        ) from None
    except Exception as error:  # Pillow's decoders raise errors of a dozen kinds
        raise MazeError(
            "the picture is damaged or cut short; download or export it again"
        ) from error


def _plain(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):  # Pillow would clip deep greys, not scale them
        values = np.nan_to_num(np.asarray(image, dtype=np.float32)).clip(0)
        return Image.fromarray((values * (255 / (values.max() or 1))).astype(np.uint8))
    if image.has_transparency_data:
        return _on_backdrop(image.convert("RGBA"))
    return image.convert({"1": "L", "L": "L", "P": "P"}.get(image.mode, "RGB"))


def _on_backdrop(image: Image.Image) -> Image.Image:
    """The picture on white or, if all that it shows is nearly white, on black."""
    shades = image.convert("L").histogram(mask=image.getchannel("A").point(lambda a: a > 127))
    all_white = sum(shades[:224]) < 0.1 * sum(shades) < 0.07 * image.width * image.height
    backdrop = Image.new("RGB", image.size, "black" if all_white else "white")
    backdrop.paste(image, mask=image)
    return backdrop
