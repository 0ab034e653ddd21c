"""Giving orders: by tapping, by pasting text, or by uploading forms."""

from flask import g, jsonify, make_response, render_template, request
from werkzeug import Response

from campaign.kernel.events import GM
from campaign.kernel.refusal import Fault, Refusal, refuse
from campaign.kernel.words import pick
from gm_console.desk.campaign import future_orders, reports, unread
from gm_console.desk.campaign import orders as campaign_orders
from gm_console.desk.campaign.order_page import order_page
from gm_console.desk.campaign.receipts import Receipt
from gm_console.desk.campaign.status import status
from gm_console.desk.campaign.tapped_orders import TappedOrders, send_tapped
from gm_console.desk.core.actors import COMMANDER, IN_THE_GAME, Stale
from gm_console.desk.core.submissions import UploadedFile
from gm_console.desk.views import log, seen
from gm_console.web import fields
from gm_console.web.pages.home import front
from gm_console.web.routing import action, actor, desk, download, go_to, page


@page("/orders", *IN_THE_GAME)
def orders() -> str:
    day = request.args.get("day", type=int)
    found = order_page(*desk(), fields.text("dsu") or actor().seat, day)
    return render_template("orders.html", desk=found, later=day in found.later_days)


@action("/orders", *IN_THE_GAME, back=orders, sees=(seen.orders,), about="dsu")
def give_orders() -> Response:
    check = fields.ticked("check")
    receipt = _judge_tapped(check)
    if receipt.refused:
        standing = (Fault(text.removesuffix(".")) for text in receipt.standing.values())
        raise (Stale if receipt.held else Refusal)(*receipt.faults, *standing)
    if check:
        g.receipt = receipt
        return make_response(orders())
    told = [
        line
        for dsu, entry in receipt.accepted.items()
        for line in (f"Received for day {receipt.day}, {dsu}: {entry.orders}.", *entry.warnings)
    ]
    told = [*told, *receipt.warnings] or ["These are the orders that stand already."]
    return go_to(orders if fields.ticked("later") else front, told)


@action("/orders/check", *IN_THE_GAME, back=orders, sees=())
def check_orders() -> Response:
    """For the page's script: what these orders would bring, as they are tapped."""
    try:
        receipt = _judge_tapped(check=True)
    except Refusal as refusal:
        return jsonify(read="", warnings=[], faults=list(map(str, refusal.faults)))
    entry = next(iter(receipt.accepted.values()), None)
    return jsonify(
        read=str(entry.orders) if entry else "",
        warnings=entry.warnings if entry else [],
        faults=list(map(str, receipt.faults)),
    )


@action("/orders/withdraw", GM, COMMANDER, back=orders, sees=(seen.orders,), about="dsu")
def withdraw_orders() -> list[str]:
    return future_orders.withdraw_orders(*desk(), fields.text("dsu"), fields.needed("later_day"))


@action("/orders/read", GM, back=front, sees=())
def tick_read() -> list[str]:
    dsus = [fields.text("dsu")]
    return unread.tick_read(*desk(), dsus, fields.number("number"), fields.number("day"))


@page("/forms", *IN_THE_GAME)
def forms() -> str:
    view = status(*desk()).view
    revisions = log.handed_in(*desk(), view.day) if actor().role == GM else []
    return render_template("forms.html", view=view, revisions=revisions)


@action("/forms", *IN_THE_GAME, back=forms, sees=())
def send_forms() -> Response:
    pasted = request.form.get("text", "")
    sent = fields.files() + (
        [UploadedFile(campaign_orders.PASTED, pasted.encode())] if pasted.strip() else []
    )
    if not sent:
        raise refuse("Nothing was sent", fix="Paste the orders, or choose a file")
    g.receipt = receipt = campaign_orders.send_forms(
        *desk(),
        sent,
        day=fields.needed("day"),
        check=fields.ticked("check"),
        again=actor().role != GM or fields.ticked("again"),
        sent_by=pick(fields.text("sent_by") or GM, IN_THE_GAME, "sender"),
    )
    g.form_is_done = receipt.stored and not (receipt.refused or receipt.skipped)
    return make_response(forms(), 409 if receipt.held else 422 if receipt.refused else 200)


@page("/order-form.<any(xlsx, csv, txt, pdf):ending>", *IN_THE_GAME)
def blank_form(ending: str) -> Response:
    subject = fields.text("for") or actor().seat
    content = reports.order_form(*desk(), subject, ending)
    return download(f"{reports.file_name(subject, 'orders')}.{ending}", content)


def _judge_tapped(check: bool) -> Receipt:
    tapped = TappedOrders(
        dsu=fields.text("dsu"),
        day=fields.needed("day"),
        by_rsu=fields.prefixed("order"),
        plot=tuple(fields.text("plot").split()),
        smo=tuple(fields.text("smo").split()),
        night=fields.ticked("night"),
        retreat=fields.text("retreat"),
        notes=fields.text("notes"),
        later=fields.ticked("later"),
        answers=fields.number("answers"),
    )
    return send_tapped(*desk(), tapped, check=check)
