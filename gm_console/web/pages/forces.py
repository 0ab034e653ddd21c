"""Each division's page: its battalions and platoons."""

from flask import render_template
from werkzeug import Response

from campaign.amendments import Change
from campaign.kernel.events import GM
from gm_console.desk.campaign import rulings
from gm_console.desk.campaign.reports import file_name
from gm_console.desk.core.actors import IN_THE_GAME
from gm_console.desk.views import forces as order_of_battle
from gm_console.web import fields
from gm_console.web.routing import action, desk, download, page


@page("/forces", *IN_THE_GAME)
def forces() -> str:
    subject = fields.text("dsu")
    found = order_of_battle.forces(*desk(), subject, by_day=bool(subject))
    return render_template("division.html" if subject else "forces.html", found=found)


@page("/forces.pdf", *IN_THE_GAME)
def printed_forces() -> Response:
    subject = fields.text("dsu")
    content = order_of_battle.forces_pdf(*desk(), subject)
    return download(f"{file_name(subject or 'all', 'platoons')}.pdf", content)


@action("/forces/amend", GM, back=forces)
def amend_platoon() -> list[str]:
    change = Change.parse(f"{fields.text('platoon')}={fields.text('value')}")
    done = rulings.amend(*desk(), [change], fields.text("why"), fields.needed("step"))
    return [*map(str, done.view.events), *done.notes]
