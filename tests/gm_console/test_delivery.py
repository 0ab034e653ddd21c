"""Sending mail and posts, against real servers on this machine: failures, order and repeats."""

import re
import socket
import subprocess
import sys
import threading
from datetime import UTC, datetime, timedelta

import pytest

from gm_console.clock import smtp
from gm_console.clock.checks import send_one
from gm_console.clock.delivery import deliver
from gm_console.clock.message import Mail
from gm_console.desk.core.settings import Settings
from tests.console import ATTACK, HOLD
from tests.mail_servers import PASSWORD, WIDE_PASSWORD, as_arguments, running_postbox

ANN, BO = "ann@example.org", "bo@example.org"
NOON = datetime(2027, 3, 26, 12, tzinfo=UTC)


@pytest.fixture
def gm(site, opened, postbox):
    opened("settings", *as_arguments(postbox.settings()))
    visitor = site("gm")
    visitor.do("outbox/done", notice=10**6, all="yes")
    return visitor


def test_a_failure_is_retried_and_the_seat_checked_again(site, gm, postbox):
    gm.do("advance", step=2, force="yes")
    postbox.answer = "451 Try later"
    deliver(site.home)
    assert "Not sent yet to Ann and Bo" in gm.text() and "451 Try later" in gm.text()
    postbox.answer = "250 OK"
    gm.do("seats/empty", seat="Wiking")
    deliver(site.home)
    assert postbox.mails == []
    site.time += timedelta(minutes=2)
    deliver(site.home)
    assert [mail["To"] for mail in postbox.mails] == [BO]


def test_a_passing_failure_is_tried_for_two_days(site, gm, postbox):
    postbox.answer = "451 Try later"
    site("Wiking").do("forms", day=4, text=ATTACK)
    for hours in (0, 47):
        site.time += timedelta(hours=hours)
        deliver(site.home)
    assert "Not sent yet" in gm.text()
    site.time += timedelta(hours=1)
    deliver(site.home)
    assert "It was tried for two days" in gm.text("outbox")
    postbox.answer = "250 OK"
    gm.do("outbox/again")
    deliver(site.home)
    assert "Pz5 MOB C2" in postbox.mails[0].get_content()


def test_a_refused_address_stops_at_once_and_holds_up_nobody_else(site, gm, postbox):
    postbox.refused[ANN] = "550 5.1.1 No such user"
    gm.do("advance", step=2, force="yes")
    deliver(site.home)
    assert f"refused the address {ANN}: “550 5.1.1 No such user”" in gm.text()
    assert "No such user" in site.console("outbox") and "No such user" not in site("axis").text()
    postbox.refused.clear()
    site.time += timedelta(hours=2)
    deliver(site.home)
    assert [mail["To"] for mail in postbox.mails] == [BO]


def test_a_wrong_password_is_tried_once_and_a_new_one_sends_what_failed(site, gm, postbox):
    gm.do("clock/settings", smtp_password="wrong")
    gm.do("advance", step=2, force="yes")
    for _ in range(2):
        deliver(site.home)
        site.time += timedelta(hours=2)
    assert len(postbox.logins) == 1
    assert "refused the user name or the password: “535 5.7.8" in gm.text()
    gm.do("clock/settings", smtp_password=PASSWORD)
    assert (deliver(site.home), len(postbox.logins)) == (2, 2)
    assert "Not sent" not in gm.text()


def test_one_persons_mails_keep_their_order(site, gm, postbox):
    postbox.answer = "451 Try later"
    site("Wiking").do("forms", day=4, text=ATTACK)
    deliver(site.home)
    postbox.answer = "250 OK"
    site("Wiking").do("forms", day=4, text=HOLD)
    assert deliver(site.home) == 0
    site.time += timedelta(minutes=1)
    deliver(site.home)
    assert ["Pz5 DEF" in mail.get_content() for mail in postbox.mails] == [False, True]


def test_a_slow_answer_and_a_rude_farewell_send_nothing_twice(site, gm, postbox, monkeypatch):
    site("Wiking").do("forms", day=4, text=ATTACK)
    monkeypatch.setattr(smtp, "CONNECT_SECONDS", 2)
    postbox.delay, postbox.farewell = 2.2, "421 Go away"
    for _ in range(2):
        deliver(site.home)
        site.time += timedelta(hours=2)
    assert len(postbox.mails) == 1 and "Not sent" not in gm.text()


def test_a_mail_whose_fate_is_unknown_goes_again_as_the_same_mail(site, gm, postbox):
    gm.do("command/directive", to="Wiking", text="Hold")
    postbox.hangs_up = True
    deliver(site.home)
    gm.do("command/directive", to="Wiking", text="Attack")
    postbox.hangs_up = False
    site.time += timedelta(minutes=1)
    deliver(site.home)
    first, again, later = postbox.mails
    assert bytes(first) == bytes(again) and later["Message-ID"] != first["Message-ID"]


def test_a_killed_senders_mail_goes_at_the_next_round(site, gm, postbox):
    site("Wiking").do("forms", day=4, text=ATTACK)
    postbox.answer, postbox.delay = "451 Slow", 60
    script = (
        "import sys, pathlib, datetime; from gm_console.desk.home import open_home; "
        "from gm_console.clock.delivery import deliver; "
        "now = datetime.datetime.fromisoformat(sys.argv[2]); "
        "deliver(open_home(pathlib.Path(sys.argv[1]), now=lambda: now))"
    )
    with subprocess.Popen([sys.executable, "-c", script, site.console.home, str(site.time)]) as one:
        while not postbox.offered:
            assert one.poll() is None
            threading.Event().wait(0.02)
        postbox.answer, postbox.delay = "250 OK", 0
        assert deliver(site.home) == 0
        one.kill()
    assert (deliver(site.home), deliver(site.home)) == (1, 0)


