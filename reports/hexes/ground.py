"""The map's terrain, lines and places, which never change in play."""

from collections.abc import Iterable, Iterator
from math import dist

from reports.drawing.palette import INK, MUTED, PAPER, WHITE
from reports.drawing.shapes import Box, Label, Lines, Pen, Picture, Point, Shape, Type, centred
from reports.hexes import signs
from reports.hexes.terrain import CONTOUR, HEIGHTS, LAND, SEA, SHALLOWS, SHORE, covered, looks
from reports.hexes.viewport import MARGIN, HexViewport, Run, between
from scenarios.europa.model.basics import SIDES
from scenarios.europa.model.scenario import Scenario

_NUMBER = Type(9, "#666a63")
_ZONE = Type(13, signs.WEATHER_LINE[0].stroke, "bold", WHITE)
_NAMES = {
    "major": Type(13, INK, "bold", LAND),
    "dot": Type(12.5, INK, "bold", LAND),
    "point": Type(11.5, INK, "plain", LAND),
}


def ground(scenario: Scenario, sheet: HexViewport, *, lettered: bool = True) -> Picture:
    """Names and numbers may be left off a map that is to be shown too small to read them."""
    shapes = [
        Box(0, 0, sheet.width, sheet.height, Pen(PAPER)),
        *_geography(scenario, sheet),
        *_heights(scenario, sheet),
        *_terrain(scenario, sheet),
        *_contours(scenario, sheet),
        *_closed_hexes(scenario, sheet),
        *_hexsides(scenario, sheet),
        *_weather_lines(scenario, sheet),
        *_ways(scenario, sheet),
        *_frame(scenario, sheet),
        *(_numbers(sheet) if lettered else ()),
        *_compass(scenario, sheet),
        *(_places(scenario, sheet) if lettered else ()),
    ]
    return Picture(sheet.width, sheet.height, shapes, f"The map of {scenario.name}")


def _inside(sheet: HexViewport, pen: Pen, outset: float = 0) -> Box:
    edge = MARGIN - outset
    return Box(edge, edge, sheet.width - 2 * edge, sheet.height - 2 * edge, pen)


def _geography(scenario: Scenario, sheet: HexViewport) -> Iterator[Shape]:
    """The real land and water. Water is paler in a hex that counts as land."""
    drawing = scenario.map.drawing
    playable = sheet.hexagons(at for at in sheet.centres if at in scenario.board.land)
    if drawing.land and sheet.is_rectangle:
        yield _inside(sheet, Pen(SEA))
    elif drawing.land:
        yield Lines(sheet.hexagons(sheet.centres), Pen(SEA), closed=True)
    yield Lines(playable, Pen(SHALLOWS if drawing.land else LAND), closed=True)
    for outlines, fill in ((drawing.land, LAND), (drawing.lakes, SHALLOWS)):
        runs = [sheet.traced(outline) for outline in outlines if len(outline) > 2]
        yield Lines([run for run in runs if len(run) > 2], Pen(fill, SHORE, 0.9), closed=True)
    rivers = [sheet.traced(river.path) for river in drawing.rivers if len(river.path) > 1]
    yield Lines(rivers, Pen(stroke="#bcd5de", width=1.5))


def _heights(scenario: Scenario, sheet: HexViewport) -> Iterator[Shape]:
    for name, tint in HEIGHTS.items() if scenario.is_by_companies else ():
        hexes = (at for at in scenario.map.regions.get(name, ()) if at in sheet)
        yield Lines(sheet.hexagons(hexes), Pen(tint), closed=True)


def _contours(scenario: Scenario, sheet: HexViewport) -> Iterator[Shape]:
    regions = scenario.map.regions
    if level := {
        at: name for name in HEIGHTS if scenario.is_by_companies for at in regions.get(name, ())
    }:
        slopes = [
            sheet.hexside(at, there)
            for at in sheet.centres
            for there in sheet.grid.neighbours(at)
            if at < there and there in sheet and level.get(at) != level.get(there)
        ]
        yield Lines(slopes, CONTOUR)


def _terrain(scenario: Scenario, sheet: HexViewport) -> Iterator[Shape]:
    middles: dict[str, list[Point]] = {}
    for at, middle in sheet.centres.items():
        middles.setdefault(scenario.map.terrain_at[at], []).append(middle)
    for name, look in looks(scenario).items():
        yield from covered(look, middles.get(name, ()))
    yield Lines(sheet.hexagons(sheet.centres), signs.GRID, closed=True)
    land = scenario.board.land
    shore = [
        sheet.hexside(at, there)
        for at in sheet.centres
        if at not in land
        for there in sheet.grid.neighbours(at)
        if there in land and there in sheet
    ]
    yield Lines(shore, Pen(stroke=SHORE, width=2))


def _closed_hexes(scenario: Scenario, sheet: HexViewport) -> Iterator[Shape]:
    for side in SIDES:
        closed = scenario.board.barred[side]
        yield signs.closed_hexes(side, (sheet.centres[at] for at in closed if at in sheet))


