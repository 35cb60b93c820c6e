"""Show a maze: as text, in a terminal, as a picture, as SVG and as PDF."""

from wayout.drawing.images import draw, preview_png, save_image
from wayout.drawing.pages import pdf
from wayout.drawing.terminal import terminal_size, terminal_text
from wayout.drawing.text import plain_text
from wayout.drawing.vector import svg

__all__ = [
    "draw",
    "pdf",
    "plain_text",
    "preview_png",
    "save_image",
    "svg",
    "terminal_size",
    "terminal_text",
]
