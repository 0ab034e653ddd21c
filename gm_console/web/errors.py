"""Turning a refusal or a failure into a page, or into JSON for the API."""

from flask import Flask, g, jsonify, make_response, render_template, request
from flask_wtf.csrf import CSRFError
from werkzeug import Response
from werkzeug.exceptions import HTTPException

from campaign.kernel.refusal import Refusal
from gm_console.desk.core.actors import Forbidden, Missing, Stale
from gm_console.store.errors import Trouble

_STATUS = {Forbidden: 403, Missing: 404, Stale: 409, Trouble: 503}
_WORDS = {
    404: "There is no such page.",
    405: "That address only takes a form. Go back, and use the page's own button.",
    500: "Konrad met a fault of its own. Nothing is ever half stored; please tell the GM.",
}


def install(app: Flask) -> None:
    app.register_error_handler(Refusal, _refused)
    app.register_error_handler(HTTPException, _failed)


def status_of(refusal: Refusal) -> int:
    return next((code for kind, code in _STATUS.items() if isinstance(refusal, kind)), 422)


def _refused(refusal: Refusal) -> Response:
    return _answer(status_of(refusal), [str(fault) for fault in refusal.faults])


def _failed(error: HTTPException) -> Response:
    code = error.code or 500
    words = _WORDS.get(code, error.description or error.name)
    if isinstance(error, CSRFError):
        words = (
            "This form is not from a page that is open here. Open the page again, and resend it."
        )
    response = _answer(code, [words])
    response.headers.extend((k, v) for k, v in error.get_headers() if k != "Content-Type")
    return response


def _answer(code: int, faults: list[str]) -> Response:
    if request.path.startswith("/api/"):
        return make_response(jsonify(errors=faults), code)
    g.faults, g.show_sent = faults, code != 413
    return make_response(render_template("error.html"), code)
