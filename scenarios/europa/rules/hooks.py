"""Rules that do nothing in the core, through which a title adds things of its own."""

from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import Any, NamedTuple

from scenarios.europa.commands import Command, Special
from scenarios.europa.rules.book import rule
from scenarios.europa.rules.game import Game


class Offer(NamedTuple):
    """Something that a player might order. Offers with the same `title` are shown together."""

    title: str
    label: str
    order: Special


class SpecialOrder(NamedTuple):
    """An order that a title adds, such as moving a government.

    `pattern` shows its wording, and so its parts: the verb, then any of N, UNITS and HEX.
    `check` changes nothing, and hands what it worked out to `carry_out`, which cannot fail.
    `offers` proposes freely, for one unit or ("") for the side; the illegal are left out later.
    """

    pattern: str
    phases: tuple[str, ...]
    check: Callable[[Game, Special], Any]
    carry_out: Callable[[Game, Special, Any], None]
    offers: Callable[[Game, str], Iterable[Offer]]


@rule
def special_orders(game: Game) -> dict[str, SpecialOrder]:
    """By verb."""
    return {}


@rule
def special_markers(game: Game) -> list[tuple[str, str]]:
    """Hexes, each with words for what lies there. It is asked of an audience's position."""
    return []


@rule
def bulletin(game: Game) -> dict[str, list[str]]:
    """How things stand off the map, as lines under headings, for pages and turn reports. It is
    asked of an audience's position."""
    return {}


@rule
def conceal(game: Game, audience: str) -> None:
    """Take out of a copy of the position whatever else this side, or the public, may not know."""


@rule
def special_ideas(game: Game, chance: Random) -> Iterator[Command]:
    """What the computer player tries in this phase before its usual ideas."""
    return iter(())
