"""Making, checking and writing out campaigns."""

from flask import make_response, redirect, request, url_for
from werkzeug import Response

from campaign.kernel.events import GM
from campaign.kernel.words import pick
from gm_console.desk.campaign import design_files
from gm_console.desk.campaign.create import new_campaign
from gm_console.desk.core.actors import HOST, Actor
from gm_console.desk.core.links import gm_token
from gm_console.desk.core.submissions import UploadedFile
from gm_console.web import fields
from gm_console.web.access import home
from gm_console.web.pages.home import founding_page
from gm_console.web.routing import action, desk, download, page, tell
from scenarios.battle_sizes import SHORT
from scenarios.bundled import bundled_campaign, bundled_campaigns


@page("/new", GM, HOST)
def new() -> str:
    return founding_page()


@action("/new", GM, HOST, back=new, sees=())
def make_campaign() -> Response:
    name, content = next(iter(fields.files()), None) or bundled_file(fields.text("bundled"))
    pasted = request.form.get("platoons", "")
    platoons = ("The pasted platoons", pasted.encode()) if pasted.strip() else None
    design, view = design_files.check_design(content, name, platoons)
    if fields.ticked("check"):
        return make_response(founding_page(checked=name, view=view, design=design))
    slug = new_campaign(
        *desk(),
        design.campaign,
        name,
        content,
        slug=fields.text("id"),
        roster=design.roster,
        battle_size=fields.text("battle_size") or SHORT,
    )
    tell(list(map(str, design.warnings)))
    return redirect(url_for("gate.enter", token=gm_token(home(), Actor(GM, slug))), 303)


@page("/bundled/<name>.xlsx", GM, HOST)
def bundled_workbook(name: str) -> Response:
    name, content = bundled_file(name)
    design, _ = design_files.check_design(content, name)
    return download(f"{name}.xlsx", design_files.design_file(design, "xlsx"))


@page("/campaign-<any(start, now):moment>.<any(xlsx, toml):ending>", GM)
def export_campaign(moment: str, ending: str) -> Response:
    content = design_files.export_campaign(*desk(), ending, as_it_stands=moment == "now")
    return download(f"campaign-{moment}.{ending}", content)


def bundled_file(typed: str) -> UploadedFile:
    name = pick(typed, bundled_campaigns(), "bundled campaign")
    return UploadedFile(name, bundled_campaign(name))
