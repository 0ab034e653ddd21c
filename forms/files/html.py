"""An HTML mail as the plain text that its reader sees."""

import re
from html.parser import HTMLParser

_HTML = re.compile(r"\s*<(?:!doctype html|html|head|body|div|table|meta|p)\b", re.IGNORECASE)
_SPACE = re.compile(r"\s+")
_BLOCKS = frozenset({"p", "div", "li", "tr", "table", "pre", "hr", "h1", "h2", "h3", "h4", "h5"})
_UNSEEN = frozenset({"style", "script", "title", "s", "del", "strike"})


def is_html(text: str) -> bool:
    return bool(_HTML.match(text[:1000]))


def html_text(markup: str) -> str:
    """Table cells are parted by tabs, quotations start with `>`, and struck-out text is gone."""
    parser = _Flattener()
    # The parser raises on a marked section that it does not know, but passes over a declaration.
    markup = markup.replace("<![", "<!x[")
    # It is slow on a tag that never closes, so the text ends with the last that does.
    whole, closer, rest = markup.rpartition(">")
    parser.feed(whole + closer + rest.replace("<", "&lt;") + "<br>")
    return "\n".join(parser.lines)


class _Flattener(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self._line: list[str] = []
        self._depth = dict.fromkeys(("blockquote", "pre", "td", "unseen"), 0)
        self._cells = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "br":
            self._end_line(always=True)
        elif tag in ("td", "th"):
            self._line += "\t" * bool(self._cells)
            self._cells += 1
        self._step(tag, 1)

    def handle_endtag(self, tag: str) -> None:
        self._step(tag, -1)

    def handle_data(self, data: str) -> None:
        if self._depth["unseen"]:
            return
        first, *more = data.split("\n") if self._depth["pre"] else [_SPACE.sub(" ", data)]
        self._line.append(first)
        for line in more:
            self._end_line(always=True)
            self._line.append(line)

    def _step(self, tag: str, step: int) -> None:
        if tag in ("tr", "table"):
            self._cells = self._depth["td"] = 0
        if tag in _BLOCKS or tag == "blockquote":
            self._end_line()
        kind = "unseen" if tag in _UNSEEN else "td" if tag == "th" else tag
        if kind in self._depth:
            self._depth[kind] = max(0, self._depth[kind] + step)

    def _end_line(self, *, always: bool = False) -> None:
        # Paragraphs in a cell stay on their row. A first cell may be the frame of a whole mail.
        if self._depth["td"] and (self._cells > 1 or not always):
            self._line.append(" ")
            return
        line = "".join(self._line).strip(" ")
        self._line = []
        if line or always:
            self.lines.append("> " * bool(self._depth["blockquote"]) + line)
