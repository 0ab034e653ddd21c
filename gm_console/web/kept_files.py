"""A form that comes back, checked or refused, keeps its files: no page can fill a file field in.

The page offers each as a ticked box. Sent again, it is in `request.files` like any other.
"""

import secrets
from contextlib import suppress
from typing import NamedTuple

from flask import g, request
from werkzeug.datastructures import FileStorage, ImmutableMultiDict

from campaign.kernel.refusal import refuse
from gm_console.web.access import link_holder, sent_token
from gm_console.web.repeats import request_files, request_key
from gm_console.web.throttle import MOST_REQUEST_BYTES

KEPT = "_kept"


class KeptFile(NamedTuple):
    """`ticket` is the value of the form's `_kept` field."""

    field: str
    name: str
    ticket: str


def put_back() -> None:
    """Files that are newly chosen take the place of those that were kept for their field."""
    files = [(field, file) for field, file in request.files.items(multi=True) if file.filename]
    chosen, lost = {field for field, _ in files}, []
    for ticket in request.form.getlist(KEPT):
        field, _, name = ticket.partition("/")[2].partition("/")
        if field not in chosen:
            try:
                stream = request_files().path("file", sent_token(), ticket).open("rb")
            except FileNotFoundError:
                lost.append(name)
            else:
                files.append((field, FileStorage(stream, name)))
                g.setdefault("kept", []).append(KeptFile(field, name, ticket))
    # The request closes them when it ends.
    request.files = ImmutableMultiDict(files)
    if lost:
        raise refuse("This file is no longer kept", place=lost[0], fix="Choose it again")


def kept_files() -> list[KeptFile]:
    """Keeps this request's files for the page that answers it."""
    if "all_kept" not in g:
        earlier: list[KeptFile] = g.get("kept", [])
        g.all_kept, fields = list(earlier), {each.field for each in earlier}
        for field, file in request.files.items(multi=True) if _may_keep() else ():
            if file.filename and field not in fields:
                name = file.filename.replace("\\", "/").rpartition("/")[2][-200:]
                name = "".join(filter(str.isprintable, name))
                ticket = f"{secrets.token_hex(8)}/{field}/{name}"
                file.stream.seek(0)
                # With no room on the disk, the page simply asks for the file again.
                with suppress(OSError):
                    file.save(request_files().path("file", sent_token(), ticket))
                    g.all_kept.append(KeptFile(field, name, ticket))
    found: list[KeptFile] = g.all_kept
    return found


def _may_keep() -> bool:
    is_small = (request.content_length or 0) <= MOST_REQUEST_BYTES
    return bool(request_key() and link_holder() and is_small)
