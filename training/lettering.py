"""Words, pages of print and clip art, in the fonts that the system has."""

import functools
import string
from pathlib import Path

import cv2
import numpy as np
from dice import between, chance, pick, rng, spread, whole
from PIL import Image, ImageDraw, ImageFont

_INSTALLED = Path("/usr/share/fonts")
FONTS = sorted(_INSTALLED.rglob("DejaVuS*.ttf")) + sorted(_INSTALLED.rglob("Liberation*.ttf"))
(EMOJI,) = _INSTALLED.rglob("NotoColorEmoji.ttf")
EMOJI_SIZE = 109  # the only one that the font has
ANIMALS, FOOD, TRAVEL = range(0x1F400, 0x1F43E), range(0x1F332, 0x1F394), range(0x1F680, 0x1F6A6)

_font = functools.cache(ImageFont.truetype)


def words(count, letters=None):
    letters = list(letters or pick(string.ascii_lowercase, string.ascii_letters, string.digits))
    return " ".join("".join(rng.choice(letters, whole(2, 8))) for _ in range(count))


def text(shape, at, message, height, turn=0):
    """The mask of a line of text, centred on a point."""
    height = int(np.clip(height, 5, 150))
    image = Image.new("L", (height * (len(message) + 1), 2 * height))
    centre, bold = (image.width / 2, height), pick(0, 0, 0, height / 30, height / 16)
    font = _font(pick(*FONTS), height)
    ImageDraw.Draw(image).text(centre, message, 255, font, "mm", stroke_width=bold)
    move = cv2.getRotationMatrix2D(centre, turn, 1)
    move[0, :2] *= pick(1, between(0.75, 1.3))
    move[:, 2] = at - move[:, :2] @ centre
    return cv2.warpAffine(np.asarray(image), move, shape[1::-1])


def prose(shape, height):
    """The mask of columns of print that fill a shape."""
    column = _column(whole(0, 59))
    scale = height / 20
    move = np.array([[scale, 0, between(-300, 0)], [0, scale, between(-300, 0)]])
    column = cv2.GaussianBlur(column, (0, 0), 0.4 / scale) if scale < 1 else column
    return cv2.warpAffine(column, move, shape[1::-1], borderMode=cv2.BORDER_WRAP)


@functools.cache
def _column(number):
    """One of a few columns, 20 pixels high, since setting them is slow."""
    width, leading = whole(250, 700), whole(20, 30)
    image, font = Image.new("L", (width, 20 * leading)), _font(FONTS[number % len(FONTS)], 20)
    draw = ImageDraw.Draw(image)
    for top in range(0, image.height, leading):
        line = words(pick(*[20] * 7, 3), "eeettaaooiinnsshhrrdlcumwfgypb,")
        draw.text((0, top), line.upper() if number % 12 == 0 else line, 255, font)
    gutter = whole(15, 40)
    draw.rectangle((width - gutter, 0, width, image.height), 0)
    draw.line((width - gutter / 2, 0, width - gutter / 2, image.height), pick(0, 255), 2)
    return np.asarray(image)


def clip_art(shape, at, size):
    """The colours and the mask of an emoji."""
    image = Image.new("RGBA", (136, 128))
    sign = chr(pick(*pick(ANIMALS, FOOD, TRAVEL)))
    ImageDraw.Draw(image).text((0, 0), sign, font=_font(EMOJI, EMOJI_SIZE), embedded_color=True)
    side = max(round(size * spread(1, 1.15)), 3)
    small = np.asarray(image.resize((side, side), Image.Resampling.LANCZOS))
    move = np.column_stack([np.eye(2), np.round(at - side / 2)])
    placed = cv2.warpAffine(small[:, ::-1].copy() if chance(0.5) else small, move, shape[1::-1])
    return placed[..., :3].copy(), placed[..., 3].copy()
