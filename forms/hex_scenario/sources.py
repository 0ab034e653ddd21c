"""Getting at a scenario's files: bundled, in a folder, or sent loose or zipped."""

import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from zipfile import BadZipFile

from campaign.kernel.refusal import Refusal, refuse
from campaign.kernel.words import fold, listing, shortened, suggestion
from forms.limits import check_size
from forms.sheets.archive import unpack
from forms.text.decoding import decode_text
from forms.toml.reader import TomlSection, parse_toml
from scenarios.europa.bundled import bundled_file, bundled_titles

FILES = ("scenario.toml", "charts.toml", "map.toml", "forces.toml")

_STRAIGHTENED = str.maketrans("“”„‘’", '"""\'\'')


class File(NamedTuple):
    """`shown` is what faults call it."""

    shown: str
    content: bytes

    def open(self) -> TomlSection:
        check_size(len(self.content), self.shown)
        text = decode_text(self.content, self.shown)
        try:
            return parse_toml(text, self.shown)
        except Refusal:
            # A word processor curls quotes as they are typed.
            if (plain := text.translate(_STRAIGHTENED)) == text:
                raise
            return parse_toml(plain, self.shown)


def bundled(title: str, name: str) -> TomlSection | None:
    content = bundled_file(title, name)
    return None if content is None else File(f"{title}/{name}", content).open()


def files_at(place: Path) -> dict[str, File]:
    """Those of a folder or a zip file. Naming one of a folder's files names the folder."""
    try:
        if place.is_file() and not _meant(place.name):
            check_size(place.stat().st_size, str(place))
            return sent_files([(str(place), place.read_bytes())])
        folder = place.parent if place.is_file() else place
        if not folder.is_dir():
            text = f"There is no title or folder “{shortened(str(place))}”"
            raise refuse(text, fix=suggestion(str(place), bundled_titles()))
        files = [file for file in sorted(folder.iterdir()) if file.is_file()]
        for file in files:
            if _meant(file.name):
                check_size(file.stat().st_size, str(file))
            elif file.suffix == ".toml" and (fix := _nearly(file.name)):
                raise refuse("No scenario file has this name", place=str(file), fix=fix)
        return _by_name(File(str(file), file.read_bytes()) for file in files if _meant(file.name))
    except OSError as error:
        raise refuse(f"It cannot be read: {error.strerror}", place=shortened(str(place))) from None


def sent_files(files: Iterable[tuple[str, bytes]]) -> dict[str, File]:
    return _by_name(file for name, content in files for file in _unpacked(name, content))


def _unpacked(name: str, content: bytes) -> Iterator[File]:
    check_size(len(content), name)
    if not content.startswith(b"PK\x03\x04"):
        if not _meant(name):
            fix = f"Send {listing(FILES, 'or')}, or a zip file of them"
            raise refuse("This is not a scenario's file", place=shortened(name), fix=fix)
        yield File(name, content)
        return
    try:
        parts = unpack(content, name)
    except (BadZipFile, RuntimeError, EOFError, ValueError, zlib.error):
        fix = "Zip the folder again, with no password"
        raise refuse("The zip file cannot be opened", place=name, fix=fix) from None
    if not any(map(_meant, parts)):
        raise refuse(f"It holds none of {listing(FILES)}", place=name, fix="Zip the whole folder")
    yield from (File(part, parts[part]) for part in parts if _meant(part))


def _meant(name: str) -> str:
    """Which of the four a file is. Notepad may have added ".txt"."""
    plain = fold(PurePosixPath(name.replace("\\", "/")).name).removesuffix(".txt")
    return plain if plain in FILES else ""


def _nearly(name: str) -> str:
    """A slip such as "chart.toml" would otherwise be passed over in silence."""
    stem = fold(name).removesuffix(".toml")
    near = [known for known in FILES if known.removesuffix(".toml").rstrip("s") == stem.rstrip("s")]
    return f"Rename it {near[0]}" if near else ""


def _by_name(files: Iterable[File]) -> dict[str, File]:
    found: dict[str, File] = {}
    for file in files:
        if (other := found.setdefault(_meant(file.shown), file)) is not file:
            text = f"There is another {_meant(file.shown)}: {other.shown}"
            raise refuse(text, place=file.shown, fix="Keep one of them")
    return found
