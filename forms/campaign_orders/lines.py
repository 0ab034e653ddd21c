"""Orders as free text, read one line at a time."""

import re

from campaign.kernel.words import listing
from forms.campaign_orders import prose
from forms.campaign_orders import vocabulary as known
from forms.campaign_orders.block import Note
from forms.campaign_orders.clauses import runs_on
from forms.campaign_orders.echoes import Echo, terms_of
from forms.campaign_orders.form import Form
from forms.campaign_orders.headings import Heading, heading_at, heading_in_prose, stated_day
from forms.campaign_orders.order_words import order_at
from forms.campaign_orders.remarks import casts_doubt, doubt_fault, is_courtesy
from forms.campaign_orders.scanning import NOTES_LABEL, Found, Scan, parts_of, scan_line
from forms.campaign_orders.statements import Named, Statement
from forms.text.names import Match
from forms.text.tokens import Phrase, says_nothing

_BULLET = re.compile(r"^[-*•·–—+]\s+")
_LONGEST_TITLE_NOTE = 4  # words; anything longer is help on filling in the form
# Before an order, any of these makes it something less than today's order.
_UNSETTLING = known.CONDITIONS | known.HEDGES | known.OTHER_DAYS | known.PAST
_UNSETTLING |= {"not", "dont", "never", "or"}


