"""Which cell each value came from, so that a fault can speak of sheets, cells and headings."""

from typing import NamedTuple

from forms.toml.reader import Path, Wording


class Origin(NamedTuple):
    place: str
    heading: str = ""
    typed: str = ""


class Origins(Wording):
    text = "text"
    flag = "yes or no"
    date = "a date that can be read in only one way, such as 18 November 1941 or 1941-11-18"
    span = "the lowest and the highest, like 1 to 3"
    strength = "current/full in a cell formatted as text, like 44/80,"
    days = "day numbers, such as 2, 3 or 2 to 5"
    origin = "both a latitude and a longitude, in degrees"
    points = "as sectors (A1; B1; B2) or as km east and south (0, 6; 12.5, 4)"
    modifiers = "a side and a number, such as red -3"

    def __init__(self, file: str) -> None:
        self._by_path: dict[Path, Origin] = {(): Origin(file)}

    def __setitem__(self, path: Path, origin: Origin) -> None:
        self._by_path[path] = origin

    def of(self, path: Path) -> Origin | None:
        return self._by_path.get(path)

    def place(self, path: Path) -> str:
        """That of the value, or else of the nearest thing that holds it."""
        while path not in self._by_path:
            path = path[:-1]
        return self._by_path[path].place

    def name(self, path: Path) -> str:
        origin = self._by_path.get(path)
        return (origin and origin.heading) or super().name(path)

    def quote(self, path: Path, value: object) -> str:
        origin = self._by_path.get(path)
        return (origin and origin.typed) or super().quote(path, value)

    def fix(self, wanted: str, value: object) -> str:
        return f"Give {wanted}"
