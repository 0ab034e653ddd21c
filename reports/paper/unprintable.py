"""Warnings about names that the PDFs cannot print as they are written."""

from collections.abc import Iterable

from campaign.kernel.words import listing, shortened

# Every face has every letter before this one, so most names need no font to be loaded.
_PAST_LATIN = "\u0180"
_MOST_NAMED = 5


def print_warnings(names: Iterable[str]) -> list[str]:
    """One sentence that says how such names are spelt instead, or none if all can be printed."""
    doubtful = [name for name in dict.fromkeys(names) if max(name, default="") >= _PAST_LATIN]
    if not doubtful:
        return []
    from reports.drawing.fonts import printable

    spelt = [
        f"“{shortened(name)}” as “{shortened(printable(name))}”"
        for name in doubtful
        if printable(name) != name
    ]
    if len(spelt) > _MOST_NAMED:
        spelt[_MOST_NAMED:] = [f"{len(spelt) - _MOST_NAMED} more likewise"]
    text = f"The PDFs cannot print every script, so they spell {listing(spelt)}."
    return [text] if spelt else []
