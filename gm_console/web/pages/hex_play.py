"""Playing a hex game on its map, and replaying its turns.

Each page works by links and forms. Its script asks for the same things as JSON, and redraws.
"""

from typing import Annotated, Any
from urllib.parse import unquote

import msgspec
from flask import g, jsonify, make_response, render_template, request, url_for
from markupsafe import Markup
from werkzeug import Response

from campaign.kernel.refusal import refuse
from gm_console.desk.core.actors import OAC
from gm_console.desk.hex import orders, undo, views
from gm_console.desk.hex.game import seen_mark
from gm_console.desk.hex.orders import PLAYERS
from gm_console.desk.hex.views import WATCHERS
from gm_console.web import fields
from gm_console.web.battle_board import panel as battle_panel
from gm_console.web.battle_board import selection as battle_selection
from gm_console.web.battle_board.marks import ground_marks
from gm_console.web.battle_board.marks import marks as battle_marks
from gm_console.web.hex_board.marks import Mark, marks
from gm_console.web.hex_board.news import News
from gm_console.web.hex_board.panel import panel_parts, wording
from gm_console.web.hex_board.reference import Reference
from gm_console.web.hex_board.selection import glance, select
from gm_console.web.repeats import was_done
from gm_console.web.routing import action, desk, page, wants_json
from gm_console.web.templating import drawn
from gm_console.web.text_links import with_rule_links
from reports.hexes.web_map import (
    ground_svg,
    hexes_json,
    layers_svg,
    legend_svg,
    pieces_svg,
)
from scenarios.europa.commands import Answer, Command, EndPhase, EndTurn, Instruct
from scenarios.europa.view import HexView

_ORDER: Any = Command | Annotated[list[Command], msgspec.Meta(min_length=1, max_length=200)]


@page("/hex", *WATCHERS, in_battle=True)
def board() -> Response:
    """The script of a waiting page asks with `unless`, the position that it already shows."""
    if "unless" in request.args and request.args["unless"] == views.position(*desk()):
        return Response(status=204)
    found, was_taken = views.board(*desk()), _fate_of_lost_order()
    if found.view.scenario.is_by_companies:
        return _full_battle(found, was_taken)
    news = News.of(found.news)
    is_answer = "scene" in g or was_taken
    if is_answer:
        # The place stays in view with nothing picked, so the next click picks anew.
        scene = news.last_place if g.get("scene", True) else ""
        chosen = glance(found.view, found.seen, scene, request.args.get("overlay", ""))
    else:
        chosen = select(found.view, found.seen, request.args)
    panel = {"board": found, "s": chosen, "news": news, "was_taken": was_taken}
    panel["is_old_news"] = bool(chosen.picked) and not is_answer
    tints = marks(chosen, news)
    return _show(found.view, found.seen, tints, "hex_panel.html", **panel, **panel_parts(chosen))


def _full_battle(found: views.HexPage, was_taken: bool | None) -> Response:
    view, news = found.view, battle_panel.news_of(found.view, found.news)
    chosen = battle_selection.blank_for(
        view, found.closed, found.takes_orders and not found.waits_for
    )
    if "scene" in g or was_taken:
        # An enemy that is being fought stays in view, for the next order against it.
        at = request.args.get("at", "")
        is_fought = g.get("scene", True) and view.game.holder(at) not in (None, view.turn.side)
        chosen = battle_selection.glance(chosen, at if is_fought else "")
    else:
        chosen = battle_selection.select(chosen, request.args)
        # Old news would take the room of the orders.
        news = News([], news.whole) if chosen.at or chosen.picked else news
    panel = {"board": found, "s": chosen, "news": news, "was_taken": was_taken}
    panel |= battle_panel.panel_parts(chosen)
    return _show(view, found.seen, battle_marks(chosen, news), "full_battle_panel.html", **panel)


@page("/hex/replay", *WATCHERS, in_battle=True)
def replay() -> Response:
    found = views.replay(*desk(), fields.number("turn"), fields.number("moment") or 0)
    land = found.view.scenario.map.terrain_at
    scenes = [Mark(event.place, "chosen") for event in found.view.events if event.place in land]
    if found.view.scenario.is_by_companies:
        scenes = [*ground_marks(found.view), *scenes]
    return _show(found.view, seen_mark(found.view), scenes, "hex_replay.html", replay=found)


# These two say which position they saw to the desk itself, in the field `seen`.
@action("/hex/order", *PLAYERS, back=board, in_battle=True, sees=(), redraws=True)
def give_hex_order() -> list[str]:
    commands = _order()
    orders.give_order(*desk(), commands, _seen(), fields.text("side"))
    g.scene = not isinstance(commands[-1], EndPhase | EndTurn | Instruct)
    return []


@action("/hex/take-back", *PLAYERS, back=board, in_battle=True, sees=(), redraws=True)
def take_back() -> list[str]:
    undo.take_back(*desk(), _seen())
    g.scene, g.taken_back = False, True
    return []


@action("/hex/leave", OAC, back=board, in_battle=True, sees=(), redraws=True)
def leave_to_computer() -> list[str]:
    orders.leave_to_computer(*desk())
    return []


def _seen() -> str:
    return fields.text("seen")


def _order() -> list[Command]:
    """One command, or several that are given as one."""
    if fields.ticked("answering"):
        return [Answer(tuple(request.form.getlist("pick")))]
    try:
        sent: Command | list[Command] = msgspec.json.decode(fields.text("order"), type=_ORDER)
    except (msgspec.DecodeError, RecursionError) as error:
        raise refuse(f"That is not an order ({error})", fix="Open the page again") from None
    return sent if isinstance(sent, list) else [sent]


def _fate_of_lost_order() -> bool | None:
    """After a lost connection, the script names the key of the form that got no answer."""
    if not (key := request.args.get("sent")):
        return None
    paths = (url_for(f".{act.__name__}") for act in (give_hex_order, take_back))
    return any(was_done(unquote(path).removeprefix(request.script_root), key) for path in paths)


def _show(view: HexView, position: str, tints: list[Mark], panel: str, **context: Any) -> Response:
    context |= {"view": view, **wording(view)}
    plain = [{key: value for key, value in mark._asdict().items() if value} for mark in tints]
    if wants_json():
        drawn_panel = with_rule_links(render_template(panel, in_place=True, **context))
        pieces = None if request.headers.get("Drawn-Position") == position else pieces_svg(view)
        return jsonify(panel=drawn_panel, position=position, pieces=pieces, marks=plain)
    ground = ground_svg(view.scenario) + layers_svg(view)
    context |= {"position": position, "hexes": hexes_json(view.scenario)}
    context |= {"legend": drawn(legend_svg)(view.scenario, 2), "charts": Reference(view.scenario)}
    own = (piece.hex for piece in view.units.values() if view.audience == piece.side)
    context["focus"] = sorted(filter(None, set(own))) or sorted(view.stacks)
    return make_response(
        render_template("hex.html", panel=panel, ground=Markup(ground), marks=plain, **context)
    )
