"""Playing for the surrender roll of May I, and against it."""

from collections.abc import Iterable, Iterator
from itertools import combinations
from random import Random

from campaign.kernel.dice import Dice
from scenarios.europa.commands import Command, Drop, EndPhase, Fly, Move
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.air_transport import drop_modifier
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.stacking import has_room
from scenarios.europa.tactics.hard.appraisal import Plan, prize_values
from scenarios.europa.tactics.hard.aviation import loads
from scenarios.europa.tactics.hard.battles import attack
from scenarios.europa.tactics.hard.lookahead import imagine, try_order
from scenarios.europa.tactics.hard.movement import reach
from scenarios.europa.titles.fortress_holland.amendment import major_cities
from scenarios.europa.titles.fortress_holland.surrender import is_collapsing, is_encircled

# Hexes from the bridgehead within which a drop is considered.
_NEAR = 2


def seize_the_bridges(plan: Plan, game: Game, chance: Random) -> Iterator[Command]:
    """Paratroops drop where they complete the ring, if the day's attacks go as expected. One
    bomber is then spared for a terror raid."""
    sticks = [each for each in loads(game) if each[1][0].has("airborne")]
    if not sticks:
        return
    after = imagine(game, Dice(b"", otherwise=4))
    try_order(after, EndPhase())
    for order in attack(plan._replace(looks_ahead=False), after, chance):
        try_order(after, order)
    leaders = [units[0] for _, units in sticks]
    near = (at for at in game.board.land if game.distance(at, plan.by_way_of) <= _NEAR)
    empty = [at for at in sorted(near) if "allied" not in (game.holder(at), after.holder(at))]
    empty.sort(key=lambda at: -drop_modifier(game, leaders[0], at))
    for zones in combinations(empty, len(sticks)):
        if is_encircled(_placed(after, zip(leaders, zones, strict=True))):
            for (air, units), at in zip(sticks, zones, strict=True):
                yield Drop((air.id,), at, tuple(unit.id for unit in units))
            bomber = max(game.aircraft("axis"), key=lambda air: air.counter.tactical)
            yield from (
                Fly((bomber.id,), "bomb city", at) for at in major_cities(game, "netherlands")
            )
            return


def break_the_ring(game: Game, chance: Random) -> Iterator[Command]:
    """If one unit's move can put off the surrender roll, the weakest that can makes it."""
    if not is_collapsing(game):
        return
    foes, tried = {unit.hex for unit in game.troops("axis")}, set()
    free = [unit for unit in game.troops("allied") if unit.hex not in prize_values(game)]
    for unit in sorted(free, key=lambda unit: unit.counter.defence):
        for at in reach(game, unit):
            is_near = any(game.distance(at, foe) <= _NEAR for foe in foes)
            if is_near and (at, unit.is_division) not in tried and has_room(game, at, [unit]):
                tried.add((at, unit.is_division))
                if not is_collapsing(_placed(game, [(unit, at)])):
                    yield Move((unit.id,), at)
                    return


def _placed(game: Game, places: Iterable[tuple[Unit, str]]) -> Game:
    trial = imagine(game, Dice(b""))
    for unit, at in places:
        trial.state.owners[at] = unit.side
        trial.change(unit, hex=at)
    return trial
