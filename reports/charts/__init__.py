"""Charts of strength, fatigue and ground held by day. `days` is one view of each, oldest first."""

from collections.abc import Sequence

from campaign.view import View
from reports.charts.plot import chart_picture
from reports.charts.series import charts_of
from reports.drawing.svg import to_svg


def charts_svg(days: Sequence[View]) -> list[tuple[str, str]]:
    """Each chart's title and inline SVG."""
    return [(chart.title, to_svg(chart_picture(chart))) for chart in charts_of(days)]


def charts_pdf(days: Sequence[View]) -> bytes:
    # Imported here, so that a web page of charts does not wait for reportlab.
    from reports.charts.printed import charts_paper

    return charts_paper(days)
