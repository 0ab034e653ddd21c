"""Orders as a table, with one row for each regiment."""

import re
from collections.abc import Iterator

from campaign.kernel.refusal import Fault, Refusal, refuse
from campaign.kernel.words import shortened
from forms.campaign_orders.block import Note
from forms.campaign_orders.cells import OrderCells, Typed
from forms.campaign_orders.columns import (
    DAY,
    DSU,
    NOTES,
    ORDER,
    PLOT,
    POSTURE,
    RSU,
    SWITCHES,
    Columns,
    columns_of,
)
from forms.campaign_orders.form import Form
from forms.campaign_orders.headings import heading_at, stated_day
from forms.campaign_orders.lines import LineReader
from forms.campaign_orders.vocabulary import ORDER_WORDS
from forms.sheets.sheet import Sheet
from forms.text.names import Match
from forms.text.tokens import Phrase, key_of, says_nothing

_NOT_TODAYS = re.compile(r"yesterday|previous|last|\bold|example|help|hint|how|sector|state", re.I)
_DITTO = ('"', "''", "〃", "ditto")


def has_table(sheet: Sheet) -> bool:
    return any(columns_of(sheet.once(row)) for row in range(len(sheet.rows)))


def read_table(form: Form, sheet: Sheet, joint: str = "\t", *, titled: bool = False) -> None:
    """Reads a sheet's rows. Those outside a table are read as text, their cells joined by `joint`.

    On a `titled` sheet, what stands above the first table is a title and holds no orders.
    """
    text = LineReader(form)
    columns = headings = None
    for index in range(len(sheet.rows)):
        cells, place = sheet.once(index), sheet.place(index)
        if found := columns_of(cells):
            columns, headings = found, cells
            _check_headings(sheet, index, columns)
            text.pause()
        elif columns and headings and _Row(form, sheet, index, columns, headings).read():
            text.pause()
        elif titled and not columns:
            text.read_title(joint.join(filter(None, cells)), place)
        else:
            for line in joint.join(filter(None, cells)).split("\n"):
                text.read(line, place)


def _check_headings(sheet: Sheet, row: int, columns: Columns) -> None:
    for extra in columns[ORDER][1:]:
        text = "There are two Order columns, so it is not clear which one counts"
        raise refuse(text, place=sheet.place(row, extra), fix="Delete or rename one of them")


