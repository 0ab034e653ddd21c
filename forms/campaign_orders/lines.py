"""Orders as free text: which lines belong together, and which of them are notes."""

import re
from typing import NamedTuple

from campaign.kernel.refusal import Fault
from campaign.kernel.words import shortened
from campaign.order_kinds import KINDS
from forms.campaign_orders.clauses import Entry
from forms.campaign_orders.form import Form
from forms.campaign_orders.grammar import IDLE, ORDERS, Parsed
from forms.campaign_orders.notes import WISHES
from forms.campaign_orders.outcomes import Outcome, Source
from forms.campaign_orders.unread import Unread, Words, topic_of
from forms.campaign_orders.wordings import Meaning
from forms.limits import MOST_NOTES
from forms.text.courtesies import is_motto_or_number
from forms.text.markup import pictures_in, without_unticked
from forms.text.tokens import Phrase, says_nothing, word_set

NOTES_LABEL = re.compile(
    r"(?<![^\W_])(?:(?:special |other |additional )?(?:notes?|remarks?|comments?|instructions)"
    r"|special(?: orders)?|extras|options)(?: for (?P<dsu>[^:]{1,60}))?[*_ ]{0,3}"
    r"(?:[:=\t–—]|-+>?(?!\w))[*_]{0,2}"
    r"|^[\W_]{0,6}(?:notes?\b(?! (?:that|may|can|are|go)\b)[*_]{0,2}|n\.?b\b\.?:?)",
    re.IGNORECASE,
)
_BULLET = re.compile(r"^[-*•·–—+]\s+")
_MENTION = re.compile(r"^(@\w+)(?= \w)")
_DASH_FOR_NOTHING = re.compile(r"(?<=:)\s*[-–—_]+$")
_DITTO_MARK = re.compile(r"(?<=[\w:]\s)(?:\"|''|〃|-\"-)$")
# The help on a blank form lists the orders, as no order does.
_HELP = re.compile(r"\b" + r"\b.{1,40}\b".join(KINDS).replace(r"\bRES", r"\bor RES") + r"\b")
# No sentence ends with one of these, so its line was wrapped.
_DANGLING = word_set("a an the to not dont no and or but if unless of for with will let make than")
_FENCES = ("```csv", "```text", "```txt")
_WRAPPED_AT = 55  # characters
_MOST_JOINED = 12  # lines
_NEVER_WRAPPED = (None, Meaning.COURTESY, Meaning.STRANGER, Meaning.UNKNOWN_DSU)
_INCOMPLETE = (None, Meaning.BARE_ORDER, Meaning.UNFILLED)


class _Held(NamedTuple):
    """A line that the next may carry on."""

    text: str
    source: Source
    signature: bool
    joined: int = 1


