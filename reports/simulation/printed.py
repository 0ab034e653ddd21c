"""The simulation on paper."""

from campaign.view import View
from reports.charts.printed import write_charts
from reports.maps.viewport import Viewport
from reports.paper.document import SMALL, Document
from reports.paper.table import Column, Table
from reports.simulation import findings
from reports.simulation.pictures import chances_bars, day_charts, holders_map
from scenarios.simulation.summary import Summary

_MOST_SECTORS = 14
_TALLEST_SECTOR, _LEAST_MAP = 70, 300


def simulation_pdf(view: View, summary: Summary) -> bytes:
    setting = view.setting
    document = Document(setting.name, "Simulation", findings.extent(summary), eyes="For the GM")
    document.picture(chances_bars(setting, summary, width=780))
    for finding in findings.findings(setting, summary):
        document.item(finding)
    document.skip(3)
    document.paragraph(findings.CAUTION, SMALL)
    _write_maps(document, view, summary)
    _write_figures(document, findings.outcomes(setting, summary))
    write_charts(document, day_charts(setting, summary))
    for figures in (findings.workload(summary), *findings.service(setting, summary)):
        _write_figures(document, figures)
    return document.pdf()


def _write_maps(document: Document, view: View, summary: Summary) -> None:
    """A map too large to read is repeated in parts."""
    board = view.setting.board
    document.heading("Who holds each sector at the end", keep=_LEAST_MAP)
    tallest = min(document.room - 1, _TALLEST_SECTOR * (board.rows + 1))
    document.picture(holders_map(view, summary), tallest)
    if max(board.columns, board.rows) > _MOST_SECTORS:
        for window in Viewport.whole(board).sheets(_MOST_SECTORS):
            if window.sectors(board):
                height = min(640, _TALLEST_SECTOR * (len(window.rows) + 1))
                document.heading(f"Sectors {window}", keep=height)
                document.picture(holders_map(view, summary, window), height)


def _write_figures(document: Document, figures: findings.FigureTable) -> None:
    columns = [
        Column(title, 30 if index else 12) if index < figures.words else Column(title, 12, "end")
        for index, title in enumerate(figures.headings)
    ]
    document.heading(figures.title, keep=min(200, 14 * (len(figures.rows) + 1)))
    Table(document, columns).write(figures.rows)
