"""Write a file whole or not at all."""

import os
import shutil
import signal
import stat
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from wayout.errors import MazeError

_ENDINGS = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP", "SIGQUIT")]


@contextmanager
def whole_file(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A binary file that takes the place of `path` only if the block ends without an error.

    A link stays a link, and an older file's permissions carry over. A device or a pipe cannot be
    replaced, so it is written directly.
    """
    target = Path(path)
    try:
        with target.open("ab") if _is_stream(target) else _replacement(target.resolve()) as file:
            yield file
    except BrokenPipeError:
        raise  # the reader has left, which is no fault of the path
    except OSError as error:
        raise MazeError(
            f"cannot write {target}: {error.strerror or error}; choose another place"
        ) from error


def _is_stream(path: Path) -> bool:
    # /dev/stdout may lead to an ordinary file, which the shell holds open.
    descriptor = path.absolute().match("/dev/std*") or path.absolute().match("/dev/fd/*")
    try:
        return descriptor or not stat.S_ISREG(path.stat().st_mode)
    except FileNotFoundError:
        return False


@contextmanager
def _replacement(target: Path) -> Iterator[BinaryIO]:
    replaces = target.exists()
    if replaces:
        target.open("ab").close()  # a rename would not notice that the file is read-only
    draft = target.with_name(f".wayout-{os.urandom(6).hex()}.part")
    with _removed_afterwards(draft):
        with draft.open("xb") as file:
            if replaces:
                shutil.copymode(target, draft)
            yield file
        draft.replace(target)


@contextmanager
def _removed_afterwards(draft: Path) -> Iterator[None]:
    """Remove a file after the block, also where a signal ends the process with no clean-up."""

    def remove_and_die(number: int, _: object) -> None:
        draft.unlink(missing_ok=True)
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    # Only the main thread may set a handler, and one that the program has set stays.
    is_main = threading.current_thread() is threading.main_thread()
    fatal = [
        number for number in _ENDINGS if is_main and signal.getsignal(number) == signal.SIG_DFL
    ]
    try:
        for number in fatal:
            signal.signal(number, remove_and_die)
        yield
    finally:
        draft.unlink(missing_ok=True)
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)
