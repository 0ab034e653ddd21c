"""The orders of a full battle. Each is judged on what its side knows, and done in the truth."""

from collections.abc import Callable
from typing import Any, NoReturn

from campaign.kernel.events import GM
from campaign.kernel.refusal import refuse
from campaign.kernel.words import listing
from scenarios.europa.commands import Attack, Bombard, Command, Deploy, Move, Special
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import SpecialOrder
from scenarios.europa.rules.orders import Procedure
from scenarios.europa.titles.full_battle import combat, fire, movement
from scenarios.europa.titles.full_battle.companies import finished
from scenarios.europa.titles.full_battle.figures import STRIKE
from scenarios.europa.titles.full_battle.fog import as_seen

FINISH = "finish"
_SET_UP, _TURN = ("set-up",), ("movement",)


def _fogged(check: Callable[[Game, Any], Any]) -> Callable[[Game, Any], Any]:
    return lambda game, order: check(as_seen(game), order)


def _unknown(game: Game, order: Command) -> NoReturn:
    fix = "Use deploy, move, attack, shell or strike"
    raise refuse(f"A full battle has no order such as “{order}”", "F1", fix=fix)


def _as_shell(order: Bombard) -> Special:
    return Special(fire.SHELL, order.ships, order.hex)


def _check_finish(game: Game, order: Special) -> list[str]:
    """It names divisions, and not counters."""
    companies = game.scenario.companies.values()
    open_ones = {company.division for company in companies} - set(finished(game.state))
    if not order.units or not open_ones.issuperset(order.units):
        raise refuse("This turn has been ended already", "F10")
    return list(order.units)


def _finish(game: Game, order: Special, divisions: list[str]) -> None:
    for division in divisions:
        game.use(f"finished {division}", 1)
    game.final = True
    text = f"The commander of {listing(divisions)} has ended the turn"
    game.tell("turn", "F10", text, seen_by=(game.side, GM))


SPECIAL_ORDERS = {
    fire.SHELL: SpecialOrder(
        f"{fire.SHELL} HEX with UNITS",
        _TURN,
        _fogged(fire.check_shell),
        fire.shell,
        fire.shell_offers,
    ),
    STRIKE: SpecialOrder(
        f"{STRIKE} HEX", _TURN, _fogged(fire.check_strike), fire.strike, fire.strike_offers
    ),
}
_PROCEDURES: dict[type, Procedure[Any, Any]] = {
    Deploy: Procedure(_SET_UP, _fogged(movement.check_deploy), movement.deploy),
    Move: Procedure(_TURN, _fogged(movement.check_move), movement.move),
    Attack: Procedure(_TURN, _fogged(combat.check_attack), combat.attack),
    Bombard: Procedure(
        _TURN,
        _fogged(lambda game, order: fire.check_shell(game, _as_shell(order))),
        lambda game, order, guns: fire.shell(game, _as_shell(order), guns),
    ),
}
_FINISH = Procedure(_SET_UP + _TURN, _fogged(_check_finish), _finish)
_UNKNOWN: Procedure[Any, Any] = Procedure(_SET_UP + _TURN, _unknown, lambda *_: None)


def procedure_for(
    usual: Callable[[Game, Command], Procedure[Any, Any]], game: Game, command: Command
) -> Procedure[Any, Any]:
    """`finish` is the desk's to give, in place of a commander's end of the turn (F10)."""
    if isinstance(command, Special):
        return _FINISH if command.verb == FINISH else usual(game, command)
    return _PROCEDURES.get(type(command), _UNKNOWN)
