"""Getting in. A private link is traded for a cookie that only its own pages are sent.

Each role's pages live under `/c/CAMPAIGN/WHO/`, so one browser can hold several links at once.
"""

import hashlib
import re

from flask import Blueprint, current_app, g, redirect, render_template, request, url_for
from werkzeug import Response

from campaign.kernel.events import PUBLIC
from campaign.kernel.refusal import Fault
from gm_console.desk.campaign.create import campaign_names
from gm_console.desk.core.actors import RESERVE, SEATED, Actor, Forbidden
from gm_console.desk.core.links import holder_of, home_id, passer_by
from gm_console.desk.tournament.exports import ladder
from gm_console.desk.tournament.setup import tournament_names
from gm_console.store.home import Home

# Stands where a campaign's id would, for roles that belong to the whole home.
NO_CAMPAIGN = "_"
COOKIE = "link"
# A link that ends in `?guide` opens that page instead of the front page.
GUIDE = "guide"
COOKIE_SECONDS = 365 * 24 * 3600

gate = Blueprint("gate", __name__)


def home() -> Home:
    found: Home = current_app.extensions["konrad"]
    return found


def sent_token() -> str:
    """From the link itself, from an API call's header, or else from the cookie."""
    if request.endpoint == "gate.enter":
        return str((request.view_args or {})["token"])
    if request.path.startswith("/api/"):
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        return token.strip() if scheme.lower() == "bearer" else ""
    return request.cookies.get(COOKIE, "")


def link_holder() -> Actor | None:
    if "holder" not in g:
        g.holder = holder_of(home(), token) if (token := sent_token()) else None
    found: Actor | None = g.holder
    return found


@gate.get("/")
def index() -> str:
    return render_template(
        "index.html", campaigns=campaign_names(home()), tournaments=tournament_names(home())
    )


@gate.get("/home-id")
def which_home() -> str:
    return home_id(home())


@gate.get("/t/<slug>")
def tournament(slug: str) -> str:
    found = ladder(home(), Actor(PUBLIC), tournament=slug)
    return render_template("tournament_ladder.html", ladder=found)


@gate.get("/l/<token>")
def enter(token: str) -> Response:
    actor = link_holder()
    if actor is None:
        fix = "It may have been revoked, or its seat given to another. Ask the GM for yours"
        raise Forbidden(Fault("This link does not open anything", fix=fix))
    front = url_for("desk.front", campaign=actor.game or NO_CAMPAIGN, who=who_is(actor))
    response = redirect(front + GUIDE * (GUIDE in request.args), 303)
    set_own_cookie(response, COOKIE, token, front)
    return response


def set_own_cookie(response: Response, name: str, value: str, front: str) -> None:
    """Only the pages under this front page are sent it."""
    response.set_cookie(
        name,
        value,
        COOKIE_SECONDS,
        path=front,
        secure=request.is_secure,
        httponly=True,
        samesite="Lax",
    )


def admit(campaign: str, who: str) -> Actor:
    """Who is asking. The answer is the same whether or not a guessed seat exists."""
    if who == PUBLIC:
        return passer_by(home(), campaign)
    actor = link_holder()
    if actor is None or (actor.game or NO_CAMPAIGN, who_is(actor)) != (campaign, who):
        fix = "Open your private link. If that no longer works, ask the GM for a new one"
        raise Forbidden(Fault("This page is private", fix=fix))
    return actor


def who_is(actor: Actor) -> str:
    if actor.role == RESERVE:
        return f"{RESERVE}-{actor.person}"
    if actor.role not in SEATED:
        return actor.role
    plain = re.fullmatch(r"[A-Za-z0-9_-]+", actor.seat)
    return f"seat-{actor.seat if plain else hashlib.sha256(actor.seat.encode()).hexdigest()[:10]}"