class LineReader:
    """Feeds a form with lines of text. It remembers what the next line may carry on."""

    def __init__(self, form: Form) -> None:
        self._form, self._roll = form, form.roll
        self._note: Note | None = None
        self._unfilled: Named | None = None

    def pause(self) -> None:
        """Something other than a line of text came between, so nothing is carried on."""
        self._note = self._unfilled = None

    def read(self, line: str, place: str) -> None:
        if any(map(str.isalnum, line)):
            for part in parts_of(self._roll, line):
                self._read_part(part, place)
        elif self._note and (self._note.lines or line.strip()):
            self._note = None  # A blank line ends notes, once they have begun.

    def read_title(self, line: str, place: str) -> None:
        """A line above a sheet's table. It may give the day, the DSU or notes, but no order."""
        phrase = Phrase(line)
        if NOTES_LABEL.match(line):
            self.read(line, place)
        elif (day := stated_day(phrase, title=True)) is not None:
            self._form.state_day(day)
        else:
            self._form.note_date(phrase)
            if len(phrase) <= _LONGEST_TITLE_NOTE:
                self._form.note(Note([line], place, stray=True))
        heading = heading_at(self._roll, phrase, 0, "")
        if heading.match.only:
            self._open(heading, place)
        self.pause()

    def _read_part(self, line: str, place: str) -> None:
        label = NOTES_LABEL.search(line)
        if label is None:
            scan = scan_line(self._roll, line, self._form.dsu)
            if self._note and self._carries_on(self._note, line, scan):
                self._note.lines.append(_BULLET.sub("", line))
            elif not prose.is_telephone(line):
                self._take_line(scan, place)
            return
        self.pause()
        before = scan_line(self._roll, line[: label.start()], self._form.dsu)
        self._take_line(before, place, before_note=True)
        if label["dsu"] and (match := self._roll.division(Phrase(label["dsu"]).words)).only:
            self._open(Heading(label["dsu"], match), place, resume=True)
        text = line[label.end() :].lstrip(",;| \t").rstrip()
        self._note = self._form.note(Note([] if says_nothing(text) else [text], place))

    def _carries_on(self, note: Note, line: str, scan: Scan) -> bool:
        """Whether a line belongs to the notes above it, and does not start something else."""
        phrase, heading = scan.phrase, scan.heading
        if note.stray or phrase.word(0) == "dsu" or (heading.match.exact and scan.only_heading):
            return False
        awaited = False
        if scan.found and scan.found[0].start == heading.end:
            statement = scan.found[0].statement
            if phrase.breaks(statement.end) and not known.CODES.isdisjoint(phrase.words):
                return False
            awaited = any(self._form.awaits(named.match.only) for named in statement.regiments)
        if note.lines and runs_on(note.lines[-1], line):
            return True
        if note.lines and prose.corrects(phrase.words):
            return False
        headed = scan.only_heading or (heading.typed and phrase.breaks(heading.end))
        announces = ":" in phrase.gaps[-1] and heading_in_prose(self._roll, phrase)
        return not (awaited or headed or scan.lone or announces or prose.is_farewell(line))

    def _take_line(self, scan: Scan, place: str, *, before_note: bool = False) -> None:
        form, phrase = self._form, scan.phrase
        if self._note and not self._note.stray:
            self._note = None
        heading = self._take_heading(scan, place, before_note)
        unfilled, self._unfilled = self._unfilled, None
        if scan.found:
            self._take_statements(phrase, heading.end, scan.found, place)
        elif scan.lone and scan.lone.match.only:
            form.leave_unfilled(scan.lone.match, place)
            self._note, self._unfilled = None, scan.lone
        elif unfilled and (order := order_at(self._roll, phrase, 0, form.dsu)):
            statement = Statement((unfilled,), order, order.end)
            self._take_statements(phrase, 0, [Found(statement, 0, len(phrase))], place)
        elif heading.end < len(phrase):
            if not heading.typed and (announced := heading_in_prose(self._roll, phrase)):
                self._open(announced, place, resume=":" not in phrase.gaps[-1])
            self._take_talk(phrase, heading.end, len(phrase), place)

    def _take_heading(self, scan: Scan, place: str, before_note: bool) -> Heading:
        """Records the day and the DSU that a line opens with, and gives what counted as such."""
        phrase, heading, found, lone = scan
        opening = Phrase(phrase.typed(0, found[0].start)) if found else phrase
        if (day := stated_day(opening)) is not None:
            self._form.state_day(day)
        self._form.note_date(opening)
        labelled = phrase.word(0) in ("dsu", "division")
        if heading.match.only and not (found or labelled or phrase.breaks(heading.end)):
            return Heading()  # As in "Wiking is tired".
        if heading.typed:
            adds_note = not found and not lone and (before_note or not scan.only_heading)
            adds_order = len(found) == 1 and len(self._roll.regiment_ids(heading.match.only)) > 1
            self._open(heading, place, resume=(adds_note or adds_order) and not labelled)
        return heading

    def _take_statements(self, phrase: Phrase, start: int, found: list[Found], place: str) -> None:
        first = found[0].start
        lead = next((at for at in range(first, start, -1) if phrase.stops(at)), start)
        self._take_talk(phrase, start, lead, place)
        unsettled = not _UNSETTLING.isdisjoint(phrase.words[lead:first])
        if lead < first and not unsettled:
            self._form.note(Note([phrase.typed(lead, first)], place, stray=True))
        for statement, begin, end in found:
            stop = next((at for at in range(statement.end, end) if phrase.stops(at)), end)
            self._give(
                phrase, Found(statement, lead if unsettled else begin, stop), unsettled, place
            )
            heading = heading_at(self._roll, phrase, stop, self._form.dsu) if stop < end else None
            if heading and heading.typed and heading.end >= end:
                self._open(heading, place)
            else:
                self._take_talk(phrase, stop, end, place)
            unsettled = False

    def _give(self, phrase: Phrase, found: Found, unsettled: bool, place: str) -> None:
        form, (regiments, order, after) = self._form, found.statement
        self._note = None
        doubt = unsettled or casts_doubt(self._roll, phrase, order, after, found.end)
        for named in regiments:
            form.give(named.typed, named.match, None if doubt else order, place)
        remark = phrase.typed(after, found.end)
        if doubt:
            who = listing(named.match.only or named.typed for named in regiments)
            typed = phrase.typed(found.start, found.end)
            form.fault(doubt_fault(self._roll, who, typed, order, remark, place))
        elif not is_courtesy(phrase.words[after : found.end]):
            form.note(Note([remark], place, regiments[-1].match.only))

    def _take_talk(self, phrase: Phrase, start: int, end: int, place: str) -> None:
        """Words that hold no order. They are kept in case they turn out to be a note."""
        form, text = self._form, phrase.typed(start, end)
        if not text:
            return
        if prose.looks_like_order(self._roll, phrase, start, end, form.block is not None):
            self._take_unread_order(phrase, start, end, place)
            return
        line = phrase.source.strip() if end - start == len(phrase) else text
        if self._note and self._note.lines and runs_on(self._note.lines[-1], line):
            self._note.lines.append(line)
        else:
            self._note = form.note(Note([_BULLET.sub("", line)], place, stray=True))

    def _take_unread_order(self, phrase: Phrase, start: int, end: int, place: str) -> None:
        form, self._note = self._form, None
        who, at, after = prose.first_regiment(self._roll, phrase, start, end) or ("", start, start)
        fault = prose.not_understood(phrase.typed(start, end), who, place)
        in_sentence = who and (at > start or not phrase.breaks(after))
        if in_sentence and (terms := terms_of(self._roll, phrase, start, end)):
            form.echo(Echo(who, terms, fault))
            return
        if at == start and form.awaits(who):
            form.give(who, Match((who,), exact=True), None, place)
        form.fault(fault)

    def _open(self, heading: Heading, place: str, *, resume: bool = False) -> None:
        """`resume` is for a DSU that is named again only to add a note or one more order."""
        self._note = None
        start = self._form.resume if resume else self._form.open
        start(heading.typed, heading.match, place)
