"""What both papers share: the masthead, and the maps as they are printed."""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise, product
from math import ceil

from msgspec.structs import replace

from campaign.kernel.events import GM
from reports.drawing.palette import INK
from reports.drawing.shapes import Picture, Shape
from reports.hexes.colours import SIDE_COLOURS
from reports.hexes.ground import ground
from reports.hexes.legend import legend
from reports.hexes.pieces import pieces
from reports.hexes.sheet import Sheet, Span, whole_sheet
from reports.paper.document import Document
from scenarios.europa.model.basics import SIDES
from scenarios.europa.view import HexView

# As many hexes as a page shows with counters that can be read.
_MOST_ROWS, _MOST_COLUMNS = 16, 10
# Beyond this many each way, the names on a map of the whole are only specks.
_MOST_LETTERED = 36

Overlay = Callable[[Sheet], Iterable[Shape]]


def start_paper(view: HexView, title: str, subtitle: str) -> Document:
    """A document in its reader's colour, and marked for their eyes."""
    eyes, colour = "For the GM's eyes only" if view.audience == GM else "", INK
    for side in SIDES:
        if side == view.audience:
            eyes, colour = f"For {side.title()} eyes only", SIDE_COLOURS[side]
    return Document(view.scenario.name, title, subtitle, eyes=eyes, colour=colour)


def write_whole_map(document: Document, view: HexView, overlay: Overlay | None = None) -> None:
    sheet = whole_sheet(view.scenario)
    document.picture(_position(view, sheet, overlay), tallest=min(document.room, 400))


def write_legend(document: Document, view: HexView) -> None:
    document.picture(legend(view.scenario, columns=5))


def write_close_ups(document: Document, view: HexView, overlay: Overlay | None = None) -> None:
    """A page for each part of the map that has units on it."""
    occupied = {*view.stacks, *(air.hex for air in view.air.values())}
    hexmap = view.scenario.map
    # Columns are numbered leftward, and pages are read rightward.
    across = reversed(list(_parts(hexmap.columns, _MOST_COLUMNS)))
    for rows, columns in product(_parts(hexmap.rows, _MOST_ROWS), across):
        sheet = Sheet(hexmap.grid, rows, columns)
        if not occupied.isdisjoint(sheet.centres):
            document.new_page()
            document.heading(
                f"Close-up: rows {rows[0]} to {rows[1]}, columns {columns[1]} to {columns[0]}"
            )
            document.picture(_position(view, sheet, overlay), tallest=document.room)


def _position(view: HexView, sheet: Sheet, overlay: Overlay | None) -> Picture:
    longest = max(last - first + 1 for first, last in (sheet.rows, sheet.columns))
    printed = ground(view.scenario, sheet, lettered=longest <= _MOST_LETTERED)
    extra = overlay(sheet) if overlay else ()
    return replace(printed, shapes=[*printed.shapes, *pieces(view, sheet), *extra])


def _parts(span: Span, most: int) -> Iterator[Span]:
    """Even parts, each of which shares its last line with the next."""
    first, last = span
    count = max(1, ceil((last - first) / (most - 1)))
    return pairwise(first + round(n * (last - first) / count) for n in range(count + 1))
