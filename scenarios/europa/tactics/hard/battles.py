"""A combat phase: an attack that could go wrong is first played out for every result."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from campaign.kernel.dice import Dice
from scenarios.europa.commands import Attack, Bombard, Command
from scenarios.europa.model.basics import enemy
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.combat import attack_fault
from scenarios.europa.rules.commandos import can_surprise
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.odds import assess
from scenarios.europa.rules.strength import fight_for
from scenarios.europa.tactics.goals import is_attacking, marches
from scenarios.europa.tactics.hard.appraisal import (
    Plan,
    cover,
    defence_of,
    holding_strength,
    pressure,
    prize_values,
    standing,
)
from scenarios.europa.tactics.hard.forecast import Offer, Party, Target, army_of, offer, share_out
from scenarios.europa.tactics.hard.lookahead import imagine, try_order

# What clearing a hex that is no prize is worth to the side that has ground to gain.
_GROUND = 1.5
# How likely a unit is to be lost to its post by an attack from it.
_SORTIE = 0.1
# The player turns at the end of a game in which there is nothing to wait for.
_ENDGAME = 4
_SETBACKS = frozenset(("AE", "AH", "AR"))


def landing_offers(game: Game) -> Iterator[tuple[str, Offer]]:
    """For the units that have come from the sea in this turn, each with a hex to attack."""
    for unit in (unit for unit in game.troops(game.side) if unit.landing_at):
        for at in dict.fromkeys((unit.landing_at, *game.board.around(unit.hex))):
            if game.holder(at) == enemy(game.side) and not attack_fault(game, unit, at):
                yield at, offer(game, unit, unit.hex, at, 0)


def fronts(game: Game, plan: Plan, coming: list[Unit]) -> list[Target]:
    """What can be attacked without another move. `coming` are on their way there by air."""
    found = []
    for at, stack in game.stacks.items():
        if stack[0].side == game.side or at in game.state.attacked_hexes:
            continue
        armies: dict[str, list[Offer]] = {}
        for unit in (*game.beside(at), *coming):
            if unit.side == game.side and not attack_fault(game, unit, at):
                each = offer(game, unit, unit.hex, at, _SORTIE * _post_risk(game, unit))
                armies.setdefault(army_of(game, unit), []).append(each)
        found += [Target(game, at, _worth(game, plan, at), offers) for offers in armies.values()]
    return found


def _worth(game: Game, plan: Plan, at: str) -> float:
    return plan.prizes(game).get(at, _GROUND * is_attacking(game))


def _post_risk(game: Game, unit: Unit) -> float:
    """What the prize that it stands in would lose without it."""
    if not (value := prize_values(game).get(unit.hex)):
        return 0.0
    danger, held = pressure(game, enemy(unit.side), unit.hex), defence_of(game, unit.hex)
    left = held - holding_strength(unit) * cover(game, unit.hex)
    return value * (danger.chance_against(max(0.0, left)) - danger.chance_against(held))


def attack(plan: Plan, game: Game, chance: Random) -> Iterator[Command]:
    passed: set[str] = set()
    while targets := [each for each in fronts(game, plan, []) if each.hex not in passed]:
        if not (parties := share_out(targets)):
            return
        party = parties[0]
        passed.add(party.hex)
        near = (s for s in game.fleet(game.side) if s.hex and game.distance(s.hex, party.hex) <= 1)
        if guns := tuple(ship.id for ship in near if ship.gunnery and not ship.spent):
            yield Bombard(guns, party.hex)
        order = _order(game, plan, party.hex, _force(game, parties, targets))
        results = _results(game, order)
        if _is_rash(game, order, results):
            continue
        is_safe = not _SETBACKS.intersection(results)
        if is_safe or not plan.looks_ahead or _play_out(game, plan, order) > 0:
            yield order


def _is_rash(game: Game, order: Attack, results: tuple[str, ...]) -> bool:
    """A prize will still be there later, so until the end it is not worth an attack that is more
    likely to wreck the attackers than to win."""
    is_afloat = any(unit.landing_at for unit in game.own_units(order.units))
    wrecks = sum(result in ("AE", "AH") or (is_afloat and result == "AR") for result in results)
    wins = sum(not result.startswith("A") for result in results)
    return wrecks > wins and len(game.scenario.turns) - game.state.day >= _ENDGAME


def _force(game: Game, parties: list[Party], targets: list[Target]) -> list[Unit]:
    """The first party, with all who have no other attack to make."""
    first, *others = parties
    busy = {each.unit.id for party in others for each in party.offers}
    target = next(t for t in targets if t.hex == first.hex and first.offers[0] in t.offers)
    return [each.unit for each in target.offers if each.unit.id not in busy]


def _order(game: Game, plan: Plan, at: str, units: list[Unit]) -> Attack:
    commando = next((unit.id for unit in units if can_surprise(game, unit)), "")
    return Attack(tuple(unit.id for unit in units), at, commando, _advancing(game, plan, at, units))


def _advancing(game: Game, plan: Plan, at: str, units: list[Unit]) -> tuple[str, ...]:
    """None turns off the plan's way. Those that a prize needs leave it only for another prize,
    and one of them stays even then."""
    prizes = prize_values(game)
    if at not in prizes:
        heading = plan.open_way(game) or plan.main
        to_go = marches(game, game.side, [heading]) if plan.by_way_of else {}
        onward = (unit for unit in units if to_go.get(at, 0) <= to_go.get(unit.hex, 0))
        free = (unit.id for unit in onward if _post_risk(game, unit) < _GROUND / 2)
        return tuple(free) if is_attacking(game) else ()
    staying = set()
    for here in {unit.hex for unit in units}.intersection(prizes):
        stack = game.stack(here)
        if all(u in units for u in stack) and pressure(game, enemy(game.side), here).strength:
            staying.add(max(stack, key=lambda unit: unit.counter.defence).id)
    return tuple(unit.id for unit in units if unit.id not in staying) or (units[0].id,)


def _results(game: Game, order: Attack) -> tuple[str, ...]:
    return assess(game, fight_for(game, order.hex, game.own_units(order.units))).results


def _play_out(game: Game, plan: Plan, order: Attack) -> float:
    """The mean gain over the die. Losses, retreats and what they set off are the rules' own."""
    side, results = game.side, _results(game, order)
    ground = 0.0 if order.hex in prize_values(game) else _worth(game, plan, order.hex)
    gain = -standing(game, side)
    for result, faces in Counter(results).items():
        given = {f"combat {order.hex}": [results.index(result) + 1]}
        trial = imagine(game, Dice(b"", given=given, otherwise=4))
        try_order(trial, replace(order, surprise=""))
        cleared = trial.holder(order.hex) != enemy(side)
        gain += (standing(trial, side) + ground * cleared) * faces / len(results)
    return gain
