"""An order form to print and fill in by hand."""

from campaign.advice import legal_orders, legal_targets, smo_plots
from campaign.kernel.refusal import refuse
from campaign.kernel.words import counted, listing
from campaign.order_kinds import CHOICES
from campaign.orders import reserves_needed, why_no_mob
from campaign.units import Dsu, Rsu
from campaign.view import View
from reports.drawing.fonts import width_of
from reports.drawing.palette import MUTED
from reports.drawing.shapes import Label, Pen, Shape, line
from reports.paper.document import BODY, SMALL, WIDTH, Document
from reports.paper.table import Column, Row, Table
from reports.sections.forces import (
    DETAIL,
    attachments_by_dsu,
    condition,
    named,
    subject_of,
    write_nameplate,
)
from reports.sections.opening import dateline, start_paper, write_close_up, write_deadlines

_BOX = "☐"
_REGIMENT_COLUMNS = (
    Column("Regiment", 14),
    Column("SPs", 36),
    Column("FAPO", 6, "end"),
    Column("State", 17),
    *(Column(choice, 10 if " " in choice else 6, "middle") for choice in CHOICES),
)
_AIR_COLUMNS = (
    Column("DSU", 22),
    Column("Sector", 24),
    Column("Attachments now", 24),
    Column("Air strikes", 12),
    Column("To be attached", 18),
)
_DOTTED = Pen(stroke=MUTED, width=0.6, dash=(0.1, 2.2))
_LINE_HEIGHT = 19
_SMALLEST_MAP = 170


def order_sheet_pdf(view: View, subject: str) -> bytes:
    """`subject` is a DSU's id, or a side's. Whoever's the view, the form holds only what that
    side knows, so that the GM can hand it on."""
    side, dsu = subject_of(view, subject)
    if dsu and not dsu.takes_orders:
        rule, state = ("K1.6", "dormant") if dsu.on_map else ("K3", "not on the map")
        raise refuse(f"{dsu.id} is {state}, and takes no orders", rule)
    name = dsu.id if dsu else f"the {view.setting.sides[side].name} side"
    forecast = f" · forecast {view.forecast}" if view.forecast else ""
    document = start_paper(view, f"Orders for {name}", dateline(view) + forecast, reader=side)
    write_deadlines(document, view, "")
    document.paragraph(
        "Tick one order for each regiment; a dash is an order that it may not take today. "
        "All of a DSU's regiments on MOB follow the same plot (K3).",
        SMALL,
    )
    if dsu is None:
        _write_side(document, view, side)
    else:
        _write_dsu(document, view, dsu, note_lines=3)
        if view.audience == side and document.room > _SMALLEST_MAP:
            document.skip(10)
            write_close_up(document, view, dsu, document.room)
    return document.pdf()


def _write_side(document: Document, view: View, side: str) -> None:
    on_map = [dsu for dsu in view.dsus_of(side) if dsu.on_map]
    held = {
        holder: listing(unit.id for unit in units)
        for holder, units in attachments_by_dsu(view, side).items()
    }
    document.heading("Air strikes and attachments")
    spare = held.get("")
    document.paragraph(
        f"The OAC has {counted(view.air.get(side, 0), 'air strike')} to assign today."
        + (f" Not yet attached: {spare}." if spare else ""),
        DETAIL,
    )
    label = view.setting.board.label
    Table(document, _AIR_COLUMNS, spacing=4).write(
        (dsu.id, label[dsu.sector], held.get(dsu.id, ""), "", "") for dsu in on_map
    )
    document.heading("Orders", keep=190)
    for dsu in on_map:
        if dsu.takes_orders:
            _write_dsu(document, view, dsu, note_lines=1)
            document.skip(14)


def _write_dsu(document: Document, view: View, dsu: Dsu, note_lines: int) -> None:
    live = dsu.live
    document.keep(min(400, 140 + 22 * len(live)))
    write_nameplate(document, view, dsu)
    Table(document, _REGIMENT_COLUMNS, spacing=5).write(_regiment(view, dsu, rsu) for rsu in live)
    document.paragraph(_limits(view, dsu), SMALL, most_lines=4)
    if legal_targets(view, dsu):
        _write_blanks(document, "Plot", f"{_BOX} Night attack    {_BOX} Strategic move", ruled=1)
    _write_blanks(document, "Retreat to", "Tank riders")
    for caption in ("Notes", *[""] * (note_lines - 1)):
        _write_blanks(document, caption)


def _regiment(view: View, dsu: Dsu, rsu: Rsu) -> Row:
    legal = legal_orders(view, dsu, rsu)
    boxes = (_BOX if choice in legal else "–" for choice in CHOICES)
    return (named(rsu), str(rsu.now), rsu.fatigue, condition(rsu, view.setting.rules), *boxes)


def _limits(view: View, dsu: Dsu) -> str:
    """What the rules allow this DSU today."""
    sentences = []
    if reserves := reserves_needed(len(dsu.live), view.setting.rules):
        sentences.append(f"Keep at least {counted(reserves, 'regiment')} on RES.")
    if barred := why_no_mob(view, dsu):
        sentences.append(str(barred))
    elif targets := legal_targets(view, dsu):
        label = view.setting.board.label
        choices = (label[t] + ("" if view.owners[t] == dsu.side else " (enemy)") for t in targets)
        sentences.append(f"It may move to {listing(choices, 'or')}.")
        longest = max(map(len, smo_plots(view, dsu)), default=0)
        sentences.append(
            f"A strategic move may go {counted(longest, 'sector')}."
            if longest
            else "No strategic move is open to it."
        )
    return " ".join(sentences)


def _write_blanks(document: Document, *captions: str, ruled: int = 2) -> None:
    """Captions across the page, the first `ruled` of them with a line to write on."""
    width, baseline = (WIDTH + 12) / len(captions), _LINE_HEIGHT - 4
    shapes: list[Shape] = []
    for index, caption in enumerate(captions):
        left = index * width
        shapes.append(Label(left, baseline, caption, BODY))
        if index < ruled:
            start = left + width_of(f"{caption} ", BODY) if caption else left
            shapes.append(line(_DOTTED, (start, baseline + 1), (left + width - 12, baseline + 1)))
    document.place(_LINE_HEIGHT, shapes)
