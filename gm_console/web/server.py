"""Serving the console on waitress, with the clock beside it."""

import ctypes
import gc
import logging
import platform
import signal
import socket
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from copy import copy
from typing import Any

from filelock import FileLock, Timeout
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import BaseWSGIServer, create_server
from werkzeug.http import parse_cookie

from campaign.kernel.refusal import Fault, Refusal
from gm_console.clock.scheduler import running_clock
from gm_console.desk.core.links import holder_of, note_address
from gm_console.store.home import Home
from gm_console.web.access import COOKIE
from gm_console.web.app import create_app
from gm_console.web.throttle import MOST_BACKUP_BYTES, MOST_REQUEST_BYTES, may_send_a_backup

# Writers take turns anyway, so more threads only make their waits less fair.
_THREADS = 4
_M_MMAP_THRESHOLD, _LARGE_BYTES = -3, 4 * 2**20


class CannotListen(Refusal):
    """The port is taken, or the host is not this computer."""


@contextmanager
def listening(
    home: Home, host: str, port: int, own_browser: bool = False
) -> Iterator[tuple[str, Callable[[], None]]]:
    """Gives the console's address, and the function that serves until the process is stopped.

    With `own_browser`, a browser on this computer comes in by plain HTTP, past any proxy.
    """
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    _give_back_large_blocks()
    app, bound = create_app(home), _bind(host, port)
    # What is loaded by now stays for good, and searching it for garbage would hold up a click.
    gc.freeze()
    sockets: dict[int, Any] = {}
    server = create_server(
        app,
        map=sockets,
        sockets=bound,
        threads=_THREADS,
        connection_limit=500,
        # Above the app's own limit, so that an oversized upload gets a proper page.
        max_request_body_size=4 * MOST_REQUEST_BYTES,
        # They are read only to keep to HTTPS, and to tell visitors apart for limits.
        clear_untrusted_proxy_headers=False,
        ident="Konrad",
    )
    for listener in (each for each in sockets.values() if isinstance(each, BaseWSGIServer)):
        listener.channel_class = _channel_for(home)
    shown = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
    address = note_address(home, f"http://{shown}:{bound[0].getsockname()[1]}")
    app.config["ALWAYS_HTTPS"] = address.startswith("https://") and not own_browser
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with ExitStack() as running:
        with suppress(Timeout):
            running.enter_context(_console_lock(home))
        running.enter_context(running_clock(home))
        running.callback(server.close)
        yield address, server.run


def is_running(home: Home) -> bool:
    """Whether a console on this computer serves the home."""
    with suppress(Timeout), _console_lock(home):
        return False
    return True


def _give_back_large_blocks() -> None:
    """Left to itself, glibc keeps the memory of a few saved games for each thread, for good."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, _LARGE_BYTES)


def _console_lock(home: Home) -> FileLock:
    return FileLock(home.folder / "console.lock", timeout=0)


def _bind(host: str, port: int) -> list[socket.socket]:
    """Waitress would bind with SO_REUSEADDR, which on Windows takes a port that is in use."""
    try:
        name = None if host == "*" else host.strip("[]")
        found = socket.getaddrinfo(name, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
        families = {place[:2]: family for family, *_, place in found}
        return [socket.create_server(place, family=family) for place, family in families.items()]
    except (OSError, ValueError) as error:
        fix = "Is it running already? Otherwise choose another --port or --host"
        text = f"Konrad cannot listen on {host}:{port} ({error})"
        raise CannotListen(Fault(text, fix=fix)) from None


def _channel_for(home: Home) -> type[HTTPChannel]:
    """Waitress stores a whole body before the app sees it, and has one limit for everyone. So
    whoever may send a backup is told from strangers here, as soon as the headers are in."""

    class Parser(HTTPRequestParser):
        path: str  # set by `parse_header`, but missing from waitress's stubs

        def parse_header(self, header_plus: bytes) -> None:
            super().parse_header(header_plus)
            if self.content_length >= self.adj.max_request_body_size:
                token = parse_cookie(self.headers.get("COOKIE")).get(COOKIE, "")
                with suppress(Refusal):
                    if may_send_a_backup(holder_of(home, token), self.path):
                        self.adj = copy(self.adj)
                        self.adj.max_request_body_size = 2 * MOST_BACKUP_BYTES

    class Channel(HTTPChannel):
        parser_class = Parser

    return Channel
