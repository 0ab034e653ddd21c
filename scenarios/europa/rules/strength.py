"""E9.2, E11, E14.1: the strength that units bring to a combat."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from scenarios.europa.model.basics import HALF, NOTHING, exact
from scenarios.europa.model.hexes import hexside
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.air_strength import points_over
from scenarios.europa.rules.book import rule
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.gunfire import gunfire_points
from scenarios.europa.rules.hooks import acts_as, may
from scenarios.europa.rules.sizes import size, total_size
from scenarios.europa.rules.stacking import overstack
from scenarios.europa.rules.terrain import crossing


class Fight(NamedTuple):
    """Who takes part. Units in overstack are not among the defenders."""

    hex: str
    attackers: Sequence[Unit]
    defenders: Sequence[Unit]
    overrun: bool = False


class Factor(NamedTuple):
    times: Fraction
    reason: str
    rule: str

    def __str__(self) -> str:
        return f"× {self.times} {self.reason} ({self.rule})"


class StrengthShare(NamedTuple):
    """One line of a side's strength: a unit, its spare guns, or its aircraft."""

    name: str
    printed: Fraction | int
    factors: Sequence[Factor]
    strength: Fraction

    def __str__(self) -> str:
        working = " ".join((str(self.printed), *map(str, self.factors)))
        return f"{self.name}: {working}" + (f" = {self.strength}" if self.factors else "")


def fight_for(game: Game, at: str, attackers: Sequence[Unit], overrun: bool = False) -> Fight:
    idle = overstack(game, at)
    return Fight(at, attackers, [u for u in game.stack(at) if u.id not in idle], overrun)


def gives_support(unit: Unit) -> bool:
    return unit.counter.size in ("XX", "XX HQ") or unit.has("artillery")


@rule
def is_supported(game: Game, unit: Unit, comrades: Sequence[Unit]) -> bool:
    if unit.counter.self_supported or unit.counter.size == "Cadre":
        return True
    return any(other.hex == unit.hex and gives_support(other) for other in comrades)


@rule
def attack_factors(game: Game, unit: Unit, fight: Fight) -> list[Factor]:
    factors = _common_factors(game, unit, fight.attackers, hungry_from=1)
    terrain = game.terrain(fight.hex)
    affected = not terrain.only or _is_any(game, unit, terrain.only)
    if terrain.attack != "1" and affected and not _is_any(game, unit, terrain.spares):
        name = game.terrain_name(fight.hex).replace("_", " ")
        factors.append(Factor(exact(terrain.attack), f"into {name}", "E9.2"))
    if unit.landing_at:
        factors.append(Factor(exact(game.charts.sea.landing_attack), "from the sea", "E26.2"))
        if unit.seasick:
            factors.append(Factor(HALF, "for a landing in poor weather", "E26.2"))
    if unit.hex in game.board.land and not unit.has("artillery"):
        water = crossing(game, unit.hex, fight.hex)
        if water and hexside(unit.hex, fight.hex) not in game.state.seized_bridges:
            times = exact(game.charts.hexsides[water].attack)
            factors.append(Factor(times, f"across a {water.replace('_', ' ')}", "E9.2"))
    return factors


@rule
def defence_factors(game: Game, unit: Unit, fight: Fight) -> list[Factor]:
    return _common_factors(game, unit, fight.defenders, hungry_from=2)


def attack_shares(game: Game, fight: Fight) -> list[StrengthShare]:
    def share(unit: Unit) -> StrengthShare:
        return _share(str(unit), unit.counter.attack, attack_factors(game, unit, fight))

    shares = _ground_shares(game, fight.attackers, share)
    if not fight.overrun and (points := _air(game, fight.hex, fight.attackers, "ground support")):
        shares.append(_share("Ground support", points, []))
    return shares + _gunfire(game, fight, fight.attackers)


@rule
def defence_shares(game: Game, fight: Fight) -> list[StrengthShare]:
    def share(unit: Unit) -> StrengthShare:
        return _share(str(unit), unit.counter.defence, defence_factors(game, unit, fight))

    shares = _ground_shares(game, fight.defenders, share)
    if not fight.overrun and (
        points := _air(game, fight.hex, fight.defenders, "defensive support")
    ):
        factor = Factor(exact(game.charts.air.defensive_share), "in defence", "E20")
        shares.append(_share("Defensive support", points, [factor]))
    return shares + _gunfire(game, fight, fight.defenders)


def total(shares: Sequence[StrengthShare]) -> Fraction:
    return sum((share.strength for share in shares), NOTHING)


@rule
def spare_guns(game: Game, guns: Sequence[Unit], others: Sequence[Unit]) -> list[Unit]:
    """The artillery beyond the other units' REs. `guns` come strongest first."""
    room, spare = total_size(game, others), []
    for gun in guns:
        room -= size(game, gun)
        if room < 0:
            spare.append(gun)
    return spare


def _is_any(game: Game, unit: Unit, traits: Sequence[str]) -> bool:
    return any(acts_as(game, unit, trait) for trait in traits)


def _common_factors(game: Game, unit: Unit, side: Sequence[Unit], hungry_from: int) -> list[Factor]:
    factors = []
    if not is_supported(game, unit, side):
        factors.append(Factor(HALF, "unsupported", "E11"))
    if unit.turns_out_of_supply >= hungry_from:
        factors.append(Factor(HALF, "out of supply", "E12.2"))
    if unit.disrupted:
        factors.append(Factor(HALF, "disrupted", "E24"))
    return factors


def _share(name: str, printed: Fraction | int, factors: Sequence[Factor]) -> StrengthShare:
    strength = Fraction(printed)
    for factor in factors:
        strength *= factor.times
    return StrengthShare(name, printed, factors, strength)


def _ground_shares(
    game: Game, units: Sequence[Unit], share: Callable[[Unit], StrengthShare]
) -> list[StrengthShare]:
    others = [unit for unit in units if not unit.has("artillery")]
    shares = list(map(share, others))
    guns = [unit for unit in units if unit.has("artillery")]
    if not guns:
        return shares
    fire = {gun.id: share(gun) for gun in guns}
    guns.sort(key=lambda gun: -fire[gun.id].strength)
    spare = [fire.pop(gun.id) for gun in spare_guns(game, guns, others)]
    shares += (fire[gun.id] for gun in guns if gun.id in fire)
    if spare:
        name = f"{', '.join(gun.name for gun in spare)}, as artillery in excess (E14.1)"
        shares.append(_share(name, min(total(spare), Fraction(1)), []))
    return shares


def _gunfire(game: Game, fight: Fight, units: Sequence[Unit]) -> list[StrengthShare]:
    if fight.overrun or not game.state.ships:
        return []
    points = gunfire_points(game, fight.hex, [u for u in units if may(game, u, "draw support")])
    return [_share("Naval gunfire", points, [])] if points else []


def _air(game: Game, at: str, units: Sequence[Unit], mission: str) -> Fraction:
    if not units or not (points := points_over(game, units[0].side, mission, at, units)):
        return NOTHING
    troops = (u for u in units if not u.has("artillery") and may(game, u, "draw support"))
    most = int(total_size(game, troops))
    return sum(points[:most], NOTHING)
