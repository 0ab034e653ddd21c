"""Orders as a table, with one row for each regiment."""

import re
from functools import lru_cache

from campaign.kernel.refusal import Fault, refuse
from campaign.kernel.words import shortened
from campaign.order_kinds import ANY_CHOICE
from campaign.units import MOB
from forms.campaign_orders.clauses import Entry
from forms.campaign_orders.form import Form
from forms.campaign_orders.lines import NOTES_LABEL, LineReader
from forms.campaign_orders.outcomes import Outcome, Source
from forms.campaign_orders.slots import FACTS, Name, Order, order_in
from forms.campaign_orders.unread import Words, topic_of
from forms.campaign_orders.wordings import Meaning
from forms.files.unpack import STRUCK
from forms.sheets.headed_table import Heading, columns_in
from forms.sheets.sheet import Sheet
from forms.text.names import Match
from forms.text.tokens import Phrase, says_nothing, word_set

DSU, RSU, ORDER, PLOT, NOTES, DAY = "DSU", "RSU", "Order", "Plot", "Notes", "Day"
HOW_TO_NOTE = "In the notes, ask for a night attack, an SMO, a retreat to a sector or air strikes."
HOW_TO_FILL = "Fill in the yellow cells."
HOW_TO_ORDER = f"Each regiment gets {ANY_CHOICE}."
HOW_TO_RESERVE = " A DSU keeps at least {} on RES."
_INSTRUCTION = re.compile(
    re.escape(f"{HOW_TO_FILL} {HOW_TO_ORDER}")
    + "(?:{})?".format(r"\d+ regiments?".join(map(re.escape, HOW_TO_RESERVE.split("{}"))))
)

_POSTURE, _UNIT, _SECTOR = "Posture", "Unit", "Sector"
# Columns that stand for a note, by the words that the note would begin with.
_SWITCHES = {
    "Night attack": "night",
    "SMO": "strategicmove",
    "Retreat to": "retreat retreatsector",
    "Tank riders": "riders",
    "Air strikes": "air strikes",
}
_SPELLINGS = {
    DSU: "dsus dsuid dsuname division divisions div formation",
    RSU: "rsus rcu rsuid rsuname regiment regiments regt rgt",
    ORDER: "orders action command neworder todaysorder todayorder ordertoday",
    PLOT: "plots target destination moveto to path route plotsector targetsector",
    NOTES: "note remarks remark comments comment",
    DAY: "turn",
    _POSTURE: "stance",
    _UNIT: "",
    _SECTOR: "",
    **_SWITCHES,
}
_HEADINGS = tuple(Heading(key, key, tuple(words.split())) for key, words in _SPELLINGS.items())
_NOT_TODAYS = re.compile(
    r"yesterday|previous|last (?:turn|day|order)|\bold\b|example|help|hint|how to", re.IGNORECASE
)
# A column is passed over only if its heading has no other words than these.
_FOR_REFERENCE = word_set(
    "in current full unit rsu dsu regiment division sector state strength fatigue morale side "
    "player commander name"
)
_DITTO = ('"', "''", "〃", "ditto")
_TICKS = tuple("✓✔✅☑☒")

Columns = dict[str, list[int]]


def columns_of(cells: list[str]) -> Columns | None:
    """The columns by what they hold, if these cells are an order table's headings."""
    if not re.search("order|action|command", "".join(cells), re.IGNORECASE):
        return None
    columns = {key: sorted(found) for key, found in columns_in(cells, _HEADINGS).items()}
    # These two could mean other things, so they count only where nothing better does.
    if unit := columns.pop(_UNIT, None):
        columns.setdefault(DSU if RSU in columns else RSU, unit[:1])
    sector = columns.pop(_SECTOR, None)
    if sector and sector > columns.get(ORDER, sector):
        columns.setdefault(PLOT, sector[:1])
    return columns if RSU in columns and ORDER in columns else None


def _is_the_forms_own(line: str, campaign: str) -> bool:
    is_title = line.startswith(f"{campaign}, ") and "Forecast: " in line
    return is_title or line == HOW_TO_NOTE or bool(_INSTRUCTION.fullmatch(line))


