"""Rules 28A1 and 34: terror bombing, the Dutch surrender, and the points for holding out."""

from fractions import Fraction

from scenarios.europa.model.state import Mission
from scenarios.europa.model.units import AirUnit
from scenarios.europa.rules.air_strength import bombing_strength
from scenarios.europa.rules.bombing import score_hit
from scenarios.europa.rules.book import Usual
from scenarios.europa.rules.casualties import destroy_aircraft, eliminate
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.scoring import award, award_early_end, end_game
from scenarios.europa.rules.sequence import close_turn, open_phase
from scenarios.europa.rules.sizes import total_size
from scenarios.europa.rules.supply import has_full_supply
from scenarios.europa.rules.supply_lines import source_hexes, sources, supplied_from
from scenarios.europa.titles.fortress_holland.amendment import (
    FORTRESS_HOLLAND,
    is_first_turn,
    major_cities,
)

_RULE = "FH28A1"
BOMBED = "terror bombed"
_SHAKEN = "terror bombed in the invasion turn"


def reaches_france(game: Game, at: str) -> bool:
    """The French source is the Allied one that serves every nation."""
    french = (source for source in sources(game, "allied") if not source.nations)
    return game.board.holds(supplied_from(game, "allied", source_hexes(game, "allied", french)), at)


def has_line_to_france(game: Game) -> bool:
    cities = major_cities(game, "netherlands")
    return any(game.owns("allied", at) and reaches_france(game, at) for at in cities)


def is_collapsing(game: Game) -> bool:
    """The three terms of May I."""
    dead = (
        u for u in game.state.units.values() if u.nation == "dutch" and u.status == "eliminated"
    )
    return total_size(game, dead) >= game.terms.figures["surrender_losses"] and is_encircled(game)


def is_encircled(game: Game) -> bool:
    fortress = game.map.areas["fortress_holland"]
    return not has_line_to_france(game) and any(
        unit.hex in fortress and has_full_supply(game, unit) for unit in game.troops("axis")
    )


def fortress_has_fallen(game: Game) -> bool:
    """The terms after May I."""
    cities = (at for at, place in game.map.place_at.items() if place.kind != "point")
    lost = [
        at for at in cities if at in game.map.areas["fortress_holland"] and game.owns("axis", at)
    ]
    return len(lost) >= game.terms.figures["surrender_cities"]


@FORTRESS_HOLLAND.replaces(open_phase)
def try_dutch_resolve(usual: Usual[[], None], game: Game) -> None:
    testing = (game.side, game.state.phase, game.turn.special) == ("axis", "initial", "")
    if testing and (_loses_heart(game) if is_first_turn(game) else fortress_has_fallen(game)):
        _surrender(game)
    else:
        usual(game)


def _loses_heart(game: Game) -> bool:
    if not is_collapsing(game):
        return False
    roll, modifier = game.roll("Dutch surrender"), -bool(game.noted(_SHAKEN))
    most = game.terms.figures["surrender_roll"]
    text = f"The Dutch consider surrender: {roll} {modifier:+}, giving up on {most} or less"
    game.tell("surrender roll", _RULE, text, roll)
    return roll.value + modifier <= most


def _surrender(game: Game) -> None:
    game.tell("surrender", _RULE, "The Netherlands surrenders")
    award(game, "axis", game.terms.figures["surrender_points"], "the Dutch surrender", "FH34")
    award_early_end(game, "axis", "FH34")
    units = [
        u for u in game.troops("allied") if u.nation == "dutch" and not reaches_france(game, u.hex)
    ]
    flights = [
        a
        for a in game.aircraft("allied")
        if a.nation == "dutch" and not reaches_france(game, a.hex)
    ]
    for unit in units:
        eliminate(game, unit, "in the surrender", _RULE)
    for air in flights:
        destroy_aircraft(game, air, "in the surrender", _RULE)
    _count_the_rest(game)
    end_game(game, "The Netherlands has surrendered")


def _count_the_rest(game: Game) -> None:
    """Dutch forces that reach France are out of the fight too, so hiding them gains nothing."""
    troops = total_size(game, (u for u in game.troops("allied") if u.nation == "dutch"))
    flights = sum(air.nation == "dutch" for air in game.aircraft("allied"))
    points = (troops + flights) * game.terms.figures.get("re_in_exile", 0)
    award(game, "axis", points, "the Dutch forces that go into exile", "FH34")


@FORTRESS_HOLLAND.replaces(close_turn)
def reward_holding_out(usual: Usual[[], None], game: Game) -> None:
    usual(game)
    if game.side != "axis" or game.turn.special == "set-up":
        return
    figures, invading = game.terms.figures, game.turn.special == "invasion"
    if not invading and has_line_to_france(game):
        award(game, "allied", figures["line_points"], "a line from Holland to France", "FH34")
    if not (is_collapsing(game) if invading else fortress_has_fallen(game)):
        award(game, "allied", figures["holding_points"], "the Dutch holding out", "FH34")


@FORTRESS_HOLLAND.replaces(bombing_strength)
def terror_is_tactical(
    usual: Usual[[AirUnit, str, str], Fraction], game: Game, air: AirUnit, mission: str, at: str
) -> Fraction:
    return usual(game, air, "ground support" if mission == "bomb city" else mission, at)


@FORTRESS_HOLLAND.replaces(score_hit)
def terror(
    usual: Usual[[Mission, Fraction], None], game: Game, mission: Mission, points: Fraction
) -> None:
    usual(game, mission, points)
    at, figures = mission.hex, game.terms.figures
    if (mission.side, mission.kind) != ("axis", "bomb city") or at not in major_cities(
        game, "netherlands"
    ):
        return
    if game.turn.special == "invasion" and points >= figures["terror_factors"]:
        game.note(_SHAKEN, at)
    if at not in game.noted(BOMBED):
        game.note(BOMBED, at)
        award(
            game, "axis", figures["terror_points"], f"terror bombing {game.map.label(at)}", "FH34"
        )
