"""A club that plays by mail alone: players who reply to what they were sent, and a GM who runs
commands, on a clock that the test moves."""

import itertools
import re
from datetime import UTC, datetime, timedelta
from email.message import EmailMessage
from email.utils import format_datetime
from functools import partial

from sqlalchemy import select

from gm_console.desk.home import open_home
from gm_console.store.schema import IncomingMail, Revision
from tests.mail_servers import GM_ADDRESS, as_arguments

START = datetime(2027, 3, 26, 9, tzinfo=UTC)
_KEY = re.compile(r" \[(K[A-Z]+)\]")


def address(name):
    return f"{name.lower()}@example.org"


def key_of(mail):
    return _KEY.search(mail["Subject"])[1]


def text_of(mail):
    return mail.get_body(("plain",)).get_content().replace("\r\n", "\n")


def files_of(mail):
    return {part.get_filename(): part.get_payload(decode=True) for part in mail.iter_attachments()}


def is_receipt(mail):
    return mail["In-Reply-To"] is not None


class Club:
    def __init__(self, console, provider, monkeypatch):
        self.console, self.provider, self.time = console, provider, START
        self._numbers = itertools.count(1)
        # Players read `provider.smtp.mails`, so only the GM's mailbox is filled.
        provider.smtp.on_mail = lambda to, mail: to == GM_ADDRESS and self.deliver(mail)
        monkeypatch.setattr("gm_console.desk.home.open_home", partial(open_home, now=self.now))

    def now(self):
        return self.time

    def wait(self, **span):
        self.time += timedelta(**span)

    def connect(self, *arguments):
        self.console(*arguments, "settings", *as_arguments(self.provider.settings()))

    def round(self, *arguments):
        self.wait(minutes=1)
        return self.console("mail", *arguments)

    def mails(self, name):
        return self.provider.smtp.to(address(name))

    def last(self, name):
        return self.mails(name)[-1]

    def write(self, name, text, subject="Orders", files=None, **headers):
        """A mail that has not been delivered yet. `In_Reply_To` stands for `In-Reply-To`."""
        mail = EmailMessage()
        fields = {"From": f"{name} <{address(name)}>", "To": GM_ADDRESS, "Subject": subject}
        fields["Date"] = format_datetime(self.time)
        fields["Message-ID"] = f"<{next(self._numbers)}@players.example.org>"
        for header, value in (
            fields | {h.replace("_", "-"): v for h, v in headers.items()}
        ).items():
            if value is not None:
                mail[header] = value
        mail.set_content(text)
        for file, content in (files or {}).items():
            mail.add_attachment(content, "application", "octet-stream", filename=file)
        return mail

    def deliver(self, mail):
        self.wait(seconds=1)
        self.provider.imap.put(GM_ADDRESS, mail, self.time)
        return mail

    def send(self, name, text, **more):
        return self.deliver(self.write(name, text, **more))

    def reply(self, name, text, to=None, **more):
        """As a mail program writes it, above the quotation."""
        to = to or self.last(name)
        quoted = "".join(f"> {line}\n" for line in text_of(to).splitlines())
        text = f"{text}\n\nOn 26 March 2027 at 09:00, GM <{GM_ADDRESS}> wrote:\n{quoted}"
        above = " ".join(filter(None, (to["References"], to["Message-ID"])))
        usual = {"subject": f"Re: {to['Subject'].removeprefix('Re: ')}", "References": above}
        return self.send(name, text, **(usual | {"In_Reply_To": to["Message-ID"]} | more))

    def ask(self, name, text, **more):
        """Replies, runs a round, and gives the text of the one receipt."""
        sent = self.reply(name, text, **more)
        self.round()
        (receipt,) = self.receipts_for(sent)
        return text_of(receipt)

    def receipts_for(self, sent):
        return [m for m in self.provider.smtp.mails if m["In-Reply-To"] == sent["Message-ID"]]

    def bounce(self, mail, action="failed"):
        report = (
            "From: Mail Delivery System <MAILER-DAEMON@example.org>\n"
            f"Subject: Undelivered Mail\nMessage-ID: <{next(self._numbers)}@example.org>\n"
            'Content-Type: multipart/report; report-type=delivery-status; boundary="b"\n\n'
            "--b\nContent-Type: text/plain\n\nYour message could not be delivered.\n"
            "--b\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; example.org\n\n"
            f"Final-Recipient: rfc822; {mail['To']}\nAction: {action}\nStatus: 5.1.1\n"
            "Diagnostic-Code: smtp; 550 5.1.1 No such user\n\n"
            "--b\nContent-Type: text/rfc822-headers\n\n"
            f"To: {mail['To']}\nMessage-ID: {mail['Message-ID']}\n\n--b--\n"
        )
        self.deliver(report.encode())

    def rows(self, *columns):
        home = open_home(self.console.home)
        try:
            with home.reading() as session:
                query = select(*columns).order_by(columns[0].class_.id)
                return [tuple(row) for row in session.execute(query)]
        finally:
            home.close()

    def fates(self):
        return [status for (status,) in self.rows(IncomingMail.status)]

    def orders(self):
        """Each revision of orders, as its day, DSU and fate."""
        rows = self.rows(Revision.kind, Revision.day, Revision.subject, Revision.status)
        return [row[1:] for row in rows if row[0] == "orders"]
