"""A replay as an animated GIF, of much the same size and length whatever the maze."""

from typing import BinaryIO

import numpy as np
from PIL import Image

from wayout.drawing import palette
from wayout.replay.frames import frames
from wayout.replay.recording import Recording
from wayout.replay.tints import TINTS

_FRAMES = 64
_COLOURS = 48

# In milliseconds. Browsers stretch a frame that is briefer than the least.
_USUAL_LENGTH, _USUAL_STEP, _LEAST_FRAME, _MOST_FRAME, _LAST_FRAME = 4500, 250, 20, 60_000, 2000


def save_gif(replay: Recording, file: BinaryIO) -> None:
    """Write the animation. It rests on its last frame, and then repeats."""
    step = 1000 / replay.speed if replay.speed else min(_USUAL_STEP, _USUAL_LENGTH / replay.length)
    length = min(step * replay.length, _FRAMES * _MOST_FRAME)
    count = max(2, min(replay.length, _FRAMES, int(length / _LEAST_FRAME)))
    numbers = np.linspace(0, replay.length - 1, count).round().astype(int).tolist()
    film = _in_few_colours(frames(replay, numbers))
    delay = min(max(_LEAST_FRAME, round(length / count, -1)), _MOST_FRAME)
    delays = [delay] * (count - 1) + [_LAST_FRAME]
    film[0].save(file, "GIF", save_all=True, append_images=film[1:], duration=delays, loop=0)


def _in_few_colours(film: list[Image.Image]) -> list[Image.Image]:
    """All frames in one palette, so that the file holds only what changes between them."""
    exact = [palette.PAPER, palette.WALL, palette.ROUTE, palette.START, palette.GOAL]
    exact += TINTS.values()
    samples = np.concatenate([film[0], film[len(film) // 2], film[-1]])
    common = Image.fromarray(samples).quantize(_COLOURS - len(exact), Image.Quantize.FASTOCTREE)
    others = np.reshape(common.getpalette() or [], (-1, 3))[: _COLOURS - len(exact)]
    # Pillow matches colours coarsely, and would take a near one for the exact one.
    distinct = np.abs(others[:, None] - exact).max(axis=2).min(axis=1) > 6
    common.putpalette(np.concatenate([exact, others[distinct]]).ravel().tolist())
    return [frame.quantize(palette=common, dither=Image.Dither.NONE) for frame in film]
