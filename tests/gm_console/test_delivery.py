"""Mail and webhooks, against real servers on this machine."""

import email
import email.policy
import json
import socket
import threading
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from aiosmtpd.controller import Controller

from gm_console.clock.delivery import MOST_TRIES, deliver
from gm_console.clock.senders import Mail, send_mail
from gm_console.desk.core.settings import Settings
from tests.console import ATTACK, pdf_text


class Postbox:
    def __init__(self):
        self.mails, self.answer = [], "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if self.answer.startswith("250"):
            self.mails.append(
                email.message_from_bytes(envelope.content, policy=email.policy.default)
            )
        return self.answer


@pytest.fixture
def postbox():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    box = Postbox()
    box.port = port
    server = Controller(box, hostname="127.0.0.1", port=port, server_hostname="localhost")
    server.start()
    yield box
    server.stop()


@pytest.fixture
def chat():
    posts = []

    class Hook(BaseHTTPRequestHandler):
        def do_POST(self):
            posts.append(
                (self.path, json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            )
            self.send_response(204)
            self.end_headers()

    server = HTTPServer(("127.0.0.1", 0), Hook)
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    yield f"http://127.0.0.1:{server.server_port}", posts
    server.shutdown()
    server.server_close()


@pytest.fixture
def gm(site, opened, postbox):
    server = {
        "set:smtp_host": "127.0.0.1",
        "set:smtp_port": postbox.port,
        "set:smtp_security": "none",
    }
    visitor = site("gm")
    visitor.do("clock/settings", server | {"set:mail_from": "gm@example.org"})
    return visitor


def test_each_player_is_mailed_their_link_and_their_sides_report(site, gm, postbox):
    site("Guards").do("you", email="di@example.org")
    gm.do("advance", step=2, force="yes")
    deliver(site.home)
    deliver(site.home)
    assert sorted(mail["To"] for mail in postbox.mails) == [
        f"{n}@example.org" for n in ("ann", "bo", "di")
    ]
    mail = next(mail for mail in postbox.mails if mail["To"] == "di@example.org")
    assert mail["Subject"] == "Bridge at Tát: day 5, orders are open"
    assert site.link("Guards") in mail.get_body().get_content()
    report = pdf_text(next(mail.iter_attachments()).get_content())
    assert ("Gd217" in report, "Germania" in report) == (True, False)


def test_a_failure_is_retried_and_the_seat_checked_again(site, gm, postbox):
    gm.do("advance", step=2, force="yes")
    postbox.answer = "451 Try later"
    deliver(site.home)
    assert "Try later" in gm.text("outbox")
    postbox.answer = "250 OK"
    gm.do("seats/empty", seat="Wiking")
    deliver(site.home)
    assert postbox.mails == []
    site.time += timedelta(minutes=2)
    deliver(site.home)
    assert [mail["To"] for mail in postbox.mails] == ["bo@example.org"]


def test_what_keeps_failing_waits_for_the_gm(site, gm, postbox):
    postbox.answer = "550 No"
    site("Wiking").do("forms", day=4, text=ATTACK)
    for _ in range(MOST_TRIES):
        deliver(site.home)
        site.time += timedelta(hours=3)
    assert "It could not be sent" in gm.text("outbox")
    postbox.answer = "250 OK"
    gm.do("outbox/again")
    deliver(site.home)
    assert "Pz5 MOB C2" in postbox.mails[0].get_content()


def test_webhooks_get_public_news_alone(site, opened, chat):
    base, posts = chat
    gm = site("gm")
    gm.do(
        "clock/settings",
        {"set:webhook_axis": f"{base}/api/webhooks/1", "set:webhook_soviet": f"{base}/services/2"},
    )
    gm.do("rulings/amend", step=2, target="Pz5", field="fatigue", value=1, why="Blue reason")
    gm.do("forms", day=4, text=ATTACK)
    gm.do("advance", step=3, force="yes")
    deliver(site.home)
    (_, discord), (_, slack) = posts
    assert discord["allowed_mentions"] == {"parse": []}
    assert discord["content"] == slack["text"]
    assert "The Axis side attacks C2 Tata" in slack["text"]
    assert [word for word in ("Wiking", "Pz5", "Blue", "/l/") if word in slack["text"]] == []


def test_a_name_cannot_become_a_mail_header(postbox):
    options = Settings(
        smtp_host="127.0.0.1",
        smtp_port=postbox.port,
        smtp_security="none",
        mail_from="a@example.org",
    )
    send_mail(
        options, Mail("b@example.org", "Hi\nBcc: c@example.org =?utf-8?q?=0AX:_y?=", "Text", {})
    )
    assert (postbox.mails[0]["Bcc"], postbox.mails[0]["X"]) == (None, None)
