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
from campaign.losses import Figure
from campaign.platoons import platoons_of
from gm_console.desk.campaign import orders, results
from gm_console.desk.campaign.battle_players import FIGHTERS
from gm_console.desk.campaign.receipts import OrdersData, ReceiptData, orders_data
from gm_console.desk.campaign.send_return import ReturnDraft, send_return, send_return_form
from gm_console.desk.campaign.verdict import AS_RETURNED, NOTHING, Verdict
from gm_console.desk.core.actors import IN_THE_GAME, ORGANISER
from gm_console.desk.core.submissions import UploadedFile
from gm_console.desk.tournament import exports
from gm_console.desk.views.day_record import StatusRecord, status_record
from gm_console.desk.views.forces import ForcesData, forces_record
from gm_console.desk.views.front_page import FrontPage, briefing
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


class ResultBody(msgspec.Struct, forbid_unknown_fields=True):
    """`result` is from the attacker's side. `losses` and `left` give SPs by unit, and then by arm,
    equipment or platoon; or `text` gives it all in lines. `enemy_lost` is the enemy's total.

    The last four are for the GM: `forfeit` is the side that gave up, `why` is told to both sides,
    and `returns` takes the other losses from the returns.
    """

    day: int
    result: Annotated[str, Meta(examples=list(OUTCOMES))] = ""
    losses: dict[str, dict[str, int | None]] = {}
    left: dict[str, dict[str, int | None]] = {}
    enemy_lost: int | None = None
    text: Annotated[str, Meta(examples=["Result: draw\nPz5 lost 7 Panther"])] = ""
    played: bool = True
    forfeit: str = ""
    why: str = ""
    returns: bool = False


class DayOrders(TypedDict):
    day: int
    phase: str
    due: str | None
    awaited: list[str]
    orders: dict[str, OrdersData]


class PlatoonData(TypedDict):
    id: str
    equipment: str
    sp: int


class BattleData(TypedDict):
    """`units` and `losses` give strength points by unit, and then by arm. `missing` names those
    whose returns are awaited, and `estimated` the sides and DSUs whose losses are estimates."""

    time: str
    attacker: str
    settled: bool
    result: str | None
    units: dict[str, dict[str, int]]
    losses: dict[str, dict[str, int]]
    platoons: dict[str, list[PlatoonData]]
    missing: list[str]
    estimated: list[str]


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
    found = briefing(*desk())
    return DayBattles(
        day=found.view.day, battles={at: _battle(found, at) for at in found.view.battles}
    )


@api.post("/results/<sector>")
@Operation(ResultBody, statuses={409: "Too late, and kept for the GM"})
def post_result(sector: str) -> Told:
    """A commander makes their return; the GM enters the result, or with `text` takes a return in"""
    actor().need(GM, *FIGHTERS)
    body = _body(ResultBody)
    if body.text:
        if body != ResultBody(body.day, text=body.text):
            raise refuse("There is both a text and other fields", fix="Send `day` and `text` alone")
        form = UploadedFile("the text", body.text.encode())
        return Told(told=send_return_form(*desk(), body.day, sector.upper(), form))
    figures = [
        Figure(unit, name, points, left=group is body.left)
        for group in (body.losses, body.left)
        for unit, given in group.items()
        for name, points in given.items()
        if points is not None
    ]
    if actor().role == GM:
        others = AS_RETURNED if body.returns else NOTHING
        verdict = Verdict(
            body.result, figures, body.played, body.forfeit, why=body.why, others=others
        )
        return Told(told=results.enter_result(*desk(), sector, verdict, body.day))
    if body.forfeit or not body.played:
        raise refuse("Only the GM can enter a forfeit or an unplayed battle", "K12.2")
    draft = ReturnDraft(body.result, figures, body.enemy_lost)
    return Told(told=send_return(*desk(), body.day, sector.upper(), draft))


@api.get("/ladder")
@Operation(
    query={
        "since": Annotated[int, Meta(description="Only lines newer than this export")],
        "unpaid": Annotated[bool, Meta(description="Only lines that no export has paid")],
        "look": Annotated[bool, Meta(description="Closed days only, as an export would be")],
    }
)
def get_ladder() -> LadderData:
    """The ladder, highest first: the campaign's, or for the organiser all campaigns'"""
    actor().need(*IN_THE_GAME, ORGANISER)
    unpaid, look = (fields.text(name).lower() in ("1", "true") for name in ("unpaid", "look"))
    home, who = desk()
    return ladder_data(exports.ladder(home, who, fields.number("since"), unpaid=unpaid, look=look))


def _body(shape: type[T]) -> T:
    try:
        return msgspec.json.decode(request.get_data(), type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        fix = "See /api/v1/openapi.json"
        raise refuse(f"The request's body is wrong: {error}", fix=fix) from None


def _battle(found: FrontPage, sector: str) -> BattleData:
    battle, progress = found.view.battles[sector], found.battles.get(sector)
    units = [unit for force in battle.forces for unit in force.units]
    return {
        "time": battle.time,
        "attacker": battle.attacker,
        "settled": battle.settled,
        "result": battle.outcome or None,
        "units": {u.id: msgspec.structs.asdict(u.strength) for u in units},
        "losses": {unit: msgspec.structs.asdict(lost) for unit, lost in battle.losses.items()},
        "platoons": {
            unit.id: [PlatoonData(id=p.id, equipment=p.equipment, sp=p.sp) for p in platoons]
            for unit in units
            if (platoons := platoons_of(found.view.setting, unit))
        },
        "missing": progress.missing if progress and not progress.entered else [],
        "estimated": list(battle.estimated),
    }
