"""Keeping some units out of some hexes, by every way that they could get there."""

from collections.abc import Callable, Iterable
from typing import Any

from campaign.kernel.refusal import Fault, raise_any
from scenarios.europa.commands import Airlift, Drop, Sail
from scenarios.europa.model.units import AirUnit, Unit
from scenarios.europa.rules.air_transport import check_airlift, check_drop
from scenarios.europa.rules.book import Switch, Usual
from scenarios.europa.rules.combat import attack_fault
from scenarios.europa.rules.deployment import check_placing
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import may_end_up_in
from scenarios.europa.rules.landings import landing_fault
from scenarios.europa.rules.routes import forbidden_hexes
from scenarios.europa.rules.sea import check_sail

Closed = Callable[[Game, Unit], dict[str, Fault]]
StopFault = Callable[[Game, Unit, str], Fault | None]


def confine(switch: Switch, closed: Closed, stop_fault: StopFault) -> None:
    """`closed` gives the hexes that a unit may not enter, and `stop_fault` says why it may not
    be set down in a place."""

    def check_stop(game: Game, names: Iterable[str], at: str) -> None:
        units = (game.state.units[name] for name in names if name in game.state.units)
        raise_any(fault for unit in units if (fault := stop_fault(game, unit, at)))

    @switch.replaces(forbidden_hexes)
    def on_foot(usual: Usual[[Unit], dict[str, Fault]], game: Game, unit: Unit) -> dict[str, Fault]:
        ours = closed(game, unit)
        return usual(game, unit) | ours if ours else usual(game, unit)

    @switch.replaces(attack_fault)
    def by_attack(
        usual: Usual[[Unit, str], Fault | None], game: Game, unit: Unit, at: str
    ) -> Fault | None:
        return usual(game, unit, at) or closed(game, unit).get(at)

    @switch.replaces(landing_fault)
    def by_landing(
        usual: Usual[[Unit, str], Fault | None], game: Game, unit: Unit, at: str
    ) -> Fault | None:
        return stop_fault(game, unit, at) or usual(game, unit, at)

    @switch.replaces(may_end_up_in)
    def after_combat(
        usual: Usual[[Unit, str, str], bool], game: Game, unit: Unit, at: str, how: str
    ) -> bool:
        fault = closed(game, unit).get(at) if how == "retreat" else stop_fault(game, unit, at)
        return not fault and usual(game, unit, at, how)

    @switch.replaces(check_placing)
    def on_arrival(
        usual: Usual[[Unit | AirUnit, str, str], None],
        game: Game,
        piece: Unit | AirUnit,
        at: str,
        number: str,
    ) -> None:
        usual(game, piece, at, number)
        check_stop(game, [piece.id], at)

    def by_transport(usual: Usual[[Any], Any], game: Game, order: Sail | Airlift | Drop) -> Any:
        check_stop(game, order.units, order.to if isinstance(order, Sail) else order.hex)
        return usual(game, order)

    switch.replaces(check_sail)(by_transport)
    switch.replaces(check_airlift)(by_transport)
    switch.replaces(check_drop)(by_transport)
