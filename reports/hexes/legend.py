"""The key to the map, with only the terrain and signs that this scenario can show."""

from collections.abc import Iterator, Sequence
from math import ceil

from reports.drawing.palette import INK
from reports.drawing.shapes import Group, Label, Lines, Pen, Picture, Shape, Type
from reports.hexes import counters, markers, signs
from reports.hexes.terrain import CONTOUR, HEIGHTS, LAND, covered, looks, spoken
from reports.hexes.viewport import hexagon
from scenarios.europa.model.basics import SIDES, side_name
from scenarios.europa.model.scenario import Scenario

_CELL_WIDTH, _CELL_HEIGHT = 190, 42
_CAPTION = Type(12.5, INK)
_HEX = Lines((hexagon(0, 0),), Pen(LAND, signs.GRID.stroke, 2), closed=True)
_GAP = ((0, -50), (0, 50))
_STRETCH = (((-28, 0), (28, 0)),)
_CITIES = {"major": "Major city", "dot": "Dot city", "point": "Point city"}

Entry = tuple[str, Group]


def legend(scenario: Scenario, columns: int = 4) -> Picture:
    entries = [*_ground(scenario), *_lines(scenario), *_places(scenario), *_position(scenario)]
    rows = ceil(len(entries) / columns)
    shapes: list[Shape] = []
    for index, (caption, sign) in enumerate(entries):
        column, row = divmod(index, rows)
        x, y = column * _CELL_WIDTH, (row + 0.5) * _CELL_HEIGHT
        shapes.append(Group(x + 24, y, [sign]))
        shapes.append(Label(x + 52, y + 4.5, caption, _CAPTION, room=_CELL_WIDTH - 54))
    return Picture(columns * _CELL_WIDTH, rows * _CELL_HEIGHT, shapes, "The key to the map")


def swatch(shapes: Sequence[Shape]) -> Group:
    """A whole hex in small, about the origin."""
    return Group(0, 0, [_HEX, *shapes], 0.35)


def _sign(shapes: Sequence[Shape], scale: float = 1) -> Group:
    return Group(0, 0, shapes, scale)


def _ground(scenario: Scenario) -> Iterator[Entry]:
    present = set(scenario.map.terrain_at.values())
    for name, look in looks(scenario).items():
        if name in present:
            caption = "Major city hex" if name == "major_city" else spoken(name)
            yield caption, swatch(covered(look, [(0, 0)]))
    for name, tint in HEIGHTS.items() if scenario.is_by_companies else ():
        if name in scenario.map.regions:
            yield (
                spoken(name),
                swatch([Lines(_HEX.runs, Pen(tint, CONTOUR.stroke, 4), closed=True)]),
            )
    for side in SIDES:
        if scenario.board.barred[side]:
            hatching = Lines(signs.closed_hexes(side, [(0, 0)]).runs, Pen("", signs.CRIMSON, 1.6))
            yield f"Closed to {side_name(side)}", swatch([hatching])


def _lines(scenario: Scenario) -> Iterator[Entry]:
    for name, crossing in scenario.charts.hexsides.items():
        if scenario.map.hexsides.get(name):
            caption = f"{spoken(name)} hexside" if crossing.closed else spoken(name)
            yield caption, _sign(signs.crossings(name, crossing, [_GAP]), 0.62)
    if any(barrier.hexsides for barrier in scenario.terms.barriers):
        yield "Closed hexside", _sign([signs.closed_hexsides([_GAP])], 0.8)
    for caption, pens, present in (
        ("Road", signs.ROAD, scenario.map.lines.road),
        ("Railway and road", signs.RAILWAY, scenario.map.lines.rail),
        ("Weather line", signs.WEATHER_LINE, scenario.terms.zones),
        ("Border", signs.BORDER, len(scenario.map.countries) > 1),
    ):
        if present:
            yield caption, _sign(signs.stroked(_STRETCH, pens), 0.7)


def _places(scenario: Scenario) -> Iterator[Entry]:
    for kind, caption in _CITIES.items():
        if any(place.kind == kind for place in scenario.map.places):
            yield caption, _sign(signs.city(0, 0, kind))
    if ports := scenario.map.ports:
        yield "Port, with its REs", _sign(signs.port(0, -4, min(ports.values())), 1.2)
    if scenario.terms.victory.objectives:
        yield "Objective", _sign(signs.objective(0, 0), 1.3)
    yield "Fort", swatch(markers.fort(0, 0))
    if scenario.is_by_companies:
        return
    yield "Airfield", _sign(markers.airfield(0, 0), 1.2)
    yield "Antiaircraft points", _sign(markers.antiaircraft(0, 0, "2"), 1.2)
    yield "Bridge broken", _sign(markers.bridge(0, 0, broken=True), 1.2)
    yield "Bridge seized", _sign(markers.bridge(0, 0, broken=False), 1.2)


def _position(scenario: Scenario) -> Iterator[Entry]:
    for side in SIDES:
        edge = markers.front(side, [((0, -34), (0, 66))])
        yield (
            f"{side.title()} hex and front",
            _sign([Group(0, -9, [markers.owner(0, 0, side)], 1.6), edge], 0.8),
        )
    samples = {(unit.side, unit.nation): unit for unit in reversed(scenario.units)}
    for (side, nation), unit in sorted(samples.items()):
        face = counters.ground_face(side, nation, unit.name, unit.counter.text, unit.counter.type)
        yield f"{nation.title()} ({side.title()})", _sign(face, 0.66)
    yield "Units in the stack", _sign(counters.stack_count(0, 0, 3), 1.2)
    if not scenario.is_by_companies:
        yield "Turns out of supply", _sign(counters.out_of_supply(0, 2, 1), 1.2)
    yield "Disrupted", _sign(counters.disrupted(0, 0), 1.2)
    for air in scenario.air[:1]:
        yield "Air units at base", _sign(markers.flight(0, 0, air.side, air.nation, 2, aloft=False))
        yield "Air mission", _sign(markers.flight(0, 0, air.side, air.nation, 1, aloft=True))
        yield "Inoperative", _sign(counters.grounded(0, 0), 1.2)
