"""Airborne capture: ships may follow a drop into a port that it has seized.

Drops come after the movement phase, so those voyages are made as the combat phase opens.
"""

from collections.abc import Iterable
from typing import Any

from campaign.kernel.refusal import Fault, Refusal
from scenarios.europa.commands import Command, Sail, ShipSupplies, Unload
from scenarios.europa.rules.book import Usual
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.orders import Procedure, phases_for, procedure_for
from scenarios.europa.titles.options.airborne_capture import (
    AIRBORNE_CAPTURE,
    is_contested,
    is_seized,
)


def _places_of(game: Game, ships: Iterable[str]) -> set[str]:
    return {ship.hex if (ship := game.state.ships.get(name)) else "" for name in ships}


def _port_under_a_drop(game: Game, command: Command) -> str:
    """The port that the order is for, if troops are to drop on it or have done so."""
    match command:
        case Sail() | ShipSupplies():
            at = command.to
        case Unload(names) if len(places := _places_of(game, names)) == 1:
            (at,) = places
        case _:
            return ""
    is_ordered = any(m.kind == "drop" and m.hex == at and m.cargo for m in game.state.missions)
    return at if at in game.map.ports and (is_ordered or is_contested(game, at)) else ""


def _fault(game: Game, at: str) -> Fault | None:
    if not is_seized(game, "port", at):
        text = f"The port of {game.label(at)} was not seized in the drop, so no ship may follow"
        return Fault(text, AIRBORNE_CAPTURE.rule)
    if game.state.attacked_hexes:
        return Fault("Ships follow a drop before the first attack", AIRBORNE_CAPTURE.rule)
    return None


@AIRBORNE_CAPTURE.replaces(phases_for)
def in_the_combat_phase_too(
    usual: Usual[[Command], tuple[str, ...]], game: Game, command: Command
) -> tuple[str, ...]:
    """A ship that cannot follow the drop still has its voyage in the exploitation phase."""
    phases, at = usual(game, command), _port_under_a_drop(game, command)
    if not at or ("exploitation" in phases and _fault(game, at)):
        return phases
    return (*phases, "combat")


@AIRBORNE_CAPTURE.replaces(procedure_for)
def only_if_seized(
    usual: Usual[[Command], Procedure[Any, Any]], game: Game, command: Command
) -> Procedure[Any, Any]:
    procedure = usual(game, command)
    if game.state.phase != "combat" or not (at := _port_under_a_drop(game, command)):
        return procedure

    def check(game: Game, order: Command) -> object:
        if fault := _fault(game, at):
            raise Refusal(fault)
        return procedure.check(game, order)

    return procedure._replace(check=check)
