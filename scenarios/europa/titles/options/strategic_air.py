"""The strategic air war: a box of German fighters, and a roll that earns the Allies points."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from campaign.kernel.refusal import refuse
from campaign.kernel.words import counted, listing
from scenarios.europa.commands import Command, Special
from scenarios.europa.model.basics import date_number
from scenarios.europa.model.charts import climb
from scenarios.europa.model.scenario import Scenario, ScheduleEntry
from scenarios.europa.model.units import AirUnit
from scenarios.europa.rules.airbases import airbases, free_places, recall
from scenarios.europa.rules.book import Switch, Usual
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import (
    SpecialOffer,
    SpecialOrder,
    bulletin,
    special_ideas,
    special_orders,
)
from scenarios.europa.rules.scoring import award
from scenarios.europa.rules.sequence import open_phase
from scenarios.europa.rules.supply import unisolated_hexes

STRATEGIC_AIR = Switch(
    "strategic-air",
    "Strategic air war",
    "From May I 44 the Axis may send German fighters to the strategic air war, for +1 on its die "
    "for every ten.",
)

BOX = "the strategic air war"
_RULE, _CALLED_UP = STRATEGIC_AIR.rule, "called up from the strategic air war"


@STRATEGIC_AIR.refit
def box_the_regulars(scenario: Scenario) -> Scenario:
    if (war := scenario.terms.house.strategic_air) is None:
        return scenario
    air = (
        replace(each, hex="", status="off map", box=BOX) if each.id in war.units else each
        for each in scenario.air
    )
    schedule = scenario.schedule | dict.fromkeys(war.units, ScheduleEntry())
    return replace(scenario, air=tuple(air), schedule=schedule)


def _in_the_box(game: Game) -> list[AirUnit]:
    return [air for air in game.state.air.values() if air.box == BOX]


def _added(game: Game) -> list[AirUnit]:
    war = game.terms.house.strategic_air
    return [air for air in _in_the_box(game) if war and air.id not in war.units]


def _havens(game: Game) -> list[str]:
    """The Axis airbases that are not isolated."""
    joined = unisolated_hexes(game, "axis", None)
    return [at for at in airbases(game, "axis") if game.board.holds(joined, at)]


def _check_axis(game: Game) -> None:
    if game.side != "axis":
        raise refuse("Only the Axis has a strategic air force", _RULE)


def _send_to_the_box(game: Game, flight: list[AirUnit], how: str) -> None:
    for air in flight:
        recall(game, air)
        game.change(air, hex="", status="off map", box=BOX)
    game.tell("house rule", _RULE, f"{how} {BOX}: {listing(map(str, flight))}")


def _bring_out(game: Game, air: AirUnit, at: str) -> None:
    game.change(air, hex=at, status="on map", box="", operative=True)
    text = f"{air} comes from {BOX} to {game.map.label(at)}"
    game.tell("arrival", _RULE, text, at=at, unit=air.id)


def _check_commit(game: Game, order: Special) -> list[AirUnit]:
    _check_axis(game)
    chart, flight = game.charts.house.strategic_air, game.own_air(order.units)
    if date_number(game.turn.date) < date_number(chart.since):
        raise refuse(f"Air units can be added to {BOX} only from {chart.since}", _RULE)
    for air in flight:
        if air.nation != "german" or air.counter.type not in chart.types or not air.operative:
            kinds = listing(chart.types, "or")
            raise refuse(f"{air} is not an operative German unit of type {kinds}", _RULE)
        if air.hex not in _havens(game):
            raise refuse(f"{air} must be at an airbase that is not isolated", _RULE)
        if air.id in game.noted(_CALLED_UP):
            raise refuse(f"{air} has been called up, and goes back by itself", _RULE)
    return flight


def _commit(game: Game, order: Special, flight: list[AirUnit]) -> None:
    for air in flight:
        game.use(f"committed {air.id}", 1)
    _send_to_the_box(game, flight, "Added to")


def _check_recall(game: Game, order: Special) -> list[AirUnit]:
    _check_axis(game)
    game.check_hex(order.hex)
    flight = game.own_air(order.units)
    for air in flight:
        if air not in _added(game) or game.used(f"committed {air.id}"):
            raise refuse(f"{air} was not added to {BOX} in an earlier turn", _RULE)
    if order.hex not in _havens(game) or free_places(game, order.hex) < len(flight):
        text = f"{game.map.label(order.hex)} is not a friendly airbase with room, or is isolated"
        raise refuse(text, _RULE)
    return flight


def _recall(game: Game, order: Special, flight: list[AirUnit]) -> None:
    for air in flight:
        _bring_out(game, air, order.hex)


def _check_call_up(game: Game, order: Special) -> None:
    _check_axis(game)
    game.check_hex(order.hex)
    if not _in_the_box(game):
        raise refuse(f"No air unit is in {BOX}", _RULE)
    if order.hex not in _havens(game) or free_places(game, order.hex) < 1:
        text = f"{game.map.label(order.hex)} is not a friendly airbase with room, or is isolated"
        raise refuse(text, _RULE)


def _call_up(game: Game, order: Special, _: None) -> None:
    """They fill that airbase and then the nearest others. Any that find no room stay."""
    bases = sorted(_havens(game), key=lambda at: game.distance(at, order.hex))
    for air in _in_the_box(game):
        if at := next((at for at in bases if free_places(game, at) > 0), ""):
            game.note(_CALLED_UP, air.id)
            _bring_out(game, air, at)


def _commitments(game: Game, name: str) -> Iterator[SpecialOffer]:
    if name in game.state.air:
        yield SpecialOffer("Strategic air war", "Add it to the box", Special("commit", (name,)))


def _recalls(game: Game, name: str) -> Iterator[SpecialOffer]:
    for air in (air for air in _added(game) if name in ("", air.id)):
        for at in _havens(game):
            order = Special("recall", (air.id,), at)
            yield SpecialOffer(f"Recall {air} from {BOX}", game.map.label(at), order)


def _call_ups(game: Game, name: str) -> Iterator[SpecialOffer]:
    for at in () if name else _havens(game):
        order = Special("scramble", hex=at)
        yield SpecialOffer(
            "Call up the strategic air force for a turn, around", game.map.label(at), order
        )


@STRATEGIC_AIR.replaces(special_orders)
def add_the_orders(
    usual: Usual[[], dict[str, SpecialOrder]], game: Game
) -> dict[str, SpecialOrder]:
    if game.terms.house.strategic_air is None:
        return usual(game)
    initial = ("initial",)
    return usual(game) | {
        "commit": SpecialOrder("commit UNITS", initial, _check_commit, _commit, _commitments),
        "recall": SpecialOrder("recall UNITS HEX", initial, _check_recall, _recall, _recalls),
        "scramble": SpecialOrder("scramble HEX", initial, _check_call_up, _call_up, _call_ups),
    }


def _modifier(game: Game) -> int:
    chart, war = game.charts.house.strategic_air, game.terms.house.strategic_air
    is_weak = war is not None and len(_in_the_box(game)) < war.needed
    return len(_added(game)) // chart.units_for_one + chart.weakened * is_weak


@STRATEGIC_AIR.replaces(open_phase)
def wage_it(usual: Usual[[], None], game: Game) -> None:
    usual(game)
    if game.terms.house.strategic_air is None or game.state.phase != "initial":
        return
    if game.side == "axis":
        called = (game.state.air[name] for name in game.state.notes.pop(_CALLED_UP, ()))
        if flight := [air for air in called if air.hex]:
            _send_to_the_box(game, flight, "Back to")
    elif not game.turn.special:
        roll, modifier = game.roll("strategic air war"), _modifier(game)
        points = climb(game.charts.house.strategic_air.points, roll.value + modifier) or 0
        text = f"The roll for {BOX} is {roll} {modifier:+}, which is worth {points} VP"
        game.tell("house rule", _RULE, text, roll)
        award(game, "allied", points, BOX, _RULE)


@STRATEGIC_AIR.replaces(special_ideas)
def commit_what_pays(
    usual: Usual[[Random], Iterator[Command]], game: Game, chance: Random
) -> Iterator[Command]:
    """Fighters go only if there are enough to change the die and leave two for the front."""
    yield from usual(game, chance)
    if game.terms.house.strategic_air and (game.side, game.state.phase) == ("axis", "initial"):
        chart = game.charts.house.strategic_air
        able = [
            a.id for a in game.aircraft("axis") if a.operative and a.counter.type in chart.types
        ]
        wanted = chart.units_for_one - len(_added(game)) % chart.units_for_one
        if len(able) >= wanted + 2:
            yield Special("commit", tuple(able[-wanted:]))


@STRATEGIC_AIR.replaces(bulletin)
def tell_of_it(usual: Usual[[], dict[str, list[str]]], game: Game) -> dict[str, list[str]]:
    if (war := game.terms.house.strategic_air) is None:
        return usual(game)
    boxed, added = _in_the_box(game), _added(game)
    lines = [
        f"Regular units: {listing(str(air) for air in boxed if air not in added) or 'none'}",
        f"Added units: {listing(map(str, added)) or 'none'}",
        f"{counted(len(boxed), 'unit')}, of {war.needed} needed: {_modifier(game):+} on the die",
    ]
    return usual(game) | {f"Strategic air war ({_RULE})": lines}
