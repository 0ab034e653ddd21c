"""Orders in rows, one to a row, under a row of headings."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from campaign.kernel.refusal import Fault
from campaign.kernel.words import shortened
from forms.hex_orders.lines import LineReader, without_comment
from forms.hex_orders.unread import is_in_doubt
from forms.sheets.headed_table import Heading, columns_in
from forms.sheets.reader import Sheet
from forms.text.tokens import Phrase, key_of, says_nothing

PHASE, ORDER, UNITS, HEX, DETAILS, COMMENT = "Phase", "Order", "Units", "Hex", "Details", "Comment"
COLUMNS = (PHASE, ORDER, UNITS, HEX, DETAILS, COMMENT)
NOT_READ = "# For reference: nothing on this sheet is read as an order."
HOW_TO_FILL_IN = (
    "One order to a row, such as: move | UNITS | HEX | by rail. Add rows if you need more."
)

_VIA, _ASIDE = "Via", "From"
_TITLES = {
    PHASE: "phase",
    ORDER: "order orders action command",
    UNITS: "unit units who",
    HEX: "hex to target tohex targethex destination",
    _VIA: "via route",
    DETAILS: "details detail how mission",
    COMMENT: "comment comments note notes remark remarks",
    _ASIDE: "from fromhex no nr number",
}
_HEADINGS = tuple(Heading(key, key, tuple(titles.split())) for key, titles in _TITLES.items())
# A row is read as one sentence, of these cells after these words.
_SENTENCE = {ORDER: "", UNITS: "with", HEX: "at", _VIA: "via", DETAILS: ""}
_LIST_BREAK = re.compile(r"[;\n]")


class TableReader:
    def __init__(self, lines: LineReader, sheet: Sheet) -> None:
        self._lines, self._sheet, self._draft = lines, sheet, lines.draft
        self._columns: list[str] = []

    def read(self) -> None:
        for row in range(len(self._sheet.rows)):
            cells = self._sheet.once(row)
            filled = [column for column, text in enumerate(cells) if text]
            if not filled:
                continue
            if columns := columns_of(cells):
                self._columns = columns
            elif cells[filled[0]].startswith("#") and self._is_comment(row, filled[0]):
                self._lines.read_line(cells[filled[0]], self._sheet.place(row, filled[0]))
            elif faults := [fault for at in filled if (fault := self._cell_fault(row, at))]:
                self._draft.fault(faults[0])
            elif not self._columns or filled == [0]:
                self._read_as_text(" ".join(cells[at] for at in filled), row, filled[0])
            else:
                self._read_row(row, {at: without_comment(cells[at]) for at in filled})

    def _is_comment(self, row: int, column: int) -> bool:
        text = self._sheet.rows[row][column]
        return (row, column) not in self._sheet.valueless and not without_comment(text)

    def _cell_fault(self, row: int, column: int) -> Fault | None:
        matters = not self._columns or self._columns[column] in (PHASE, *_SENTENCE)
        return self._sheet.fault(row, column) if matters else None

    def _read_as_text(self, text: str, row: int, column: int) -> None:
        for line in text.split("\n"):
            self._lines.read_line(line, self._sheet.place(row, column))

    def _read_row(self, row: int, cells: dict[int, str]) -> None:
        cells = {at: text for at, text in cells.items() if self._speaks(at, text)}
        given = [at for part in _SENTENCE for at in cells if self._columns[at] == part]
        first = next(at for at, column in enumerate(self._columns) if column)
        for at, text in cells.items():
            if self._columns[at] == PHASE:
                self._read_as_text(text, row, at)
            elif self._columns[at] in ("", COMMENT) and (at > first or not text.isdecimal()):
                self._check_aside(text, self._sheet.place(row, at))
        if given and self._columns[given[0]] != ORDER:
            place = self._sheet.place(row, self._columns.index(ORDER))
            self._draft.fault(
                Fault("The row has no order", "", place, "Give one, or clear the row")
            )
        elif given:
            self._read_order(row, {at: cells[at] for at in given})

    def _speaks(self, column: int, text: str) -> bool:
        """A dash is an empty cell, and so is "none", unless it is what is answered."""
        return not says_nothing(text) or (self._columns[column], key_of(text)) == (DETAILS, "none")

    def _read_order(self, row: int, cells: dict[int, str]) -> None:
        pieces, starts = [], [0]
        for at, text in cells.items():
            text = _LIST_BREAK.sub(", " if len(cells) > 1 else "; ", text)
            lead = _SENTENCE[self._columns[at]]
            pieces.append(text if Phrase(text).word(0) == lead else f"{lead} {text}")
            starts.append(starts[-1] + len(Phrase(pieces[-1])))
        if len(pieces) > 1 and key_of(pieces[-1]) == "none" and key_of(pieces[0]) != "answer":
            pieces.pop()
        places = [self._sheet.place(row, at) for at in cells]
        self._lines.read(
            Phrase(" ".join(pieces)),
            lambda word: places[min(bisect_right(starts, word), len(places)) - 1],
            talk=False,
        )

    def _check_aside(self, text: str, place: str) -> None:
        """An order, or a piece of one, that has slipped into another column is not passed over."""
        phrase = Phrase(text)
        span = range(len(phrase))
        if span and not is_in_doubt(self._lines.lexicon, phrase, span):
            self._draft.leave_unread(text, place)
        elif span:
            cause = (
                f"“{shortened(text)}” looks like an order or a part of one, and is not read here"
            )
            fix = "Move it to its own column, or put # before it if it is only a comment"
            self._draft.fault(Fault(cause, place=place, fix=fix))


def columns_of(cells: Sequence[str]) -> list[str]:
    """What each column holds, if these cells are a row of headings."""
    found = columns_in(cells, _HEADINGS)
    held = {at: key for key, columns in found.items() for at in columns}
    return (
        [held.get(at, "") for at in range(len(cells))] if ORDER in found and len(found) > 1 else []
    )
