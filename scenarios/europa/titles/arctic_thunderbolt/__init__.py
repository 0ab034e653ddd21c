"""Arctic Thunderbolt. Each module replaces some of the core's rules as it is imported."""

from scenarios.europa.titles.arctic_thunderbolt import (
    air_bases,
    air_replacements,
    computer,
    ferrying,
    fleets,
    logistics,
    naval_supply,
    set_up,
    soviet_air_and_sea,
    soviets,
    victory,
)
from scenarios.europa.titles.arctic_thunderbolt.amendment import ARCTIC_THUNDERBOLT

__all__ = [
    "ARCTIC_THUNDERBOLT",
    "air_bases",
    "air_replacements",
    "computer",
    "ferrying",
    "fleets",
    "logistics",
    "naval_supply",
    "set_up",
    "soviet_air_and_sea",
    "soviets",
    "victory",
]
