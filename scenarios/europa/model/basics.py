"""Sides, phases, dates and exact numbers."""

from fractions import Fraction
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta, Struct

Side = Literal["axis", "allied"]
SIDES: tuple[Side, Side] = ("axis", "allied")

Phase = Literal["set-up", "initial", "movement", "air", "combat", "exploitation"]
FULL_TURN: tuple[Phase, ...] = ("initial", "movement", "air", "combat", "exploitation")

MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
HALF_MONTHS = tuple(f"{month} {half}" for month in MONTHS for half in ("I", "II"))
Date = Annotated[
    str, Meta(pattern=rf"^({'|'.join(MONTHS)}) II? \d\d$", description='a turn such as "May I 40"')
]

# JSON has no fractions, so a stored one is text in lowest terms.
Exact = Annotated[
    str, Meta(pattern=r"^-?\d{1,9}(/[1-9]\d{0,8})?$", description='a fraction such as "1/2"')
]
Count = Annotated[int, Meta(ge=0, le=999, description="a whole number from 0 to 999")]
Positive = Annotated[int, Meta(ge=1, le=99, description="a whole number from 1 to 99")]

NOTHING = Fraction(0)
HALF = Fraction(1, 2)


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A stored value that never changes."""


@lru_cache(maxsize=1024)
def exact(text: str) -> Fraction:
    return Fraction(text)


def enemy(side: Side) -> Side:
    return "allied" if side == "axis" else "axis"


def side_name(side: Side) -> str:
    return "the Axis" if side == "axis" else "the Allies"


def date_number(date: str) -> int:
    """Half-months since the century began."""
    half_month, year = date.rsplit(" ", 1)
    return int(year) * len(HALF_MONTHS) + HALF_MONTHS.index(half_month)


def dates(first: str, last: str) -> list[str]:
    moments = (
        divmod(n, len(HALF_MONTHS)) for n in range(date_number(first), date_number(last) + 1)
    )
    return [f"{HALF_MONTHS[half_month]} {year:02}" for year, half_month in moments]
