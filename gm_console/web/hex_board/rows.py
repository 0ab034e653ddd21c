"""Pieces as the panel lists them, and ways to pick several at once."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from campaign.kernel.words import listing
from gm_console.web.hex_board.selection import Selection, by_name
from reports.hexes.mixed_numbers import mixed
from scenarios.europa.offers.ground import divisions_of
from scenarios.europa.offers.sea import escorts_for
from scenarios.europa.rules.ships import room_aboard
from scenarios.europa.ship_view import ShipView
from scenarios.europa.view import AirView, HexView, Piece, UnitView

_CROWD = 5


class Row(NamedTuple):
    """`alone` is the address that picks it by itself, and `toggle` adds it or leaves it out."""

    piece: Piece
    facts: str
    badges: list[str]
    is_picked: bool
    alone: str = ""
    toggle: str = ""


class Rows(NamedTuple):
    """In a crowd only the picked or the defenders are `shown`, so that the orders stay in sight."""

    shown: list[Row]
    folded: list[Row]
    attackers: list[Row]


class Link(NamedTuple):
    label: str
    address: str


def rows(chosen: Selection) -> Rows:
    near = chosen.target.near if chosen.target else {}
    attackers = [_row(chosen, p, near[p.id]) for p in by_name([chosen.pieces[n] for n in near])]
    picked = [] if chosen.target else [chosen.pieces[name] for name in chosen.picked]
    everyone = {piece.id: piece for piece in (*chosen.here, *picked)}
    kinds = sorted(by_name(list(everyone.values())), key=_kind)
    found = [_row(chosen, piece) for piece in kinds]
    ahead = chosen.view.stacks.get(chosen.at, ()) if chosen.target else picked
    if len(found) <= _CROWD or not ahead:
        return Rows(found, [], attackers)
    shown = [row for row in found if row.piece in ahead]
    return Rows(shown, [row for row in found if row not in shown], attackers)


def quick_picks(chosen: Selection) -> list[Link]:
    found: dict[frozenset[str], Link] = {}
    for label, names in () if chosen.target else _parties(chosen):
        if len(names) > 1 and set(names) != set(chosen.picked):
            found.setdefault(frozenset(names), Link(label, chosen.address(unit=names)))
    return list(found.values())


def escorts(chosen: Selection) -> list[Link]:
    """The ships that a picked convoy could take along."""
    game = chosen.view.game
    pieces = [] if chosen.target else [chosen.pieces[name] for name in chosen.picked]
    vessels = (piece.id if isinstance(piece, ShipView) else piece.aboard for piece in pieces)
    convoy = [game.state.ships[name] for name in vessels if name]
    free = escorts_for(game, convoy) if chosen.view.phase in ("movement", "exploitation") else []
    ships = by_name([chosen.pieces[ship.id] for ship in free])
    return [Link(ship.name, chosen.address(unit=[*chosen.picked, ship.id])) for ship in ships]


def forces(chosen: Selection, side: str) -> dict[str, list[tuple[Piece, str, str]]]:
    """Under each heading, a side's pieces in play with their places, and words for those."""
    view, found = chosen.view, dict[str, list[tuple[Piece, str, str]]]()
    for piece in sorted(by_name(list(chosen.pieces.values())), key=_kind):
        if piece.side == side and (place := view.place_of(piece)):
            has_moved = isinstance(piece, UnitView) and view.game.state.units[piece.id].spent != "0"
            words = view.game.label(place) + ", moved" * has_moved
            found.setdefault(("Ground", "Ships", "Air")[_kind(piece)], []).append(
                (piece, place, words)
            )
    return found


def _kind(piece: Piece) -> int:
    return (UnitView, ShipView, AirView).index(type(piece))


def _row(chosen: Selection, piece: Piece, fault: str | None = None) -> Row:
    """A `fault` that is not None makes it one of the attackers, or one that cannot be."""
    view, is_picked = chosen.view, piece.id in chosen.picked
    facts = "; ".join(filter(None, (piece.counter, *_facts(view, piece), fault)))
    row = Row(piece, facts, list(_badges(view, piece)), is_picked)
    if fault is None and not (is_picked or piece in chosen.own):
        return row
    others = [name for name in chosen.picked if name != piece.id]
    if fault is None and chosen.target:
        others = []
    toggle = chosen.address(unit=(others or "") if is_picked else [*others, piece.id])
    alone = "" if chosen.picked == [piece.id] else chosen.address(unit=piece.id)
    return row._replace(alone=alone, toggle=toggle)


def _facts(view: HexView, piece: Piece) -> Iterator[str]:
    if isinstance(piece, AirView):
        ready = "ready" if piece.operative else "inoperative"
        yield piece.mission or ("flown" if piece.flown else ready)
    elif isinstance(piece, ShipView):
        ship = view.game.state.ships[piece.id]
        if ship.carries_cargo and view.audience in (ship.side, "gm"):
            yield f"room for {mixed(room_aboard(view.game, ship))} RE"
        cargo = [(view.units.get(name) or view.air[name]).name for name in piece.cargo]
        if cargo := cargo + [f"{piece.supplies} RE of supplies"] * bool(piece.supplies):
            yield f"carries {listing(cargo)}"
    else:
        yield f"{mixed(piece.re)} RE"
        if (
            piece.hex
            and piece.side == view.turn.side
            and view.phase in ("movement", "exploitation")
        ):
            yield f"{mixed(piece.mps_left)} MP left"


def _badges(view: HexView, piece: Piece) -> Iterator[str]:
    if not isinstance(piece, ShipView) and piece.aboard:
        yield f"aboard {view.ships[piece.aboard].name}"
    if piece.id in view.plans:
        yield f"to land at {view.game.label(view.plans[piece.id].hex)}"
    if not isinstance(piece, AirView):
        yield from piece.marks
    if isinstance(piece, UnitView):
        yield from ["out of supply"] * bool(piece.out_of_supply) + ["isolated"] * piece.isolated


def _parties(chosen: Selection) -> Iterator[tuple[str, Sequence[str]]]:
    view, own = chosen.view, chosen.own
    picked = [chosen.pieces[name] for name in chosen.picked]
    units = [piece.id for piece in own if isinstance(piece, UnitView)]
    for beach in {view.plans[name].hex for name in chosen.picked if name in view.plans}:
        wave = [name for name in units if name in view.plans and view.plans[name].hex == beach]
        yield f"all {len(wave)} bound for {view.game.label(beach)}", wave
    troops = [view.game.state.units[piece.id] for piece in picked if isinstance(piece, UnitView)]
    for division in divisions_of(view.game, troops):
        yield f"the {division}", [name for name in units if name in division.parts]
    for name, members in view.battalions.items():
        if not set(members).isdisjoint(chosen.picked):
            yield name, members
    yield "the whole stack", [name for name in units if view.units[name].hex]
    ships = [piece.id for piece in own if isinstance(piece, ShipView)]
    yield "all the ships", ships
    for kind in {piece.type for piece in picked if isinstance(piece, AirView)}:
        ours = (air for air in view.air.values() if air.side == view.turn.side and air.type == kind)
        flight = [air.id for air in ours if view.place_of(air) and air.operative and not air.flown]
        yield f"all {len(flight)} ready of its type", flight if view.phase == "air" else []
        here = [air.id for air in own if air.id in flight]
        yield f"the {len(here)} of its type here", here if view.phase == "air" else []
