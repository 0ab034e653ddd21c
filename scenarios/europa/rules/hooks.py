"""Rules that do nothing in the core, through which a title adds things of its own."""

from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import Any, NamedTuple

from campaign.kernel.events import PUBLIC
from scenarios.europa.commands import Command, Special
from scenarios.europa.model.basics import Side
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.book import rule
from scenarios.europa.rules.game import Game


class SpecialOffer(NamedTuple):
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
    offers: Callable[[Game, str], Iterable[SpecialOffer]]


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


@rule
def special_marks(game: Game, unit: Unit) -> list[str]:
    """Words for a unit's standing, such as "garrison"."""
    return []


@rule
def box_witnesses(game: Game, side: Side) -> tuple[str, ...]:
    """Who hears of what happens in a side's holding boxes."""
    return (PUBLIC,)


@rule
def unseen(game: Game) -> frozenset[str]:
    """The ids of the pieces that views and papers leave out. It is asked of an audience's
    position, after `conceal`."""
    return frozenset()


@rule
def battalions(game: Game) -> dict[str, tuple[str, ...]]:
    """Groups of units that an order may name as one, each with the ids of those on the map."""
    return {}


@rule
def acts_as(game: Game, unit: Unit, trait: str) -> bool:
    """Whether a unit counts as having a trait, such as "engineer" or "commando", just now."""
    return unit.has(trait)


@rule
def may(game: Game, unit: Unit, deed: str) -> bool:
    """`deed` is "fire antiaircraft", "draw support" (by air or sea) or "use abilities"."""
    return True


@rule
def may_end_up_in(game: Game, unit: Unit, at: str, how: str) -> bool:
    """`how` is "retreat" or "advance"."""
    return True


@rule
def remarks_on(game: Game, unit: Unit, matter: str) -> list[str]:
    """How amendments have changed a unit's "size" or "movement", each with its rule."""
    return []


@rule
def last_chances(game: Game, phase: str) -> list[str]:
    """What the phasing side gives up for good if this phase of its turn ends as things stand, in
    sentences for the page to ask about. It is asked of an audience's position."""
    return []
