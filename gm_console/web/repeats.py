"""A request that is sent twice is done once, and gets its first answer again.

A form's key comes from the `form` macro, and a program's from the header `Idempotency-Key`.
A request with no key is done each time. So is one that has the last one's key but says something
else: its sender went back and changed it.
"""

import hashlib
import logging
from contextlib import ExitStack, suppress
from pathlib import Path

import msgspec
from flask import Flask, Response, current_app, g, request, session

from gm_console.store.home import writes_so_far
from gm_console.store.request_files import RequestFiles
from gm_console.store.snapshots import digest_of
from gm_console.web.access import home, link_holder, sent_token

KEY, HEADER = "_key", "Idempotency-Key"
_AGAIN = "You sent this twice. It was done only once."
_FLASHES = "_flashes"
_LARGEST_ANSWER = 20 * 2**20
_log = logging.getLogger(__name__)


class Answer(msgspec.Struct):
    """`request` is the digest of what was sent; `seen` is what its sender knew afterwards."""

    request: str
    status: int
    headers: list[tuple[str, str]]
    body: bytes
    told: list[tuple[str, str]]
    seen: list[str]


def install(app: Flask) -> None:
    """This comes before admission, as the first request may have killed the sender's link."""
    app.extensions["requests"] = RequestFiles(app.extensions["konrad"].folder)
    app.before_request(_answer_a_repeat)
    app.after_request(_remember)
    app.teardown_request(_end_turn)


def request_files() -> RequestFiles:
    found: RequestFiles = current_app.extensions["requests"]
    return found


def request_key() -> str:
    if request.method != "POST":
        return ""
    in_form = request.blueprint != "api"
    return request.form.get(KEY, "") if in_form else request.headers.get(HEADER, "")


def seen_since() -> list[str]:
    """What the sender has learnt by sending this same form before."""
    return g.last_answer.seen if g.get("last_answer") else []


def was_done(path: str, key: str) -> bool:
    """Whether the sender's form with this key was acted on. One still under way is waited for."""
    if not link_holder():
        return False
    with request_files().turn(sent_token(), path):
        return request_files().path("answer", sent_token(), path, key).exists()


def _answer_a_repeat() -> Response | None:
    if not (request_key() and sent_token()):
        return None
    # A dead link may only collect an answer, and strangers leave no file behind.
    if not (link_holder() or _answer_file().exists() or _turn_file().exists()):
        return None
    g.turn = ExitStack()
    g.turn.enter_context(request_files().turn(sent_token(), request.path))
    g.request_digest, g.writes_before, g.last_answer = _digest(), writes_so_far(), _last_answer()
    last: Answer | None = g.last_answer
    if last is None or last.request != g.request_digest:
        return None
    del g.request_digest
    if 300 <= last.status < 400 and request.accept_mimetypes.best != "application/json":
        session[_FLASHES] = [*last.told, ("message", _AGAIN)]
    return Response(last.body, last.status, last.headers)


def _remember(response: Response) -> Response:
    """A check, or a refusal that stored nothing, is simply judged again."""
    if "request_digest" not in g:
        return response
    answer: Response = g.get("answer_again", response)
    is_done = writes_so_far() > g.writes_before or 300 <= response.status_code < 400
    if is_done and (answer.content_length or 0) <= _LARGEST_ANSWER:
        answer.direct_passthrough = False
        kept = Answer(
            *(g.request_digest, answer.status_code, answer.headers.to_wsgi_list()),
            *(answer.get_data(), session.get(_FLASHES, []), g.get("seen_after", [])),
        )
        try:
            _answer_file().write_bytes(msgspec.msgpack.encode(kept))
        except OSError as error:
            _log.warning("An answer could not be kept in %s: %s", home().folder, error)
    return response


def _end_turn(error: BaseException | None) -> None:
    if turn := g.pop("turn", None):
        turn.close()


def _answer_file() -> Path:
    return request_files().path("answer", sent_token(), request.path, request_key())


def _turn_file() -> Path:
    return request_files().path("lock", sent_token(), request.path)


def _last_answer() -> Answer | None:
    with suppress(FileNotFoundError, msgspec.DecodeError):
        return msgspec.msgpack.decode(_answer_file().read_bytes(), type=Answer)
    return None


def _digest() -> str:
    # A multipart body's boundary differs from one sending to the next.
    is_raw = request.blueprint == "api" and request.mimetype != "multipart/form-data"
    parts: list[object] = [request.query_string, request.get_data() if is_raw else b""]
    parts += (field for field in request.form.items(multi=True) if field[0] != "csrf_token")
    for name, file in request.files.items(multi=True):
        content = hashlib.sha256()
        while chunk := file.stream.read(2**20):
            content.update(chunk)
        file.stream.seek(0)
        parts.append((name, file.filename, content.hexdigest()))
    return digest_of(*parts)
