"""E21, E22: air combat and antiaircraft fire."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import cycle

from campaign.kernel.dice import Roll
from scenarios.europa.model.basics import NOTHING, Side, enemy
from scenarios.europa.model.charts import Air, climb
from scenarios.europa.model.units import AirUnit
from scenarios.europa.rules.air_strength import STRATEGIC
from scenarios.europa.rules.airbases import airbase_size, recall
from scenarios.europa.rules.book import rule
from scenarios.europa.rules.casualties import destroy_aircraft
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import may

NO_EFFECT = "no effect"
_WORDS = {"K": "shot down", "A": "aborted", "R": "turned back", "": NO_EFFECT}


def air_combat_result(chart: Air, attack: int, defence: int, dice: int) -> str:
    edge = max(-chart.most_difference, min(chart.most_difference, int((attack - defence) / 2)))
    rungs = (("K", chart.killed), ("A", chart.aborted), ("R", chart.returned))
    return next((result for result, most in rungs if dice <= most + edge), "")


def antiaircraft_result(chart: Air, points: Fraction | int, dice: int) -> str:
    if dice > (climb(chart.antiaircraft, points) or 0):
        return ""
    if dice == 2 and points >= chart.antiaircraft_kills:
        return "K"
    return "R" if dice % 2 else "A"


def dogfight(
    game: Game, at: str, interceptors: Sequence[AirUnit], foes: Sequence[AirUnit]
) -> set[str]:
    """Each interceptor takes on one foe, the strongest the strongest, and doubles up only when
    all are engaged. Everyone fires at once, and once. Gives the ids of those put out."""

    def ranked(flight: Sequence[AirUnit]) -> list[AirUnit]:
        return sorted(flight, key=lambda air: (-air.counter.attack, -air.counter.tactical))

    pairs = list(zip(ranked(interceptors), cycle(ranked(foes))))
    shots = pairs + [(foe, interceptor) for interceptor, foe in pairs[: len(foes)]]
    results: dict[str, set[str]] = {}
    for firer, target in shots:
        rolls, dice = _two_dice(game, f"air combat {firer.id}")
        attack, defence = firer.counter.attack, target.counter.defence
        result = air_combat_result(game.charts.air, attack, defence, dice)
        text = (
            f"{firer} fires on {target}, {attack} against {defence}, with {dice}: {_WORDS[result]}"
        )
        game.tell("air combat", "E21", text, *rolls, at=at, unit=target.id)
        if result:
            results.setdefault(target.id, set()).add(result)
    for name, suffered in results.items():
        _suffer(game, game.state.air[name], min(suffered, key="KAR".index), "E21")
    return set(results)


@rule
def antiaircraft_points(game: Game, side: Side, at: str, mission: str) -> Fraction:
    """What a side fires from a hex. Patrols keep out of its way, light guns cannot reach
    strategic bombers, and an airbase defends itself against raids on it."""
    if mission == "patrol":
        return NOTHING
    points = unit_antiaircraft(game, side, at, heavy_only=mission in STRATEGIC)
    if game.owns(side, at):
        points += intrinsic_antiaircraft(game, at, mission)
        if mission in ("bomb air units", "bomb airbase") and airbase_size(game, at):
            points += game.charts.air.airbase_antiaircraft
    if mission == "bomb ships":
        points += sum(ship.aa for ship in game.fleet(side) if ship.hex == at)
    return points


@rule
def intrinsic_antiaircraft(game: Game, at: str, mission: str) -> int:
    """What the place itself fires for its owner."""
    too_high = mission in STRATEGIC and at in game.terms.sea.light_antiaircraft
    return 0 if too_high else game.terms.antiaircraft.get(at, 0)


def unit_antiaircraft(game: Game, side: Side, at: str, heavy_only: bool) -> Fraction:
    guns = (u for u in game.stack(at) if u.side == side and (u.has("heavy AA") or not heavy_only))
    guns = (unit for unit in guns if unit.aa and may(game, unit, "fire antiaircraft"))
    return sum((Fraction(u.aa, 2 if u.turns_out_of_supply >= 2 else 1) for u in guns), NOTHING)


def fire_antiaircraft(game: Game, air: AirUnit, at: str, mission: str) -> None:
    """Defensive support is fired on by the best-armed enemy stack next to its hex."""
    sites = game.board.around(at) if mission == "defensive support" else [at]
    points = max(antiaircraft_points(game, enemy(air.side), site, mission) for site in sites)
    if climb(game.charts.air.antiaircraft, points) is None:
        return
    rolls, dice = _two_dice(game, f"antiaircraft {air.id}")
    result = antiaircraft_result(game.charts.air, points, dice)
    text = f"Antiaircraft of strength {points} fires on {air} with {dice}: {_WORDS[result]}"
    game.tell("antiaircraft", "E22", text, *rolls, at=at, unit=air.id)
    if result:
        _suffer(game, air, result, "E22")


def _suffer(game: Game, air: AirUnit, result: str, number: str) -> None:
    recall(game, air)
    if result == "K":
        destroy_aircraft(game, air, "in the air", number)
    elif result == "A":
        game.change(air, operative=False)


def _two_dice(game: Game, label: str) -> tuple[tuple[Roll, Roll], int]:
    first, second = game.roll_two(label)
    return (first, second), first.value + second.value
