"""`konrad doctor` as a page."""

from flask import make_response, render_template
from werkzeug import Response

from campaign.kernel.events import GM
from gm_console.clock.doctor import examine
from gm_console.desk.core.actors import HOST
from gm_console.web.routing import action, desk, page


@page("/doctor", GM, HOST)
def doctor() -> str:
    return render_template("doctor.html")


@action("/doctor", GM, HOST, back=doctor, sees=())
def run_checks() -> Response:
    return make_response(render_template("doctor.html", findings=list(examine(*desk()))))
