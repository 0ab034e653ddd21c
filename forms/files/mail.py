"""Opening a saved mail (.eml): who sent it, when, its text and its attachments."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import TYPE_CHECKING, NamedTuple

from campaign.kernel.refusal import refuse
from forms.files.html import html_text
from forms.files.text import decode_text, tidy_text
from forms.limits import MOST_MAIL_PARTS, SEND_LESS
from forms.sheets.reader import is_workbook

if TYPE_CHECKING:
    from email.message import Message

_FIRST_LINE = re.compile(rb"(?:\xef\xbb\xbf)?(From \S|[A-Za-z][\w-]*:)")
_HEADER = re.compile(
    rb"^(from|to|date|subject|mime-version|content-type|message-id|received):", re.I | re.M
)
_BLANK_LINE = re.compile(rb"\n\r?\n")
_PART = re.compile(rb"^content-type:", re.IGNORECASE | re.MULTILINE)
_TYPED_FORM = re.compile(
    rb"^(?:dsu|day)\b|^\w{1,6}: (?:mob|def|res)\b", re.IGNORECASE | re.MULTILINE
)
_SOFT_BREAK = re.compile(r"^(?!>|-- $)(.*) \n(?!>)", re.MULTILINE)
_FORWARD = re.compile(r"\s*(?:fwd?|wg|tr)\s?:", re.IGNORECASE)
_FORM_ENDINGS = (".xlsx", ".xlsm", ".xls", ".ods", ".csv", ".tsv", ".txt", ".eml")
_DOCUMENT_ENDINGS = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".numbers", ".zip", ".dat")
_LONGEST_HEADER = 1000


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

    @property
    def forwards(self) -> bool:
        return bool(_FORWARD.match(self.subject))


def is_mail(content: bytes) -> bool:
    if not _FIRST_LINE.match(content):
        return False
    head = _BLANK_LINE.split(content[:100_000], maxsplit=1)[0]
    headers = {header.lower() for header in _HEADER.findall(head)}
    return len(headers) >= 2 and not _TYPED_FORM.search(head)


def open_mail(content: bytes, name: str, hints: list[str]) -> Mail:

    if len(_PART.findall(content)) > MOST_MAIL_PARTS:
        raise refuse(f"The mail has more than {MOST_MAIL_PARTS} parts", place=name, fix=SEND_LESS)
    try:
        return _opened(content, name, hints)
    except (LookupError, RecursionError, TypeError, ValueError) as error:
        fix = "Save the form that it holds, and send that"
        raise refuse("The mail is damaged", place=name, fix=fix) from error


def _opened(content: bytes, name: str, hints: list[str]) -> Mail:
    from email import message_from_bytes
    from email.utils import parseaddr

    message = message_from_bytes(content.removeprefix(b"\xef\xbb\xbf"))
    texts, attachments = [], []
    for part in _leaves(message):
        payload = part.get_payload(decode=True)
        if part.get_content_type() == "message/rfc822":
            attachments += [Attached("mail.eml", inner.as_bytes()) for inner in _children(part)]
        elif not isinstance(payload, bytes):
            continue
        elif _is_text(part):
            texts.append(_text(part, payload, name, hints))
        else:
            attachments.append(Attached(_decoded(part.get_filename("")) or "no name", payload))
    sender = parseaddr(str(message.get("From", ""))[:200])[1]
    subject = _decoded(str(message.get("Subject", "")))
    return Mail(sender, _date(message), subject, "\n".join(texts), attachments)


def _children(part: "Message") -> list["Message"]:
    from email.message import Message

    payload = part.get_payload()
    return [child for child in payload if isinstance(child, Message)] if part.is_multipart() else []


def _leaves(part: "Message") -> Iterator["Message"]:
    if part.get_content_maintype() != "multipart" or not part.is_multipart():
        yield part
        return
    children = _children(part)
    if part.get_content_subtype() == "alternative" and children:
        # HTML keeps the tables and the crossings-out that the plain version loses.
        plain, rich = [*_leaves(children[0])], [*_leaves(children[-1])]
        if len(children) == 1 or any(map(_needs_markup, rich)):
            yield from rich
        else:
            yield from plain
            yield from (leaf for leaf in rich if leaf.get_filename())
    else:
        for child in children:
            yield from _leaves(child)


def _needs_markup(part: "Message") -> bool:
    payload = part.get_payload(decode=True) if part.get_content_subtype() == "html" else None
    return isinstance(payload, bytes) and bool(re.search(rb"<(?:table|s|del|strike)\b", payload))


def _is_text(part: "Message") -> bool:
    attached = part.get_filename() or part.get_content_disposition() == "attachment"
    return part.get_content_type() in ("text/plain", "text/html") and not attached


def _text(part: "Message", payload: bytes, name: str, hints: list[str]) -> str:
    try:
        text = tidy_text(payload.decode(part.get_content_charset("utf-8")))
    except (LookupError, ValueError):
        text = decode_text(payload, name, hints)
    if part.get_content_subtype() == "html":
        return tidy_text(html_text(text))
    if str(part.get_param("format")).casefold() == "flowed":
        kept = "" if str(part.get_param("delsp")).casefold() == "yes" else " "
        return _SOFT_BREAK.sub(rf"\1{kept}", text)
    return text


def _decoded(header: str) -> str:
    from email.errors import HeaderParseError
    from email.header import decode_header, make_header

    header = header[:_LONGEST_HEADER]
    try:
        header = str(make_header(decode_header(header)))
    except (HeaderParseError, LookupError, ValueError):
        header = header.encode(errors="replace").decode()
    return " ".join(header.split())


def _date(message: "Message") -> datetime | None:
    from email.utils import parsedate_to_datetime

    try:
        sent = parsedate_to_datetime(str(message.get("Date", ""))[:_LONGEST_HEADER])
    except (OverflowError, ValueError):
        return None
    return sent if sent.tzinfo else sent.replace(tzinfo=UTC)
