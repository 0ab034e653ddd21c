"""The hard level's invasion: every city at once, and Oslo by storm under the bombers."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from scenarios.europa.commands import BreakDown, Command, Deploy, Land, PlanLanding, Sail
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.airbases import airbases, based_at, free_places
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.landings import landing_fault
from scenarios.europa.rules.sizes import cargo_size
from scenarios.europa.rules.stacking import has_room
from scenarios.europa.rules.supply_lines import open_ports
from scenarios.europa.rules.voyages import port_room
from scenarios.europa.rules.waters import is_coast
from scenarios.europa.tactics.goals import FAR, marches, objectives
from scenarios.europa.tactics.hard.appraisal import holding_strength, pressure, prize_values
from scenarios.europa.tactics.manoeuvre import is_garrison
from scenarios.europa.titles.weseruebung.amendment import (
    NARVIK,
    OSLO,
    has_begun,
    has_capitulated,
    homeland,
)
from scenarios.europa.titles.weseruebung.computer import invasion
from scenarios.europa.titles.weseruebung.computer.assessment import in_norway
from scenarios.europa.titles.weseruebung.victory import shortfall

# A bomber supports each RE that storms a city, so three regiments are enough for Oslo. København
# is better held, and is taken from the port beside it.
ELSINORE = "13A:1012"
_STORMED = {OSLO: 3, ELSINORE: 2}
# MPs within which troops ashore can deal with a place, and the risk that calls for a garrison.
_WALK, _ALARMING = 16, 0.3
# Until then a conquest is worth more than an armistice.
_LAST_HOPE = "Jul I 40"


def prepare(game: Game, chance: Random) -> Iterator[Command]:
    """The best bombers go to the bases from which they reach Oslo, and the rest make room."""
    bases = sorted(airbases(game, "axis"), key=lambda at: game.distance(at, OSLO))
    bombers = [air for air in game.aircraft("axis") if air.counter.tactical > 2]
    for bomber in bombers:
        near = [at for at in bases if game.distance(at, OSLO) <= bomber.counter.range]
        for base in near if bomber.hex not in near else ():
            parked = (a for a in based_at(game, base) if a.is_transport and not a.is_floatplane)
            if not free_places(game, base) and (carrier := next(parked, None)):
                spare = (at for at in bases if at not in near and free_places(game, at))
                yield Deploy(carrier.id, next(spare, base))
            if free_places(game, base):
                yield Deploy(bomber.id, base)
                break
    carriers = [a for a in game.aircraft("axis") if a.is_transport and not a.is_floatplane]
    for unit in game.troops("axis"):
        if unit.has("airborne") and carriers:
            yield Deploy(unit.id, min(carriers, key=lambda air: game.distance(air.hex, OSLO)).hex)
        elif unit.is_division:
            yield BreakDown(unit.id)


def call_armistice(game: Game, chance: Random) -> Iterator[Command]:
    if has_begun(game, _LAST_HOPE) or not game.terms.figures.get("turn_saved"):
        yield from invasion.call_armistice(game, chance)


def is_booked(game: Game, unit: Unit) -> bool:
    """Whether its landing is still wanted. Most second waves never are."""
    planned = game.state.plans.get(unit.id)
    return planned is not None and not game.owns("axis", planned.hex)


def plan_landings(game: Game, chance: Random) -> Iterator[Command]:
    """A city that is empty has a second wave, in case the first is sunk."""
    booked = Counter(game.state.plans[u.id].hex for u in game.troops("axis") if is_booked(game, u))
    for beach, regiments in _beaches(game).items():
        able = [unit for unit in _in_port(game) if unit.counter.size == "III"]
        able = [unit for unit in able if not landing_fault(game, unit, beach)]
        # Mountain troops go to the far north, and the weakest to Denmark.
        sign, is_arctic = 1 if beach == ELSINORE else -1, beach in game.board.arctic
        able.sort(key=lambda unit: (unit.has("mountain") != is_arctic, sign * unit.counter.attack))
        if wave := able[: max(0, regiments - booked[beach])]:
            yield PlanLanding(tuple(unit.id for unit in wave), beach)


def _beaches(game: Game) -> dict[str, int]:
    cities = [at for at in objectives(game, "allied") if at in game.map.ports]
    north = sorted((at for at in cities if in_norway(game, at)), key=lambda at: at != NARVIK)
    if game.turn.special:
        return _STORMED | {at: 2 + (at == NARVIK) for at in north if at not in _STORMED}
    beaches = {}
    for city in (at for at in north if not _is_within_a_walk(game, at)):
        to_go = marches(game, "axis", [city])
        ports = (at for at in game.map.ports if to_go.get(at, FAR) <= _WALK / 2)
        shores = (*sorted(ports, key=to_go.__getitem__), *game.board.around(city))
        empty = (at for at in shores if is_coast(game, at) and not game.stack(at) and at in to_go)
        if beach := next(empty, ""):
            beaches[beach] = 2
    return beaches


def _is_within_a_walk(game: Game, at: str) -> bool:
    """Oslo takes an army, which must come ashore close by."""
    to_go, furthest = marches(game, "axis", [at]), _WALK / 2 if at == OSLO else _WALK
    return any(to_go.get(port, FAR) <= furthest for port in open_ports(game, "axis"))


def land(game: Game, chance: Random) -> Iterator[Command]:
    """Oslo first, then the empty cities until each is taken, then Zealand. Narvik gets what
    ships are left."""
    beaches = {name: planned.hex for name, planned in game.state.plans.items()}
    for name in sorted(beaches, key=lambda n: (beaches[n] != OSLO, beaches[n] == ELSINORE)):
        at = beaches[name]
        if (game.turn.special and at in _STORMED) or (
            not game.stack(at) and is_booked(game, game.state.units[name])
        ):
            yield Land((name,))
    if game.turn.special and len(game.stack(NARVIK)) == 1:
        yield from (Land((name,)) for name in beaches if beaches[name] == NARVIK)


def _in_port(game: Game) -> list[Unit]:
    """Those that are free to sail from Germany, or from Denmark once it is out of the war."""
    busy = frozenset() if has_capitulated(game, "danish") else homeland(game, "danish")
    return [
        unit
        for unit in game.troops("axis")
        if unit.hex in game.map.ports
        and not (in_norway(game, unit.hex) or unit.hex in busy or unit.has("airborne"))
        and not (unit.landing_at or is_booked(game, unit) or is_garrison(game, unit))
    ]


def ship_troops(game: Game, chance: Random) -> Iterator[Command]:
    """To the ports from which a prize can be taken or held, the dearest prize first."""
    for prize, _ in sorted(prize_values(game).items(), key=lambda each: -each[1]):
        to_go = marches(game, "axis", [prize])
        furthest = 3 * _WALK if in_norway(game, prize) else 1
        ports = (at for at in open_ports(game, "axis") if to_go.get(at, FAR) <= furthest)
        near = sorted(ports, key=to_go.__getitem__)
        if not (near and _wants_troops(game, prize, to_go[near[0]])):
            continue
        for unit in sorted(_in_port(game), key=lambda unit: -_worth_per_ship(game, unit)):
            load = cargo_size(game, [unit])
            open_to = (
                p for p in near[:3] if port_room(game, p) >= load and has_room(game, p, [unit])
            )
            if _worth_per_ship(game, unit) >= 1 and (port := next(open_to, "")):
                yield Sail((unit.id,), port)
    if game.owns("axis", OSLO):
        spare = sorted(_in_port(game), key=lambda unit: -_worth_per_ship(game, unit))
        yield from (Sail((unit.id,), OSLO) for unit in spare if shortfall(game, OSLO))


def _wants_troops(game: Game, prize: str, from_port: int) -> bool:
    held = sum(map(holding_strength, game.stack(prize)))
    if game.owns("axis", prize):
        return not from_port and pressure(game, "allied", prize).chance_against(held) > _ALARMING
    to_go = marches(game, "axis", [prize])
    near = (u for u in game.troops("axis") if to_go.get(u.hex, FAR) <= from_port + _WALK / 2)
    return sum(unit.counter.attack for unit in near if not is_garrison(game, unit)) < 1 + 6 * held


def _worth_per_ship(game: Game, unit: Unit) -> float:
    """An HQ doubles the strength of the regiments that went ahead of it."""
    strength = 2 if unit.counter.size == "XX HQ" else unit.counter.attack
    return strength / float(cargo_size(game, [unit])) + unit.is_division
