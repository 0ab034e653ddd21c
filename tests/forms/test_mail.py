"""Saved mails: plain or HTML, with attachments."""

from datetime import UTC, datetime
from email.message import EmailMessage

import pytest

from tests.forms.position import CLEAN, HEADINGS, ROWS, WIKING, accepted, read, refused, workbook

TABLE = (
    "<table><tr><th>DSU<th>RSU<th>Order<th>Plot"
    "<tr><td rowspan=3><p>Wiking</p></td><td><p>Pz5</p></td><td>MOB</td><td>C2</td></tr>"
    "<tr><td>Germania</td><td>DEF&nbsp;REAR</td><td></td></tr>"
    "<tr><td>Westland</td><td>RES</td><td></td></tr></table>"
)


def mail(text="", html="", subject="Re: Day 3 orders", **attachments):
    message = EmailMessage()
    message["From"], message["To"] = "Ann Győri <ann@example.org>", "gm@example.org"
    message["Subject"], message["Date"] = subject, "Mon, 04 Jan 2027 10:00:00 +0100"
    if text:
        message.set_content(text, charset="iso-8859-2", cte="quoted-printable")
    if html:
        (message.add_alternative if text else message.set_content)(html, subtype="html")
    for ending, content in attachments.items():
        message.add_attachment(content, "application", "octet-stream", filename=f"a.{ending}")
    return message.as_bytes()


def test_plain_mail_with_its_sender_and_date():
    reading = read(mail(f"{CLEAN}Notes: Retreat to Ősi"))
    assert (reading.sender, reading.sent) == (
        "ann@example.org",
        datetime(2027, 1, 4, 9, tzinfo=UTC),
    )
    assert reading.drafts[0].retreat == "A2"


@pytest.mark.parametrize(
    "html",
    [
        CLEAN.replace("\n", "<br>\n") + "<blockquote type=cite><div>Pz5: RES</div></blockquote>",
        "<style>p {mob: def}</style><b>Wiking</b><ul><li>Pz5: <s>RES</s> MOB\n C2"
        "<li>Germania: DEF REAR<li>Westland: RES</ul>",
        f"<![odd]><pre>{CLEAN}</pre>",
        f"<p>Hello,</p>{TABLE}<p>Ann</p>",
        "<table><tr><td>" + "".join(f"<p>{line}</p>" for line in CLEAN.splitlines()) + "</table>",
    ],
)
def test_html_mail(html):
    assert accepted(mail(html=html)) == {"Wiking": WIKING}


def test_a_mail_in_both_forms_is_read_once():
    assert len(read(mail(CLEAN, f"<pre>{CLEAN}</pre>")).drafts) == 1
    assert len(read(mail(CLEAN, TABLE)).drafts) == 1


def test_attachments_are_read_and_pictures_passed_over():
    content = mail("Attached.", xlsx=workbook([HEADINGS, *ROWS]), png=b"\x89PNG", pdf=b"%PDF")
    assert accepted(content) == {"Wiking": WIKING}
    assert read(content).warnings == ("form: The attachment a.pdf cannot be read for orders.",)


def test_the_covering_text_counts_for_the_attachment():
    content = mail("Form attached. Make it a night attack.", txt=CLEAN.encode())
    assert accepted(content) == {"Wiking": f"{WIKING}; night attack"}


def test_a_damaged_attachment_does_not_stop_the_rest():
    reading = read(mail(CLEAN, xlsx=b"PK\x03\x04 and no more"))
    assert len(reading.drafts) == 1
    assert reading.faults[0].place == "form, attachment a.xlsx"


def test_only_the_senders_own_subject_gives_the_day():
    assert "for day 3" in refused(mail(CLEAN, subject="Day 3 orders"))
    assert accepted(mail(f"Day 4\n{CLEAN}", subject="Day 3 orders")) == {"Wiking": WIKING}


@pytest.mark.parametrize("subject", ["Wiking attacks Tata", "Wiking - attack on C2"])
def test_a_subject_that_sums_up_the_orders_is_no_second_form(subject):
    assert accepted(mail(CLEAN, subject=subject)) == {"Wiking": WIKING}


def test_a_subject_that_contradicts_the_orders_is_asked_about():
    assert "may change an order" in refused(mail(CLEAN, subject="Wiking attacks A2"))


@pytest.mark.parametrize(
    ("subject", "unread"),
    [
        ("Is this legal?", ("Is this legal?",)),
        ("Re: orders (we go after dark)", ("we go after dark",)),
        ("Wiking orders, day 4", ()),
        ("Re: a word from the GM", ()),
        ("A word from the GM [KBCDFGHJKLMNPQRS]", ()),
    ],
)
def test_a_subjects_other_words_are_unread_if_they_may_be_the_senders(subject, unread):
    assert read(mail(CLEAN, subject=subject)).drafts[0].unread == unread


def test_a_forwarded_mail_is_read():
    text = f"From Ann.\n\nFrom: Ann\nSent: Monday\nTo: Bo\n\n{CLEAN}"
    assert accepted(mail(text, subject="FW: orders")) == {"Wiking": WIKING}
    assert "quoted" in refused(mail(text, subject="RE: orders"))


def test_a_typed_form_that_begins_like_a_mail_is_no_mail():
    assert accepted(f"From: Ann\nTo: GM\n{CLEAN}".encode()) == {"Wiking": WIKING}
    assert accepted(f"From: Ann\nTo: GM\n{CLEAN[5:]}".encode()) == {"Wiking": WIKING}
