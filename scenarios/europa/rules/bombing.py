"""E20: bombing, and what a hit does."""

from fractions import Fraction

from scenarios.europa.model.basics import NOTHING, enemy
from scenarios.europa.model.charts import climb
from scenarios.europa.model.state import Mission
from scenarios.europa.rules.air_strength import bombing_strength
from scenarios.europa.rules.airbases import airbase_size, based_at, recall
from scenarios.europa.rules.book import rule
from scenarios.europa.rules.casualties import destroy_aircraft
from scenarios.europa.rules.game import Game


def bomb(game: Game, mission: Mission) -> None:
    """The units of one order bomb together, with one roll."""
    flight = (game.state.air[name] for name in mission.air)
    points = sum(
        (bombing_strength(game, air, mission.kind, mission.hex) for air in flight), NOTHING
    )
    what = f"{mission.kind} at {game.map.label(mission.hex)}, with strength {points}"
    if (needed := climb(game.charts.air.bombing, points)) is None:
        game.tell("bombing", "E20", f"{what}: too weak to hit", at=mission.hex)
        return
    roll = game.roll(f"{mission.kind} {mission.hex}")
    hit = roll.value >= needed
    text = f"{what}: {roll}, needing {needed}, is a {'hit' if hit else 'miss'}"
    game.tell("bombing", "E20", text, roll, at=mission.hex)
    if hit:
        score_hit(game, mission, points)


@rule
def score_hit(game: Game, mission: Mission, points: Fraction) -> None:
    at, state, foe = mission.hex, game.state, enemy(mission.side)
    match target := mission.kind.removeprefix("bomb "):
        case "air units":
            _hit_aircraft(game, at)
        case "ships" if at in state.ships_in:
            afloat = game.terms.shipping[foe].points - state.ships_sunk.get(foe, 0)
            if afloat > 0:
                state.ships_sunk[foe] = state.ships_sunk.get(foe, 0) + 1
                game.tell("loss", "E26.1", "A naval transport point is sunk", at=at)
        case "airbase" | "port" | "rail depot":
            damage(game, target, at)


def full_capacity(game: Game, what: str, at: str) -> int:
    if what == "airbase":
        return airbase_size(game, at)
    if what == "port":
        return game.map.ports.get(at, 0)
    return sum(depot.capacity for depot in game.terms.depots if depot.hex == at)


def damage(game: Game, what: str, at: str) -> None:
    """Each hit takes 1 from the capacity, for as long as there is any."""
    hits, most = game.state.hits, full_capacity(game, what, at)
    hits[f"{what} {at}"] = taken = min(most, hits.get(f"{what} {at}", 0) + 1)
    text = f"The {what} at {game.map.label(at)} has {most - taken} of its capacity of {most} left"
    game.tell("damage", "E20", text, at=at)


def _hit_aircraft(game: Game, at: str) -> None:
    """The bomber's best pick: a unit that is already inoperative, or else the strongest."""
    if parked := based_at(game, at):
        air = min(parked, key=lambda air: (air.operative, -air.counter.attack))
        recall(game, air)
        if air.operative:
            game.change(air, operative=False)
            game.tell("damage", "E20", f"{air} is made inoperative", at=at, unit=air.id)
        else:
            destroy_aircraft(game, air, "on the ground", "E20")
