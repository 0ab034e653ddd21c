"""The battlefields: anyone looks at them, and the GM repaints them and keeps their files."""

from flask import render_template
from markupsafe import Markup
from werkzeug import Response

from campaign.kernel.events import GM, PUBLIC
from campaign.kernel.words import pick
from gm_console.desk.campaign import battlefields, kept_files
from gm_console.desk.campaign.reports import day_view
from gm_console.desk.core.actors import IN_THE_GAME, RESERVE
from gm_console.web import fields
from gm_console.web.routing import action, actor, desk, download, page
from reports.battlefield.files import ENDINGS, field_file
from reports.battlefield.ground import SIDE
from reports.battlefield.picture import MARGIN, brush_picture, field_picture, setup_picture
from reports.drawing.palette import side_colours
from reports.drawing.svg import to_svg
from scenarios.battlefield.painting import brushes

_READERS = (*IN_THE_GAME, RESERVE, PUBLIC)
_FIELD = "/fields/<sector>"


@page("/fields", *_READERS)
def sectors() -> str:
    setting = day_view(*desk()).setting
    at = {(sector.column, sector.row): sector for sector in setting.board.sectors.values()}
    columns, rows = range(setting.board.columns), range(setting.board.rows)
    return render_template(
        "battlefields.html", rows=[[at.get((c, r)) for c in columns] for r in rows]
    )


@page(_FIELD, *_READERS)
def sector_field(sector: str) -> str:
    view, field = battlefields.battlefield(*desk(), sector)
    board, is_gm = view.setting.board, actor().role == GM
    here, battle = board.sectors[field.sector], view.battles.get(field.sector)
    is_open = battle and battle.edges and not battle.settled
    setup = battlefields.setup_of(*desk(), view, here.id) if is_open else None
    picture = (
        setup_picture(setup, side_colours(view.setting))
        if setup
        else field_picture(field, here.label)
    )
    return render_template(
        "battlefield.html",
        view=view,
        sector=here,
        ground=field,
        setup=setup,
        terms=battlefields.terms_of(*desk(), here.id) if setup and is_gm else None,
        picture=Markup(to_svg(picture)),
        frame=(MARGIN, SIDE),
        beside={edge: to for to in board.sectors if (edge := board.edge(here.id, to))},
        brushes=brushes(view.setting.sides),
        sample=lambda brush: Markup(to_svg(brush_picture(brush), width=24)),
        files=kept_files.sector_files(*desk(), here.id),
    )


@page(f"{_FIELD}/map", *_READERS)
def field_map(sector: str) -> Response:
    ending = pick(fields.text("type") or "png", ENDINGS, "kind of picture")
    view, field = battlefields.battlefield(*desk(), sector)
    return download(f"battlefield-{field.sector}.{ending}", field_file(view, field, ending))


@page(f"{_FIELD}/file", *_READERS)
def sector_file(sector: str) -> Response:
    file, media_type = kept_files.sector_file(*desk(), sector, fields.text("name"))
    return download(*file, media_type)


@action(f"{_FIELD}/paint", GM, back=sector_field)
def repaint(sector: str) -> list[str]:
    return battlefields.repaint(*desk(), sector, [(fields.text("brush"), fields.text("hexes"))])


@action(f"{_FIELD}/objectives", GM, back=sector_field)
def free_objectives(sector: str) -> list[str]:
    return battlefields.free_objectives(*desk(), sector)


@action(f"{_FIELD}/terms", GM, back=sector_field)
def set_terms(sector: str) -> list[str]:
    return battlefields.set_terms(*desk(), sector, fields.prefixed("term"))


@action(f"{_FIELD}/files", GM, back=sector_field, sees=())
def keep_files(sector: str) -> list[str]:
    return kept_files.keep_sector_files(*desk(), sector, fields.files(), fields.ticked("public"))


@action(f"{_FIELD}/files/readers", GM, back=sector_field, sees=())
def show_sector_file(sector: str) -> list[str]:
    name, public = fields.text("name"), fields.ticked("public")
    return kept_files.show_sector_file(*desk(), sector, name, public)


@action(f"{_FIELD}/files/remove", GM, back=sector_field, sees=())
def remove_sector_file(sector: str) -> list[str]:
    return kept_files.remove_sector_file(*desk(), sector, fields.text("name"))
