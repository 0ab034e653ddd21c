"""Rule 25D: air replacement points, which must be shipped to an airbase or flown there."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from campaign.kernel.refusal import refuse
from campaign.kernel.words import counted
from scenarios.europa.commands import Special
from scenarios.europa.model.basics import Side
from scenarios.europa.model.ships import Ship
from scenarios.europa.model.units import AirUnit
from scenarios.europa.rules.agenda import Step
from scenarios.europa.rules.airbases import (
    airbase_capacity,
    bases_for,
    check_base,
    range_to,
    station,
)
from scenarios.europa.rules.book import Usual
from scenarios.europa.rules.game import Game
from scenarios.europa.rules.hooks import SpecialOffer, SpecialOrder, bulletin, special_orders
from scenarios.europa.rules.missions import transfer_range
from scenarios.europa.rules.ownership import capture
from scenarios.europa.rules.sequence import open_phase
from scenarios.europa.rules.shipping import check_steaming, steam
from scenarios.europa.rules.supply_lines import open_ports
from scenarios.europa.rules.voyages import check_port
from scenarios.europa.titles.arctic_thunderbolt.air_bases import is_anti_shipping, rest
from scenarios.europa.titles.arctic_thunderbolt.amendment import (
    ARCTIC_THUNDERBOLT,
    SULLOM_VOE,
    TRONDHEIM,
    is_soviet,
    opens_initial_phase,
)
from scenarios.europa.titles.arctic_thunderbolt.ferrying import transport_with_room

SEND, OVERHAUL, REISSUE = "send air points", "overhaul", "reissue"

_RULE = "AT25D"
_POINT = Fraction(1, 4)
_DEPOTS: dict[Side, str] = {"allied": SULLOM_VOE, "axis": TRONDHEIM}
# Each note lists one entry for each point: a hex, or the side for those still at home.
_READY, _UNLOADING = "air points", "air points just landed"


def points_at(game: Game, place: str) -> int:
    return game.noted(_READY).count(place)


def _spend(game: Game, place: str, points: int = 1) -> None:
    left = list(game.noted(_READY))
    for _ in range(points):
        left.remove(place)
    game.state.notes[_READY] = tuple(left)


def _stocks(game: Game) -> list[str]:
    is_allied = game.side == "allied"
    return sorted({at for at in game.noted(_READY) if is_allied and at in game.board.number})


@ARCTIC_THUNDERBOLT.replaces(open_phase)
def from_the_factories(usual: Usual[[], None], game: Game) -> None:
    usual(game)
    if game.state.phase == "initial":
        game.note(_READY, *[game.side] * game.terms.figures["air_points"])
    if opens_initial_phase(game, "allied"):
        game.note(_READY, *game.state.notes.pop(_UNLOADING, ()))


@ARCTIC_THUNDERBOLT.replaces(capture)
def lost_with_their_airbase(
    usual: Usual[[Side, str], None], game: Game, side: Side, at: str
) -> None:
    usual(game, side, at)
    for heading in (_READY, _UNLOADING):
        if at in game.noted(heading):
            game.state.notes[heading] = tuple(each for each in game.noted(heading) if each != at)


def _airbase_by(game: Game, port: str) -> str:
    near = (port, *game.board.around(port))
    return next((at for at in near if game.owns("allied", at) and airbase_capacity(game, at)), "")


def _check_sending(game: Game, order: Special) -> Ship:
    if game.side != "allied":
        raise refuse("The Axis has no ships to carry air replacement points", _RULE)
    if not 1 <= order.amount <= (waiting := points_at(game, "allied")):
        raise refuse(f"Britain has {counted(waiting, 'air replacement point')} to send", _RULE)
    game.check_hex(order.hex)
    check_port(game, order.hex, order.amount * _POINT)
    if not _airbase_by(game, order.hex):
        raise refuse(f"{game.label(order.hex)} has no airbase in its hex or next to it", _RULE)
    ship = transport_with_room(game, order.amount * _POINT, _RULE)
    check_steaming(game, [ship], order.hex)
    return ship


def _send(game: Game, order: Special, ship: Ship) -> None:
    _spend(game, "allied", order.amount)
    game.use(f"hold {ship.id}", order.amount * _POINT)
    game.use(f"port {order.hex}", order.amount * _POINT)
    game.then(land_air_points(f"{order.amount} {ship.id}"))
    steam(game, [ship], order.hex)


@Step
def land_air_points(game: Game, cargo: str) -> None:
    points, name = cargo.split(" ")
    port, what = game.state.ships[name].hex, counted(int(points), "air replacement point")
    if at := port and _airbase_by(game, port):
        game.note(_UNLOADING, *[at] * int(points))
        game.tell("supply", _RULE, f"Landed for {game.label(at)}: {what}", at=at)
    else:
        game.tell("loss", _RULE, f"Lost at sea: {what}")


def _one_air_unit(game: Game, order: Special) -> AirUnit:
    air = game.own_piece(order.units[0]) if len(order.units) == 1 else None
    if not isinstance(air, AirUnit) or is_soviet(air):
        raise refuse("The order must name one German or Western air unit", _RULE)
    return air


def _check_overhaul(game: Game, order: Special) -> tuple[AirUnit, str]:
    air = _one_air_unit(game, order)
    if air.operative or not air.base:
        raise refuse(f"{air} needs no repair", _RULE)
    reach = air.counter.range * game.charts.air.transfer_range
    for at in _stocks(game) or _german_fields(game):
        if range_to(game, air, at) <= reach:
            return air, at
    raise refuse(
        f"No air replacement point lies at an airbase within {reach} hexes of {air}", _RULE
    )


def _german_fields(game: Game) -> list[str]:
    """German points come overland to the fields off the map, and so need no shipping."""
    has_points = game.side == "axis" and points_at(game, "axis")
    return [name for name, box in game.boxes.items() if has_points and box.side == "axis"]


def _overhaul(game: Game, order: Special, found: tuple[AirUnit, str]) -> None:
    air, stock = found
    _spend(game, "axis" if stock in game.boxes else stock)
    game.change(air, operative=True)
    text = f"{air} is repaired with a point from {game.label(stock)}"
    game.tell("repair", _RULE, text, at=air.hex, unit=air.id)


def _check_reissue(game: Game, order: Special) -> tuple[AirUnit, str]:
    """A point that was shipped to the airbase serves first, and otherwise one is flown in."""
    air = _one_air_unit(game, order)
    if air.status != "eliminated":
        raise refuse(f"{air} has not been eliminated", _RULE)
    if is_anti_shipping(air) != (order.hex == SULLOM_VOE):
        raise refuse("The anti-shipping force, and nothing else, returns to Sullom Voe", "AT23J")
    if order.hex != SULLOM_VOE:
        game.check_hex(order.hex)
    check_base(game, [air], order.hex)
    if order.hex in _stocks(game):
        return air, order.hex
    flier = replace(air, box=_DEPOTS[air.side])
    reach = air.counter.range * transfer_range(game, flier)
    if order.hex != SULLOM_VOE and range_to(game, flier, order.hex) > reach:
        text = f"{air} cannot fly to {game.label(order.hex)} from {flier.box}"
        raise refuse(text, _RULE, fix="Ship a point there first" * (air.side == "allied"))
    if not points_at(game, air.side):
        raise refuse("This side has no air replacement point left at home", _RULE)
    return air, air.side


def _reissue(game: Game, order: Special, found: tuple[AirUnit, str]) -> None:
    air, stock = found
    _spend(game, stock)
    station(game, game.change(air, operative=True, flown=False), order.hex)
    text = f"{air} is replaced at {game.label(order.hex)}"
    game.tell("arrival", _RULE, text, at=order.hex, unit=air.id)
    if stock == "allied" and order.hex != SULLOM_VOE:
        rest(game, air)


def _offer_sending(game: Game, unit_id: str) -> Iterator[SpecialOffer]:
    waiting = 0 if unit_id or game.side != "allied" else points_at(game, "allied")
    for points in range(1, waiting + 1):
        title = f"Ship {counted(points, 'air replacement point')}"
        for at in open_ports(game, "allied"):
            yield SpecialOffer(title, game.label(at), Special(SEND, hex=at, amount=points))


def _offer_overhaul(game: Game, unit_id: str) -> Iterator[SpecialOffer]:
    for air in game.air_force(game.side):
        if unit_id in ("", air.id) and not air.operative:
            yield SpecialOffer("Repair with an air point", air.name, Special(OVERHAUL, (air.id,)))


def _offer_reissue(game: Game, unit_id: str) -> Iterator[SpecialOffer]:
    for air in game.state.air.values():
        if unit_id in ("", air.id) and (air.side, air.status) == (game.side, "eliminated"):
            for base in bases_for(game, air):
                order = Special(REISSUE, (air.id,), base)
                yield SpecialOffer(f"Replace {air} with an air point", game.label(base), order)


_INITIAL = ("initial",)
_ORDERS = {
    SEND: SpecialOrder(f"{SEND} N to HEX", ("movement",), _check_sending, _send, _offer_sending),
    OVERHAUL: SpecialOrder(
        f"{OVERHAUL} UNITS", _INITIAL, _check_overhaul, _overhaul, _offer_overhaul
    ),
    REISSUE: SpecialOrder(
        f"{REISSUE} UNITS at HEX", _INITIAL, _check_reissue, _reissue, _offer_reissue
    ),
}


@ARCTIC_THUNDERBOLT.replaces(special_orders)
def with_air_points(
    usual: Usual[[], dict[str, SpecialOrder]], game: Game
) -> dict[str, SpecialOrder]:
    return usual(game) | _ORDERS


@ARCTIC_THUNDERBOLT.replaces(bulletin)
def where_they_are(usual: Usual[[], dict[str, list[str]]], game: Game) -> dict[str, list[str]]:
    places = {"allied": "In Britain", "axis": "In Germany"}
    lines = [
        f"{places.get(at) or game.label(at)}: {points}{remark}"
        for heading, remark in ((_READY, ""), (_UNLOADING, ", for the next turn"))
        for at, points in sorted(Counter(game.noted(heading)).items())
    ]
    return usual(game) | ({"Air replacement points": lines} if lines else {})
