"""Telling talk from a line that was meant as an order and is not understood."""

import re

from campaign.kernel.refusal import Fault
from campaign.kernel.words import shortened
from forms.campaign_orders import vocabulary as known
from forms.campaign_orders.clauses import TOPIC_WORDS
from forms.campaign_orders.remarks import HOW_TO_ORDER
from forms.campaign_orders.roll import NameIndex
from forms.text.tokens import Phrase, word_set

_FAREWELL = re.compile(
    r"\W*(?:--+\s*$|__|(?:many )?thanks|thank you|thx|cheers|(?:best|kind|warm) (?:regards|wishes)"
    r"|regards|best\W*$|yours\b|sincerely|good luck|sent from|get outlook)",
    re.IGNORECASE,
)
_TELEPHONE = re.compile(r"\bmob(?:ile)?\W{1,5}\d[\d ()./-]{5}", re.IGNORECASE)
_SECTORS = re.compile(r"(?:then |to )?[a-z]\d{1,2}(?: [a-z]\d{1,2})*")
_SIGNATURE = word_set("commander co oc cdr commanding")
_ORDER_LIKE = word_set("hold holds stay stays rest rests dig digs same ditto") | {*known.POSTURES}
_TAKING_BACK = known.SECOND_THOUGHTS | {"cancel"}
_CORRECTION = re.compile(
    r"\b(?:meant|typo|my (?:mistake|bad)|make (?:that|it)(?! to)|(?:that|it) should (?:be|read)"
    r"|[a-z]\d{1,2} (?:and )?not [a-z]\d{1,2})\b"
)
_ALTERNATIVES = word_set("or no if unless otherwise else")
_LONGEST_SEARCHED = 400
_SHORT_LINE = 5


def is_farewell(line: str) -> bool:
    return bool(_FAREWELL.match(line[:80]))


def is_telephone(line: str) -> bool:
    """Whether a line holds "Mob: 0171 …", which is no order."""
    return bool(_TELEPHONE.search(line))


def corrects(words: list[str]) -> bool:
    """Whether words open as "Sorry, I meant…" does."""
    return bool(_CORRECTION.search(" ".join(words[: _SHORT_LINE + 1])))


def first_regiment(
    roll: NameIndex, phrase: Phrase, start: int, end: int
) -> tuple[str, int, int] | None:
    """The first regiment that is named in full, with the indexes at and after its name."""
    names = roll.regiments_of("")
    for at in range(start, min(end, start + _LONGEST_SEARCHED)):
        if found := roll.exact_at(names, phrase, at):
            return found[0], at, found[1]
    return None


def looks_like_order(roll: NameIndex, phrase: Phrase, start: int, end: int, in_block: bool) -> bool:
    """Whether words that hold no readable order were probably meant to give or change one."""
    words = phrase.words[start:end]
    if not known.PAST.isdisjoint(words) and known.SECOND_THOUGHTS.isdisjoint(words):
        return False
    codes = known.CODES.intersection(words)
    named = first_regiment(roll, phrase, start, end)
    if codes:
        lists_all_orders = codes >= {"mob", "def", "res"}
        return bool(named) or (not lists_all_orders and (in_block or len(words) <= _SHORT_LINE))
    if not TOPIC_WORDS.isdisjoint(words):
        return False  # The reader of notes judges it.
    verbs = not known.ORDER_WORDS.keys().isdisjoint(words)
    stays = not _ORDER_LIKE.isdisjoint(words[:_SHORT_LINE])

    def sectors() -> bool:
        searched = range(start, min(end, start + _LONGEST_SEARCHED))
        return any(roll.sectors.at(phrase, at) for at in searched)

    if named:
        _, at, after = named
        listed = at == start and (stays or (phrase.breaks(after) and _SIGNATURE.isdisjoint(words)))
        takes_back = not _TAKING_BACK.isdisjoint(words) or corrects(words)
        return verbs or listed or (in_block and takes_back) or sectors()
    if not in_block:
        return False
    if not _TAKING_BACK.isdisjoint(words[:3] + words[-1:]) or corrects(words):
        return verbs or stays or sectors()
    if words[0] in _ALTERNATIVES:  # "Or C1", "If it snows, defend"
        last = words[-1]
        return last in known.ORDER_WORDS or last in _ORDER_LIKE or _is_sector([last])
    listed = ":" in phrase.gaps[start + 1] and (verbs or stays)
    fragment = words[0] in known.POSTURES or _is_sector(words) or (verbs and sectors())
    return len(words) <= 3 and (listed or fragment)


def not_understood(line: str, who: str, place: str) -> Fault:
    whose = f" for {who}" if who else ""
    text = f"“{shortened(line)}” looks like an order{whose}, but it is not understood"
    fix = f"{HOW_TO_ORDER} after the regiment's name, or begin the line with “Notes:”"
    return Fault(text, "K3.1", place, fix)


def _is_sector(words: list[str]) -> bool:
    return bool(_SECTORS.fullmatch(" ".join(words)))
