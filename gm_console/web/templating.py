"""What templates can call."""

import re
import secrets
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from functools import partial
from itertools import groupby
from typing import Any, ParamSpec
from urllib.parse import quote

from flask import Flask, g, request
from markupsafe import Markup

from campaign import advice, battle, order_kinds, units
from campaign.kernel.events import GM, PUBLIC, Event
from campaign.kernel.words import counted, day_list, listing
from campaign.seats import open_seats
from campaign.view import ROUTINE
from gm_console.desk.campaign import posts
from gm_console.desk.campaign.after_action import byline
from gm_console.desk.core.actors import HOST, OAC, ORGANISER, SIGN_UP, Actor
from gm_console.desk.core.deadlines import local_time, short_time
from gm_console.desk.core.mail_account import PASSWORDS
from gm_console.desk.core.open_game import BATTLE_GAME, CAMPAIGN
from gm_console.desk.core.people import time_zones
from gm_console.desk.core.settings import WAYS
from gm_console.web.access import home
from gm_console.web.kept_files import KeptFile, kept_files
from gm_console.web.kept_passwords import keep_password
from gm_console.web.loss_fields import boxes_mark
from gm_console.web.menus import menu
from gm_console.web.read_marks import read_marks
from gm_console.web.sector_map import close_up, page_map, strategic_moves
from gm_console.web.stale import seen_marks
from gm_console.web.text_links import with_rule_links, with_sector_links
from gm_console.web.throttle import MOST_BACKUP_GB
from reports.markdown.parser import to_html
from reports.markdown.writers import excerpt
from reports.paper.unprintable import print_warnings
from scenarios.battle_sizes import SIZES

P = ParamSpec("P")
_ROLES = {
    GM: "Game master",
    PUBLIC: "Public",
    ORGANISER: "Organiser",
    SIGN_UP: "Signing up",
    HOST: "Host",
}
_NEVER_SHOWN_BACK = ("csrf_token", *PASSWORDS)
_SCROLLED = r'<div class="scroll" role="group" aria-label="A table" tabindex="0">\g<0></div>'


def install(app: Flask) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.filters |= {"listing": listing, "counted": counted, "local": local_time}
    app.jinja_env.filters |= {
        "day_list": day_list,
        "markdown": lambda text: with_scrolling_tables(to_html(text)),
        "excerpt": excerpt,
        "stamp": short_time,
        "side_choice": lambda side: (side.id, f"The {side.name} side alone"),
        "with_rule_links": with_rule_links,
        "with_sector_links": with_sector_links,
        "from_now": _from_now,
        "mailto": lambda address: f"mailto:{quote(address, safe='@')}",
        "owner_in": lambda sector, view: view.owners[sector],
        "labelled": lambda sector, view: (sector, view.setting.board.label[sector]),
    }
    app.jinja_env.globals |= {
        "open_form": _open_form,
        "typed": _typed,
        "kept": _kept,
        "kept_password": _kept_password,
        "new_key": partial(secrets.token_urlsafe, 12),
        "seen_marks": seen_marks,
        "menu": menu,
        "byline": byline,
        "latest_posts": lambda: posts.latest(home(), g.actor, read_marks()),
        "signed_in_as": _signed_in_as,
        "open_seats": open_seats,
        "boxes_mark": boxes_mark,
        "passages": _passages,
        "all_sent": _all_sent,
        "page_map": page_map,
        "print_warnings": print_warnings,
        "strategic_moves": strategic_moves,
        "close_up": close_up,
        "time_zones": time_zones,
        "advice": advice,
        "order_kinds": order_kinds,
        "entrenchment": units.entrenchment,
        "ARMS": units.ARMS,
        "OUTCOMES": battle.OUTCOMES,
        "WAYS": WAYS,
        "SIZES": SIZES,
        "POSTS_A_PAGE": posts.PAGE_LENGTH,
        "MOST_BACKUP_GB": MOST_BACKUP_GB,
    }


def drawn(draw: Callable[P, str]) -> Callable[P, Markup]:
    """Our own SVG, whose text is escaped where it is drawn."""
    return lambda *args, **kwargs: Markup(draw(*args, **kwargs))


def with_scrolling_tables(html: str) -> Markup:
    """For what was made from Markdown, whose tables may be wider than a phone."""
    return Markup(re.sub("(?s)<table>.*?</table>", _SCROLLED, html))


def _signed_in_as(actor: Actor) -> str:
    if actor.role == OAC and actor.kind != BATTLE_GAME:
        return f"{actor.name}, {'OAC' if actor.kind == CAMPAIGN else actor.side.title()}"
    return _ROLES.get(actor.role, actor.name)


def _open_form(name: str) -> str:
    g.form_name = name
    return name


def _typed(name: str, default: Any = "") -> Any:
    """What was typed into a field if its form has just come back, and otherwise its default."""
    return request.form.get(name, "") if _came_back() else default


def _came_back() -> bool:
    is_open = request.method == "POST" and not g.get("form_is_done")
    return is_open and request.form.get("_form") == g.get("form_name")


def _kept(field: str) -> list[KeptFile]:
    return [file for file in kept_files() if file.field == field] if _came_back() else []


def _kept_password(name: str) -> tuple[str, str] | None:
    return keep_password(name) if _came_back() else None


def _all_sent() -> list[tuple[str, str]]:
    sent = request.form.items() if request.method == "POST" and g.get("show_sent") else ()
    typed = ((name, value) for name, value in sent if value and not name.startswith("_"))
    return [(name, value) for name, value in typed if name not in _NEVER_SHOWN_BACK]


def _passages(events: Sequence[Event], unit: str) -> Iterator[tuple[str, list[Event], list[Event]]]:
    """Each stage's title, its news and its routine."""
    many_days = len({event.day for event in events}) > 1
    for (day, stage), group in groupby(events, key=lambda event: (event.day, event.stage)):
        told = list(group)
        yield (
            f"{unit} {day}: {stage}" if many_days else stage.capitalize(),
            [event for event in told if event.kind not in ROUTINE],
            [event for event in told if event.kind in ROUTINE],
        )


def _from_now(moment: datetime) -> str:
    minutes = int((moment - home().now()).total_seconds() // 60)
    if minutes < 0:
        return "passed"
    days, hours = divmod(minutes // 60, 24)
    if days:
        return f"in {counted(days, 'day')}" + (f" {counted(hours, 'hour')}" if hours else "")
    return f"in {counted(hours, 'hour')}" if hours > 1 else f"in {counted(minutes, 'minute')}"
