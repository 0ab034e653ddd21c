"""An HTML mail as the plain text that its reader sees."""

import re
from collections import Counter, defaultdict
from html.parser import HTMLParser

from forms.files.quoted_mail import is_attribution

_HTML = re.compile(r"\s*<(?:!doctype html|html|head|body|div|table|meta|p)\b", re.IGNORECASE)
_SPACE = re.compile(r"\s+")
_BLOCKS = frozenset({"p", "div", "li", "tr", "table", "pre", "hr", "h1", "h2", "h3", "h4", "h5"})
_UNSEEN = frozenset({"style", "script", "title"})
_VOID = frozenset({"br", "hr", "img", "meta", "link", "input", "col", "wbr"})
_STRUCK_CLASS = re.compile(r"\.([\w-]{1,60})\s{0,9}\{[^{}]{0,300}line-through")
_HIDDEN = re.compile(r"display: ?none|visibility: ?hidden", re.IGNORECASE)
# Mail programs mark a quotation in one of these ways. Any other blockquote is only an indent.
_QUOTATION = re.compile(r"\bcite\b|quote|border-left: ?(?!none|0)", re.IGNORECASE)


def is_html(text: str) -> bool:
    return bool(_HTML.match(text[:1000]))


def html_text(markup: str) -> str:
    """Table cells are parted by tabs, quotations start with `>`, and `~~` marks what is struck."""
    parser = _Flattener({*_STRUCK_CLASS.findall(markup)})
    # The parser raises on a marked section that it does not know, but passes over a declaration.
    markup = markup.replace("<![", "<!x[")
    # It is slow on a tag that never closes, so the text ends with the last that does.
    whole, closer, rest = markup.rpartition(">")
    parser.feed(whole + closer + rest.replace("<", "&lt;") + "<br>")
    return "\n".join(parser.lines)


def _drawn(tag: str, attrs: dict[str, str]) -> str:
    """What an element shows that is not in its text: a box, a filled-in field or an emoji."""
    if "aria-checked" in attrs or attrs.get("type") in ("checkbox", "radio"):
        return "[x] " if "checked" in attrs or attrs.get("aria-checked") == "true" else "[ ] "
    if tag == "input" and attrs.get("type", "text") == "text":
        return attrs.get("value", "")
    alt = attrs.get("alt", "")
    return "" if any(map(str.isalnum, alt)) else alt


class _Flattener(HTMLParser):
    def __init__(self, struck_classes: set[str]) -> None:
        super().__init__()
        self.lines: list[str] = []
        self._struck_classes = struck_classes
        self._line: list[str] = []
        self._last = ""
        # What each open element does to its text, by tag, and how many are doing each thing.
        self._open: defaultdict[str, list[list[str]]] = defaultdict(list)
        self._depth: Counter[str] = Counter()
        self._cells = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("li", "p") and self._open[tag]:
            self.handle_endtag(tag)  # These need no closing tag.
        if tag == "br":
            self._end_line(always=True)
        elif tag in ("td", "th"):
            self._line += "\t" * bool(self._cells)
            self._cells += 1
        self._cross(tag)
        given = {name: value or "" for name, value in attrs}
        self.handle_data(_drawn(tag, given))
        if tag not in _VOID:
            effects = self._effects(tag, given)
            self._open[tag].append(effects)
            self._depth.update(effects)

    def handle_endtag(self, tag: str) -> None:
        self._cross(tag)
        if self._open[tag]:
            self._depth.subtract(self._open[tag].pop())

    def handle_data(self, data: str) -> None:
        if self._depth["unseen"]:
            return
        pieces = data.split("\n") if self._depth["pre"] else [_SPACE.sub(" ", data)]
        for index, piece in enumerate(pieces):
            if index:
                self._end_line(always=True)
            struck = self._depth["struck"] and piece.strip()
            self._line.append(f"~~{piece.replace('~', '')}~~" if struck else piece)

    def _effects(self, tag: str, attrs: dict[str, str]) -> list[str]:
        struck = tag in ("s", "del", "strike") or "line-through" in attrs.get("style", "").lower()
        quoted = tag == "blockquote" and (
            _QUOTATION.search(" ".join((*attrs, *attrs.values()))) or is_attribution(self._last)
        )
        effects = {
            "struck": struck or self._struck_classes.intersection(attrs.get("class", "").split()),
            "quoted": quoted,
            "unseen": tag in _UNSEEN or "hidden" in attrs or _HIDDEN.search(attrs.get("style", "")),
            "pre": tag == "pre",
        }
        return [effect for effect, holds in effects.items() if holds]

    def _cross(self, tag: str) -> None:
        if tag in ("tr", "table"):
            self._cells = 0
        if tag in _BLOCKS or tag == "blockquote":
            self._end_line()

    def _end_line(self, *, always: bool = False) -> None:
        # Paragraphs in a cell stay on their row. A first cell may be the frame of a whole mail.
        if self._cells > 1 or (self._cells and not always):
            self._line.append(" ")
            return
        line = "".join(self._line).strip(" ")
        self._line = []
        self._last = line[:300] or self._last
        if line or always:
            self.lines.append("> " * bool(self._depth["quoted"]) + line)
