"""How the computer fights a sector battle.

It plays every phase to its end, so the results owe nothing to the general computer player.
"""

from collections.abc import Iterator, Sequence
from math import inf

from msgspec.structs import replace

from scenarios.europa.commands import Attack, Command, EndPhase, Move, Special
from scenarios.europa.model.basics import enemy
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.combat import attack_fault
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.movement import group_routes
from scenarios.europa.rules.odds import assess
from scenarios.europa.rules.stacking import has_room
from scenarios.europa.rules.strength import defence_shares, fight_for, total
from scenarios.europa.rules.terrain import crossing
from scenarios.europa.titles.sector_battle.air_strikes import VERB, strikes_left

# What each result is worth to whoever attacks, and what an objective adds if it is emptied.
_WORTH = {"AE": -3, "AH": -2, "AR": -0.6, "AS": 0, "EX": 0, "HX": 1, "DR": 0.7, "DH": 2, "DE": 3}
_EMPTYING = ("EX", "HX", "DR", "DH", "DE")
_PRIZE = 4
# The least promise for which the battle's attacker, and its defender, will attack.
_BOLD, _CAREFUL = -0.2, 0.8
# Odds under which an attack is not worth working out, and over which more troops are wasted.
_HOPELESS, _AMPLE = 0.9, 3.5
_STRIKES_A_TURN = 2

# The hexes where each counter that has no job yet could end its move.
Reach = dict[str, list[str]]


def play_phase(game: Game) -> Iterator[Command]:
    """The default deployment is already the computer's own."""
    phase = game.state.phase
    if phase == "movement":
        yield from _move(game)
    elif phase == "combat":
        yield from _fight(game)
    yield EndPhase(phase)


def _is_attacker(game: Game) -> bool:
    return game.side == game.terms.victory.side


def _objectives(game: Game) -> list[str]:
    return [objective.hex for objective in game.terms.victory.objectives]


def _punch(unit: Unit) -> float:
    return unit.counter.attack / (2 if unit.disrupted else 1)


def _garrison(game: Game, at: str) -> Unit | None:
    """Who must stay in an objective: the defender's best counter, or the attacker's least."""
    if at not in _objectives(game) or game.holder(at) != game.side:
        return None
    return (min if _is_attacker(game) else max)(game.stack(at), key=_punch)


def _promise(game: Game, at: str, units: Sequence[Unit]) -> float:
    """What an attack is worth beyond the least that this side asks of one."""
    results = assess(game, fight_for(game, at, units)).results
    prize = _PRIZE if at in _objectives(game) else 0
    worth = sum(_WORTH[result] + prize * (result in _EMPTYING) for result in results) / len(results)
    return worth - (_BOLD if _is_attacker(game) else _CAREFUL)


def _move(game: Game) -> Iterator[Command]:
    reach = {
        unit.id: [unit.hex]
        if unit is _garrison(game, unit.hex) or unit.moved_by
        else [unit.hex, *group_routes(game, [unit], "ordinary")]
        for unit in game.troops(game.side)
    }
    for at in _objectives(game):
        able = [unit for unit in game.still_on_map(reach) if at in reach[unit.id]]
        if able and not game.stack(at):
            yield from _send(min(able, key=_punch), at, reach)
    while party := _best_assault(game, reach):
        for unit, stop in party:
            yield from _send(unit, stop, reach)
    for unit in sorted(game.still_on_map(reach), key=_punch, reverse=True):
        yield from _send(unit, _station(game, unit, reach[unit.id]), reach)


def _send(unit: Unit, to: str, reach: Reach) -> Iterator[Command]:
    del reach[unit.id]
    if to != unit.hex:
        yield Move((unit.id,), to)


def _best_assault(game: Game, reach: Reach) -> list[tuple[Unit, str]]:
    best, most = [], 0.0
    for target in [at for at in game.stacks if game.holder(at) != game.side]:
        if party := _party(game, target, reach):
            promise = _promise(game, target, [replace(unit, hex=at) for unit, at in party])
            if promise > most:
                best, most = party, promise
    return best


