"""The GM's own picture of the map: sending it, lining the grid up, and the picture itself."""

from flask import render_template
from werkzeug import Response

from campaign.kernel.events import GM, PUBLIC
from gm_console.desk.campaign import map_picture as pictures
from gm_console.desk.campaign.status import status
from gm_console.desk.core.actors import ANYONE
from gm_console.desk.views import seen
from gm_console.web import fields
from gm_console.web.access import COOKIE_SECONDS
from gm_console.web.routing import action, desk, page

_MEASURES = {
    "left": "From the left",
    "top": "From the top",
    "width": "Sector width",
    "height": "Sector height",
}


@page("/map", GM)
def own_map() -> str:
    view, picture = status(*desk(), PUBLIC).view, pictures.map_picture(*desk())
    return render_template("map.html", view=view, picture=picture, measures=_MEASURES)


@page("/map/picture.jpg", *ANYONE)
def backdrop() -> Response:
    version, content = pictures.picture_part(*desk(), fields.text("from"), fields.text("to"))
    return _picture(content, "image/jpeg", version)


@page("/map/whole-picture", GM)
def whole_map_picture() -> Response:
    picture, content = pictures.whole_picture(*desk())
    return _picture(content, picture.media_type, picture.version)


@action("/map/picture", GM, back=own_map, sees=(seen.map_picture,))
def send_map_picture() -> list[str]:
    return pictures.set_map_picture(*desk(), fields.one_file(), {})


@action("/map/grid", GM, back=own_map, sees=(seen.map_picture,))
def line_up_grid() -> list[str]:
    changes = {name: fields.decimal(name, label) for name, label in _MEASURES.items()}
    changes |= {"strength": fields.needed("strength"), "signs": fields.ticked("signs")}
    return pictures.set_map_picture(*desk(), None, changes)


@action("/map/remove", GM, back=own_map, sees=(seen.map_picture,))
def remove_map_picture() -> list[str]:
    return pictures.remove_map_picture(*desk())


def _picture(content: bytes, media_type: str, version: str) -> Response:
    """An address that names its version never changes, so a phone fetches it once."""
    response = Response(content, mimetype=media_type)
    if fields.text("v") == version:
        response.headers["Cache-Control"] = f"private, max-age={COOKIE_SECONDS}, immutable"
    return response
