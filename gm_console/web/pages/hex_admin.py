"""A hex game's forms and papers, the GM's page for it, and new games."""

import io
from collections.abc import Iterable, Sequence
from zipfile import ZIP_DEFLATED, ZipFile

from flask import flash, g, make_response, redirect, render_template, request, url_for
from werkzeug import Response

from campaign.kernel.events import GM
from campaign.kernel.words import counted, pick
from forms.hex_scenario import export_files, load_scenario, load_uploads
from gm_console.clock.inbox import read_before_a_step
from gm_console.desk.core import links
from gm_console.desk.core.actors import HOST, Actor
from gm_console.desk.core.open_game import BATTLE_GAME
from gm_console.desk.core.outbox import troubles
from gm_console.desk.core.submissions import UploadedFile
from gm_console.desk.hex import create, orders, reports, undo, views
from gm_console.desk.hex.orders import PLAYERS, Played
from gm_console.desk.hex.views import WATCHERS
from gm_console.desk.inbox import waiting
from gm_console.desk.views import log, seen
from gm_console.web import fields
from gm_console.web.access import home
from gm_console.web.pages.new import new
from gm_console.web.pages.seats import revoke, typed_details
from gm_console.web.public_cache import kept_for_public
from gm_console.web.routing import action, actor, desk, download, page
from reports.hexes.mixed_numbers import rewritten
from scenarios.europa.computer.levels import HARD
from scenarios.europa.referee import Scenario, bundled_titles


@page("/hex/papers", *WATCHERS, in_battle=True)
def hex_papers(played: Played | None = None) -> str:
    board = views.board(*desk())
    events = rewritten(board.view, played.events if played else ())
    return render_template("hex_reports.html", board=board, played=played, events=events)


@action("/hex/papers", *PLAYERS, back=hex_papers, in_battle=True, sees=(seen.hex_position,))
def send_turn() -> Response:
    form = fields.file_or_text("the pasted text")
    played = orders.send_turn(*desk(), form, check=fields.ticked("check"))
    g.form_is_done = not fields.ticked("check")
    return make_response(hex_papers(played))


@page("/hex/turn-form.<any(xlsx, csv, txt):ending>", *PLAYERS, in_battle=True)
def turn_form(ending: str) -> Response:
    return download(f"turn.{ending}", reports.turn_form(*desk(), fields.text("side"), ending))


@page("/hex/setup.pdf", *WATCHERS, in_battle=True)
@kept_for_public
def hex_setup() -> Response:
    return download("setup.pdf", reports.setup_paper(*desk()))


@page("/hex/turn-<int(min=1, max=100000):day>.pdf", *WATCHERS, in_battle=True)
@kept_for_public
def turn_report(day: int) -> Response:
    return download(f"turn-{day}.pdf", reports.turn_report(*desk(), day, fields.text("as")))


@page("/hex/table", GM, in_battle=True)
def hex_table() -> str:
    seats = None if actor().kind == BATTLE_GAME else links.links(*desk())
    return render_template(
        "hex_admin.html",
        board=views.board(*desk()),
        links=seats,
        log=log.whole_log(*desk()),
        unsent=troubles(*desk()),
        mail_troubles=waiting.troubles(*desk()),
    )


@action("/hex/table/seat", GM, back=hex_table, sees=(seen.seats,), about="seat")
def hex_seat() -> list[str]:
    who = fields.text("who")
    player = None if who else typed_details()
    level = fields.text("level") or HARD
    return create.seat(*desk(), fields.text("seat"), player, who == "computer", level)


@action("/hex/table/revoke", GM, back=hex_table, sees=(seen.links,), about="whose")
def hex_revoke() -> Sequence[str] | Response:
    return revoke()


@action("/hex/table/go-on", GM, back=hex_table, in_battle=True, sees=(seen.last_step,))
def hex_go_on() -> list[str]:
    read_before_a_step(*desk())
    return [str(orders.go_on(*desk(), fields.ticked("computer"), fields.needed("step"))[0])]


@action("/hex/table/undo", GM, back=hex_table, in_battle=True, sees=(seen.last_step,))
def hex_undo() -> list[str]:
    to, spare, step = fields.number("to"), fields.ticked("spare"), fields.needed("step")
    return undo.undo(*desk(), fields.text("why"), to=to, expect=step, spare_dice=spare)


@action("/new/hex", GM, HOST, back=new, sees=())
def make_hex_game() -> Response:
    title = pick(fields.text("title"), bundled_titles(), "title")
    scenario = with_own_files(title, fields.files(), request.form.getlist("option"))
    if fields.ticked("check"):
        units, turns = counted(len(scenario.units), "unit"), counted(len(scenario.turns), "turn")
        flash(f"{scenario.name} has no fault: {units}, {turns}.")
        return make_response(new())
    slug = create.new_hex_game(*desk(), scenario, title, fields.text("id"))
    return redirect(url_for("gate.enter", token=links.gm_token(home(), Actor(GM, slug))), 303)


@page("/bundled/<title>.zip", GM, HOST)
def title_files(title: str) -> Response:
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, content in export_files(title).items():
            archive.writestr(name, content)
    return download("scenario.zip", packed.getvalue())


def with_own_files(title: str, files: list[UploadedFile], options: Iterable[str] = ()) -> Scenario:
    """A title, with any of its files replaced by those that were sent."""
    return load_uploads(files, title, options) if files else load_scenario(title, options)
