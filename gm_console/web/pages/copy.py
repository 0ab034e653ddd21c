"""A bulletin, a report or an after-action report as BBCode and Markdown, and its map."""

from typing import Any

from flask import render_template, url_for
from werkzeug import Response

from gm_console.desk.campaign.forum_copies import day_copy, files_of, report_copy
from gm_console.desk.campaign.posts import READERS
from gm_console.web import fields
from gm_console.web.public_cache import kept_for_public
from gm_console.web.routing import desk, page, show_picture, zipped
from reports.forum_copy import ForumCopy
from reports.markdown.writers import FORUM_WRITERS

_DAY = "/days/<int(min=1, max=100000):day>"


@page(f"{_DAY}/copy", *READERS)
def copy_day(day: int) -> str:
    values: dict[str, Any] = {"day": day, "as": fields.text("as") or None}
    addresses = url_for(".day_map", **values), url_for(".day_files", **values)
    return _page(_day(day), *addresses, day)


@page(f"{_DAY}/map.png", *READERS)
@kept_for_public
def day_map(day: int) -> Response:
    return _map(_day(day))


@page(f"{_DAY}/copy.zip", *READERS)
@kept_for_public
def day_files(day: int) -> Response:
    return _files(_day(day))


@page("/posts/<post>/copy", *READERS)
def copy_report(post: str) -> str:
    addresses = url_for(".report_map", post=post), url_for(".report_files", post=post)
    return _page(report_copy(*desk(), post), *addresses)


@page("/posts/<post>/map.png", *READERS)
def report_map(post: str) -> Response:
    return _map(report_copy(*desk(), post))


@page("/posts/<post>/copy.zip", *READERS)
def report_files(post: str) -> Response:
    return _files(report_copy(*desk(), post))


def _day(day: int) -> ForumCopy:
    return day_copy(*desk(), day, fields.text("as"))


def _page(copy: ForumCopy, the_map: str, files: str, day: int | None = None) -> str:
    texts = {writer.name: copy.written_by(writer) for writer in FORUM_WRITERS}
    return render_template(
        "copy.html", copy=copy, texts=texts, the_map=the_map, files=files, day=day
    )


def _map(copy: ForumCopy) -> Response:
    return show_picture(copy.pictures[0].name, copy.pictures[0].draw())


def _files(copy: ForumCopy) -> Response:
    return zipped(f"{copy.name}.zip", files_of(copy).items())
