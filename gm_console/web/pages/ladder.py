"""The ladder and its exports. An address with `?tournament=ID` came from that one's page."""

from flask import request
from werkzeug import Response

from campaign.kernel.events import GM, PUBLIC
from gm_console.desk.core.actors import IN_THE_GAME, ORGANISER, RESERVE
from gm_console.desk.tournament import exports, names
from gm_console.desk.tournament import seen as tournament_seen
from gm_console.web import fields
from gm_console.web.pages.home import ladder_page
from gm_console.web.pages.tournaments import make_export, tournament
from gm_console.web.routing import action, desk, download, go_to, page
from reports.ladder import ladder_file

_ENDING = "<any(csv, xlsx, pdf, json):ending>"


@page("/ladder", *IN_THE_GAME, RESERVE, ORGANISER, PUBLIC)
def ladder() -> str:
    return ladder_page()


@action("/ladder/export", GM, ORGANISER, back=ladder, sees=(tournament_seen.exports,))
def export() -> list[str]:
    return make_export(None)


@action("/ladder/withdraw", GM, ORGANISER, back=ladder, sees=())
def withdraw_export() -> Response:
    return _go_back(exports.withdraw_export(*desk(), fields.needed("number")))


@action("/ladder/names", ORGANISER, back=ladder, sees=())
def rule_on_names() -> Response:
    one, other = fields.text("one"), fields.text("other")
    return _go_back(names.merge(*desk(), one, other) if other else names.part(*desk(), one))


@page(f"/ladder/export-<int(max=2000000000):number>.{_ENDING}", GM, ORGANISER)
def export_file(number: int, ending: str) -> Response:
    content = ladder_file(exports.past_export(*desk(), number), ending)
    return download(f"ladder-export-{number}.{ending}", content)


@page(f"/ladder/look.{_ENDING}", GM, ORGANISER)
def look_file(ending: str) -> Response:
    found = exports.ladder(*desk(), None, request.args.get("tournament"), unpaid=True, look=True)
    return download(f"ladder-look.{ending}", ladder_file(found, ending))


def _go_back(told: list[str]) -> Response:
    slug = request.args.get("tournament")
    return go_to(tournament, told, slug=slug) if slug else go_to(ladder, told)
