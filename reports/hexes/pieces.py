"""The counters and markers of a position, drawn on the map."""

from collections.abc import Iterator, Sequence

from reports.drawing.palette import INK, WHITE
from reports.drawing.shapes import Group, Lines, Pen, Point, Shape, Type, centred
from reports.hexes import markers
from reports.hexes.counters import blank, counter, out_of_supply, stack_count
from reports.hexes.mixed_numbers import with_mixed_numbers
from reports.hexes.viewport import HexViewport, between
from scenarios.europa.model.basics import SIDES, Side, enemy
from scenarios.europa.ship_view import ShipView
from scenarios.europa.view import AirView, HexView, Piece, UnitView

_FAN, _MOST_FANNED = 3, 4
# A full battle has no ports or aircraft that need room beside its counters.
_COMPANY_SCALE = 1.2
_SHADOW = Pen(INK, opacity=0.3)
_MISSION = Type(8, INK, "bold", WHITE)


def pieces(view: HexView, sheet: HexViewport) -> list[Shape]:
    return [
        *_ownership(view, sheet),
        *_flight_paths(view, sheet),
        *_markers(view, sheet),
        *_forces(view, sheet),
        *_fleets(view, sheet),
        *_missions(view, sheet),
    ]


def depth(piece: Piece) -> tuple[int, int]:
    """Of the pieces in a hex, the first with the least depth is the one that is drawn on top."""
    if isinstance(piece, UnitView):
        return (3 if piece.aboard else 0), -piece.attack - piece.defence
    if isinstance(piece, AirView):
        return (3 if piece.mission or piece.aboard else 1), 0
    return 2, 0


def stack(x: float, y: float, units: Sequence[Piece]) -> list[Shape]:
    """The first is on top, and the edges of the next few show behind it."""
    top, *under = units[:_MOST_FANNED]
    x, y = x - _FAN * len(under) / 2, y + 1
    last = units[len(under)]
    shadow = Lines(blank(last.side, last.nation).runs, _SHADOW, closed=True)
    shapes: list[Shape] = [Group(_FAN * len(under) + 1.5, 2 - _FAN * len(under), [shadow])]
    for level, unit in reversed(list(enumerate(under, 1))):
        shapes.append(Group(_FAN * level, -_FAN * level, [blank(unit.side, unit.nation)]))
    shapes += counter(top)
    # The stack shows the worst want in it, even if that of a unit underneath.
    hunger = [unit.out_of_supply if isinstance(unit, UnitView) else 0 for unit in units]
    if max(hunger) > hunger[0]:
        shapes += out_of_supply(-27, 24, max(hunger))
    if under:
        shapes += stack_count(31, -29, len(units))
    return [Group(x, y, shapes)]


def _ownership(view: HexView, sheet: HexViewport) -> Iterator[Shape]:
    """Each side's edge of the front, and its pip along the front and in every city."""
    held = {side: {at for at, owner in view.owners.items() if owner == side} for side in SIDES}
    for side in SIDES:
        hostile = held[enemy(side)]
        facing = sorted(
            at for at in held[side] if not hostile.isdisjoint(sheet.grid.neighbours(at))
        )
        gaps = (
            (sheet.centres[at], sheet.centre(there))
            for at in facing
            if at in sheet
            for there in sheet.grid.neighbours(at)
            if there in hostile
        )
        yield markers.front(side, gaps)
        for at in sorted(held[side].intersection(view.scenario.map.place_at).union(facing)):
            if at in sheet:
                x, y = sheet.centres[at]
                yield markers.owner(x + 16, y - 42, side)


