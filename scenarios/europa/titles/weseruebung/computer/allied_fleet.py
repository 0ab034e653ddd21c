"""The Allies by sea: the expedition, its supplies, its carriers and its way home."""

from collections.abc import Iterator
from random import Random

from scenarios.europa.commands import Command, Sail, ShipSupplies
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.supply_lines import open_ports
from scenarios.europa.rules.waters import offshore
from scenarios.europa.tactics.goals import marches, objectives
from scenarios.europa.titles.weseruebung.amendment import (
    BRITAIN,
    EXPEDITIONARY,
    NARVIK,
    OSLO,
    has_begun,
)
from scenarios.europa.titles.weseruebung.computer.assessment import (
    hunger_at,
    hungry_ports,
    in_norway,
    strength_near,
)
from scenarios.europa.titles.weseruebung.governments import government
from scenarios.europa.titles.weseruebung.shipping import FALL_OF_FRANCE, expedition

_LAST_SAILING = "May II 40"
# MPs from a port to the city that a force is landed for.
_NEAR_ENOUGH = 24


def send_troops(game: Game, chance: Random) -> Iterator[Command]:
    """To the port nearest to the city where they would count for most. One ship is kept back
    for supplies once the first are ashore."""
    if has_begun(game, _LAST_SAILING):
        return
    abroad = (unit for box in game.boxes for unit in game.in_box(box))
    ready = [unit for unit in abroad if unit.nation in EXPEDITIONARY and unit.counter.attack]
    for unit in sorted(ready, key=lambda unit: -unit.counter.attack):
        if game.used("sea british") < 3:
            yield from (Sail((unit.id,), port) for port in _ports_of_entry(game)[:3])


def _ports_of_entry(game: Game) -> list[str]:
    def balance(city: str) -> int:
        ours, theirs = (strength_near(game, side, city, 8) for side in ("allied", "axis"))
        return 2 * theirs - ours - 6 * (city == NARVIK) + 20 * (not theirs)

    keys = (*objectives(game, "axis"), *objectives(game, "allied"))
    ports = [at for at in open_ports(game, "allied") if in_norway(game, at)]
    found = []
    for city in sorted((at for at in keys if in_norway(game, at) and at != OSLO), key=balance):
        to_go = marches(game, "allied", [city])
        near = (at for at in ports if to_go.get(at, 999) <= _NEAR_ENOUGH)
        found += sorted(near, key=to_go.__getitem__)
    return found


def send_supplies(game: Game, chance: Random) -> Iterator[Command]:
    for at in hungry_ports(game):
        for supplies in range(min(4, int(hunger_at(game, at))), 0, -1):
            if hunger_at(game, at) >= supplies:
                yield ShipSupplies(supplies, at)


def go_home(game: Game, chance: Random) -> Iterator[Command]:
    """The expedition leaves when France calls, and Norwegians once their government is gone."""
    leaving = expedition(game) if has_begun(game, FALL_OF_FRANCE) else []
    if government(game, "norwegian").is_gone:
        leaving += [unit for unit in game.troops("allied") if unit.nation == "norwegian"]
    yield from (Sail((unit.id,), BRITAIN) for unit in leaving if unit.hex in game.map.ports)


def station_carriers(game: Game, chance: Random) -> Iterator[Command]:
    """Off a city that is about to be attacked, if few bombers can reach them there."""
    beset = [
        at
        for at in objectives(game, "axis")
        if at in game.map.ports
        and game.stack(at)
        and strength_near(game, "allied", at, 3) > strength_near(game, "axis", at, 1)
    ]
    bombers = [air for air in game.aircraft("axis") if air.counter.tactical > 1]
    stations = [
        sea
        for at in beset
        for sea in offshore(game, at)[:1]
        if sum(game.distance(air.hex, sea) <= air.counter.range for air in bombers) <= 2
    ]
    for ship in game.fleet("allied"):
        has_strike = any(
            a.aboard == ship.id and a.counter.tactical for a in game.state.air.values()
        )
        is_fit = has_strike and 2 * ship.hits < ship.strength
        if ship.place != (place := stations[0] if stations and is_fit else BRITAIN):
            yield Sail((ship.id,), place)
