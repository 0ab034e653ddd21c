"""A battle's kit, and the campaign's templates."""

from flask import render_template
from werkzeug import Response

from campaign.kernel.events import GM
from gm_console.desk.campaign import kits, templates
from gm_console.desk.campaign.battle_players import FIGHTERS
from gm_console.desk.views import seen
from gm_console.web import fields
from gm_console.web.pages.battle import battle
from gm_console.web.routing import action, desk, download, page

_KIT = "/days/<int(min=1, max=100000):day>/battles/<sector>/kit"


@page(f"{_KIT}.zip", GM, *FIGHTERS)
def kit(day: int, sector: str) -> Response:
    made = kits.kit(*desk(), sector, fields.text("as"), _asked(), day)
    return download(f"{made.name}.zip", made.zipped())


@action(_KIT, GM, back=battle, sees=(seen.moment, seen.battles), about="sector")
def attach_kit(day: int, sector: str) -> list[str]:
    return kits.attach_kit(*desk(), sector, _asked(), day)


@page("/templates", GM)
def kit_templates() -> str:
    added, bundled = templates.template_names(*desk())
    return render_template("templates.html", added=added, bundled=bundled)


@page("/templates/sample-battle.json", GM)
def sample_battle() -> Response:
    from reports.kit.files import as_json

    return download("battle.json", as_json(templates.sample_battle(*desk())))


@page("/templates/source", GM)
def template_source() -> Response:
    found = templates.template_source(*desk(), fields.text("name"))
    return download(f"{found.name}.jinja", found.source.encode(), "text/plain")


@action("/templates", GM, back=kit_templates, sees=())
def add_template() -> list[str] | Response:
    if bundled := fields.text("bundled"):
        return templates.add_template(*desk(), templates.template_source(*desk(), bundled))
    template = templates.read_template(fields.one_file(), fields.text("name"))
    if fields.ticked("try"):
        made = kits.trial(*desk(), template)
        return download(f"{made.name}.zip", made.zipped())
    return templates.add_template(*desk(), template)


@action("/templates/remove", GM, back=kit_templates, sees=())
def remove_template() -> list[str]:
    return templates.remove_template(*desk(), fields.text("name"))


def _asked() -> list[str]:
    return [name] if (name := fields.text("template")) else []
