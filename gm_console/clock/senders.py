"""Speaking SMTP, and posting to Discord or Slack."""

import json
import smtplib
import ssl
from contextlib import closing
from email.message import EmailMessage
from email.utils import formatdate, make_msgid
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import NamedTuple
from urllib.parse import urlsplit

from gm_console.desk.core.settings import Settings

_TIMEOUT = 20
_DISCORD_LIMIT = 2000


class Mail(NamedTuple):
    to: str
    subject: str
    body: str
    pdfs: dict[str, bytes]


def send_mail(options: Settings, mail: Mail) -> None:
    message = EmailMessage()
    message["From"], message["To"] = options.mail_from, mail.to
    # `=?` would open an encoded word, whose decoded text could hold a line break.
    message["Subject"] = " ".join(mail.subject.replace("=?", "= ?").split())
    message["Date"] = formatdate()
    message["Message-ID"] = make_msgid(domain=options.mail_from.rpartition("@")[2])
    message["Auto-Submitted"] = "auto-generated"
    message.set_content(mail.body)
    for name, content in mail.pdfs.items():
        message.add_attachment(content, maintype="application", subtype="pdf", filename=name)
    with _connect(options) as server:
        if options.smtp_security == "starttls":
            server.starttls(context=ssl.create_default_context())
        if options.smtp_user:
            server.login(options.smtp_user, options.smtp_password)
        server.send_message(message, options.mail_from, [mail.to])


def post_webhook(address: str, text: str) -> None:
    """Neither service may read the text as a mention of everyone. No redirect is followed."""
    parts = urlsplit(address)
    if (parts.hostname or "").endswith("slack.com") or "/services/" in parts.path:
        escaped = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        body: dict[str, object] = {"text": escaped, "mrkdwn": False}
    else:
        body = {"content": text[:_DISCORD_LIMIT], "allowed_mentions": {"parse": []}}
    connect = HTTPSConnection if parts.scheme == "https" else HTTPConnection
    with closing(connect(parts.hostname or "", parts.port, timeout=_TIMEOUT)) as connection:
        path = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
        headers = {"Content-Type": "application/json", "User-Agent": "Konrad"}
        connection.request("POST", path, json.dumps(body), headers)
        answer = connection.getresponse()
        if answer.status >= 300:
            raise HTTPException(f"the service answered {answer.status} {answer.reason}")


def _connect(options: Settings) -> smtplib.SMTP:
    host, port = options.smtp_host, options.smtp_port
    if options.smtp_security == "ssl":
        return smtplib.SMTP_SSL(host, port, timeout=_TIMEOUT, context=ssl.create_default_context())
    return smtplib.SMTP(host, port, timeout=_TIMEOUT)
