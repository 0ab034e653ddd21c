"""A side's form for the turn in play, as text, CSV or a workbook.

Apart from its title and its headings, all that a form prints is a comment.
"""

from collections.abc import Iterator
from textwrap import wrap

from campaign.kernel.refusal import refuse
from campaign.kernel.words import pick
from forms.hex_orders.briefing import Briefing, Row, Section
from forms.hex_orders.rows import COLUMNS, HOW_TO_FILL_IN
from forms.sheets.writing import csv_bytes
from scenarios.europa.model.basics import SIDES
from scenarios.europa.view import HexView

ENDINGS = ("xlsx", "csv", "txt")

# Mail programs fold longer lines, and the second half of a folded comment is none.
_WIDTH = 72
_CSV_ROWS_A_PHASE = 5


def turn_form(view: HexView, ending: str) -> bytes:
    """The form of the side whose view this is."""
    ending = pick(ending, ENDINGS, "kind of order form")
    side = next((side for side in SIDES if side == view.audience), None)
    if side is None:
        raise refuse("Only a side has an order form", fix="Name axis or allied")
    if view.verdict:
        raise refuse(f"The game is over: {view.verdict.level}", "E4")
    briefing = Briefing(view, side)
    if ending == "xlsx":
        from forms.hex_orders.workbook import workbook

        return workbook(briefing)
    if ending == "csv":
        return csv_bytes((*row, *[""] * (len(COLUMNS) - len(row))) for row in _rows(briefing))
    return "".join(f"{line}\n" for line in _text(briefing)).encode()


def _text(briefing: Briefing) -> Iterator[str]:
    yield " ".join(briefing.title.split())
    for advice in (*briefing.advice, "Write one order to a line. What follows a # is not read."):
        yield from _comment(advice)
    yield ""
    for phase in briefing.phases:
        yield from (f"{phase.capitalize()} phase:", "", "")
    for section in (*briefing.choices, *briefing.forces):
        yield from ("", *_comment(f"{section.title.upper()} ({_key(section)})"))
        for first, *facts in section.rows:
            yield from _comment(f"{first}: {'; '.join(filter(None, facts))}")
    yield from ("", "# HOW ORDERS ARE WORDED")
    for wording in briefing.wordings:
        yield from _comment(wording)


def _key(section: Section) -> str:
    first, *rest = section.headings
    return f"{first}: {'; '.join(rest)}".lower()


def _comment(text: str) -> list[str]:
    return wrap(" ".join(text.split()), _WIDTH, initial_indent="# ", subsequent_indent="#     ")


def _rows(briefing: Briefing) -> Iterator[Row]:
    # A program that misreads the byte order mark spoils the first cell, so that says nothing.
    yield ("# Order form",)
    yield (briefing.title,)
    yield from ((f"# {advice}",) for advice in (*briefing.advice, HOW_TO_FILL_IN))
    yield COLUMNS
    yield from [()] * (2 if briefing.choice or not briefing.phases else 0)
    for phase in briefing.phases:
        yield from [(phase,)] * _CSV_ROWS_A_PHASE
    for section in (*briefing.choices, *briefing.forces):
        yield from ((), (f"# {section.title}",))
        yield from (("#", *row) for row in (section.headings, *section.rows))
    yield from ((), ("# How orders are worded",))
    yield from (("#", wording) for wording in briefing.wordings)
