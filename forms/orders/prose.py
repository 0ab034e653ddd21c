"""Telling talk from a line that was meant as an order and is not understood."""

import re

from campaign.kernel.refusal import Fault
from campaign.kernel.words import shortened
from forms.orders import vocabulary as known
from forms.orders.clauses import TOPIC_WORDS
from forms.orders.remarks import HOW_TO_ORDER
from forms.orders.roll import Roll
from forms.phrase import Phrase, word_set

_FAREWELL = re.compile(
    r"\W*(?:--+\s*$|__|(?:many )?thanks|thank you|thx|cheers|(?:best|kind|warm) (?:regards|wishes)"
    r"|regards|best\W*$|yours\b|sincerely|good luck|sent from|get outlook)",
    re.IGNORECASE,
)
_TELEPHONE = re.compile(r"\bmob(?:ile)?\W{1,5}\d[\d ()./-]{5}", re.IGNORECASE)
_SIGNATURE = word_set("commander co oc cdr commanding")
_ORDER_LIKE = word_set("hold holds stay stays rest rests dig digs same ditto") | {*known.POSTURES}
_TAKING_BACK = known.SECOND_THOUGHTS | {"cancel"}
_LONGEST_SEARCHED = 400
_SHORT_LINE = 5


def is_farewell(line: str) -> bool:
    return bool(_FAREWELL.match(line[:80]))


def is_telephone(line: str) -> bool:
    """Whether a line holds "Mob: 0171 …", which is no order."""
    return bool(_TELEPHONE.search(line))


def regiments_in(roll: Roll, phrase: Phrase, start: int, end: int) -> list[tuple[str, int, int]]:
    """Each regiment that is named in full, with the indexes at and after its name."""
    names = roll.regiments_of("")
    return [
        (found[0], at, found[1])
        for at in range(start, min(end, start + _LONGEST_SEARCHED))
        if (found := roll.exact_at(names, phrase, at))
    ]


def looks_like_order(roll: Roll, phrase: Phrase, start: int, end: int, in_block: bool) -> bool:
    """Whether words that hold no readable order were probably meant to give or change one."""
    words = phrase.words[start:end]
    if not words:
        return False
    named = regiments_in(roll, phrase, start, end)
    codes = known.CODES.intersection(words)
    if known.PAST.intersection(words) and not known.SECOND_THOUGHTS.intersection(words):
        return False
    noted = not TOPIC_WORDS.isdisjoint(words)
    verbs = any(word in known.ORDER_WORDS for word in words) and not noted
    searched = range(start, min(end, start + _LONGEST_SEARCHED))
    sectors = not noted and any(roll.sectors.at(phrase, at) for at in searched)
    if named:
        _, at, after = named[0]
        listed = at == start and phrase.breaks(after) and _SIGNATURE.isdisjoint(words)
        terse = at == start and not _ORDER_LIKE.isdisjoint(words[:_SHORT_LINE])
        takes_back = in_block and not _TAKING_BACK.isdisjoint(words)
        return bool(codes or verbs or (not noted and (listed or terse or sectors or takes_back)))
    if codes >= {"mob", "def", "res"}:
        return False  # A list of the orders that there are.
    if in_block and _TAKING_BACK.intersection(words[:3] + words[-1:]) and not noted:
        return bool(codes or verbs or sectors or _ORDER_LIKE.intersection(words))
    if codes:
        return in_block or len(words) <= _SHORT_LINE
    if len(words) > 3 or not in_block:
        return False
    listed = ":" in phrase.gaps[start + 1] and bool(verbs or _ORDER_LIKE.intersection(words[1:]))
    return listed or (verbs and sectors) or words[0] in known.POSTURES or _is_sector(words)


def not_understood(line: str, who: str, place: str) -> Fault:
    whose = f" for {who}" if who else ""
    text = f"“{shortened(line)}” looks like an order{whose}, but it is not understood"
    fix = f"{HOW_TO_ORDER} after the regiment's name, or begin the line with “Notes:”"
    return Fault(text, "K3.1", place, fix)


def _is_sector(words: list[str]) -> bool:
    return all(re.fullmatch(r"[a-z]\d{1,2}|then|to", word) for word in words)
