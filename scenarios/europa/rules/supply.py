"""E12.2: who is in supply, and what becomes of those who are not."""

from fractions import Fraction

from campaign.kernel.words import listing
from scenarios.europa.model.basics import SIDES, Side, exact
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.book import derived, rule
from scenarios.europa.rules.casualties import reduce
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.sizes import size
from scenarios.europa.rules.supply_lines import (
    connected_to,
    full_sources,
    overland_from,
    serves,
    source_hexes,
    source_limit,
    sources,
    supplied_from,
)


@derived
def supplied_hexes(game: Game, side: Side, nation: str | None) -> int:
    return supplied_from(game, side, full_sources(game, side, nation))


@derived
def unisolated_hexes(game: Game, side: Side, nation: str | None) -> int:
    return connected_to(game, side, full_sources(game, side, nation))


@rule
def has_full_supply(game: Game, unit: Unit) -> bool:
    return game.board.holds(supplied_hexes(game, unit.side, unit.nation), unit.hex)


def is_isolated(game: Game, unit: Unit) -> bool:
    return not game.board.holds(unisolated_hexes(game, unit.side, unit.nation), unit.hex)


def deliver_supplies(game: Game, at: str, res: Fraction | int) -> None:
    if left := exact(game.state.supplies.get(at, "0")) + res:
        game.state.supplies[at] = str(left)
    else:
        game.state.supplies.pop(at, None)


def judge_isolation(game: Game) -> None:
    units = [unit for unit in game.state.units.values() if unit.hex in game.board.land]
    for unit in [unit for unit in units if unit.isolated != is_isolated(game, unit)]:
        game.change(unit, isolated=not unit.isolated)


@rule
def judge_supply(game: Game) -> None:
    """Both sides are judged in every initial phase."""
    judge_isolation(game)
    for side in SIDES:
        troops = game.troops(side)
        wanting = [unit for unit in troops if not has_full_supply(game, unit)]
        fed = _draw_on_lesser_sources(game, side, wanting)
        for unit in troops:
            spell = unit.dry_spell + 1 if unit in wanting else 0
            if spell or unit.dry_spell:
                game.change(unit, dry_spell=spell, fed=unit in fed)
        if fed:
            game.tell("supply", "E12.2", f"Drawing on limited supplies: {listing(map(str, fed))}")
        if hungry := [unit for unit in wanting if unit not in fed]:
            game.tell("supply", "E12.1", f"Out of supply: {listing(map(str, hungry))}")
    for unit in game.still_on_map(game.state.units):
        if unit.isolated and unit.turns_out_of_supply >= game.charts.starvation.from_turn:
            _starve(game, unit)


@rule
def has_own_rations(game: Game, unit: Unit) -> bool:
    """Whether it counts as supplied in this player turn without drawing on anything."""
    return False


@rule
def draws_on_stocks(game: Game, unit: Unit) -> bool:
    """Whether delivered supplies are spent on it in this player turn."""
    return True


@rule
def within_reach_of_stock(game: Game, side: Side, at: str) -> int:
    """The hexes where a side can draw on the supplies that lie in one."""
    return overland_from(game, side, at) if game.owns(side, at) else 0


def _draw_on_lesser_sources(game: Game, side: Side, wanting: list[Unit]) -> list[Unit]:
    """Restricted sources and then delivered supplies feed those that have gone longest without."""
    if not wanting:
        return []
    queue = sorted(wanting, key=lambda unit: (-unit.dry_spell, -unit.counter.defence))
    fed = [unit for unit in queue if has_own_rations(game, unit)]

    def feed(units: list[Unit], area: int, stock: Fraction) -> Fraction:
        eaten = Fraction(0)
        for unit in units:
            needs = size(game, unit)
            if unit not in fed and eaten + needs <= stock and game.board.holds(area, unit.hex):
                fed.append(unit)
                eaten += needs
        return eaten

    for source in sources(game, side):
        if source.limit:
            area = supplied_from(game, side, source_hexes(game, side, [source]))
            limit = Fraction(source_limit(game, source))
            feed([unit for unit in queue if serves(source, unit.nation)], area, limit)
    queue = [unit for unit in queue if draws_on_stocks(game, unit)]
    for at, stock in list(game.state.supplies.items()):
        area = within_reach_of_stock(game, side, at)
        deliver_supplies(game, at, -feed(queue, area, exact(stock)))
    return fed


def _starve(game: Game, unit: Unit) -> None:
    chart, place = game.charts.starvation, game.map.place_at.get(unit.hex)
    if place and place.kind == "major":
        modifier = 0 if unit.hex in game.state.captured_cities else chart.home_city
    else:
        modifier = chart.snow if game.weather(unit.hex).freezing else 0
    roll = game.roll(f"starvation {unit.id}")
    text = f"{unit} is starving: {roll} {modifier:+}, and lost on {chart.lost} or more"
    game.tell("supply", "E12.2", text, roll, at=unit.hex, unit=unit.id)
    if roll.value + modifier >= chart.lost:
        reduce(game, unit, "for want of supply", "E12.2")
