"""A battle's kit, and the campaign's templates and game ids."""

from flask import render_template, request
from werkzeug import Response

from campaign.kernel.events import GM
from campaign.kernel.words import fold
from gm_console.desk.campaign import game_ids, kits, templates
from gm_console.desk.campaign.battle_players import FIGHTERS
from gm_console.desk.views import seen
from gm_console.web import fields
from gm_console.web.pages.battle import battle
from gm_console.web.routing import action, desk, download, go_to, page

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


@page("/game-ids", GM)
def equipment_ids() -> str:
    equipment, games = game_ids.game_ids(*desk())
    asked = request.args.get("game", next(iter(games), ""))
    chosen = next((name for name in games if fold(name) == fold(asked)), "")
    return render_template("game_ids.html", equipment=equipment, games=games, chosen=chosen)


@action("/game-ids", GM, back=equipment_ids, sees=())
def set_game_ids() -> Response:
    # Only the boxes that were changed count, so that an older tab takes no id away.
    was = fields.prefixed("was")
    ids = {kind: id_ for kind, id_ in fields.prefixed("id").items() if id_ != was.get(kind, "")}
    name = fields.text("name")
    return go_to(equipment_ids, game_ids.set_game_ids(*desk(), name, ids), game=name)


def _asked() -> list[str]:
    return [name] if (name := fields.text("template")) else []