class LineReader:
    def __init__(self, form: Form) -> None:
        self._form, self._parse = form, form.grammar.parse
        self._held: _Held | None = None
        # How many lines of notes have been read since their label; None outside notes.
        self._notes: int | None = None
        self._labelled = self._governed = self._left_empty = False

    def read(self, line: str, place: str, *, signature: bool = False, under: str = "") -> None:
        """`under` is the end of a quotation that this line may answer."""
        form, typed = self._form, line.strip()
        if len(typed) > MOST_NOTES + _WRAPPED_AT:
            form.keep(len(typed), place)
        if not any(map(str.isalnum, typed)) or typed in _FENCES:
            self._finish()
            if pictures_in(typed):
                self._keep_pictures(form.source(place, typed))
            self._notes = None if self._notes or typed else self._notes
            return
        if self._is_help(typed[:300]) or (signature and is_motto_or_number(typed)):
            form.source(place, typed, "a signature" if signature else "the form's help")
            return
        text = _BULLET.sub("", _DITTO_MARK.sub("ditto", typed) if typed.count('"') < 2 else typed)
        text = _MENTION.sub(r"\1,", without_unticked(text).strip())
        label = NOTES_LABEL.search(text)
        text = text if label else _DASH_FOR_NOTHING.sub(" none", text)
        text += "\t" * (line.rstrip(" ").endswith("\t") and not label)  # An empty cell follows.
        if under and self._parse(last := under.rpartition("\n")[2]).meanings == [Meaning.UNFILLED]:
            self._finish()
            self._held, under = _Held(last, form.source(place, ""), False), ""
        if self._held and not label and not signature and self._carries_on(self._held, text):
            held = self._held
            held.source.text = f"{held.source.text} {typed}".strip()
            self._held = held._replace(text=f"{held.text} {text}", joined=held.joined + 1)
            return
        self._finish()
        source = form.source(place, typed, "a signature" if signature else "a greeting")
        if label or not any(map(str.isalnum, text)):
            source.mark(Outcome.READ)
        if label:
            self._notes = None
            Entry(
                form, self._parse(f"{text[: label.start()]} {label['dsu'] or ''}"), source
            ).enter()
            text = text[label.end() :].lstrip(",;| \t")
            self._notes, self._labelled = 0, not says_nothing(text)
        if not (label and says_nothing(text)):
            self._held = _Held(text, source, signature)
        if under:
            self._check_answer(text, source, under)

    def read_notes(self, text: str, source: Source, regiment: str = "") -> None:
        """The lines of a cell or a box that holds only notes."""
        self._form.keep(len(text) * (len(text) > MOST_NOTES), source.place)
        held = ""
        for line in [*text.split("\n"), ""]:
            line = without_unticked(_BULLET.sub("", line.strip())).strip()
            if held and line and self._carries_on(_Held(held, source, False), line):
                held = f"{held} {line}"
                continue
            if held:
                Entry(
                    self._form, self._parse(held), source, in_notes=True, regiment=regiment
                ).enter()
            held = line

    def pause(self) -> None:
        """Something other than a line of text comes next, so nothing is carried on."""
        self._finish()
        self._notes = None

    def _finish(self) -> None:
        if held := self._held:
            self._held, parsed = None, self._parse(held.text)
            if self._notes is not None:
                ends = not self._labelled and (held.signature or _ends_notes(parsed))
                self._notes = None if ends else self._notes + 1
            self._labelled, in_notes = False, self._notes is not None
            signature = held.signature and not (in_notes or self._left_empty)
            self._left_empty = held.text.endswith(":") and self._is_left_empty(held.text)
            if self._left_empty:
                held.source.mark(Outcome.READ)
                return
            Entry(
                *(self._form, parsed, held.source),
                in_notes=in_notes,
                signature=signature,
                governed=self._governed,
            ).enter()
            if held.source.outcome is Outcome.READ and not in_notes:
                self._keep_pictures(held.source)
            self._governed &= bool(WISHES.intersection(parsed.meanings))
            self._governed |= parsed.meanings[-1:] == [None] and held.text.endswith(":")

    def _is_help(self, line: str) -> bool:
        found = _HELP.search(line)
        return found is not None and not self._names_regiment(Phrase(line[: found.end()]))

    def _is_left_empty(self, label: str) -> bool:
        """As "Retreat to:" is, which asks for nothing without a sector."""
        return self._parse(f"{label} none").meanings == [Meaning.NO_RETREAT]

    def _names_regiment(self, phrase: Phrase) -> bool:
        regiment_at = self._form.grammar.slots.regiment_at
        return any(any(regiment_at(phrase, at, whole=True)) for at in range(len(phrase)))

    def _keep_pictures(self, source: Source) -> None:
        if pictures := pictures_in(source.text):
            self._form.keep(len(pictures), source.place)
            words = Words(Phrase(pictures), range(0), source)
            self._form.block.unread.append(Unread(words, harmless=True))

    def _carries_on(self, held: _Held, text: str) -> bool:
        above, below = self._parse(held.text), self._parse(text)
        if held.joined >= _MOST_JOINED or not (above.clauses and below.clauses):
            return False
        last, gap = above.clauses[-1], above.phrase.gaps[-1].strip()
        if gap == "." and not any(above.meanings):
            return False
        if last.meaning in _INCOMPLETE or last.meaning is Meaning.FILLER:
            dangles = above.phrase.words[-1] in _DANGLING and len(above.phrase) > 1
            wrapped = len(held.text) >= _WRAPPED_AT and text[0].islower() and last.meaning is None
            listed = last.meaning is Meaning.UNFILLED and gap in (",", "&", "+")
            coded = any(word.upper() in KINDS for word in below.phrase.words[:3])
            if listed or (not gap and (dangles or (wrapped and not coded))):
                return True
        if below.meanings[0] not in _INCOMPLETE and above.phrase.words[-1] != "dsu":
            return False
        # Otherwise the two are one only if a wording runs from the first into the second.
        both, joint = self._parse(f"{held.text} {text}"), len(above.phrase)
        return any(
            clause.span.start < joint < clause.span.stop
            and clause.meaning not in _NEVER_WRAPPED
            and not (clause.meaning is Meaning.ORDER and "sector" in clause.parts)
            and (clause.span.start <= last.span.start or last.meaning is None)
            for clause in both.clauses
        )

    def _check_answer(self, text: str, source: Source, under: str) -> None:
        """Any words under a quoted question about the orders may be the answer to it."""
        quoted, parsed = Phrase(under), self._parse(text)
        about = topic_of(Words(quoted, range(len(quoted)), source))
        brief = len(parsed.phrase) <= 2 and Meaning.COURTESY not in parsed.meanings
        brief &= source.why != "a signature"
        told = (ORDERS | WISHES | {Meaning.DSU, Meaning.DAY, Meaning.TITLE}).intersection(
            parsed.meanings
        )
        open_ = (about or self._names_regiment(quoted)) if "?" in under else about and brief
        if open_ and parsed.clauses and not told:
            question = f"“{shortened(text)}” may answer “{shortened(' '.join(under.split()))}”"
            fault = Fault(question, "", source.place, "Say it in full, among the orders")
            words = Words(parsed.phrase, range(len(parsed.phrase)), source)
            self._form.block.unread.append(Unread(words, fault))


def _ends_notes(parsed: Parsed) -> bool:
    meanings = set(parsed.meanings)
    heads = parsed.meanings[:1] == [Meaning.DSU] or {Meaning.DSU, Meaning.UNKNOWN_DSU} & meanings
    formal = None not in meanings and (
        heads or meanings & {Meaning.UNFILLED, Meaning.DAY, Meaning.STRANGER}
    )
    return bool(
        formal or (meanings and meanings <= IDLE) or ORDERS.intersection(parsed.meanings[:2])
    )
