"""The division's page in print."""

from collections.abc import Iterator, Sequence

from campaign.establishments import Platoon
from campaign.view import View
from reports.drawing.palette import HAIRLINE, INK, MUTED, PAPER
from reports.drawing.shapes import Box, Label, Pen, Picture, Shape, Type
from reports.order_of_battle import Division, Regiment, Total
from reports.paper.document import SMALL, Document
from reports.paper.table import Column, Row, Table
from reports.sections.opening import start_paper

_ABREAST, _PLATOON_WIDTH, _BAR = 5, 57, 48
_FIGURES = (Column("SPs", 9, "end"), Column("Lost", 7, "end"), Column("Regained", 10, "end"))
_PLATOON_COLUMNS = (
    Column("Battalion", 15),
    Column("Company", 17),
    Column("Equipment", 17),
    Column("Platoons: SPs now/full, −lost, +regained", 62),
)
_DAY_COLUMNS = (
    Column("Day", 5),
    Column("Unit", 13),
    Column("Battle", 20),
    Column("Lost", 44),
    Column("Regained", 18),
)


def order_of_battle_pdf(view: View, divisions: Sequence[Division]) -> bytes:
    """Each division begins a page. A paper of one side's divisions is marked as that side's."""
    sides = {division.side for division in divisions}
    title = divisions[0].name if len(divisions) == 1 else "Order of battle"
    document = start_paper(view, title, reader=sides.pop() if len(sides) == 1 else "")
    for index, division in enumerate(divisions):
        if index:
            document.new_page()
        if len(divisions) > 1:
            document.heading(division.name)
        _write_division(document, division)
    return document.pdf()


def _write_division(document: Document, division: Division) -> None:
    total = division.total
    facts = [(division.id, division.place), ("Fighting SPs", f"{total.sp} of {total.full}")]
    counts = [("Lost", str(total.lost)), ("Regained", str(total.regained))]
    document.tiles(facts + counts if division.has_platoons else facts)
    if division.changes:
        document.heading("Day by day")
        Table(document, _DAY_COLUMNS).write(
            (change.day, change.unit, change.battles, change.lost, change.regained)
            for change in division.changes
        )
    for regiment in division.regiments:
        title = f"{regiment.id}: {regiment.name}" if regiment.name else regiment.id
        document.heading(title, keep=min(200, 70 + 14 * len(regiment.totals)))
        if regiment.remarks:
            document.paragraph(regiment.remarks, SMALL)
        first = Column("Equipment" if regiment.battalions else "Arm", 60)
        columns = (first, *_FIGURES)[: 4 if regiment.battalions else 2]
        Table(document, columns).write(_figures(t)[: len(columns)] for t in regiment.totals)
        Table(document, _PLATOON_COLUMNS, spacing=7).write(_platoon_rows(regiment))


def _figures(total: Total) -> Row:
    return total.name, f"{total.sp}/{total.full}", total.lost or "", total.regained or ""


def _platoon_rows(regiment: Regiment) -> Iterator[Row]:
    for battalion in regiment.battalions:
        name = battalion.total.name
        for company in battalion.companies:
            labels = [company.name, company.equipment]
            for first in range(0, len(company.platoons), _ABREAST):
                yield name, *labels, _picture(company.platoons[first : first + _ABREAST])
                name, labels = "", ["", ""]


def _picture(platoons: Sequence[Platoon]) -> Picture:
    """Each platoon's id and SPs, over a bar that is as long as it is strong."""
    shapes: list[Shape] = []
    for index, platoon in enumerate(platoons):
        x, ink = index * _PLATOON_WIDTH, INK if platoon.sp else MUTED
        signs = ((platoon.lost, "−"), (platoon.regained, "+"))
        counts = " ".join(f"{sign}{count}" for count, sign in signs if count)
        shapes += [
            Box(x - 3, -0.5, _BAR + 6, 17, Pen(PAPER)),
            Label(x, 7, platoon.id, Type(7, ink), room=_BAR - 15),
            Label(x + _BAR, 7, f"{platoon.sp}/{platoon.full}", Type(7, ink, "bold"), "end"),
            Box(x, 10.5, _BAR / 2, 3, Pen(HAIRLINE)),
            Box(x, 10.5, _BAR / 2 * platoon.sp / platoon.full, 3, Pen(MUTED)),
            Label(x + _BAR, 14.5, counts, Type(6.4, MUTED), "end", room=_BAR / 2 - 1),
        ]
    return Picture(_ABREAST * _PLATOON_WIDTH, 16, shapes)
