"""Who has made an air drop in this player turn, which three of the house rules ask."""

from scenarios.europa.model.units import Unit
from scenarios.europa.rules.air_transport import jump
from scenarios.europa.rules.book import Switch, Usual
from scenarios.europa.rules.game import Game


def note_drop(game: Game, unit: Unit) -> None:
    game.use(f"dropped {unit.id}", 1)


def has_dropped(game: Game, unit: Unit) -> bool:
    return f"dropped {unit.id}" in game.state.used


def has_dropped_well(game: Game, unit: Unit) -> bool:
    return has_dropped(game, unit) and not unit.disrupted


def track_drops(switch: Switch) -> None:
    @switch.replaces(jump)
    def remember(usual: Usual[[Unit, str], None], game: Game, unit: Unit, at: str) -> None:
        note_drop(game, unit)
        usual(game, unit, at)