class _Row:
    def __init__(
        self, form: Form, sheet: Sheet, index: int, columns: Columns, headings: list[str]
    ) -> None:
        self._form, self._roll = form, form.roll
        self._sheet, self._index, self._columns = sheet, index, columns
        self._cells = ["" if says_nothing(cell) else cell for cell in sheet.once(index)]
        # A note with a comma in it spills over the last heading of a CSV file.
        self._headings = headings
        self._spill = max(column for column, heading in enumerate(headings) if heading) + 1

    def read(self) -> bool:
        """Reads the row, unless it is no part of the table."""
        form = self._form
        name, regiment = self._text(DSU), self._text(RSU)
        if name.casefold() in _DITTO:
            name = ""
        division = self._division(name)
        match = self._regiment(regiment, division.only if name else form.dsu)
        typed = self._text(ORDER)
        ordered = Phrase(typed).word(0) in ORDER_WORDS
        formulas = list(self._formula_faults())
        filled = regiment and typed and (division.only or (DSU in self._columns and not name))
        if not (ordered or match.ids or formulas or filled):
            if not regiment and not typed and (division.only or not name) and self._notes():
                self._open(name, division)
                self._take_notes("")
                return True
            return False
        if (day := self._day()) is not None:
            form.state_day(day)
        if not (typed or self._text(PLOT) or formulas) and name and not division.only:
            self._open(name, division)
            return True
        self._open(name, division, match.only)
        for fault in formulas:
            form.fault(fault)
        if not regiment:
            text = f"The order “{shortened(typed)}” has no regiment beside it"
            form.fault(Fault(text, "K3.1", self._place(RSU), "Name the regiment in this cell"))
        elif formulas:
            form.give(regiment, match, None, self._place(ORDER), self._place(RSU))
        elif typed or self._text(PLOT):
            self._give(regiment, match)
        elif match.only:
            form.leave_unfilled(match, self._place(ORDER))
        self._take_notes(match.only)
        self._take_stray_notes(match.only)
        return True

    def _give(self, regiment: str, match: Match) -> None:
        form, place = self._form, self._place(ORDER)
        cells = OrderCells(self._roll, match.only or shortened(regiment))
        try:
            order = cells.read(
                Typed(f"{self._text(ORDER)} {self._text(POSTURE)}".strip(), place),
                Typed(self._text(PLOT), self._place(PLOT)),
                Typed(self._text(NOTES), self._place(NOTES)),
                shared_plot=any(map(self._is_merged, self._columns.get(PLOT, []))),
            )
        except Refusal as refusal:
            form.give(regiment, match, None, place, self._place(RSU))
            form.fault(*refusal.faults)
            return
        form.give(regiment, match, order, place, self._place(RSU))
        for remark in cells.remarks:
            form.note(Note([remark.text], remark.place, match.only))

    def _open(self, name: str, division: Match, regiment: str = "") -> None:
        if name:
            self._form.resume(name, division, self._place(DSU), regiment)

    def _division(self, name: str) -> Match:
        phrase = Phrase(name)
        match = self._roll.division(phrase.words)
        if name and not match.ids:  # "Wiking (5th SS Panzer Division)"
            heading = heading_at(self._roll, phrase, 0, "")
            if heading.match.exact and phrase.breaks(heading.end):
                return heading.match
        return match

    def _regiment(self, name: str, dsu: str) -> Match:
        match = self._roll.regiment(Phrase(name).words, dsu)
        if name and not match.ids:  # "Pz5 (armour)", and "283.0" from a careless export
            return self._roll.regiment(Phrase(name.partition("(")[0].removesuffix(".0")).words, dsu)
        return match

    def _day(self) -> int | None:
        typed = self._text(DAY)
        return stated_day(Phrase(f"day {typed}"), title=True) if typed else None

    def _notes(self) -> list[tuple[str, int]]:
        cells, columns = self._cells, self._columns
        notes = []
        for column in columns.get(NOTES, []):
            spilt = cells[column:] if column + 1 == self._spill else [cells[column]]
            notes.append((", ".join(filter(None, spilt)), column))
        for label in SWITCHES.keys() & columns.keys():
            column = columns[label][0]
            notes.append((f"{label}: {cells[column]}" if key_of(cells[column]) else "", column))
        return sorted(((text, column) for text, column in notes if text), key=lambda note: note[1])

    def _take_notes(self, regiment: str) -> None:
        for text, column in self._notes():
            beside = "" if self._is_merged(column) else regiment
            place = self._sheet.place(self._index, column)
            self._form.note(Note([line.strip() for line in text.split("\n")], place, beside))

    def _take_stray_notes(self, regiment: str) -> None:
        """A column that is not known may still say "Night attack"."""
        known = {column for columns in self._columns.values() for column in columns}
        spilt = self._spill - 1 in self._columns.get(NOTES, [])
        for column, text in enumerate(self._cells[: self._spill if spilt else None]):
            if text and column not in known and not _NOT_TODAYS.search(self._headings[column]):
                place = self._sheet.place(self._index, column)
                self._form.note(Note([text], place, regiment, stray=True))

    def _formula_faults(self) -> Iterator[Fault]:
        for columns in self._columns.values():
            for column in columns:
                if fault := self._sheet.fault(self._index, column):
                    yield fault

    def _is_merged(self, column: int) -> bool:
        merged = self._sheet.merged
        below = merged.get((self._index + 1, column), (self._index + 1, column))
        return (self._index, column) in merged or below[0] <= self._index

    def _text(self, column: str) -> str:
        found = self._columns.get(column, [])
        texts = [text for index in found if (text := self._cells[index])]
        return " ".join(texts if column == PLOT else texts[:1])

    def _place(self, column: str) -> str:
        found = self._columns.get(column)
        return self._sheet.place(self._index, found[0] if found else None)
