"""What a cell may hold: how each kind of value is typed, and how it is written.

Text that cannot be read is passed on as it is. The campaign's checker then names it, with the
bounds that only it knows.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from typing import Any

from msgspec import Struct

from campaign.board import SECTOR_KM, column_letters, sector_id
from campaign.kernel.words import fold
from forms.design.build import MOST_DAYS
from forms.design.sector_map import MOST_COLUMNS, MOST_ROWS
from forms.months import MONTH_NUMBERS

_DASHES = str.maketrans("−–—", "---")
# Neither 1,000 nor 1.000 is taken: each is a thousand in one country and 1 in the next.
_WHOLE = re.compile(r"([+-]?\d{1,9}|\d{1,3}(?:[ '\u202f]\d{3}){1,2})(?:[.,]00?)? ?%?")
_SPAN = re.compile(r"(\d{1,9}) ?(?:-|to|\.\.) ?(\d{1,9})")
_STRENGTH = re.compile(r"(\d{1,9}) ?(?:/|of) ?(\d{1,9})")
_SEPARATOR = re.compile(r"\s*(?:[,;\n]|\band\b)\s*")
_MODIFIER = re.compile(r"(.+?)[\s:=]+([+-]?) ?(\d{1,9})")
_POINT = re.compile(r"(-?\d+(?:\.\d+)?(?:e-\d+)?)(?:, ?| )(-?\d+(?:\.\d+)?(?:e-\d+)?)")
_SECTOR = re.compile(r"([A-Z]{1,2})([1-9]\d{0,2})")
_COLUMN_OF = {column_letters(column): column for column in range(MOST_COLUMNS)}
_YES, _NO = ("yes", "y", "x", "true", "1", "✓", "✔"), ("no", "n", "false", "0")
_FIRST_SAFE_DATE = date(1900, 3, 1)  # Spreadsheets disagree about earlier ones.


class Kind(Struct, frozen=True):
    read: Callable[[str], Any]
    write: Callable[[Any], str | float | date]
    number_format: str = "@"  # Text, so that 8/12 does not turn into a date as it is typed.
    choices: tuple[str, ...] = ()
    hint: str = ""


def _tidy(text: str) -> str:
    return fold(text).translate(_DASHES)


def read_whole(text: str) -> int | str:
    found = _WHOLE.fullmatch(_tidy(text))
    return int(re.sub(r"[^\d+-]", "", found[1])) if found else text


def _decimal(text: str) -> float | str:
    with suppress(ValueError):
        return float(_tidy(text).replace(",", ".").removesuffix("°"))
    return text


def _flag(text: str) -> bool | str:
    word = fold(text)
    return word in _YES if word in (*_YES, *_NO) else text


def _pair(pattern: re.Pattern[str]) -> Callable[[str], list[int] | int | str]:
    def read(text: str) -> list[int] | int | str:
        found = pattern.fullmatch(_tidy(text))
        return [int(found[1]), int(found[2])] if found else read_whole(text)

    return read


def _date(text: str) -> date | str:
    """Only a date that can be read in just one way."""
    words = re.sub(r"[t ]\d\d?:\d\d.*|(?<=\d)(st|nd|rd|th)\b", "", fold(text))
    numbers = re.findall(r"\d+", words)
    years = [number for number in numbers if len(number) == 4]
    others = [int(number) for number in numbers if len(number) < 3]
    named = [MONTH_NUMBERS[word] for word in re.findall(r"[a-z]+", words) if word in MONTH_NUMBERS]
    if len(years) != 1 or len(named + others) != 2 or len(numbers) != len(others) + 1:
        return text
    first, second = named + others
    month_first = named or numbers[0] == years[0]
    readings = set()
    for month, day in [(first, second)] if month_first else [(first, second), (second, first)]:
        with suppress(ValueError):
            readings.add(date(int(years[0]), month, day))
    return readings.pop() if len(readings) == 1 else text


def _names(text: str) -> list[str]:
    return [name for name in _SEPARATOR.split(text) if name]


def _sectors(text: str) -> list[str]:
    """Sectors or edges, which spaces may separate too."""
    joined = re.sub(r" ?- ?", "-", " ".join(text.translate(_DASHES).split()))
    return [word for name in _names(joined) for word in name.split()]


def _days(text: str) -> list[int] | str:
    days: list[int] = []
    for part in _sectors(re.sub(r"\bto\b", "-", text)):
        match _pair(_SPAN)(part):
            case int(day):
                days.append(day)
            case [first, last] if first <= last <= MOST_DAYS:
                days += range(first, last + 1)
            case _:
                return text
    return days


def _modifiers(text: str) -> dict[str, int] | str:
    found = [_MODIFIER.fullmatch(part) for part in _names(text.translate(_DASHES))]
    modifiers = {part[1]: int(part[2] + part[3]) for part in found if part}
    return modifiers if len(modifiers) == len(found) else text


def _ids(text: str) -> dict[str, str] | str:
    pairs = [part.partition("=") for part in re.split(r"[;\n]", text) if part.strip()]
    ids = {game.strip(): id_.strip() for game, equals, id_ in pairs if equals}
    return ids if len(ids) == len(pairs) else text


def _course(text: str) -> list[list[float]] | str:
    """A sector stands for its middle."""
    points = []
    for part in filter(None, map(_tidy, re.split(r"[;\n]|[()\[\]],?", text))):
        if point := _POINT.fullmatch(part):
            points.append([float(point[1]), float(point[2])])
            continue
        for word in re.findall(r"[^\s,>→-]+", part.upper()):
            sector = _SECTOR.fullmatch(word)
            if not sector or sector[1] not in _COLUMN_OF:
                return text
            at = _COLUMN_OF[sector[1]], int(sector[2]) - 1
            points.append([(steps + 0.5) * SECTOR_KM for steps in at])
    return points


def _point(text: str) -> list[float] | str:
    points = _course(text)
    return points[0] if isinstance(points, list) and len(points) == 1 else text


def _point_text(point: list[float]) -> str:
    (column, east), (row, south) = (divmod(km, SECTOR_KM) for km in point)
    if east == south == SECTOR_KM / 2 and 0 <= column < MOST_COLUMNS and 0 <= row < MOST_ROWS:
        return sector_id(int(column), int(row))
    return ", ".join(repr(km).removesuffix(".0") for km in point)


def _listed(items: list[Any]) -> str:
    return ", ".join(map(str, items))


def _span_text(span: list[int]) -> str | int:
    """With “to”, which no spreadsheet takes for a date as it does 1-3."""
    low, high = span
    return low if low == high else f"{low} to {high}"


def _strength_text(points: int | list[int]) -> str | int:
    return points if isinstance(points, int) else f"{points[0]}/{points[1]}"


def _modifiers_text(by_side: dict[str, int]) -> str:
    return ", ".join(f"{side} {modifier:+}" for side, modifier in by_side.items())


KINDS = {
    "text": Kind(str, str),
    "whole": Kind(read_whole, int, "0"),
    "decimal": Kind(_decimal, float, "General"),
    "flag": Kind(_flag, lambda flag: "yes" if flag else "no", choices=("yes", "no")),
    "date": Kind(_date, lambda day: day if day >= _FIRST_SAFE_DATE else str(day), "d mmmm yyyy"),
    "span": Kind(_pair(_SPAN), _span_text),
    "strength": Kind(_pair(_STRENGTH), _strength_text, hint="80, or 44/80 for 44 SPs left of 80."),
    "sps": Kind(_pair(_STRENGTH), _strength_text),
    "ids": Kind(_ids, lambda ids: "; ".join(f"{game} = {id_}" for game, id_ in ids.items())),
    "names": Kind(_names, _listed),
    "sectors": Kind(_sectors, _listed),
    "days": Kind(_days, _listed),
    "modifiers": Kind(_modifiers, _modifiers_text),
    "point": Kind(_point, _point_text),
    "course": Kind(_course, lambda points: "; ".join(map(_point_text, points))),
}
