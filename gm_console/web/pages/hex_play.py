"""Playing a hex game on its map, and replaying its turns.

Each page works by links and forms. Its script asks for the same things as JSON, and redraws.
"""

from typing import Any

import msgspec
from flask import g, jsonify, make_response, render_template, request
from markupsafe import Markup
from werkzeug import Response
from werkzeug.datastructures import MultiDict

from campaign.kernel.refusal import refuse
from gm_console.desk.core.actors import OAC
from gm_console.desk.hex import orders, undo, views
from gm_console.desk.hex.game import seen_mark
from gm_console.desk.hex.orders import PLAYERS
from gm_console.desk.hex.views import WATCHERS
from gm_console.web import fields
from gm_console.web.hex_board import Mark, marks, order_text, overlays, select
from gm_console.web.routing import action, desk, page, wants_json
from gm_console.web.templating import drawn
from reports.hexes.web_map import (
    counter_svg,
    ground_svg,
    hexes_json,
    layers_svg,
    legend_svg,
    pieces_svg,
)
from scenarios.europa.commands import Answer, Command, Instruct
from scenarios.europa.rules.odds import RESULT_WORDS
from scenarios.europa.titles import OPTIONS
from scenarios.europa.view import HexView


@page("/hex", *WATCHERS, in_battle=True)
def board() -> Response:
    found = views.board(*desk())
    # After an order the hex stays in view, with nothing picked, so the next click picks anew.
    acted = request.method == "POST" and not g.get("faults")
    asked = MultiDict({**request.args.to_dict(), "unit": "", "aim": ""}) if acted else request.args
    chosen = select(found.view, found.seen, asked)
    return _show(found.view, found.seen, marks(chosen), "hex_panel.html", board=found, s=chosen)


@page("/hex/replay", *WATCHERS, in_battle=True)
def replay() -> Response:
    found = views.replay(*desk(), fields.number("turn"), fields.number("moment") or 0)
    land = found.view.scenario.map.terrain_at
    scenes = [Mark(event.place, "chosen") for event in found.view.events if event.place in land]
    return _show(found.view, seen_mark(found.view), scenes, "hex_replay.html", replay=found)


# These two say which position they saw to the desk itself, in the field `seen`.
@action("/hex/order", *PLAYERS, back=board, in_battle=True, sees=(), redraws=True)
def give_hex_order() -> list[str]:
    orders.give_order(*desk(), [_order()], _seen(), fields.text("side"))
    return []


@action("/hex/take-back", *PLAYERS, back=board, in_battle=True, sees=(), redraws=True)
def take_back() -> list[str]:
    undo.take_back(*desk(), _seen())
    return []


@action("/hex/leave", OAC, back=board, in_battle=True, sees=(), redraws=True)
def leave_to_computer() -> list[str]:
    orders.leave_to_computer(*desk())
    return []


def _seen() -> str:
    return fields.text("seen")


def _order() -> Command:
    if fields.ticked("answering"):
        return Answer(tuple(request.form.getlist("pick")))
    try:
        command: Command = msgspec.json.decode(fields.text("order"), type=Command)
    except (msgspec.DecodeError, RecursionError) as error:
        raise refuse(f"That is not an order ({error})", fix="Open the page again") from None
    return command


def _show(view: HexView, position: str, tints: list[Mark], panel: str, **context: Any) -> Response:
    context |= {
        "view": view,
        "counter": drawn(counter_svg),
        "order_text": order_text,
        "options_in": lambda scenario: [OPTIONS[name] for name in scenario.options],
        "Instruct": Instruct,
        "overlays": overlays(view),
        "side_name": view.scenario.terms.side_label,
        "RESULT_WORDS": RESULT_WORDS,
    }
    plain = [{key: value for key, value in mark._asdict().items() if value} for mark in tints]
    if wants_json():
        drawn_panel = render_template(panel, in_place=True, **context)
        pieces = None if request.headers.get("Drawn-Position") == position else pieces_svg(view)
        return jsonify(panel=drawn_panel, position=position, pieces=pieces, marks=plain)
    ground = ground_svg(view.scenario) + layers_svg(view)
    context |= {"position": position, "hexes": hexes_json(view.scenario)}
    legend = drawn(legend_svg)(view.scenario, 2)
    own = (piece.hex for piece in view.units.values() if view.audience == piece.side)
    context["focus"] = sorted(filter(None, set(own))) or sorted(view.stacks)
    return make_response(
        render_template(
            "hex.html", panel=panel, ground=Markup(ground), marks=plain, legend=legend, **context
        )
    )
