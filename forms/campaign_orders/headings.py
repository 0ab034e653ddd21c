"""The words that open a form or a block: `Day 4`, `DSU: Wiking`, `Orders for the 96th`."""

from typing import NamedTuple

from forms.campaign_orders.roll import NameIndex
from forms.campaign_orders.statements import Grammar
from forms.campaign_orders.vocabulary import OF_OTHER_DAYS, ORDER_WORDS, PAST, is_other_day, number
from forms.text.names import LONGEST_NAME, Match
from forms.text.tokens import Phrase, word_set

_LABELS = word_set("dsu division div formation unit")
_DAY_WORDS = word_set("day turn")
_TITLE_WORDS = word_set(
    "orders order form for of the my our here are is these and now new revised corrected updated "
    "today todays konrad operation campaign side as follows"
)
_ORDINALS = {
    word: day
    for day, word in enumerate(
        (
            *("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"),
            *("ninth", "tenth", "eleventh", "twelfth"),
        ),
        1,
    )
}
_LONGEST_HEADING = 40
_SHORT_LINE = 10


class Heading(NamedTuple):
    """`typed` is the DSU's name, or "" if the heading has none; `end` is the index after it."""

    typed: str = ""
    match: Match = Match()
    end: int = 0


def heading_at(roll: NameIndex, phrase: Phrase, at: int, dsu: str) -> Heading:
    """The heading that starts at a word. `dsu` is that of the block so far."""
    found = Heading(end=at)
    start = at
    while at < min(len(phrase), start + _LONGEST_HEADING):
        word = phrase.words[at]
        scope = found.match.only or dsu
        if word in _LABELS and not found.typed and (labelled := _labelled(roll, phrase, at)):
            found, at = labelled, labelled.end
        elif _is_day(roll, phrase, at, scope):
            at += 2
            found = found._replace(end=at)
        elif _starts_statement(roll, phrase, at, scope):
            return found._replace(end=at) if found.end > start else found
        elif (named := _dsu_at(roll, phrase, at)) and found.match.only in ("", named.match.only):
            found, at = named if not found.typed else found._replace(end=named.end), named.end
        elif (end := _after_own_sector(roll, phrase, at, found.match.only)) is not None:
            found, at = found._replace(end=end), end
        elif word in _TITLE_WORDS or word in roll.view.setting.sides:
            at += 1
        else:
            break
    return found._replace(end=at) if at == len(phrase) else found


def heading_in_prose(roll: NameIndex, phrase: Phrase) -> Heading | None:
    """The DSU in a line such as "Sorry, and here are the orders for Wiking:"."""
    announces = "orders" in phrase.words or ":" in phrase.gaps[-1]
    if not announces or len(phrase) > _LONGEST_HEADING or PAST.intersection(phrase.words):
        return None
    named = {
        found[0] for at in range(len(phrase)) if (found := roll.exact_at(roll.dsus, phrase, at))
    }
    if len(named) != 1:
        return None
    dsu = named.pop()
    return Heading(dsu, Match((dsu,), exact=True), len(phrase))


def stated_day(phrase: Phrase, *, title: bool = False) -> int | None:
    """The day that a line says the form is for. In a `title`, any day counts as that."""
    for at, word in enumerate(phrase.words):
        if word in _DAY_WORDS:
            day, start = _day_after(phrase, at), at
            if day is None and not phrase.breaks(at):
                day, start = _ordinal_at(phrase, at - 1), at - 1
            other = is_other_day(phrase, start)
            if day is not None and not other and (title or _dates_the_form(phrase, start)):
                return day
    return None


def _dates_the_form(phrase: Phrase, start: int) -> bool:
    """Whether the day whose two words start here is the form's, and is not just talked of."""
    if phrase.word(0) == "re":
        return False
    alone = phrase.breaks(start) and phrase.breaks(start + 2)
    announced = phrase.words[max(0, start - 2) : start] == ["orders", "for"]
    if alone or announced or (start == 0 and phrase.word(2) == "orders"):
        return True
    near = phrase.words[max(0, start - 4) : start + 6]
    return OF_OTHER_DAYS.isdisjoint(near) and ("orders" in near or _all_title_words(phrase, start))


