"""A note cut into sentences and clauses, with the names in it marked."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from forms.campaign_orders.roll import NameIndex
from forms.campaign_orders.vocabulary import NEGATIONS
from forms.text.tokens import Phrase, word_set

# In a clause, a name is replaced by one word that starts with one of these marks.
SECTOR, REGIMENT, OWN_DSU, OTHER_UNIT, ENEMY = "@", "#", "$own", "$other", "enemy"

NIGHT_WORDS = word_set(
    "night nite nigth nght nighttime nightattack nocturnal tonight overnight dark darkness "
    "nightfall dusk"
)
RETREAT_WORDS = word_set(
    "retreat retreats retreating retrat retreet withdraw withdraws withdrawal fallback fall falls "
    "pull retire"
)
RIDER_WORDS = word_set("rider riders tankrider tankriders ride rides riding desant")
AIR_WORDS = word_set("air airstrike airstrikes strike strikes sortie sorties")
TOPIC_WORDS = NIGHT_WORDS | RETREAT_WORDS | RIDER_WORDS | AIR_WORDS | {"smo", "strategic"}

_CLAUSE_BREAK = re.compile(r"[,|\t()\[\]–—]|\s-+\s|\s/\s")
_SENTENCE_BREAK = re.compile(r"[.;!?\n]")
_DANGLING = NEGATIONS | word_set(
    "a an the any to of or and for if as at by with enemy their expect"
)
_WRAPPED_LENGTH = 55
_DOTTED_SMO = re.compile(r"\bs\.m\.o\b", re.IGNORECASE)


class Clause(NamedTuple):
    words: list[str]
    typed: str

    @property
    def text(self) -> str:
        return " ".join(self.words)

    def named(self, mark: str) -> list[str]:
        return [word[len(mark) :] for word in self.words if word.startswith(mark)]


class Sentence(NamedTuple):
    clauses: list[Clause]
    question: bool
    typed: str


def runs_on(line: str, following: str) -> bool:
    """Whether a line break only wraps a sentence, as a mail program does it."""
    if not line[-1:].isalnum():
        return line.endswith(",") and following[:1].islower()
    if len(line) >= _WRAPPED_LENGTH and following[:1].islower():
        return True
    # "Night attack: no" is whole, although it ends as "there will be no" does.
    last = Phrase(line[-20:])
    return last.word(len(last) - 1) in _DANGLING and (
        len(last) == 1 or not last.breaks(len(last) - 1)
    )


def unwrapped(lines: list[str]) -> str:
    joints = (" " if runs_on(*pair) else "\n" for pair in pairwise(lines))
    return "".join(line + next(joints, "") for line in lines)


def sentences_of(roll: NameIndex, note: str, dsu: str) -> list[Sentence]:
    phrase = Phrase(_DOTTED_SMO.sub("SMO", note))
    if TOPIC_WORDS.isdisjoint(phrase.words):
        return []
    sentences = []
    clauses: list[Clause] = []
    words: list[str] = []
    opened = began = 0
    marked = list(_marked(roll, phrase, dsu))
    for index, (word, end) in enumerate(marked):
        words.append(word)
        ahead = [word for word, _ in marked[index + 1 : index + 3]]
        gap = phrase.gaps[end]
        stops = not ahead or bool(_SENTENCE_BREAK.search(gap))
        if stops or _parts_clauses(word, gap, ahead):
            clauses.append(Clause(words, phrase.typed(began, end)))
            words, began = [], end
        if stops:
            # "Night attack:" with nothing after it is a question too.
            question = "?" in gap or gap.lstrip().startswith(":")
            sentences.append(Sentence(clauses, question, phrase.typed(opened, end)))
            clauses, opened = [], end
    return sentences


def _parts_clauses(word: str, gap: str, ahead: list[str]) -> bool:
    item = ahead[-1] if ahead[0] == "and" else ahead[0]
    if word[0] == item[0] and word[0] in (SECTOR, REGIMENT):
        return False  # A list of names stays together.
    return bool(_CLAUSE_BREAK.search(gap)) or (ahead[0] in ("and", "but") and word != "and")


def _marked(roll: NameIndex, phrase: Phrase, dsu: str) -> Iterator[tuple[str, int]]:
    """Each word or marked name, with the index after it."""
    own = roll.regiment_ids(dsu)
    foes = _enemy_words(roll, dsu)
    at = 0
    while at < len(phrase):
        word, end = phrase.words[at], at + 1
        # The number in "2 air strikes" is no regiment, whatever the regiments are called.
        counts = word.isdecimal() and phrase.word(end) in AIR_WORDS
        if word in foes:
            word = ENEMY
        elif word in ("would", "id") and phrase.word(end) == "like":
            word, end = "want", end + 1
        elif word not in TOPIC_WORDS and word != "tank" and not counts:
            word, end = _name_at(roll, phrase, at, dsu, own) or (word, end)
        yield word, end
        at = end


def _name_at(
    roll: NameIndex, phrase: Phrase, at: int, dsu: str, own: list[str]
) -> tuple[str, int] | None:
    spot = roll.sectors.at(phrase, at)
    if spot and phrase.word(at - 1) == "to":
        return SECTOR + spot.sector, spot.end
    if found := roll.exact_at(roll.regiments_of(""), phrase, at):
        return (f"{REGIMENT}{own.index(found[0])}" if found[0] in own else OTHER_UNIT), found[1]
    if found := roll.exact_at(roll.dsus, phrase, at):
        return (OWN_DSU if found[0] == dsu or not dsu else OTHER_UNIT), found[1]
    word = phrase.word(at)
    if spot and not word.startswith("x"):  # In "air strikes x2" it is a number.
        return SECTOR + spot.sector, spot.end
    if len(word) > 3 or (len(word) == 3 and word.isdecimal()):
        regiment = roll.regiment([word], dsu).only
        if regiment in own and (word.isdecimal() or phrase.typed(at, at + 1).istitle()):
            return f"{REGIMENT}{own.index(regiment)}", at + 1
    return None


def _enemy_words(roll: NameIndex, dsu: str) -> set[str]:
    if not dsu:
        return set()
    setting = roll.view.setting
    enemy = setting.sides[setting.enemy(roll.view.dsus[dsu].side)]
    names = (Phrase(name).words for name in (enemy.id, enemy.name))
    return {words[0] + ending for words in names if len(words) == 1 for ending in ("", "s")}