def read_table(form: Form, sheet: Sheet, joint: str = "\t") -> None:
    """Reads a sheet's rows. Outside a table they are text, with cells joined by `joint`."""
    text = LineReader(form)
    columns = headings = None
    for (row, column), struck in sheet.struck.items():
        form.source(sheet.place(row, column), struck, STRUCK)
    for index in range(len(sheet.rows)):
        cells, place = sheet.once(index), sheet.place(index)
        line = joint.join(filter(None, cells))
        if found := columns_of(cells):
            text.pause()
            columns, headings = found, cells
            form.source(place, line).mark(Outcome.READ)
            for extra in columns[ORDER][1:]:
                why = "There are two Order columns, so it is not clear which one counts"
                raise refuse(
                    why, place=sheet.place(index, extra), fix="Delete or rename one of them"
                )
        elif _is_the_forms_own(line, form.names.view.setting.name):
            form.source(place, line, "the blank form's own words")
        elif not (
            line
            and columns
            and headings
            and _Row(form, text, sheet, index, columns, headings).read()
        ):
            for each in line.split("\n"):
                text.read(each, place)
    text.pause()


@lru_cache(maxsize=256)
def _is_for_reference(heading: str) -> bool:
    words = set(filter(str.isalpha, Phrase(heading).words))
    return bool((words and words <= _FOR_REFERENCE) or _NOT_TODAYS.search(heading))


