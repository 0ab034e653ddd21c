"""The charts on paper, with their figures."""

from collections.abc import Sequence

from campaign.view import View
from reports.charts.plot import chart_picture, figure
from reports.charts.series import Chart, charts_of
from reports.drawing.shapes import Group
from reports.paper.document import WIDTH, Document
from reports.paper.table import Column, Table
from reports.sections.opening import latest, start_paper

_GAP = 6


def charts_paper(days: Sequence[View]) -> bytes:
    document = start_paper(latest(days), "The campaign in figures")
    charts = charts_of(days)
    write_charts(document, charts)
    for pair in _pairs(charts):
        lines = [(chart, series) for chart in pair for series in chart.series]
        columns = [Column(f"{c.title}, {series.name}", 10, "end") for c, series in lines]
        document.heading(" and ".join([pair[0].title, *(c.title.lower() for c in pair[1:])]), 180)
        Table(document, [Column("Day", 3), *columns]).write(
            (
                view.day,
                *(figure(s.values[view.day]) if view.day in s.values else "" for _, s in lines),
            )
            for view in days
        )
    return document.pdf()


def write_charts(document: Document, charts: Sequence[Chart]) -> None:
    """Two abreast."""
    width = (WIDTH - _GAP) / 2
    for pair in _pairs(charts):
        pictures = [chart_picture(chart) for chart in pair]
        scale = width / pictures[0].width
        row = [Group(n * (width + _GAP), 0, p.shapes, scale) for n, p in enumerate(pictures)]
        document.place(pictures[0].height * scale + _GAP, row)


def _pairs(charts: Sequence[Chart]) -> list[Sequence[Chart]]:
    return [charts[start : start + 2] for start in range(0, len(charts), 2)]
