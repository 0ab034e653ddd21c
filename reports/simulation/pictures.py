"""The map of who ends up where, the bars of the chances, and the charts by day."""

from msgspec.structs import replace

from campaign.board import Sector
from campaign.definition import Setting
from campaign.kernel.words import listing
from campaign.view import View
from reports.charts.plot import chart_picture
from reports.charts.series import Chart, Series
from reports.drawing.palette import HAIRLINE, INK, MUTED, PAPER, WHITE, SideColours, side_colours
from reports.drawing.shapes import (
    Box,
    Group,
    Hotspot,
    Label,
    Lines,
    Pen,
    Picture,
    Shape,
    Type,
    centred,
    line,
)
from reports.maps import ground, symbols
from reports.maps.backdrop import backdrop_layer
from reports.maps.viewport import CELL, Viewport
from reports.simulation.findings import interval, likely_holder, percent, winner_name
from scenarios.simulation.summary import Summary

_MARGIN, _RIM = 22, 8
_DEEPEST = 0.42
_KEY_WIDTH, _KEY_HEIGHT = 800, 56
_NEUTRAL, _FAINT = SideColours(INK, WHITE, solid=True), SideColours(MUTED, WHITE, solid=False)


def holders_map(view: View, summary: Summary, window: Viewport | None = None) -> Picture:
    """The opening map, with each sector shaded for the side that most often ends with it."""
    board = view.setting.board
    window = window or Viewport.whole(board)
    sectors = window.sectors(board)
    layers = [
        *ground.rulers(window, _MARGIN),
        *(Box(*window.corner(sector), CELL, CELL, Pen(WHITE)) for sector in sectors),
        *([backdrop_layer(view.backdrop, window)] if view.backdrop else []),
        *(_shaded(view, summary, window, sector) for sector in sectors),
        *ground.borders(view, window),
        *map(_without_halo, ground.lettering(view, window, name_size=12)),
        *(shape for sector in sectors for shape in _odds(view, summary, window, sector)),
    ]
    scale = window.width / _KEY_WIDTH
    foot = _MARGIN + window.height + _RIM
    width, height = _MARGIN + window.width + _RIM, foot + round(_KEY_HEIGHT * scale)
    shapes: list[Shape] = [
        Box(0, 0, width, height, Pen(PAPER)),
        Group(_MARGIN, _MARGIN, layers),
        Group(_MARGIN, foot, _key(view.setting), scale),
    ]
    holders = [likely_holder(summary, sector.id)[0] for sector in sectors]
    held = listing(f"{side.name} {holders.count(side.id)}" for side in view.setting.sides.values())
    return Picture(width, height, shapes, f"Map of who most often ends with each sector: {held}.")


def chances_bars(setting: Setting, summary: Summary, width: int = 460) -> Picture:
    left, length, row = 110, width - 260, 32
    colours = {side: livery.colour for side, livery in side_colours(setting).items()}
    shapes: list[Shape] = []
    told = []
    for index, (winner, chance) in enumerate(summary.chances.items()):
        y, name = row * (index + 0.5), winner_name(setting, winner)
        low, high = left + length * chance.low, left + length * chance.high
        whisker = [((low, y), (high, y)), *(((x, y - 5), (x, y + 5)) for x in (low, high))]
        words = f"{percent(chance.share)} ({interval(chance)})"
        shapes += [
            Label(left - 10, y + 5, name, Type(14, face="bold"), "end", left - 14),
            Box(left, y - 11, length, 22, Pen(PAPER, HAIRLINE, 0.7)),
            Box(left, y - 11, length * chance.share, 22, Pen(colours.get(winner, MUTED))),
            Lines(whisker, Pen(stroke=WHITE, width=4)),
            Lines(whisker, Pen(stroke=INK, width=1.6)),
            Label(left + length + 12, y + 5, words, Type(14)),
        ]
        told.append(f"{name} {words}")
    return Picture(width, row * len(told), shapes, f"Chances of winning: {listing(told)}.")


def day_charts(setting: Setting, summary: Summary) -> list[Chart]:
    days = summary.days
    span = range(days[0].day, days[-1].day + 1)
    battles = (
        Series("Mean", _NEUTRAL, {day.day: round(day.battles, 1) for day in days}),
        Series("At worst", _FAINT, {day.day: day.most_battles for day in days}),
    )
    points = tuple(
        Series(setting.sides[side].name, livery, {day.day: round(day.points[side]) for day in days})
        for side, livery in side_colours(setting).items()
    )
    return [
        Chart("Battles", "to be played each day; the key gives the last day", span, battles),
        Chart("Objective points", "the mean of the runs still going", span, points),
    ]


def day_pictures(setting: Setting, summary: Summary) -> list[Picture]:
    return [chart_picture(chart) for chart in day_charts(setting, summary)]


def _without_halo(shape: Shape) -> Shape:
    """A name's halo has the tint of the opening owner, which is not this map's."""
    return replace(shape, type=replace(shape.type, halo="")) if isinstance(shape, Label) else shape


def _shade(livery: SideColours, share: float) -> Pen:
    """White for an even chance, and deepest for a certainty."""
    return Pen(livery.colour, HAIRLINE, 0.7, opacity=round(_DEEPEST * (2 * share - 1), 2))


def _shaded(view: View, summary: Summary, window: Viewport, sector: Sector) -> Shape:
    side, share = likely_holder(summary, sector.id)
    return Box(*window.corner(sector), CELL, CELL, _shade(side_colours(view.setting)[side], share))


def _odds(view: View, summary: Summary, window: Viewport, sector: Sector) -> list[Shape]:
    side, share = likely_holder(summary, sector.id)
    name, (x, y) = view.setting.sides[side].name, window.centre(sector)
    title = f"{sector.label}: {name} at the end of {percent(share)} of runs"
    return [
        centred(x, y - 7, percent(share), Type(21, face="bold"), CELL - 12),
        centred(x, y + 13, name, Type(12), CELL - 12),
        Hotspot(*window.corner(sector), CELL, sector.id, title),
    ]


def _key(setting: Setting) -> list[Shape]:
    (first, one), (second, other) = side_colours(setting).items()
    type = Type(12.5)
    steps = [*((one, s) for s in (1, 0.83, 0.67, 0.5)), *((other, s) for s in (0.67, 0.83, 1))]
    shapes: list[Shape] = [
        Label(0, 17, f"Always {setting.sides[first].name}", type, room=140),
        Label(368, 17, f"Always {setting.sides[second].name}", type, room=140),
        line(symbols.FRONT, (530, 12), (556, 12)),
        Label(566, 17, "the front at the start", type),
        *symbols.objective(9, 40, 5),
        Label(24, 44.5, "objective points", type),
        *symbols.supply_source(154, 40, one),
        Label(169, 44.5, "supply", type),
        *symbols.sudden_death(254, 40, one),
        Label(270, 44.5, "sudden death", type),
        *symbols.sector_tag(380, 40, "A1", one),
        Label(398, 44.5, "in the colour of its owner at the start", type),
    ]
    for index, (livery, share) in enumerate(steps):
        pens = (Pen(WHITE), _shade(livery, share))
        shapes += [Box(146 + 30 * index, 2, 30, 20, pen) for pen in pens]
    return shapes
