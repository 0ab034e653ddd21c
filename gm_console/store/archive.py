"""The backup file: a zip of a label and batches of rows, the same from any database.

A zip's checksums show any damage. It holds values alone, so opening a stranger's runs nothing.
"""

import re
import shutil
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any, BinaryIO, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from campaign.kernel.refusal import Refusal, refuse
from gm_console.store.errors import newer
from gm_console.store.migrate import SCHEMAS

ENDING, PARTS = ".konrad", "parts"
_LABEL, _FORMAT = "konrad-backup.json", 1
_LARGEST_BATCH = 256 * 2**20
_BROKEN = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError, OSError)

Kind = Literal["home", "game", "hand-over", "part"]


class Batch(Struct, frozen=True):
    """Rows of one table. One that lacks some columns amends rows that came before it."""

    table: str
    columns: list[str]
    rows: list[list[Any]]


class HeldGame(Struct, frozen=True):
    slug: str
    name: str
    kind: str
    created_at: datetime
    step: int
    day: int
    phase: str


class Label(Struct, frozen=True):
    """An automatic backup leaves its history to `parts`, files named here with their sizes.
    `marks` and `seal` tell the next one where it can go on from."""

    kind: Kind
    made_at: datetime
    games: list[HeldGame] = []
    parts: dict[str, int] = {}
    marks: dict[str, int] = {}
    seal: str = ""
    format: int = _FORMAT
    schema: str = SCHEMAS[-1]
    batches: int = 0


class _Versions(Struct):
    format: int
    schema: str = ""


def write_archive(file: BinaryIO, label: Label, batches: Iterable[Batch]) -> None:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        count = 0
        for count, batch in enumerate(batches, 1):
            archive.writestr(f"{count}.msgpack", msgspec.msgpack.encode(batch))
        archive.writestr(_LABEL, msgspec.json.encode(replace(label, batches=count)))


def read_label(path: Path) -> Label:
    with _opened(path) as archive:
        return _label(path, archive)


def read_batches(path: Path, room: Path) -> Iterator[Batch]:
    """Those of its parts, and then its own. `room` is the folder that they will be unpacked in."""
    with _opened(path) as archive:
        label = _label(path, archive)
        for name in label.parts:
            part = path.parent / PARTS / name
            if not re.fullmatch(r"[0-9a-f-]+\.part", name) or not part.is_file():
                text = "This is an automatic backup, and a file that it needs is missing"
                fix = f"Keep it beside its folder `{PARTS}`, or take another backup"
                raise refuse(text, place=str(path), fix=fix)
            with _opened(part) as inner:
                yield from _batches(part, inner, room)
        yield from _batches(path, archive, room)


def is_sound(path: Path) -> bool:
    try:
        with _opened(path) as archive:
            return archive.testzip() is None
    except (Refusal, OSError):
        return False


def spoilt(path: Path) -> Refusal:
    text = "This backup is damaged or cut short, so nothing was changed"
    return refuse(text, place=str(path), fix="Copy it again, or take another: see `konrad backups`")


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    with path.open("rb") as file:
        start = file.read(48)
        try:
            with zipfile.ZipFile(file) as archive:
                if _LABEL not in archive.namelist():
                    raise KeyError(_LABEL)
                yield archive
        except _BROKEN:
            if b".msgpack" in start or _LABEL.encode() in start:
                raise spoilt(path) from None
            fix = "Take one from the page Backups, from `konrad backup` or from `konrad backups`"
            raise refuse("This is not a Konrad backup", place=str(path), fix=fix) from None


def _label(path: Path, archive: zipfile.ZipFile) -> Label:
    content = _member(archive, _LABEL)
    found = msgspec.json.decode(content, type=_Versions)
    if found.format > _FORMAT or found.schema not in SCHEMAS:
        raise newer(str(path), f"format {found.format}, schema {found.schema[:20]}")
    return msgspec.json.decode(content, type=Label)


def _batches(path: Path, archive: zipfile.ZipFile, room: Path) -> Iterator[Batch]:
    if sum(member.file_size for member in archive.infolist()) > shutil.disk_usage(room).free:
        text = f"There is no room to unpack this in {room.parent}"
        raise refuse(text, place=str(path), fix="Make room on the disk, and try again")
    for number in range(1, _label(path, archive).batches + 1):
        yield msgspec.msgpack.decode(_member(archive, f"{number}.msgpack"), type=Batch)


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    member = archive.getinfo(name)
    if member.file_size > _LARGEST_BATCH or member.compress_type != zipfile.ZIP_DEFLATED:
        raise ValueError(name)
    with archive.open(member) as file:
        return file.read(member.file_size + 1)
