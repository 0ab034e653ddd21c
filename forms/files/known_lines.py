"""Telling whether a line comes from an earlier message."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from campaign.kernel.refusal import Refusal
from forms.files.mail import is_mail, open_mail
from forms.text.decoding import decode_text

_MOST_LINES = 1000  # of one message


def known_lines(messages: Iterable[bytes]) -> Callable[[str], bool]:
    """The test for a line of these texts and mails, however it is indented or spaced."""
    known: set[str] = set()
    for content in messages:
        with suppress(Refusal):  # A workbook is never quoted.
            text = open_mail(content, "").text if is_mail(content) else decode_text(content, "")
            known.update(map(_spaced, text.split("\n", _MOST_LINES)[:_MOST_LINES]))
    return lambda line: _spaced(line) in known


def _spaced(line: str) -> str:
    return " ".join(line.split())
