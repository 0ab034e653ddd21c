"""Choosing attacks."""

from collections.abc import Iterator
from random import Random

from scenarios.europa.commands import Attack, Command
from scenarios.europa.model.basics import enemy
from scenarios.europa.model.charts import Result
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.combat import attack_fault
from scenarios.europa.rules.commandos import can_surprise
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.odds import assess
from scenarios.europa.rules.strength import fight_for
from scenarios.europa.tactics.goals import FAR, is_attacking, marches, objectives

_WORTH: dict[Result, float] = {
    "AE": -6,
    "AH": -3,
    "AR": -1,
    "AS": 0,
    "EX": 0.3,
    "HX": 1,
    "DR": 1.2,
    "DH": 2,
    "DE": 3,
}
_SURE = 2.6


def fronts(game: Game) -> dict[str, list[Unit]]:
    """Each enemy hex that can be attacked, with all who could join in; the most wanted first."""
    found = {}
    for at, stack in game.stacks.items():
        if stack[0].side != game.side and at not in game.state.attacked_hexes:
            near = game.beside(at)
            if able := [u for u in near if u.side == game.side and not attack_fault(game, u, at)]:
                found[at] = able
    to_go = marches(game, game.side, objectives(game, enemy(game.side)))
    return dict(sorted(found.items(), key=lambda front: to_go.get(front[0], FAR)))


def promise(game: Game, at: str, units: list[Unit]) -> float:
    return sum(_WORTH[result] for result in assess(game, fight_for(game, at, units)).results) / 6


def attack(game: Game, chance: Random) -> Iterator[Command]:
    targets, prizes = fronts(game), objectives(game, enemy(game.side))
    for at, units in targets.items():
        if promise(game, at, units) < (0 if at in prizes else 0.5):
            continue
        # Units that have another fight to go to are spared if this one is safe without them.
        for unit in [u for u in units if sum(u in others for others in targets.values()) > 1]:
            rest = [other for other in units if other is not unit]
            if rest and promise(game, at, rest) >= _SURE:
                units = rest
        commando = next((unit.id for unit in units if can_surprise(game, unit)), "")
        holds_fast = not is_attacking(game) and at not in prizes
        yield Attack(tuple(unit.id for unit in units), at, commando, () if holds_fast else None)
