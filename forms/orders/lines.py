"""Orders as free text, read one line at a time."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from campaign.kernel.words import listing
from forms.names import Match
from forms.orders import prose
from forms.orders import vocabulary as known
from forms.orders.block import Note
from forms.orders.clauses import TOPIC_WORDS, runs_on
from forms.orders.form import Form
from forms.orders.headings import Heading, heading_at, heading_in_prose, stated_day
from forms.orders.order_words import order_at
from forms.orders.remarks import casts_doubt, doubt_fault, is_courtesy
from forms.orders.statements import Grammar, Named, Statement
from forms.phrase import Phrase, says_nothing

_CHAT_STAMP = re.compile(r"\[[^\]]{0,20}\d:\d\d[^\]]{0,20}\] ?[^:]{1,30}: ")
_NUMBERING = re.compile(r"[\W_]{0,6}(?:(?:\d{1,2}|[a-z]|[ivx]{2,4})[.)]|\[[x ]\]|o(?=\s))\s*", re.I)
_LATER_NUMBER = re.compile(r" \(?\d\) ")
_STRUCK_OUT = re.compile(r"~~[^~]{1,200}~~")
_BULLET = re.compile(r"^[-*•·–—+]\s+")
_NOTES_LABEL = re.compile(
    r"(?<![^\W_])(?:notes?|remarks?|comments?)(?: for (?P<dsu>[^:]{1,60}))?[*_ ]{0,3}"
    r"(?:[:=\t–—]|-+>?(?!\w))[*_]{0,2}"
    r"|^[\W_]{0,6}(?:notes?\b(?! (?:that|may|can|are|go)\b)[,;|*_]{0,3}|n\.?b\b\.?:?)",
    re.IGNORECASE,
)
_MID_LINE_HEADING = re.compile(r"(?<=[;.,|/]) (?=([^;.,|/:]{1,60}):)")
_LONGEST_TITLE_NOTE = 4  # words; anything longer is help on filling in the form
_UNSETTLING = known.CONDITIONS | known.HEDGES | known.OTHER_DAYS | known.PAST | {"not", "or"}


class Found(NamedTuple):
    """A statement in a line, and the indexes where it starts and where its remark ends."""

    statement: Statement
    start: int
    end: int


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
        line = _STRUCK_OUT.sub(" ", line).strip()
        if not any(map(str.isalnum, line)):
            if not (self._note and not self._note.lines and not line):
                self._note = None
            return
        if stamp := _CHAT_STAMP.match(line):
            line = line[stamp.end() :]
        for part in self._parts(line):
            self._read_part(part, place)

    def read_title(self, line: str, place: str) -> None:
        """A line above a sheet's table. It may give the day, the DSU or notes, but no order."""
        phrase = Phrase(line)
        if _NOTES_LABEL.match(line):
            self.read(line, place)
        elif (day := stated_day(phrase, title=True)) is not None:
            self._form.state_day(day)
        elif len(phrase) <= _LONGEST_TITLE_NOTE:
            self._form.note(Note([line], place, stray=True))
        heading = heading_at(self._roll, phrase, 0, "")
        if heading.match.only:
            self._open(heading, place)
        self.pause()

    def _parts(self, line: str) -> Iterator[str]:
        """A line, cut wherever another DSU's block begins in it."""
        start = 0
        for match in _MID_LINE_HEADING.finditer(line):
            words = Phrase(match[1]).words
            if words == ["dsu"] or self._roll.dsus.exactly(words).ids:
                yield line[start : match.start()]
                start = match.end()
        yield line[start:]

    def _read_part(self, line: str, place: str) -> None:
        label = _NOTES_LABEL.search(line)
        if label is None:
            self._read_orders(line, place)
            return
        self.pause()
        self._read_orders(line[: label.start()], place, before_note=True)
        if label["dsu"] and (match := self._roll.division(Phrase(label["dsu"]).words)).only:
            self._open(Heading(label["dsu"], match), place, resume=True)
        text = line[label.end() :].lstrip(",;| \t").rstrip()
        self._note = self._form.note(Note([] if says_nothing(text) else [text], place))

    def _read_orders(self, line: str, place: str, *, before_note: bool = False) -> None:
        form, phrase = self._form, self._without_numbering(line)
        if not phrase.words or prose.is_telephone(line):
            self._note = None
            return
        heading = heading_at(self._roll, phrase, 0, form.dsu)
        dsu = heading.match.only if heading.typed else form.dsu
        found = self._statements(phrase, heading.end, dsu)
        lone = Grammar(self._roll, phrase, dsu).lone_regiment(heading.end)
        if self._carries_on_note(line, phrase, heading, found, lone):
            return
        if not found and not phrase.breaks(heading.end) and heading.match.only:
            labelled = phrase.words[0] in ("dsu", "division")
            heading = heading if labelled else Heading()  # As in "Wiking is tired".
        said_first = Phrase(phrase.typed(0, found[0].start)) if found else phrase
        if (day := stated_day(said_first)) is not None:
            form.state_day(day)
        if heading.typed:
            only_note = not found and not lone and (before_note or heading.end < len(phrase))
            one_more = len(found) == 1 and len(self._roll.regiment_ids(dsu)) > 1
            self._open(heading, place, resume=(only_note or one_more) and phrase.word(0) != "dsu")
        unfilled, self._unfilled = self._unfilled, None
        if found:
            self._note = None
            self._take(phrase, heading.end, found, place)
        elif lone and lone.match.only:
            form.leave_unfilled(lone.match, place)
            self._note, self._unfilled = None, lone
        elif unfilled and (order := order_at(self._roll, phrase, 0, form.dsu)):
            statement = Statement((unfilled,), order, order.end)
            self._take(phrase, 0, [Found(statement, 0, len(phrase))], place)
        elif heading.end < len(phrase):
            if not heading.typed and (announced := heading_in_prose(self._roll, phrase)):
                self._open(announced, place, resume=":" not in phrase.gaps[-1])
            self._talk(phrase, heading.end, len(phrase), place)
        else:
            self._note = None

    def _without_numbering(self, line: str) -> Phrase:
        whole = Phrase(line)
        if numbering := _NUMBERING.match(line):
            rest = Phrase(_LATER_NUMBER.sub("; ", line[numbering.end() :]))
            # In "3. MOB C2" and "3. Panzer Division" the number is the unit's own.
            own = (
                rest.word(0) in known.ORDER_WORDS and self._roll.regiment(whole.words[:1], "").exact
            )
            named = (
                self._roll.division(whole.words).only and not self._roll.division(rest.words).only
            )
            return whole if own or named else rest
        return whole

    def _statements(self, phrase: Phrase, at: int, dsu: str) -> list[Found]:
        if known.ORDER_WORDS.keys().isdisjoint(phrase.words):
            return []
        grammar = Grammar(self._roll, phrase, dsu)
        found: list[Found] = []
        expected = at
        while at < len(phrase):
            statement = grammar.statement_at(at) if at == expected or phrase.breaks(at) else None
            if statement and not statement.regiments[0].match.ids:
                # An unknown name may be a known one behind a row number or a DSU.
                later = range(at + 1, statement.regiments[0].end)
                better = (grammar.statement_at(start) for start in later)
                if any(other and other.regiments[0].match.exact for other in better):
                    at = expected = at + 1
                    continue
            if statement:
                if found:
                    found[-1] = found[-1]._replace(end=at)
                found.append(Found(statement, at, len(phrase)))
                at = expected = statement.end
            else:
                at += 1
        chat = known.PAST.intersection(phrase.words) and known.CODES.isdisjoint(phrase.words)
        return [] if chat and not all(self._is_whole(phrase, each) for each in found) else found

    def _is_whole(self, phrase: Phrase, found: Found) -> bool:
        named = all(named.match.ids for named in found.statement.regiments)
        return named and phrase.breaks(found.statement.end)

    def _carries_on_note(
        self, line: str, phrase: Phrase, heading: Heading, found: list[Found], lone: Named | None
    ) -> bool:
        """Adds the line to the notes above it, unless it plainly starts something else."""
        note, block = self._note, self._form.block
        if note is None or note.stray:
            return False
        awaited = any(
            named.match.only and not (block and named.match.only in block.ordered)
            for each in found[:1]
            for named in each.statement.regiments
        )
        formal = any(phrase.breaks(each.statement.end) for each in found[:1])
        formal = formal and not known.CODES.isdisjoint(phrase.words)
        ordering = bool(found) and found[0].start == heading.end and (awaited or formal)
        headed = heading.end == len(phrase) or (heading.typed and phrase.breaks(heading.end))
        wraps = bool(note.lines) and runs_on(note.lines[-1], line) and not formal
        announces = ":" in phrase.gaps[-1] and heading_in_prose(self._roll, phrase)
        if (
            phrase.word(0) == "dsu"
            or (heading.match.exact and heading.end == len(phrase))
            or (not wraps and (ordering or headed or lone or announces or prose.is_farewell(line)))
        ):
            self._note = None
            return False
        note.lines.append(_BULLET.sub("", line))
        return True

    def _take(self, phrase: Phrase, start: int, found: list[Found], place: str) -> None:
        lead = self._sentence_start(phrase, start, found[0].start)
        self._talk(phrase, start, lead, place)
        unsettled = not _UNSETTLING.isdisjoint(phrase.words[lead : found[0].start])
        if not unsettled and not TOPIC_WORDS.isdisjoint(phrase.words[lead : found[0].start]):
            self._form.note(Note([phrase.typed(lead, found[0].start)], place, stray=True))
        for statement, begin, end in found:
            stops = (at for at in range(statement.end, end) if phrase.stops(at))
            remark_end = next(stops, end)
            order = statement.order
            doubt = unsettled or casts_doubt(self._roll, phrase, order, statement.end, remark_end)
            ids = [
                self._form.give(named.typed, named.match, None if doubt else order, place)
                for named in statement.regiments
            ]
            remark = phrase.typed(statement.end, remark_end)
            if doubt:
                who = listing(named.match.only or named.typed for named in statement.regiments)
                typed = phrase.typed(lead if unsettled else begin, remark_end)
                self._form.fault(doubt_fault(self._roll, who, typed, order, remark, place))
            elif not is_courtesy(phrase.words[statement.end : remark_end]):
                self._form.note(Note([remark], place, ids[-1]))
            self._after_orders(phrase, remark_end, end, place)
            unsettled = False

    def _after_orders(self, phrase: Phrase, start: int, end: int, place: str) -> None:
        """What follows a full stop: talk, or the heading of the next DSU on the same line."""
        heading = heading_at(self._roll, phrase, start, self._form.dsu)
        if heading.typed and heading.end >= end:
            self._open(heading, place)
        else:
            self._talk(phrase, start, end, place)

    @staticmethod
    def _sentence_start(phrase: Phrase, start: int, at: int) -> int:
        return next((index for index in range(at, start, -1) if phrase.stops(index)), start)

    def _talk(self, phrase: Phrase, start: int, end: int, place: str) -> None:
        """Words that hold no order. They are kept in case they turn out to be a note."""
        form, text = self._form, phrase.typed(start, end)
        if not text:
            return
        if prose.looks_like_order(self._roll, phrase, start, end, form.block is not None):
            named = prose.regiments_in(self._roll, phrase, start, end)
            who = named[0][0] if named else ""
            awaited = form.block is None or who not in form.block.ordered
            if who and awaited and named[0][1] == start:
                form.give(who, Match((who,), exact=True), None, place)
            form.fault(prose.not_understood(text, who, place))
            self._note = None
            return
        line = phrase.source.strip() if end - start == len(phrase) else text
        if self._note and self._note.lines and runs_on(self._note.lines[-1], line):
            self._note.lines.append(line)
        else:
            self._note = form.note(Note([_BULLET.sub("", line)], place, stray=True))

    def _open(self, heading: Heading, place: str, *, resume: bool = False) -> None:
        """`resume` is for a DSU that is named again only to add a note or one more order."""
        self._note = None
        start = self._form.resume if resume else self._form.open
        start(heading.typed, heading.match, place)
