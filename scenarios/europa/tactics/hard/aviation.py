"""An air phase: troops flown to where they can take a prize, then bombers where they gain most."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from scenarios.europa.commands import Airlift, Command, Drop, Fly
from scenarios.europa.model.basics import enemy, exact
from scenarios.europa.model.units import AirUnit, Unit
from scenarios.europa.rules.air_transport import drop_modifier
from scenarios.europa.rules.airbases import airbase_capacity, can_fly, is_ready
from scenarios.europa.rules.combat import attack_fault
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.sizes import size
from scenarios.europa.tactics.hard.appraisal import (
    Plan,
    holding_strength,
    pressure,
    prize_values,
    unit_value,
)
from scenarios.europa.tactics.hard.battles import fronts
from scenarios.europa.tactics.hard.forecast import Target, offer, share_out

Load = tuple[AirUnit, list[Unit]]


def support(plan: Plan, game: Game, chance: Random) -> Iterator[Command]:
    for party in share_out(fronts(game, plan, _in_the_air(game))):
        yield from (Fly((air.id,), "ground support", party.hex) for air in party.bombers)


def fly_troops(plan: Plan, game: Game, chance: Random) -> Iterator[Command]:
    """All that can fly go together, to the one landing ground that promises most."""
    if not (ready := loads(game)):
        return
    # The way there is the spearhead's business.
    plan = Plan(plan.main)
    prizes = plan.prizes(game)
    held = [at for at in prizes if game.holder(at) == enemy(game.side)]
    zones = {*prizes, *(there for at in held for there in game.board.around(at))}
    unaided = {at: _attack_gain(game, plan, at, []) for at in held}
    gains = {at: _gain(game, plan, at, ready, unaided) for at in sorted(zones & game.board.land)}
    at = max(gains, key=gains.__getitem__, default="")
    for air, units in _able(game, at, ready) if at and gains[at] > 0 else ():
        order = Drop if _jumps(game, units, at) else Airlift
        yield order((air.id,), at, tuple(unit.id for unit in units))


def _in_the_air(game: Game) -> list[Unit]:
    """As they will stand once they are down."""
    ours = (m for m in game.state.missions if m.side == game.side and not m.arrived)
    return [replace(game.state.units[name], hex=m.hex) for m in ours for name in m.cargo]


def loads(game: Game) -> list[Load]:
    """What each transport could take from its base, paratroops before the rest."""
    aboard: set[str] = set()
    prizes, ready = prize_values(game), []
    for air in game.aircraft(game.side):
        if not air.is_transport or not is_ready(game, air) or air.hex in prizes:
            continue
        load: list[Unit] = []
        room = exact(game.charts.air.load)
        for unit in sorted(game.stack(air.hex), key=lambda unit: not unit.has("airborne")):
            is_light = not (unit.has("heavy") or unit.is_division) and unit.counter.attack
            is_free = unit.id not in aboard and unit.moved_by != "air"
            is_like = not load or load[0].has("airborne") == unit.has("airborne")
            if is_light and is_free and is_like and size(game, unit) <= room:
                room -= size(game, unit)
                aboard.add(unit.id)
                load.append(unit)
        if load:
            ready.append((air, load))
    return sorted(ready, key=lambda each: not each[1][0].has("airborne"))


def _jumps(game: Game, units: list[Unit], at: str) -> bool:
    has_field = game.owns(game.side, at) and airbase_capacity(game, at)
    return units[0].has("airborne") and not has_field


def _able(game: Game, at: str, ready: list[Load]) -> list[Load]:
    """Paratroops can go anywhere, and others to an airbase that is friendly or about to be."""
    if game.holder(at) == enemy(game.side):
        return []
    near = [each for each in ready if can_fly(game, each[0], "drop", at)]
    jumping = [each for each in near if _jumps(game, each[1], at)]
    is_open = airbase_capacity(game, at) and (jumping or game.owns(game.side, at))
    return near if is_open else jumping


def _gain(game: Game, plan: Plan, at: str, ready: list[Load], unaided: dict[str, float]) -> float:
    """`unaided` is what an attack on each held prize would gain without them."""
    coming = [unit for _, units in _able(game, at, ready) for unit in units]
    if not coming:
        return 0.0
    prizes, gain = plan.prizes(game), 0.0
    for unit in coming:
        if _jumps(game, [unit], at):
            lost = max(0, game.charts.air.drop_lost - drop_modifier(game, unit, at)) / 6
            gain -= 2 * lost * unit_value(game, unit)
    if at in prizes and not game.owns(game.side, at):
        gain += 0.8 * prizes[at]
    elif at in prizes:
        held, danger = (
            sum(map(holding_strength, game.stack(at))),
            pressure(game, enemy(game.side), at),
        )
        after = danger.chance_against(held + sum(map(holding_strength, coming)))
        gain += prizes[at] * (danger.chance_against(held) - after)
    landed = [replace(unit, hex=at) for unit in coming]
    targets = (to for to in game.board.around(at) if to in unaided)
    helped = (_attack_gain(game, plan, to, landed) - unaided[to] for to in targets)
    return gain + max(helped, default=0)


def _attack_gain(game: Game, plan: Plan, at: str, landed: list[Unit]) -> float:
    ours = (unit for unit in (*game.beside(at), *landed) if unit.side == game.side)
    offers = [offer(game, u, u.hex, at, 0) for u in ours if not attack_fault(game, u, at)]
    prize = plan.prizes(game)[at]
    party = Target(game, at, prize, offers).best_party({}, set()) if offers else None
    return party.gain if party else 0.0
