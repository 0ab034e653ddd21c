"""Artillery and air strikes."""

import math
from collections.abc import Iterator

from scenarios.europa.commands import Command, Special
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.game import Game
from scenarios.europa.titles.full_battle import fire, fog
from scenarios.europa.titles.full_battle.computer.situation import Situation, ids, power, situation
from scenarios.europa.titles.full_battle.figures import STRIKE

_BATTERIES_A_TARGET = 4


def guns_for(now: Situation, at: str) -> list[Unit]:
    """Those that could fire on a hex, the strongest first."""
    companies, distance = now.game.scenario.companies, now.ground.distance
    ready = [
        gun
        for gun in now.guns
        if gun.rounds
        and not (gun.attacked or gun.moved_by)
        and distance(gun.hex, at) <= companies[gun.id].range
    ]
    return sorted(ready, key=lambda gun: -gun.counter.attack)


def air_chance(now: Situation, at: str) -> float:
    """That a strike hits, if one can be spared for this hex."""
    strikes = fire.strikes_left(now.game)
    spared = strikes and (at in now.ground.objectives or 2 * len(strikes) > now.turns_left)
    return (7 - strikes[0]) / 6 if spared else 0


def spare_fire(game: Game) -> Iterator[Command]:
    """With the rounds and the aircraft that later fights are unlikely to need."""
    now = situation(game)
    ground, sight = now.ground, fog.in_sight(game, game.side)

    def appeal(at: str) -> float:
        near = min((ground.distance(at, goal) for goal in ground.objectives), default=0)
        fresh = not all(unit.disrupted for unit in now.foes[at])
        return (1 + 2 * fresh) * math.pow(now.menace[at], 0.3) / (3 + near)

    targets = sorted(now.foes, key=lambda at: -appeal(at))
    if targets and len(fire.strikes_left(game)) > (now.turns_left - 1) / 2:
        yield Special(STRIKE, hex=max(targets, key=lambda at: appeal(at) * power(now.foes[at])))
    for at in sorted(targets, key=lambda at: -appeal(at) / fire.shelter(game, at)):
        if sight & ground.bit[at]:
            guns = [gun for gun in guns_for(now, at) if gun.rounds >= now.turns_left - 1]
            if guns:
                yield Special(fire.SHELL, ids(guns[: 2 * _BATTERIES_A_TARGET]), at)
