"""Rules 28A and 28B: forces that leave for neutral ground, Britain or France."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from campaign.kernel.refusal import Fault, raise_any, refuse
from scenarios.europa.commands import Special
from scenarios.europa.model.basics import exact
from scenarios.europa.model.units import AirUnit, Unit
from scenarios.europa.rules.airbases import station
from scenarios.europa.rules.book import Usual
from scenarios.europa.rules.boxes import enter_box, leave_box
from scenarios.europa.rules.breakdowns import exchange
from scenarios.europa.rules.casualties import take_off
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import SpecialOffer, SpecialOrder, special_orders
from scenarios.europa.rules.movement import check_free
from scenarios.europa.rules.retreats import refuges, take_refuge
from scenarios.europa.rules.routes import leaving_cost, mps_left, zoc_costs
from scenarios.europa.rules.scoring import award
from scenarios.europa.rules.sizes import size, total_size
from scenarios.europa.rules.terrain import ground_cost, mover_of
from scenarios.europa.titles.weseruebung.amendment import (
    COUNTRIES,
    WESERUEBUNG,
    homeland,
    in_scandinavia,
    is_neutral,
)
from scenarios.europa.titles.weseruebung.capitulation import watch_for_capitulation
from scenarios.europa.titles.weseruebung.governments import government

EVACUATE = "evacuate"

_REWARD = "points for evacuating"


def frontier_cost(game: Game, unit: Unit, at: str) -> Fraction | None:
    """What it pays to step over a frontier, if it can afford to."""
    cost = ground_cost(game, mover_of(game, unit), unit.hex, at)
    if cost is None or not (left := mps_left(game, unit)):
        return None
    cost += leaving_cost(game, unit.side, zoc_costs(game, unit), unit.hex, at)
    return min(Fraction(cost), left) if cost <= left or unit.spent == "0" else None


def _asylum_fault(game: Game, unit: Unit, at: str) -> Fault | None:
    if unit.side == "axis":
        if unit.hex in homeland(game, "norwegian") and at in game.map.areas["sweden"]:
            return None
        return Fault("Axis units evacuate only from Norway into Sweden", "W28A")
    if unit.nation in COUNTRIES and in_scandinavia(game, unit.hex) and is_neutral(game, at):
        return None
    return Fault("Of the Allies, only Norwegians and Danes evacuate to neutral ground", "W28B")


def _check(game: Game, order: Special) -> list[Unit]:
    units, at = game.own_units(order.units), order.hex
    game.check_hex(at)
    check_free(game, units, "ordinary")
    raise_any(dict.fromkeys(fault for unit in units if (fault := _asylum_fault(game, unit, at))))
    for unit in units:
        if game.distance(unit.hex, at) != 1 or not frontier_cost(game, unit, at):
            text = f"{unit} must be next to {at}, with the MPs to enter it"
            raise refuse(text, "W28A" if unit.side == "axis" else "W28B")
    return units


def _evacuate(game: Game, order: Special, units: list[Unit]) -> None:
    for unit in units:
        take_refuge(game, unit, order.hex)


def _offers(game: Game, unit_id: str) -> Iterator[SpecialOffer]:
    unit = game.state.units.get(unit_id)
    for at in game.board.around(unit.hex) if unit and unit.hex else ():
        if is_neutral(game, at):
            yield SpecialOffer("Evacuate, leaving play", at, Special(EVACUATE, (unit_id,), at))


@WESERUEBUNG.replaces(special_orders)
def with_evacuation(
    usual: Usual[[], dict[str, SpecialOrder]], game: Game
) -> dict[str, SpecialOrder]:
    phases = ("movement", "exploitation")
    order = SpecialOrder(f"{EVACUATE} UNITS to HEX", phases, _check, _evacuate, _offers)
    return usual(game) | {EVACUATE: order}


@WESERUEBUNG.replaces(refuges)
def into_sweden(usual: Usual[[Unit], list[str]], game: Game, unit: Unit) -> list[str]:
    mover = mover_of(game, unit)
    return [
        at
        for at in game.board.around(unit.hex)
        if unit.side == "axis"
        and not _asylum_fault(game, unit, at)
        and ground_cost(game, mover, unit.hex, at)
    ]


@WESERUEBUNG.replaces(take_refuge)
def be_interned(usual: Usual[[Unit, str], None], game: Game, unit: Unit, at: str) -> None:
    take_off(game, unit, "withdrawn")
    text = f"{unit} crosses the frontier at {at}, and is interned"
    game.tell("withdrawal", "W28A" if unit.side == "axis" else "W28B", text, at=at, unit=unit.id)
    if unit.side == "axis":
        fine = size(game, unit) * game.terms.figures["re_interned"]
        award(game, "axis", -fine, f"the internment of {unit}", "W31B")
    watch_for_capitulation(game)


def _reward(game: Game, piece: Unit | AirUnit, res: Fraction) -> None:
    if piece.hex and piece.nation in COUNTRIES and government(game, piece.nation).is_gone:
        points = res * game.terms.figures["re_evacuated"]
        game.note(f"{_REWARD} {piece.id}", str(points))
        award(game, "allied", points, f"evacuating {piece}", "W31B")


def _repay(game: Game, piece: Unit | AirUnit) -> None:
    for points in game.state.notes.pop(f"{_REWARD} {piece.id}", ()):
        award(game, "allied", -exact(points), f"sending {piece} back", "W28B")


@WESERUEBUNG.replaces(enter_box)
def to_fight_another_day(
    usual: Usual[[Unit, str], None], game: Game, unit: Unit, name: str
) -> None:
    usual(game, unit, name)
    _reward(game, unit, size(game, unit))
    watch_for_capitulation(game)


@WESERUEBUNG.replaces(leave_box)
def give_the_points_back(usual: Usual[[Unit], None], game: Game, unit: Unit) -> None:
    usual(game, unit)
    _repay(game, unit)


@WESERUEBUNG.replaces(exchange)
def the_debt_goes_with_the_men(
    usual: Usual[[Sequence[Unit], Sequence[Unit]], None],
    game: Game,
    old: Sequence[Unit],
    new: Sequence[Unit],
) -> None:
    """Or a division could leave, come back in parts for nothing, and leave again."""
    usual(game, old, new)
    notes = (game.state.notes.pop(f"{_REWARD} {unit.id}", ()) for unit in old)
    if earned := sum(exact(points) for note in notes for points in note):
        for unit in new:
            game.note(
                f"{_REWARD} {unit.id}", str(earned * size(game, unit) / total_size(game, new))
            )


@WESERUEBUNG.replaces(station)
def aircraft_likewise(
    usual: Usual[[AirUnit, str], None], game: Game, air: AirUnit, base: str
) -> None:
    usual(game, air, base)
    if base in game.boxes:
        _reward(game, air, Fraction(1))
    else:
        _repay(game, air)
