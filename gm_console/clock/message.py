"""A mail as it goes over the wire."""

import re
from collections.abc import Mapping, Sequence
from datetime import datetime
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import format_datetime
from mimetypes import MimeTypes
from typing import NamedTuple

from gm_console.clock.network import ascii_address

# Refolding would turn a long Message-ID in References into encoded words.
_POLICY = SMTP.clone(cte_type="7bit", refold_source="none")
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,900}>")
_LONGEST_THREAD = 20
# Python's own table, whatever Windows's registry says.
_TYPES = MimeTypes()
_TYPES.add_type("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", ".xlsx")


class Mail(NamedTuple):
    """`token` and `reply_key` make its Message-ID, so that is the same at each try. `thread` holds
    the Message-IDs of the mails that it answers, the newest last."""

    to: str
    subject: str
    body: str
    token: str
    date: datetime
    files: Mapping[str, bytes] = {}
    reply_key: str = ""
    thread: Sequence[str] = ()


def message_id(mail: Mail, sender: str) -> str:
    """`<konrad.TOKEN.KEY@domain>`, or with no reply key `<konrad.TOKEN@domain>`."""
    name = ".".join(filter(None, ("konrad", mail.token, mail.reply_key)))
    return f"<{name}@{ascii_address(sender).rpartition('@')[2]}>"


def as_bytes(mail: Mail, sender: str) -> bytes:
    message = EmailMessage(_POLICY)
    message["From"], message["To"] = ascii_address(sender), ascii_address(mail.to)
    # `=?` would open an encoded word, whose decoded text could hold a line break.
    subject = " ".join(mail.subject.replace("=?", "= ?").split())
    message["Subject"] = f"{subject} [{mail.reply_key}]" if mail.reply_key else subject
    message["Date"] = format_datetime(mail.date)
    message.set_raw("Message-ID", message_id(mail, sender))
    if thread := _MESSAGE_ID.findall(" ".join(mail.thread))[-_LONGEST_THREAD:]:
        message.set_raw("In-Reply-To", thread[-1])
        message.set_raw("References", "\n ".join(thread))
    message["Auto-Submitted"] = "auto-replied" if thread else "auto-generated"
    message["X-Auto-Response-Suppress"] = "OOF, AutoReply"
    message.set_content(mail.body)
    for name, content in mail.files.items():
        kind, packing = _TYPES.guess_type(name)
        is_plain = kind and not packing and not kind.startswith(("message/", "multipart/"))
        main, _, sub = (kind if kind and is_plain else "application/octet-stream").partition("/")
        message.add_attachment(
            content,
            maintype=main,
            subtype=sub,
            filename="".join(filter(str.isprintable, name.replace("=?", "=_"))),
            params={"charset": "utf-8"} if main == "text" else {},
        )
    return message.as_bytes()
