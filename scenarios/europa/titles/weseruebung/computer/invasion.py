"""The Axis by sea: landings, and the troops and supplies that follow them."""

from collections.abc import Iterator
from random import Random

from scenarios.europa.commands import (
    Attack,
    BreakDown,
    Command,
    Land,
    PlanLanding,
    Sail,
    ShipSupplies,
    Special,
)
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.landings import landing_fault
from scenarios.europa.rules.scoring import net_points, victory_level
from scenarios.europa.rules.sizes import cargo_size
from scenarios.europa.rules.supply_lines import open_ports
from scenarios.europa.rules.voyages import damage_number, fleets, port_room
from scenarios.europa.rules.waters import is_coast
from scenarios.europa.tactics.attacks import fronts, promise
from scenarios.europa.tactics.goals import marches, objectives
from scenarios.europa.tactics.manoeuvre import is_garrison
from scenarios.europa.titles.weseruebung.amendment import (
    COPENHAGEN,
    LULEA,
    NARVIK,
    OSLO,
    has_capitulated,
    homeland,
)
from scenarios.europa.titles.weseruebung.computer.assessment import (
    hunger_at,
    hungry_ports,
    in_norway,
    strength_near,
)
from scenarios.europa.titles.weseruebung.supply import THROUGH_SWEDEN
from scenarios.europa.titles.weseruebung.victory import ARMISTICE

# Ports this near Oslo take the troops that are bound for it.
_OSLO_FJORD = 8
# Beyond this many MPs from any Axis unit, a city is taken from the sea or not at all.
_TOO_FAR_TO_WALK = 30
_SUPPLY_SHIPS = 2
_DECK_FOR_A_DIVISION = 3


def call_armistice(game: Game, chance: Random) -> Iterator[Command]:
    figures = game.terms.figures
    owed = figures["not_capitulated"] * (2 - len(game.noted("capitulated")))
    sign = 1 if game.terms.victory.side == "axis" else -1
    if victory_level(game, net_points(game) - sign * owed).winner == "axis":
        yield Special(ARMISTICE)


def plan_landings(game: Game, chance: Random) -> Iterator[Command]:
    if any(plan.day == game.state.day for plan in game.state.plans.values()):
        return
    ships = sum(fleets(game, "axis").values()) - len(game.state.plans)
    for beach, regiments in _beaches(game, chance).items():
        wave = _landing_party(game, beach)[: max(0, min(regiments, ships))]
        if wave and beach not in {plan.hex for plan in game.state.plans.values()}:
            ships -= len(wave)
            yield PlanLanding(tuple(unit.id for unit in wave), beach)


def _beaches(game: Game, chance: Random) -> dict[str, int]:
    """Where to land, and with how many regiments."""
    ports = [at for at in objectives(game, "allied") if at in game.map.ports]
    if game.turn.special:
        north = [at for at in ports if in_norway(game, at) and at != OSLO]
        chance.shuffle(north)
        return _gates_of_oslo(game) | {COPENHAGEN: 2} | dict.fromkeys(north, 1)

    def is_remote(at: str) -> bool:
        to_go = marches(game, "axis", [at])
        return all(to_go.get(u.hex, 999) > _TOO_FAR_TO_WALK for u in game.troops("axis"))

    wanted = {}
    for city in (at for at in ports if at == OSLO or is_remote(at)):
        near = (city, *game.board.around(city))
        empty = [at for at in near if not game.stack(at) and _landing_party(game, at)]
        if empty and (city == OSLO or strength_near(game, "allied", city, 2) <= 6):
            wanted[empty[0]] = 3 if game.stack(city) else 2
    return wanted


def _gates_of_oslo(game: Game) -> dict[str, int]:
    """A held city is too hard to storm from the sea. The first wave takes a beach beside it and
    the two nearest ports, for the second wave to come in by."""
    if not game.stack(OSLO):
        return {OSLO: 4}
    beside = [at for at in game.board.around(OSLO) if is_coast(game, at) and not game.stack(at)]
    ports = (at for at in game.map.ports if in_norway(game, at) and not game.stack(at))
    nearest = sorted(ports, key=lambda at: game.distance(at, OSLO))[:2]
    return dict.fromkeys(beside[:1], 2) | dict.fromkeys(nearest, 1)


