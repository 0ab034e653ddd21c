"""The organiser's pages: tournaments, their rounds and their ladders."""

from flask import render_template, request
from werkzeug import Response

from campaign.kernel.words import counted, pick
from forms.hex_scenario import list_titles
from gm_console.desk.core.actors import ORGANISER
from gm_console.desk.core.mail_account import PASSWORDS, account_of
from gm_console.desk.core.settings import Settings
from gm_console.desk.ladder.scoring import DECISIONS, RESULT_NAMES
from gm_console.desk.tournament import exports, names, overview, players, rounds, seen, setup
from gm_console.web import fields
from gm_console.web.access import home
from gm_console.web.kept_passwords import typed_passwords
from gm_console.web.pages.hex_admin import with_own_files
from gm_console.web.pages.home import export_panel
from gm_console.web.pages.seats import typed_details
from gm_console.web.routing import action, desk, go_to, page
from reports.paper.unprintable import print_warnings
from scenarios.europa.referee import bundled_titles
from scenarios.europa.titles import OPTIONS

_ONE = "/tournaments/<slug>"
_SETTINGS = ("time_zone", "hour", "order_days", *sorted({*account_of(Settings())} - {*PASSWORDS}))


@page("/tournaments", ORGANISER)
def tournaments() -> str:
    return render_template("tournaments.html", names=setup.tournament_names(home()))


@page(_ONE, ORGANISER)
def tournament(slug: str) -> str:
    return render_template(
        "tournament.html",
        t=overview.overview(*desk(), slug),
        tables=overview.table_links(*desk(), slug),
        **export_panel(slug),
        titles=list_titles(),
        switches=OPTIONS.values(),
        decisions=DECISIONS,
        results=RESULT_NAMES.values(),
    )


@action("/tournaments", ORGANISER, back=tournaments, sees=())
def make_tournament() -> Response:
    slug = setup.new_tournament(*desk(), fields.text("name"), fields.text("id"))
    told = ["It is made. Enter its players, or add a campaign."]
    return go_to(tournament, told + print_warnings([fields.text("name")]), slug=slug)


@action(f"{_ONE}/games", ORGANISER, back=tournament, sees=())
def group_game(slug: str) -> list[str]:
    if fields.ticked("remove"):
        return setup.remove_game(*desk(), slug, fields.text("game"))
    return setup.add_games(*desk(), slug, [fields.text("game")])


@action(f"{_ONE}/players", ORGANISER, back=tournament, sees=())
def enter_players(slug: str) -> list[str]:
    if sent := fields.files():
        return players.enter_roster(*desk(), slug, sent[0])
    return players.enter(*desk(), slug, [typed_details()])


@action(f"{_ONE}/withdraw", ORGANISER, back=tournament, sees=())
def withdraw_player(slug: str) -> list[str]:
    return players.withdraw(*desk(), slug, fields.text("player"))


@action(f"{_ONE}/pair", ORGANISER, back=tournament, sees=(seen.rounds,), about="slug")
def pair_round(slug: str) -> list[str]:
    title = pick(fields.text("title"), bundled_titles(), "title")
    scenario = with_own_files(title, fields.files(), request.form.getlist("option"))
    repeats, early = fields.ticked("allow_repeats"), fields.ticked("early")
    return rounds.pair_round(*desk(), slug, scenario, allow_repeats=repeats, early=early)


@action(f"{_ONE}/swap", ORGANISER, back=tournament, sees=(seen.rounds,), about="slug")
def swap_players(slug: str) -> list[str]:
    return rounds.swap(*desk(), slug, fields.text("one"), fields.text("other"))


@action(f"{_ONE}/start", ORGANISER, back=tournament, sees=(seen.rounds,), about="slug")
def start_round(slug: str) -> list[str]:
    return (rounds.discard if fields.ticked("discard") else rounds.start_round)(*desk(), slug)


@action(f"{_ONE}/decide", ORGANISER, back=tournament, sees=(seen.verdicts,), about="slug")
def decide_game(slug: str) -> list[str]:
    return rounds.decide(*desk(), slug, *map(fields.text, ("game", "decision", "why")))


@action(f"{_ONE}/adjust", ORGANISER, back=tournament, sees=(seen.credits,), about="slug")
def adjust_points(slug: str) -> list[str]:
    points = fields.number("points") or 0
    return players.adjust(*desk(), slug, fields.text("player"), points, fields.text("why"))


@action(f"{_ONE}/merge", ORGANISER, back=tournament, sees=())
def merge_names(slug: str) -> list[str]:
    if fields.ticked("part"):
        return names.part(*desk(), fields.text("spelling"))
    return names.merge(*desk(), fields.text("spelling"), fields.text("into"))


@action(f"{_ONE}/scoring", ORGANISER, back=tournament, sees=(seen.rules,), about="slug")
def change_scoring(slug: str) -> list[str]:
    typed = fields.prefixed("level")
    rows = {f"{r.title}: {r.level}": r for r in overview.overview(*desk(), slug).levels}
    levels = {(rows[key].title, rows[key].level): typed[key] for key in typed if key in rows}
    return setup.change_scoring(*desk(), slug, fields.prefixed("points"), levels)


@action(f"{_ONE}/settings", ORGANISER, back=tournament, sees=(seen.rules,), about="slug")
def change_round_settings(slug: str) -> list[str]:
    typed = {name: fields.text(name) for name in _SETTINGS if name in request.form}
    typed["go_on_at_deadline"] = "yes" if fields.ticked("go_on_at_deadline") else "no"
    typed |= typed_passwords(*PASSWORDS)
    return setup.change_settings(*desk(), slug, typed)


@action(f"{_ONE}/export", ORGANISER, back=tournament, sees=(seen.exports,))
def export_tournament(slug: str) -> list[str]:
    return make_export(slug)


def make_export(slug: str | None) -> list[str]:
    unpaid = fields.text("since") == "unpaid"
    since = None if unpaid else fields.number("since")
    made = exports.export_ladder(*desk(), since, slug, unpaid=unpaid, if_any=unpaid)
    told = [f"Export number {made.export} is made. Its files are in the list of exports."]
    if again := made.paid_before:
        told.append(f"It repeats {counted(len(again), 'line')} that an earlier export held.")
    return told
