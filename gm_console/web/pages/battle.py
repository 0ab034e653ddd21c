"""A battle's page: its set-up, its files, the two sides' reports and the GM's ruling."""

from flask import render_template
from werkzeug import Response

from campaign.kernel.events import GM
from campaign.kernel.refusal import refuse
from campaign.view import View
from gm_console.desk import clock_settings
from gm_console.desk.campaign import battle_files, posts, reserves
from gm_console.desk.campaign import results as campaign_results
from gm_console.desk.campaign.battle_players import FIGHTERS
from gm_console.desk.campaign.reports import day_view, setup_paper
from gm_console.desk.campaign.send_return import send_return, send_return_form
from gm_console.desk.campaign.setup_as_fought import setup_as_fought
from gm_console.desk.campaign.templates import template_names
from gm_console.desk.campaign.verdict import AS_IT_STANDS, AS_RETURNED, NOTHING, Verdict
from gm_console.desk.sector_battles import method
from gm_console.desk.views import seen
from gm_console.desk.views.battle_page import battlefield
from gm_console.web import fields, loss_fields
from gm_console.web.pages.clock import clock
from gm_console.web.pages.home import front
from gm_console.web.routing import action, actor, desk, download, page
from gm_console.web.templating import drawn

BATTLE = "/days/<int(min=1, max=100000):day>/battles/<sector>"


@page(BATTLE, GM, *FIGHTERS)
def battle(day: int, sector: str) -> str:
    from reports.battle_setup import setup_svg, threshold_text

    field = battlefield(*desk(), day, sector)
    laid_out = setup_as_fought(*desk(), field.view, sector)
    return render_template(
        "battle.html",
        field=field,
        battle=field.view.battles[sector],
        setup=laid_out,
        levels=list(map(threshold_text, laid_out.thresholds)),
        diagram=drawn(setup_svg)(field.view, sector, laid_out) if laid_out.on_field else "",
        templates=template_names(*desk()),
        stories=posts.on_battle(*desk(), day, sector),
    )


@page(f"{BATTLE}/setup.pdf", GM, *FIGHTERS)
def setup(day: int, sector: str) -> Response:
    content = setup_paper(*desk(), _view(day, sector), sector)
    return download(f"day-{day}-setup-{sector}.pdf", content)


@page(f"{BATTLE}/result.xlsx", GM, *FIGHTERS)
def result_sheet(day: int, sector: str) -> Response:
    from forms import results

    field = battlefield(*desk(), day, sector)
    if field.side:
        view, dsus = field.view, [form.force.dsu for form in field.returns.forms]
    else:
        forces = [f for f in field.view.battles[sector].forces if f.dsu == fields.text("dsu")]
        view = day_view(*desk(), day, forces[0].side) if forces else _view(day, sector)
        dsus = [force.dsu for force in forces]
    content = results.result_sheet(view, sector, dsus)
    return download(f"day-{day}-result-{sector}.xlsx", content)


@page(f"{BATTLE}/files/<key>", GM, *FIGHTERS)
def file(day: int, sector: str, key: str) -> Response:
    found = battle_files.battle_file(*desk(), day, sector, key)
    return download(*found, "application/octet-stream")


@action(f"{BATTLE}/files", GM, *FIGHTERS, back=battle, sees=())
def add_file(day: int, sector: str) -> list[str]:
    return battle_files.attach_files(*desk(), day, sector, fields.files())


@action(f"{BATTLE}/remove-file", GM, *FIGHTERS, back=battle, sees=())
def remove_file(day: int, sector: str) -> list[str]:
    return battle_files.remove_file(*desk(), day, sector, fields.text("key"))


@action(f"{BATTLE}/report", *FIGHTERS, back=battle, sees=(seen.battles,), about="sector")
def report(day: int, sector: str) -> list[str]:
    return send_return(*desk(), day, sector, loss_fields.draft(), fields.files())


