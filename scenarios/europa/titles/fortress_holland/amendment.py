"""The title's amendment, and the names that its modules share."""

from scenarios.europa.rules.book import Amendment
from scenarios.europa.rules.game import Game

FORTRESS_HOLLAND = Amendment(
    figures=(
        *("surrender_losses", "surrender_roll", "surrender_cities", "terror_factors"),
        *("surrender_points", "terror_points", "flood_points", "line_points", "holding_points"),
    ),
    areas=("netherlands", "fortress_holland"),
)

EXPEDITIONARY = ("british", "french")


def is_first_turn(game: Game) -> bool:
    """May I 40, apart from the special turns before it."""
    return not game.turn.special and game.turn.date == game.terms.first_turn


def major_cities(game: Game, *areas: str) -> list[str]:
    places = game.map.place_at
    return [at for at in game.map.hexes_of(areas) if at in places and places[at].kind == "major"]
