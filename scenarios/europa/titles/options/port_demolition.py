"""Port demolition by Axis assault engineers."""

from collections.abc import Iterator
from fractions import Fraction
from random import Random

from campaign.kernel.words import counted
from scenarios.europa.commands import Command, Demolish
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.book import Switch, Usual
from scenarios.europa.rules.engineering import can_do, demolish, demolition
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import acts_as, special_ideas
from scenarios.europa.rules.sizes import size

PORT_DEMOLITION = Switch(
    "port-demolition",
    "Port demolition",
    "Ports are demolished by RE size. Axis assault engineers may do it, and count double if c/m.",
)


def _is_wrecker(game: Game, unit: Unit) -> bool:
    return unit.side == "axis" and acts_as(game, unit, "assault")


@PORT_DEMOLITION.replaces(can_do)
def allow(usual: Usual[[Unit, str], bool], game: Game, unit: Unit, job: str) -> bool:
    return (job == "demolish port" and _is_wrecker(game, unit)) or usual(game, unit, job)


def _working_res(game: Game, unit: Unit) -> Fraction:
    is_doubled = _is_wrecker(game, unit) and unit.has("c/m")
    return size(game, unit) * (game.charts.house.demolition.motorized_hits if is_doubled else 1)


@PORT_DEMOLITION.replaces(demolition)
def by_size(
    usual: Usual[[Unit, str], tuple[int, Fraction]], game: Game, unit: Unit, what: str
) -> tuple[int, Fraction]:
    """The usual MPs buy a hit for each RE. An order does whole hits, and pays only for those."""
    hits, mps = usual(game, unit, what)
    if what != "port" or not (res := _working_res(game, unit)):
        return hits, mps
    hits = max(1, int(res))
    return hits, mps * hits / res


@PORT_DEMOLITION.replaces(demolish)
def wreck(usual: Usual[[Demolish, Unit], None], game: Game, order: Demolish, unit: Unit) -> None:
    if order.what == "port":
        hits, mps = demolition(game, unit, "port")
        text = (
            f"{unit} works on the port as {_working_res(game, unit)} RE: "
            f"{counted(hits, 'hit')} for {mps} MP"
        )
        game.tell("work", PORT_DEMOLITION.rule, text, at=unit.hex, unit=unit.id)
    usual(game, order, unit)


@PORT_DEMOLITION.replaces(special_ideas)
def wreck_what_may_fall(
    usual: Usual[[Random], Iterator[Command]], game: Game, chance: Random
) -> Iterator[Command]:
    yield from usual(game, chance)
    for unit in game.troops(game.side) if game.state.phase == "movement" else ():
        is_able = unit.hex in game.map.ports and _is_wrecker(game, unit) and unit.spent == "0"
        if is_able and any(other.side != unit.side for other in game.beside(unit.hex)):
            yield Demolish(unit.id, "port")