def test_webhooks_get_public_news_alone(site, opened, chat):
    gm = site("gm")
    hooks = {"axis": f"{chat.base}/api/webhooks/1", "soviet": f"{chat.base}/services/2"}
    gm.do("clock/settings", {f"set:webhook_{side}": hook for side, hook in hooks.items()})
    gm.do("rulings/amend", step=2, target="Pz5", field="fatigue", value=1, why="Blue reason")
    gm.do("forms", day=4, text=ATTACK)
    gm.do("advance", step=3, force="yes")
    deliver(site.home)
    (agent, discord), (_, slack) = chat.posts
    assert re.fullmatch(r"DiscordBot \(https://\S+, [0-9.]+\)", agent)
    assert discord["allowed_mentions"] == {"parse": []}
    assert discord["content"] == slack["text"]
    assert "The Axis side attacks C2 Tata" in slack["text"]
    assert [word for word in ("Wiking", "Pz5", "Blue", "http") if word in slack["text"]] == []


@pytest.mark.parametrize("retry_after", ["7200", "Fri, 26 Mar 2027 14:00:00 GMT"])
def test_a_webhook_is_left_alone_for_as_long_as_it_asks(site, opened, chat, retry_after):
    gm = site("gm")
    gm.do("clock/settings", {"set:webhook_axis": f"{chat.base}/api/webhooks/secret"})
    gm.do("clock/pause")
    gm.do("clock/deadline", step=2, change="+9")
    chat.status, chat.retry_after = 429, retry_after
    for minutes in (0, 119):
        site.time += timedelta(minutes=minutes)
        deliver(site.home, at_once=True)
    assert len(chat.posts) == 1
    chat.status = 404
    site.time += timedelta(minutes=1)
    deliver(site.home)
    assert ["paused" in post["content"] for _, post in chat.posts] == [True, True, False]
    assert "Not sent to the axis webhook" in gm.text() and "“404 Not Found”" in gm.text()
    assert "secret" not in gm.text("outbox")


def test_a_test_says_what_happened(site, opened, postbox, chat):
    gm = site("gm")
    assert "No mail was sent" in gm.do("outbox/test")
    assert "can reach you" not in gm.text("outbox")
    opened("settings", *as_arguments(postbox.settings()), f"webhook_axis={chat.base}/1")
    told = gm.do("outbox/test")
    assert "took a test mail for gm@example.org" in told and "webhook took a test post" in told
    assert (len(postbox.mails), len(chat.posts)) == (1, 1)
    postbox.answer = "554 Looks like spam"
    assert "“554 Looks like spam”" in opened.refused("outbox", "--test")


def sample(**more):
    return Mail(BO, "Hello", "Text", "0123", NOON)._replace(**more)


def test_a_name_cannot_become_a_mail_header(postbox):
    subject = "Hi\nBcc: c@example.org =?utf-8?q?=0AX:_y?="
    thread = ["<a@example.org>\r\nX: y"]
    files = {"a\r\nX: y.eml": b"one"}
    send_one(Settings(**postbox.settings()), sample(subject=subject, thread=thread, files=files))
    (mail,) = postbox.mails
    assert [(part["Bcc"], part["X"]) for part in mail.walk()] == [(None, None)] * 3


def test_an_answer_stands_in_its_thread_and_carries_its_key(postbox):
    thread = ["<first@example.org>", f"<{'x' * 120}@example.org>"]
    send_one(Settings(**postbox.settings()), sample(reply_key="K7-abc", thread=thread))
    (mail,) = postbox.mails
    raw = {name: value.split() for name, value in mail.raw_items()}
    assert (raw["In-Reply-To"], raw["References"]) == (thread[1:], thread)
    assert mail["Message-ID"] == "<konrad.0123.K7-abc@example.org>"
    assert (mail["Subject"], mail["Auto-Submitted"]) == ("Hello [K7-abc]", "auto-replied")


@pytest.mark.parametrize("without", ["LOGIN", "PLAIN"])
def test_nothing_has_to_be_ascii(authority, monkeypatch, without):
    monkeypatch.setenv("SSL_CERT_FILE", str(authority.file))
    with running_postbox(authority, auth_exclude_mechanism=[without]) as box:
        monkeypatch.setattr(socket, "getfqdn", lambda *_: "Gábor-laptopja")
        wide = {"smtp_password": WIDE_PASSWORD, "mail_from": "gm@győr.example"}
        wide |= {"smtp_port": box.ssl_port, "smtp_security": "ssl"}
        send_one(Settings(**box.settings() | wide), sample(to="bo@straße.example", body="Tát"))
    (mail,) = box.mails
    assert (mail["From"], mail["To"]) == ("gm@xn--gyr-7xa.example", "bo@xn--strae-oqa.example")
    assert mail.get_content().strip() == "Tát"


def test_a_certificate_that_the_system_does_not_trust_gets_no_password(gm, postbox, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    assert "a certificate that this computer does not trust" in gm.do("outbox/test")
    assert postbox.logins == []
