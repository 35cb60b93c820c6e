"""A line of text in any script as outlines, so that a page needs no font to show it."""

import os
import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

import bidi
import numpy as np
import uharfbuzz
from PIL import ImageFont

from wayout.core.tilings import Points
from wayout.errors import MazeError

_FOLDERS = (
    "~/.fonts", "~/.local/share/fonts", "/usr/local/share/fonts", "/usr/share/fonts",
    "~/Library/Fonts", "/Library/Fonts", "/System/Library/Fonts",
    "~/AppData/Local/Microsoft/Windows/Fonts", "$WINDIR/Fonts",
)  # fmt: skip

# Plain sans-serif faces of Linux, Windows and macOS, by the names of their files.
_FAVOURITES = ("notosans-regular", "dejavusans", "segoeui", "helvetica", "arial")
_PLACEHOLDERS = "lastresort"  # macOS's font with a box for every character

_RIGHT_TO_LEFT = ("R", "AL")
_UNITS = 1000  # to the type size


class Lettering(NamedTuple):
    """Text of size 1. Its baseline begins at (0, 0), and y runs down."""

    text: str
    width: float
    curves: Points  # the four control points of each cubic Bézier curve; they join into outlines


def lettering(
    text: str, font: str | os.PathLike[str] | None = None, *, portable: bool = False
) -> Lettering:
    """Shape a line in the font at this path, and in the system's fonts for what that lacks.

    With `portable`, ASCII is by default in a font that is the same on every computer.
    """
    is_built_in = portable and font is None and text.isascii() and text.isprintable()
    fonts, pen, x = [_built_in_font()] if is_built_in else _fonts_for(text, font), _Pen(), 0
    for run, typeface, is_reversed in _runs(text, fonts):
        glyphs = uharfbuzz.Buffer()
        glyphs.add_str(run)
        glyphs.direction = "rtl" if is_reversed else "ltr"
        glyphs.guess_segment_properties()
        uharfbuzz.shape(typeface, glyphs)
        for glyph, place in zip(glyphs.glyph_infos, glyphs.glyph_positions, strict=True):
            pen.origin = x + place.x_offset, place.y_offset
            typeface.draw_glyph_with_pen(glyph.codepoint, pen)
            x += place.x_advance
    return Lettering(text, x / _UNITS, np.reshape(pen.curves, (-1, 4, 2)) * (1, -1) / _UNITS)


def _runs(text: str, fonts: list[Any]) -> Iterator[tuple[str, Any, bool]]:
    """From left to right, the stretches of one direction, script and font, each in typing order."""
    letters: list[str] = []
    for character in str(bidi.get_display(text)):
        if letters and unicodedata.category(character).startswith("M"):  # an accent or a vowel
            letters[-1] += character
        else:
            letters.append(character)
    style, styles = (fonts[0], "", False), []
    for letter in letters:
        if unicodedata.category(letter[0]) != "Cf":  # a joiner goes with what it joins
            font = max(fonts, key=lambda font: [_has(font, character) for character in letter])
            script = unicodedata.name(letter[0], "").partition(" ")[0]
            style = font, script, unicodedata.bidirectional(letter[0]) in _RIGHT_TO_LEFT
        styles.append(style)
    for (font, _, is_reversed), run in groupby(zip(styles, letters, strict=True), itemgetter(0)):
        yield "".join([letter for _, letter in run][:: -1 if is_reversed else 1]), font, is_reversed


def _fonts_for(text: str, path: str | os.PathLike[str] | None) -> list[Any]:
    """The given font, then as few others as have every character between them."""
    fonts = []
    if path is not None:
        fonts.append(_font_at(path))
        if not fonts[0].face.glyph_count:
            raise MazeError(f"cannot read the font {path}; give the path of a .ttf or .otf file")
    while missing := {char for char in text if not any(_has(font, char) for font in fonts)}:
        best, most = None, 0
        for font in _system_fonts():
            if (count := sum(_has(font, char) for char in missing)) > most:
                best, most = font, count
            if most == len(missing):
                break
        if best is None:
            raise MazeError(
                f"no font on this computer has an outline of {min(missing)!r} "
                f"({unicodedata.name(min(missing), 'no name')}); install one, such as Noto Sans "
                "for that script, or give its file with --font"
            )
        fonts.append(best)
    return fonts


def _system_fonts() -> Iterator[Any]:
    """The installed fonts, plain ones first; then Pillow's own, which has ASCII."""
    folders = (Path(os.path.expandvars(folder)).expanduser() for folder in _FOLDERS)
    paths = [path for folder in folders for path in folder.rglob("*.[oOtT][tT][fFcC]")]

    def rank(path: Path) -> tuple[Any, ...]:
        name = path.stem.lower()
        is_fancy = bool(re.search("bold|italic|oblique|light|thin|black|serif|mono", name))
        return (*_FAVOURITES, name).index(name), is_fancy, name

    yield from (
        _font_at(path) for path in sorted(paths, key=rank) if path.stem.lower() != _PLACEHOLDERS
    )
    yield _built_in_font()


def _built_in_font() -> Any:
    font: Any = ImageFont.load_default(_UNITS)
    return _font_of(font.font_bytes)


def _font_at(path: str | os.PathLike[str]) -> Any:
    """A font with no glyphs, if the file is none."""
    try:
        return _font_of(uharfbuzz.Blob.from_file_path(path))
    except (uharfbuzz.HarfBuzzError, TypeError, ValueError):
        return _font_of(b"")


def _font_of(data: Any) -> Any:
    font = uharfbuzz.Font(uharfbuzz.Face(data))
    font.scale = _UNITS, _UNITS
    return font


def _has(font: Any, character: str) -> bool:
    """Whether a font can draw a character. Those of coloured emoji have pictures, not outlines."""
    if unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f":
        return True  # joiners and variation selectors leave no ink
    glyph, pen = font.get_nominal_glyph(ord(character)), _Pen()
    if glyph:
        font.draw_glyph_with_pen(glyph, pen)
    return bool(glyph and (pen.curves or character.isspace()))


class _Pen:
    """Collects what a font draws as cubic curves. HarfBuzz calls it by these names."""

    def __init__(self) -> None:
        self.curves: list[Points] = []
        self.origin, self._here = (0, 0), np.zeros(2)

    def moveTo(self, point: Any) -> None:  # noqa: N802
        self._here = np.array(point)

    def curveTo(self, *points: Any) -> None:  # noqa: N802
        self.curves.append(np.array([self._here, *points]) + self.origin)
        self.moveTo(points[-1])

    def lineTo(self, point: Any) -> None:  # noqa: N802
        self.curveTo(self._here, point, point)

    def qCurveTo(self, control: Any, point: Any) -> None:  # noqa: N802
        self.curveTo(*(np.array([self._here, point]) + 2 * np.array(control)) / 3, point)

    def closePath(self) -> None:  # noqa: N802
        """HarfBuzz has drawn the closing line."""