def _party(game: Game, target: str, reach: Reach) -> list[tuple[Unit, str]]:
    """Enough counters to storm a hex, each with its place. They spread out to cut off retreat."""
    around = game.board.around(target)
    able = [u for u in game.still_on_map(reach) if any(at in reach[u.id] for at in around)]
    if not able:
        return []
    defence = float(total(defence_shares(game, fight_for(game, target, []))))
    ample = defence * (_AMPLE - game.terrain(target).die)
    party: list[tuple[Unit, str]] = []
    strength = 0.0
    for unit in sorted(able, key=_punch, reverse=True):
        places = [
            (
                bool(crossing(game, at, target)),
                at != unit.hex and unit.hex in game.state.forts,
                -min((game.distance(at, stop) for _, stop in party), default=0),
                game.terrain(at).die,
                at,
            )
            for at in around
            if at in reach[unit.id]
            and has_room(game, at, [unit, *(u for u, s in party if s == at)])
        ]
        if places and strength < ample:
            party.append((unit, min(places)[-1]))
            strength += _punch(unit)
    return party if strength >= _HOPELESS * defence else []


def _station(game: Game, unit: Unit, stops: Sequence[str]) -> str:
    """Where a counter with no attack to make goes: toward the objective that most needs it."""
    objectives, foes = _objectives(game), game.troops(enemy(game.side))
    if _is_attacker(game):
        wanted = [at for at in objectives if not game.owns(game.side, at)] or objectives
    else:
        wanted = [at for at in objectives if game.holder(at) != enemy(game.side)] or objectives

    def need(at: str) -> float:
        threat = sum(_punch(foe) / (1 + game.distance(foe.hex, at)) for foe in foes)
        held = sum(_punch(other) for other in game.stack(at) if other.id != unit.id)
        return (1 if _is_attacker(game) else 1 + threat) / (2 + held) / (2 + steps(unit.hex, at))

    steps = game.distance
    goal = max(wanted, key=need)

    def drawback(at: str) -> float:
        if at != unit.hex and not has_room(game, at, [unit]):
            return inf
        shelter = game.terrain(at).die / 3 - (at in game.state.forts and not _is_attacker(game))
        return steps(at, goal) + shelter * 0.9 - 0.2 * (at == unit.hex)

    return min(stops, key=drawback)


def _fight(game: Game) -> Iterator[Command]:
    fronts = {}
    for at in [at for at in game.stacks if game.holder(at) != game.side]:
        near = (unit for there in game.board.around(at) for unit in game.stack(there))
        able = [u for u in near if u.side == game.side and not attack_fault(game, u, at)]
        if able and at not in game.state.attacked_hexes:
            fronts[at] = able
    promises = {at: _promise(game, at, units) for at, units in fronts.items()}
    ranked = sorted(fronts, key=lambda at: -promises[at])
    yield from _strike(game, ranked)
    for at in ranked:
        if promises[at] > 0:
            units = _without_the_spare(game, at, fronts)
            yield Attack(tuple(unit.id for unit in units), at, advance=_advancing(game, at, units))


def _strike(game: Game, fronts: Sequence[str]) -> Iterator[Command]:
    """The attacker softens its next target, and the defender breaks up the strongest threat."""
    left = len(strikes_left(game))
    turns_left = (len(game.scenario.turns) - game.state.day) // 2
    if not left or (game.used(VERB) >= _STRIKES_A_TURN and left <= _STRIKES_A_TURN * turns_left):
        return

    def threat(at: str) -> float:
        sound = sum(_punch(unit) for unit in game.stack(at) if not unit.disrupted)
        return sound * (2 if at in fronts else 1)

    if _is_attacker(game):
        targets = fronts
    else:
        # Only in its last two turns does it strike at an enemy that is not yet upon it.
        foes = [at for at in game.stacks if game.holder(at) != game.side]
        targets = sorted(fronts if turns_left > 1 else foes, key=threat, reverse=True)
    yield from (Special(VERB, hex=at) for at in targets)


def _without_the_spare(game: Game, at: str, fronts: dict[str, list[Unit]]) -> list[Unit]:
    """Counters that have another fight to go to are left out if the odds are ample without them."""
    units = fronts[at]
    defence = float(total(defence_shares(game, fight_for(game, at, []))))
    for unit in [u for u in units if sum(u in others for others in fronts.values()) > 1]:
        rest = [other for other in units if other is not unit]
        if rest and sum(map(_punch, rest)) >= defence * (_AMPLE - game.terrain(at).die):
            units = rest
    return units


def _advancing(game: Game, at: str, units: Sequence[Unit]) -> tuple[str, ...]:
    if not (_is_attacker(game) or at in _objectives(game)):
        return ()
    free = [unit for unit in units if unit is not _garrison(game, unit.hex)]
    return tuple(unit.id for unit in sorted(free, key=_punch, reverse=True)[:2])
