"""The JSON API. A private link's token is its bearer token; routes describe themselves."""

from typing import Annotated, Any, TypedDict, TypeVar

import msgspec
from flask import Blueprint, current_app, g, request
from msgspec import Meta
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Unauthorized

from campaign.battle import OUTCOMES
from campaign.kernel.events import GM
from campaign.kernel.refusal import refuse
from campaign.units import Strength
from campaign.view import BattleView
from gm_console.desk.campaign import orders, result_reports, results
from gm_console.desk.campaign.receipts import OrdersData, ReceiptData, orders_data
from gm_console.desk.campaign.status import status
from gm_console.desk.core.actors import IN_THE_GAME, ORGANISER
from gm_console.desk.core.submissions import UploadedFile
from gm_console.desk.tournament import exports
from gm_console.desk.views.day_record import StatusRecord, status_record
from gm_console.desk.views.forces import ForcesData, forces_record
from gm_console.desk.views.front_page import briefing
from gm_console.web import fields
from gm_console.web.access import link_holder
from gm_console.web.openapi import PREFIX, Operation, describe
from gm_console.web.routing import actor, desk
from reports.ladder import LadderData, ladder_data

api = Blueprint("api", __name__, url_prefix=PREFIX)
T = TypeVar("T")


class OrdersBody(msgspec.Struct, forbid_unknown_fields=True):
    text: Annotated[str, Meta(examples=["DSU: Wiking\nPz5: MOB C2\nGermania: DEF\nWestland: RES"])]
    day: int | None = None
    check: bool = False


class Losses(Strength, frozen=True, forbid_unknown_fields=True):
    pass


class ResultBody(msgspec.Struct, forbid_unknown_fields=True):
    """`result` is from the attacker's side. The last three are for the GM: `forfeit` is the side
    that gave up, and `why` is told to both sides."""

    day: int
    result: Annotated[str, Meta(examples=list(OUTCOMES))] = ""
    losses: dict[str, Losses] = {}
    played: bool = True
    forfeit: str = ""
    why: str = ""


class DayOrders(TypedDict):
    day: int
    phase: str
    due: str | None
    awaited: list[str]
    orders: dict[str, OrdersData]


class BattleData(TypedDict):
    """`units` and `losses` give strength points by unit, and then by arm."""

    time: str
    attacker: str
    settled: bool
    result: str | None
    units: dict[str, dict[str, int]]
    losses: dict[str, dict[str, int]]


class DayBattles(TypedDict):
    day: int
    battles: dict[str, BattleData]


class Told(TypedDict):
    told: list[str]


@api.before_request
def _admit() -> None:
    if request.endpoint != "api.description":
        g.actor = link_holder()
        if g.actor is None:
            words = "Send the token of your private link as “Authorization: Bearer TOKEN”."
            raise Unauthorized(words, www_authenticate=WWWAuthenticate("bearer"))


@api.get("/openapi.json")
@Operation(public=True)
def description() -> dict[str, Any]:
    """This description"""
    return describe(current_app)


@api.get("/forces")
def get_forces() -> ForcesData:
    """Your side's platoons, or with `?dsu=ID` one division's"""
    actor().need(*IN_THE_GAME)
    return forces_record(*desk(), fields.text("dsu"))


@api.get("/status")
def get_status() -> StatusRecord:
    """The day's record, as `konrad status --json` gives it"""
    actor().need(*IN_THE_GAME)
    return status_record(*desk())


@api.get("/orders")
def get_orders() -> DayOrders:
    """Today's accepted orders, and who is awaited"""
    actor().need(*IN_THE_GAME)
    found = briefing(*desk())
    view, due = found.view, found.due.get("")
    return DayOrders(
        day=view.day,
        phase=view.phase,
        due=due.isoformat() if due else None,
        awaited=found.status.awaited_orders,
        orders={dsu.id: orders_data(dsu.orders) for dsu in view.dsus.values() if dsu.orders},
    )


@api.post("/orders")
@Operation(
    OrdersBody,
    uploads=True,
    query={"day": int, "check": bool},
    statuses={409: "Too late, and kept for the GM; or for another day", 422: "Some were refused"},
)
def post_orders() -> tuple[ReceiptData, int]:
    """Send orders: JSON, or any form that the console reads with `day` and `check` in the query"""
    actor().need(*IN_THE_GAME)
    if request.is_json:
        body = _body(OrdersBody)
        forms, day, check = [UploadedFile("the text", body.text.encode())], body.day, body.check
    else:
        sent = request.get_data()
        forms = fields.files() or [UploadedFile("the request", sent)]
        day, check = fields.number("day"), fields.text("check").lower() in ("1", "true")
    receipt = orders.send_forms(*desk(), forms, day=day, check=check, again=True)
    return receipt.data(), 409 if receipt.held else 422 if receipt.refused else 200


@api.get("/results")
def get_results() -> DayBattles:
    """Today's battles by sector, with your own units in them"""
    actor().need(*IN_THE_GAME)
    view = status(*desk()).view
    return DayBattles(day=view.day, battles={at: _battle(b) for at, b in view.battles.items()})


@api.post("/results/<sector>")
@Operation(ResultBody)
def post_result(sector: str) -> Told:
    """A player reports the result and their side's losses; the GM enters it"""
    actor().need(GM, *result_reports.FIGHTERS)
    body = _body(ResultBody)
    losses = {unit: Strength(*msgspec.structs.astuple(lost)) for unit, lost in body.losses.items()}
    if actor().role == GM:
        verdict = results.Verdict(body.result, losses, body.played, body.forfeit, why=body.why)
        return Told(told=results.enter_result(*desk(), sector, verdict, body.day))
    if body.forfeit or not body.played:
        raise refuse("Only the GM can enter a forfeit or an unplayed battle", "K12.2")
    return Told(told=result_reports.claim(*desk(), body.day, sector.upper(), body.result, losses))


@api.get("/ladder")
@Operation(query={"since": Annotated[int, Meta(description="Only lines newer than this export")]})
def get_ladder() -> LadderData:
    """The ladder, highest first: the campaign's, or for the organiser all campaigns'"""
    actor().need(*IN_THE_GAME, ORGANISER)
    return ladder_data(exports.ladder(*desk(), fields.number("since")))


def _body(shape: type[T]) -> T:
    try:
        return msgspec.json.decode(request.get_data(), type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        fix = "See /api/v1/openapi.json"
        raise refuse(f"The request's body is wrong: {error}", fix=fix) from None


def _battle(battle: BattleView) -> BattleData:
    return {
        "time": battle.time,
        "attacker": battle.attacker,
        "settled": battle.settled,
        "result": battle.outcome or None,
        "units": {u.id: msgspec.structs.asdict(u.strength) for f in battle.forces for u in f.units},
        "losses": {unit: msgspec.structs.asdict(lost) for unit, lost in battle.losses.items()},
    }
