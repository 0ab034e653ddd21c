"""Victory points, and the end of the game."""

from fractions import Fraction

from campaign.kernel.words import counted
from scenarios.europa.model.basics import Side, enemy, exact
from scenarios.europa.model.state import Verdict
from scenarios.europa.model.terms import Level
from scenarios.europa.rules.book import rule
from scenarios.europa.rules.game import Game


def award(game: Game, side: Side, points: Fraction | int, why: str, number: str = "") -> None:
    if points:
        game.state.points[side] = str(exact(game.state.points[side]) + points)
        sign = "+" if points > 0 else ""
        whom = game.terms.side_phrase(side)
        game.tell("points", number, f"{sign}{points} VP to {whom} for {why}")


def award_early_end(game: Game, side: Side, number: str, *, with_this_turn: bool = False) -> None:
    """For a conquest, the figure `turn_saved` for each of the side's turns that has not begun."""
    later = game.scenario.turns[game.state.day - with_this_turn :]
    saved = sum(turn.side == side and not turn.special for turn in later)
    points = saved * game.terms.figures.get("turn_saved", 0)
    award(game, side, points, f"finishing with {counted(saved, 'turn')} in hand", number)


def net_points(game: Game) -> Fraction:
    side, points = game.terms.victory.side, game.state.points
    return exact(points[side]) - exact(points[enemy(side)])


@rule
def victory_level(game: Game, net: Fraction) -> Level:
    *upper, lowest = game.terms.victory.levels
    return next((level for level in upper if net >= (level.at_least or 0)), lowest)


@rule
def end_game(game: Game, why: str) -> None:
    for objective in game.terms.victory.objectives:
        if owner := game.state.owners.get(objective.hex):
            award(game, owner, objective.points, f"holding {game.map.label(objective.hex)}")
    net = net_points(game)
    level = victory_level(game, net)
    game.state.verdict = Verdict(level.name, level.winner, str(net))
    game.state.agenda.clear()
    game.state.form.clear()
    game.final = True
    whose = game.terms.side_phrase(game.terms.victory.side)
    game.tell("verdict", "", f"{why}: {level.name}, with {net} net VP to {whose}")
