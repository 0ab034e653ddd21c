"""Deploying and moving: first gather for the attacks that promise well, then advance or dig in."""

from collections.abc import Iterator, Sequence
from functools import partial
from random import Random

from scenarios.europa.commands import Command, Deploy, Move, Overrun
from scenarios.europa.model.basics import enemy, exact
from scenarios.europa.model.units import Mode, Unit
from scenarios.europa.rules.book import rule
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.movement import group_routes, movement_fault
from scenarios.europa.rules.reinforcements import schedule_entry
from scenarios.europa.rules.stacking import has_room
from scenarios.europa.rules.strength import defence_shares, fight_for, total
from scenarios.europa.rules.supply import supplied_hexes
from scenarios.europa.rules.terrain import crossing, exits, mover_of
from scenarios.europa.rules.zones import zones
from scenarios.europa.tactics.air import awaits_transport
from scenarios.europa.tactics.goals import FAR, is_attacking, marches, objectives, posts

# Odds that are worth gathering for, and odds at which more troops would be wasted.
_WORTHWHILE, _AMPLE = 2.5, 5.5


def deploy(game: Game, chance: Random) -> Iterator[Command]:
    """Leave no objective empty, where a stack nearby has a unit to spare."""
    for at in objectives(game, game.side):
        spare = [
            unit
            for unit in game.troops(game.side)
            if len(game.stack(unit.hex)) > 1 and schedule_entry(game, unit).zone
        ]
        if spare and not game.stack(at) and chance.random() < 0.8:
            yield Deploy(
                min(spare, key=lambda u: game.distance(u.hex, at) + 3 * chance.random()).id, at
            )


def manoeuvre(game: Game, chance: Random) -> Iterator[Command]:
    yield from overruns(game)
    free = ordinary_stops(game, free_to_move(game))
    if game.state.phase == "movement" and "combat" in game.turn.phases:
        yield from gather(game, chance, free)
    attacking = is_attacking(game)
    needs = {} if attacking else posts(game)
    for unit in sorted(game.still_on_map(free), key=lambda unit: -unit.counter.defence):
        goals = (
            objectives(game, enemy(game.side)) if attacking else _post(game, unit, needs, chance)
        )
        to_go = marches(game, game.side, goals)
        modes = ways_toward(game, unit, free[unit.id], to_go, near_enough=3)
        best = best_stop(game, unit, list(modes), to_go, chance)
        if best != unit.hex and not (attacking and is_garrison(game, unit)):
            yield Move((unit.id,), best, modes[best])
    yield from overruns(game)


def ordinary_stops(game: Game, units: list[Unit]) -> dict[str, list[str]]:
    return {unit.id: [unit.hex, *group_routes(game, [unit], "ordinary")] for unit in units}


def ways_toward(
    game: Game, unit: Unit, stops: list[str], to_go: dict[str, int], near_enough: int
) -> dict[str, Mode]:
    """How to reach each stop. Faster ways are added if no ordinary one gets near enough."""
    modes: dict[str, Mode] = dict.fromkeys(stops, "ordinary")
    if min(to_go.get(at, FAR) for at in modes) > near_enough:
        for mode in ("administrative", "rail"):
            modes = dict.fromkeys(group_routes(game, [unit], mode), mode) | modes
    return modes


@rule
def free_to_move(game: Game) -> list[Unit]:
    """Units that are free to move, and have not moved but to arrive."""
    return [
        unit
        for unit in game.troops(game.side)
        if not movement_fault(game, unit, "ordinary")
        and unit.id not in game.state.building
        and not awaits_transport(game, unit)
        and (
            not unit.moved_by
            or unit.hex in (*schedule_entry(game, unit).zone, *game.state.ships_in)
        )
    ]


@rule
def is_garrison(game: Game, unit: Unit) -> bool:
    """The last unit in an objective, or the last two if the enemy is next door."""
    if unit.hex not in objectives(game, game.side):
        return False
    threatened = any(game.holder(at) == enemy(game.side) for at in game.board.around(unit.hex))
    return len(game.stack(unit.hex)) <= 1 + threatened


