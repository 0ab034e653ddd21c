"""The one reader of orders, for every door and every kind of file."""

import re
from collections.abc import Callable, Iterable

from campaign.kernel.refusal import Fault, Refusal
from campaign.kernel.words import shortened
from campaign.view import View
from forms.campaign_orders.clauses import Entry
from forms.campaign_orders.form import Form, Reading, Records
from forms.campaign_orders.grammar import ORDERS, Grammar
from forms.campaign_orders.lines import LineReader
from forms.campaign_orders.notes import WISHES
from forms.campaign_orders.outcomes import Outcome, Source
from forms.campaign_orders.rows import columns_of, read_table
from forms.campaign_orders.unread import Unread, Words, topic_of, unclear
from forms.campaign_orders.wordings import Meaning
from forms.files import unpack as files
from forms.files.quoted_mail import Clues, Voice
from forms.sheets.sheet import Sheet
from forms.text.courtesies import disclaimer_lines, signature_lines
from forms.text.leftovers import DRAFT, Mentions, doubt_about
from forms.text.markup import speaker_in
from forms.text.names import NameIndex
from forms.text.tokens import Phrase

NO_RECORDS = Records()

_EXAMPLE_SHEET = re.compile(r"example|sample|help|instruction|\bold\b|yesterday", re.IGNORECASE)
_CODE = re.compile(r"\b(?:mob|def|res)\b", re.IGNORECASE)
_REPLY_KEY = re.compile(r"\[K[A-Z]{14,}\]$")  # It ends the subjects that Konrad writes.
_LONGEST_SHOWN = 2000  # characters of one quotation


def read_orders(content: bytes, name: str, view: View, records: Records = NO_RECORDS) -> Reading:
    """Reads text, CSV, a workbook or a mail, told apart by content. Bad input never raises."""
    return read_batch([(content, name)], view, records)[0]


def read_batch(
    forms: Iterable[tuple[bytes, str]], view: View, records: Records = NO_RECORDS
) -> list[Reading]:
    """As `read_orders`, for each content and name. The view's names are indexed only once."""
    grammar = Grammar(NameIndex(view))
    return [_read(Form(grammar, records, name), files.unpack, content) for content, name in forms]


def read_order_text(text: str, name: str, view: View, records: Records = NO_RECORDS) -> Reading:
    """Reads what was typed or pasted. Bad input never raises."""
    return _read(Form(Grammar(NameIndex(view)), records, name), files.unpack_text, text)


def _read(form: Form, unpack: Callable[..., Iterable[files.Part]], content: bytes | str) -> Reading:
    try:
        for part in unpack(content, form.name, Clues(form.records.is_known, form.grammar.is_read)):
            match part:
                case files.Envelope(sender, sent) if not form.sender:
                    form.sender, form.sent = sender, sent
                case files.Subject():
                    _read_subject(form, part)
                case files.Text():
                    _read_text(form, part)
                case files.Workbook(sheets):
                    _read_workbook(form, sheets)
                case files.Notice(fault, fatal=True):
                    form.faults.append(fault)
                case files.Notice(fault):
                    form.warnings.append(str(fault))
    except Refusal as refusal:
        return Reading(faults=refusal.faults)
    return form.reading()


def _read_subject(form: Form, subject: files.Subject) -> None:
    """A subject's day and DSU hold where the form is silent. A reply's may be old, and do not."""
    if not subject.text:
        return
    source = form.source(subject.place, subject.text, "the subject")
    parsed = form.grammar.parse(subject.text)
    konrads = bool(_REPLY_KEY.search(subject.text))
    if subject.reply:
        for clause in parsed.clauses:
            words = Words(parsed.phrase, clause.span, source)
            if clause.meaning in WISHES and (topic := topic_of(words)):
                question = unclear(topic, words, "is in the subject of a reply, and may be old")
                form.block.unread.append(Unread(words, question))
            elif not (clause.meaning or konrads):
                draft = doubt_about(parsed.phrase, clause.span, Mentions((), (), ())) == DRAFT
                if draft or topic_of(words):
                    form.block.unread.append(Unread(words, harmless=not draft))
        return
    rest = []
    for clause in parsed.clauses:
        if clause.meaning is Meaning.DAY and "date" not in clause.parts:
            if "orders" in parsed.phrase.words or None not in parsed.meanings:
                form.fallback_days.add(clause.parts.get("number") or clause.parts.get("ordinal", 0))
        elif clause.meaning is Meaning.DSU and ORDERS.isdisjoint(parsed.meanings):
            form.subject_dsu = clause.parts.get("DSU") or clause.parts["any DSU"]
        else:
            rest.append(clause)
    Entry(form, parsed._replace(clauses=tuple(rest)), source, signature=konrads).enter()


