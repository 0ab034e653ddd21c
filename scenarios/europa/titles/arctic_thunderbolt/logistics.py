"""Rules 14 and 40: construction, and where units are rebuilt."""

from campaign.kernel.refusal import refuse
from scenarios.europa.commands import Build, Replace
from scenarios.europa.model.basics import Side
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.book import Usual
from scenarios.europa.rules.engineering import check_build
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.replacements import check_replace, credit, replacement_hexes
from scenarios.europa.rules.sequence import open_phase
from scenarios.europa.rules.supply_lines import connected_to
from scenarios.europa.titles.arctic_thunderbolt.amendment import ARCTIC_THUNDERBOLT, RAILHEAD

_ARMIES: dict[Side, tuple[str, ...]] = {
    "axis": ("german",),
    "allied": ("british", "american", "soviet"),
}


@ARCTIC_THUNDERBOLT.replaces(check_build)
def only_in_full_supply(usual: Usual[[Build], Unit], game: Game, order: Build) -> Unit:
    unit = usual(game, order)
    if unit.dry_spell:
        raise refuse(f"{unit} must be in full supply to build", "AT14A")
    return unit


@ARCTIC_THUNDERBOLT.replaces(open_phase)
def with_replacements(usual: Usual[[], None], game: Game) -> None:
    usual(game)
    for nation in _ARMIES[game.side] if game.state.phase == "initial" else ():
        credit(game, nation, game.terms.figures["replacement_points"], "AT40B")


@ARCTIC_THUNDERBOLT.replaces(replacement_hexes)
def in_any_city(usual: Usual[[Unit], list[str]], game: Game, unit: Unit) -> list[str]:
    cities = [at for at in game.map.place_at if game.is_friendly(unit.side, at)]
    if unit.side == "allied":
        return cities
    joined = connected_to(game, "axis", (RAILHEAD,) if game.owns("axis", RAILHEAD) else ())
    return [at for at in cities if game.board.holds(joined, at)]


@ARCTIC_THUNDERBOLT.replaces(check_replace)
def cadres_likewise(usual: Usual[[Replace], Unit], game: Game, order: Replace) -> Unit:
    unit = usual(game, order)
    if order.hex not in replacement_hexes(game, unit):
        raise refuse(f"{unit} can be rebuilt only in a city that replacements reach", "AT40B")
    return unit
