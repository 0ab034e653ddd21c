"""E26.3f, E26.3g: minefields and danger zones."""

from collections import Counter

from campaign.kernel.events import GM
from campaign.kernel.refusal import refuse
from campaign.kernel.words import counted
from scenarios.europa.commands import LayMines
from scenarios.europa.model.basics import Side, enemy
from scenarios.europa.rules.book import rule
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.waters import is_coast


def mine_levels(game: Game) -> dict[str, int]:
    """How many minefields, of either side, lie in each hex."""
    return Counter(at for laid in game.state.mines.values() for at in laid)


def minefields_left(game: Game, side: Side) -> int:
    sea = game.terms.sea
    allowed = sea.minefields.get(side, 0) + len(sea.mines.get(side, ()))
    return allowed - len(game.state.mines.get(side, ()))


@rule
def check_lay_mines(game: Game, order: LayMines) -> None:
    game.check_hex(order.hex)
    if minefields_left(game, game.side) < 1:
        raise refuse("This side has no minefield left to lay", "E26.3f")
    if not is_coast(game, order.hex) or not game.owns(game.side, order.hex):
        raise refuse(f"{game.map.label(order.hex)} is not a friendly coastal hex", "E26.3f")


def lay_mines(game: Game, order: LayMines, _: None) -> None:
    side, mines = game.side, game.state.mines
    mines[side] = (*mines.get(side, ()), order.hex)
    left = counted(minefields_left(game, side), "minefield")
    text = f"Mines are laid in {game.map.label(order.hex)}, with {left} left to lay"
    game.tell("mines", "E26.3f", text, at=order.hex, seen_by=(side, GM))


@rule
def mine_roll_needed(game: Game, side: Side, at: str) -> int:
    """The least die on which one of that side's vessels is hit. Each further field takes 1 off."""
    return game.terms.sea.mine_roll + 1 - game.state.mines[enemy(side)].count(at)


def strikes_mine(game: Game, side: Side, at: str, vessel: str, label: str) -> bool:
    """Roll for a vessel that enters a hex, if the enemy has mined it."""
    foe, sea = enemy(side), game.terms.sea
    # To find no mines is to learn something too, so the order cannot be taken back.
    game.final |= bool(sea.minefields.get(foe) or sea.mines.get(foe)) and is_coast(game, at)
    if at not in game.state.mines.get(foe, ()):
        return False
    if at not in game.state.found_mines:
        game.state.found_mines.append(at)
    roll, needed = game.roll(f"mines {label}"), mine_roll_needed(game, side, at)
    text = f"{vessel} meets mines in {game.map.label(at)}: {roll}, and is hit on {needed} or more"
    game.tell("mines", "E26.3f", text, roll, at=at)
    return roll.value >= needed


def sweep_mines(game: Game) -> None:
    """The phasing side clears the coast that it owns."""
    state, foe = game.state, enemy(game.side)
    for at in dict.fromkeys(state.mines.get(foe, ())):
        if game.is_friendly(game.side, at):
            state.mines[foe] = tuple(other for other in state.mines[foe] if other != at)
            state.found_mines = [other for other in state.found_mines if other != at]
            game.tell("mines", "E26.3f", f"The mines in {game.map.label(at)} are swept", at=at)


def is_dangerous(game: Game, side: Side, at: str) -> bool:
    return at in game.board.number and any(
        zone.side == side
        and game.owns(enemy(side), zone.hex)
        and game.distance(zone.hex, at) <= zone.radius
        for zone in game.terms.sea.danger_zones
    )


def danger_zone(game: Game, side: Side) -> set[str]:
    """The hexes that are dangerous to that side's ships."""
    return {at for at in game.board.number if is_dangerous(game, side, at)}


def meets_danger(game: Game, side: Side, at: str, vessel: str, label: str) -> bool:
    """Roll for a vessel that ends a voyage in a hex, if that lies in a danger zone."""
    if not is_dangerous(game, side, at):
        return False
    rolls, needed = game.roll_two(f"danger {label}"), game.terms.sea.danger_roll
    total = sum(roll.value for roll in rolls)
    text = f"{vessel} is in a danger zone: it rolls {total}, and is hit on {needed} or more"
    game.tell("danger", "E26.3g", text, *rolls, at=at)
    return total >= needed
