"""The mining penalty: mines on a side's own coast cost it victory points."""

from collections.abc import Iterator
from fractions import Fraction
from math import prod

from campaign.kernel.events import GM
from scenarios.europa.model.basics import NOTHING, enemy, exact
from scenarios.europa.rules.book import Switch, Usual
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.mines import is_dangerous, mine_levels
from scenarios.europa.rules.scoring import award
from scenarios.europa.rules.sequence import close_turn
from scenarios.europa.rules.supply import is_isolated, unisolated_hexes
from scenarios.europa.rules.supply_lines import connected_to
from scenarios.europa.rules.waters import is_coast

MINING_PENALTY = Switch(
    "mining-penalty",
    "Mining penalty",
    "A side loses victory points in each of its turns for the mines on its own coast.",
)

_RULE = MINING_PENALTY.rule


@MINING_PENALTY.replaces(close_turn)
def pay_for_mines(usual: Usual[[], None], game: Game) -> None:
    """The points are public, but only the payer is told where the mines lie."""
    side, chart, penalty = game.side, game.charts.house.mining, NOTHING
    for at, level in mine_levels(game).items() if game.state.phase != "set-up" else ():
        is_joined = game.board.holds(unisolated_hexes(game, side, None), at)
        if game.owns(side, at) and is_coast(game, at) and is_joined:
            factors = list(_factors(game, at))
            cost = prod((times for times, _ in factors), start=level * exact(chart.points))
            working = "".join(f", × {times} {why}" for times, why in factors)
            text = f"Mines in {game.map.label(at)}: {level} × {chart.points}{working}: {cost} VP"
            game.tell("mines", _RULE, text, at=at, seen_by=(side, GM))
            penalty += cost
    award(game, side, -penalty, "the mines on its coast", _RULE)
    usual(game)


def _factors(game: Game, at: str) -> Iterator[tuple[Fraction, str]]:
    chart, terms, is_axis = game.charts.house.mining, game.terms.house, game.side == "axis"
    homeland = (*terms.mainland_italy, *(a for areas in terms.districts.values() for a in areas))
    if at in game.map.ports:
        yield exact(chart.port), "for the port"
    if is_axis and at in game.map.hexes_of(homeland):
        yield exact(chart.homeland), "in Greater Germany or mainland Italy"
    if _leads_to_the_enemy(game, at):
        yield exact(chart.front), "with a line to the enemy"
    if is_axis and is_dangerous(game, "axis", at):
        yield exact(chart.danger_zone), "in a danger zone"


def _leads_to_the_enemy(game: Game, at: str) -> bool:
    """A line cannot enter an enemy's hex, so it is enough to come next to it."""
    board, reached = game.board, connected_to(game, game.side, (at,))
    foes = (u for u in game.troops(enemy(game.side)) if u.hex in board.land)
    return any(
        not is_isolated(game, unit) and any(board.holds(reached, n) for n in board.around(unit.hex))
        for unit in foes
    )
