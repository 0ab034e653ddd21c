"""The JSON API. A private link's token is its bearer token; `openapi.json` describes it."""

from importlib.resources import files
from typing import Any, TypeVar

import msgspec
from flask import Blueprint, Response, g, jsonify, request
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Unauthorized

from campaign.kernel.events import GM
from campaign.kernel.refusal import refuse
from campaign.units import Strength
from campaign.view import BattleView
from gm_console.desk.campaign import orders, result_reports, results
from gm_console.desk.campaign.front_page import briefing
from gm_console.desk.campaign.receipts import orders_data
from gm_console.desk.campaign.status import status, status_record
from gm_console.desk.core.actors import IN_THE_GAME, ORGANISER
from gm_console.desk.core.submissions import UploadedFile
from gm_console.desk.ladder import exports
from gm_console.web import fields
from gm_console.web.access import link_holder
from gm_console.web.routing import actor, desk
from reports.ladder import ladder_data

api = Blueprint("api", __name__, url_prefix="/api/v1")
T = TypeVar("T")


class _OrdersBody(msgspec.Struct, forbid_unknown_fields=True):
    text: str
    day: int | None = None
    check: bool = False


class _Loss(Strength, frozen=True, forbid_unknown_fields=True):
    pass


class _ResultBody(msgspec.Struct, forbid_unknown_fields=True):
    day: int
    result: str = ""
    losses: dict[str, _Loss] = {}
    played: bool = True
    forfeit: str = ""
    why: str = ""


@api.before_request
def _admit() -> None:
    if request.endpoint != "api.description":
        g.actor = link_holder()
        if g.actor is None:
            words = "Send the token of your private link as “Authorization: Bearer TOKEN”."
            raise Unauthorized(words, www_authenticate=WWWAuthenticate("bearer"))


@api.get("/openapi.json")
def description() -> Response:
    content = (files("gm_console.web") / "openapi.json").read_bytes()
    return Response(content, mimetype="application/json")


@api.get("/status")
def get_status() -> Response:
    actor().need(*IN_THE_GAME)
    return jsonify(status_record(*desk()))


@api.get("/orders")
def get_orders() -> Response:
    actor().need(*IN_THE_GAME)
    found = briefing(*desk())
    view, due = found.view, found.due.get("")
    return jsonify(
        day=view.day,
        phase=view.phase,
        due=due and due.isoformat(),
        awaited=found.status.awaited_orders,
        orders={dsu.id: orders_data(dsu.orders) for dsu in view.dsus.values() if dsu.orders},
    )


@api.post("/orders")
def post_orders() -> tuple[Response, int]:
    actor().need(*IN_THE_GAME)
    if request.is_json:
        body = _body(_OrdersBody)
        forms, day, check = [UploadedFile("the text", body.text.encode())], body.day, body.check
    else:
        sent = request.get_data()
        forms = fields.files() or [UploadedFile("the request", sent)]
        day, check = fields.number("day"), fields.text("check").lower() in ("1", "true")
    receipt = orders.send_forms(*desk(), forms, day=day, check=check, again=True)
    return jsonify(receipt.data()), 409 if receipt.held else 422 if receipt.refused else 200


@api.get("/results")
def get_results() -> Response:
    actor().need(*IN_THE_GAME)
    view = status(*desk()).view
    return jsonify(day=view.day, battles={at: _battle(b) for at, b in view.battles.items()})


@api.post("/results/<sector>")
def post_result(sector: str) -> Response:
    actor().need(GM, *result_reports.FIGHTERS)
    body = _body(_ResultBody)
    losses = {unit: Strength(*msgspec.structs.astuple(lost)) for unit, lost in body.losses.items()}
    if actor().role == GM:
        verdict = results.Verdict(body.result, losses, body.played, body.forfeit, why=body.why)
        return jsonify(told=results.enter_result(*desk(), sector, verdict, body.day))
    if body.forfeit or not body.played:
        raise refuse("Only the GM can enter a forfeit or an unplayed battle", "K12.2")
    return jsonify(
        told=result_reports.claim(*desk(), body.day, sector.upper(), body.result, losses)
    )


@api.get("/ladder")
def get_ladder() -> Response:
    actor().need(*IN_THE_GAME, ORGANISER)
    return jsonify(ladder_data(exports.ladder(*desk(), fields.number("since"))))


def _body(shape: type[T]) -> T:
    try:
        return msgspec.json.decode(request.get_data(), type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        fix = "See /api/v1/openapi.json"
        raise refuse(f"The request's body is wrong: {error}", fix=fix) from None


def _battle(battle: BattleView) -> dict[str, Any]:
    return {
        "time": battle.time,
        "attacker": battle.attacker,
        "settled": battle.settled,
        "result": battle.outcome or None,
        "units": {u.id: msgspec.structs.asdict(u.strength) for f in battle.forces for u in f.units},
        "losses": {unit: msgspec.structs.asdict(lost) for unit, lost in battle.losses.items()},
    }
