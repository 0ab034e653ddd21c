"""Rule 36, and when each of the title's other rules comes due."""

from scenarios.europa.rules.book import Usual
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.reinforcements import place_those_due
from scenarios.europa.rules.sequence import close_phase, close_turn, open_phase, weather_is_due
from scenarios.europa.rules.weather import roll_weather, shared_die
from scenarios.europa.titles.weseruebung import arrivals, supply, surprise, victory
from scenarios.europa.titles.weseruebung.amendment import WESERUEBUNG
from scenarios.europa.titles.weseruebung.capitulation import watch_for_capitulation
from scenarios.europa.titles.weseruebung.government_moves import bring_to_port
from scenarios.europa.titles.weseruebung.governments import governments, melt_away


@WESERUEBUNG.replaces(weather_is_due)
def after_the_planning(usual: Usual[[], bool], game: Game) -> bool:
    """The first roll waits for the end of the surprise turn's initial phase (26B2)."""
    return game.turn.special != "surprise" and usual(game)


@WESERUEBUNG.replaces(shared_die)
def one_die_for_all_zones(usual: Usual[[], int], game: Game) -> int:
    roll = game.roll("weather")
    game.tell("weather die", "W27", f"The weather die for all zones is {roll}", roll)
    return roll.value


@WESERUEBUNG.replaces(open_phase)
def as_a_phase_opens(usual: Usual[[], None], game: Game) -> None:
    moment = (game.side, game.state.phase)
    if moment == ("axis", "initial"):
        victory.check_garrisons(game)
        supply.open_bases(game)
    usual(game)
    if game.state.phase == "initial":
        supply.judge_arrival_hexes(game)
        arrivals.fine_the_overdue(game)
        arrivals.mobilize(game)
    if moment == ("axis", "combat"):
        surprise.try_danish_resolve(game)
    watch_for_capitulation(game)


@WESERUEBUNG.replaces(close_phase)
def as_a_phase_closes(usual: Usual[[], None], game: Game) -> None:
    if game.side == "axis":
        surprise.note_the_invasion(game)
    match game.side, game.state.phase:
        case "allied", "set-up":
            arrivals.mobilize(game)
            place_those_due(game)
        case "allied", "movement":
            victory.fine_the_lingering(game)
        case "axis", "air":
            surprise.man_the_guns(game)
    usual(game)
    if game.state.phase == "initial":
        _close_initial_phase(game)


def _close_initial_phase(game: Game) -> None:
    if game.turn.special == "surprise":
        roll_weather(game)
    if game.side == "allied":
        bring_to_port(game)
    for each in governments(game):
        if each.is_gone:
            melt_away(game, each.nation)
    game.then(victory.score_or_end())
    watch_for_capitulation(game)


@WESERUEBUNG.replaces(close_turn)
def as_a_turn_closes(usual: Usual[[], None], game: Game) -> None:
    usual(game)
    if game.side == "axis" and game.turn.special != "set-up":
        game.state.notes.pop(arrivals.JUST_MOBILIZED, None)
        surprise.recover_from_surprise(game)
