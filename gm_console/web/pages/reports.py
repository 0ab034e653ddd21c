"""The campaign day by day: its maps, reports, charts and history."""

from flask import render_template
from markupsafe import Markup
from werkzeug import Response

from campaign.kernel.events import GM, PUBLIC
from gm_console.desk.campaign import reports
from gm_console.desk.core.actors import IN_THE_GAME
from gm_console.web import fields
from gm_console.web.public_cache import kept_for_public
from gm_console.web.routing import desk, download, page, zipped
from reports.charts import charts_svg

_READERS = (*IN_THE_GAME, PUBLIC)
_DAY = "/days/<int(min=1, max=100000):day>"


@page("/days", *_READERS)
@kept_for_public
def days() -> str:
    view = reports.day_view(*desk(), fields.number("day"), fields.text("as"))
    return render_template("days.html", view=view, days=reports.days_so_far(*desk()))


@page(f"{_DAY}/report.pdf", *_READERS)
@kept_for_public
def day_report(day: int) -> Response:
    return download(f"day-{day}-report.pdf", reports.day_report(*desk(), day, fields.text("as")))


@page(f"{_DAY}/reports.zip", GM)
def all_reports(day: int) -> Response:
    papers = reports.report_files(*desk(), day)
    return zipped(f"day-{day}-reports.zip", ((name, draw()) for name, draw in papers))


@page("/charts", *_READERS)
@kept_for_public
def charts() -> str:
    drawn = [(title, Markup(svg)) for title, svg in charts_svg(reports.all_days(*desk()))]
    return render_template("charts.html", charts=drawn)


@page("/charts.pdf", *_READERS)
@kept_for_public
def printed_charts() -> Response:
    return download("charts.pdf", reports.charts(*desk()))


@page("/history.pdf", *_READERS)
@kept_for_public
def history() -> Response:
    return download("history.pdf", reports.campaign_history(*desk()))
