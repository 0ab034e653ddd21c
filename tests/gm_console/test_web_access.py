"""Limits, headers, and where tokens must never be."""

import logging
import subprocess
import sys
from datetime import UTC, datetime
from urllib.parse import urlsplit

import pytest
from limits import RateLimitItemPerHour

from gm_console.web import access, throttle
from tests.console import ATTACK
from tests.web import upload

SAVE = "days/4/battles/C2/files"


def lower(monkeypatch, name, amount):
    monkeypatch.setattr(throttle, name, RateLimitItemPerHour(amount, namespace=name))


def test_a_flood_by_one_link_leaves_the_others_alone(site, opened, monkeypatch):
    ann, di = site("Wiking"), site("Guards")
    lower(monkeypatch, "WITH_LINK", 3)
    assert [ann.get().status_code for _ in range(4)] == [200, 200, 200, 429]
    refused = ann.post("forms", text=ATTACK)
    assert (refused.status_code, int(refused.headers["Retry-After"]) > 0) == (429, True)
    assert "Germania: MOB C2" in refused.text, "What was typed is shown, and so not lost"
    assert (ann.api("GET", "status").status_code, di.get().status_code) == (429, 200)


def test_strangers_are_told_apart_by_address_whatever_tokens_they_try(site, monkeypatch):
    ann, client = site("Wiking"), site.app.test_client()
    lower(monkeypatch, "WITHOUT_LINK", 2)
    assert [client.get(f"/l/guess{n}").status_code for n in range(3)] == [403, 403, 429]
    assert ann.get().status_code == 200
    through_proxy = {"X-Forwarded-For": "198.51.100.1, 203.0.113.9"}
    assert client.get("/", headers=through_proxy).status_code == 200
    far = {"REMOTE_ADDR": "8.8.8.8"}
    claimed = ({"X-Forwarded-For": f"203.0.113.{n}"} for n in range(3))
    codes = [client.get("/", headers=each, environ_base=far).status_code for each in claimed]
    assert codes == [200, 200, 429]


def test_strangers_may_ask_for_less_work_than_pages(site, monkeypatch):
    public = site("public")
    lower(monkeypatch, "WORK_WITHOUT_LINK", 1)
    assert [public.post("calculator", text="x").status_code for _ in range(2)] == [422, 429]
    assert public.get().status_code == 200


@pytest.mark.parametrize(("whose", "megabytes"), [("public", 1), ("Wiking", 50)])
def test_a_body_past_the_limit_is_refused_unread(site, whose, megabytes):
    visitor = site(whose)
    declared = {"CONTENT_LENGTH": str(megabytes * throttle.MEGABYTE + 1)}
    response = visitor.client.post(f"{visitor.root}calculator", environ_overrides=declared)
    assert (response.status_code, f"the limit is {megabytes} MB" in response.text) == (413, True)


def test_uploads_are_rationed_but_reports_still_get_through(site, fighting, monkeypatch):
    ann = site("Wiking")
    lower(monkeypatch, "UPLOADED", throttle.MEGABYTE)
    sent = [ann.post(SAVE, file=upload("save.btl", b"x" * 600_000)).status_code for _ in range(2)]
    assert sent == [200, 429]
    assert "Your report is in" in ann.do("days/4/battles/C2/report", outcome="draw")


@pytest.mark.parametrize("name", ["page.html", "picture.svg", "paper.pdf"])
def test_an_upload_is_only_ever_a_download(site, fighting, name):
    gm = site("gm")
    gm.do(SAVE, file=upload(name, "<script>alert(1)</script>"))
    for path in (f"{SAVE}/scenario", "originals/3"):
        served = gm.get(path)
        assert b"alert(1)" in served.data
        assert served.headers["Content-Disposition"].startswith("attachment")
        assert served.mimetype == "application/octet-stream"


@pytest.mark.parametrize("path", ["/", "/nowhere", "/l/guess", "/api/v1/status", "/static/hex.js"])
def test_every_answer_has_the_security_headers(site, path):
    headers = site.app.test_client().get(path, headers={"X-Forwarded-Proto": "https"}).headers
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert (headers["Referrer-Policy"], headers["X-Frame-Options"]) == ("no-referrer", "DENY")
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert "max-age" in headers["Strict-Transport-Security"]


def test_a_failure_is_logged_without_the_token(site, monkeypatch, caplog):
    path = urlsplit(site.link("Wiking")).path

    def fail(home, token):
        raise RuntimeError(f"Lost while looking for {token}")

    monkeypatch.setattr(access, "holder_of", fail)
    site.app.testing = False
    assert site.app.test_client().get(path).status_code == 500
    logging.getLogger("waitress").error("Exception while serving %s", path)
    assert ("Lost while looking" in caplog.text, "while serving /l/" in caplog.text) == (True, True)
    assert path.rpartition("/")[2] not in caplog.text


def test_a_console_whose_output_is_kept_prints_no_link(mustered):
    command = [sys.executable, "-m", "gm_console", "--home", mustered.home, "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        printed = [server.stdout.readline() for _ in range(2)]
        server.terminate()
    assert ("Konrad is at" in printed[0], "holds no link" in printed[1]) == (True, True)


def test_an_open_form_outlives_the_browsers_session(site):
    client = site("Wiking").client
    client.delete_cookie("konrad")
    client.get("/c/small/seat-Wiking/you")
    kept_for = client.get_cookie("konrad").expires - datetime.now(UTC)
    assert kept_for.days >= 364 and site.app.permanent_session_lifetime >= kept_for
