"""E9.4, E10, E14.2: what changes the combat die."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from scenarios.europa.model.basics import HALF, NOTHING
from scenarios.europa.model.charts import Ability, Rating, climb
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.book import rule
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import acts_as, may
from scenarios.europa.rules.sizes import size, total_size
from scenarios.europa.rules.strength import Fight


class Modifier(NamedTuple):
    """`required` names the units that earned it and so must bear losses first (E9.8)."""

    value: int
    reason: str
    rule: str
    required: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.value:+} for {self.reason} ({self.rule})"


@rule
def armour_rating(game: Game, unit: Unit, ability: Ability) -> Rating:
    rating: Rating = getattr(game.charts.armour[unit.counter.armour], ability)
    return rating


@rule
def armour_size(game: Game, unit: Unit, ability: Ability) -> Fraction:
    return size(game, unit)


def armour_proportion(game: Game, units: Sequence[Unit], ability: Ability) -> Fraction:
    ratings = [armour_rating(game, unit, ability) for unit in units]
    if "full" not in ratings and "half" not in ratings:
        return NOTHING
    res = dict.fromkeys(("full", "half", "neutral", "none"), NOTHING)
    for unit, rating in zip(units, ratings, strict=True):
        res[rating] += armour_size(game, unit, ability)
    left_out = min(res["neutral"], 2 * (res["full"] + res["half"]))
    return (res["full"] + res["half"] / 2) / (sum(res.values()) - left_out)


@rule
def is_left_out(game: Game, unit: Unit, ability: str) -> bool:
    """Whether a unit counts neither way in the proportion of an ability, such as "engineer"."""
    return False


def proportion(game: Game, units: Sequence[Unit], counts: Callable[[Unit], bool]) -> Fraction:
    some = total_size(game, filter(counts, units))
    return some and some / total_size(game, units)


def able_share(
    game: Game, units: Sequence[Unit], ability: str, has_it: Callable[[Unit], bool]
) -> tuple[Fraction, tuple[str, ...]]:
    """A side's proportion in an ability, and the ids of the units that give it."""
    counted = [unit for unit in units if not is_left_out(game, unit, ability)]
    able = tuple(u.id for u in counted if has_it(u) and may(game, u, "use abilities"))
    return proportion(game, counted, lambda unit: unit.id in able), able


def calls_for_engineers(game: Game, at: str) -> bool:
    return game.terrain_name(at) == "major_city" or at in game.state.forts


@rule
def combat_remarks(game: Game, fight: Fight) -> list[str]:
    """What amendments have changed that no factor or modifier shows, each with its rule."""
    return []


@rule
def die_modifiers(game: Game, fight: Fight) -> list[Modifier]:
    at = fight.hex
    found = [
        Modifier(game.terrain(at).die, game.terrain_name(at).replace("_", " "), "E9.4"),
        Modifier(game.weather(at).die, game.weather_name(at), "E9.4"),
        Modifier(game.charts.modifiers.fort if at in game.state.forts else 0, "the fort", "E9.4"),
        *_armour(game, fight),
        *_engineers(game, fight),
        *_winterization(game, fight),
    ]
    return [modifier for modifier in found if modifier.value]


def _armour(game: Game, fight: Fight) -> Iterator[Modifier]:
    at = fight.hex
    open_going = (
        game.terrain(at).armour and not game.weather(at).poor and at not in game.state.forts
    )
    if open_going:
        yield _ability(game, fight.attackers, "aeca")
    if armour_proportion(game, fight.attackers, "aeca") >= HALF:
        yield _ability(game, fight.defenders, "atec")
    elif open_going:
        yield _ability(game, fight.defenders, "aecd")


def _ability(game: Game, units: Sequence[Unit], ability: Ability) -> Modifier:
    share = armour_proportion(game, units, ability)
    value = share and climb(getattr(game.charts.modifiers, ability), share)
    capable = (u.id for u in units if armour_rating(game, u, ability) in ("full", "half"))
    reason = f"{'full' if share == 1 else share} {ability.upper()}"
    number = "E10.2" if ability == "aeca" else "E10.3"
    return Modifier(int(value or 0), reason, number, tuple(capable) if share >= HALF else ())


def _engineers(game: Game, fight: Fight) -> Iterator[Modifier]:
    if calls_for_engineers(game, fight.hex):
        share, engineers = able_share(
            game, fight.attackers, "engineer", lambda unit: acts_as(game, unit, "engineer")
        )
        value = climb(game.charts.modifiers.engineers, share) or 0
        yield Modifier(value, f"{share} combat engineers", "E14.2", engineers)


def _winterization(game: Game, fight: Fight) -> Iterator[Modifier]:
    if game.weather(fight.hex).freezing:
        for units, sign, whose in (
            (fight.attackers, 1, "attack"),
            (fight.defenders, -1, "defence"),
        ):
            share, able = able_share(game, units, "winterization", lambda unit: unit.winterized)
            level = climb(game.charts.modifiers.winterization, share) or 0
            required = able if share >= HALF else ()
            yield Modifier(sign * level, f"the winterization of the {whose}", "E27", required)
