"""A result in words, turned into the attacker's."""

from collections.abc import Mapping

from campaign.battle import DRAW
from campaign.definition import Side
from campaign.kernel.refusal import refuse
from campaign.kernel.words import shortened
from campaign.view import BattleView
from forms.text.tokens import Phrase, word_set

_WINS = word_set("victory win wins won")
_LOSSES = word_set("loss defeat lost loses")
_DRAWS = word_set("draw drawn tie tied")
_SIZES = word_set("major minor")
_FILLERS = word_set("a an the for to side")
_OWN = word_set("we us our my")


def read_outcome(
    typed: str, label: str, battle: BattleView, sides: Mapping[str, Side], writer: str, place: str
) -> str:
    """The outcome from the attacker's side.

    It is given for the side that it names, or else the side that its label names, or else the
    attacker (K7.2). `writer` is the side whose units alone the sheet lists, if there is one.
    """
    attacker = sides[battle.attacker].name
    fix = f"Name the winner, as in “{attacker} minor victory”, or write “Draw”"
    named, words = _without_sides(typed, battle, sides)
    words = [word for word in words if word not in _FILLERS]
    if writer and _OWN.intersection(words):
        named, words = named | {writer}, [word for word in words if word not in _OWN]
    if "?" not in typed and len(words) == 1 and words[0] in _DRAWS:
        return DRAW
    sizes, ends = _SIZES.intersection(words), (_WINS | _LOSSES).intersection(words)
    is_whole = len(sizes) == 1 and ends and sizes | ends == set(words)
    if "?" in typed or not is_whole or len(named) > 1 or (ends & _WINS and ends & _LOSSES):
        text = f"“{shortened(typed)}” is not a result" if typed else "The result is missing"
        raise refuse(text, "K7.2", place=place, fix=fix)
    named = named or _without_sides(label, battle, sides)[0]
    if len(named) > 1 or (not named and writer == battle.defender):
        text = f"It is not clear whose “{shortened(typed)}” this is"
        raise refuse(text, "K7.2", place=place, fix=fix)
    outcome = f"{min(sizes)} {'victory' if ends <= _WINS else 'loss'}"
    return battle.outcome_for(min(named, default=battle.attacker), outcome)


def _without_sides(
    text: str, battle: BattleView, sides: Mapping[str, Side]
) -> tuple[set[str], list[str]]:
    """The sides that a text names, and its other words."""
    names = {"attacker": battle.attacker, "defender": battle.defender}
    for side in sides.values():
        names |= {" ".join(Phrase(name).words): side.id for name in (side.id, side.name)}
    rest = f" {' '.join(Phrase(text[:200]).words)} "
    named = set()
    for name in sorted(filter(None, names), key=len, reverse=True):
        for spelling in (f" {name} ", f" {name}s "):
            if spelling in rest:
                named.add(names[name])
                rest = rest.replace(spelling, " ")
    return named, rest.split()