def _landing_party(game: Game, beach: str) -> list[Unit]:
    """Mountain troops go furthest north, and the weakest regiments to Denmark."""
    able = [
        unit
        for unit in game.troops("axis")
        if unit.hex in game.map.ports
        and unit.counter.size == "III"
        and unit.id not in game.state.plans
        and not is_garrison(game, unit)
        and (unit.hex == OSLO or not in_norway(game, unit.hex))
        and not landing_fault(game, unit, beach)
    ]
    far_north = (
        in_norway(game, beach) and game.distance(beach, NARVIK) < game.distance(OSLO, NARVIK) - 10
    )
    sign = -1 if in_norway(game, beach) else 1
    return sorted(able, key=lambda u: (u.has("mountain") != far_north, sign * u.counter.attack))


def land(game: Game, chance: Random) -> Iterator[Command]:
    """One at a time, so that a sunk ship or a full port holds up no other."""
    for name, plan in list(game.state.plans.items()):
        if game.turn.special or not game.stack(plan.hex) or game.owns("axis", plan.hex):
            yield Land((name,))


def storm_the_beaches(game: Game, chance: Random) -> Iterator[Command]:
    """Troops that stay afloat achieve nothing, so they take a greater risk than others."""
    for at, units in fronts(game).items():
        if any(unit.hex not in game.board.land for unit in units) and promise(game, at, units) > -1:
            yield Attack(tuple(unit.id for unit in units), at)


def feed_the_outposts(game: Game, chance: Random) -> Iterator[Command]:
    """Until Oslo has fallen, every ship is needed for troops."""
    if not game.owns("axis", OSLO):
        return
    if hunger_at(game, LULEA) > 0:
        yield Special(THROUGH_SWEDEN, amount=game.terms.figures["lulea_supplies"])
    for at in hungry_ports(game):
        is_safe = (damage_number(game, "axis", OSLO, at) or 12) >= 10
        spare = sum(fleets(game, "axis").values()) - game.used("sea german") - _DECK_FOR_A_DIVISION
        if is_safe and not game.used(f"port {at}") and spare > _SUPPLY_SHIPS:
            yield ShipSupplies(_SUPPLY_SHIPS, at)


def is_spare(game: Game, unit: Unit) -> bool:
    """Whether it has nothing to do south of the Skagerrak."""
    if in_norway(game, unit.hex) or unit.id in game.state.plans or is_garrison(game, unit):
        return False
    return unit.hex not in homeland(game, "danish") or has_capitulated(game, "danish")


def ship_troops(game: Game, chance: Random) -> Iterator[Command]:
    """To Oslo, or to the nearest port to it that will take them."""
    havens = [at for at in open_ports(game, "axis") if in_norway(game, at)]
    havens = sorted(
        (at for at in havens if game.distance(at, OSLO) <= _OSLO_FJORD),
        key=lambda at: game.distance(at, OSLO),
    )
    waiting = [u for u in game.troops("axis") if u.hex in game.map.ports and is_spare(game, u)]
    for unit in sorted(waiting, key=lambda unit: -_worth_per_ship(game, unit)):
        load = cargo_size(game, [unit])
        if _worth_per_ship(game, unit) < 0.6:
            return
        for at in havens:
            if port_room(game, at) >= load and is_spare(game, unit) and len(game.stack(at)) < 9:
                yield Sail((unit.id,), at)
                break
        is_stuck = game.state.units[unit.id].hex == unit.hex
        if unit.is_division and is_stuck and sum(fleets(game, "axis").values()) < load:
            yield BreakDown(unit.id)


def _worth_per_ship(game: Game, unit: Unit) -> float:
    """An HQ doubles the strength of the regiments that went ahead of it."""
    strength = 3 if unit.counter.size == "XX HQ" else unit.counter.attack
    return strength / float(cargo_size(game, [unit])) * (not unit.has("airborne"))
