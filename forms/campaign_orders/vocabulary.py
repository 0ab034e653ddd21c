"""The words that the order reader knows, folded as in a `Phrase`."""

from campaign.order_kinds import KINDS
from campaign.units import DEF, MOB
from forms.text.tokens import Phrase, word_set

ORDER_WORDS = {word: code for code, kind in KINDS.items() for word in kind.wordings} | {"smo": MOB}
POSTURES = {word: posture.code for posture in KINDS[DEF].postures for word in posture.wordings}
# Unlike the other order words, these never turn up in ordinary talk.
CODES = word_set("mob def res forw")

NEGATIONS = word_set(
    "no not non never without dont doesnt wont cant cannot neither nor cancel cancelled canceled "
    "scrap skip avoid except"
)
CONDITIONS = word_set("if unless when whenever once should provided providing assuming depending")
HEDGES = word_set(
    "maybe perhaps possibly probably possible might may could would either otherwise else "
    "consider considering thinking unsure optional tbd tbc"
)
OTHER_DAYS = word_set("tomorrow later next soon eventually")
PAST = word_set(
    "yesterday last previous earlier was were wasnt did didnt had took went failed worked lost "
    "nice great congrats congratulations"
)
# Before a day or near it, these show that it is only talked of, and is not the form's.
_BEFORE_OTHER_DAY = word_set(
    "on until till by since about after before from next last every as like"
)
OF_OTHER_DAYS = PAST | OTHER_DAYS | word_set("thanks report results")
SECOND_THOUGHTS = word_set(
    "actually instead correction scratch ignore disregard change swap switch oops rather wait"
)
COURTESIES = word_set("please pls thanks thank you thx cheers today again now ok and as before")

# Everyday words, which are never taken for the start of a name.
COMMON = (
    word_set(
        "a an the i we you he she they it my our your his their me us them this that these to of "
        "in on at by for from with and or but so then is are be will shall can do go all any some "
        "each both one rest others other hi hello hey dear best good here there what how why let "
        "night day air time ill im well"
    )
    | NEGATIONS
    | CONDITIONS
    | HEDGES
    | COURTESIES
)

NUMBERS = {
    word: number
    for number, word in enumerate(
        (
            *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"),
            *("ten", "eleven", "twelve"),
        )
    )
}


def number(word: str) -> int | None:
    return int(word) if word.isdecimal() and len(word) < 7 else NUMBERS.get(word)


def is_other_day(phrase: Phrase, start: int) -> bool:
    """Whether the day or date that starts here follows a word such as "until"."""
    return phrase.word(start - 1) in _BEFORE_OTHER_DAY and not phrase.breaks(start)
