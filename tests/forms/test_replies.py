"""Headers, bare words and an OAC's lines, as people and mail programs write them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from forms.files.mail import Attached, as_mail
from forms.replies.headers import address_key, mail_digest, read_headers
from forms.replies.oac_lines import oac_lines
from forms.replies.words import Word, read_reply

OUTLOOK = "\n\nFrom: GM <gm@example.org>\nSent: 26 March 2027 09:00\nSubject: day 4\n\nPz5: DEF"


def reply(text, *files):
    return read_reply(as_mail("Re: day 4", text, list(files)))


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("YES", Word.YES),
        ("“yes”", Word.YES),
        ("Yes\nAnn", Word.YES),
        ("Hi Tom,\n\nYes\n", Word.YES),
        ("Yes please.\n\nSent from my iPhone", Word.YES),
        ("yes, that's right, thanks", Word.YES),
        ("Yes\n-- \nAnn Sample\n+44 20 7946 0000", Word.YES),
        ("> Is it yours?\n\nyes", Word.YES),
        (f"Yes{OUTLOOK}", Word.YES),
        ("No.", Word.NO),
        ("Status?", Word.STATUS),
        ("Hello, please send me the report. Thanks", Word.STATUS),
        ("yes?", None),
        ("Yes, but Pz5 rests", None),
        ("Yes\n\nBut Pz5 RES", None),
        ("Yes\n\nNo", None),
        ("Yes\n\nRetreat A2", None),
        ("Yes, wait", None),
        ("Thanks", None),
        ("> yes", None),
    ],
)
def test_a_bare_word(text, word):
    assert reply(text).bare_word("Ann Sample") is word


def test_a_yes_with_a_form_is_not_bare():
    assert reply("yes", Attached("orders.txt", b"Pz5: RES")).bare_word("Ann") is None
    assert reply("yes", Attached("logo.png", b"picture")).bare_word("Ann") is Word.YES


@pytest.mark.parametrize(
    ("text", "read"),
    [
        (
            "Air: Wiking 2\nair 1 to 3rd Panzer.",
            [("air", "Wiking", "2"), ("air", "3rd Panzer", "1")],
        ),
        ("Air: 2\nAir strikes: 2\nair strikes 2\nAttached is my form", []),
        (
            "attach Tiger503 Wiking\nDetach Flak",
            [("attach", "Wiking", "Tiger503"), ("detach", "", "Flak")],
        ),
        ("Directive:\nGo east.\n\nHold Tata", [("directive", "", "Go east.\n\nHold Tata")]),
        ("Directive for Pape: Go.\n\nCheers\nBo", [("directive", "Pape", "Go.")]),
        ("Air: Wiking 2, 1 for Pape", [("air", "Wiking", "2"), ("air", "Pape", "1")]),
        ("> air Wiking 2\nair Wiking 2, if it is clear", []),
    ],
)
def test_an_oacs_lines(text, read):
    found = reply(text)
    assert [line[:3] for line in oac_lines(found.lines, found.own)] == read


@pytest.mark.parametrize(
    ("typed", "sender"),
    [
        ("Sample, Ann <ann@example.org>", "ann@example.org"),
        ('"ann@example.org" <eve@example.org>', "eve@example.org"),
        ("ann@example.org (Ann)", "ann@example.org"),
        ("ann@example.org, eve@example.org", ""),
        ("ann@example.org\nFrom: eve@example.org", ""),
    ],
)
def test_the_sender_is_one_address(typed, sender):
    assert read_headers(f"From: {typed}\n\n".encode()).sender == sender


def test_an_encoded_subject_and_a_wide_domain():
    headers = read_headers(
        "From: Ő <o@példa.example>\nSubject: =?utf-8?q?T=C3=A1t?= [K]\n\n".encode()
    )
    assert headers.subject == "Tát [K]"
    assert address_key(headers.sender) == address_key("O@xn--plda-bpa.example")


@pytest.mark.parametrize(
    ("header", "automatic"),
    [
        ("Subject: Automatic reply: day 4", True),
        ("X-Autoreply: yes", True),
        ("Auto-Submitted: no", False),
        ("Subject: Re: out of office next week", False),
    ],
)
def test_automatic_replies(header, automatic):
    assert read_headers(f"{header}\n\n".encode()).is_automatic is automatic


def test_a_mail_is_known_again_by_its_content():
    def digest(content):
        return mail_digest(read_headers(content), content)

    mail = b"Message-ID: <1@x>\r\n\r\nPz5: DEF\r\n"
    assert digest(mail) == digest(b"Received: by y\n" + mail.replace(b"\r", b""))
    assert digest(mail) != digest(mail.replace(b"DEF", b"RES"))


@given(st.lists(st.sampled_from([*'<>@",;:()\\ \n\0é', "=?", "?=", "?q?", "?b?", "utf-8", "a"])))
def test_any_headers_can_be_read(pieces):
    typed = "".join(pieces)
    headers = read_headers(f"From: {typed}\nSubject: {typed}\nReferences: {typed}\n\n".encode())
    assert headers.subject.isprintable() and "\n" not in address_key(headers.sender)
