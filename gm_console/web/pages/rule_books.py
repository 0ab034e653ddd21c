"""The rule books: the campaign's, and that of the hex games."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING

from flask import render_template, request
from markupsafe import Markup

from gm_console.desk.core.actors import ANYONE
from gm_console.desk.core.open_game import BATTLE_GAME, HEX_GAME
from gm_console.desk.hex.views import terms_of
from gm_console.desk.views.briefing import rules_in_force
from gm_console.web.routing import actor, desk, page
from gm_console.web.templating import with_scrolling_tables
from reports.rule_book import rule_book
from reports.rule_book.hex_rules import hex_rule_book, rules_named

if TYPE_CHECKING:
    from markdown_it.token import Token


@page("/rules", *ANYONE)
def rules() -> str:
    book, contents = _with_anchors(rule_book(rules_in_force(*desk())))
    return render_template("rules.html", book=book, contents=contents)


@page("/hex-rules", *ANYONE, in_battle=True)
def hex_rules() -> str:
    """In a game, only what bears on it, unless `all` is asked for."""
    is_own = actor().kind in (HEX_GAME, BATTLE_GAME) and "all" not in request.args
    terms = terms_of(*desk()) if is_own else None
    book, contents = _with_anchors(hex_rule_book(terms), is_hex=True)
    return render_template("hex_rules.html", book=book, contents=contents, terms=terms)


@lru_cache(maxsize=16)
def _with_anchors(book: str, is_hex: bool = False) -> tuple[Markup, dict[str, str]]:
    """The book as HTML in which each rule has its number as an id, and its chapters by theirs."""
    from markdown_it import MarkdownIt

    markdown = MarkdownIt("js-default")
    tokens = markdown.parse(book)
    contents = dict((_mark_hex_rules if is_hex else _mark_rules)(tokens))
    html = markdown.renderer.render(tokens, markdown.options, {})
    return with_scrolling_tables(html), contents


def _mark_rules(tokens: list["Token"]) -> Iterator[tuple[str, str]]:
    section = ""
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            token.attrs["id"] = section = re.split(r"\W", following.content)[0]
            yield section, following.content
        elif token.type == "list_item_open" and token.info and token.level == 1:
            token.attrs["id"] = f"{section}.{token.info}"


def _mark_hex_rules(tokens: list["Token"]) -> Iterator[tuple[str, str]]:
    """A rule may take several rows, and a row several rules, so each rule gets its first."""
    from markdown_it.token import Token

    marked: set[str] = set()
    for before, token, text in zip(tokens[-1:] + tokens, tokens, tokens[1:], strict=False):
        if token.type == "heading_open" and token.tag == "h2":
            token.attrs["id"] = chapter = re.sub(r"\W+", "-", text.content.lower())
            yield chapter, text.content
        elif text.children and (token.type == "heading_open" or before.type == "tr_open"):
            new = [rule for rule in rules_named(text.content) if rule not in marked]
            anchors = "".join(f'<span id="{rule}"></span>' for rule in new)
            text.children.insert(0, Token("html_inline", "", 0, content=anchors))
            marked.update(new)
            if token.type == "heading_open" and new:
                yield new[0], text.content
