"""Driving the console through Flask's test client, on a clock that the test moves."""

import html
import io
import re
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

from itsdangerous import URLSafeTimedSerializer
from jinja2 import BytecodeCache

from gm_console.clock.tick import tick
from gm_console.desk.clock_work import DOWNTIME
from gm_console.desk.home import open_home
from gm_console.web.app import create_app


class CompiledTemplates(BytecodeCache):
    """Each test makes an application of its own, and would spend most of its time compiling."""

    def __init__(self):
        self.kept = {}

    def load_bytecode(self, bucket):
        bucket.code = self.kept.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self.kept[bucket.key, bucket.checksum] = bucket.code


COMPILED = CompiledTemplates()


class Site:
    def __init__(self, console):
        self.console = console
        self.time = datetime(2027, 3, 26, 12, tzinfo=UTC)
        self.home = open_home(console.home, now=lambda: self.time)
        self.app = create_app(self.home)
        self.app.testing = True
        self.app.jinja_env.bytecode_cache = COMPILED

    def link(self, whose):
        links = self.console.json("links")
        return links.get(whose) or links["seats"].get(whose) or links["reserves"][whose]

    def __call__(self, whose):
        return Visitor(self.app, self.link(whose))

    def run_for(self, **span):
        """Lets time pass with the console up."""
        end = self.time + timedelta(**span)
        while self.time < end:
            self.time = min(end, self.time + DOWNTIME)
            tick(self.home)


class Visitor:
    def __init__(self, app, link):
        self.client = app.test_client()
        self.token = link.rpartition("/")[2]
        front = self.client.get(urlsplit(link).path, follow_redirects=True).request.path
        self.root = re.match(r"/c/[^/]+/[^/]+/", front)[0]
        with self.client.session_transaction() as session:
            session["csrf_token"] = "a test"
        self.csrf = URLSafeTimedSerializer(app.secret_key, salt="wtf-csrf-token").dumps("a test")

    def get(self, path=""):
        return self.client.get(self.root + path)

    def text(self, path=""):
        response = self.get(path)
        assert response.status_code == 200, words(response)
        return words(response)

    def post(self, path, data=None, /, **more):
        fields = {"csrf_token": self.csrf, "_form": self.root + path.partition("?")[0]}
        return self.client.post(
            self.root + path, data=fields | (data or {}) | more, follow_redirects=True
        )

    def do(self, path, data=None, /, **more):
        response = self.post(path, data, **more)
        assert response.status_code == 200, words(response)
        return words(response)

    def api(self, method, path, **more):
        headers = {"Authorization": f"Bearer {self.token}"}
        return self.client.open(f"/api/v1/{path}", method=method, headers=headers, **more)


def words(response):
    text = re.sub(r'<a class="(?:to-rule|to-sector)"[^>]*>(.*?)</a>', r"\1", response.text)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", text)).split())


def upload(name, content):
    return io.BytesIO(content.encode() if isinstance(content, str) else content), name
