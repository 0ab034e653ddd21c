"""Rules 30A9, 31D and 45B: the MNBDO's naval base, landing craft, and the German ships' escape."""

from collections.abc import Sequence

from campaign.kernel.refusal import refuse
from scenarios.europa.commands import Embark
from scenarios.europa.model.basics import SIDES, Side
from scenarios.europa.model.charts import climb
from scenarios.europa.model.ships import Ship
from scenarios.europa.model.state import Task
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.agenda import Step
from scenarios.europa.rules.air_combat import antiaircraft_result
from scenarios.europa.rules.book import Usual
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import special_markers
from scenarios.europa.rules.ownership import note_passage
from scenarios.europa.rules.sequence import open_phase
from scenarios.europa.rules.ship_strikes import makes_contact
from scenarios.europa.rules.shipping import after_voyage, check_embark, check_steaming
from scenarios.europa.rules.ships import damage_ship, naval_bases, passengers, ships_at
from scenarios.europa.rules.supply_lines import port_capacity
from scenarios.europa.titles.arctic_thunderbolt.amendment import (
    ARCTIC_THUNDERBOLT,
    TRONDHEIM,
    opens_initial_phase,
)

MNBDO = "mnbdo"

_WORKS = "the MNBDO's port in each Allied initial phase"


def _port_of_the_mnbdo(game: Game) -> str:
    unit = game.state.units.get(MNBDO)
    return unit.hex if unit and unit.hex and port_capacity(game, "allied", unit.hex) else ""


@ARCTIC_THUNDERBOLT.replaces(open_phase)
def dig_in_the_base(usual: Usual[[], None], game: Game) -> None:
    """It has spent a whole turn in a port for each Allied initial phase there but the first."""
    port = _port_of_the_mnbdo(game)
    if port not in game.noted(_WORKS):
        game.state.notes.pop(_WORKS, None)
    if port and opens_initial_phase(game, "allied"):
        game.note(_WORKS, port)
        if len(game.noted(_WORKS)) == game.terms.figures["base_turns"] + 1:
            game.tell("work", "AT30A9", f"{game.label(port)} is now a naval base", at=port)
    usual(game)


@ARCTIC_THUNDERBOLT.replaces(note_passage)
def moving_starts_it_afresh(
    usual: Usual[[Unit, Sequence[str]], None], game: Game, unit: Unit, path: Sequence[str]
) -> None:
    usual(game, unit, path)
    if unit.id == MNBDO:
        game.state.notes.pop(_WORKS, None)


@ARCTIC_THUNDERBOLT.replaces(naval_bases)
def with_the_mnbdo(usual: Usual[[Side], list[str]], game: Game, side: Side) -> list[str]:
    port = _port_of_the_mnbdo(game) if side == "allied" else ""
    is_ready = game.noted(_WORKS).count(port) > game.terms.figures["base_turns"]
    return [*usual(game, side), *[port] * is_ready]


@ARCTIC_THUNDERBOLT.replaces(special_markers)
def show_the_bases(usual: Usual[[], list[tuple[str, str]]], game: Game) -> list[tuple[str, str]]:
    bases = dict.fromkeys(at for side in SIDES for at in naval_bases(game, side))
    return [*usual(game), *((at, "naval base") for at in bases if at in game.board.number)]


@ARCTIC_THUNDERBOLT.replaces(check_embark)
def only_from_a_transport(
    usual: Usual[[Embark], list[Unit]], game: Game, order: Embark
) -> list[Unit]:
    units, ship = usual(game, order), game.state.ships[order.ship]
    if ship.kind == "landing craft" and (ship.box or not all(unit.aboard for unit in units)):
        fix = "Embark on a transport; the craft take the troops off it when they land"
        raise refuse(f"{ship} takes cargo only from a transport, at sea", "AT31D", fix=fix)
    return units


@ARCTIC_THUNDERBOLT.replaces(check_steaming)
def craft_cross_empty(
    usual: Usual[[Sequence[Ship], str], None], game: Game, ships: Sequence[Ship], to: str
) -> None:
    usual(game, ships, to)
    for ship in ships:
        if ship.kind == "landing craft" and (ship.supplies or passengers(game, ship)):
            fix = "Land its cargo, or put that back on a transport"
            raise refuse(f"{ship} may not put to sea with cargo aboard", "AT31D", fix=fix)


@ARCTIC_THUNDERBOLT.replaces(after_voyage)
def run_for_trondheim(usual: Usual[[str], list[Task]], game: Game, to: str) -> list[Task]:
    if to != TRONDHEIM:
        return usual(game, to)
    return [*map(coastal_command, ("Beaufighter",) * 2 + ("Sunderland",) * 2), reach_trondheim()]


@Step
def coastal_command(game: Game, aircraft: str) -> None:
    """Each of the four flies from a field of its own, so each must find the ships for itself."""
    ships = ships_at(game, "axis", TRONDHEIM)
    if not ships or not makes_contact(game, TRONDHEIM, f"A {aircraft} unit", "AT45B"):
        return
    flak = game.roll_two(f"antiaircraft {aircraft}")
    guns, dice = sum(ship.aa for ship in ships), sum(roll.value for roll in flak)
    driven_off = antiaircraft_result(game.charts.air, guns, dice)
    fate = "stops" if driven_off else "misses"
    text = f"Antiaircraft of strength {guns} rolls {dice}, and {fate} it"
    game.tell("antiaircraft", "AT45B", text, *flak)
    needed = climb(game.charts.air.bombing, game.terms.figures[aircraft.lower()])
    if needed and not driven_off:
        roll = game.roll(f"bomb ships {TRONDHEIM}")
        game.tell("bombing", "AT45B", f"It attacks: {roll}, needing {needed}", roll)
        if roll.value >= needed:
            weakest = min(ships, key=lambda ship: ship.strength - ship.hits)
            damage_ship(game, weakest, 1, "in its escape", "AT45B")


@Step
def reach_trondheim(game: Game, _: str) -> None:
    for ship in ships_at(game, "axis", TRONDHEIM):
        game.change(ship, status="withdrawn")
        game.tell("withdrawal", "AT45B", f"{ship} has escaped to the south", unit=ship.id)
