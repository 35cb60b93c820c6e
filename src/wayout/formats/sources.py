"""Get the bytes of a file, and the lines of a text."""

import io
import os
import re
from pathlib import Path
from typing import BinaryIO

import webencodings

from wayout.errors import MazeError

Source = str | os.PathLike[str] | BinaryIO

MAX_BYTES = 4 << 30
_CHUNK = 1 << 22
_GLANCE = 1000

# Characters that show as a space or as nothing.
_INVISIBLE = dict.fromkeys("\xa0\u3000", " ") | dict.fromkeys("\ufe0f\ufeff\u200b\x0c\x1a", "")
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}


class Upload(io.BytesIO):
    """A file in memory, with those that came with it by their names. It can lead to no others."""

    def __init__(self, data: bytes, beside: dict[str, bytes]) -> None:
        super().__init__(data)
        self.beside = beside


def read_bytes(source: Source) -> bytes:
    """All of a file, given by its path or already open."""
    try:
        if hasattr(source, "read"):
            return _drain(source)  # type: ignore[arg-type]
        with _path(source).open("rb") as file:
            size = os.fstat(file.fileno()).st_size  # 0 for a pipe or a device
            _check_length(size)
            return file.read() if size else _drain(file)
    except OSError as error:
        name = getattr(source, "name", "the file") if hasattr(source, "read") else source
        raise MazeError(f"cannot read {name}: {error.strerror or error}; check the path") from error


def decode(data: bytes) -> str:
    """The text of a file in UTF-8, or in UTF-16 with a byte order mark."""
    text: str = webencodings.decode(data, "utf-8")[0]
    return text


def plain(text: str) -> str:
    """The text with one kind of line end, one kind of space, and ASCII for its full-width forms."""
    if "\0" in text:
        raise MazeError("the file is binary; a maze is UTF-8 text, a .npy array or a picture")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    for character, replacement in _INVISIBLE.items():
        if character in text:  # several times quicker than replacing nothing
            text = text.replace(character, replacement)
    if re.search("[\uff01-\uff5e]", text[:_GLANCE]):
        text = text.translate(_FULL_WIDTH)
    return text


def line_at(text: str, index: int) -> int:
    """The number of the line that holds a character."""
    return text.count("\n", 0, index) + 1


def _path(source: object) -> Path:
    if not isinstance(source, str | os.PathLike):
        raise MazeError(f"give a path or a file opened as binary, not a {type(source).__name__}")
    if "\n" in str(source) or "\0" in str(source):
        raise MazeError("that is no path; for a maze in a string use wayout.parse")
    return Path(source)


def _drain(file: BinaryIO) -> bytes:
    chunks = []
    while chunk := file.read(_CHUNK):
        if isinstance(chunk, str):
            raise MazeError("the file is open as text; open it with 'rb', or pass its path")
        chunks.append(chunk)
        _check_length(sum(map(len, chunks)))
    return b"".join(chunks)


def _check_length(length: int) -> None:
    if length > MAX_BYTES:
        raise MazeError(f"the file is past the limit of {MAX_BYTES:,} bytes; crop the maze")
