"""The backups that Konrad makes unasked: where they lie, what they are called, and which stay."""

import re
import secrets
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from msgspec import Struct

from campaign.kernel.refusal import Refusal
from gm_console.store.archive import ENDING, PARTS, Label, read_label
from gm_console.store.files import remove_abandoned

# No game's id begins like this.
WHOLE_HOME = "_home"
_REPLACED = "before-restore"
_NEWEST_KEPT = 7


class KeptBackup(Struct, frozen=True):
    """A file that cannot be read has no label."""

    path: Path
    label: Label | None

    @property
    def occasion(self) -> str:
        name = self.path.stem
        if name.startswith(_REPLACED):
            return "Before a restore"
        return name.partition("-")[2].replace("-", " ").capitalize()


def shelved(folder: Path, pattern: str = "*") -> list[KeptBackup]:
    """The newest first."""
    found = [KeptBackup(path, label_of(path)) for path in folder.glob(f"{pattern}{ENDING}")]
    return sorted(
        found,
        key=lambda each: (each.label.made_at.timestamp() if each.label else 0, each.path),
        reverse=True,
    )


def label_of(path: Path) -> Label | None:
    with suppress(Refusal, OSError):
        return read_label(path)
    return None


def in_series(folder: Path) -> list[tuple[int, Path]]:
    """The numbered backups, the oldest first."""
    named = ((re.match("[0-9]+(?=-)", path.name), path) for path in folder.glob(f"*{ENDING}"))
    return sorted((int(number[0]), path) for number, path in named if number)


def next_in_series(folder: Path, occasion: str) -> tuple[int, Path]:
    number = 1 + max((number for number, _ in in_series(folder)), default=0)
    return number, folder / f"{number:04}-{occasion.replace(' ', '-')}{ENDING}"


def replaced_path(folder: Path, now: datetime) -> Path:
    """These are never thinned out."""
    return folder / f"{_REPLACED}-{now:%Y%m%d-%H%M}-{secrets.token_hex(2)}{ENDING}"


def is_kept(number: int, newest: int) -> bool:
    """The last seven stay; before them every second, then every fourth, and so on."""
    return newest - number < max(_NEWEST_KEPT, 6 * (number & -number))


def thin_out(folder: Path) -> None:
    series = in_series(folder)
    needed = set[str]()
    for number, path in series:
        if not is_kept(number, series[-1][0]):
            path.unlink(missing_ok=True)
        elif label := label_of(path):
            needed.update(label.parts)
        else:
            # A newer Konrad's, perhaps, whose parts must stay.
            return
    remove_abandoned(*(p for p in folder.glob(f"{PARTS}/*.part") if p.name not in needed))
