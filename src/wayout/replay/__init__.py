"""Replay searches: on a web page, in a GIF and in a terminal."""

from wayout.replay.replay import Replay

__all__ = ["Replay"]
