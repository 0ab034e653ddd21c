"""Heavy tanks and Jagdpanzers: battalions that count as a whole RE of armour or antitank."""

from collections.abc import Callable
from fractions import Fraction

from scenarios.europa.model.basics import exact
from scenarios.europa.model.charts import Ability
from scenarios.europa.model.house_charts import Armour
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.book import Switch, Usual
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.modifiers import armour_size, combat_remarks
from scenarios.europa.rules.strength import Fight

HEAVY_TANKS = Switch(
    "heavy-tanks",
    "Heavy tanks",
    "A German 4-3-8 panzer battalion counts as a whole RE of armour and antitank.",
)
JAGDPANZERS = Switch(
    "jagdpanzers",
    "Jagdpanzers",
    "A German 2-8 or 3-8 assault gun battalion counts as a whole RE of antitank.",
)


def _enlarge(
    switch: Switch, counters: Callable[[Armour], tuple[str, ...]], *abilities: Ability
) -> None:
    def applies(game: Game, unit: Unit) -> bool:
        return unit.nation == "german" and unit.counter.text in counters(game.charts.house.armour)

    @switch.replaces(armour_size)
    def count_for_more(
        usual: Usual[[Unit, Ability], Fraction], game: Game, unit: Unit, ability: Ability
    ) -> Fraction:
        if ability in abilities and applies(game, unit):
            return exact(game.charts.house.armour.size)
        return usual(game, unit, ability)

    @switch.replaces(combat_remarks)
    def say_so(usual: Usual[[Fight], list[str]], game: Game, fight: Fight) -> list[str]:
        units = (*(fight.attackers if "aeca" in abilities else ()), *fight.defenders)
        what = "armour and antitank" if "aeca" in abilities else "antitank"
        counts = f"counts as {game.charts.house.armour.size} RE of {what} ({switch.rule})"
        return usual(game, fight) + [f"{unit} {counts}" for unit in units if applies(game, unit)]


_enlarge(HEAVY_TANKS, lambda chart: chart.heavy_tanks, "aeca", "aecd", "atec")
_enlarge(JAGDPANZERS, lambda chart: chart.jagdpanzers, "atec")
