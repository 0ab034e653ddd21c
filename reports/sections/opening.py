"""How a paper opens: whose it is, the day's headline facts and the map."""

from collections.abc import Sequence

from campaign.kernel.events import GM
from campaign.kernel.refusal import refuse
from campaign.kernel.words import counted
from campaign.phases import CLOSED, DAY_BATTLES, MUSTER, NIGHT_BATTLES, ORDERS, OVER
from campaign.units import Dsu
from campaign.view import View
from reports.drawing.palette import INK, side_colours
from reports.drawing.shapes import Type
from reports.maps.layout import map_picture
from reports.maps.viewport import Viewport, is_vast, page_window
from reports.paper.document import Document
from reports.plain_text import capitalised

_MOMENTS = {
    MUSTER: "before the first orders",
    ORDERS: "so far: orders are open",
    DAY_BATTLES: "so far: day battles are being fought",
    NIGHT_BATTLES: "so far: night battles are being fought",
    CLOSED: "at the close of the day",
    OVER: "the campaign is over",
}
# Beyond this many sectors each way, one page cannot be read.
_MOST_SECTORS = 12
_TALLEST_SECTOR = 130
_DEADLINE = Type(9, face="bold")


def start_paper(view: View, title: str, subtitle: str = "", *, reader: str = "") -> Document:
    """A document in its reader's colour, marked for their eyes while there is still a fog.

    The reader is the view's audience, unless another is named.
    """
    setting, reader = view.setting, reader or view.audience
    eyes, colour = "For the GM's eyes only" if reader == GM else "", INK
    if side := setting.sides.get(reader):
        eyes, colour = f"For {side.name} eyes only", side_colours(setting)[side.id].colour
    subtitle = subtitle or f"{dateline(view)} · {_MOMENTS[view.phase]}"
    eyes = "" if view.phase == OVER else eyes
    return Document(setting.name, title, subtitle, eyes=eyes, colour=colour)


def latest(days: Sequence[View]) -> View:
    if not days:
        raise refuse("There is no day to report on yet", fix="Open day 1 first")
    return days[-1]


def dateline(view: View) -> str:
    return f"Day {view.day} of {view.setting.last_day} · {view.setting.date_of(view.day)}"


def verdict(view: View) -> str:
    """Who won and why, or nothing while the campaign runs."""
    if view.ending is None:
        return ""
    winner = view.setting.sides.get(view.ending.winner)
    opening = f"The {winner.name} side wins" if winner else "The campaign is drawn"
    return f"{opening}: {view.ending.reason}"


def write_headlines(document: Document, view: View) -> None:
    sides = view.setting.sides
    if view.ending:
        document.tiles([("Outcome", verdict(view))])
    facts = [("Forecast", capitalised(view.forecast) or "Not yet made")]
    facts += [(f"{sides[side].name} air", _air(view, side)) for side in view.air]
    facts.append(("Battles", str(len(view.battles) or "None")))
    points = "\n".join(f"{sides[side].name} {held}" for side, held in view.points.items())
    document.tiles([*facts, ("Objective points", points)])
    write_deadlines(document, view)


def write_deadlines(document: Document, view: View, *subjects: str) -> None:
    """All of them, or those of some subjects: "" for the orders, or a battle's sector."""
    if sentences := view.deadlines(*subjects):
        document.paragraph(" ".join(sentences), _DEADLINE)
        document.skip(3)


def _air(view: View, side: str) -> str:
    if not view.air[side]:
        return "No strikes"
    return f"{counted(view.air[side], 'strike')},\n{view.strikes_assigned(side) or 'none'} assigned"


def write_close_up(document: Document, view: View, dsu: Dsu, tallest: float) -> None:
    window = Viewport.around(view.setting, dsu)
    picture = map_picture(view, window, ringed=dsu.id, legend=False)
    document.picture(picture, min(tallest, 0.8 * window.height))


def write_map(document: Document, view: View, tallest: float, *, sheets: bool = True) -> None:
    """The whole map. With `sheets`, one too large to read is repeated in parts.

    Of a vast map only a window is drawn, and only the parts where the reader knows of troops.
    """
    board, vast = view.setting.board, is_vast(view.setting.board)
    picture = map_picture(view, page_window(view) if vast else None)
    document.picture(picture, min(tallest, _TALLEST_SECTOR * (board.rows + 1)))
    if sheets and max(board.columns, board.rows) > _MOST_SECTORS:
        troops = {*view.battles, *view.contacts, *(dsu.sector for dsu in view.dsus.values())}
        shown = troops if vast else board.sectors
        for window in Viewport.whole(board).sheets(_MOST_SECTORS):
            if any(sector.id in shown for sector in window.sectors(board)):
                height = min(640, _TALLEST_SECTOR * (len(window.rows) + 1))
                document.heading(f"Sectors {window}", keep=height)
                document.picture(map_picture(view, window), height)
