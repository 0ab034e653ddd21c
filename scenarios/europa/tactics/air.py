"""Air missions: drops and airlifts toward the objectives, then strikes, then escorts."""

from collections.abc import Iterator
from random import Random

from scenarios.europa.commands import Airlift, Command, Drop, Errand, Fly
from scenarios.europa.model.basics import enemy, exact
from scenarios.europa.model.units import AirUnit, Unit
from scenarios.europa.rules.airbases import airbase_capacity, based_at, is_ready
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.missions import targets
from scenarios.europa.rules.sizes import total_size
from scenarios.europa.tactics.attacks import fronts, promise
from scenarios.europa.tactics.goals import FAR, marches, objectives


def _ready(game: Game) -> list[AirUnit]:
    return [air for air in game.aircraft(game.side) if is_ready(game, air)]


def awaits_transport(game: Game, unit: Unit) -> bool:
    can_fly = not (unit.has("heavy") or unit.is_division)
    return can_fly and any(air.is_transport and air.operative for air in based_at(game, unit.hex))


def _load(game: Game, air: AirUnit, airborne: bool) -> tuple[str, ...]:
    load: list[Unit] = []
    for unit in game.stack(air.hex):
        fit = unit.has("airborne") == airborne and not (unit.has("heavy") or unit.moved_by == "air")
        if fit and total_size(game, [*load, unit]) <= exact(game.charts.air.load):
            load.append(unit)
    return tuple(unit.id for unit in load)


def drop(game: Game, chance: Random) -> Iterator[Command]:
    """On an empty objective if there is one, and otherwise on an airbase near one."""
    foe = enemy(game.side)
    to_go = marches(game, game.side, objectives(game, foe))

    def risk(at: str) -> float:
        near = (u for there in game.board.around(at) for u in game.stack(there) if u.side == foe)
        joined = any(
            mission.kind == "drop" and mission.hex == at for mission in game.state.missions
        )
        danger = sum(unit.counter.attack for unit in near) / 4
        return (
            to_go[at] + danger - min(airbase_capacity(game, at), 2) - joined + 3 * chance.random()
        )

    for air in _ready(game):
        if air.is_transport and (load := _load(game, air, airborne=True)):
            zones = [at for at, far in to_go.items() if far <= 4 and game.holder(at) != foe]
            for at in sorted(zones, key=risk)[:3]:
                yield Drop((air.id,), at, load)


def airlift(game: Game, chance: Random) -> Iterator[Command]:
    """Troops go to the airbase that is nearest the fighting, and supplies to those cut off."""
    to_go = marches(game, game.side, objectives(game, enemy(game.side)))
    held = {unit.hex for unit in game.troops(game.side)}
    held |= {mission.hex for mission in game.state.missions if mission.kind == "drop"}
    bases = sorted((to_go.get(at, FAR), at) for at in held if airbase_capacity(game, at))
    starving = [unit.hex for unit in game.troops(game.side) if unit.dry_spell]
    for air in (air for air in _ready(game) if air.is_transport):
        if load := _load(game, air, airborne=False):
            for far, at in bases[:3]:
                if far < to_go.get(air.hex, FAR):
                    yield Airlift((air.id,), at, load)
        if starving:
            yield Drop((air.id,), chance.choice(starving), supplies=1)


def strike(game: Game, chance: Random) -> Iterator[Command]:
    """Bombers go to the attacks that are in doubt, and those left over to the enemy's rear."""
    odds = {at: promise(game, at, units) for at, units in fronts(game).items()}
    doubtful = [at for at, worth in odds.items() if -0.8 < worth < 2.4]
    bombers = [air for air in _ready(game) if air.counter.tactical and not air.is_fighter]
    for index, air in enumerate(bombers):
        if index < 3 * len(doubtful):
            yield Fly((air.id,), "ground support", doubtful[index % len(doubtful[:2])])
    if idle := tuple(air.id for air in _ready(game) if air in bombers):
        prizes = objectives(game, enemy(game.side))
        raids: list[tuple[Errand, str]] = [
            ("bomb city", at) for at in prizes if game.terrain_name(at) == "major_city"
        ]
        for errand in ("bomb air units", "bomb ships"):
            raids += [(errand, at) for at in sorted(targets(game, errand))]
        for errand, at in chance.sample(raids, len(raids)):
            yield Fly(idle, errand, at)


def escort(game: Game, chance: Random) -> Iterator[Command]:
    """Fighters cover the missions that enemy fighters could reach, transports first."""
    hunters = [air for air in game.aircraft(enemy(game.side)) if air.is_fighter and air.operative]
    for air in (air for air in _ready(game) if air.is_fighter):
        ours = [m for m in game.state.missions if m.side == game.side and not m.arrived]
        escorted = {mission.hex for mission in ours if mission.kind == "escort"}
        for mission in sorted(ours, key=lambda m: (m.hex in escorted, not m.cargo)):
            if any(2 * game.distance(h.hex, mission.hex) <= h.counter.range for h in hunters):
                yield Fly((air.id,), "escort", mission.hex)
