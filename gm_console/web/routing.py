"""How a page or an action is declared: its address, who may use it, and what follows a refusal."""

import io
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

from flask import (
    Blueprint,
    current_app,
    flash,
    g,
    make_response,
    redirect,
    request,
    send_file,
    url_for,
)
from flask.typing import ResponseReturnValue
from werkzeug import Response

from campaign.kernel.refusal import Refusal
from gm_console.desk.core.actors import Actor, Forbidden, Stale
from gm_console.desk.sector_battles.method import enter_fight
from gm_console.store.home import Home
from gm_console.web.access import admit, home
from gm_console.web.errors import status_of

Page = Callable[..., ResponseReturnValue]
Action = Callable[..., Sequence[str] | Response]

# What was done is told through a cookie, which has little room.
_MOST_TOLD = 2400

# A page that is also `in_battle` serves a sector battle's hex game from under this address.
_FIGHT = "/days/<int(min=1, max=100000):fight_day>/battles/<fight>/game"

blueprint = Blueprint("desk", __name__, url_prefix="/c/<campaign>/<who>")


@blueprint.url_value_preprocessor
def _take_desk(endpoint: str | None, values: dict[str, Any] | None) -> None:
    if values:
        g.desk = {key: values.pop(key) for key in ("campaign", "who")}
        g.fight = {key: values.pop(key) for key in ("fight_day", "fight") if key in values}


@blueprint.url_defaults
def _same_desk(endpoint: str, values: dict[str, Any]) -> None:
    for key, value in g.get("desk", {}).items():
        values.setdefault(key, value)
    if g.get("fight") and current_app.url_map.is_endpoint_expecting(endpoint, "fight"):
        values.update(g.fight)


@blueprint.before_request
def _admit() -> None:
    g.actor = admit(**g.desk)
    if g.fight:
        g.actor = enter_fight(*desk(), *g.fight.values())


def actor() -> Actor:
    found: Actor = g.actor
    return found


def desk() -> tuple[Home, Actor]:
    """The first two arguments of every desk function."""
    return home(), actor()


def page(rule: str, *roles: str, in_battle: bool = False) -> Callable[[Page], Page]:
    """A GET, which changes nothing."""

    def register(show: Page) -> Page:
        @wraps(show)
        def view(**values: Any) -> ResponseReturnValue:
            actor().need(*roles)
            return show(**values)

        _register(rule, view, "GET", in_battle)
        return show

    return register


def action(
    rule: str, *roles: str, back: Page, in_battle: bool = False
) -> Callable[[Action], Action]:
    """A POST. The lines that it returns are told on the `back` page; a refusal is shown there,
    with all that was typed."""

    def register(act: Action) -> Action:
        @wraps(act)
        def view(**values: Any) -> ResponseReturnValue:
            actor().need(*roles)
            try:
                done = act(**values)
            except Forbidden:
                raise
            except Refusal as refusal:
                g.faults, g.show_sent = list(map(str, refusal.faults)), isinstance(refusal, Stale)
                return make_response(back(**values), status_of(refusal))
            return done if isinstance(done, Response) else go_to(back, done, **values)

        _register(rule, view, "POST", in_battle)
        return act

    return register


def _register(rule: str, view: Page, method: str, in_battle: bool) -> None:
    for each in (rule, _FIGHT + rule) if in_battle else (rule,):
        blueprint.add_url_rule(each, view_func=view, methods=[method])


def go_to(target: Page, told: Sequence[str], **values: Any) -> Response:
    room = _MOST_TOLD
    for index, line in enumerate(told):
        room -= len(line.encode()) + 20
        if room < 0:
            flash(f"… and {len(told) - index} more.")
            break
        flash(line)
    query = {
        key: request.args[key] for key in ("dsu", "day", "side", "overlay") if key in request.args
    }
    return redirect(url_for(f".{target.__name__}", **{**query, **values}), 303)


def download(name: str, content: bytes, mimetype: str | None = None) -> Response:
    """Our own PDFs open in the browser. All else, uploads above all, is only ever saved."""
    name = "".join(letter for letter in name if letter.isprintable()) or "file"
    inline = mimetype is None and name.endswith(".pdf")
    return send_file(io.BytesIO(content), mimetype, not inline, name)
