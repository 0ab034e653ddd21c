"""Airborne reaction: the enemy reacts to a drop as to a landing, but always with 1 MP."""

from fractions import Fraction

from scenarios.europa.model.basics import enemy
from scenarios.europa.model.state import Choice, Option
from scenarios.europa.rules.agenda import MAY_DECLINE, ChoiceKind, Step, choice_kinds, decide
from scenarios.europa.rules.book import Switch, Usual
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.landings import reactions
from scenarios.europa.rules.ownership import walk
from scenarios.europa.rules.sequence import close_phase
from scenarios.europa.rules.stacking import has_room
from scenarios.europa.titles.options.drops import has_dropped, track_drops

AIRBORNE_REACTION = Switch(
    "airborne-reaction",
    "Airborne reaction",
    "Enemy units near an air drop may react to it with 1 MP.",
)
track_drops(AIRBORNE_REACTION)

_KIND = "airborne reaction"


@AIRBORNE_REACTION.replaces(choice_kinds)
def add_the_choice(usual: Usual[[], dict[str, ChoiceKind]], game: Game) -> dict[str, ChoiceKind]:
    return usual(game) | {_KIND: ChoiceKind("move toward a drop, but hold cities", MAY_DECLINE)}


@AIRBORNE_REACTION.replaces(close_phase)
def react_when_all_have_dropped(usual: Usual[[], None], game: Game) -> None:
    if game.state.phase == "air":
        # The missions are put before this, since they are added after it.
        game.then(alert_to_drops())
    usual(game)


@Step
def alert_to_drops(game: Game, _: str) -> None:
    if zones := _drop_zones(game):
        reach = game.charts.sea.reaction_range
        near = (u for u in game.troops(enemy(game.side)) if _gap(game, u.hex, zones) <= reach)
        game.then(*(react_to_drop(unit.id) for unit in near))


@Step
def react_to_drop(game: Game, name: str) -> None:
    unit, zones, number = game.state.units[name], _drop_zones(game), AIRBORNE_REACTION.rule
    ways = reactions(game, unit, Fraction(game.charts.house.airborne.reaction_mp))
    open_hexes = sorted(at for at in ways if has_room(game, at, [unit]))
    best = min((unit.hex, *open_hexes), key=lambda at: _gap(game, at, zones))
    default = () if best == unit.hex or unit.hex in game.map.place_at else (best,)
    options = tuple(Option(at, game.map.label(at)) for at in open_hexes)
    prompt = f"{unit} may react to the air drop. Pick a hex, or none"
    choice = Choice(unit.side, _KIND, prompt, options, 0, 1, default, number, unit.hex)
    for at in decide(game, choice):
        text = f"{unit} reacts to the drop, and moves to {game.map.label(at)}"
        game.tell("move", number, text, at=at, unit=name)
        walk(game, unit, ways[at].path)


def _drop_zones(game: Game) -> set[str]:
    return {unit.hex for unit in game.troops(game.side) if has_dropped(game, unit)}


def _gap(game: Game, at: str, zones: set[str]) -> int:
    return min(game.distance(at, zone) for zone in zones)
