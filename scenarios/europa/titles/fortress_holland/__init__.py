"""Fortress Holland. Each module replaces some of the core's rules as it is imported."""

from scenarios.europa.titles.fortress_holland import (
    air,
    computer,
    flooding,
    flotilla,
    limits,
    pool,
    reaction,
    replacements,
    surrender,
)
from scenarios.europa.titles.fortress_holland.amendment import FORTRESS_HOLLAND

__all__ = [
    "FORTRESS_HOLLAND",
    "air",
    "computer",
    "flooding",
    "flotilla",
    "limits",
    "pool",
    "reaction",
    "replacements",
    "surrender",
]