def _post(game: Game, unit: Unit, needs: dict[str, float], chance: Random) -> list[str]:
    from_here = marches(game, game.side, [unit.hex])
    if is_garrison(game, unit):
        return [unit.hex]
    # An objective that the enemy has left empty is there for the taking.
    needs = needs | {at: 30 for at in objectives(game, enemy(game.side)) if not game.stack(at)}

    def worth(at: str) -> float:
        held = sum(other.counter.defence for other in game.stack(at) if other.id != unit.id)
        return needs[at] / (3 + held) / (4 + from_here.get(at, FAR)) * chance.uniform(0.8, 1.2)

    return [max(needs, key=worth, default=unit.hex)]


def best_stop(
    game: Game, unit: Unit, stops: Sequence[str], to_go: dict[str, int], chance: Random
) -> str:
    fed, hostile = supplied_hexes(game, unit.side, unit.nation), zones(game, enemy(unit.side))

    def badness(at: str) -> float:
        exposed = at in hostile and not unit.is_division and not game.stack(at)
        starved = to_go.get(at) != 0 and not game.board.holds(fed, at)
        return to_go.get(at, FAR) + 2 * starved + exposed + chance.random() - (at == unit.hex) / 2

    ranked = sorted(stops, key=badness)
    return next((at for at in ranked if has_room(game, at, [unit])), unit.hex)


def gather(game: Game, chance: Random, free: dict[str, list[str]]) -> Iterator[Command]:
    """Move units next to the enemy stacks that matter most, and strike them off `free`."""
    foe = enemy(game.side)
    to_go = marches(game, game.side, (*objectives(game, foe), *objectives(game, game.side)))
    targets = [at for at in game.stacks if game.holder(at) == foe and at in to_go]
    for target in sorted(targets, key=lambda at: to_go[at] + 3 * chance.random()):
        if is_attacking(game) or to_go[target] <= 3:
            for unit, stop in _attack_group(game, target, free):
                del free[unit.id]
                if stop != unit.hex and has_room(game, stop, [unit]):
                    yield Move((unit.id,), stop)


def _attack_group(game: Game, target: str, free: dict[str, list[str]]) -> list[tuple[Unit, str]]:
    around = set(game.board.around(target))
    offers = []
    for unit in game.still_on_map(free):
        stops = [unit.hex] if is_garrison(game, unit) else free[unit.id]
        near = [
            at for at in stops if at in around and target in exits(game, mover_of(game, unit), at)
        ]
        if near and unit.counter.attack:
            offers.append(
                (unit, sorted(near, key=partial(_rough_attack, game, unit, target), reverse=True))
            )
    if not offers:
        return []
    defence = float(total(defence_shares(game, fight_for(game, target, []))))
    defence = max(0.5, defence) * (1 - game.terrain(target).die / 5)
    party: list[tuple[Unit, str]] = []
    strength = 0.0
    for unit, stops in sorted(
        offers, key=lambda offer: -_rough_attack(game, offer[0], target, offer[1][0])
    ):
        for at in stops:
            if has_room(game, at, [unit, *(other for other, stop in party if stop == at)]):
                party.append((unit, at))
                strength += _rough_attack(game, unit, target, at)
                break
        if strength >= _AMPLE * defence:
            break
    return party if strength >= _WORTHWHILE * defence else []


def _rough_attack(game: Game, unit: Unit, target: str, at: str) -> float:
    """A quick guess at its attack strength from there."""
    water = "" if unit.has("artillery") else crossing(game, at, target)
    share = float(exact(game.charts.hexsides[water].attack)) if water else 1.0
    return unit.counter.attack * share / (2 if unit.retreated or unit.turns_out_of_supply else 1)


def overruns(game: Game) -> Iterator[Command]:
    for at in list(game.stacks):
        for target in game.board.around(at):
            if game.holder(at) == game.side and game.holder(target) == enemy(game.side):
                able = [u for u in game.stack(at) if not movement_fault(game, u, "ordinary")]
                defence = sum(unit.counter.defence for unit in game.stack(target))
                if able and sum(unit.counter.attack for unit in able) >= 5 * defence:
                    yield Overrun(tuple(unit.id for unit in able), target)
