"""The one reader of orders, for every door and every kind of file."""

import csv
import re
from collections.abc import Callable, Iterable

from msgspec.structs import replace

from campaign.kernel.refusal import Fault, Refusal
from campaign.view import View
from forms.campaign_orders.columns import columns_of, may_hold_headings
from forms.campaign_orders.form import Form, TooManyFaults
from forms.campaign_orders.headings import stated_day
from forms.campaign_orders.lines import LineReader
from forms.campaign_orders.reading import Reading
from forms.campaign_orders.roll import NameIndex
from forms.campaign_orders.rows import has_table, read_table
from forms.campaign_orders.vocabulary import CODES
from forms.files.html import html_text, is_html
from forms.files.mail import Attached, Mail, is_mail, open_mail
from forms.files.quoted_mail import split_message, subject_speaks
from forms.files.text import decode_text, tidy_text
from forms.limits import DEEPEST_MAIL, check_size
from forms.sheets.delimited import SEPARATORS, check_cell_count, read_delimited
from forms.sheets.reader import Sheet, is_workbook, read_sheets
from forms.text.tokens import Phrase

_EXAMPLE_SHEET = re.compile(r"example|sample|help|instruction|\bold\b|yesterday", re.IGNORECASE)
_LONGEST_HEADING_ROW = 5000


def read_orders(content: bytes, name: str, view: View) -> Reading:
    """Reads text, CSV, a workbook or a mail, told apart by content. Bad input never raises."""
    return _read_file(content, name, NameIndex(view))


def read_batch(files: Iterable[tuple[bytes, str]], view: View) -> list[Reading]:
    """As `read_orders`, for each content and name. The view's names are indexed only once."""
    roll = NameIndex(view)
    return [_read_file(content, name, roll) for content, name in files]


def _read_file(content: bytes, name: str, roll: NameIndex) -> Reading:
    mails: list[Mail] = []

    def feed(form: Form) -> None:
        check_size(len(content), name)
        _feed_file(form, content, name, mails)

    reading = _read(name, roll, feed)
    return replace(reading, sent=mails[0].sent, sender=mails[0].sender) if mails else reading


def read_order_text(text: str, name: str, view: View) -> Reading:
    """Reads what was typed or pasted. Bad input never raises."""

    def feed(form: Form) -> None:
        content = text.encode(errors="replace")
        check_size(len(content), name)
        _feed_text(form, tidy_text(content.decode()).replace("\0", ""), name)

    return _read(name, NameIndex(view), feed)


def _read(name: str, roll: NameIndex, feed: Callable[[Form], None]) -> Reading:
    form = Form(roll, name)
    try:
        feed(form)
    except Refusal as refusal:
        return Reading(faults=refusal.faults)
    except TooManyFaults as samples:
        text = "So much is not understood that this does not seem to be an order form"
        return Reading(faults=(Fault(text, "", name, "Send the orders alone"), *samples.args))
    return form.reading()


def _feed_file(form: Form, content: bytes, name: str, mails: list[Mail], depth: int = 0) -> None:
    if is_workbook(content):
        _feed_workbook(form, read_sheets(content, name))
        return
    hints = form.roll.hints
    if is_mail(content) and depth < DEEPEST_MAIL:
        mail = open_mail(content, name, hints)
        mails.append(mail)
        _feed_mail_text(form, mail, name)
        for attached in filter(lambda attached: _is_form(form, attached, name), mail.attachments):
            try:
                place = f"{name}, attachment {attached.name}"
                _feed_file(form, attached.content, place, mails, depth + 1)
            except Refusal as refusal:
                form.refuse(refusal)
    else:
        text = decode_text(content, name, hints)
        _feed_text(form, tidy_text(html_text(text)) if is_html(text) else text, name)


def _feed_mail_text(form: Form, mail: Mail, name: str) -> None:
    subject = Phrase(mail.subject)
    if subject_speaks(f"Subject: {mail.subject}") and "orders" in subject.words:
        form.default_day = stated_day(subject)
        form.note_date(subject)
    _feed_text(form, mail.text, name, forwarding=mail.forwards)


def _is_form(form: Form, attached: Attached, name: str) -> bool:
    """Pictures and address cards are passed over in silence, and documents with a warning."""
    if attached.is_document:
        form.warnings.append(f"{name}: The attachment {attached.name} cannot be read for orders.")
    return attached.may_be_form


def _feed_text(form: Form, text: str, name: str, *, forwarding: bool = False) -> None:
    check_cell_count(text, name)
    message = split_message(text, forwarding=forwarding)
    before = form.orders_seen
    _feed_own_text(form, message.own, name)
    if form.orders_seen == before:
        _feed_own_text(form, message.forwarded, name)
    if form.orders_seen == before and CODES.intersection(message.quoted.casefold().split()):
        text = "The only orders found are quoted from an earlier message, and those are left out"
        fix = "Write today's orders above the quotation, with no “>” before them"
        form.why_empty = Fault(text, place=name, fix=fix)


def _feed_own_text(form: Form, text: str, name: str) -> None:
    form.allowance.spend([text], name)
    form.begin_part()
    lines = text.split("\n")
    if separator := _table_separator(lines):
        joint = separator if separator == "\t" else f"{separator} "
        read_table(form, read_delimited(text, name, separator), joint)
        return
    reader = LineReader(form)
    for number, line in enumerate(lines, 1):
        reader.read(line, f"{name}, line {number}")


def _table_separator(lines: list[str]) -> str:
    """What parts the cells of the text's first heading row, if it has one."""
    for line in lines:
        if len(line) < _LONGEST_HEADING_ROW and may_hold_headings(line):
            for separator in SEPARATORS:
                rows = csv.reader([line], delimiter=separator, skipinitialspace=True)
                if separator in line and columns_of(next(rows)):
                    return separator
    return ""


def _feed_workbook(form: Form, sheets: list[Sheet]) -> None:
    tables = [sheet for sheet in sheets if has_table(sheet)]
    today = form.roll.view.day
    days = {sheet.name: stated_day(Phrase(sheet.name), title=True) for sheet in sheets}
    chosen = tables or sheets
    # Each of these is a reason to leave a sheet out, as long as another is left.
    for spare in (
        lambda sheet: sheet.hidden,
        lambda sheet: _EXAMPLE_SHEET.search(sheet.name),
        lambda sheet: days[sheet.name] not in (None, today),
    ):
        chosen = [sheet for sheet in chosen if not spare(sheet)] or chosen
    for sheet in sheets:
        if any(sheet is other for other in chosen):
            form.allowance.spend((cell for row in sheet.rows for cell in row), sheet.file)
            form.begin_part()
            if (day := days[sheet.name]) is not None:
                form.state_day(day)
            read_table(form, sheet, titled=bool(tables))
        elif any(sheet is other for other in tables):
            form.warnings.append(f"{sheet.file}: The sheet {sheet.name} was left out.")
