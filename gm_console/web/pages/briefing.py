"""The campaign's briefing and its rule book."""

import re
from functools import lru_cache
from itertools import pairwise

from flask import render_template, request
from markupsafe import Markup

from campaign.kernel.events import GM
from gm_console.desk.campaign import send_post
from gm_console.desk.campaign.posts import READERS
from gm_console.desk.core.actors import ANYONE
from gm_console.desk.views import briefing as views
from gm_console.web import fields
from gm_console.web.routing import action, desk, page
from reports.rule_book import rule_book

_SCROLLED = r'<div class="scroll" role="group" aria-label="A table" tabindex="0">\g<0></div>'


@page("/briefing", *READERS)
def briefing() -> str:
    return render_template("briefing.html", briefing=views.briefing(*desk()))


@action("/briefing", GM, back=briefing, sees=())
def set_briefing() -> list[str]:
    return [send_post.set_briefing(*desk(), typed_draft(), fields.text("to"))]


@page("/rules", *ANYONE)
def rules() -> str:
    book, contents = _with_anchors(rule_book(views.rules_in_force(*desk())))
    return render_template("rules.html", book=book, contents=contents)


def typed_draft() -> send_post.Draft:
    return send_post.Draft(request.form.get("text", ""), fields.files(), fields.text("title"))


@lru_cache(maxsize=16)
def _with_anchors(book: str) -> tuple[Markup, dict[str, str]]:
    """The book as HTML in which each rule has its number as its id, and its headings by theirs."""
    from markdown_it import MarkdownIt

    markdown, contents, section = MarkdownIt("js-default"), {}, ""
    tokens = markdown.parse(book)
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            section = re.split(r"\W", following.content)[0]
            token.attrs["id"], contents[section] = section, following.content
        elif token.type == "list_item_open" and token.info and token.level == 1:
            token.attrs["id"] = f"{section}.{token.info}"
    html = markdown.renderer.render(tokens, markdown.options, {})
    return Markup(re.sub("(?s)<table>.*?</table>", _SCROLLED, html)), contents
