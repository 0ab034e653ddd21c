"""Each role's front page."""

from flask import redirect, render_template, url_for
from werkzeug import Response

from campaign.kernel.events import GM, PUBLIC
from gm_console.desk import host
from gm_console.desk.campaign import reserves
from gm_console.desk.campaign.status import status
from gm_console.desk.core.actors import ANYONE, COMMANDER, HOST, OAC, ORGANISER, RESERVE, SIGN_UP
from gm_console.desk.core.open_game import HEX_GAME
from gm_console.desk.tournament import exports as ladder_exports
from gm_console.desk.tournament.names import name_pairs
from gm_console.desk.views.front_page import briefing
from gm_console.web.public_cache import kept_for_public
from gm_console.web.routing import actor, desk, page
from scenarios.bundled import bundled_campaigns

_BRIEFED = {GM: "today.html", OAC: "oac.html", COMMANDER: "player.html", PUBLIC: "public.html"}


@page("/", *ANYONE)
@kept_for_public
def front() -> str | Response:
    role = actor().role
    if actor().kind == HEX_GAME:
        return redirect(url_for(".hex_table" if role == GM else ".board"), 303)
    if role in _BRIEFED:
        return render_template(_BRIEFED[role], b=briefing(*desk()))
    if role == ORGANISER:
        return ladder_page()
    if role == HOST:
        games = host.hosted_games(*desk())
        if not games:
            return founding_page()
        return render_template("host.html", games=games, links=host.home_links(*desk()))
    if role == SIGN_UP:
        return render_template("sign_up.html", view=status(*desk()).view)
    actor().need(RESERVE)
    return render_template("reserve.html", bench=reserves.bench(*desk()))


def ladder_page() -> str:
    paying = export_panel(None) if actor().role in (GM, ORGANISER) else {}
    return render_template("ladder.html", ladder=ladder_exports.ladder(*desk()), **paying)


def export_panel(tournament: str | None) -> dict[str, object]:
    return {
        "exports": ladder_exports.exports(*desk(), tournament),
        "unpaid": ladder_exports.ladder(*desk(), None, tournament, unpaid=True, look=True),
        "pairs": name_pairs(*desk()) if actor().role == ORGANISER else [],
    }


def founding_page(**checked: object) -> str:
    from forms.hex_scenario import list_titles
    from scenarios.europa.titles import OPTIONS

    hexes = {"titles": list_titles(), "switches": OPTIONS.values()}
    return render_template("new.html", bundled=bundled_campaigns(), **hexes, **checked)
