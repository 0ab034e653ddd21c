"""Fractions as people write them: 12½, where the rules store 25/2."""

import re
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import partial
from unicodedata import normalize

from msgspec.structs import replace

from campaign.kernel.events import Event
from scenarios.europa.view import HexView, Piece

_SIGNS = {Fraction(normalize("NFKD", sign).replace("⁄", "/")): sign for sign in "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"}
_RAISED, _LOWERED = (str.maketrans("0123456789", to) for to in ("⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉"))
# An air counter ends in its bombing strength and range, such as "7F5 1/7".
_AIR_COUNTER = r"\d[A-Z]{1,3}\d\d?(?: [A-Z]+)? [\d-]+/\d+"
# A hexside's numbers have four digits, and so are no match.
_FRACTION = r"(?<![\w/:.])(?P<fraction>[1-9]\d{0,5}/[1-9]\d{0,2})(?![\w/:])"


def mixed(value: Fraction | int | str) -> str:
    number = Fraction(value)
    whole, part = divmod(abs(number), 1)
    if not part:
        return str(number)
    built = f"{str(part.numerator).translate(_RAISED)}⁄{str(part.denominator).translate(_LOWERED)}"
    return f"{'-' * (number < 0)}{whole or ''}{_SIGNS.get(part, built)}"


def with_mixed_numbers(text: str, names: Iterable[str] = ()) -> str:
    """The `names`, such as that of the 1/8 Battalion, stay as they are."""
    if "/" not in text:
        return text
    pattern = "|".join((*map(re.escape, names), _AIR_COUNTER, _FRACTION))
    return re.sub(pattern, lambda found: mixed(found[0]) if found["fraction"] else found[0], text)


def rewriter(view: HexView) -> Callable[[str], str]:
    """`with_mixed_numbers` for the texts of one game."""
    pieces: list[Piece] = [*view.units.values(), *view.air.values(), *view.ships.values()]
    names = [piece.name for piece in pieces] + [place.name for place in view.scenario.map.places]
    return partial(with_mixed_numbers, names=[name for name in names if "/" in name])


def rewritten(view: HexView, events: Iterable[Event]) -> list[Event]:
    rewrite = rewriter(view)
    return [replace(event, text=rewrite(event.text)) for event in events]
