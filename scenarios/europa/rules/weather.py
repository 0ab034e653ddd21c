"""E27: weather."""

from scenarios.europa.rules.book import rule
from scenarios.europa.rules.game import Game

# N, no change, is missing on purpose.
WEATHERS = {"C": "clear", "M": "mud", "F": "frost", "S": "snow"}


@rule
def roll_weather(game: Game) -> None:
    half_month = game.turn.date.rsplit(" ", 1)[0]
    for zone, before in game.state.weather.items():
        faces = game.charts.climate[zone][half_month]
        rolls = (game.roll(f"weather {zone}"),) if len(set(faces)) > 1 else ()
        weather = WEATHERS.get(faces[rolls[0].value - 1 if rolls else 0], before)
        game.state.weather[zone] = weather
        game.tell("weather", "E27", f"The weather in zone {zone} is {weather}", *rolls)
    game.changed()
