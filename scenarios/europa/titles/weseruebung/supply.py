"""Rule 12: the title's supply sources, Luleå, and the supply of hexes where units arrive."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from campaign.kernel.refusal import refuse
from scenarios.europa.commands import Special
from scenarios.europa.model.basics import Side
from scenarios.europa.model.terms import Source
from scenarios.europa.model.units import Unit
from scenarios.europa.rules.book import Usual
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import SpecialOffer, SpecialOrder, special_orders
from scenarios.europa.rules.reinforcements import schedule_entry
from scenarios.europa.rules.supply import (
    deliver_supplies,
    draws_on_stocks,
    has_full_supply,
    supplied_hexes,
    within_reach_of_stock,
)
from scenarios.europa.rules.supply_lines import (
    joined_by_rail,
    joined_by_track,
    overland_from,
    sources,
)
from scenarios.europa.rules.voyages import Voyage, book, plan_voyage
from scenarios.europa.titles.weseruebung.amendment import (
    CAPITALS,
    COUNTRIES,
    LULEA,
    WESERUEBUNG,
    cities,
    turn_number,
)

# The Norwegian side of the frontier on the iron ore railway.
ORE_LINE = "5B:0910"
THROUGH_SWEDEN = "supply through sweden"

_BASES = "capitals that supply the Axis"
_DRY = "player turns out of supply at"


@WESERUEBUNG.replaces(sources)
def capitals_and_joined_cities(
    usual: Usual[[Side], list[Source]], game: Game, side: Side
) -> list[Source]:
    hexes = game.noted(_BASES) if side == "axis" else tuple(_joined_cities(game))
    return [*usual(game, side), Source("Cities of Norway and Denmark", side, hexes)]


@WESERUEBUNG.replaces(joined_by_rail)
def whatever_the_zocs(
    usual: Usual[[Side, Iterable[str]], int], game: Game, side: Side, origins: Iterable[str]
) -> int:
    """Rules 7 and 12C1 ask only that the track is friendly."""
    return joined_by_track(game, side, origins)


def _joined_cities(game: Game) -> Iterator[str]:
    for nation in COUNTRIES:
        held = [city.hex for city in cities(game, nation) if game.owns("allied", city.hex)]
        for at in held if len(held) > 1 else ():
            net = joined_by_rail(game, "allied", [at])
            if any(game.board.holds(net, other) for other in held if other != at):
                yield at


def open_bases(game: Game) -> None:
    """As an Axis initial phase opens."""
    for at in CAPITALS.values():
        if game.owns("axis", at) and at not in game.noted(_BASES):
            game.note(_BASES, at)
            game.changed()
            game.tell("supply", "W12C1", f"{game.label(at)} is now an Axis supply source", at=at)


def judge_arrival_hexes(game: Game) -> None:
    """A hex counts its turns out of supply as a unit would, while its side owns it (12B)."""
    notes = game.state.notes
    before = {key: notes.pop(key) for key in list(notes) if key.startswith(_DRY)}
    for unit in game.state.units.values():
        for at in schedule_entry(game, unit).zone if unit.status == "waiting" else ():
            if game.owns(unit.side, at):
                key = f"{_DRY} {at}"
                if not game.board.holds(supplied_hexes(game, unit.side, unit.nation), at):
                    notes[key] = (str(int(before.get(key, ("0",))[0]) + 1),)


def dry_spell_at(game: Game, at: str) -> int:
    return sum(map(int, game.noted(f"{_DRY} {at}")))


@WESERUEBUNG.replaces(has_full_supply)
def until_the_first_regular_turn(usual: Usual[[Unit], bool], game: Game, unit: Unit) -> bool:
    """Rule 36: the Axis sets out in supply, and first needs a line on Apr I."""
    return (unit.side == "axis" and bool(game.turn.special)) or usual(game, unit)


@WESERUEBUNG.replaces(draws_on_stocks)
def only_when_it_matters(usual: Usual[[Unit], bool], game: Game, unit: Unit) -> bool:
    """In the enemy's turn, a first turn out of supply does a unit no harm."""
    return (unit.side == game.side or unit.dry_spell >= 2) and usual(game, unit)


@WESERUEBUNG.replaces(within_reach_of_stock)
def along_the_ore_line(usual: Usual[[Side, str], int], game: Game, side: Side, at: str) -> int:
    if (side, at) == ("axis", LULEA):
        return overland_from(game, side, ORE_LINE)
    return usual(game, side, at)


def _check_lulea(game: Game, order: Special) -> Voyage:
    most = game.terms.figures["lulea_supplies"]
    if game.side != "axis" or turn_number(game) < 2:
        raise refuse("Only the Axis may send supplies through Sweden, from Apr II 40", "W12C2")
    if game.used(THROUGH_SWEDEN) or not 1 <= order.amount <= most:
        raise refuse(f"Luleå takes one cargo a turn, of 1 to {most} RE of supplies", "W12C2")
    return plan_voyage(game, "", "", Fraction(1))


def _send_to_lulea(game: Game, order: Special, voyage: Voyage) -> None:
    book(game, voyage)
    game.use(THROUGH_SWEDEN, 1)
    deliver_supplies(game, LULEA, order.amount)
    game.tell("supply", "W12C2", f"{order.amount} RE of supplies reach Luleå", at=LULEA)


def _offer_lulea(game: Game, unit_id: str) -> Iterator[SpecialOffer]:
    if not unit_id:
        most = game.terms.figures["lulea_supplies"]
        order = Special(THROUGH_SWEDEN, amount=most)
        yield SpecialOffer("Supply through Sweden", f"{most} RE to Luleå, for 1 NTP", order)


@WESERUEBUNG.replaces(special_orders)
def with_lulea(usual: Usual[[], dict[str, SpecialOrder]], game: Game) -> dict[str, SpecialOrder]:
    pattern = f"{THROUGH_SWEDEN} N"
    order = SpecialOrder(pattern, ("movement",), _check_lulea, _send_to_lulea, _offer_lulea)
    return usual(game) | {THROUGH_SWEDEN: order}
