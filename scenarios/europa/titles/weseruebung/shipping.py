"""Rule 26B: who may use which ships and when, and who may land from them."""

from fractions import Fraction

from campaign.kernel.refusal import Fault, refuse
from scenarios.europa.commands import Airlift
from scenarios.europa.model.state import LandingPlan, Mission
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.air_transport import check_airlift
from scenarios.europa.rules.book import Usual
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.landings import landing_fault, plan_is_ripe
from scenarios.europa.rules.sea import supply_ports
from scenarios.europa.rules.voyages import Voyage, book, fleets_for
from scenarios.europa.titles.weseruebung.amendment import (
    BRITAIN,
    EXPEDITIONARY,
    WESERUEBUNG,
    has_begun,
    in_scandinavia,
)

FALL_OF_FRANCE, SUMMER = "Jun I 40", "Jul I 40"

_SUMMER_SUPPLIES = "British NTPs with supplies"

Holds = list[tuple[str, Fraction]]


def expedition(game: Game) -> list[Unit]:
    """The Allied ground units in Norway and Denmark."""
    troops = game.troops("allied")
    return [u for u in troops if u.nation in EXPEDITIONARY and in_scandinavia(game, u.hex)]


def is_june(game: Game) -> bool:
    return has_begun(game, FALL_OF_FRANCE) and not has_begun(game, SUMMER)


def british_points(game: Game, afloat: int, voyage: Voyage) -> int:
    if has_begun(game, SUMMER) and voyage.supplies:
        spare = game.terms.figures["summer_supply_ntps"] - game.used(_SUMMER_SUPPLIES)
        return min(afloat, int(game.used("sea british") + spare))
    allies = [unit for unit in voyage.units if unit.nation in EXPEDITIONARY]
    airmen = (a for a in game.aircraft("allied") if a.nation in EXPEDITIONARY and not a.aboard)
    is_there = expedition(game) or any(in_scandinavia(game, air.hex) for air in airmen)
    if not (is_there or (allies and in_scandinavia(game, voyage.to))):
        return 0
    if not has_begun(game, FALL_OF_FRANCE):
        return afloat
    if voyage.to == BRITAIN and allies and len(allies) == len(voyage.units):
        return afloat
    return 0


@WESERUEBUNG.replaces(fleets_for)
def by_the_date(
    usual: Usual[[Voyage], dict[str, int]], game: Game, voyage: Voyage
) -> dict[str, int]:
    found = usual(game, voyage)
    if "british" not in found:
        return found
    return found | {"british": british_points(game, found["british"], voyage)}


@WESERUEBUNG.replaces(book)
def count_summer_supplies(usual: Usual[[Voyage], Holds], game: Game, voyage: Voyage) -> Holds:
    holds = usual(game, voyage)
    for nation, load in holds:
        if nation == "british" and voyage.supplies:
            game.use(_SUMMER_SUPPLIES, load)
    return holds


@WESERUEBUNG.replaces(supply_ports)
def none_from_britain_in_june(usual: Usual[[], list[str]], game: Game) -> list[str]:
    return [place for place in usual(game) if not (place == BRITAIN and is_june(game))]


def has_heavy_equipment(unit: Unit) -> bool:
    return unit.has("heavy") or unit.counter.size in ("XX", "XX HQ")


@WESERUEBUNG.replaces(landing_fault)
def lightly_armed_germans(
    usual: Usual[[Unit, str], Fault | None], game: Game, unit: Unit, at: str
) -> Fault | None:
    if unit.side == "axis" and has_heavy_equipment(unit):
        fix = "Break it down, and land its regiments" if unit.is_division else "Sail it to a port"
        return Fault(f"{unit} has heavy equipment, so it cannot make a landing", "W26B2", fix=fix)
    return usual(game, unit, at)


@WESERUEBUNG.replaces(plan_is_ripe)
def at_once_in_the_surprise(
    usual: Usual[[LandingPlan], bool], game: Game, planned: LandingPlan
) -> bool:
    return game.turn.special == "surprise" or usual(game, planned)


@WESERUEBUNG.replaces(check_airlift)
def headquarters_do_not_fly(
    usual: Usual[[Airlift], Mission], game: Game, order: Airlift
) -> Mission:
    mission = usual(game, order)
    for unit in (game.state.units[name] for name in mission.cargo):
        if has_heavy_equipment(unit):
            raise refuse(f"{unit} is too heavily equipped to fly", "E20")
    return mission
