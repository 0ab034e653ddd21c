"""Treating some units as light infantry, which two of the house rules do."""

from collections.abc import Callable

from scenarios.europa.model.units import Unit
from scenarios.europa.rules.book import Switch, Usual
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import acts_as, remarks_on
from scenarios.europa.rules.movement import travel
from scenarios.europa.rules.search import Route
from scenarios.europa.rules.terrain import gait


def treat_as_light_infantry(switch: Switch, applies: Callable[[Game, Unit], bool]) -> None:
    def is_changed(game: Game, unit: Unit) -> bool:
        return applies(game, unit) and not (unit.has("light") or unit.has("mountain"))

    @switch.replaces(gait)
    def tread_lightly(usual: Usual[[Unit], str], game: Game, unit: Unit) -> str:
        own = usual(game, unit)
        return "light" if own == "other" and applies(game, unit) else own

    @switch.replaces(acts_as)
    def fight_lightly(usual: Usual[[Unit, str], bool], game: Game, unit: Unit, trait: str) -> bool:
        return (trait == "light" and applies(game, unit)) or usual(game, unit, trait)

    @switch.replaces(remarks_on)
    def say_so(
        usual: Usual[[Unit, str], list[str]], game: Game, unit: Unit, matter: str
    ) -> list[str]:
        remarks = usual(game, unit, matter)
        if matter == "movement" and is_changed(game, unit):
            return [*remarks, f"{unit} moves as light infantry ({switch.rule})"]
        return remarks

    @switch.replaces(travel)
    def tell_of_it(
        usual: Usual[[Unit, Route, str, str], None],
        game: Game,
        unit: Unit,
        route: Route,
        mode: str,
        number: str,
    ) -> None:
        usual(game, unit, route, mode, number)
        costs = (game.terrain(at).mp for at in route.path)
        if is_changed(game, unit) and any(mp.get("light") != mp.get("other") for mp in costs):
            text = f"{unit} has moved as light infantry"
            game.tell("house rule", switch.rule, text, at=route.path[-1], unit=unit.id)
