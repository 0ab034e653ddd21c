"""A refused form keeps its passwords. They stay in memory, and the page holds only a ticket."""

import secrets
import threading

from cachetools import TTLCache
from flask import request

from campaign.kernel.refusal import refuse
from gm_console.web.access import sent_token

_kept = TTLCache[tuple[str, str], str](maxsize=1000, ttl=6 * 3600)
_lock = threading.Lock()


def typed_passwords(*names: str) -> dict[str, str]:
    """Those that were typed now, or before the form came back. An empty field changes nothing."""
    for name in names:
        if request.form.get(_ticket_field(name)) and not _password(name):
            raise refuse("The password that you typed is no longer kept", fix="Type it again")
    return {name: password for name in names if (password := _password(name))}


def keep_password(name: str) -> tuple[str, str] | None:
    """The name and the value of the hidden field that brings it back."""
    if not (password := _password(name)):
        return None
    ticket = secrets.token_urlsafe(16)
    with _lock:
        _kept[sent_token(), ticket] = password
    return _ticket_field(name), ticket


def _password(name: str) -> str:
    with _lock:
        kept = _kept.get((sent_token(), request.form.get(_ticket_field(name), "")), "")
    return request.form.get(name) or kept


def _ticket_field(name: str) -> str:
    return f"_kept_{name}"
