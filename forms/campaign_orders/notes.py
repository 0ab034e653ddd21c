"""What a DSU's notes ask for: a night attack, an SMO, a retreat, tank riders, air strikes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import dropwhile, islice, pairwise

from campaign.kernel.refusal import Fault
from campaign.kernel.words import shortened, suggestion
from campaign.units import ARMOUR
from forms.campaign_orders import vocabulary as known
from forms.campaign_orders.clauses import (
    ENEMY,
    NIGHT_WORDS,
    OTHER_UNIT,
    REGIMENT,
    RIDER_WORDS,
    SECTOR,
    sentences_of,
)
from forms.campaign_orders.roll import NameIndex
from forms.campaign_orders.stance import Mention, Stance, is_aside, mentions, stance_of
from forms.text.tokens import word_set

NIGHT, SMO, RETREAT, AIR = "night", "smo", "retreat", "air"

_DARK = "|".join(sorted(NIGHT_WORDS))
_ATTACK = r"(?:att?acc?k(?:s|ing)?|attck|atk|assaults?|raid|mob)"
_COUNT = rf"\d{{1,4}}|{'|'.join(known.NUMBERS)}|an?|no"
_STRIKES = r"(?:air ?strikes?|air (?:support|missions?|attacks?)|strikes?|sorties?|air)"


def _topic(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?:{pattern})(?!\S)")


_NIGHT_ATTACK = _topic(
    rf"(?:{_DARK}) (?:time )?(?:{_ATTACK}|moves?)|nightattack"
    rf"|{_ATTACK} (?:on )?(?:@\S+ )?(?:(?:at|by|after|during|in) (?:the )?)?(?:{_DARK})"
)
_NIGHT_ALONE = _topic(rf"(?:(?:at|by|after) )?(?:{_DARK})")
_DAY_ATTACK = _topic(rf"day(?:light|time)? {_ATTACK}|{_ATTACK} (?:by day|in daylight)")
_SMO = _topic(r"smo|strategic (?:move|moves|movement|mob|redeployment)(?: order)?")
_RETREAT = _topic(
    r"retreat(?:s|ing)?|retrat|retreet|withdraw(?:s|al)?|(?:falls?|pull) ?back|retire"
)
_RIDERS = _topic(rf"(?:tank )?(?:{'|'.join(sorted(RIDER_WORDS))})")
_AIR = _topic(
    rf"(?P<before>{_COUNT})x? (?:x |of (?:the|our|my) |more |extra )?{_STRIKES}"
    rf"|{_STRIKES} (?:requested |request |x ?)?(?P<after>\d{{1,4}}|{'|'.join(known.NUMBERS)}|none)"
)

_GOING = word_set("go going move moving advance hit strike attack attacks attacking assault")
_BEFORE_TARGET = word_set("on onto at into against to sector")
_NOT_A_GOAL = known.NEGATIONS | word_set("from via through than")
_NOT_A_TOWN = known.COMMON | word_set(
    "north south east west rear safety supply friendly nearest own wherever where start"
)
_SOMEONE_ELSE = word_set("they them their him his off") | {ENEMY, OTHER_UNIT}
_WITH_NEGATION = word_set("to do ever any a allow be we will must")
_BEFORE_VERB = (
    _WITH_NEGATION
    | known.HEDGES
    | word_set("the should likely surely going have has try is are then")
)
_POLITE = re.compile(
    r"\bif (?:at all )?(?:possible|available)|\b(?:can|could|may) (?:i|we)\b|would"
)


@dataclass(frozen=True)
class Wish:
    """One thing that a note says. A `value` of None is a doubt, which `fix` asks about."""

    topic: str
    value: bool | int | str | None
    typed: str
    fix: str = ""


@dataclass
class Wishes:
    """All that one note says. `targets` are the sectors that it names for a night attack."""

    said: list[Wish] = field(default_factory=list)
    riders: list[str] = field(default_factory=list)
    targets: list[str] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.said or self.riders)


HOW_TO_SAY = {
    NIGHT: "Write “Night attack” or “No night attack”",
    SMO: "Write “SMO” or “No SMO”",
    RETREAT: "Name one sector, as in “Retreat to A2”",
    AIR: "Give one number, as in “2 air strikes”",
}
_SUBJECTS = {
    NIGHT: ("whether this is a night attack", "K3.5"),
    SMO: ("whether this is an SMO", "K8.1"),
    RETREAT: ("where to retreat to", "K3.6"),
    AIR: ("how many air strikes are meant", "K4.5"),
}


def read_note(roll: NameIndex, note: str, dsu: str, regiment: str = "") -> Wishes:
    """`regiment` is the one beside whose order the note stands, if any."""
    sentences = sentences_of(roll, note, dsu)
    wishes = Wishes()
    for mention in mentions(sentences, _NIGHT_ATTACK):
        stance = stance_of(mention)
        wishes.said += _yes_or_no(NIGHT, stance, mention)
        if stance is Stance.YES:
            wishes.targets += _target(mention)
    for mention in mentions(sentences, _NIGHT_ALONE):
        if not _NIGHT_ATTACK.search(mention.match.string):
            wishes.said += _night_alone(mention)
    for mention in mentions(sentences, _DAY_ATTACK):
        if stance_of(mention) is Stance.YES:
            wishes.said.append(Wish(NIGHT, False, mention.sentence.typed))
    for mention in mentions(sentences, _SMO):
        wishes.said += _yes_or_no(SMO, stance_of(mention), mention)
    for mention in mentions(sentences, _RETREAT):
        wishes.said += _retreat(roll, mention)
    for mention in mentions(sentences, _AIR):
        wishes.said += _air(mention)
    for mention in mentions(sentences, _RIDERS):
        wishes.riders += _riders(roll, mention, dsu, regiment)
    return wishes


def unclear(topic: str, typed: str, place: str, fix: str = "") -> Fault:
    subject, rule = _SUBJECTS[topic]
    text = f"The note “{shortened(typed, 100)}” leaves it unclear {subject}"
    return Fault(text, rule, place, fix or HOW_TO_SAY[topic])


def _yes_or_no(topic: str, stance: Stance, mention: Mention) -> Iterator[Wish]:
    if stance is not Stance.ASIDE:
        value = None if stance is Stance.UNCLEAR else stance is Stance.YES
        yield Wish(topic, value, mention.sentence.typed)


def _target(mention: Mention) -> list[str]:
    """The sector in "attack Tata by night" or "night attack on Tata"."""
    after = dropwhile(_BEFORE_TARGET.__contains__, mention.after)
    words = [*mention.match[0].split(), *islice(after, 1)]
    return [word.removeprefix(SECTOR) for word in words if word.startswith(SECTOR)]


def _night_alone(mention: Mention) -> Iterator[Wish]:
    """The night without "attack": "by night" asks for one, and "dig in at night" does not."""
    others = mention.before + mention.after
    if {"yes", "no", "not", "please", "x"}.issuperset(others):
        yield from _yes_or_no(NIGHT, stance_of(mention), mention)
    elif _might_mean_attack(mention) and stance_of(mention) in (Stance.YES, Stance.UNCLEAR):
        yield Wish(NIGHT, None, mention.sentence.typed)


def _might_mean_attack(mention: Mention) -> bool:
    words = mention.clause.words
    if _RETREAT.search(mention.match.string):
        return False
    misspelt = mention.after[:1] and mention.after[0].startswith(("att", "ata", "ass", "op"))
    return bool(misspelt or _GOING.intersection(words) or mention.clause.named(SECTOR))


def _retreat(roll: NameIndex, mention: Mention) -> Iterator[Wish]:
    before, after, typed = mention.before, mention.after, mention.sentence.typed
    lead = [word for word in before if word not in _WITH_NEGATION][-1:]
    if known.NEGATIONS.intersection(lead) and before[-2:] != ["if", "not"]:
        return
    if _another_retreats(before) or "yesterday" in after:
        return
    clauses = mention.sentence.clauses
    if not mention.clause.named(SECTOR) and len(clauses) < 6:  # "Retreat, if need be, to A2"
        after = after + [word for one in clauses if one.words[0] == "to" for word in one.words]
    following = mention.following
    if following[:1] == ["or"] or (len(following) == 1 and following[0].startswith(SECTOR)):
        after = after + following
    goals = list(dict.fromkeys(_goals(after) or _goals(before[-3:] if "for" in before else [])))
    second_thoughts = not known.SECOND_THOUGHTS.isdisjoint(following[:2])
    if len(goals) == 1 and not mention.sentence.question and not second_thoughts:
        yield Wish(RETREAT, goals[0], typed)
    elif goals:
        yield Wish(RETREAT, None, typed)
    elif after[:1] == ["to"] and after[1:] and after[1] not in _NOT_A_TOWN:
        fix = suggestion(after[1], roll.sectors.towns, 0)
        if fix or after[1] not in mention.clause.typed:  # It has a capital, as a name does.
            yield Wish(RETREAT, None, typed, fix)


def _another_retreats(before: list[str]) -> bool:
    """As in "the enemy will probably retreat", but not in "if beaten by the enemy retreat"."""
    lead = [word for word in before if word not in _BEFORE_VERB]
    return (
        not _SOMEONE_ELSE.isdisjoint(lead[-1:])
        and lead[-2:-1] != ["by"]
        and "we" not in before[-3:]
    )


def _goals(words: list[str]) -> list[str]:
    goals: list[str] = []
    wanted = True
    for previous, word in pairwise(["", *words]):
        if word in known.CONDITIONS and goals:
            break
        if word.startswith(SECTOR):
            goals += [word[len(SECTOR) :]] if wanted else []
        elif word in _NOT_A_GOAL or word in known.ORDER_WORDS or word in known.CONDITIONS:
            wanted = False
        elif word in ("to", "towards", "toward"):
            wanted = previous not in known.NEGATIONS and previous not in known.ORDER_WORDS
    return goals


def _air(mention: Mention) -> Iterator[Wish]:
    count = mention.match["before"] or mention.match["after"]
    vague = "air" not in mention.match[0] and count in ("a", "an", "no")
    if is_aside(mention) or vague or (count in ("a", "an") and "strike" not in mention.match[0]):
        return
    typed = mention.sentence.typed
    around = mention.before[-2:] + mention.after[:2]
    doubts = known.NEGATIONS | known.OTHER_DAYS | known.CONDITIONS | known.HEDGES
    hedged = mention.open or doubts.intersection(mention.before + mention.after)
    polite = _POLITE.search(typed[:300].casefold()) and not known.NEGATIONS & {*mention.before}
    if any(known.number(word) is not None for word in around) or (hedged and not polite):
        yield Wish(AIR, None if count != "no" else 0, typed)
    else:
        yield Wish(AIR, 1 if count in ("a", "an") else known.number(count) or 0, typed)


def _riders(roll: NameIndex, mention: Mention, dsu: str, beside: str) -> list[str]:
    words = mention.clause.words
    if not dsu or known.NEGATIONS.intersection(words) or mention.sentence.question:
        return []
    if not mention.clause.named(REGIMENT) and all(
        w.startswith(REGIMENT) for w in mention.following
    ):
        words = mention.following  # "Tank riders (Germania)"
    live = roll.view.dsus[dsu].live
    named = [live[int(word[len(REGIMENT) :])] for word in words if word.startswith(REGIMENT)]
    if not named and ("rider" in mention.match[0] or "tanks" in mention.after):
        named = [rsu for rsu in live if rsu.id == beside]
    elif not any(rsu.type != ARMOUR for rsu in named):  # "Rides on Pz5"
        named = [rsu for rsu in live if rsu.id == beside and named]
    return [rsu.id for rsu in named if rsu.type != ARMOUR]