def _hexsides(scenario: Scenario, sheet: HexViewport) -> Iterator[Shape]:
    for name, crossing in scenario.charts.hexsides.items():
        yield from signs.crossings(
            name, crossing, _gaps(sheet, scenario.map.hexsides.get(name, ()))
        )
    country = {at: name for name, hexes in scenario.map.countries.items() for at in hexes}
    borders = [
        sheet.hexside(at, there)
        for at, name in country.items()
        if at in sheet
        for there in sheet.grid.neighbours(at)
        if at < there and there in sheet and country.get(there, name) != name
    ]
    yield from signs.stroked(borders, signs.BORDER)
    barred = {name for closed in scenario.board.barred.values() for name in closed if "/" in name}
    yield signs.closed_hexsides(_gaps(sheet, barred))


def _weather_lines(scenario: Scenario, sheet: HexViewport) -> Iterator[Shape]:
    """Each zone is named at intervals along its edge."""
    zone = scenario.zone_of
    edges = [
        (at, there)
        for at in sheet.centres
        for there in (sheet.grid.neighbours(at) if scenario.terms.zones else ())
        if there in sheet and zone(at) < zone(there)
    ]
    yield from signs.stroked([sheet.hexside(*edge) for edge in edges], signs.WEATHER_LINE)
    for at in (at for edge in edges[5::16] for at in edge):
        x, y = sheet.centres[at]
        yield centred(x, y - 22, f"zone {zone(at)}", _ZONE, room=80)


def _gaps(sheet: HexViewport, hexsides: Iterable[str]) -> list[signs.Gap]:
    pairs = (hexside.split("/") for hexside in sorted(hexsides))
    return [(sheet.centre(a), sheet.centre(b)) for a, b in pairs if a in sheet or b in sheet]


def _ways(scenario: Scenario, sheet: HexViewport) -> Iterator[Shape]:
    """A railway is a road as well, so no road is drawn beside one."""
    board = scenario.board
    for joins, pens in ((board.roads - board.rails, signs.ROAD), (board.rails, signs.RAILWAY)):
        middles = sheet.centres | (_bends(sheet, joins) if scenario.is_by_companies else {})
        yield from signs.stroked(list(_stretches(sheet, joins, middles)), pens)


def _bends(sheet: HexViewport, joins: Iterable[str]) -> dict[str, Point]:
    """A road that only passes through a hex cuts the corner, so that it does not zigzag."""
    ends: dict[str, list[Point]] = {}
    for here, there in (join.split("/") for join in joins):
        halfway = between(sheet.centre(here), sheet.centre(there))
        for at in (here, there):
            ends.setdefault(at, []).append(halfway)
    return {
        at: between(two[0], two[1]) for at, two in ends.items() if len(two) == 2 and at in sheet
    }


def _stretches(
    sheet: HexViewport, joins: Iterable[str], middles: dict[str, Point]
) -> Iterator[Run]:
    """From middle to middle, or to the hexside where the way leaves the sheet."""
    for join in sorted(joins):
        ends = join.split("/")
        if any(at in sheet for at in ends):
            halfway = between(sheet.centre(ends[0]), sheet.centre(ends[1]))
            yield tuple(middles.get(at, halfway) for at in ends)


def _numbers(sheet: HexViewport) -> Iterator[Shape]:
    return (Label(x, y - 39, at, _NUMBER, "middle") for at, (x, y) in sheet.centres.items())


def _places(scenario: Scenario, sheet: HexViewport) -> Iterator[Shape]:
    hexmap = scenario.map
    places = [(sheet.centres[at], place) for at, place in hexmap.place_at.items() if at in sheet]
    for (x, y), place in places:
        yield from signs.city(x, y, place.kind)
        if capacity := hexmap.ports.get(place.hex):
            yield from signs.port(x - 40, y + 2, capacity)
    for objective in scenario.terms.victory.objectives:
        if objective.hex in sheet:
            x, y = sheet.centres[objective.hex]
            yield from signs.objective(x - 19, y - 40)
    for (x, y), place in places:
        name = place.name.upper() if place.kind == "major" else place.name
        yield centred(x, y + 37, name, _NAMES[place.kind], room=92)


def _frame(scenario: Scenario, sheet: HexViewport) -> Iterator[Shape]:
    yield _inside(sheet, Pen(stroke=INK, width=1.6))
    yield _inside(sheet, Pen(stroke=INK, width=3), outset=6)
    room = sheet.width - 2 * MARGIN
    yield Label(MARGIN, 25, scenario.map.name.upper(), Type(18, INK, "title"), room=room)
    caveat = Type(13, MUTED)
    yield Label(MARGIN, sheet.height - 13, scenario.map.note.split(". ")[0], caveat, room=room)


def _compass(scenario: Scenario, sheet: HexViewport) -> list[Shape]:
    """On the open water nearest to the top left, or else small in the corner of the margin."""
    water = sheet.centres.keys() - scenario.board.land
    offshore = [
        sheet.centres[at] for at in water if len(water.intersection(sheet.grid.neighbours(at))) == 6
    ]
    if not offshore:
        return signs.compass(sheet.width - 19, 20, 13, scenario.map.north)
    x, y = min(offshore, key=lambda middle: (dist(middle, (200, 280)), middle))
    return signs.compass(x, y, 100, scenario.map.north)
