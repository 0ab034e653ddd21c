"""The Markdown that people may write. HTML in it is text, and it can fetch no picture."""

import re
from functools import cache, lru_cache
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
def _parser(finds_addresses: bool) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    class Safe(MarkdownIt):
        def validateLink(self, url: str) -> bool:
            return url.lower().startswith(_SCHEMES)

    # A mail indents lines and underlines words without meaning code or a heading.
    markdown = Safe("gfm-like", {"html": False, "breaks": True, "linkify": finds_addresses})
    markdown.disable(["image", "code", "lheading", "reference"])
    assert markdown.linkify
    # Otherwise “wiking.md” would be an address.
    markdown.linkify.set({"fuzzy_link": False, "fuzzy_email": False})
    return markdown


def parse(text: str) -> list["Token"]:
    """No word is lost. What is nested too deeply to be meant is taken as it stands."""
    # The search for bare addresses takes as long as all the rest.
    markdown = _parser("://" in text or "mailto:" in text)
    tokens = markdown.parse(text)
    if any(each.level > _DEEPEST for token in tokens for each in token.children or [token]):
        tokens = markdown.parse("\n".join(escaped(line.strip()) for line in text.splitlines()))
    for token in tokens:
        if token.type == "fence" and token.info.strip():
            # It would name a programming language, and not be shown.
            token.content, token.info = f"{token.info}\n{token.content}", ""
    return tokens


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
