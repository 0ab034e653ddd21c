"""Whether a note asks for a thing, declines it, merely speaks of it, or leaves it open."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from forms.campaign_orders import vocabulary as known
from forms.campaign_orders.clauses import (
    ENEMY,
    OWN_DSU,
    REGIMENT,
    RETREAT_WORDS,
    SECTOR,
    TOPIC_WORDS,
    Clause,
    Sentence,
)
from forms.text.tokens import word_set


class Stance(Enum):
    YES = auto()
    NO = auto()
    ASIDE = auto()
    UNCLEAR = auto()


class Mention(NamedTuple):
    """A topic found in a clause. `open` says that the words around the clause put it in doubt."""

    match: re.Match[str]
    before: list[str]
    after: list[str]
    clause: Clause
    sentence: Sentence
    following: list[str]
    open: bool


# What a plain request is made of. Any other word before the topic may turn its meaning.
_PLAIN = known.COURTESIES | word_set(
    "a an the this it its that is be to of for in on at by as with i we ill well im my our us me "
    "am are will shall want wish intend plan request requesting order orders ordered do does doing "
    "make makes making launch launches launching conduct conducts execute perform carry out go "
    "goes going use using try all both full regiments division dsu yes so also but then note nb "
    "ps here there need mob move moves attack attacks attacking surprise tank riders let only"
)
_AFTER_REQUEST = word_set(
    "on onto at with into against to towards toward from along through across via by using as for "
    "yes true y x requested ordered planned confirmed intended east west north south"
)
_REFUSING = known.NEGATIONS | word_set("off none false n nope 0")
_WITH_REFUSAL = word_set(
    "any or smo night strategic time more longer just only needed required wanted planned"
)
_WARY = word_set(
    "repel repulse resist expect expects expecting expected anticipate beware watch against "
    "fear suspect brace alert case event incoming"
)
_THEM = word_set("they their he his opponent russian russians german germans hostile") | {ENEMY}
_THEIR_DOING = known.HEDGES | word_set(
    "a an any the to will should likely make makes launch launches try tries attempt attempts plan "
    "plans do does come comes attack attacks counterattack counterattacks move moves"
    " have has got get gets about around some still only"
)
_STRIKING = word_set("attack attacks hit strike surprise assault catch rush")
_OUR_OWN = word_set("with we i during")
_ANSWERS = (["no"], ["yes"], ["none"], ["yes", "please"], ["no", "thanks"])
_LEAVES_OUT_ANOTHER = re.compile(r"without |(?:no|not) (?:an? )?(?:smo|night|retreat|air|tank)")
_FORESEEN = word_set("expected likely feared anticipated")
_OPEN = known.HEDGES | known.CONDITIONS | known.OTHER_DAYS
_SECOND_THOUGHT = _OPEN | _REFUSING | known.SECOND_THOUGHTS | word_set("or risky bad only")
_SHORT_THOUGHT = _SECOND_THOUGHT | _PLAIN | word_set("time too idea sure yet allowed weather")
_TAKES_BACK = re.compile(r"(?:but )?(?:only|unless|otherwise|or)\b|.*\b(?:scratch|cancel) that\b")


def mentions(sentences: list[Sentence], topic: re.Pattern[str]) -> Iterator[Mention]:
    """Each clause that matches the topic."""
    for number, sentence in enumerate(sentences):
        clauses = sentence.clauses
        sequel = [later.clauses[0] for later in sentences[number + 1 : number + 2]]
        conditional = _conditional(clauses)
        for index, clause in enumerate(clauses):
            text = clause.text
            if match := topic.search(text):
                previous = clauses[index - 1].words if index else []
                following = clauses[index + 1] if index + 1 < len(clauses) else None
                following = following or next(iter(sequel), None)
                is_open = conditional or sentence.question or _second_thought(previous)
                if following:
                    is_open |= _second_thought(following.words) or _takes_back(following)
                before, after = text[: match.start()].split(), text[match.end() :].split()
                words = following.words if following else []
                yield Mention(match, before, after, clause, sentence, words, is_open)


def stance_of(mention: Mention) -> Stance:
    """Errs towards UNCLEAR: it says YES or NO only to wording that it wholly knows."""
    if is_aside(mention):
        return Stance.ASIDE
    before, after = mention.before, mention.after
    if not before and not after and mention.following in _ANSWERS:
        return Stance.NO if _REFUSING.intersection(mention.following) else Stance.YES
    doubtful = mention.open or not _OPEN.isdisjoint(before + after)
    if _LEAVES_OUT_ANOTHER.match(" ".join(after[:3])):
        after = []
    if not known.NEGATIONS.isdisjoint(before) or not _REFUSING.isdisjoint(after[:3]):
        return Stance.NO if _plainly_refuses(mention) else Stance.UNCLEAR
    return Stance.YES if not doubtful and _plainly_asks(before, after) else Stance.UNCLEAR


def is_aside(mention: Mention) -> bool:
    """Whether the clause is about the enemy's doings or an earlier day, and so asks nothing."""
    before, after = mention.before, mention.after
    if not _WARY.isdisjoint(before[-5:]) and _OUR_OWN.isdisjoint(before[-2:]):
        return True
    lead = [word for word in before if word not in _THEIR_DOING]
    if not _THEM.isdisjoint(lead[-1:]):
        # In "hit the enemy at night" the enemy comes first, but is not the one who acts.
        return _STRIKING.isdisjoint(before[: before.index(lead[-1])])
    theirs = after[:1] in (["by"], ["from"]) and not _THEM.isdisjoint(after[:3])
    repeats = not {"like", "as", "again"}.isdisjoint(before + after)
    past = not known.PAST.isdisjoint(before + after[:2]) and not repeats
    return theirs or past or not _FORESEEN.isdisjoint(after[:3])


