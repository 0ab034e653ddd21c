"""Small helpers for matching names and writing sentences."""

import difflib
import re
import unicodedata
from collections.abc import Collection, Iterable

from campaign.kernel.refusal import refuse


def fold(text: str) -> str:
    """Text as it is compared: without letter case, accents or extra spaces."""
    if not text.isascii():
        parts = unicodedata.normalize("NFKD", text)
        text = "".join(part for part in parts if not unicodedata.combining(part))
    return " ".join(text.casefold().split())


def name_order(name: str) -> list[str]:
    """A key that sorts names as people do, with `2nd` before `10th`."""
    return [part.zfill(12) if part.isdigit() else part for part in re.split(r"(\d+)", fold(name))]


def listing(items: Iterable[str], last: str = "and") -> str:
    """`A, B and C`."""
    words = list(items)
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def counted(number: int, noun: str, plural: str = "") -> str:
    """`1 strike`, `2 strikes`."""
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def shortened(text: str, most: int = 60) -> str:
    """Someone's text, cut to a length that a message can quote."""
    return text if len(text) <= most else text[: most - 1] + "…"


def suggestion(typed: str, known: Iterable[str], most: int = 12) -> str:
    """The likely fix for a name that is not known: the nearest one, or else the choices."""
    names = {fold(name): name for name in known}
    if near := difflib.get_close_matches(fold(typed[:100]), names, n=1, cutoff=0.6):
        return f"Did you mean {names[near[0]]}?"
    if 0 < len(names) <= most:
        return f"Use {listing(names.values(), 'or')}"
    return ""


def pick(typed: str, known: Iterable[str], what: str, place: str = "") -> str:
    """The known name that was typed, in any letter case; otherwise a refusal with a suggestion."""
    names = list(known)
    if typed in names:
        return typed
    wanted = fold(typed)
    for name in names:
        if fold(name) == wanted:
            return name
    raise refuse(
        f"There is no {what} “{shortened(typed)}”", place=place, fix=suggestion(typed, names)
    )


def day_list(days: Collection[int]) -> str:
    """`day 5`, or `days 5 and 6`."""
    return f"{'day' if len(days) == 1 else 'days'} {listing(map(str, days))}"
