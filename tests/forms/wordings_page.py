"""Writes the manual's page of wordings from the grammar itself."""

# ruff: noqa: E501

from pathlib import Path

from forms.campaign_orders.wordings import IDLE_WORDS, TERMS, WORDINGS

PAGE = Path(__file__).parents[2] / "docs" / "wordings.md"

_HEAD = """# Wordings

These tables are the whole language of a campaign's orders, and this page is made from the ones
that the reader uses. [Order forms](order-forms.md) has examples, and says what becomes of all other
words. A line is cut into clauses so that the fewest words are left unread. Where two wordings read
the same words, the first counts.

| Notation | Stands for |
|---|---|
| `word` | That word, in any letter case |
| `word+` | A verb, also with -s or -ing |
| `(a / b c)` | One of these |
| `[a / b c]` | One of these, or nothing |
| `<name>` | A term or a slot from the tables below |
| `,` | Punctuation may stand here, within one sentence |
| `:` | Any punctuation may stand here |
| `$` | The clause ends here |
"""
_SLOTS = """## Slots

| Slot | Is |
|---|---|
| `<regiments>`, `<excepted>`, `<model>`, `<carrier>` | One regiment or a list of them, by id, name, number or a start that fits only one |
| `<named>` | The same, but only by a whole id, name or number |
| `<DSU>`, `<any DSU>` | A division. After a label, any start of its name will do |
| `<sector>`, `<origin>` | `C2`, `c-2`, `Tata` or `C2 (Tata)` |
| `<way>` | North, south, east or west |
| `<plot>` | Sectors or ways, as in `to C2`, `east`, `B2->C2`, `C2 D2` or `D2 via C2` |
| `<heading for>` | A plot after `to` or an arrow |
| `<exception>` | An `<order>` with no night attack or SMO |
| `<number>`, `<total>`, `<count>`, `<ordinal>` | A number in digits or words; a count may be `x2` or `an` |
| `<date>` | `3 January`, `January 3 1945` or `3/1/1945` |
| `<side>`, `<campaign>` | The name of a side, or of the campaign |
| `<person>` | A name of up to three words that is no regiment's or sector's |
| `<stranger>` | Up to four words that name nothing in the game |
"""


def page():
    meanings = [
        f"| {'' if number else meaning.value} | `{wording.replace('|', '/')}` |"
        for meaning, wordings in WORDINGS.items()
        for number, wording in enumerate(wordings)
    ]
    terms = [f"| `<{term}>` | `{wording.replace('|', '/')}` |" for term, wording in TERMS.items()]
    idle = f"These words may also stand inside any wording: {', '.join(IDLE_WORDS)}.\n"
    return "\n".join(
        (
            *(_HEAD, idle, "## Clauses\n", "| Means | Wording |\n|---|---|", *meanings),
            *("\n## Terms\n", "| Term | Wording |\n|---|---|", *terms, f"\n{_SLOTS}"),
        )
    )


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
