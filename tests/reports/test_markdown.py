import html
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reports.markdown.parser import escaped, to_html
from reports.markdown.writers import BBCodeWriter, MarkdownWriter, PlainWriter, excerpt

SAMPLE = """# Into Tata
We **won**, *barely*. See https://example.org/a_(b) or [this](https://example.org).
<b>bold</b> [b]loud[/b]

- one
- two

> He said so.
"""
PIECES = st.sampled_from(
    [
        *"*_`[]()<>!#&|~\\-+=.:\"' \n",
        *("a", "1", "\n\n", "```", "<script>", "<img src=x onerror=y>", "&lt;", "[url=x]"),
        *("[a](javascript:b)", "<javascript:b>", "![a](http://e.org/b.png)", "http://e.org/"),
        "| a | b |\n|:-|-:|\n",
    ]
)
TEXTS = st.lists(PIECES, max_size=25).map("".join)
TAGS = r"/?(p|br /|hr /|em|strong|s|[uo]l|li|h[34]|code|pre|blockquote|t(able|head|body|[rhd])|a)"
WITH_ATTRIBUTES = r'a href="(https?://|mailto:)[^"]*"( title="[^"]*")?|ol start="\d+"'


@settings(max_examples=300)
@given(TEXTS)
def test_no_text_becomes_markup_of_its_own_choosing(text):
    for tag in re.findall("<([^>]*)>", to_html(text)):
        assert re.fullmatch(f"{TAGS}|{WITH_ATTRIBUTES}", tag)
    for tag in re.findall(r"\[([^\]]*)\]", BBCodeWriter().write(text)):
        assert re.fullmatch(r"/?([bis*]|list(=1)?|quote|code|url)|url=(http|mailto)\S*", tag)


@settings(max_examples=300)
@given(TEXTS)
def test_escaped_text_reads_as_it_was_typed(text):
    line = " ".join(text.replace("http:", "").split())
    assert html.unescape(to_html(escaped(line))) == (line and f"<p>{line}</p>\n")


def test_each_writer():
    assert BBCodeWriter().write(SAMPLE) == (
        "[b]Into Tata[/b]\n\nWe [b]won[/b], [i]barely[/i]. See "
        "[url=https://example.org/a_%28b%29]https://example.org/a_(b)[/url] or "
        "[url=https://example.org]this[/url].\n<b>bold</b> (b)loud(/b)\n\n"
        "[list]\n[*]one\n[*]two\n[/list]\n\n[quote]He said so.[/quote]"
    )
    again = MarkdownWriter().write(SAMPLE)
    assert r"\<b\>bold\</b\>" in again
    assert to_html(again).replace("%28b%29", "(b)") == to_html(SAMPLE)
    assert PlainWriter().write(SAMPLE).startswith("Into Tata\n\nWe won, barely.")
    assert excerpt(SAMPLE, 17) == "Into Tata We won…"


@pytest.mark.parametrize("text", ["wiking.md", "Orders\n---x", "    indented", "[a]: http"])
def test_what_a_mail_holds_by_chance_is_a_paragraph(text):
    assert set(re.findall(r"<(\w+)", to_html(text))) <= {"p", "br"}


@pytest.mark.parametrize("mark", ["*", "> ", "- ", "[", "**_", "~~"])
def test_deep_nesting_is_no_crash(mark):
    text = f"{mark * 2000}word{mark[::-1] * 2000}"
    for writer in (PlainWriter(), MarkdownWriter(), BBCodeWriter()):
        assert "word" in writer.write(text)
    assert "word" in to_html(text)


@pytest.mark.parametrize("before", ["", "> "])
def test_a_row_that_is_longer_than_its_table_loses_no_word(before):
    rows = ["| Unit | Lost |", "|-|-|", "| Pz5 | 3 |"]
    assert "<table>" in to_html("\n".join(before + row for row in rows))
    text = "\n".join(before + row for row in [*rows, "| Pz10 | 2 | by mines |"])
    assert "by mines" in to_html(text) and "by mines" in BBCodeWriter().write(text)


def test_a_link_with_no_words_shows_its_address():
    address = "https://example.org/a.png"
    assert f'<a href="{address}">{address}</a>' in to_html(f"See ![]({address}) now")
