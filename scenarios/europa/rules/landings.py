"""E26.2: amphibious landings, and the reaction to them."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from campaign.kernel.events import GM
from campaign.kernel.refusal import Fault, raise_any, refuse
from campaign.kernel.words import listing
from scenarios.europa.commands import Embark, Land, PlanLanding
from scenarios.europa.model.basics import enemy
from scenarios.europa.model.state import Choice, LandingPlan, Option, Task
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.agenda import Step, decide
from scenarios.europa.rules.book import rule
from scenarios.europa.rules.boxes import enter_box, leave_box
from scenarios.europa.rules.casualties import eliminate
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.landing_craft import check_craft, run_in
from scenarios.europa.rules.movement import movement_fault
from scenarios.europa.rules.ownership import walk
from scenarios.europa.rules.routes import allowance, ways
from scenarios.europa.rules.sea import has_transports
from scenarios.europa.rules.search import Route, Routes
from scenarios.europa.rules.shipping import check_embarking, place_of, sailing_fault, supply_load
from scenarios.europa.rules.sizes import cargo_size
from scenarios.europa.rules.stacking import check_room, has_room
from scenarios.europa.rules.supply import deliver_supplies
from scenarios.europa.rules.voyages import Voyage, check_passage, make_voyage
from scenarios.europa.rules.waters import is_coast, offshore


class Landing(NamedTuple):
    """`stands` gives each unit's hex: the beach, or the sea off a defended one. They come by a
    voyage of NTPs, or in landing craft."""

    beach: str
    stands: dict[str, str]
    passage: Voyage | list[Embark]


@rule
def landing_fault(game: Game, unit: Unit, at: str) -> Fault | None:
    """Why this unit may never land from the sea in that hex."""
    label = game.map.label(at)
    if not (shipping := game.terms.shipping.get(unit.side)) or not shipping.landings:
        return Fault("This side may not make amphibious landings in this scenario", "E26.2")
    if number := game.board.barred[unit.side].get(at):
        return Fault(f"{label} is closed to {unit}", number)
    if not is_coast(game, at):
        return Fault(f"{label} is not a coastal hex", "E26.2")
    terrain = game.map.terrain_at[at]
    if terrain in game.terms.sea.closed_beaches or "other" not in game.terrain(at).mp:
        return Fault(f"No landing can be made in {label}, which is {terrain}", "E26.2")
    return sailing_fault(game, unit)


@rule
def check_plan(game: Game, order: PlanLanding) -> list[Unit]:
    units = game.own_troops(order.units)
    game.check_hex(order.hex)
    raise_any(fault for unit in units if (fault := landing_fault(game, unit, order.hex)))
    return units


def plan(game: Game, order: PlanLanding, units: list[Unit]) -> None:
    game.state.plans |= dict.fromkeys(order.units, LandingPlan(order.hex, game.state.day))
    text = f"A landing by {listing(map(str, units))} at {game.map.label(order.hex)} is planned"
    game.tell("plan", "E26.2", text, at=order.hex, unit=units[0].id, seen_by=(game.side, GM))


@rule
def plan_is_ripe(game: Game, planned: LandingPlan) -> bool:
    return planned.day < game.state.day


@rule
def check_land(game: Game, order: Land) -> Landing:
    units, plans = game.own_troops(order.units), game.state.plans
    for unit in units:
        if unit.id not in plans or not plan_is_ripe(game, plans[unit.id]):
            raise refuse(f"No landing was planned for {unit} in time for this turn", "E26.2")
    beach = plans[units[0].id].hex
    if any(plans[unit.id].hex != beach for unit in units):
        raise refuse("Units that land together must be bound for one beach", "E26.2")
    if order.supplies < 0:
        raise refuse("A landing cannot carry less than no supplies", "E26.2")
    check_embarking(game, units)
    passage: Voyage | list[Embark]
    if has_transports(game):
        passage = check_craft(game, units, order.supplies, beach)
    else:
        load = cargo_size(game, units) + 2 * supply_load(game, order.supplies)
        voyage = Voyage(place_of(game, units[0]), beach, load, units, order.supplies, landing=True)
        passage = check_passage(game, voyage)
    return Landing(beach, stands_for(game, units, beach), passage)


def stands_for(game: Game, units: Sequence[Unit], beach: str) -> dict[str, str]:
    if game.holder(beach) != enemy(game.side):
        check_room(game, beach, units)
        return {unit.id: beach for unit in units}
    stands: dict[str, str] = {}
    for unit in units:
        for at in offshore(game, beach):
            if has_room(game, at, [unit, *(u for u in units if stands.get(u.id) == at)]):
                stands[unit.id] = at
                break
        else:
            raise refuse(f"There is no room for {unit} off {game.map.label(beach)}", "E8")
    return stands


def land(game: Game, order: Land, landing: Landing) -> None:
    state, beach = game.state, landing.beach
    game.final = True
    for name in order.units:
        del state.plans[name]
        if state.units[name].box:
            leave_box(game, state.units[name])
    if isinstance(landing.passage, Voyage):
        supplies = make_voyage(game, landing.passage).supplies
    else:
        supplies = run_in(game, landing.passage, beach)
    for name, at in landing.stands.items():
        if state.units[name].status != "eliminated":
            _hit_the_beach(game, state.units[name], beach, at)
    if supplies:
        state.beach_supplies[beach] = state.beach_supplies.get(beach, 0) + supplies
        if game.is_friendly(game.side, beach):
            _land_supplies(game, beach)


def _hit_the_beach(game: Game, unit: Unit, beach: str, at: str) -> None:
    how = "lands at" if at == beach else "stands off"
    game.tell("landing", "E26.2", f"{unit} {how} {game.map.label(beach)}", at=beach, unit=unit.id)
    seasick = False
    if game.weather(beach).poor and game.charts.sea.surf:
        roll = game.roll(f"landing {unit.id}")
        seasick = is_upset(game, beach, roll.value)
        text = f"{unit} is {'' if seasick else 'not '}upset by the weather: {roll}"
        game.tell("landing", "E26.2", text, roll, at=beach, unit=unit.id)
    game.change(
        unit,
        hex=at,
        status="on map",
        landing_at=beach,
        sailed_from=unit.aboard or unit.box or unit.hex,
        seasick=seasick,
        spent=str(allowance(game, unit)),
    )
    if at == beach:
        walk(game, unit, [beach])


def _land_supplies(game: Game, beach: str) -> None:
    supplies, label = game.state.beach_supplies.pop(beach), game.map.label(beach)
    if game.is_friendly(game.side, beach):
        deliver_supplies(game, beach, supplies)
        game.tell("supply", "E26.2", f"{supplies} RE of supplies are landed at {label}", at=beach)
    else:
        game.tell("supply", "E26.2", f"The supplies for {label} are lost", at=beach)


def is_upset(game: Game, beach: str, roll: int) -> bool:
    return game.weather(beach).poor and roll <= game.charts.sea.surf


def reaction_tasks(game: Game) -> list[Task]:
    beaches, reach = _beaches(game), game.charts.sea.reaction_range
    foes = game.troops(enemy(game.side))
    return [react(u.id) for u in foes if any(game.distance(u.hex, at) <= reach for at in beaches)]


@Step
def react(game: Game, name: str) -> None:
    unit, beaches = game.state.units[name], _beaches(game)
    found = {at: way for at, way in reactions(game, unit).items() if has_room(game, at, [unit])}

    def gap(at: str) -> int:
        return min(game.distance(at, beach) for beach in beaches)

    best = min((unit.hex, *sorted(found)), key=gap)
    default = () if best == unit.hex or unit.hex in game.map.place_at else (best,)
    options = tuple(Option(at, game.map.label(at)) for at in sorted(found))
    prompt = f"{unit} may react to the landing. Pick a hex, or none"
    choice = Choice(unit.side, "reaction", prompt, options, 0, 1, default, "E26.2", unit.hex)
    for at in decide(game, choice):
        game.tell("move", "E26.2", f"{unit} reacts to {game.map.label(at)}", at=at, unit=name)
        walk(game, unit, found[at].path)


def end_landings(game: Game) -> None:
    """Those that neither got ashore nor were thrown back return to where they came from."""
    for beach in list(game.state.beach_supplies):
        _land_supplies(game, beach)
    for unit in game.troops(game.side):
        if unit.hex in game.board.land:
            continue
        home = unit.sailed_from
        game.change(unit, landing_at="", sailed_from="", seasick=False, spent="0", attacked=False)
        if home in game.boxes:
            enter_box(game, unit, home)
        elif home in game.state.ships and game.state.ships[home].hex:
            game.change(unit, hex="", status="off map", aboard=home)
        elif game.is_friendly(unit.side, home):
            game.change(unit, hex=home, spent=unit.spent, attacked=unit.attacked)
        else:
            eliminate(game, unit, "with nowhere to return to", "E26.2")
            continue
        game.tell(
            "landing", "E26.2", f"{unit} returns to {game.label(home)}", at=home, unit=unit.id
        )


def _beaches(game: Game) -> set[str]:
    return {unit.landing_at for unit in game.troops(game.side) if unit.landing_at}


def reactions(game: Game, unit: Unit, mps: Fraction | None = None) -> Mapping[str, Route]:
    """Where it could go with 1 MP, or if it is c/m with half its allowance."""
    if movement_fault(game, unit, "ordinary"):
        return {}
    if mps is None:
        mps = allowance(game, unit) / 2 if unit.has("c/m") else Fraction(1)
    graph, _, scale, _ = ways(game, unit, "ordinary")
    return Routes(game.board, graph, unit.hex, int(mps * scale))