@action(f"{BATTLE}/return", GM, *FIGHTERS, back=battle, sees=(seen.battles,), about="sector")
def return_form(day: int, sector: str) -> list[str]:
    form = fields.file_or_text("the text")
    if fields.text("text") and fields.files():
        raise refuse("There is both a text and a sheet", fix="Send one of them")
    return send_return_form(*desk(), day, sector, form, dsu=fields.text("dsu"))


@action(f"{BATTLE}/sheet", GM, *FIGHTERS, back=battle, sees=(seen.battles,), about="sector")
def send_sheet(day: int, sector: str) -> list[str]:
    if actor().role == GM:
        return campaign_results.enter_sheet(*desk(), fields.files(), day, sector)
    return send_return_form(*desk(), day, sector, fields.one_file())


@action(f"{BATTLE}/result", GM, back=battle, sees=(seen.moment, seen.battles), about="sector")
def rule(day: int, sector: str) -> list[str]:
    how, why = fields.text("how"), fields.text("why")
    forfeit = how.removeprefix("forfeit:") if how.startswith("forfeit:") else ""
    outcome = "" if forfeit else fields.text("outcome")
    figures, changed = loss_fields.changes()
    others = AS_IT_STANDS if fields.prefixed("was") else NOTHING
    others = AS_RETURNED if fields.ticked("as_returned") else others
    verdict = Verdict(outcome, figures, how != "unplayed", forfeit, {}, why, changed, others)
    if fields.ticked("settled"):
        return campaign_results.correct_result(*desk(), day, sector, verdict, fields.needed("step"))
    if not why and battlefield(*desk(), day, sector).returns.disputed:
        raise refuse("The two sides' reports differ", fix="Give the reason for your ruling")
    return campaign_results.enter_result(*desk(), sector, verdict, day)


@action(f"{BATTLE}/withdraw", GM, back=battle, sees=(seen.moment, seen.battles), about="sector")
def withdraw_result(day: int, sector: str) -> list[str]:
    return campaign_results.withdraw_result(*desk(), sector, fields.text("why"), day)


@action(f"{BATTLE}/way", GM, back=battle, sees=(seen.moment, seen.battles), about="sector")
def choose_way(day: int, sector: str) -> list[str]:
    method.choose_way(*desk(), sector, fields.text("way"), day)
    return []


@action(f"{BATTLE}/size", GM, back=battle, sees=(seen.moment, seen.battles), about="sector")
def choose_size(day: int, sector: str) -> list[str]:
    return method.choose_size(*desk(), sector, fields.text("size"), day, again=True)


@action("/battles/way", GM, back=front, sees=(seen.moment, seen.battles))
def choose_way_for_all() -> list[str]:
    method.choose_way(*desk(), "", fields.text("way"), fields.needed("day"))
    return []


@page("/battles/conversion.toml", GM)
def conversion() -> Response:
    from gm_console.desk.sector_battles.conversion import conversion_file

    return download("conversion.toml", conversion_file(*desk()))


@action("/battles/conversion", GM, back=clock, sees=())
def replace_conversion() -> list[str]:
    from gm_console.desk.sector_battles import conversion as sector_battles_conversion

    return sector_battles_conversion.replace_conversion(*desk(), fields.one_file())


@action(f"{BATTLE}/stand-in", GM, back=battle, sees=(seen.moment, seen.battles), about="sector")
def stand_in(day: int, sector: str) -> list[str]:
    dsu, player = fields.text("for"), fields.text("player")
    if fields.ticked("offer"):
        return reserves.offer(*desk(), dsu, sector, player)
    return campaign_results.enter_result(*desk(), sector, Verdict(stand_ins={dsu: player}), day)


@action(f"{BATTLE}/deadline", GM, back=battle, sees=(seen.moment, seen.deadlines), about="sector")
def battle_deadline(day: int, sector: str) -> list[str]:
    when = fields.text("change") or fields.text("when")
    return clock_settings.set_deadline(*desk(), sector, when, fields.needed("step"))


def _view(day: int, sector: str) -> View:
    """The reader's, or for the GM the side's that is asked for."""
    view = battlefield(*desk(), day, sector).view
    return day_view(*desk(), day, fields.text("as")) if fields.text("as") else view
