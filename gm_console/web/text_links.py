"""Turning rule numbers and sectors' ids into links, in HTML that has been drawn already."""

import re
from collections.abc import Callable
from urllib.parse import urlencode

from flask import g, request, url_for
from markupsafe import Markup, escape

from campaign.board import Board
from reports.maps.viewport import fits_a_page
from reports.rule_book import rule_numbers

# Tags, and the elements inside which no link may stand.
_MARKUP = r"<(a|button|code|select|summary|svg|textarea)\b.*?</\1>|<[^>]*>"


def _in_text(opening: str, words: str) -> re.Pattern[str]:
    """`opening` is how the words begin, which spares trying the rest at every letter."""
    return re.compile(rf"(?=<|{opening})(?:(?:{_MARKUP})+|(?P<words>{words}))", re.DOTALL)


# Alone, K10 may be a sector. It is a rule where rules are cited: in brackets, or in a margin.
_RULE = _in_text(r"K\d", r'\bK\d+\.\d+|(?<=\()K\d+(?=[),])|(?<=class="rule">)K\d+')
_SECTOR = _in_text(r"..?\d", r"\b[A-Za-z]{1,2}\d{1,3}\b(?!\.\d)")


def with_rule_links(html: str) -> Markup:
    if not g.get("actor"):
        return Markup(html)
    book = url_for("desk.rules")
    return _linked(html, _RULE, "to-rule", lambda rule: (rule in rule_numbers()) * f"{book}#{rule}")


def with_sector_links(html: str, board: Board) -> Markup:
    """To the map on the same page. Of a large map, that must first show another part."""

    def address(typed: str) -> str:
        if (sector := typed.upper()) not in board.sectors:
            return ""
        moved = (
            "" if fits_a_page(board) else f"?{urlencode(request.args.to_dict() | {'at': sector})}"
        )
        return f"{moved}#at-{sector}"

    return _linked(escape(html), _SECTOR, "to-sector", address)


def _linked(html: str, words: re.Pattern[str], kind: str, address: Callable[[str], str]) -> Markup:
    def link(found: re.Match[str]) -> str:
        target = found["words"] and address(found["words"])
        return f'<a class="{kind}" href="{escape(target)}">{found[0]}</a>' if target else found[0]

    return Markup(words.sub(link, str(html)))
