"""Pages and papers that anyone may ask for are drawn once, and kept until the game moves."""

from collections.abc import Hashable
from functools import wraps
from threading import Lock
from typing import Any, NamedTuple

from cachetools import TTLCache
from flask import Flask, current_app, make_response, request, session
from flask.typing import ResponseReturnValue

from campaign.kernel.events import PUBLIC
from gm_console.desk.views.public_version import public_version
from gm_console.store.home import Home
from gm_console.web.routing import Page, actor, desk

_MOST_BYTES = 32_000_000
# A page says how long is left until the deadline, to the minute.
_SECONDS = 60
_LOCK = Lock()


class _Kept(NamedTuple):
    content: bytes
    headers: list[tuple[str, str]]


def install(app: Flask, home: Home) -> None:
    cache: TTLCache[Hashable, _Kept] = TTLCache(
        _MOST_BYTES, _SECONDS, lambda: home.now().timestamp(), lambda kept: len(kept.content)
    )
    app.extensions["public_cache"] = cache


def kept_for_public(show: Page) -> Page:
    """For a page with no POST form on it. Anyone but the public gets it drawn afresh."""

    @wraps(show)
    def view(**values: Any) -> ResponseReturnValue:
        # A waiting message is one browser's own, and would be drawn into the page.
        if actor().role != PUBLIC or request.method != "GET" or session.get("_flashes"):
            return show(**values)
        cache, key = current_app.extensions["public_cache"], (request.url, public_version(*desk()))
        with _LOCK:
            kept = cache.get(key)
        if kept:
            return kept.content, kept.headers
        response = make_response(show(**values))
        response.direct_passthrough = False
        if response.status_code == 200 and len(content := response.get_data()) <= _MOST_BYTES:
            with _LOCK:
                cache[key] = _Kept(content, list(response.headers))
        return response

    return view
