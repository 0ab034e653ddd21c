"""Checking the dice and the history, and trying a case."""

from flask import make_response, render_template
from werkzeug import Response

from campaign.kernel.events import GM, PUBLIC
from campaign.kernel.proof import Checked, check_proof, check_saved
from forms.cases import read_case
from forms.dice_file import read_dice_file, write_dice_file
from gm_console.cases import try_case
from gm_console.desk import verify as desk_verify
from gm_console.desk.core.actors import IN_THE_GAME
from gm_console.web import fields
from gm_console.web.routing import action, desk, download, page

_READERS = (*IN_THE_GAME, PUBLIC)


@page("/dice", *_READERS, in_battle=True)
def dice(uploaded: Checked | None = None) -> str:
    proof = desk_verify.dice_proof(*desk())
    return render_template("dice.html", proof=proof, checked=check_proof(proof), uploaded=uploaded)


@page("/dice.json", *_READERS, in_battle=True)
def dice_file() -> Response:
    return download("dice.json", write_dice_file(desk_verify.dice_proof(*desk())))


@action("/dice", *_READERS, back=dice, in_battle=True, sees=())
def check_dice() -> Response:
    name, content = fields.one_file()
    saved = read_dice_file(content, name)
    checked = check_saved(saved, desk_verify.dice_proof(*desk()))
    return make_response(dice(checked))


@page("/verify", GM, in_battle=True)
def verify() -> str:
    return render_template("verify.html", audit=desk_verify.verify(*desk()))


@page("/try", GM)
def trial() -> str:
    return render_template("try.html", days=None)


@action("/try", GM, back=trial, sees=())
def play_case() -> Response:
    name, content = fields.file_or_text("the case")
    return make_response(render_template("try.html", days=try_case(read_case(content, name))))
