"""Port demolition by Axis assault engineers."""

from collections.abc import Iterator
from random import Random

from scenarios.europa.commands import Command, Demolish
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.bombing import damage
from scenarios.europa.rules.book import Switch, Usual
from scenarios.europa.rules.engineering import can_do, demolish
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import acts_as, special_ideas

PORT_DEMOLITION = Switch(
    "port-demolition",
    "Port demolition",
    "Axis assault engineers may demolish ports, twice as fast if they are c/m.",
)


def _is_wrecker(game: Game, unit: Unit) -> bool:
    return unit.side == "axis" and acts_as(game, unit, "assault")


@PORT_DEMOLITION.replaces(can_do)
def allow(usual: Usual[[Unit, str], bool], game: Game, unit: Unit, job: str) -> bool:
    return (job == "demolish port" and _is_wrecker(game, unit)) or usual(game, unit, job)


@PORT_DEMOLITION.replaces(demolish)
def wreck(usual: Usual[[Demolish, Unit], None], game: Game, order: Demolish, unit: Unit) -> None:
    if order.what == "port" and _is_wrecker(game, unit):
        hits = game.charts.house.demolition.motorized_hits if unit.has("c/m") else 1
        text = f"{unit} wrecks the port" + (f", with {hits} hits as it is c/m" if hits > 1 else "")
        game.tell("work", PORT_DEMOLITION.rule, text, at=unit.hex, unit=unit.id)
        for _ in range(hits - 1):
            damage(game, "port", unit.hex)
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
