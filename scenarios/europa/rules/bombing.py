"""E20: bombing, and what a hit does."""

from fractions import Fraction

from scenarios.europa.model.basics import NOTHING, enemy
from scenarios.europa.model.charts import climb
from scenarios.europa.model.state import Mission
from scenarios.europa.rules.air_strength import bombing_strength
from scenarios.europa.rules.airbases import airbase_size, parked_at
from scenarios.europa.rules.book import rule
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.ship_strikes import are_found, best_prey, hit_parked, hit_task
from scenarios.europa.rules.ships import ships_at
from scenarios.europa.rules.voyages import fleets, lose_transport


def bomb(game: Game, mission: Mission) -> None:
    """The units of one order bomb together, with one roll."""
    if mission.kind == "bomb ships" and not are_found(game, mission.side, mission.hex):
        return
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
        case "air units" if parked := parked_at(game, at):
            hit_parked(game, best_prey(parked), "E20")
        case "ships" if ships_at(game, foe, at):
            game.then(hit_task(mission.side, at))
        case "ships" if at in state.ships_in:
            if afloat := [nation for nation, left in fleets(game, foe).items() if left > 0]:
                lose_transport(game, foe, afloat[0], at)
        case "airbase" | "port" | "rail depot":
            damage(game, target, at)
            if target == "port" and (moored := [a for a in parked_at(game, at) if a.is_floatplane]):
                hit_parked(game, best_prey(moored), "E17.1")


def full_capacity(game: Game, what: str, at: str) -> int:
    if what == "airbase":
        return airbase_size(game, at)
    if what == "port":
        return game.map.ports.get(at, 0)
    return sum(depot.capacity for depot in game.terms.depots if depot.hex == at)


def damage(game: Game, what: str, at: str, count: int = 1) -> None:
    """Each hit takes 1 from the capacity, for as long as there is any."""
    hits, most = game.state.hits, full_capacity(game, what, at)
    hits[f"{what} {at}"] = taken = min(most, hits.get(f"{what} {at}", 0) + count)
    text = f"The {what} at {game.map.label(at)} has {most - taken} of its capacity of {most} left"
    game.tell("damage", "E20", text, at=at)