def _read_text(form: Form, text: files.Text) -> None:
    filled = [at for at, line in enumerate(text.lines) if line.strip()]
    if text.voice is Voice.FORWARDED and form.has_orders and filled:
        left_out = "\n".join(text.lines).strip()
        form.source(text.place(filled[0]), shortened(left_out, _LONGEST_SHOWN), files.QUOTED)
        return
    form.begin_part(_doubt(form, text, filled) if text.voice is Voice.DOUBTFUL else None)
    skipped = list(reversed(text.skipped))

    def skip_up_to(index: int) -> str:
        """Lists what is left out above a line, and gives the quoted words just above it, if any."""
        under = ""
        while skipped and skipped[-1].line <= index:
            at, left_out, why = skipped.pop()
            form.speaker = speaker_in(left_out) if why == files.STAMP else form.speaker
            form.source(text.place(at), shortened(left_out.strip(), _LONGEST_SHOWN), why)
            under = _end_of(left_out) * (why == files.QUOTED)
            if why == files.QUOTED:
                _check_quotation(form, left_out, form.sources[-1])
            if why == files.QUOTED and _CODE.search(left_out):
                cause = "The only orders found are quoted from an earlier message, and are left out"
                fix = "Write today's orders above the quotation, with no “>” before them"
                form.why_empty = Fault(cause, place=text.name, fix=fix)
        return under

    if table := text.table(columns_of):
        sheet, separator = table
        read_table(form, sheet, separator if separator == "\t" else f"{separator} ")
    else:
        reader, signature = LineReader(form), signature_lines(text.lines)
        disclaimer = disclaimer_lines(text.lines)
        for above, at in zip([-1, *filled], filled, strict=False):
            if at > above + 1:
                reader.read("", "")
            under = skip_up_to(at)
            if at in disclaimer:
                form.source(text.place(at), text.lines[at], "small print")
            else:
                reader.read(text.lines[at], text.place(at), signature=at in signature, under=under)
        reader.pause()
    skip_up_to(len(text.lines))


def _end_of(quotation: str) -> str:
    """Its last line, and the one above if a sentence is wrapped from there."""
    *above, last = (line.lstrip("> ")[:300] for line in quotation.rsplit("\n", 2)[-2:])
    return "\n".join([*above, last]) if last[:1].islower() else last


def _check_quotation(form: Form, quotation: str, source: Source) -> None:
    """A `>` before nothing but "Night attack" is more likely a bullet than a quotation's mark."""
    if len(quotation) > 300:
        return
    parsed = form.grammar.parse(quotation.replace(">", " ").strip())
    if parsed.clauses and WISHES.issuperset(parsed.meanings):
        words = Words(parsed.phrase, range(len(parsed.phrase)), source)
        if (topic := topic_of(words)) and not form.records.is_known(words.text):
            question = unclear(topic, words, "is marked as a quotation, and may be old")
            form.block.unread.append(Unread(words, question))


def _doubt(form: Form, text: files.Text, filled: list[int]) -> Unread | None:
    """The question for a line that may head a quotation, if the text below it asks for anything."""
    below = (form.grammar.parse(text.lines[at][:300]) for at in filled[1:_LONGEST_SHOWN])
    if all((ORDERS | WISHES).isdisjoint(parsed.meanings) for parsed in below):
        return None
    at = filled.pop(0)
    heading, text.lines[at] = Phrase(text.lines[at].strip()), ""
    source = form.source(text.place(at), heading.source)
    source.mark(Outcome.ASKED)
    cause = f"What stands below “{shortened(heading.source)}” may be quoted from an earlier message"
    question = Fault(cause, "", source.place, "Send today's orders with nothing quoted")
    return Unread(Words(heading, range(len(heading)), source), question)


def _read_workbook(form: Form, sheets: list[Sheet]) -> None:
    tables = [s for s in sheets if any(columns_of(s.once(row)) for row in range(len(s.rows)))]
    days = {sheet.name: _day_in_title(sheet.name) for sheet in sheets}
    chosen = tables or sheets
    # Each of these is a reason to leave a sheet out, as long as another is left.
    for spare in (
        lambda sheet: sheet.hidden,
        lambda sheet: _EXAMPLE_SHEET.search(sheet.name),
        lambda sheet: days[sheet.name] not in (None, form.names.view.day),
    ):
        chosen = [sheet for sheet in chosen if not spare(sheet)] or chosen
    for sheet in sheets:
        if any(sheet is other for other in chosen):
            form.begin_part()
            if (day := days[sheet.name]) is not None:
                form.state_day(day)
            read_table(form, sheet)
        elif sheet.rows:
            form.warnings.append(f"{sheet.file}: The sheet {sheet.name} was left out.")


def _day_in_title(title: str) -> int | None:
    day = re.search(r"\b(?:day|turn)\W{0,3}(\d{1,3})\b", title, re.IGNORECASE)
    return int(day[1]) if day else None
