"""Posting to Discord or Slack."""

import json
import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from http.client import HTTPException
from importlib.metadata import version
from urllib.parse import urlsplit

from gm_console.clock.failures import Failure, quoted, unreachable
from gm_console.clock.network import web_connection

_SECONDS = 60
_DISCORD_LIMIT = 2000
_TRY_LATER = (408, 425, 429)


def post_webhook(address: str, text: str) -> None:
    """Neither service may read the text as a mention of everyone."""
    parts = urlsplit(address)
    if (parts.hostname or "").endswith("slack.com") or "/services/" in parts.path:
        escaped = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        body: dict[str, object] = {"text": escaped, "mrkdwn": False}
    else:
        body = {"content": text[:_DISCORD_LIMIT], "allowed_mentions": {"parse": []}}
    # The path is the webhook's secret, so no message holds it.
    whom = f"The chat service {parts.hostname}"
    # Discord asks for this shape. Konrad has no site, which is what `.invalid` says.
    agent = f"DiscordBot (https://konrad.invalid, {version('konrad-gm')})"
    headers = {"Content-Type": "application/json", "User-Agent": agent}
    try:
        with web_connection(parts, _SECONDS) as connection:
            path = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
            connection.request("POST", path, json.dumps(body), headers)
            answer = connection.getresponse()
            if answer.status < 300:
                return
            said = answer.read(200).decode(errors="replace")
    except (OSError, HTTPException, ValueError) as error:
        raise unreachable(whom, error) from error
    reason = quoted(f"{answer.status} {answer.reason} {'' if '<' in said else said}")
    if answer.status >= 500 or answer.status in _TRY_LATER:
        wait = _retry_after(answer.getheader("Retry-After", ""))
        raise Failure(f"{whom} asks for another try later: {reason}", wait=wait)
    # A redirect is never followed, so it lasts too.
    fix = "The webhook may have been deleted. Make a new one, and put its address in the settings"
    raise Failure(f"{whom} refused the post: {reason}", fix, lasting=True)


def _retry_after(header: str) -> timedelta | datetime | None:
    if re.fullmatch(r"[0-9]{1,8}(\.[0-9]+)?", header.strip()):
        return timedelta(seconds=float(header))
    with suppress(ValueError):
        moment = parsedate_to_datetime(header)
        return moment.replace(tzinfo=moment.tzinfo or UTC)
    return None
