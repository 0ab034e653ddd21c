"""Draws a chart. The sides differ in their lines and markers, and are named in a key."""

from collections.abc import Callable, Iterator, Sequence
from math import ceil, floor, log10

from campaign.kernel.words import shortened
from reports.charts.series import Chart, Series
from reports.drawing.palette import HAIRLINE, INK, MUTED, PAPER, SideColours
from reports.drawing.shapes import Box, Label, Lines, Oval, Pen, Picture, Point, Shape, Type, line

_WIDTH, _HEIGHT = 400, 270
_LEFT, _RIGHT, _TOP, _BOTTOM = 50, 384, 52, 214
_SCALE = Type(11.5, MUTED)
_MOST_DAY_LABELS = 14


def chart_picture(chart: Chart) -> Picture:
    step, steps = _scale(max(max(series.values.values()) for series in chart.series))
    days = chart.days

    def place(day: int, value: float) -> Point:
        across = (day - days.start + 0.5) / len(days)
        return _LEFT + across * (_RIGHT - _LEFT), _BOTTOM - value / step / steps * (_BOTTOM - _TOP)

    shapes: list[Shape] = [
        Box(0, 0, _WIDTH, _HEIGHT, Pen(PAPER)),
        Label(12, 20, chart.title, Type(14, face="bold")),
        Label(12, 34, chart.unit, _SCALE),
        *_axes(days, [step * count for count in range(steps + 1)], place),
    ]
    for index, series in enumerate(chart.series):
        points = [place(day, value) for day, value in series.values.items()]
        shapes += _trace(series.livery, points, marked=points)
        shapes += _key(series, _LEFT + index * 170, _HEIGHT - 16)
    return Picture(_WIDTH, _HEIGHT, shapes, _description(chart))


def figure(value: float) -> str:
    return f"{value:,.2f}".rstrip("0").rstrip(".")


def _scale(highest: float) -> tuple[float, int]:
    """A round step, and how many of them reach the highest value: five at most."""
    highest = highest or 1
    magnitude: float = 10.0 ** floor(log10(highest / 5))
    step = next(size * magnitude for size in (1, 2, 5, 10) if 5 * size * magnitude >= highest)
    step = max(step, 0.01)
    return step, ceil(round(highest / step, 6))


def _axes(
    days: range, levels: Sequence[float], place: Callable[[int, float], Point]
) -> Iterator[Shape]:
    for level in levels:
        _, y = place(days.start, level)
        yield line(Pen(stroke=HAIRLINE if level else INK, width=0.9), (_LEFT, y), (_RIGHT, y))
        yield Label(_LEFT - 6, y + 4, figure(level), _SCALE, "end", _LEFT - 10)
    yield Label(_LEFT - 6, _BOTTOM + 17, "day", _SCALE, "end")
    for day in days[:: ceil(len(days) / _MOST_DAY_LABELS)]:
        yield Label(place(day, 0)[0], _BOTTOM + 17, str(day), _SCALE, "middle")


def _trace(
    livery: SideColours, points: Sequence[Point], marked: Sequence[Point]
) -> Iterator[Shape]:
    if len(points) > 1:
        yield Lines([tuple(points)], Pen("", livery.colour, 2, () if livery.solid else (5, 4.5)))
    pen = Pen(livery.fill, livery.colour, 1.5)
    for x, y in marked:
        yield Box(x - 2.8, y - 2.8, 5.6, 5.6, pen) if livery.solid else Oval(x, y, 3.4, 3.4, pen)


def _key(series: Series, x: float, y: float) -> Iterator[Shape]:
    yield from _trace(series.livery, [(x, y), (x + 34, y)], marked=[(x + 17, y)])
    last = series.values[max(series.values)]
    yield Label(x + 41, y + 4, f"{shortened(series.name, 16)}: {figure(last)}", Type(12), room=122)


def _description(chart: Chart) -> str:
    courses = []
    for series in chart.series:
        ends = dict.fromkeys((min(series.values), max(series.values)))
        course = ", ".join(f"{figure(series.values[day])} on day {day}" for day in ends)
        courses.append(f"{series.name}: {course}.")
    return f"{chart.title} by day, in {chart.unit}. {' '.join(courses)}"
