"""Helpers that put typed text on one line, or in the right case, for printing."""

import re
from collections.abc import Mapping

# Control codes, lone surrogates and non-characters: XML forbids them and no font draws them.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def one_line(text: str) -> str:
    return text if text.isprintable() else _UNPRINTABLE.sub(" ", text)


def unbroken(text: str) -> str:
    """The same words, kept on one line if they fit on one."""
    return text.replace(" ", "\N{NO-BREAK SPACE}")


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the capitals of names alone."""
    return text[:1].upper() + text[1:]


def those_that_hold(phrases: Mapping[str, bool]) -> str:
    """`Isolated; disrupted`."""
    return capitalised("; ".join(phrase for phrase, holds in phrases.items() if holds))
