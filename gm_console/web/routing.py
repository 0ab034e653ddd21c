"""How a page or an action is declared: its address, who may use it, and what follows a refusal."""

import io
import zipfile
from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from typing import Any

from flask import (
    Blueprint,
    current_app,
    flash,
    g,
    make_response,
    redirect,
    render_template,
    request,
    send_file,
    url_for,
)
from flask.typing import ResponseReturnValue
from msgspec.structs import replace
from werkzeug import Response

from campaign.kernel.refusal import Refusal
from gm_console.desk.core.actors import Actor, Forbidden, Stale
from gm_console.desk.core.confirmation import Unconfirmed
from gm_console.desk.sector_battles.method import enter_fight
from gm_console.desk.views.seen import Topic, moment
from gm_console.store.home import Home
from gm_console.web import stale
from gm_console.web.access import admit, home
from gm_console.web.errors import status_of
from gm_console.web.kept_files import KEPT, kept_files, put_back
from gm_console.web.repeats import request_key

Page = Callable[..., ResponseReturnValue]
Action = Callable[..., Sequence[str] | Response]

# What was done is told through a cookie, which has little room.
_MOST_TOLD = 2400
_AGREED, _DECLINED = "_agreed", "_declined"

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
    rule: str,
    *roles: str,
    back: Page,
    in_battle: bool = False,
    sees: Sequence[Topic] = (moment,),
    about: str = "",
    redraws: bool = False,
) -> Callable[[Action], Action]:
    """A POST. The lines that it returns are told on the `back` page; a refusal is shown there,
    with all that was typed.

    It is refused if a topic that it `sees` has changed since its page was drawn. `about` names the
    field or part of the address that narrows them to one subject. If the page's script `redraws`
    it, that is answered with the `back` page at once.
    """

    def register(act: Action) -> Action:
        @wraps(act)
        def view(**values: Any) -> ResponseReturnValue:
            actor().need(*roles)
            in_place = redraws and wants_json()
            g.back_address = _address(back, values)
            try:
                done = _act(act, values)
            except Forbidden:
                raise
            except Unconfirmed as question:
                g.question = question, _sent_again()
                return back(**values) if in_place else render_template("confirm.html")
            except Refusal as refusal:
                g.faults, g.show_sent = list(map(str, refusal.faults)), isinstance(refusal, Stale)
                g.outdated = isinstance(refusal, stale.Outdated)
                return make_response(back(**values), 200 if in_place else status_of(refusal))
            if done is None:
                return back(**values)
            if in_place:
                g.answer_again = go_to(back, [], **values)
                return back(**values)
            return done if isinstance(done, Response) else go_to(back, done, **values)

        _register(rule, view, "POST", in_battle)
        stale.DEPENDENCE[f"{blueprint.name}.{act.__name__}"] = stale.Dependence(sees, about)
        return act

    return register


def wants_json() -> bool:
    return request.accept_mimetypes.best == "application/json"


def _act(act: Action, values: dict[str, Any]) -> Sequence[str] | Response | None:
    """Gives None if the answer to its question was no."""
    put_back()
    if _DECLINED in request.form:
        return None
    if request_key():
        g.actor = replace(actor(), agreed=frozenset(request.form.getlist(_AGREED)))
    stale.refuse_if_stale()
    done = act(**values)
    stale.note_own_changes()
    return done


def _sent_again() -> list[tuple[str, str]]:
    """The page that asks sends the whole form again, with the answer."""
    again = [field for field in request.form.items(multi=True) if field[0] != KEPT]
    return [*again, *((KEPT, file.ticket) for file in kept_files())]


def _register(rule: str, view: Page, method: str, in_battle: bool) -> None:
    for each in (rule, _FIGHT + rule) if in_battle else (rule,):
        blueprint.add_url_rule(each, view_func=view, methods=[method])


def tell(told: Sequence[str]) -> None:
    """On the next page that is shown."""
    room = _MOST_TOLD
    for index, line in enumerate(told):
        room -= len(line.encode()) + 20
        if room < 0:
            flash(f"… and {len(told) - index} more.")
            break
        flash(line)


def go_to(target: Page, told: Sequence[str], **values: Any) -> Response:
    tell(told)
    return redirect(_address(target, values), 303)


def _address(target: Page, values: dict[str, Any]) -> str:
    query = {
        key: request.args[key] for key in ("dsu", "day", "side", "overlay") if key in request.args
    }
    return url_for(f".{target.__name__}", **{**query, **values})


def zipped(name: str, files: Iterable[tuple[str, bytes]]) -> Response:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, content in files:
            archive.writestr(path, content)
    return download(name, packed.getvalue())


def show_picture(name: str, content: bytes) -> Response:
    """Only for one that we have drawn or re-encoded."""
    return send_file(io.BytesIO(content), download_name=name)


def download(name: str, content: bytes, mimetype: str | None = None) -> Response:
    """Our own PDFs open in the browser. All else, uploads above all, is only ever saved."""
    name = "".join(letter for letter in name if letter.isprintable()) or "file"
    inline = mimetype is None and name.endswith(".pdf")
    return send_file(io.BytesIO(content), mimetype, not inline, name)
