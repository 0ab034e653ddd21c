"""Writing a file whole or not at all."""

import errno
import os
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO, TypeVar, cast

from campaign.kernel.refusal import Fault
from gm_console.store.errors import Trouble

T = TypeVar("T")
_NO_ROOM = (errno.ENOSPC, errno.EFBIG, errno.EDQUOT)
_ABANDONED_SECONDS = 3600


@contextmanager
def whole_file(path: Path, *, private: bool = False) -> Iterator[BinaryIO]:
    """What is written takes the name `path` only once all of it is on the disk."""
    partial = path.with_name(f".konrad-{secrets.token_hex(8)}.partial")
    try:
        with _failures_named(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            remove_abandoned(*path.parent.glob(".konrad-*.partial"))
            partial.touch(0o600 if private else 0o666)
            with partial.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
            sync_folder(path.parent)
    finally:
        with suppress(OSError):
            partial.unlink()


def spooled(folder: Path, write: Callable[[BinaryIO], T]) -> tuple[BinaryIO, T]:
    """A nameless file that is written, rewound and still open. Closing it frees its room."""
    with _failures_named(folder), ExitStack() as on_failure:
        folder.mkdir(parents=True, exist_ok=True)
        file = cast(BinaryIO, on_failure.enter_context(TemporaryFile(dir=folder)))
        written = write(file)
        file.seek(0)
        on_failure.pop_all()
        return file, written


@contextmanager
def _failures_named(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in _NO_ROOM:
            text = "There is no room to write this, so it is as it was"
            fix = "Make room on the disk, and try again"
            raise Trouble(Fault(text, place=str(path), fix=fix)) from error
        raise OSError(error.errno, error.strerror, str(path)) from error


def remove_abandoned(*paths: Path) -> None:
    """Removes those of these files that are too old for another process to be at work on."""
    for path in paths:
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > _ABANDONED_SECONDS:
                path.unlink()


def sync_folder(folder: Path) -> None:
    """Makes a new name outlast a power cut, on the systems that need and allow it."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
