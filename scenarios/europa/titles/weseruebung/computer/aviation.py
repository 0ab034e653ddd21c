"""Both sides in the air, where the distances are great and the airbases few."""

from collections.abc import Iterator
from random import Random

from scenarios.europa.commands import Airlift, Command, Drop, Errand, Fly
from scenarios.europa.model.basics import enemy
from scenarios.europa.model.units import AirUnit
from scenarios.europa.rules.airbases import bases_for, can_fly, free_places, is_ready, range_to
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.missions import targets
from scenarios.europa.rules.sizes import total_size
from scenarios.europa.rules.supply import supplied_hexes
from scenarios.europa.tactics.attacks import fronts, promise
from scenarios.europa.tactics.goals import objectives
from scenarios.europa.tactics.manoeuvre import is_garrison
from scenarios.europa.titles.weseruebung.amendment import OSLO
from scenarios.europa.titles.weseruebung.computer.assessment import (
    hunger_at,
    in_norway,
    strength_near,
)
from scenarios.europa.titles.weseruebung.shipping import has_heavy_equipment

_SURE = 2.4
_RAIDS: tuple[Errand, ...] = ("bomb ships", "bomb air units", "bomb rail depot")


def _ready(game: Game, transports: bool) -> list[AirUnit]:
    flight = (air for air in game.air_force(game.side) if air.is_transport == transports)
    return [air for air in flight if is_ready(game, air)]


def _bombers(game: Game) -> list[AirUnit]:
    armed = (air for air in _ready(game, transports=False) if air.counter.tactical)
    return sorted((air for air in armed if air.counter.type != "F"), key=lambda a: a.counter.range)


def drop_paratroops(game: Game, chance: Random) -> Iterator[Command]:
    """On the empty city that the ground troops are furthest from."""
    empty = [at for at in objectives(game, "allied") if not game.stack(at)]
    empty.sort(key=lambda at: strength_near(game, "axis", at, 5))
    for air in _ready(game, transports=True):
        for unit in (unit for unit in game.stack(air.hex) if unit.has("airborne")):
            for at in () if is_garrison(game, unit) else empty:
                yield Drop((air.id,), at, (unit.id,))


def air_bridge(game: Game, chance: Random) -> Iterator[Command]:
    """Troops to the cities that are short of them, and supplies to the troops that are cut off."""
    held = sorted(objectives(game, "axis"), key=lambda at: strength_near(game, "axis", at, 1))
    outposts = sorted({unit.hex for unit in game.troops("axis") if in_norway(game, unit.hex)})
    fed = supplied_hexes(game, "axis", None)
    wants = {at: hunger_at(game, at) for at in outposts if not game.board.holds(fed, at)}
    for air in _ready(game, transports=True):
        for unit in game.stack(air.hex):
            is_idle = not in_norway(game, unit.hex) or unit.hex == OSLO
            if is_idle and not (has_heavy_equipment(unit) or is_garrison(game, unit)):
                for at in (at for at in held if in_norway(game, at)):
                    if total_size(game, game.stack(at)) < 3 and unit.id not in game.state.plans:
                        yield Airlift((air.id,), at, (unit.id,))
        for at in sorted(wants, key=lambda at: -wants[at]):
            if wants[at] > 0 and can_fly(game, game.state.air[air.id], "airlift", at):
                yield Airlift((air.id,), at, supplies=1)
                yield Drop((air.id,), at, supplies=1)
                wants[at] -= 1


def support_attacks(game: Game, chance: Random) -> Iterator[Command]:
    """The doubtful attacks get the bombers, those that fewest can reach first."""
    doubtful = {at: units for at, units in fronts(game).items() if promise(game, at, units) < _SURE}

    def within_range(at: str) -> list[AirUnit]:
        return [air for air in _bombers(game) if can_fly(game, air, "ground support", at)]

    prizes = objectives(game, enemy(game.side))
    for at in sorted(doubtful, key=lambda at: (at not in prizes, len(within_range(at)))):
        for air in within_range(at)[: int(total_size(game, doubtful[at]))]:
            yield Fly((air.id,), "ground support", at)


def raid(game: Game, chance: Random) -> Iterator[Command]:
    carriers = {ship.hex for ship in game.fleet(enemy(game.side))}
    for errand in _RAIDS:
        sites = sorted(targets(game, errand))
        chance.shuffle(sites)
        for at in sorted(sites, key=lambda at: at not in carriers):
            flight = tuple(air.id for air in _bombers(game) if can_fly(game, air, errand, at))
            if flight and (errand != "bomb rail depot" or game.owns("allied", at)):
                yield Fly(flight[:3], errand, at)


def move_forward(game: Game, chance: Random) -> Iterator[Command]:
    """What has not flown goes to a guarded base nearer the enemy. Transports need one in supply."""
    foes = {unit.hex for unit in game.troops("allied")} | set(objectives(game, "allied"))
    fed = supplied_hexes(game, "axis", None)

    def gap(at: str) -> int:
        return min((game.distance(at, foe) for foe in foes if in_norway(game, foe)), default=0)

    for air in (*_ready(game, transports=False), *_ready(game, transports=True)):
        bases = [
            at
            for at in bases_for(game, air)
            if game.holder(at) == "axis"
            and gap(at) + 3 < gap(air.hex)
            and range_to(game, air, at) <= air.counter.range * game.charts.air.transfer_range
            and free_places(game, at, air) > 0
            and (game.board.holds(fed, at) or not air.is_transport)
            and strength_near(game, "allied", at, 3) <= strength_near(game, "axis", at, 0)
        ]
        if bases and 2 * gap(air.hex) > air.counter.range:
            yield Fly((air.id,), "transfer", min(bases, key=gap))
