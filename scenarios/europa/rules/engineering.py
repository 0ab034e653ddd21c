"""E14.3: building, demolishing and repairing."""

from fractions import Fraction

from campaign.kernel.refusal import refuse
from scenarios.europa.commands import Build, Demolish, Repair
from scenarios.europa.model.basics import enemy, exact
from scenarios.europa.model.hexes import hexside
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.bombing import damage, full_capacity
from scenarios.europa.rules.book import rule
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import acts_as
from scenarios.europa.rules.routes import mps_left
from scenarios.europa.rules.terrain import has_bridge


@rule
def can_do(game: Game, unit: Unit, job: str) -> bool:
    """`job` is such as "build fort" or "demolish port"."""
    return acts_as(game, unit, "construction")


def _worker(game: Game, name: str, job: str, mps: Fraction | int = 0) -> Unit:
    (unit,) = game.own_units([name])
    if not can_do(game, unit, job):
        raise refuse(f"{unit} is not a construction unit", "E14.3")
    if not game.owns(unit.side, unit.hex):
        raise refuse(f"{unit} can work only in a hex that its side owns", "E14.3")
    if mps_left(game, unit) < mps:
        raise refuse(f"{unit} needs {mps} MP to {job}, and has {mps_left(game, unit)}", "E14.3")
    return unit


@rule
def check_build(game: Game, order: Build) -> Unit:
    unit, state = _worker(game, order.unit, f"build {order.what}"), game.state
    standing = (
        state.forts if order.what == "fort" else (*game.terms.airfields, *state.built_airfields)
    )
    begun = any(state.building.get(other.id) == order.what for other in game.stack(unit.hex))
    if unit.hex in standing or begun:
        raise refuse(f"{unit.hex} already has its {order.what}, built or begun", "E14.3")
    if unit.id in state.building or unit.turns_out_of_supply:
        raise refuse(f"{unit} must be in supply, and not already at work, to build", "E14.3")
    return unit


def build(game: Game, order: Build, unit: Unit) -> None:
    game.state.building[unit.id] = order.what
    text = f"{unit} starts on the {order.what} at {game.map.label(unit.hex)}, and must stay a turn"
    game.tell("work", "E14.3", text, at=unit.hex, unit=unit.id)


def finish_building(game: Game) -> None:
    state = game.state
    for unit in game.troops(game.side):
        if what := state.building.pop(unit.id, ""):
            (state.forts if what == "fort" else state.built_airfields).append(unit.hex)
            text = f"{unit} finishes the {what} at {game.map.label(unit.hex)}"
            game.tell("work", "E14.3", text, at=unit.hex, unit=unit.id)


@rule
def demolition(game: Game, unit: Unit, what: str) -> tuple[int, Fraction]:
    """The hits that one order does, and its cost in MPs."""
    return 1, Fraction(game.charts.engineering.demolish_mp)


@rule
def check_demolish(game: Game, order: Demolish) -> Unit:
    state, (_, mps) = game.state, demolition(game, game.own_units([order.unit])[0], order.what)
    unit = _worker(game, order.unit, f"demolish {order.what}", mps)
    if order.what == "bridge":
        broken = hexside(unit.hex, order.toward) in state.broken_bridges
        whole = has_bridge(game, unit.hex, order.toward) and not broken
    else:
        hits = state.hits.get(f"{order.what} {unit.hex}", 0)
        whole = hits < full_capacity(game, order.what, unit.hex)
    if not whole:
        raise refuse(f"{unit} has no such {order.what} left to demolish", "E14.3")
    return unit


@rule
def demolish(game: Game, order: Demolish, unit: Unit) -> None:
    hits, mps = demolition(game, unit, order.what)
    _spend(game, unit, mps)
    if order.what == "bridge":
        game.state.broken_bridges.append(edge := hexside(unit.hex, order.toward))
        game.tell(
            "work", "E14.3", f"{unit} demolishes the bridge {edge}", at=unit.hex, unit=unit.id
        )
    else:
        damage(game, order.what, unit.hex, hits)


@rule
def check_repair(game: Game, order: Repair) -> Unit:
    unit = _worker(game, order.unit, f"repair {order.what}", game.charts.engineering.repair_mp)
    if order.what != "bridge":
        if not game.state.hits.get(f"{order.what} {unit.hex}"):
            raise refuse(f"There is no damaged {order.what} in {unit.hex}", "E14.3")
    elif hexside(unit.hex, order.toward) not in game.state.broken_bridges:
        raise refuse(f"There is no broken bridge from {unit.hex} to {order.toward}", "E14.3")
    elif game.owns(enemy(unit.side), order.toward):
        raise refuse("A bridge cannot be repaired while the enemy owns its far end", "E14.3")
    return unit


def repair(game: Game, order: Repair, unit: Unit) -> None:
    _spend(game, unit, game.charts.engineering.repair_mp)
    state, key = game.state, f"{order.what} {unit.hex}"
    if order.what == "bridge":
        state.broken_bridges.remove(hexside(unit.hex, order.toward))
    elif (hits := state.hits.pop(key)) > 1:
        state.hits[key] = hits - 1
    text = f"{unit} repairs the {order.what} at {game.map.label(unit.hex)}"
    game.tell("work", "E14.3", text, at=unit.hex, unit=unit.id)


def _spend(game: Game, unit: Unit, mps: Fraction | int) -> None:
    game.state.building.pop(unit.id, None)
    game.change(unit, spent=str(exact(unit.spent) + mps))
