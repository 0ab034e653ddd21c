"""A form that gives its day by the campaign's calendar: `Orders for 3 January`."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from campaign.view import View
from forms.months import MONTH_NUMBERS
from forms.text.tokens import Phrase


class Dated(NamedTuple):
    """`day` is None for a date outside the campaign, which is taken for the real one."""

    day: int | None
    has_year: bool


def dates_at(phrase: Phrase, at: int, view: View) -> Iterator[tuple[Dated, int]]:
    """The date that starts at a word. Of two readings, as of `3/1/1945`, the nearer counts."""
    first, second, third = (_number(phrase.word(at + step)) for step in range(3))
    month_at = at + 1 + (phrase.word(at + 1) == "of")
    if first and second and third:
        if " " in phrase.gaps[at + 1] and "." not in phrase.gaps[at + 1]:
            return
        end, year = at + 3, max(first, third)
        readings = [(second, third)] if year == first else [(first, second), (second, first)]
    else:
        if first and (month := MONTH_NUMBERS.get(phrase.word(month_at))):
            end, readings = month_at + 1, [(month, first)]
        elif second and (month := MONTH_NUMBERS.get(phrase.word(at))):
            end, readings = at + 2, [(month, second)]
        else:
            return
        year = _number(phrase.word(end)) * (len(phrase.word(end)) == 4)
        end += bool(year)
    days = [day for each in readings for day in _campaign_days(year, *each, view)]
    yield Dated(min(days, key=lambda day: abs(day - view.day), default=None), bool(year)), end


def _number(word: str) -> int:
    return int(word) if word.isdecimal() and len(word) < 5 else 0


def _campaign_days(year: int, month: int, day_of_month: int, view: View) -> Iterator[int]:
    start, last_day = view.setting.start, view.setting.last_day
    for each in [year] if year else range(start.year, start.year + last_day // 365 + 2):
        with suppress(ValueError):
            day = (date(each, month, day_of_month) - start).days + 1
            if 1 <= day <= last_day:
                yield day
