"""Finding the text and the tables in whatever kind of file was sent."""

import re
from collections.abc import Iterable

from forms.files.html import html_text, is_html
from forms.files.mail import is_mail, open_mail
from forms.files.quoted_mail import split_message, subject_speaks
from forms.files.text import decode_text, tidy_text
from forms.hex_orders.lines import LineReader
from forms.hex_orders.rows import TableReader, table_separator
from forms.limits import DEEPEST_MAIL, TextAllowance
from forms.sheets.delimited import check_cell_count, read_delimited
from forms.sheets.reader import Sheet, is_workbook, read_sheets
from forms.text.tokens import Phrase

NOT_READ = "# For reference: nothing on this sheet is read as an order."

_LABEL = re.compile(rb"^([\w-]{1,40}):", re.MULTILINE)
_BLANK_LINE = re.compile(rb"\n\r?\n")
_LONGEST_HEAD = 100_000


class FileReader:
    """`subject` is a mail's, if its sender wrote it. `unread` names attachments such as PDFs."""

    def __init__(self, lines: LineReader) -> None:
        self._lines, self._draft = lines, lines.draft
        self._hints = [*lines.lexicon.towns, *lines.lexicon.own.values()]
        self._allowance = TextAllowance()
        self.subject = ""
        self.unread: list[str] = []
        self.has_quotation = False

    def read(self, content: bytes, name: str, depth: int = 0) -> None:
        if is_workbook(content):
            self._read_sheets(read_sheets(content, name), name)
        elif is_mail(content) and depth < DEEPEST_MAIL and not self._is_typed(content):
            self._read_mail(content, name, depth)
        else:
            text = decode_text(content, name, self._hints)
            self._read_message(tidy_text(html_text(text)) if is_html(text) else text, name)

    def _is_typed(self, content: bytes) -> bool:
        """Whether what look like a mail's headers hold a part of the form, such as `9pz: move`."""
        head = _BLANK_LINE.split(content[:_LONGEST_HEAD], maxsplit=1)[0]
        labels = (Phrase(label.decode()) for label in _LABEL.findall(head))
        return any(
            label.words in (["side"], ["turn"]) or any(self._lines.lexicon.units_at(label, 0))
            for label in labels
        )

    def _read_mail(self, content: bytes, name: str, depth: int) -> None:
        mail = open_mail(content, name, self._hints)
        if not self.subject and subject_speaks(f"Subject: {mail.subject}"):
            self.subject = mail.subject
        self._read_message(mail.text, name, forwarding=mail.forwards)
        for attached in mail.attachments:
            if attached.is_document:
                self.unread.append(attached.name)
            elif attached.may_be_form:
                self.read(attached.content, f"{name}, attachment {attached.name}", depth + 1)

    def _read_message(self, text: str, name: str, *, forwarding: bool = False) -> None:
        check_cell_count(text, name)
        message = split_message(text, forwarding=forwarding)
        self.has_quotation |= bool(message.quoted.strip())
        before = self._draft.progress
        self._read_text(message.own, name)
        if self._draft.progress == before:
            self._read_text(message.forwarded, name)

    def _read_text(self, text: str, name: str) -> None:
        self._allowance.spend([text], name)
        self._draft.begin_part()
        if separator := table_separator(text):
            TableReader(self._lines, read_delimited(text, name, separator)).read()
        else:
            self._lines.read_text(text, name)

    def _read_sheets(self, sheets: Iterable[Sheet], name: str) -> None:
        for sheet in sheets:
            if not sheet.hidden and not any(NOT_READ in row for row in sheet.rows):
                self._allowance.spend((cell for row in sheet.rows for cell in row), name)
                self._draft.begin_part()
                TableReader(self._lines, sheet).read()
