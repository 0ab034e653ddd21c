"""The Europa calculator: a form for a fight or a move, and a case file for anything else."""

from typing import Any

import tomlkit
from flask import g, make_response, render_template, request
from msgspec.structs import replace
from werkzeug import Response

from campaign.kernel.refusal import Refusal
from forms.hex_case import read_hex_case
from forms.hex_case_form import MOST_STEPS, MOST_UNITS, in_form_words, read_case_form, rows_used
from forms.hex_scenario.loader import charts_of
from gm_console.desk.core.actors import ANYONE
from gm_console.web import fields
from gm_console.web.errors import status_of
from gm_console.web.routing import action, page
from reports.hexes.mixed_numbers import with_mixed_numbers
from reports.hexes.terrain import spoken
from scenarios.europa.calculator import Calculation, answer
from scenarios.europa.titles import options_for

_RULES = (
    ("core", "Core"),
    ("arctic-thunderbolt", "Arctic Thunderbolt"),
    ("fortress-holland", "Fortress Holland"),
    ("weseruebung", "Weserübung"),
)
_SIZES = (
    ("XX", "Division"),
    ("X", "Brigade"),
    ("III", "Regiment"),
    ("II", "Battalion"),
    ("Cadre", "Cadre"),
    ("XX HQ", "Division HQ"),
)


@page("/calculator", *ANYONE)
def calculator() -> Response:
    """The form is in the address, so that Back works and a question can be passed on."""
    if not (ask := fields.text("ask")):
        return make_response(_page([]))
    try:
        case, document = read_case_form(request.args, request.args.getlist("option"))
        (found,) = answer(case)
    except Refusal as refusal:
        g.faults = [in_form_words(str(fault), ask) for fault in refusal.faults]
        return make_response(_page([]), status_of(refusal))
    steps = [in_form_words(step, ask) for step in found.steps]
    worded = replace(found, question=f"The {case.asks[0].kind}", steps=steps)
    return make_response(_page([worded], tomlkit.dumps(document)))


@action("/calculator", *ANYONE, back=calculator, sees=())
def calculate() -> Response:
    name, content = fields.file_or_text("the case")
    case = read_hex_case(content, name, request.form.getlist("option"))
    return make_response(_page(answer(case)))


def _page(answers: list[Calculation], as_text: str = "") -> str:
    return render_template(
        "calculator.html",
        answers=answers,
        as_text=as_text,
        rows=_rows,
        say=with_mixed_numbers,
        house_rules=options_for("core"),
        choices=_choices(),
    )


def _rows(kind: str) -> range:
    """Those that are filled in, and two more."""
    most = MOST_STEPS if kind == "step" else MOST_UNITS
    return range(1, min(most, max(rows_used(request.args, kind, most), default=1) + 2) + 1)


def _choices() -> dict[str, Any]:
    charts = charts_of("core")
    return {
        "rules": _RULES,
        "sizes": _SIZES,
        "weather": [(name, name.capitalize()) for name in charts.weather],
        "types": sorted(charts.types),
        "terrain": [(n, spoken(n)) for n, kind in sorted(charts.terrain.items()) if kind.mp],
        "hexsides": [(n, spoken(n)) for n, e in sorted(charts.hexsides.items()) if not e.closed],
    }
