"""The Markdown that people may write. HTML in it is text, and it can fetch no picture."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_MARKS = re.compile(r"[\\`*_\[\]<>|~&#]|^[-+=]|(?<=\d)[.)](?= |$)")
_DEEPEST = 12
_SCHEMES = ("http://", "https://", "mailto:")
# A page's own title and sections stand above whatever a post calls its headings.
_HEADINGS = {"h1": "h3", "h2": "h3"}


@cache
def _parser(finds_addresses: bool, has_tables: bool = True) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    class Safe(MarkdownIt):
        def validateLink(self, url: str) -> bool:
            return url.lower().startswith(_SCHEMES)

    # A mail indents lines and underlines words without meaning code or a heading.
    markdown = Safe("gfm-like", {"html": False, "breaks": True, "linkify": finds_addresses})
    markdown.disable(["image", "code", "lheading", "reference", *([] if has_tables else ["table"])])
    assert markdown.linkify
    # Otherwise “wiking.md” would be an address.
    markdown.linkify.set({"fuzzy_link": False, "fuzzy_email": False})
    return markdown


def parse(text: str) -> list["Token"]:
    """No word is lost. What is nested too deeply to be meant is taken as it stands."""
    # The search for bare addresses takes as long as all the rest.
    finds_addresses = "://" in text or "mailto:" in text
    markdown = _parser(finds_addresses)
    tokens = markdown.parse(text)
    if "|" in text and _drops_a_cell(text, tokens):
        tokens = _parser(finds_addresses, has_tables=False).parse(text)
    if any(each.level > _DEEPEST for token in tokens for each in token.children or [token]):
        tokens = markdown.parse("\n".join(escaped(line.strip()) for line in text.splitlines()))
    for token in tokens:
        if token.type == "fence" and token.info.strip():
            # It would name a programming language, and not be shown.
            token.content, token.info = f"{token.info}\n{token.content}", ""
        elif token.children and "[](" in token.content:
            token.children = list(_with_words_in_links(token.children))
    return tokens


def _with_words_in_links(tokens: list["Token"]) -> Iterator["Token"]:
    """A pasted picture is written `![](address)`, and would be a link that nobody sees."""
    for before, token in pairwise([tokens[0], *tokens]):
        if (before.type, token.type) == ("link_open", "link_close"):
            yield token.copy(type="text", tag="", nesting=0, content=str(before.attrs["href"]))
        yield token


def _drops_a_cell(text: str, tokens: list["Token"]) -> bool:
    """A table leaves out whatever a row has beyond its last heading."""
    lines, width = re.split(r"\r\n?|\n", text), 0
    for token in tokens:
        width = 0 if token.type == "table_open" else width + (token.type == "th_open")
        if token.type == "tr_open" and token.map and width:
            row = lines[token.map[0]].lstrip("> \t").removeprefix("|")
            if "".join(re.split(r"(?<!\\)\|", row)[width:]).strip():
                return True
    return False


@lru_cache(maxsize=1024)
def to_html(text: str) -> str:
    markdown, tokens = _parser(False), parse(text)
    for token in tokens:
        if token.type.startswith("heading"):
            token.tag = _HEADINGS.get(token.tag, "h4")
        # The pages' policy forbids a style attribute, which is how a column is aligned.
        token.attrs.pop("style", None)
    html: str = markdown.renderer.render(tokens, markdown.options, {})
    return html


def escaped(text: str) -> str:
    """Markdown that shows this text as it is, on one line."""
    return _MARKS.sub(_backslashed, " ".join(text.splitlines()))


def _backslashed(mark: re.Match[str]) -> str:
    is_in_a_sentence = mark[0] in ".)" and not mark.string[: mark.start()].strip().isdigit()
    return mark[0] if is_in_a_sentence else f"\\{mark[0]}"
