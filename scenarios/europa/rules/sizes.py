"""E3.2: the size of units, in regimental equivalents."""

from collections.abc import Iterable
from fractions import Fraction

from scenarios.europa.model.basics import NOTHING, exact
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.book import rule
from scenarios.europa.rules.game import Game


@rule
def size(game: Game, unit: Unit) -> Fraction:
    return exact(game.charts.sizes[unit.counter.size])


def total_size(game: Game, units: Iterable[Unit]) -> Fraction:
    return sum((size(game, unit) for unit in units), NOTHING)


def cargo_size(game: Game, units: Iterable[Unit]) -> Fraction:
    """The room taken on trains and ships, where c/m units count double (E7.4, E26.1)."""
    return sum((size(game, unit) * (2 if unit.has("c/m") else 1) for unit in units), NOTHING)
