"""Turning rule numbers and sectors' ids into links, in HTML that has been drawn already."""

import re
from collections.abc import Callable
from urllib.parse import urlencode

from flask import g, request, url_for
from markupsafe import Markup, escape

from campaign.board import Board
from gm_console.desk.core.open_game import BATTLE_GAME, HEX_GAME
from reports.maps.viewport import fits_a_page
from reports.rule_book import rule_numbers
from reports.rule_book.hex_rules import place_of

# Tags, and the elements inside which no link may stand.
_MARKUP = r"<(a|button|code|select|summary|svg|textarea)\b.*?</\1>|<[^>]*>"


def _in_text(opening: str, words: str) -> re.Pattern[str]:
    """`opening` is how the words begin, which spares trying the rest at every letter."""
    return re.compile(rf"(?=<|{opening})(?:(?:{_MARKUP})+|(?P<words>{words}))", re.DOTALL)


# Alone, K10 may be a sector. It is a rule where rules are cited: in brackets, or in a margin.
_RULE = _in_text(
    r"K\d|(?<=[(>])\w", r'\bK\d+\.\d+|(?<=\()[\w.-]+(?=[),])|(?<=class="rule">)[\w.-]+(?=<)'
)
_BATTLE_RULE = re.compile(r"[BF]\d+")
_CALCULATOR = ("desk.calculator", "desk.calculate")
_SECTOR = _in_text(r"..?\d", r"\b[A-Za-z]{1,2}\d{1,3}\b(?!\.\d)")


def with_rule_links(html: str) -> Markup:
    if not g.get("actor"):
        return Markup(html)
    kind, is_calculator = g.actor.kind, request.endpoint in _CALCULATOR
    book, hex_book = url_for("desk.rules"), url_for("desk.hex_rules", all=is_calculator or None)
    # On a campaign's pages, E4 is a sector.
    has_hexes = kind in (HEX_GAME, BATTLE_GAME) or is_calculator

    def address(rule: str) -> str:
        if rule in rule_numbers():
            return f"{book}#{rule}"
        is_own = kind == BATTLE_GAME and _BATTLE_RULE.fullmatch(rule)
        place = rule if is_own else has_hexes and place_of(rule)
        return f"{hex_book}#{place}" if place else ""

    return _linked(html, _RULE, "to-rule", address)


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
