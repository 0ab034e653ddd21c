"""Rule 15C3: a Norwegian division is any three regiments and its own HQ. Rule 2: a brigade's
unsupported side is its one part."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from campaign.kernel.refusal import refuse
from scenarios.europa.commands import Assemble, Special
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.book import Usual
from scenarios.europa.rules.breakdowns import assemble, check_assemble, check_unmoved, exchange
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import SpecialOffer, SpecialOrder, special_orders
from scenarios.europa.titles.weseruebung.amendment import EXPEDITIONARY, WESERUEBUNG

FORM = "form division from"

_RULE = "W15C3"
_REGIMENTS = 3


def _is_regiment(unit: Unit) -> bool:
    kind = unit.counter
    return unit.nation == "norwegian" and kind.size == "III" and kind.type in ("Inf", "Mtn")


def _regiments_with(game: Game, hq: Unit) -> list[Unit]:
    """The mountain regiments first, and then the strongest."""
    ready = (unit for unit in game.stack(hq.hex) if _is_regiment(unit) and unit.spent == "0")
    return sorted(ready, key=lambda unit: (not unit.has("mountain"), -unit.counter.defence))


def _division_of(game: Game, hq: Unit) -> Unit | None:
    dormant = (unit for unit in game.state.units.values() if unit.status == "dormant")
    return next((u for u in dormant if u.nation == "norwegian" and u.parts == (hq.id,)), None)


@WESERUEBUNG.replaces(check_assemble)
def from_any_three(usual: Usual[[Assemble], list[Unit]], game: Game, order: Assemble) -> list[Unit]:
    parts = usual(game, order)
    if parts[0].nation != "norwegian":
        return parts
    if len(regiments := _regiments_with(game, parts[0])) < _REGIMENTS:
        text = f"{parts[0]} needs three Norwegian infantry or mountain regiments in its hex"
        raise refuse(text, _RULE, fix="None of them may have moved in this phase")
    return [*parts, *regiments[:_REGIMENTS]]


@WESERUEBUNG.replaces(check_assemble)
def new_guns_need_supply(
    usual: Usual[[Assemble], list[Unit]], game: Game, order: Assemble
) -> list[Unit]:
    parts = usual(game, order)
    if parts[0].nation in EXPEDITIONARY and parts[0].dry_spell:
        raise refuse(f"{parts[0]} needs full supply to turn to its supported side", "W2")
    return parts


@WESERUEBUNG.replaces(exchange)
def remember_its_regiments(
    usual: Usual[[Sequence[Unit], Sequence[Unit]], None],
    game: Game,
    old: Sequence[Unit],
    new: Sequence[Unit],
) -> None:
    usual(game, old, new)
    division = new[0]
    if division.nation == "norwegian" and division.is_division:
        game.change(division, parts=tuple(unit.id for unit in old))
        if sum(_is_regiment(unit) and unit.has("mountain") for unit in old) < 2:
            theirs = (u for u in game.scenario.units if u.nation == "norwegian" and u.is_division)
            infantry = next((unit for unit in theirs if not unit.has("mountain")), division)
            game.change(division, counter=infantry.counter)


def _check_form(game: Game, order: Special) -> tuple[Unit, list[Unit]]:
    units = game.own_units(order.units)
    hq, *regiments = sorted(units, key=_is_regiment)
    division = _division_of(game, hq)
    if not division or len(regiments) != _REGIMENTS or not all(map(_is_regiment, regiments)):
        raise refuse("A Norwegian division is an HQ and three of its nation's regiments", _RULE)
    if any(unit.hex != hq.hex for unit in units):
        raise refuse(f"The regiments must be in one hex with {hq}", _RULE)
    check_unmoved(units)
    return division, [hq, *regiments]


def _form(game: Game, order: Special, found: tuple[Unit, list[Unit]]) -> None:
    assemble(game, Assemble(found[0].id), found[1])


def _offers(game: Game, unit_id: str) -> Iterator[SpecialOffer]:
    hq = game.state.units.get(unit_id)
    if hq and (division := _division_of(game, hq)):
        for three in combinations(_regiments_with(game, hq), _REGIMENTS):
            order = Special(FORM, (hq.id, *(unit.id for unit in three)))
            yield SpecialOffer(f"Form {division} from", ", ".join(map(str, three)), order)


@WESERUEBUNG.replaces(special_orders)
def with_forming(usual: Usual[[], dict[str, SpecialOrder]], game: Game) -> dict[str, SpecialOrder]:
    order = SpecialOrder(f"{FORM} UNITS", ("movement",), _check_form, _form, _offers)
    return usual(game) | {FORM: order}
