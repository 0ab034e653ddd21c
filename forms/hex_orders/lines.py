"""Orders as free text."""

import re
from collections.abc import Callable, Iterator

from campaign.kernel.refusal import Fault
from campaign.kernel.words import suggestion
from forms.hex_orders.cursor import Cursor, Misread
from forms.hex_orders.draft import Draft
from forms.hex_orders.grammar import Grammar
from forms.hex_orders.headings import Headings
from forms.hex_orders.lexicon import Lexicon
from forms.hex_orders.syntax import TO_HEX, VERB_STARTS, VIA, WITH_UNITS
from forms.hex_orders.unread import is_in_doubt
from forms.text.courtesies import (
    courtesy_end,
    disclaimer_lines,
    is_motto_or_number,
    signature_lines,
)
from forms.text.markup import without_unticked
from forms.text.tokens import Phrase, word_set

_COMMENT = re.compile(r"#(?!\d)|(?<!:)//")
_NUMBERING = re.compile(
    r"\W{0,6}(?:(?:\d{1,3}|[a-z]|[ivx]{2,4})[.)](?!\d)|o(?=\s)|(?<=#)\d{1,3}\b)", re.I
)
_LEAD_INS = word_set("and then also first next finally now please ps")
_CARRIES_ON = TO_HEX | WITH_UNITS | VIA | {"and"}
_IDIOMS = word_set("me you us of is was")  # "Drop me a line", "End of the month"
_MOST_WRAPPED = 10  # lines


def without_comment(text: str) -> str:
    return _COMMENT.split(text, maxsplit=1)[0]


class LineReader:
    """Feeds a draft. `place_of` gives the place of a word, by its index."""

    def __init__(self, draft: Draft, lexicon: Lexicon) -> None:
        self.draft, self.lexicon = draft, lexicon
        self._grammar, self._headings = Grammar(lexicon), Headings(lexicon.view.scenario)

    def read_text(self, lines: list[str], name: str) -> None:
        signatures, disclaimer = signature_lines(lines), disclaimer_lines(lines)
        for number, line in self._unwrapped(lines):
            signature = number - 1 in signatures
            if not (number - 1 in disclaimer or (signature and is_motto_or_number(line.strip()))):
                self.read_line(line, f"{name}, line {number}", signature=signature)

    def is_read(self, line: str) -> bool:
        """Whether a line starts as a part of a form does, and not as a mail's heading."""
        phrase = Phrase(line)
        first = phrase.word(0)
        return first in ("side", "turn", *VERB_STARTS) or any(self.lexicon.units_at(phrase, 0))

    def read_line(self, line: str, place: str, *, signature: bool = False) -> None:
        if _COMMENT.search(line) and self._read_marked_heading(line, place):
            return
        line = without_unticked(without_comment(line))
        numbering = _NUMBERING.match(line)
        phrase = Phrase(line[numbering.end() :] if numbering else line)
        self.read(phrase, lambda _: place, signature=signature)

    def read(
        self,
        phrase: Phrase,
        place_of: Callable[[int], str],
        *,
        talk: bool = True,
        signature: bool = False,
    ) -> None:
        """Without `talk`, every sentence has to be a heading or an order."""
        cursor = Cursor(self.lexicon, phrase)
        cursor.at = int(_is_numbered(phrase))
        while not cursor.done:
            in_order = cursor.at > 0 and not cursor.stopped and cursor.word in ("and", "then")
            cursor.skip(_LEAD_INS)
            start = cursor.at
            try:
                self._read_sentence(cursor, place_of(start))
            except Misread as misread:
                cursor.at = start
                cursor.at = end = cursor.sentence_end()
                labelled = phrase.word(start) in ("side", "turn") and misread.at > start
                verb = phrase.word(start) in VERB_STARTS or self.lexicon.special_at(phrase, start)
                begun = verb and phrase.word(start + 1) not in _IDIOMS
                span = range(start, end)
                if (
                    not talk
                    or in_order
                    or labelled
                    or begun
                    or is_in_doubt(self.lexicon, phrase, span)
                ):
                    self._refuse(misread, place_of)
                elif not signature and courtesy_end(phrase, start) < end:
                    self.draft.leave_unread(phrase.as_typed(span), place_of(start))

    def _read_sentence(self, cursor: Cursor, place: str) -> None:
        if cursor.done:
            return
        if (heading := self._headings.read(cursor)) is not None:
            self.draft.head(heading, place)
            return
        for command in self._grammar.order(cursor):
            self.draft.add(command, place)

    def _read_marked_heading(self, line: str, place: str) -> bool:
        """A heading may be written as in Markdown, and a turn's name may hold a #."""
        cursor = Cursor(self.lexicon, Phrase(line))
        try:
            heading = self._headings.read(cursor)
        except Misread:
            return False
        if heading is not None and cursor.done:
            self.draft.head(heading, place)
        return cursor.done

    def _refuse(self, misread: Misread, place_of: Callable[[int], str]) -> None:
        fix = (misread.typed and suggestion(misread.typed, misread.known, 0)) or misread.fix
        self.draft.fault(Fault(misread.text, place=place_of(misread.at), fix=fix))

    def _unwrapped(self, lines: list[str]) -> Iterator[tuple[int, str]]:
        """The lines with their numbers. An order that a mail program has folded is made whole."""
        first, held = 0, list[str]()
        for number, line in enumerate(lines, 1):
            if held and not (len(held) < _MOST_WRAPPED and self._is_folded(held, line)):
                yield first, " ".join(held)
                held = []
            if line.strip():
                first = first if held else number
                held.append(line)
        if held:
            yield first, " ".join(held)

    def _is_folded(self, held: list[str], line: str) -> bool:
        last = held[-1].casefold().split()[-1]
        if not (last.endswith(",") or last in _CARRIES_ON) or _COMMENT.search(held[-1]):
            return False
        below = Phrase(without_comment(line)).words
        starts = self.lexicon.verb_starts
        begun = not starts.isdisjoint(Phrase(held[0]).words[:2])
        return begun and bool(below) and starts.isdisjoint(below)


def _is_numbered(phrase: Phrase) -> bool:
    """As "3 move 9pz to 0822" is. In "3 move to 0822" the number is the unit's."""
    number = phrase.word(0).isdecimal() and len(phrase.word(0)) < 3
    return number and phrase.word(1) in VERB_STARTS and phrase.word(2) not in TO_HEX
