"""Making a line of text fit its room."""

from collections.abc import Callable
from functools import lru_cache

# Text may shrink to this share of its size before it is cut instead.
_SMALLEST = 0.7

Measure = Callable[[str], float]


@lru_cache(maxsize=4096)
def guessed_width(text: str) -> float:
    """The width at size 1 in a usual sans-serif, for where the font is the reader's choice."""
    return sum(_guessed(letter) for letter in text)


def _guessed(letter: str) -> float:
    if letter in " .,:;'’!|iíjlftrI-()":
        return 0.32
    if letter in "mwMW…":
        return 0.86
    return 0.68 if letter.isupper() else 0.56


def longest_start(text: str, room: float, measure: Measure) -> int:
    """How many letters from the start of the text fit in the room."""
    for count, letter in enumerate(text):
        room -= measure(letter)
        if room < 0:
            return count
    return len(text)


def cut(text: str, room: float, measure: Measure) -> str:
    """The start of a text that goes on, ending in an ellipsis."""
    return text[: longest_start(text, room - measure("…"), measure)].rstrip() + "…"


def fitted(text: str, size: float, room: float, measure: Measure) -> tuple[str, float]:
    """The text and size to use. `measure` gives a width at size 1; a room of 0 has no limit."""
    if not room or (width := measure(text)) * size <= room:
        return text, size
    smallest = size * _SMALLEST
    if width * smallest <= room:
        return text, room / width
    return cut(text, room / smallest, measure), smallest
