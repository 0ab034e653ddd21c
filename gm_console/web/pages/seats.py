"""The GM's page of seats, reserves and links; signing up; a reserve's answer; one's own details."""

from flask import redirect, render_template, request, url_for
from werkzeug import Response

from campaign.kernel.events import GM
from forms.roster import read_roster
from gm_console.desk.campaign import computer_seats, reports, reserves
from gm_console.desk.campaign import seats as campaign_seats
from gm_console.desk.core import links, people
from gm_console.desk.core.actors import IN_THE_GAME, RESERVE, SEATED, SIGN_UP
from gm_console.desk.core.confirmation import confirm
from gm_console.desk.inbox.waiting import inbox
from gm_console.desk.views import seen
from gm_console.desk.views.front_page import briefing
from gm_console.web import fields
from gm_console.web.pages.home import front
from gm_console.web.routing import action, actor, desk, download, page


@page("/seats", GM)
def seats() -> str:
    bounces = inbox(*desk()).bounces
    return render_template(
        "seats.html", b=briefing(*desk()), links=links.links(*desk()), bounces=bounces
    )


@action("/seats/fill", GM, back=seats, sees=(seen.seats,), about="seat")
def seat() -> list[str]:
    return campaign_seats.seat(
        *desk(), fields.text("seat"), typed_details(), fields.number("from_day")
    )


@action("/seats/empty", GM, back=seats, sees=(seen.seats,), about="seat")
def unseat() -> list[str]:
    return campaign_seats.unseat(*desk(), fields.text("seat"), fields.number("from_day"))


@action("/seats/computer", GM, back=seats, sees=(seen.seats,), about="seat")
def seat_computer() -> list[str]:
    deed = (
        computer_seats.unseat_computer if fields.ticked("leave") else computer_seats.seat_computer
    )
    return deed(*desk(), fields.text("seat"))


@action("/seats/alone", GM, back=seats, sees=(seen.moment, seen.seats))
def play_alone() -> Response:
    side, way = fields.text("side"), fields.text("way")
    token = computer_seats.play_alone(*desk(), side, typed_details(), way)
    return redirect(url_for("gate.enter", token=token), 303)


@action("/seats/roster", GM, back=seats, sees=(seen.seats,))
def roster() -> list[str]:
    name, content = fields.one_file()
    return campaign_seats.load_roster(*desk(), read_roster(content, name))


@action("/seats/offer", GM, back=seats, sees=(seen.seats,), about="seat")
def offer() -> list[str]:
    return reserves.offer(*desk(), fields.text("seat"), name=fields.text("name"))


@action("/seats/drop", GM, back=seats, sees=())
def drop_reserve() -> list[str]:
    return campaign_seats.drop_reserve(*desk(), fields.text("name"))


@action("/links/revoke", GM, back=seats, sees=(seen.links,), about="whose")
def revoke() -> list[str] | Response:
    whose = fields.text("whose")
    effect = f"The link of {whose} stops working at once, and a new one is made."
    confirm(actor(), "Revoke the link", [effect])
    token = links.revoke(*desk(), whose).rpartition("/")[2]
    if whose.casefold() == GM:
        return redirect(url_for("gate.enter", token=token), 303)
    return [f"The old link of {whose} is dead. Hand out the new one."]


@page("/handover.pdf", *IN_THE_GAME)
def handover() -> Response:
    seat = fields.text("for") or actor().seat
    return download(f"{reports.file_name(seat, 'handover')}.pdf", reports.handover(*desk(), seat))


@action("/sign-up", SIGN_UP, back=front, sees=())
def sign_up() -> Response:
    token = reserves.sign_up(*desk(), typed_details(), fields.text("side"))
    return redirect(url_for("gate.enter", token=token), 303)


@action("/offers", *SEATED, RESERVE, back=front, sees=())
def answer_offer() -> list[str]:
    return reserves.answer_offer(*desk(), fields.needed("offer"), fields.ticked("accept"))


@page("/you", *SEATED, RESERVE)
def you() -> str:
    return render_template("you.html", details=people.own_details(*desk()))


@action("/you", *SEATED, RESERVE, back=you, sees=())
def change_details() -> list[str]:
    # A field that was emptied is removed; one that was not sent stays.
    typed = (fields.text(n) or people.NONE * (n in request.form) for n in ("email", "time_zone"))
    return people.change_own_details(*desk(), *typed)


def typed_details() -> people.Details:
    name, handle, email, time_zone = map(fields.text, ("name", "handle", "email", "time_zone"))
    return people.Details(name, handle, email, time_zone)
