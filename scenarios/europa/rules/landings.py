"""E26.2: amphibious landings, and the reaction to them."""

from collections.abc import Mapping
from fractions import Fraction

from campaign.kernel.events import GM
from campaign.kernel.refusal import refuse
from scenarios.europa.commands import Land, PlanLanding
from scenarios.europa.model.basics import enemy
from scenarios.europa.model.state import Choice, Option, Plan, Task
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.agenda import Step, decide
from scenarios.europa.rules.book import rule
from scenarios.europa.rules.casualties import eliminate
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.movement import movement_fault
from scenarios.europa.rules.ownership import walk
from scenarios.europa.rules.routes import allowance, ways
from scenarios.europa.rules.sea import book_voyage, check_embarking, check_voyage
from scenarios.europa.rules.search import Route, Routes
from scenarios.europa.rules.sizes import cargo_size
from scenarios.europa.rules.stacking import check_room, has_room


def offshore(game: Game, at: str) -> list[str]:
    return [there for there in game.board.around(at) if game.terrain_name(there) == "sea"]


@rule
def check_plan(game: Game, order: PlanLanding) -> Unit:
    (unit,) = game.own_units([order.unit])
    game.check_hex(order.hex)
    if not (shipping := game.terms.shipping.get(unit.side)) or not shipping.landings:
        raise refuse("This side may not make amphibious landings in this scenario", "E26.2")
    if number := game.board.barred[unit.side].get(order.hex):
        raise refuse(f"{game.map.label(order.hex)} is closed to {unit}", number)
    if "other" not in game.terrain(order.hex).mp or not offshore(game, order.hex):
        raise refuse(f"{game.map.label(order.hex)} is not a coastal hex", "E26.2")
    return unit


def plan(game: Game, order: PlanLanding, unit: Unit) -> None:
    game.state.plans[unit.id] = Plan(order.hex, game.state.day)
    text = f"A landing by {unit} at {game.map.label(order.hex)} is planned"
    game.tell("plan", "E26.2", text, at=order.hex, unit=unit.id, seen_by=(unit.side, GM))


@rule
def check_land(game: Game, order: Land) -> str:
    """Gives the hex where it will stand: the beach, or the sea off a defended one."""
    (unit,) = game.own_units([order.unit])
    planned = game.state.plans.get(unit.id)
    if planned is None or planned.day >= game.state.day:
        raise refuse(f"No landing was planned for {unit} in an earlier turn", "E26.2")
    check_embarking(game, [unit])
    check_voyage(game, cargo_size(game, [unit]), unit.hex)
    if game.holder(planned.hex) != enemy(unit.side):
        check_room(game, planned.hex, [unit])
        return planned.hex
    for at in offshore(game, planned.hex):
        if has_room(game, at, [unit]):
            return at
    raise refuse(f"There is no room off {game.map.label(planned.hex)}", "E8")


def land(game: Game, order: Land, at: str) -> None:
    unit, beach = game.state.units[order.unit], game.state.plans.pop(order.unit).hex
    book_voyage(game, cargo_size(game, [unit]), unit.hex)
    game.final = True
    how = "lands at" if at == beach else "stands off"
    game.tell("landing", "E26.2", f"{unit} {how} {game.map.label(beach)}", at=beach, unit=unit.id)
    seasick = False
    if game.weather(beach).poor and game.charts.sea.surf:
        roll = game.roll(f"landing {unit.id}")
        seasick = is_upset(game, beach, roll.value)
        text = f"{unit} is {'' if seasick else 'not '}upset by the weather: {roll}"
        game.tell("landing", "E26.2", text, roll, at=beach, unit=unit.id)
    spent = str(allowance(game, unit))
    game.change(unit, hex=at, landing_at=beach, sailed_from=unit.hex, seasick=seasick, spent=spent)
    if at == beach:
        walk(game, unit, [beach])


def is_upset(game: Game, beach: str, roll: int) -> bool:
    return game.weather(beach).poor and roll <= game.charts.sea.surf


def reaction_tasks(game: Game) -> list[Task]:
    beaches, reach = _beaches(game), game.charts.sea.reaction_range
    foes = game.troops(enemy(game.side))
    return [react(u.id) for u in foes if any(game.distance(u.hex, at) <= reach for at in beaches)]


@Step
def react(game: Game, name: str) -> None:
    unit, beaches = game.state.units[name], _beaches(game)
    found = {at: way for at, way in _reactions(game, unit).items() if has_room(game, at, [unit])}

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
    """Those that neither got ashore nor were thrown back return to port, if it is still theirs."""
    for unit in game.troops(game.side):
        if unit.hex in game.board.land:
            continue
        if game.is_friendly(unit.side, unit.sailed_from):
            text = f"{unit} returns to {game.map.label(unit.sailed_from)}"
            game.tell("landing", "E26.2", text, at=unit.sailed_from, unit=unit.id)
            game.change(unit, hex=unit.sailed_from)
        else:
            eliminate(game, unit, "with no port to return to", "E26.2")


def _beaches(game: Game) -> set[str]:
    return {unit.landing_at for unit in game.troops(game.side) if unit.landing_at}


def _reactions(game: Game, unit: Unit) -> Mapping[str, Route]:
    if movement_fault(game, unit, "ordinary"):
        return {}
    mps = allowance(game, unit) / 2 if unit.has("c/m") else Fraction(1)
    return Routes(game.board, ways(game, unit, "ordinary").graph, unit.hex, int(mps))
