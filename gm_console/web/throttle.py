"""Limits on how often and how much anyone may send. All lie well above real use."""

import time
from ipaddress import ip_address

from flask import Flask, current_app, request
from limits import RateLimitItem, RateLimitItemPerHour, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from werkzeug.exceptions import RequestEntityTooLarge, TooManyRequests

from campaign.kernel.events import GM
from gm_console.desk.core.actors import HOST, Actor
from gm_console.store.restore_proof import link_mark
from gm_console.web.access import link_holder, sent_token

MEGABYTE = 1024 * 1024
MOST_REQUEST_BYTES = 50 * MEGABYTE
MOST_BYTES_WITHOUT_LINK = MEGABYTE
MOST_BACKUP_GB = 4
MOST_BACKUP_BYTES = MOST_BACKUP_GB * 1024 * MEGABYTE

WITH_LINK = RateLimitItemPerMinute(1200, namespace="link")
WITHOUT_LINK = RateLimitItemPerMinute(600, namespace="address")
# Drawing a PDF or judging a form costs a hundred times what a page does.
WORK_WITHOUT_LINK = RateLimitItemPerMinute(60, namespace="work")
# Uploads are kept for good, so without this one player could fill the disk.
UPLOADED = RateLimitItemPerHour(200 * MEGABYTE, namespace="bytes")


def install(app: Flask) -> None:
    """Call it before anything is installed that reads a request's body."""
    app.extensions["throttle"] = FixedWindowRateLimiter(MemoryStorage())
    app.config["MAX_CONTENT_LENGTH"] = MOST_REQUEST_BYTES
    app.before_request(_throttle)


def may_send_a_backup(holder: Actor | None, path: str) -> bool:
    return holder is not None and holder.role in (GM, HOST) and path.endswith("/backups/upload")


def _throttle() -> None:
    if request.endpoint == "static":
        return
    size, is_linked = request.content_length or 0, link_holder() is not None
    is_backup = may_send_a_backup(link_holder(), request.path)
    if is_linked:
        sender = link_mark(sent_token())
        _spend(WITH_LINK, sender)
        if is_backup:
            request.max_content_length = MOST_BACKUP_BYTES
    else:
        sender, request.max_content_length = _address(), MOST_BYTES_WITHOUT_LINK
        _spend(WITHOUT_LINK, sender)
        if request.method == "POST" or "." in request.path.rpartition("/")[2]:
            _spend(WORK_WITHOUT_LINK, sender)
    if size > (request.max_content_length or 0):
        most = f"{(request.max_content_length or 0) // MEGABYTE:,} MB"
        fix = "Send fewer or smaller files" if is_linked else "Open your private link to send more"
        raise RequestEntityTooLarge(f"That is too large: the limit is {most}. {fix}.")
    # Orders are small, and get through whatever has been uploaded. A backup is not kept.
    if size > MEGABYTE // 10 and not is_backup:
        _spend(UPLOADED, sender, size)


def _spend(allowance: RateLimitItem, sender: str, cost: int = 1) -> None:
    limiter: FixedWindowRateLimiter = current_app.extensions["throttle"]
    if not (
        limiter.test(allowance, sender, cost=cost) and limiter.hit(allowance, sender, cost=cost)
    ):
        wait = max(1, round(limiter.get_window_stats(allowance, sender).reset_time - time.time()))
        span = f"{wait} seconds" if wait < 120 else f"{-(-wait // 60)} minutes"
        words = f"Too much has come from you in a short time, so this was not taken. Wait {span}."
        raise TooManyRequests(words, retry_after=wait)


def _address() -> str:
    """A proxy on this machine or its network names the visitor; the last entry is its own word."""
    peer = request.remote_addr or ""
    forwarded = request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip()
    try:
        return str(ip_address(forwarded)) if ip_address(peer).is_private else peer
    except ValueError:
        return peer
