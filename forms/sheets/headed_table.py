"""A list on a sheet, as people keep one: under a title, in any order of columns, with gaps."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import lru_cache

from msgspec import Struct

from campaign.kernel.refusal import Fault
from campaign.kernel.words import fold, shortened
from forms.sheets.sheet import Sheet

MOST_TITLE_ROWS = 50
_EMPTY = ("", "-", "–", "—", "n/a", "```")
_ASIDES = ("note", "notes", "comment", "comments", "remark", "remarks", "usual", "what it means")
_TOTALS = ("total", "totals", "subtotal")
_HINT = re.compile(r"[(\[\n].*|[\d\s]+$", re.DOTALL)
_LONGEST_TITLE = 100
_NOT_A_WORD = re.compile(r"[\W_]+")


@dataclass
class Findings:
    """A fault refuses the file. A warning tells of something in it that was left unread."""

    faults: list[Fault] = field(default_factory=list)
    warnings: list[Fault] = field(default_factory=list)


class Heading(Struct, frozen=True):
    """`aliases` are other titles that people give the column, the likeliest first.

    `shape` is the pattern of a value that the caller looks for under any title.
    """

    key: str
    title: str
    aliases: tuple[str, ...] = ()
    shape: str = ""

    @property
    def spellings(self) -> tuple[str, ...]:
        return tuple(map(plain, (self.title, *self.aliases)))


class Line(Struct, frozen=True):
    """A row of a list. `cells` holds the text of its filled cells, by their heading's key."""

    sheet: Sheet
    row: int
    heading_row: int
    columns: dict[str, int]
    cells: dict[str, str]

    def place(self, key: str) -> str:
        """The cell under a heading; or the row of headings, if that one is not among them."""
        if key in self.columns:
            return self.sheet.place(self.row, self.columns[key])
        return self.sheet.place(self.heading_row)


def plain(label: str) -> str:
    """A label as it is compared: its words alone, without case or accents."""
    return " ".join(_NOT_A_WORD.sub(" ", fold(label[:100])).split())


def misspelt(label: str, known: Iterable[str]) -> str:
    """The known spelling that a label comes close to, or ""."""
    return "".join(get_close_matches(plain(label), list(known), n=1, cutoff=0.78))


def read_listing(
    sheet: Sheet, headings: Sequence[Heading], findings: Findings, asides: Sequence[str] = _ASIDES
) -> list[Line] | None:
    """The filled rows under the headings, or None if the sheet has no such headings.

    Any other column is named in `findings`, unless its title is among the `asides`.
    """
    candidates = [
        {key: found[0] for key, found in columns_in(sheet.once(row), headings).items()}
        for row in range(min(len(sheet.rows), MOST_TITLE_ROWS))
    ]
    columns = max(candidates, key=len, default={})
    if not columns:
        return None
    top = candidates.index(columns)
    rows = [
        row
        for row in range(top + 1, len(sheet.rows))
        if sheet.once(row) != sheet.once(top) and not _is_aside(sheet, row)
    ]
    _check_other_columns(sheet, top, rows, columns, headings, findings, asides)
    lines = []
    for row in rows:
        texts = sheet.rows[row]
        cells = {key: texts[at] for key, at in columns.items() if texts[at].lower() not in _EMPTY}
        findings.faults += filter(None, (sheet.fault(row, at) for at in columns.values()))
        if cells:
            lines.append(Line(sheet, row, top, columns, cells))
    return lines


def columns_in(row: Sequence[str], headings: Sequence[Heading]) -> dict[str, list[int]]:
    """The columns of a row that each heading names, the likeliest first.

    A title may carry a hint or a number, as "Order (MOB/DEF/RES)" and "Plot 2" do, or be given
    twice, as "RSU / Regiment" is.
    """
    known = _by_spelling(tuple(headings))
    found: list[tuple[bool, int, int, str]] = []
    for column, cell in enumerate(row):
        title = _HINT.sub("", cell[:_LONGEST_TITLE])
        halves = [known.get(_squeezed(half), ()) for half in title.split("/")]
        agreed = halves[0] if len({half[0][0] if half else "" for half in halves}) == 1 else ()
        exact = known.get(_squeezed(cell), ())
        found += ((not exact, rank, column, key) for key, rank in exact or agreed)
    columns: dict[str, list[int]] = {}
    for *_, column, key in sorted(found):
        columns.setdefault(key, []).append(column)
    return columns


@lru_cache(maxsize=64)
def _by_spelling(headings: tuple[Heading, ...]) -> dict[str, list[tuple[str, int]]]:
    """The keys that each spelling stands for, with its rank among their spellings."""
    known: dict[str, list[tuple[str, int]]] = {}
    for heading in headings:
        for rank, spelling in enumerate(dict.fromkeys(map(_squeezed, heading.spellings))):
            known.setdefault(spelling, []).append((heading.key, rank))
    return known


@lru_cache(maxsize=4096)
def _squeezed(label: str) -> str:
    return plain(label).replace(" ", "")


def _is_aside(sheet: Sheet, row: int) -> bool:
    """A row of totals, or one text that is merged across the list to head a part of it."""
    texts = [text for text in sheet.once(row) if text]
    is_banner = len(texts) == 1 and sum(map(bool, sheet.rows[row])) > 2
    return is_banner or (bool(texts) and plain(texts[0]) in _TOTALS)


def _check_other_columns(
    sheet: Sheet,
    top: int,
    rows: list[int],
    columns: dict[str, int],
    headings: Sequence[Heading],
    findings: Findings,
    asides: Sequence[str],
) -> None:
    labels = sheet.rows[top]
    read = {plain(labels[at]): at for at in columns.values()}
    absent = {word: h.title for h in headings if h.key not in columns for word in h.spellings}
    shapes = [re.compile(heading.shape) for heading in headings if heading.shape]
    for at, label in enumerate(labels):
        if at in columns.values() or plain(label) in asides:
            continue
        twin = read.get(plain(label), at)
        filled = [row for row in rows if sheet.rows[row][at] and (row, at) not in sheet.merged]
        if all(any(shape.fullmatch(sheet.rows[row][at]) for shape in shapes) for row in filled):
            continue
        place, shown = sheet.place(top, at), shortened(label)
        if twin != at:
            if any(sheet.rows[row][at] != sheet.rows[row][twin] for row in filled):
                text = f"Two columns have the heading “{shown}”"
                findings.faults.append(Fault(text, place=place, fix="Rename or delete one"))
        elif near := misspelt(label, absent):
            text = f"The heading “{shown}” is not known, so its column would be lost"
            findings.faults.append(Fault(text, place=place, fix=f"Did you mean {absent[near]}?"))
        elif label:
            fix = "If it matters, give it one of the usual headings"
            fix += "; if not, head it Notes" if asides else ""
            findings.warnings.append(Fault(f"The column “{shown}” is not read", "", place, fix))
        else:
            text = "This cell is not read, as its column has no heading"
            findings.warnings.append(Fault(text, place=sheet.place(filled[0], at)))
