"""What a mail's headers say: who sent it, what it answers, and whether a machine wrote it."""

import hashlib
import re
from contextlib import suppress
from email.errors import MessageError
from email.header import decode_header, make_header
from email.parser import HeaderParser
from email.utils import getaddresses
from typing import NamedTuple

import idna

_LONGEST_HEAD, _LONGEST_HEADER, _LONGEST_THREAD = 200_000, 1000, 20
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,900}>")
_BLANK_LINE = re.compile(rb"\n\r?\n")
_DAEMON = re.compile(r"mailer-daemon(?:@|$)")
_FAILED = re.compile(rb"^action: *failed", re.IGNORECASE | re.MULTILINE)
_NOT_FAILED = re.compile(rb"^action: *(?:delayed|delivered|relayed|expanded)", re.I | re.M)
_DIAGNOSIS = re.compile(rb"^diagnostic-code: *(?:smtp;)?(.*(?:\n[ \t].*)*)", re.I | re.M)
_MACHINE_HEADERS = ("X-Autoreply", "X-Autorespond", "X-Auto-Reply", "X-Vacation")
_MACHINE_SUBJECT = re.compile(
    r"\W*(?:auto(?:matic|mated)?[ -]?(?:reply|response)|auto ?:|out of (?:the )?office"
    r"|abwesen|automatische antwort|r[ée]ponse automatique|respuesta autom|risposta autom"
    r"|automatikus v|automatisch antwoord|autosvar)",
    re.IGNORECASE,
)


class Headers(NamedTuple):
    """`sender` is empty unless From has one address. `answers` holds the Message-IDs of the mails
    above this one, the newest last."""

    sender: str
    subject: str
    message_id: str
    answers: tuple[str, ...]
    is_automatic: bool
    is_bounce: bool
    date: str


def read_headers(content: bytes) -> Headers:
    """Never raises: anyone may write to a mailbox, and the old parser takes anything."""
    head = _BLANK_LINE.split(content[:_LONGEST_HEAD], maxsplit=1)[0]
    message = HeaderParser().parsestr(head.decode(errors="replace"))

    def header(name: str) -> str:
        return " ".join(", ".join(map(str, message.get_all(name, ())))[:_LONGEST_HEADER].split())

    sender, subject = _address(header("From")), _decoded(header("Subject"))
    above = _MESSAGE_ID.findall(f"{message['References']} {message['In-Reply-To']}")
    kind = header("Content-Type").casefold()
    is_automatic = bool(
        not re.match(r"no\b|$", header("Auto-Submitted"), re.IGNORECASE)
        or header("Precedence").casefold() in ("auto_reply", "bulk", "junk")
        or header("Return-Path") == "<>"
        or any(map(header, _MACHINE_HEADERS))
        or kind.startswith("multipart/report")
        or _MACHINE_SUBJECT.match(subject)
    )
    is_bounce = bool(
        "delivery-status" in kind
        or header("X-Failed-Recipients")
        or _DAEMON.match(sender.lower())
        or (is_automatic and sender.lower().startswith("postmaster@"))
    )
    return Headers(
        sender,
        subject,
        "".join(_MESSAGE_ID.findall(header("Message-ID"))[:1]),
        tuple(dict.fromkeys(above[-_LONGEST_THREAD:])),
        is_automatic,
        is_bounce,
        header("Date"),
    )


def mail_digest(headers: Headers, content: bytes, *more: object) -> str:
    """The same wherever the mail is moved, though servers add headers and change line ends."""
    body = b"".join(_BLANK_LINE.split(content, maxsplit=1)[1:]).replace(b"\r", b"").rstrip()
    named = (headers.sender, headers.subject, headers.message_id, headers.date, *more)
    return hashlib.sha256(ascii(named).encode() + body).hexdigest()


def address_key(address: str) -> str:
    """The same for two spellings of one address."""
    local, at, domain = address.casefold().rpartition("@")
    with suppress(UnicodeError):
        domain = (
            domain
            if domain.isascii()
            else idna.encode(address.rpartition("@")[2], uts46=True).decode()
        )
    return local + at + domain


def bounce_reason(content: bytes) -> str | None:
    """The server's words, which may be none. None for a report of a delay or of success."""
    if _NOT_FAILED.search(content) and not _FAILED.search(content):
        return None
    found = _DIAGNOSIS.search(content)
    return " ".join(found[1].decode(errors="replace").split()) if found else ""


def _address(typed: str) -> str:
    with suppress(RecursionError):
        # A comma in a name that is not quoted would make two senders of one.
        bracketed = re.fullmatch(r"[^<>@]*<([^<>]*)>", typed)
        found = getaddresses([bracketed[1] if bracketed else typed])
        return found[0][1] if len(found) == 1 else ""
    return ""


def _decoded(typed: str) -> str:
    with suppress(MessageError, LookupError, ValueError):
        typed = str(make_header(decode_header(typed)))
    return "".join(filter(str.isprintable, " ".join(typed.split())))
