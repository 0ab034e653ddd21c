"""E17, E23: airbases, and the air units on them."""

from msgspec.structs import replace

from scenarios.europa.model.basics import Side
from scenarios.europa.model.units import AirUnit
from scenarios.europa.rules.book import rule
from scenarios.europa.rules.casualties import destroy_aircraft
from scenarios.europa.rules.game import Game


@rule
def airbase_size(game: Game, at: str) -> int:
    """Its capacity when undamaged; 0 where there is no airbase."""
    capacity, place = game.charts.air.capacity, game.map.place_at.get(at)
    has_field = at in game.terms.airfields or at in game.state.built_airfields
    return (capacity[place.kind] if place else 0) + (capacity["airfield"] if has_field else 0)


def airbase_capacity(game: Game, at: str) -> int:
    return max(0, airbase_size(game, at) - game.state.hits.get(f"airbase {at}", 0))


def airbases(game: Game, side: Side) -> list[str]:
    sites = {*game.map.place_at, *game.terms.airfields, *game.state.built_airfields}
    usable = (at for at in sites if game.owns(side, at) and at not in game.board.barred[side])
    return sorted(at for at in usable if airbase_size(game, at))


def based_at(game: Game, at: str) -> list[AirUnit]:
    return [air for air in game.state.air.values() if air.hex == at]


def free_places(game: Game, at: str) -> int:
    """Room for more air units, counting those that are on their way."""
    coming = sum(len(m.air) for m in game.state.missions if m.kind == "transfer" and m.hex == at)
    return airbase_capacity(game, at) - len(based_at(game, at)) - coming


def take_offs_left(game: Game, at: str) -> int:
    return airbase_capacity(game, at) - int(game.used(f"take-offs {at}"))


def is_ready(game: Game, air: AirUnit) -> bool:
    return air.operative and not air.flown and take_offs_left(game, air.hex) > 0


def take_off_from_base(game: Game, air: AirUnit) -> None:
    game.use(f"take-offs {air.hex}", 1)
    game.change(air, flown=True)


def recall(game: Game, air: AirUnit) -> None:
    """Take an air unit out of whatever mission it is on."""
    game.state.missions = [
        replace(mission, air=tuple(name for name in mission.air if name != air.id))
        for mission in game.state.missions
        if mission.air != (air.id,)
    ]


@rule
def repair_roll_needed(game: Game, air: AirUnit) -> int:
    """It is repaired on this roll or less."""
    return game.charts.air.repair


def repair_aircraft(game: Game) -> None:
    for air in game.aircraft(game.side):
        if not air.operative:
            roll, needed = game.roll(f"repair {air.id}"), repair_roll_needed(game, air)
            mended = game.change(air, operative=roll.value <= needed).operative
            text = f"{air} is {'' if mended else 'not '}repaired: {roll}, needing {needed} or less"
            game.tell("repair", "E23", text, roll, at=air.hex, unit=air.id)


def flee_airbase(game: Game, at: str) -> None:
    """The hex has just changed hands."""
    for air in based_at(game, at):
        recall(game, air)
        reach = air.counter.range * game.charts.air.transfer_range
        havens = [
            base
            for base in airbases(game, air.side)
            if game.distance(at, base) <= reach and free_places(game, base) > 0
        ]
        if air.operative and havens:
            roll = game.roll(f"escape {air.id}")
            game.tell("escape", "E23", f"{air} tries to escape: {roll}", roll, at=at, unit=air.id)
            if roll.value <= game.charts.air.escape:
                haven = min(havens, key=lambda base: game.distance(at, base))
                game.change(air, hex=haven)
                text = f"{air} escapes to {game.map.label(haven)}"
                game.tell("escape", "E23", text, at=haven, unit=air.id)
                continue
        destroy_aircraft(game, air, "with its airbase", "E23")