def _ordinal_at(phrase: Phrase, at: int) -> int | None:
    word = phrase.word(at)
    if word.isdecimal() and not phrase.typed(at, at + 1).isdecimal():  # It was typed as "4th".
        return number(word)
    return _ORDINALS.get(word)


def _all_title_words(phrase: Phrase, day_at: int) -> bool:
    """Whether the day stands in a short title, as in "Wiking day 4", and not in a sentence."""
    ends_clause = phrase.breaks(day_at + 2) or phrase.word(day_at + 2) in _TITLE_WORDS
    opens = day_at == 0 and not {"will", "we", "i", "ill", "im", "looks"}.intersection(
        phrase.words[:6]
    )
    return opens or (len(phrase) <= _SHORT_LINE and ends_clause)


def _day_after(phrase: Phrase, at: int) -> int | None:
    following = phrase.word(at + 1)
    if following in ("no", "number"):
        following = phrase.word(at + 2)
    return None if phrase.stops(at + 1) else number(following)


def _after_own_sector(roll: NameIndex, phrase: Phrase, at: int, dsu: str) -> int | None:
    """Passes over where the DSU stands, as in "Wiking (at B2)"."""
    spot = roll.sectors.at(phrase, at + (phrase.word(at) in ("at", "in"))) if dsu else None
    return spot.end if spot and spot.sector == roll.view.dsus[dsu].sector else None


def _is_day(roll: NameIndex, phrase: Phrase, at: int, dsu: str) -> bool:
    """Such as "Day 4", unless that is the very name of a regiment that is given an order."""
    if phrase.words[at] not in _DAY_WORDS or _day_after(phrase, at) is None:
        return False
    statement = Grammar(roll, phrase, dsu).statement_at(at)
    return not (statement and statement.regiments[0].match.exact)


def _starts_statement(roll: NameIndex, phrase: Phrase, at: int, dsu: str) -> bool:
    statement = Grammar(roll, phrase, dsu).statement_at(at)
    return bool(statement and statement.regiments[0].match.ids)


def _dsu_at(roll: NameIndex, phrase: Phrase, at: int, *, labelled: bool = False) -> Heading | None:
    limit = phrase.clause_end(at, LONGEST_NAME)
    if phrase.gaps[limit] == ". " and phrase.word(limit - 1).isdecimal():  # "96. Infantry"
        limit = phrase.clause_end(limit, LONGEST_NAME)
    for end in range(limit, at, -1):
        words = phrase.words[at:end]
        match = roll.division(words)
        whole = phrase.breaks(end) or phrase.word(end) in _TITLE_WORDS | _DAY_WORDS
        whole = whole or bool(match.only and _starts_statement(roll, phrase, end, match.only))
        # Without a label, a few letters or a bare number are too easily something else.
        telling = labelled or (len(phrase.typed(at, end)) > 2 and words[0] not in _TITLE_WORDS)
        if match.only and (match.exact or (whole and telling)):
            return Heading(phrase.typed(at, end), match, end)
    return None


def _labelled(roll: NameIndex, phrase: Phrase, at: int) -> Heading | None:
    """The name after a label. It is a heading even if no DSU has that name."""
    start = at + 1 + (phrase.word(at + 1) in ("name", "id"))
    if start >= len(phrase) or phrase.word(start) in ("rsu", "rcu", "regiment"):
        return None
    if named := _dsu_at(roll, phrase, start, labelled=True):
        return named
    marked = bool({*":=\t"} & {*phrase.gaps[start]}) or (at == 0 and phrase.words[at] == "dsu")
    end = phrase.clause_end(start, LONGEST_NAME)
    words = phrase.words[start:end]
    if not marked or words[0] in ORDER_WORDS or "," in phrase.gaps[start]:
        return None
    if phrase.words[at] == "unit" and roll.regiment(words[:1], "").ids:
        return Heading(end=start)
    return Heading(phrase.typed(start, end), roll.division(words), end)
