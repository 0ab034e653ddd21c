"""What both papers share: the masthead, and the maps as they are printed."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from campaign.kernel.events import GM
from campaign.kernel.words import listing
from reports.drawing.palette import INK
from reports.drawing.shapes import Picture, Shape
from reports.hexes.close_ups import windows
from reports.hexes.colours import SIDE_COLOURS
from reports.hexes.ground import ground
from reports.hexes.legend import legend
from reports.hexes.pieces import pieces
from reports.hexes.viewport import HexViewport, whole_map
from reports.paper.document import Document
from scenarios.europa.model.basics import SIDES
from scenarios.europa.model.hexmap import Map
from scenarios.europa.view import HexView, Piece

# Beyond this many each way, the names on a map of the whole are only specks.
_MOST_LETTERED = 36

Overlay = Callable[[HexViewport], Iterable[Shape]]


def start_paper(view: HexView, title: str, subtitle: str) -> Document:
    """A document in its reader's colour, and marked for their eyes."""
    eyes, colour = "For the GM's eyes only" if view.audience == GM else "", INK
    for side in SIDES:
        if side == view.audience:
            eyes, colour = f"For {side.title()} eyes only", SIDE_COLOURS[side]
    return Document(view.scenario.name, title, subtitle, eyes=eyes, colour=colour)


def write_whole_map(document: Document, view: HexView, overlay: Overlay | None = None) -> None:
    sheet = whole_map(view.scenario)
    document.picture(_position(view, sheet, overlay), tallest=min(document.room, 400))


def write_legend(document: Document, view: HexView) -> None:
    document.picture(legend(view.scenario, columns=5))


def write_close_ups(
    document: Document, view: HexView, overlay: Overlay | None = None, also: Iterable[str] = ()
) -> None:
    """A page for each part of the map that has units on it, or any hex of `also`."""
    hexmap = view.scenario.map
    afloat_or_aloft: list[Piece] = [*view.air.values(), *view.ships.values()]
    occupied = {*also, *view.stacks, *(piece.hex for piece in afloat_or_aloft if piece.hex)}
    for rows, columns in windows(hexmap, occupied):
        sheet = HexViewport(hexmap.grid, rows, columns)
        document.new_page()
        document.heading(f"Close-up: {_caption(hexmap, sheet)}")
        document.picture(_position(view, sheet, overlay), tallest=document.room)


def _caption(hexmap: Map, sheet: HexViewport) -> str:
    places = [place for at, place in hexmap.place_at.items() if at in sheet]
    places.sort(key=lambda place: (("major", "dot", "point").index(place.kind), -place.port))
    return listing(place.name for place in places[:3]) or f"{min(sheet.centres)} and beyond"


def _position(view: HexView, sheet: HexViewport, overlay: Overlay | None) -> Picture:
    longest = max(last - first + 1 for first, last in (sheet.rows, sheet.columns))
    printed = ground(view.scenario, sheet, lettered=longest <= _MOST_LETTERED)
    extra = overlay(sheet) if overlay else ()
    return replace(printed, shapes=[*printed.shapes, *pieces(view, sheet), *extra])
