"""The ladder and its exports."""

from werkzeug import Response

from campaign.kernel.events import GM, PUBLIC
from gm_console.desk.core.actors import IN_THE_GAME, ORGANISER, RESERVE
from gm_console.desk.tournament import exports
from gm_console.desk.tournament import seen as tournament_seen
from gm_console.web import fields
from gm_console.web.pages.home import ladder_page
from gm_console.web.routing import action, desk, download, page
from reports.ladder import ladder_file


@page("/ladder", *IN_THE_GAME, RESERVE, ORGANISER, PUBLIC)
def ladder() -> str:
    return ladder_page()


@action("/ladder/export", GM, ORGANISER, back=ladder, sees=(tournament_seen.exports,))
def export() -> list[str]:
    made = exports.export_ladder(*desk(), fields.number("since"))
    return [f"Export number {made.export} is made. Its files are in the list of exports."]


@page(
    "/ladder/export-<int(max=2000000000):number>.<any(csv, xlsx, pdf, json):ending>", GM, ORGANISER
)
def export_file(number: int, ending: str) -> Response:
    content = ladder_file(exports.past_export(*desk(), number), ending)
    return download(f"ladder-export-{number}.{ending}", content)
