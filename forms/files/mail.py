"""Opening a saved mail (.eml): who sent it, when, its text and its attachments."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import TYPE_CHECKING, NamedTuple, cast

from campaign.kernel.refusal import refuse
from forms.files.html import html_text
from forms.limits import MOST_MAIL_PARTS, SEND_LESS
from forms.sheets.reader import is_workbook
from forms.text.decoding import decode_text, tidy_text

if TYPE_CHECKING:
    from email.message import EmailMessage

_FIRST_LINE = re.compile(rb"(?:\xef\xbb\xbf)?(From \S|[A-Za-z][\w-]*:)")
_HEADER = re.compile(
    rb"^(from|to|date|subject|mime-version|content-type|message-id|received):", re.I | re.M
)
_BLANK_LINE = re.compile(rb"\n\r?\n")
_PART = re.compile(rb"^content-type:", re.IGNORECASE | re.MULTILINE)
_SOFT_BREAK = re.compile(r"^(?!>|-- $)(.*) \n(?!>)", re.MULTILINE)
# HTML keeps the tables, boxes and crossings-out that the plain version loses.
_NEEDS_MARKUP = re.compile(
    r"<(?:table|s|del|strike|input)\b|line-through|aria-checked", re.IGNORECASE
)
_FORM_ENDINGS = (".xlsx", ".xlsm", ".xls", ".ods", ".csv", ".tsv", ".txt", ".eml")
_DOCUMENT_ENDINGS = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".numbers", ".zip", ".dat", ".msg")
_LONGEST_HEADER = 2000


class Attached(NamedTuple):
    name: str
    content: bytes

    @property
    def is_document(self) -> bool:
        """Whether it may hold orders that cannot be read, as a picture or a card does not."""
        return self.name.casefold().endswith(_DOCUMENT_ENDINGS)

    @property
    def may_be_form(self) -> bool:
        named = self.name.casefold().endswith(_FORM_ENDINGS)
        return named or (is_workbook(self.content) and not self.is_document)


class Mail(NamedTuple):
    sender: str
    sent: datetime | None
    subject: str
    text: str
    attachments: list[Attached]


def is_mail(content: bytes) -> bool:
    if not _FIRST_LINE.match(content):
        return False
    head = _BLANK_LINE.split(content[:100_000], maxsplit=1)[0]
    headers = {header.lower() for header in _HEADER.findall(head)}
    return len(headers) >= 2


def open_mail(content: bytes, name: str) -> Mail:
    if len(_PART.findall(content)) > MOST_MAIL_PARTS:
        raise refuse(f"The mail has more than {MOST_MAIL_PARTS} parts", place=name, fix=SEND_LESS)
    try:
        return _opened(content, name)
    except (AttributeError, LookupError, OverflowError, RecursionError, ValueError) as error:
        fix = "Save the form that it holds, and send that"
        raise refuse("The mail is damaged", place=name, fix=fix) from error


def as_mail(subject: str, text: str, attachments: list[Attached]) -> bytes:
    """What `open_mail` opens, for a mail from which some lines have been taken."""
    from email.message import EmailMessage

    message = EmailMessage()
    message["Subject"] = subject.replace("=?", "= ?")
    message.set_content(text, cte="base64")
    for name, content in attachments:
        name = name.replace("=?", "=_")
        message.add_attachment(content, "application", "octet-stream", filename=name)
    return message.as_bytes()


def _opened(content: bytes, name: str) -> Mail:
    from email import message_from_bytes, policy

    # The parser takes quadratic time over a long header.
    shortening = policy.default.clone(
        header_factory=lambda label, text: policy.default.header_factory(
            label, text[:_LONGEST_HEADER]
        )
    )
    message = message_from_bytes(content.removeprefix(b"\xef\xbb\xbf"), policy=shortening)
    texts, attachments = [], []
    for part in _leaves(message, name):
        if part.get_content_type() == "message/rfc822":
            attachments.append(Attached("mail.eml", part.get_content().as_bytes()))
        elif _is_text(part):
            texts.append(_text(part, name))
        elif isinstance(payload := part.get_payload(decode=True), bytes):
            attachments.append(Attached(_printable(part.get_filename("no name")), payload))
    senders = message["From"].addresses if message["From"] else ()
    sent = message["Date"].datetime if message["Date"] else None
    return Mail(
        _printable(senders[0].addr_spec) if senders else "",
        sent and sent.replace(tzinfo=sent.tzinfo or UTC),
        _printable(message.get("Subject", "")),
        "\n".join(texts),
        attachments,
    )


def _leaves(part: "EmailMessage", name: str) -> Iterator["EmailMessage"]:
    children = cast("list[EmailMessage]", list(part.iter_parts()))
    if part.get_content_maintype() != "multipart" or not children:
        yield part
    elif part.get_content_subtype() == "alternative":
        rich = list(_leaves(children[-1], name))
        if not children[1:] or any(
            _is_text(p) and _NEEDS_MARKUP.search(_source(p, name)) for p in rich
        ):
            yield from rich
        else:
            yield from _leaves(children[0], name)
            yield from (leaf for leaf in rich if leaf.get_filename())
    else:
        for child in children:
            yield from _leaves(child, name)


def _is_text(part: "EmailMessage") -> bool:
    attached = part.get_filename() or part.is_attachment()
    return part.get_content_type() in ("text/plain", "text/html") and not attached


def _source(part: "EmailMessage", name: str) -> str:
    try:
        return tidy_text(part.get_content(errors="strict"))
    except (LookupError, ValueError):  # The mail states no character set, or a wrong one.
        return decode_text(cast("bytes", part.get_payload(decode=True)), name)


def _text(part: "EmailMessage", name: str) -> str:
    text = _source(part, name)
    if part.get_content_subtype() == "html":
        return tidy_text(html_text(text))
    if str(part.get_param("format")).casefold() == "flowed":
        kept = "" if str(part.get_param("delsp")).casefold() == "yes" else " "
        return _SOFT_BREAK.sub(rf"\1{kept}", text)
    return text


def _printable(header: str) -> str:
    return " ".join(tidy_text(header).encode(errors="replace").decode().split())
