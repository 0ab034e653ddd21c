"""A form that gives its day by the campaign's calendar: `Orders for 3 January`."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from campaign.view import View
from forms.campaign_orders.vocabulary import OF_OTHER_DAYS, is_other_day, number
from forms.months import MONTH_NUMBERS
from forms.text.tokens import Phrase

_LONGEST_LINE = 40
_TITLE_WORDS_BESIDE_DATE = 4


class _Typed(NamedTuple):
    """One way to read the words of a date, and the index after them."""

    year: int | None
    month: int
    day: int
    end: int


def dated_day(phrase: Phrase, view: View) -> int | None:
    """The campaign day that a line dates the form with.

    A date outside the campaign is taken for the real one, on which the form was written. Of two
    readings, as of `3/1/1945`, the one nearer to today counts.
    """
    words = phrase.words
    if len(words) > _LONGEST_LINE or phrase.word(0) == "re" or OF_OTHER_DAYS.intersection(words):
        return None
    days = [
        day
        for start in range(len(words))
        for typed in _dates_at(phrase, start)
        if _dates_the_form(phrase, start, typed)
        for day in _campaign_days(typed, view)
    ]
    return min(days, key=lambda day: abs(day - view.day), default=None)


def _dates_at(phrase: Phrase, at: int) -> Iterator[_Typed]:
    first, second = number(phrase.word(at)), number(phrase.word(at + 1))
    month_at = at + 1 + (phrase.word(at + 1) == "of")
    if first and (month := MONTH_NUMBERS.get(phrase.word(month_at))):
        yield _with_year(phrase, month, first, month_at + 1)
    elif second and (month := MONTH_NUMBERS.get(phrase.word(at))):
        yield _with_year(phrase, month, second, at + 2)
    elif first and second and (third := number(phrase.word(at + 2))):
        yield _Typed(first, second, third, at + 3)
        yield _Typed(third, first, second, at + 3)
        yield _Typed(third, second, first, at + 3)


def _with_year(phrase: Phrase, month: int, day: int, end: int) -> _Typed:
    year = number(phrase.word(end)) if len(phrase.word(end)) == 4 else None
    return _Typed(year, month, day, end + (year is not None))


def _dates_the_form(phrase: Phrase, start: int, typed: _Typed) -> bool:
    lead = start - (phrase.word(start - 1) == "the")
    if is_other_day(phrase, lead):
        return False
    if "orders" in phrase.words[max(0, lead - 3) : lead] or phrase.word(typed.end) == "orders":
        return True
    # With no word of orders, only the year tells the campaign's date from the real one.
    in_title = len(phrase) - (typed.end - start) <= _TITLE_WORDS_BESIDE_DATE
    return typed.year is not None and in_title and phrase.breaks(lead) and phrase.breaks(typed.end)


def _campaign_days(typed: _Typed, view: View) -> Iterator[int]:
    start, last_day = view.setting.start, view.setting.last_day
    years = [typed.year] if typed.year else range(start.year, start.year + last_day // 365 + 2)
    for year in years:
        with suppress(ValueError):
            day = (date(year, typed.month, typed.day) - start).days + 1
            if 1 <= day <= last_day:
                yield day