def _forces(view: HexView, sheet: HexViewport) -> Iterator[Shape]:
    """Air units are full counters where they have the hex to themselves."""
    based: dict[str, list[AirView]] = {}
    for air in view.air.values():
        if air.hex in sheet and not (air.mission or air.aboard):
            based.setdefault(air.hex, []).append(air)
    for at, units in view.stacks.items():
        if units and at in sheet:
            x, y = sheet.centres[at]
            if view.scenario.is_by_companies:
                yield Group(x, y, _garrison((0, 0), units), _COMPANY_SCALE)
            else:
                yield from _garrison((x, y), units)
    for at, flight in based.items():
        (x, y), first = sheet.centres[at], flight[0]
        if view.stacks.get(at):
            yield from markers.flight(
                x - 40, y - 17, first.side, first.nation, len(flight), aloft=False
            )
        else:
            yield from stack(x, y, flight)


def _fleets(view: HexView, sheet: HexViewport) -> Iterator[Shape]:
    """Ships are shown small where they share their hex, or where both sides have some."""
    fleets: dict[tuple[str, Side], list[ShipView]] = {}
    for ship in view.ships.values():
        if ship.hex in sheet:
            fleets.setdefault((ship.hex, ship.side), []).append(ship)
    for (at, side), ships in fleets.items():
        x, y = sheet.centres[at]
        if at in view.scenario.board.land or view.stacks.get(at) or (at, enemy(side)) in fleets:
            yield Group(x + (30 if side == "axis" else -30), y + 22, stack(0, 0, ships), 0.5)
        else:
            yield from stack(x, y, ships)


def _garrison(middle: Point, units: Sequence[UnitView]) -> list[Shape]:
    """The strongest unit goes on top. Where both sides are in the hex, each has a smaller stack."""
    by_side: dict[Side, list[UnitView]] = {}
    for unit in sorted(units, key=depth):
        by_side.setdefault(unit.side, []).append(unit)
    x, y = middle
    if len(by_side) == 1:
        return stack(x, y, by_side[units[0].side])
    return [
        Group(x + shift, y, stack(0, 0, by_side[side]), 0.68)
        for side, shift in zip(SIDES, (22, -22), strict=True)
    ]


def _markers(view: HexView, sheet: HexViewport) -> Iterator[Shape]:
    """A marker with no sign of its own is shown in words."""
    for at, found in view.markers.items():
        if at not in sheet:
            continue
        x, y = sheet.centres[at]
        notes = []
        for marker in found:
            match marker.split():
                case ["fort"]:
                    yield from markers.fort(x, y)
                case ["airfield"] | ["temporary", "airfield"]:
                    yield from markers.airfield(x + 41, y - 6)
                case ["antiaircraft", points]:
                    yield from markers.antiaircraft(x + 41, y + 14, points)
                case ["bridge", "to", there, fate]:
                    spot = between((x, y), sheet.centre(there))
                    yield from markers.bridge(*spot, broken=fate == "broken")
                case _:
                    notes.append(with_mixed_numbers(marker))
        yield from markers.tags(x, y + 48, notes)


def _flight_paths(view: HexView, sheet: HexViewport) -> Iterator[Shape]:
    for side in SIDES:
        trips = sorted({(air.hex, air.target) for air in view.air.values() if air.side == side})
        runs = [
            (sheet.centres[base], _overhead(sheet.centres[target], side))
            for base, target in trips
            if base in sheet and target in sheet
        ]
        yield markers.flight_paths(side, runs)


def _missions(view: HexView, sheet: HexViewport) -> Iterator[Shape]:
    aloft: dict[tuple[str, Side], list[AirView]] = {}
    for air in view.air.values():
        if air.target in sheet:
            aloft.setdefault((air.target, air.side), []).append(air)
    for (at, side), flight in aloft.items():
        x, y = _overhead(sheet.centres[at], side)
        yield from markers.flight(x, y, side, flight[0].nation, len(flight), aloft=True)
        for index, errand in enumerate(sorted({air.mission for air in flight})):
            yield centred(x, y - 16.5 - 8 * index, errand, _MISSION, 70)


def _overhead(middle: Point, side: Side) -> Point:
    return middle[0] + (12 if side == "axis" else -14), middle[1] - 39
