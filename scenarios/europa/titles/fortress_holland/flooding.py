"""Rule 28A2: flooding."""

from scenarios.europa.model.state import Choice, Option, Task
from scenarios.europa.rules.aftermath import current_battle
from scenarios.europa.rules.agenda import MAY_DECLINE, ChoiceKind, Step, choice_kinds, decide
from scenarios.europa.rules.book import Usual
from scenarios.europa.rules.combat import before_combat
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.odds import Assessment, assess
from scenarios.europa.rules.scoring import award
from scenarios.europa.rules.strength import fight_for
from scenarios.europa.titles.fortress_holland.amendment import FORTRESS_HOLLAND

_RULE = "FH28A2"


@FORTRESS_HOLLAND.replaces(choice_kinds)
def with_flooding(usual: Usual[[], dict[str, ChoiceKind]], game: Game) -> dict[str, ChoiceKind]:
    return usual(game) | {
        "flooding": ChoiceKind("flood if that saves the hex on two more faces", MAY_DECLINE),
        "calling off": ChoiceKind("call off if more faces lose than win", MAY_DECLINE),
    }


@FORTRESS_HOLLAND.replaces(before_combat)
def offer_to_flood(usual: Usual[[str], list[Task]], game: Game, at: str) -> list[Task]:
    polder = game.terrain_name(at) == "canal_intensive" and at in game.map.areas["netherlands"]
    if polder and game.side == "axis" and game.turn.special != "invasion":
        return [flood(at), *usual(game, at)]
    return usual(game, at)


@Step
def flood(game: Game, at: str) -> None:
    label, price = game.map.label(at), game.terms.figures["flood_points"]
    dry = _assess(game, at)
    flooded = Game(game.scenario, game.state.fork(), game.rulebook)
    flooded.state.altered_terrain[at] = "swamp"
    wet = _assess(flooded, at)
    default = ("flood",) if _wins(dry) - _wins(wet) >= 2 else ()
    prompt = f"{label} is attacked at {dry.odds}. Flooding it for {price} VP makes that {wet.odds}"
    options = (Option("flood", "Flood it"),)
    if decide(game, Choice("allied", "flooding", prompt, options, 0, 1, default, _RULE, at)):
        game.state.altered_terrain[at] = "swamp"
        game.tell("flood", _RULE, f"{label} is flooded, and is swamp for this turn", at=at)
        award(game, "allied", -price, f"flooding {label}", _RULE)
        game.then(call_off(at))


@Step
def call_off(game: Game, at: str) -> None:
    label, worked = game.map.label(at), _assess(game, at)
    losses = sum(result in ("AE", "AH", "AR") for result in worked.results)
    default = ("stop",) if losses > _wins(worked) else ()
    prompt = f"{label} has been flooded, and the odds are now {worked.odds}"
    options = (Option("stop", "Call the attack off"),)
    if decide(game, Choice("axis", "calling off", prompt, options, 0, 1, default, _RULE, at)):
        game.state.battle = None
        game.tell("called off", _RULE, f"The attack on {label} is called off", at=at)


def _assess(game: Game, at: str) -> Assessment:
    return assess(game, fight_for(game, at, game.still_on_map(current_battle(game).attackers)))


def _wins(worked: Assessment) -> int:
    """The faces of the die that clear the hex."""
    return sum(result[0] != "A" for result in worked.results)
