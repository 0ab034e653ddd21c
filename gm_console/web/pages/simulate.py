"""Trying a design by simulation."""

import msgspec
from flask import current_app, render_template
from markupsafe import Markup
from werkzeug import Response

from campaign.kernel.events import GM
from campaign.kernel.refusal import Fault
from campaign.kernel.words import pick
from campaign.state import Campaign
from forms.design.files import read_campaign
from gm_console.desk.campaign.design_files import stored_design
from gm_console.desk.campaign.simulations import Simulations
from gm_console.desk.core.actors import HOST, Missing
from gm_console.desk.core.open_game import CAMPAIGN
from gm_console.desk.views.briefing import present_view
from gm_console.web import fields
from gm_console.web.routing import action, actor, desk, download, page
from gm_console.web.sector_map import with_address
from reports.drawing.svg import to_svg
from reports.simulation import findings, pictures
from scenarios.battle_sizes import SHORT, SIZES
from scenarios.bundled import bundled_campaign, bundled_campaigns
from scenarios.simulation import DEFAULT_RUNS, DEFAULT_SEED

_AT_ITS_START, _AS_IT_STANDS = "This campaign from its start", "This campaign as it stands"


@page("/simulation", GM, HOST)
def simulation() -> str:
    job, drawn = _simulations().latest(actor()), {}
    ended = job is not None and job.ended.is_set()
    if job and ended and job.summary:
        setting, summary = job.opening.setting, job.summary
        drawn = {
            "bars": [pictures.chances_bars(setting, summary)],
            "holders": [pictures.holders_map(with_address(job.opening), summary)],
            "charts": pictures.day_pictures(setting, summary),
        }
    return render_template(
        "simulation.html",
        job=job,
        running=job and not ended,
        designs=_designs(),
        default_runs=DEFAULT_RUNS,
        default_seed=DEFAULT_SEED,
        report=findings,
        drawn={name: Markup("".join(map(to_svg, parts))) for name, parts in drawn.items()},
    )


@action("/simulation", GM, HOST, back=simulation, sees=())
def start_simulation() -> list[str]:
    runs, seed = fields.number("runs"), fields.text("seed") or DEFAULT_SEED
    source, campaign = _chosen_design()
    size = pick(fields.text("battle_size") or SHORT, SIZES, "size of battle")
    runs = DEFAULT_RUNS if runs is None else runs
    is_own = source in (_AT_ITS_START, _AS_IT_STANDS)
    backdrop = present_view(*desk()).backdrop if is_own else None
    _simulations().start(actor(), campaign, source, runs, seed, size, backdrop)
    return []


@action("/simulation/stop", GM, HOST, back=simulation, sees=())
def stop_simulation() -> list[str]:
    _simulations().stop(actor())
    return []


@page("/simulation.<any(pdf, json):ending>", GM, HOST)
def simulation_file(ending: str) -> Response:
    job = _simulations().latest(actor())
    if not job or not job.summary:
        raise Missing(Fault("No simulation has finished", fix="Start one on the Simulation page"))
    if ending == "json":
        return download("simulation.json", msgspec.json.format(msgspec.json.encode(job.summary)))
    from reports.simulation.printed import simulation_pdf

    return download("simulation.pdf", simulation_pdf(job.opening, job.summary))


def _simulations() -> Simulations:
    found: Simulations = current_app.extensions.setdefault("simulations", Simulations())
    return found


def _designs() -> list[str]:
    """A file that was sent stays on the list until another design is tried."""
    job, standard = _simulations().latest(actor()), _standard_designs()
    return [job.source, *standard] if job and job.source not in standard else standard


def _standard_designs() -> list[str]:
    own = [_AT_ITS_START, _AS_IT_STANDS] if actor().kind == CAMPAIGN else []
    return [*own, *bundled_campaigns()]


def _chosen_design() -> tuple[str, Campaign]:
    for name, content in fields.files():
        return f"{name} (your file)", read_campaign(content, name)
    name = pick(fields.text("design"), _designs(), "design")
    if (job := _simulations().latest(actor())) and name not in _standard_designs():
        return name, job.campaign
    if name in (_AT_ITS_START, _AS_IT_STANDS):
        return name, stored_design(*desk(), as_it_stands=name == _AS_IT_STANDS).campaign
    return name, read_campaign(bundled_campaign(name), name)
