import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tests.console import ATTACK, DEFEND, SMALL, Console
from tests.web import Site


@pytest.fixture
def console(tmp_path):
    return Console(tmp_path)


@pytest.fixture
def mustered(console):
    console("new", console.file("small.toml", SMALL))
    console("seat", "Ann", "--dsu", "Wiking", "--email", "ann@example.org")
    console("seat", "Di", "--dsu", "Guards", "--handle", "di45")
    return console


@pytest.fixture
def opened(mustered):
    """Day 4's orders are open, in clear weather, with 4 Axis air strikes."""
    mustered("advance", "--roll", "weather=1", "--roll", "air axis=3")
    return mustered


@pytest.fixture
def fighting(opened):
    """Wiking attacks Guards at C2."""
    opened.orders(ATTACK + DEFEND)
    opened("advance")
    return opened


@pytest.fixture
def site(mustered):
    """Name it before `opened` or `fighting` or after: it serves whatever the home then holds."""
    mustered("seat", "Bo", "--side", "axis", "--email", "bo@example.org")
    served = Site(mustered)
    yield served
    served.home.close()


@pytest.fixture
def chat():
    class Hook(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            server.posts.append((self.headers["User-Agent"], body))
            self.send_response(server.status)
            self.send_header("Retry-After", server.retry_after)
            self.end_headers()

    server = HTTPServer(("127.0.0.1", 0), Hook)
    server.posts, server.status, server.retry_after = [], 204, ""
    server.base = f"http://127.0.0.1:{server.server_port}"
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    yield server
    server.shutdown()
    server.server_close()
