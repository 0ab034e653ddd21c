"""The one rule for words that no wording reads: they are passed on, or else asked about.

Nothing here understands a sentence. A match can only lead to a question, never to an order.
"""

import re
from collections.abc import Collection
from difflib import get_close_matches
from typing import NamedTuple

from forms.text.tokens import Phrase, word_set

ORDER, CONDITION, DRAFT, SECOND_THOUGHT = "an order", "a condition", "a draft", "a second thought"


def any_of(pattern: str) -> re.Pattern[str]:
    """Finds whole words in the folded words of a sentence."""
    return re.compile(rf"\b(?:{pattern})\b")


_ALWAYS = {
    DRAFT: any_of(
        r"drafts?|provisional\w*|tentative\w*|preliminary|placeholder|tb[cd]|hold off|pending"
        r"|(?:an|for|this) example|^examples?(?: orders| only|$)|e g|leaning"
        r"|(?:not|dont|isnt|arent)(?: \w+){0,3} (?:final|yet|run|process|submit|enter|count|these)"
        r"|(?:old|previous|last \w+) orders|(?:will|ill|to) confirm|to follow|thinking|proposal"
    ),
    SECOND_THOUGHT: any_of(
        r"actually|instead|correction|scratch|scrap|ignore|disregard|cancel\w*|belay|swap|switch"
        r"|oops|rather|typo|meant(?! to (?:send|write|reply))"
        r"|mistake|second thoughts?|never ?mind|my bad|kidding|reverse"
        r"|chang\w+ (?:of|my|that|it|this)|(?:make|strike|forget|delete|undo) (?:that|it)"
        r"|should (?:read|have been)|(?:^|no |oh |but )wait|other way a?round|vice versa"
        r"|^edit|hang on|jk|nvm|deleted|trade places|after all|on reflection"
    ),
    # "Let me know if…" and "Sorry if…" put no condition on anything.
    CONDITION: any_of(
        r"(?<!know )(?<!sorry )(?<!apologies )(?<!tell me )(?<!a line )(?<!shout )if|unless"
        r"|provid(?:ed|ing)|assuming|depend\w*|otherwise|in case|as (?:long|soon) as|subject to"
        r"|only(?: \w+){0,3} (?:when|once|after)|^(?:once|should(?! be))|permitting"
    ),
}
# These unsettle an order that they stand with, and mean nothing by themselves.
_UNSETTLING = word_set(
    "no not nope never dont doesnt wont cant cannot without except stop off or else maybe perhaps "
    "possibly probably might may could would should think guess unsure tomorrow later next "
    "yesterday when once until after before only"
)
# Before a colon, these say that what follows is not to be done today.
_NOT_TODAYS = word_set("dont tomorrow sent proposes suggests suggestion")
_ANSWERS = word_set(
    "yes yeah yep no none nope nah not false nein non nee nej nie nem tomorrow yesterday "
    "alternatively plan option"
)
_GLUE = _ANSWERS | word_set(
    "a b the to at in on by via with and or but then that it them do dont "
    "please sorry ok we all both should be is"
)
_HINDSIGHT = word_set("your was were had did yesterday")
_SHORT = 5  # words


class Mentions(NamedTuple):
    """The indexes of the words that name the sender's units, places, and orders or their parts."""

    units: Collection[int]
    places: Collection[int]
    orders: Collection[int]


def doubt_about(phrase: Phrase, span: range, named: Mentions, *, beside: bool = False) -> str:
    """What unread words may be that a person must settle, or "".

    `beside` is for words that stand in one sentence with an order.
    """
    units, places, orders = named
    words = {phrase.words[at] for at in span}
    sentences = sentences_in(phrase, span)
    for doubt, pattern in _ALWAYS.items():
        if any(pattern.search(" ".join(phrase.words[s.start : s.stop])) for s in sentences):
            return doubt
    if ":" in phrase.gaps[span.stop] and span.stop == len(phrase) and words & _NOT_TODAYS:
        return DRAFT
    unsettled = not _UNSETTLING.isdisjoint(words)
    if (units and (orders or places)) or (beside and (units or places or orders or unsettled)):
        return ORDER
    if orders and (places or unsettled) and _HINDSIGHT.isdisjoint(words):
        return ORDER
    for sentence in sentences:
        telling = {at for at in sentence if at in places or at in orders}
        rest = {phrase.words[at] for at in sentence if at not in telling and at not in units}
        if rest <= _GLUE and (telling or rest & _ANSWERS):
            return ORDER if telling else SECOND_THOUGHT
        # In any language, a few words about a place that the orders leave out may send units there.
        short = len(sentence) <= _SHORT
        sent = (at for at in sentence[1:] if short or phrase.words[at - 1] == "to")
        if any(at in places for at in sent) and _HINDSIGHT.isdisjoint(rest):
            return ORDER
    return ""


def sentences_in(phrase: Phrase, span: range) -> list[range]:
    starts = [at for at in span if at == span.start or phrase.stops(at)]
    return [range(start, end) for start, end in zip(starts, [*starts[1:], span.stop], strict=True)]


def is_like(word: str, known: Collection[str]) -> bool:
    """Whether a word is one of those known, or a slip of the finger away from one."""
    if word in known or not 4 < len(word) < 15:
        return word in known
    alike = [other for other in known if other[0] == word[0] and abs(len(other) - len(word)) < 2]
    return bool(get_close_matches(word, alike, 1, 0.8))
