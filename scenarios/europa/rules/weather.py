"""E27: weather, and the ice that it brings."""

from collections.abc import Hashable

from scenarios.europa.model.basics import HALF_MONTHS
from scenarios.europa.rules.book import rule
from scenarios.europa.rules.game import Game

# N, no change, is missing on purpose.
WEATHERS = {"C": "clear", "M": "mud", "F": "frost", "S": "snow"}

_OPEN_WATER = "cold zones with open water"
_THAWING = "zones where the snow has just gone"


def zone_of(game: Game, at: str) -> str:
    return game.scenario.zone_of(at)


def is_iced(game: Game, zone: str) -> bool:
    weather = game.charts.weather[game.state.weather[zone]]
    wintry = weather.cold if game.charts.ice.forms == "second cold turn" else weather.freezing
    return wintry and zone not in game.noted(_OPEN_WATER)


def is_thawing(game: Game, zone: str) -> bool:
    return zone in game.noted(_THAWING)


def weather_key(game: Game) -> Hashable:
    """All about the weather that changes the ground."""
    return (*game.state.weather.items(), game.noted(_OPEN_WATER), game.noted(_THAWING))


def is_first_roll(game: Game) -> bool:
    return game.turn.date == game.terms.first_turn


@rule
def roll_weather(game: Game) -> None:
    half_month, shared = HALF_MONTHS.index(game.turn.date.rsplit(" ", 1)[0]), shared_die(game)
    zones = game.state.weather
    set_weather(game, {zone: _forecast(game, zone, half_month, shared) for zone in zones})


@rule
def shared_die(game: Game) -> int:
    """The one die that serves all zones, or 0 where each zone rolls its own."""
    return 0


def _forecast(game: Game, zone: str, half_month: int, shared: int) -> str:
    """With no weather yet to keep, "no change" is rolled again, for this zone alone, on the
    half-month before."""
    weather, rolls = "", []
    for back in range(len(HALF_MONTHS) if is_first_roll(game) else 1):
        faces = game.charts.climate[zone][HALF_MONTHS[half_month - back]]
        face = 0 if back else shared
        if not face and len(set(faces)) > 1:
            rolls.append(game.roll(f"weather {zone}"))
            face = rolls[-1].value
        if weather := WEATHERS.get(faces[face - 1], ""):
            break
    weather = weather or game.state.weather[zone]
    game.tell("weather", "E27", f"The weather in zone {zone} is {weather}", *rolls)
    return weather


def set_weather(game: Game, weather: dict[str, str]) -> None:
    state, chart = game.state, game.charts.weather
    marked = {
        _OPEN_WATER: [z for z, now in weather.items() if chart[now].cold and _stays_open(game, z)],
        _THAWING: [
            zone
            for zone, now in weather.items()
            if chart[state.weather[zone]].freezing and not chart[now].cold
        ],
    }
    iced = {zone: is_iced(game, zone) for zone in weather}
    state.weather |= weather
    for heading, zones in marked.items():
        state.notes.pop(heading, None)
        if zones:
            game.note(heading, *zones)
    for zone, before in iced.items():
        if is_iced(game, zone) != before:
            fate = "thaw" if before else "are frozen"
            game.tell("ice", "E27", f"The rivers and lakes of zone {zone} {fate}")
    game.changed()


def _stays_open(game: Game, zone: str) -> bool:
    """Whether a cold turn now would leave its water unfrozen."""
    ice = game.charts.ice
    if ice.zones and zone not in ice.zones:
        return True
    if ice.forms == "opening snow":
        return not (is_first_roll(game) or is_iced(game, zone))
    return ice.forms != "snow" and not game.charts.weather[game.state.weather[zone]].cold
