"""From the rows of a list to the tables of a campaign file."""

from collections.abc import Iterable, Sequence
from itertools import product

from campaign.kernel.refusal import Fault
from campaign.kernel.words import fold, listing, shortened
from forms import roster
from forms.design.document import Document
from forms.design.workbook.origins import Origin, Origins
from forms.design.workbook.plan import INNER, ROSTER, ColumnPlan, SheetPlan
from forms.design.workbook.values import read_whole
from forms.sheets.headed_table import Findings, Heading, Line, read_listing
from forms.sheets.reader import Sheet
from forms.toml.reader import Path

_FULL = ".full"


class Entries:
    """Reads lists, and notes where each value came from."""

    def __init__(
        self, sheets: dict[SheetPlan, Sheet], origins: Origins, findings: Findings
    ) -> None:
        self._sheets = sheets
        self._origins = origins
        self._findings = findings

    def lines(self, plan: SheetPlan, path: Path = ()) -> list[Line]:
        sheet = self._sheets.get(plan)
        if sheet is None:
            return []
        place = f"{sheet.file}, sheet {sheet.name}"
        if path:
            self._origins[path] = Origin(place)
        columns = roster.HEADINGS if plan is ROSTER else plan.headings
        headings = [heading for column in columns for heading in _with_full_strength(column)]
        lines = read_listing(sheet, headings, self._findings)
        if lines is None and sheet.rows:
            fix = f"Put {listing(column.title for column in plan.headings)} above the list"
            self.fault(place, "The sheet has no headings", fix)
        return lines or []

    def listed(self, plan: SheetPlan, *path: str) -> list[Document]:
        """One table for each row; or for each run of rows, if the plan has inner columns."""
        lines = self.lines(plan, path)
        if not plan.inner:
            return [self.table([line], plan.columns, (*path, n)) for n, line in enumerate(lines)]
        groups = _grouped(lines, plan.columns[0].key)
        return [self._nested(group, plan, (*path, n)) for n, group in enumerate(groups)]

    def by_id(self, plan: SheetPlan) -> Document:
        tables: Document = {}
        lines = self.lines(plan, (plan.key,))
        identity, *details = plan.columns
        for line in self.once_each(lines, identity):
            key = line.cells[identity.key]
            tables[key] = self.table([line], details, (plan.key, key))
            self._origins[plan.key, key] = Origin(line.place(identity.key))
        return tables

    def once_each(self, lines: Iterable[Line], identity: ColumnPlan) -> list[Line]:
        """The lines that say what they are about, where no earlier one is about the same."""
        first: dict[str, Line] = {}
        for line in lines:
            name, place = line.cells.get(identity.key), line.place(identity.key)
            if name is None:
                self.fault(place, f"“{identity.title}” is missing", "Add it")
            elif (earlier := first.setdefault(fold(name), line)) is not line:
                text = f"{shortened(name)} is already in row {earlier.row + 1}"
                self.fault(place, text, "Keep one of the two rows")
        return list(first.values())

    def table(self, lines: Sequence[Line], columns: Sequence[ColumnPlan], path: Path) -> Document:
        """What these rows say under these columns. They must not contradict each other."""
        table = {}
        self._origins[path] = Origin(lines[0].place(columns[0].key))
        for column in columns:
            key = column.key.removeprefix(INNER)
            line = self._source(lines, column)
            typed = _typed(line, column)
            self._origins[(*path, key)] = Origin(line.place(column.key), column.title, typed)
            if typed:
                table[key] = column.holds.read(typed)
        return table

    def fault(self, place: str, text: str, fix: str) -> None:
        self._findings.faults.append(Fault(text, place=place, fix=fix))

    def _nested(self, lines: list[Line], plan: SheetPlan, path: Path) -> Document:
        inner = [line for line in lines if any(key.startswith(INNER) for key in line.cells)]
        self._origins[(*path, plan.key)] = Origin(lines[0].place(plan.inner[0].key))
        return self.table(lines, plan.columns, path) | {
            plan.key: [
                self.table([line], plan.inner, (*path, plan.key, n)) for n, line in enumerate(inner)
            ]
        }

    def _source(self, lines: Sequence[Line], column: ColumnPlan) -> Line:
        """The first line that fills in the column."""
        first, *others = [line for line in lines if column.key in line.cells] or lines[:1]
        for line in others:
            here, there = line.cells[column.key], first.cells[column.key]
            if column.holds.read(fold(here)) != column.holds.read(fold(there)):
                text = (
                    f"“{column.title}” is “{shortened(here)}” here, but “{shortened(there)}” "
                    f"in row {first.row + 1}, which belongs to the same entry"
                )
                fix = "Make them agree; or, to begin a new entry here, give it a name of its own"
                self.fault(line.place(column.key), text, fix)
        return first


def _grouped(lines: list[Line], key: str) -> list[list[Line]]:
    """Rows by what they belong to. An empty cell means the one above."""
    groups: dict[str, list[Line]] = {}
    name = ""
    for line in lines:
        name = fold(line.cells.get(key, name))
        groups.setdefault(name, []).append(line)
    return list(groups.values())


def _with_full_strength(column: Heading) -> list[Heading]:
    """Some people keep current and full strength in two columns."""
    if not (isinstance(column, ColumnPlan) and column.kind == "strength"):
        return [column]

    def named(*qualifiers: str) -> tuple[str, ...]:
        pairs = product(column.spellings, qualifiers)
        return tuple(" ".join(words) for pair in pairs for words in (pair, pair[::-1]))

    return [
        Heading(column.key, column.title, (*column.aliases, *named("current", "now"))),
        Heading(column.key + _FULL, f"Full {column.title.lower()}", named("full", "max")),
    ]


def _typed(line: Line, column: ColumnPlan) -> str:
    typed, full = line.cells.get(column.key, ""), line.cells.get(column.key + _FULL)
    if full is None:
        return typed
    # An empty cell beside a full strength could mean all or nothing, so the checker is to ask.
    return f"{read_whole(typed)}/{read_whole(full)}"
