"""The colours of sides and nations. Axis counters are dark and Allied ones light, even in grey."""

from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from reports.drawing.palette import INK, WHITE
from scenarios.europa.model.basics import Side

SIDE_COLOURS: dict[Side, str] = {"axis": "#39434b", "allied": "#b4561a"}

_FILLS: dict[Side, dict[str, str]] = {
    "axis": {
        "german": "#4c5a55",
        "italian": "#6f6428",
        "finnish": "#3a5a80",
        "hungarian": "#3f6a45",
        "romanian": "#6d4660",
    },
    "allied": {
        "dutch": "#f5ab55",
        "belgian": "#c3d48a",
        "british": "#dcc096",
        "french": "#a5c6ec",
        "norwegian": "#eeb0a8",
        "danish": "#f3d9dd",
        "swedish": "#f3dc70",
        "polish": "#d5bde0",
        "american": "#b9cf9a",
        "soviet": "#f0a89a",
        "canadian": "#e8cfc0",
    },
}
_INITIALS = {
    "dutch": "NL",
    "german": "DE",
    "british": "UK",
    "polish": "PL",
    "danish": "DK",
    "american": "US",
    "soviet": "SU",
}


class CounterColours(NamedTuple):
    fill: str
    lettering: str
    initials: str


@lru_cache(maxsize=64)
def counter_colours(side: Side, nation: str) -> CounterColours:
    """A nation with no colour of its own borrows one of its side's, and always the same."""
    fills = _FILLS[side]
    fill = fills.get(nation) or list(fills.values())[crc32(nation.encode()) % len(fills)]
    initials = _INITIALS.get(nation, nation[:2].upper())
    return CounterColours(fill, WHITE if side == "axis" else INK, initials)
