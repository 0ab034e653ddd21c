"""How far a browser has read each room. A cookie remembers it, so looking changes no game."""

from urllib.parse import parse_qsl, urlencode

from flask import request, url_for
from werkzeug import Response

from gm_console.web.access import set_own_cookie

_COOKIE = "read"


def read_marks() -> dict[str, str]:
    """By side, the key of the newest post that was shown."""
    return dict(parse_qsl(request.cookies.get(_COOKIE, "")))


def mark_read(response: Response, side: str, key: str) -> None:
    set_own_cookie(response, _COOKIE, urlencode(read_marks() | {side: key}), url_for("desk.front"))
