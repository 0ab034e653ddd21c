"""Strengths and places that both sides' tactics look up in a position."""

from collections.abc import Iterator
from fractions import Fraction

from scenarios.europa.model.basics import Side, enemy, exact
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.book import Usual
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.sizes import total_size
from scenarios.europa.rules.supply import has_full_supply, within_reach_of_stock
from scenarios.europa.rules.supply_lines import open_ports
from scenarios.europa.tactics.goals import is_attacking, objectives
from scenarios.europa.titles.weseruebung.amendment import COUNTRIES, WESERUEBUNG, homeland
from scenarios.europa.titles.weseruebung.capitulation import keys_to


@WESERUEBUNG.replaces(objectives)
def the_cities_and_narvik(
    usual: Usual[[Side], tuple[str, ...]], game: Game, owner: Side
) -> tuple[str, ...]:
    return tuple(at for nation in COUNTRIES for at in keys_to(game, nation) if game.owns(owner, at))


@WESERUEBUNG.replaces(is_attacking)
def always_the_axis(usual: Usual[[], bool], game: Game) -> bool:
    return game.side == "axis"


def in_norway(game: Game, at: str) -> bool:
    return at in homeland(game, "norwegian")


def strength_near(game: Game, side: Side, at: str, hexes: int) -> int:
    near = (unit for unit in game.troops(side) if game.distance(unit.hex, at) <= hexes)
    return sum(max(unit.counter.attack, unit.counter.defence) for unit in near)


def is_in_contact(game: Game, unit: Unit) -> bool:
    return bool(strength_near(game, enemy(unit.side), unit.hex, 2))


def hunger_at(game: Game, at: str) -> Fraction:
    """The REs of supplies that the phasing side could put to use there, beyond what it has."""
    area = within_reach_of_stock(game, game.side, at)
    hungry = [
        unit
        for unit in game.troops(game.side)
        if game.board.holds(area, unit.hex)
        and not has_full_supply(game, unit)
        and (is_in_contact(game, unit) or (unit.isolated and unit.dry_spell >= 4))
    ]
    stocks = (
        exact(stock)
        for there, stock in game.state.supplies.items()
        if hungry and within_reach_of_stock(game, game.side, there) & area
    )
    return 2 * total_size(game, hungry) - sum(stocks)


def hungry_ports(game: Game) -> Iterator[str]:
    """Friendly ports in Norway that troops are waiting on, the hungriest first."""
    ports = (at for at in open_ports(game, game.side) if in_norway(game, at))
    wants = {at: hunger_at(game, at) for at in ports if strength_near(game, game.side, at, 4)}
    yield from sorted((at for at in wants if wants[at] > 0), key=lambda at: -wants[at])
