"""The sector map on a page: whole, or a window that can be moved if the map is large."""

from typing import NamedTuple
from urllib.parse import urlencode

from flask import g, request, url_for
from markupsafe import Markup
from msgspec.structs import replace

from campaign.advice import smo_plots
from campaign.units import Dsu
from campaign.view import View
from reports.maps import map_svg
from reports.maps.viewport import Viewport, find_place, page_window

_CLOSE_UP_STEPS = 2


class PageMap(NamedTuple):
    """`window` is None for a whole map. `moves` are links to those beside it, by their label."""

    svg: Markup
    window: Viewport | None
    moves: dict[str, str]
    unknown: str


def page_map(view: View) -> PageMap:
    """`?at=SECTOR` names the middle of the window. Without it, that is the reader's own DSU."""
    board, typed = view.setting.board, request.args.get("at", "").strip()
    own = view.dsus.get(g.actor.seat)
    window = page_window(view, typed or (own.sector if own else ""))
    svg = Markup(map_svg(with_address(view), window=window, anchors=True))
    if window == Viewport.whole(board):
        return PageMap(svg, None, {}, "")
    moves = {
        label: f"?{urlencode(request.args.to_dict() | {'at': at})}#map"
        for label, at in window.beside(board).items()
        if request.method == "GET"
    }
    return PageMap(svg, window, moves, "" if not typed or find_place(board, typed) else typed)


def strategic_moves(view: View, dsu: Dsu) -> dict[str, list[tuple[str, str]]]:
    """The legal plots as (value, words), under the sector in which they end; nearest first."""
    label = view.setting.board.label
    moves: dict[str, list[tuple[str, str]]] = {}
    for plot in smo_plots(view, dsu):
        words = " → ".join(label[sector] for sector in plot)
        moves.setdefault(f"To {label[plot[-1]]}", []).append((" ".join(plot), words))
    return moves


def close_up(view: View, dsu: Dsu) -> Markup:
    """The map on the order page, which holds every sector that the DSU can reach."""
    reach = max([_CLOSE_UP_STEPS, *map(len, smo_plots(view, dsu))])
    window = Viewport.around(view.setting, dsu, reach)
    return Markup(map_svg(with_address(view), focus=dsu.id, plots=False, window=window))


def with_address(view: View) -> View:
    if not view.backdrop:
        return view
    address = url_for("desk.backdrop", v=view.backdrop.version)
    return replace(view, backdrop=replace(view.backdrop, address=address))