def _plainly_asks(before: list[str], after: list[str]) -> bool:
    if not all(map(_is_plain, before)) or _names_a_day(before + after) or "or" in after:
        return False
    rest = [word for word in after if not _is_plain(word) or word in _AFTER_REQUEST]
    if after[:1] == ["is"]:
        return rest in ([], ["on"])
    return not rest or rest[0] in _AFTER_REQUEST or rest[0] in TOPIC_WORDS


def _plainly_refuses(mention: Mention) -> bool:
    """One negation, among words that cannot turn it, and under no condition."""
    before, after, following = mention.before, mention.after, mention.following
    leading = [word for word in before if word in known.NEGATIONS]
    trailing = [word for word in after[:3] if word in _REFUSING]
    if leading and _LEAVES_OUT_ANOTHER.match(" ".join(after[:3])):
        trailing = []
    if len(leading + trailing) != 1 or (trailing and "or" in after) or mention.sentence.question:
        return False
    around = before + after if trailing else before
    if not all(_is_plain(word) or word in _REFUSING or word in _WITH_REFUSAL for word in around):
        return False
    conditional = not known.CONDITIONS.isdisjoint(after + following)
    return not conditional or not RETREAT_WORDS.isdisjoint(following) or _is_of_retreat(mention)


def _is_plain(word: str) -> bool:
    return word in _PLAIN or word == OWN_DSU or word.startswith((SECTOR, REGIMENT))


def _names_a_day(words: list[str]) -> bool:
    return "day" in words and any(known.number(word) is not None for word in words)


def _is_of_retreat(mention: Mention) -> bool:
    return any(RETREAT_WORDS.intersection(clause.words) for clause in mention.sentence.clauses[:6])


def _conditional(clauses: list[Clause]) -> bool:
    """Whether a sentence has a condition, other than one that belongs to a retreat."""
    for index, clause in enumerate(clauses):
        if known.CONDITIONS.intersection(clause.words):
            if "unless" in clause.words:
                return True
            near = clauses[max(0, index - 1) : index + 2]
            if not any(RETREAT_WORDS.intersection(other.words) for other in near):
                return True
    return False


def _second_thought(words: list[str]) -> bool:
    """Whether a clause says only something like "maybe", "or not" or "if possible"."""
    return bool(_SECOND_THOUGHT.intersection(words)) and _SHORT_THOUGHT.issuperset(words)


def _takes_back(clause: Clause) -> bool:
    return bool(_TAKES_BACK.match(clause.text)) and TOPIC_WORDS.isdisjoint(clause.words)
