"""The designer's simpler game, without the naval and replacement rules."""

from msgspec.structs import replace

from campaign.kernel.refusal import Fault, refuse
from scenarios.europa.commands import ShipSupplies
from scenarios.europa.model.scenario import Scenario
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.book import Switch, Usual
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.replacements import replacement_fault
from scenarios.europa.rules.sea import Convoy, check_ship_supplies
from scenarios.europa.rules.shipping import sailing_fault
from scenarios.europa.rules.voyages import Voyage

SIMPLER_GAME = Switch(
    "simpler-game",
    "The simpler game",
    "No naval or replacement rules: no flotilla, nothing goes by sea, and no unit is rebuilt.",
    titles=["fortress-holland"],
)

_NO_SHIPS = Fault("Nothing goes by sea in the simpler game", SIMPLER_GAME.rule)
_LEFT_OUT = ("FH26F", "FH26G", "FH32B", "FH34B3")


def is_simpler(game: Game) -> bool:
    return SIMPLER_GAME.name in game.terms.options


@SIMPLER_GAME.refit
def leave_them_out(scenario: Scenario) -> Scenario:
    boats = {unit.id for unit in scenario.units if unit.has("boat")}
    rules = tuple(each for each in scenario.terms.special_rules if each.rule not in _LEFT_OUT)
    return replace(
        scenario,
        terms=replace(scenario.terms, shipping={}, replacements=(), special_rules=rules),
        units=tuple(unit for unit in scenario.units if unit.id not in boats),
        schedule={name: each for name, each in scenario.schedule.items() if name not in boats},
    )


@SIMPLER_GAME.replaces(sailing_fault)
def no_troops_by_sea(usual: Usual[[Unit], Fault | None], game: Game, unit: Unit) -> Fault | None:
    return _NO_SHIPS


@SIMPLER_GAME.replaces(check_ship_supplies)
def no_supplies_by_sea(
    usual: Usual[[ShipSupplies], Voyage | Convoy], game: Game, order: ShipSupplies
) -> Voyage | Convoy:
    raise refuse(_NO_SHIPS.text, _NO_SHIPS.rule)


@SIMPLER_GAME.replaces(replacement_fault)
def no_rebuilding(usual: Usual[[Unit], Fault | None], game: Game, unit: Unit) -> Fault | None:
    return Fault("No unit is rebuilt in the simpler game", SIMPLER_GAME.rule)