class _Row:
    def __init__(
        self,
        form: Form,
        text: LineReader,
        sheet: Sheet,
        index: int,
        columns: Columns,
        headings: list[str],
    ) -> None:
        self._form, self._lines, self._parse = form, text, form.grammar.parse
        self._sheet, self._index, self._columns, self._headings = sheet, index, columns, headings
        self._cells = [
            c if c in _DITTO + _TICKS or not says_nothing(c) else "" for c in sheet.once(index)
        ]

    def read(self) -> bool:
        """Reads the row, unless it is no part of the table."""
        form = self._form
        name, typed = self._text(DSU), self._text(ORDER)
        name = "" if name.casefold() in _DITTO else name
        division, regiment = self._division(name), self._regiment()
        read = [at for found in self._columns.values() for at in found]
        formulas = [fault for at in read if (fault := self._sheet.fault(self._index, at))]
        ordered = bool(typed) and self._parse(typed).meanings[:1] == [Meaning.BARE_ORDER]
        known = form.names.regiment(regiment.words, "").ids
        placed = division.only or (DSU in self._columns and not name)
        only_notes = not (regiment.typed or typed) and placed and self._notes()
        if not (
            ordered or known or formulas or only_notes or (regiment.typed and typed and placed)
        ):
            return False
        self._lines.pause()
        for clause in self._parse(f"Day {self._text(DAY)}").clauses if self._text(DAY) else ():
            if "number" in clause.parts:
                form.state_day(clause.parts["number"])
        if division.only:
            form.open(division.only, self._place(DSU), anew=False)
        elif name:
            form.open_unknown(Name(name, tuple(Phrase(name).words)), self._place(DSU))
        for fault in formulas:
            form.fault(fault)
        filled = typed or self._text(PLOT) or formulas
        rsu = (
            form.regiment(regiment, self._place(RSU))
            if regiment.typed and (filled or known)
            else ""
        )
        texts = (self._text(column) for column in (DSU, RSU, ORDER, _POSTURE, PLOT))
        source = form.source(self._place(ORDER), " ".join(filter(None, texts)))
        source.mark(Outcome.READ)
        if typed and not regiment.typed:
            text = f"The order “{shortened(typed)}” has no regiment beside it"
            form.fault(Fault(text, "K3.1", self._place(RSU), "Name the regiment in this cell"))
        elif rsu and formulas:
            form.give(rsu, None, Words(Phrase(typed), range(0), source))
        elif rsu and filled:
            self._give(rsu, source)
        elif rsu:
            form.block.unfilled[rsu] = source.place
        if not formulas:
            self._read_notes(rsu)
        return True

    def _give(self, rsu: str, source: Source) -> None:
        """The cells are read as the line that they would make after the regiment's name."""
        typed, plot = f"{self._text(ORDER)} {self._text(_POSTURE)}".strip(), self._text(PLOT)
        typed = "ditto" if typed in _DITTO else typed
        order = self._order_in(typed)
        # A plot that is merged down a division's rows is meant for those that move.
        if order and order.kind != MOB and any(map(self._is_merged, self._columns.get(PLOT, []))):
            plot = ""
        if plot in _DITTO:
            above = [each.order for each in self._form.block.given[-1:] if each.order]
            plot = " ".join(step.to for each in above for step in each.steps)
        if plot and not typed:
            fault = Fault(
                f"{rsu} has a plot, but no order", "K3.1", source.place, f"Write {ANY_CHOICE}"
            )
        elif order and order.steps and plot and self._order_in(f"{order.kind} {plot}") != order:
            text = f"{rsu}'s order is “{shortened(typed)}”, but its plot “{shortened(plot)}”"
            fault = Fault(text, "K3.3", self._place(PLOT), "Make the two agree")
        else:
            line = " ".join(f"{rsu}: {typed} {'' if order and order.steps else plot}".split())
            parsed = self._parse(line)
            if order and plot and None in parsed.meanings:
                source.place = self._place(PLOT)
            Entry(self._form, parsed, source).enter()
            return
        self._form.give(rsu, None, Words(Phrase(typed), range(0), source))
        self._form.fault(fault)

    def _order_in(self, text: str) -> Order | None:
        first = self._parse(text).clauses[:1]
        ordering = first and first[0].meaning in (Meaning.BARE_ORDER, Meaning.NIGHT, Meaning.SMO)
        return order_in(first[0].parts) if ordering else None

    def _read_notes(self, rsu: str) -> None:
        for text, column in self._notes():
            source = self._form.source(self._sheet.place(self._index, column), text)
            self._lines.read_notes(text, source, "" if self._is_merged(column) else rsu)
        known = {column for columns in self._columns.values() for column in columns}
        for column, text in enumerate(self._cells[: self._spill()]):
            if text and column not in known:
                self._read_other(rsu, text, column)

    def _read_other(self, rsu: str, text: str, column: int) -> None:
        """A cell under an unknown heading, which may change what the cell means."""
        form, heading = self._form, self._headings[column][:100]
        dsu = form.names.view.dsus.get(form.block.dsu)
        if dsu and text in (dsu.sector, *(each.type for each in dsu.live)):
            return
        if _is_for_reference(heading):
            return
        place, title = self._sheet.place(self._index, column), Phrase(heading)
        if topic_of(Words(title, range(len(title)), Source(place, heading))):
            text = f"{heading}: {'yes' if text in _TICKS else text}"
        elif all(word.isdecimal() or word in FACTS for word in Phrase(text).words):
            return
        governed = bool(title.words) and not NOTES_LABEL.search(f"{heading}:")
        source = form.source(place, text)
        Entry(form, self._parse(text), source, regiment=rsu, governed=governed).enter()

    def _notes(self) -> list[tuple[str, int]]:
        cells, notes = self._cells, []
        for column in self._columns.get(NOTES, []):
            spilt = cells[column:] if column + 1 == self._spill() else [cells[column]]
            notes.append((", ".join(filter(None, spilt)), column))
        for label in _SWITCHES.keys() & self._columns.keys():
            column = self._columns[label][0]
            text = "yes" if cells[column] in _TICKS else cells[column]
            riding = label == "Tank riders" and text.casefold() in ("x", "y", "yes", "true")
            notes.append((label if riding else text and f"{label}: {text}", column))
        return sorted(((text, column) for text, column in notes if text), key=lambda note: note[1])

    def _spill(self) -> int | None:
        """In a CSV file, a note with a comma in it spills over the last heading, from here on."""
        last = max(column for column, heading in enumerate(self._headings) if heading)
        return last + 1 if last in self._columns.get(NOTES, []) else None

    def _division(self, name: str) -> Match:
        """The DSU in a cell such as "Wiking (5th SS Panzer Division)"."""
        names = self._form.names
        match = names.division(Phrase(name).words)
        return (
            match if match.ids or not name else names.division(Phrase(name.partition("(")[0]).words)
        )

    def _regiment(self) -> Name:
        """The regiment in a cell such as "Pz5 (armour)", or "283.0" from a careless export."""
        typed = self._text(RSU)
        words = Phrase(typed).words
        if typed and not self._form.names.regiment(words, "").ids:
            words = Phrase(typed.partition("(")[0].removesuffix(".0")).words
        return Name(typed, tuple(words))

    def _is_merged(self, column: int) -> bool:
        merged = self._sheet.merged
        below = merged.get((self._index + 1, column), (self._index + 1, column))
        return (self._index, column) in merged or below[0] <= self._index

    def _text(self, column: str) -> str:
        texts = [text for index in self._columns.get(column, []) if (text := self._cells[index])]
        return " ".join(texts if column == PLOT else texts[:1])

    def _place(self, column: str) -> str:
        found = self._columns.get(column)
        return self._sheet.place(self._index, found[0] if found else None)
