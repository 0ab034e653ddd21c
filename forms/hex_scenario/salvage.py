"""Reading on past a file's faults, so that one run names them all.

A reader stops at the first stage that finds any. So what is faulty is cut out of a copy, and the
rest is read again, until it gets through. What goes wrong only because of a cut is not reported.
"""

import math
import re
from collections.abc import Callable
from copy import deepcopy
from typing import Any, TypeVar

from campaign.kernel.refusal import Fault, Refusal
from forms.toml.reader import Path, TomlSection

T = TypeVar("T")

_MOST_READINGS = 8


class Draft:
    """One file's data as it is cut down. Paths into it are told in the file's own lines."""

    def __init__(self, top: TomlSection, data: dict[str, Any] | None = None) -> None:
        self.data = top.data if data is None else data
        self.faults: list[Fault] = []
        self.lost_names: set[str] = set()
        """The keys, and the ids of the entries, that have been cut."""
        self._file = top
        self._paths: dict[str, list[Path]] = {}
        self._keys: dict[str, str] = {}
        self._cuts: list[Path] = []
        self._in_the_file: list[Path] = []

    def table(self) -> TomlSection:
        return TomlSection(self.data, self._locate)

    def read(self, reader: Callable[[TomlSection], T]) -> T | None:
        """What is sound in the file, or None if too little is."""
        for _ in range(_MOST_READINGS):
            self._paths.clear()
            try:
                return reader(self.table())
            except Refusal as refusal:
                self.note(refusal.faults)
                paths = {p for fault in refusal.faults for p in self._paths.get(fault.place, ())}
                if not self._cut(paths):
                    break
        return None

    def note(self, faults: tuple[Fault, ...] | list[Fault]) -> None:
        self.faults += (fault for fault in faults if not self._follows_from_a_cut(fault))

    def has_lost(self, key: str = "") -> bool:
        """Whether anything was cut, or anything under that top-level key."""
        return any(key in ("", cut[0]) for cut in self._cuts)

    def key_of(self, fault: Fault) -> str:
        """The top-level key under which a fault lies, if any."""
        return self._keys.get(fault.place, "")

    def in_order(self) -> list[Fault]:
        """The faults by their lines, those of the whole file last."""

        def line(fault: Fault) -> float:
            found = re.search(r", line (\d+)", fault.place)
            return int(found[1]) if found else math.inf

        return sorted(self.faults, key=line)

    def _follows_from_a_cut(self, fault: Fault) -> bool:
        if misses(fault, self.lost_names):
            return True
        for path in map(self._original, self._paths.get(fault.place, ())):
            for cut in self._in_the_file:
                if cut[: len(path)] == path:
                    keys = {str(key) for key in cut[len(path) :]}
                    is_shorter = isinstance(cut[-1], int) and cut[:-1] == path
                    if is_shorter or cut == path or _quotes(f"{fault.text} {fault.fix}", keys):
                        return True
        return False

    def _locate(self, path: Path) -> str:
        place = self._file.place(*self._original(path))
        self._paths.setdefault(place, []).append(path)
        self._keys[place] = str(path[0]) if path else ""
        return place

    def _original(self, path: Path) -> Path:
        """Each cut from a list has moved up the items after it."""
        keys = list(path)
        for *within, last in reversed(self._cuts):
            depth = len(within)
            if isinstance(last, int) and keys[:depth] == within and len(keys) > depth:
                index = keys[depth]
                if isinstance(index, int) and index >= last:
                    keys[depth] = index + 1
        return tuple(keys)

    def _cut(self, paths: set[Path]) -> bool:
        before = len(self._cuts)
        self.data = deepcopy(self.data)
        # From the back, so that no cut moves what is still to be cut.
        for path in sorted(filter(None, paths), key=_order, reverse=True):
            holder: Any = self.data
            try:
                for key in path[:-1]:
                    holder = holder[key]
                gone = holder.pop(path[-1])
            except (KeyError, IndexError, TypeError, AttributeError):
                continue
            self._in_the_file.append(self._original(path))
            self._cuts.append(path)
            names = [gone.get("id"), gone.get("name")] if isinstance(gone, dict) else []
            if path[-1] in ("id", "name"):
                names.append(gone)
            self.lost_names.update(name for name in (path[-1], *names) if isinstance(name, str))
        return len(self._cuts) > before


def misses(fault: Fault, lost_names: set[str]) -> bool:
    """Whether it only complains that something which was cut is not there."""
    return fault.text.startswith("There is no") and _quotes(fault.text, lost_names)


def _quotes(text: str, names: set[str]) -> bool:
    return any(f"“{name}”" in text for name in names)


def _order(path: Path) -> list[tuple[str, int]]:
    return [("", key) if isinstance(key, int) else (key, 0) for key in path]
