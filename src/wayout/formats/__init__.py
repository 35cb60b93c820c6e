"""Read mazes from files and text, and write them back. The content decides what is read."""

from wayout.formats.detect import parse, read
from wayout.formats.writing import FORMATS, TEXT_FORMATS, dumps, write

__all__ = ["FORMATS", "TEXT_FORMATS", "dumps", "parse", "read", "write"]
