"""The sector map."""

from campaign.view import View
from reports.drawing.svg import to_svg
from reports.maps.layout import map_picture
from reports.maps.viewport import Viewport

__all__ = ["map_svg"]


def map_svg(
    view: View,
    *,
    plots: bool = True,
    focus: str = "",
    window: Viewport | None = None,
    anchors: bool = False,
) -> str:
    """The map as inline SVG. `focus` is a DSU's id: the map is then a close-up around it, unless
    the view has no such DSU on the map. `window` is the part to draw, in place of the usual."""
    dsu = view.dsus.get(focus)
    if dsu is None or not dsu.on_map:
        return to_svg(map_picture(view, window, plots=plots, anchors=anchors))
    window = window or Viewport.around(view.setting, dsu)
    return to_svg(map_picture(view, window, plots=plots, ringed=focus, legend=False))
