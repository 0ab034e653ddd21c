"""E20, E21: flying the missions when the air phase ends, one target at a time."""

from collections.abc import Sequence

from msgspec.structs import replace

from campaign.kernel.words import listing
from scenarios.europa.model.basics import Side, enemy
from scenarios.europa.model.state import Choice, Mission, Option, Task
from scenarios.europa.model.units import AirUnit
from scenarios.europa.rules.agenda import Step, decide
from scenarios.europa.rules.air_combat import dogfight, fire_antiaircraft
from scenarios.europa.rules.air_transport import after_drops, unload
from scenarios.europa.rules.airbases import (
    airbase_capacity,
    can_fly,
    is_ready,
    recall,
    station,
    take_off_from_base,
    those_that_can_fly,
)
from scenarios.europa.rules.bombing import bomb
from scenarios.europa.rules.book import rule
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.missions import launch

_STAYING = ("patrol", "ground support", "defensive support", "harassment")


def air_phase_tasks(game: Game) -> list[Task]:
    """The waiting side sends its defensive support after the phasing side's missions are flown."""
    bombers = (air for air in game.air_force(enemy(game.side)) if air.counter.tactical)
    return [fly_missions(), *(defensive_support(air.id) for air in bombers), fly_missions()]


@Step
def defensive_support(game: Game, name: str) -> None:
    air = game.state.air[name]
    if not is_ready(game, air):
        return
    danger = {
        at: threat / (1 + sum(unit.counter.defence for unit in stack))
        for at, stack in game.stacks.items()
        if stack[0].side == air.side
        and (threat := _threat(game, at))
        and can_fly(game, air, "defensive support", at)
    }
    options = tuple(Option(at, game.map.label(at)) for at in sorted(danger))
    # A fighter is better kept for interception.
    default = (max(danger, key=danger.__getitem__),) if danger and not air.is_fighter else ()
    prompt = f"{air} ({air.counter}) may fly defensive support. Pick a hex, or none"
    for at in decide(
        game, Choice(air.side, "defensive support", prompt, options, 0, 1, default, "E20")
    ):
        launch(game, Mission(air.side, "defensive support", at, (name,)))


@Step
def fly_missions(game: Game, _: str) -> None:
    if not (waiting := [mission for mission in game.state.missions if not mission.arrived]):
        return
    side, at = waiting[0].side, waiting[0].hex
    sent = _pending(game, side, at)
    interceptors = _intercept(game, side, at)
    if interceptors:
        _fight_through(game, side, at, interceptors)
    for mission in _pending(game, side, at):
        if mission.kind != "escort" and not mission.base:
            for name in mission.air:
                fire_antiaircraft(game, game.state.air[name], at, mission.kind)
    through = {name for mission in _pending(game, side, at) for name in mission.air}
    game.state.missions = [m for m in game.state.missions if m not in _pending(game, side, at)]
    game.then(fly_missions())
    # Drops come first, so that an airlift can land on the airbase that they take.
    drops = [mission for mission in sent if mission.kind == "drop"]
    for mission in (*drops, *(other for other in sent if other not in drops)):
        _carry_out(game, mission, tuple(name for name in mission.air if name in through))
        if drops and mission is drops[-1]:
            after_drops(game, at)


def _pending(game: Game, side: Side, at: str) -> list[Mission]:
    return [m for m in game.state.missions if (m.side, m.hex, m.arrived) == (side, at, False)]


def _force(game: Game, side: Side, at: str, fighters: bool) -> list[AirUnit]:
    """The escort, or the mission force. Patrols count as escort for their side's missions."""
    return [
        game.state.air[name]
        for mission in game.state.missions
        if (mission.side, mission.hex) == (side, at)
        and (mission.kind in ("escort", "patrol")) == fighters
        and (fighters or not mission.arrived)
        for name in mission.air
    ]


def _intercept(game: Game, side: Side, at: str) -> list[AirUnit]:
    foe, escort, force = enemy(side), _force(game, side, at, True), _force(game, side, at, False)
    if all(
        mission.kind in ("escort", "patrol", "transfer") for mission in _pending(game, side, at)
    ):
        return []
    fighters = [air for air in game.air_force(foe) if air.is_fighter]
    able = those_that_can_fly(game, fighters, "interception", at)
    bold = _air_attack(able) >= _air_attack(escort)
    default = tuple(air.id for air in able[: len(escort) + len(force)]) if bold else ()
    escorted = f", escorted by {listing(map(str, escort))}" if escort else ""
    prompt = f"Over {game.map.label(at)}: {listing(map(str, force))}{escorted}. Pick interceptors"
    options = tuple(Option(air.id, f"{air} ({air.counter})") for air in able)
    choice = Choice(foe, "interception", prompt, options, 0, len(able), default, "E21", at)
    rising = [game.state.air[name] for name in decide(game, choice)]
    for air in rising:
        take_off_from_base(game, air)
    return [*_force(game, foe, at, True), *rising]


def _fight_through(game: Game, side: Side, at: str, interceptors: list[AirUnit]) -> None:
    text = f"Intercepting over {game.map.label(at)}: {listing(map(str, interceptors))}"
    game.tell("interception", "E21", text, at=at)
    for fighters in (True, False):
        if interceptors and (foes := _force(game, side, at, fighters)):
            out = dogfight(game, at, interceptors, foes)
            interceptors = [air for air in interceptors if air.id not in out]
    for air in interceptors:
        recall(game, air)


def _carry_out(game: Game, mission: Mission, through: tuple[str, ...]) -> None:
    if mission.kind in ("airlift", "drop"):
        unload(game, mission, through, sum(not game.state.air[name].base for name in mission.air))
    elif through and mission.kind in _STAYING:
        game.state.missions.append(replace(mission, air=through, arrived=True))
    elif through and mission.kind.startswith("bomb"):
        bomb(game, replace(mission, air=through))
    elif mission.kind == "transfer":
        for name in through:
            complete_transfer(game, game.state.air[name], mission.base or mission.hex)


@rule
def complete_transfer(game: Game, air: AirUnit, base: str) -> None:
    """It turns back from a carrier that has been sunk, or lost its capacity, meanwhile."""
    ship = game.state.ships.get(base)
    if not ship or (ship.hex and airbase_capacity(game, base)):
        station(game, air, base)


def _threat(game: Game, at: str) -> int:
    return sum(unit.counter.attack for unit in game.beside(at) if unit.side == game.side)


def _air_attack(flight: Sequence[AirUnit]) -> int:
    return sum(air.counter.attack for air in flight)
