"""Rules 32 and 37: the optional and designer's choice rules."""

from collections.abc import Callable, Collection

from msgspec.structs import replace

from scenarios.europa.model.basics import date_number, dates
from scenarios.europa.model.scenario import Scenario
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.book import Switch, Usual
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.supply_lines import is_slow_going
from scenarios.europa.rules.terrain import crossing
from scenarios.europa.rules.weather import is_first_roll, is_thawing, shared_die, zone_of
from scenarios.europa.titles.weseruebung.amendment import EXPEDITIONARY, WESERUEBUNG


def _switch(name: str, title: str, summary: str) -> Switch:
    return Switch(name, title, summary, titles=["weseruebung"])


HISTORICAL_START = _switch(
    "historical-start",
    "Historical start (37A)",
    "The first weather die counts as 2, and the Norwegian government survives the surprise turn.",
)
FOREST_SUPPLY = _switch(
    "forest-supply",
    "Forests slow supply (32A3)",
    "A forest hex counts twice in an overland supply line.",
)
SPRING_THAW = _switch(
    "spring-thaw",
    "Spring thaw (32A5)",
    "In the turn when a zone's snow goes, its rivers count as major rivers.",
)
ALLIED_RESERVES = _switch(
    "allied-reserves",
    "More Allied troops (32G)",
    "The optional British, Canadian and French units join the reinforcements.",
)
EARLY_ALLIES = _switch(
    "early-allies",
    "Quicker Allies (32G)",
    "British, French, Polish and Canadian forces come one turn sooner.",
)
WINTERIZED_ALLIES = _switch(
    "winterized-allies",
    "Allies in winter kit (32G)",
    "British, French, Polish and Canadian units are winterized.",
)
POLISH_MOUNTAINEERS = _switch(
    "polish-mountaineers",
    "Polish mountain troops (32G)",
    "The Polish brigade moves and fights as the mountain unit that its counter shows.",
)
EARLY_NORWEGIANS = _switch(
    "early-norwegians",
    "Quicker Norwegians (32H)",
    "Norway starts to mobilize one turn sooner, before the invasion.",
)
DANISH_RESOLVE = _switch(
    "danish-resolve", "Denmark fights (32H)", "No Danish unit rolls for its resolve: all resist."
)
EARLY_DANES = _switch(
    "early-danes",
    "Quicker Danes (32H)",
    "Danish units come one turn sooner, so all are in place before the invasion.",
)
SWITCHES = (
    *(HISTORICAL_START, FOREST_SUPPLY, SPRING_THAW),
    *(ALLIED_RESERVES, EARLY_ALLIES, WINTERIZED_ALLIES, POLISH_MOUNTAINEERS),
    *(EARLY_NORWEGIANS, DANISH_RESOLVE, EARLY_DANES),
)


def is_on(game: Game, switch: Switch) -> bool:
    return switch.name in game.terms.options


@HISTORICAL_START.replaces(shared_die)
def as_on_the_ninth_of_april(usual: Usual[[], int], game: Game) -> int:
    return 2 if is_first_roll(game) else usual(game)


@FOREST_SUPPLY.replaces(is_slow_going)
def forests_count_twice(usual: Usual[[str], bool], game: Game, at: str) -> bool:
    return game.map.terrain_at[at] == "forest" or usual(game, at)


@SPRING_THAW.replaces(crossing)
def rivers_in_spate(usual: Usual[[str, str], str], game: Game, here: str, there: str) -> str:
    water = usual(game, here, there)
    return "major_river" if water == "river" and is_thawing(game, zone_of(game, there)) else water


@WESERUEBUNG.refit
def muster(scenario: Scenario) -> Scenario:
    """Optional units stay out, Norwegians are winterized (27A), and Poles are infantry (28C)."""
    on = ("", *scenario.options)
    out = {name for name, posting in scenario.schedule.items() if posting.option not in on}
    scenario = replace(
        scenario,
        units=tuple(unit for unit in scenario.units if unit.id not in out),
        air=tuple(air for air in scenario.air if air.id not in out),
        ships=tuple(ship for ship in scenario.ships if ship.id not in out),
        schedule={name: each for name, each in scenario.schedule.items() if name not in out},
    )
    if POLISH_MOUNTAINEERS.name not in on:
        scenario = _each(scenario, ["polish"], _as_infantry)
    return _each(scenario, ["norwegian"], _winterized)


@WINTERIZED_ALLIES.refit
def issue_winter_kit(scenario: Scenario) -> Scenario:
    return _each(scenario, EXPEDITIONARY, _winterized)


@EARLY_ALLIES.refit
def hasten_the_allies(scenario: Scenario) -> Scenario:
    return _a_turn_sooner(scenario, EXPEDITIONARY)


@EARLY_NORWEGIANS.refit
def hasten_the_norwegians(scenario: Scenario) -> Scenario:
    return _a_turn_sooner(scenario, ["norwegian"])


@EARLY_DANES.refit
def hasten_the_danes(scenario: Scenario) -> Scenario:
    return _a_turn_sooner(scenario, ["danish"])


def _winterized(unit: Unit) -> Unit:
    return replace(unit, winterized=True)


def _as_infantry(unit: Unit) -> Unit:
    traits = tuple(trait for trait in unit.counter.traits if trait != "mountain")
    return replace(unit, counter=replace(unit.counter, traits=traits))


def _each(scenario: Scenario, nations: Collection[str], change: Callable[[Unit], Unit]) -> Scenario:
    units = (change(unit) if unit.nation in nations else unit for unit in scenario.units)
    return replace(scenario, units=tuple(units))


def _a_turn_sooner(scenario: Scenario, nations: Collection[str]) -> Scenario:
    schedule = dict(scenario.schedule)
    for pieces in (scenario.units, scenario.air, scenario.ships):
        for piece in pieces:
            posting = schedule.get(piece.id)
            if piece.nation in nations and posting and date_number(posting.arrives or "Jan I 00"):
                sooner = dates("Jan I 00", posting.arrives)[-2]
                schedule[piece.id] = replace(posting, arrives=sooner)
    return replace(scenario, schedule=schedule)
