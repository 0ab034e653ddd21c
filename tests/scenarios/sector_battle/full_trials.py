"""Full battles to measure: between computer players, and against two artless ones."""

from random import Random
from typing import NamedTuple

from campaign.battle import Result
from campaign.kernel.dice import Dice, seeded_secret
from campaign.kernel.refusal import Refusal
from scenarios.europa.commands import Attack, EndPhase, Move, Special
from scenarios.europa.computer import plan
from scenarios.europa.model.basics import enemy
from scenarios.europa.referee import apply, awaited, start, view_for
from scenarios.europa.rules.orders import check
from scenarios.europa.titles.full_battle import combat, fire
from scenarios.europa.titles.full_battle.computer.assaults import Target
from scenarios.europa.titles.full_battle.computer.situation import ids, situation
from scenarios.europa.titles.full_battle.computer.support import spare_fire
from scenarios.europa.titles.full_battle.figures import is_artillery
from scenarios.sector_battle.full.outcome import full_settlement


class Fought(NamedTuple):
    result: Result
    scenario: object
    state: object


def fought(sample, attacker=plan, defender=plan):
    setup, scenario = sample.full_battle()
    state, dice = start(scenario)[0], Dice(seeded_secret(sample.seed))
    while side := awaited(scenario, state):
        player = attacker if side == scenario.terms.victory.side else defender
        for command in player(view_for(side, scenario, state), Random(0)):
            state, _, final, _ = apply(scenario, state, side, command, dice)
            if final:
                break
    return Fought(full_settlement(setup, scenario, state).result, scenario, state)


def never_moves(view, chance):
    """It has the computer's set-up, and its fire, and makes its attacks from where it stands."""
    game = view.game
    for idea in _fighting_on_the_spot(game) if view.phase != "set-up" else ():
        if _is_legal(game, idea):
            return [idea]
    return [EndPhase()]


def _fighting_on_the_spot(game):
    now = situation(game)
    for at in now.foes:
        target = Target(now, at)
        if target.beside and target.gain(target.beside) > 0:
            guns = target.guns[: len(target.beside)]
            yield Attack(ids([*target.beside, *guns]), at, advance=())
    yield from spare_fire(game)


def drives_straight(view, chance):
    """Each battalion makes for the nearest objective that is not yet taken, and attacks whatever
    it meets, with the guns and the aircraft in support."""
    game = view.game
    for idea in _charge(game, view) if view.phase != "set-up" else ():
        if _is_legal(game, idea):
            return [idea]
    return [EndPhase()]


def _charge(game, view):
    side, units = game.side, game.state.units
    goals = [at for at, owner in view.owners.items() if owner != side]

    def nearest(at):
        return min(goals, key=lambda goal: game.distance(at, goal))

    for members in view.battalions.values() if goals else ():
        free = (units[name] for name in members)
        if free := [u for u in free if not (is_artillery(u) or u.moved_by or u.hex in view.owners)]:
            yield Move(tuple(unit.id for unit in free), nearest(free[0].hex))
    foes = {unit.hex for unit in game.troops(enemy(side))} if goals else ()
    for at in sorted(foes, key=lambda at: (game.distance(at, nearest(at)), at)):
        beside = (u for u in game.beside(at) if u.side == side and not is_artillery(u))
        if troops := [unit for unit in beside if not combat.assault_fault(game, unit, at)]:
            if not all(unit.disrupted for unit in game.stack(at)):
                yield Special("strike", hex=at)
            guns = fire.ready_guns(game, at)[: len(troops)]
            yield Attack(tuple(unit.id for unit in (*troops, *guns)), at)


def _is_legal(game, command):
    try:
        check(game, game.side, command)
    except Refusal:
        return False
    return True
