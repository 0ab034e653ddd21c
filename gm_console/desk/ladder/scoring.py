"""From a hex game's level of victory to one of the five results, and from there to points.

A result is always given as the Axis player's.
"""

import re

from msgspec import Struct, field

from campaign.battle import DRAW, MAJOR_VICTORY, MINOR_LOSS, MINOR_VICTORY, OUTCOMES, mirrored
from campaign.kernel.refusal import refuse
from campaign.kernel.words import fold, shortened
from scenarios.bundled import standard
from scenarios.europa.model.basics import SIDES, Side
from scenarios.europa.model.terms import Victory

BYE = "bye"
_SWEEPING = re.compile(r"\b(decisive|major|total|overwhelming|crushing|strategic)\b")

RESULT_NAMES = dict(
    zip(
        OUTCOMES,
        (
            "Axis major victory",
            "Axis minor victory",
            "Draw",
            "Allied minor victory",
            "Allied major victory",
        ),
        strict=True,
    )
)


class Decision(Struct, frozen=True):
    """A way for the organiser to end a game. Only the sides in `paid` get points (K12.2)."""

    level: str
    result: str
    paid: tuple[str, ...] = SIDES

    @property
    def winner(self) -> Side | None:
        if self.result == DRAW:
            return None
        return "axis" if self.result in (MAJOR_VICTORY, MINOR_VICTORY) else "allied"


DECISIONS = {
    "axis forfeits": Decision("Allied victory by forfeit", MINOR_LOSS, ("allied",)),
    "allied forfeits": Decision("Axis victory by forfeit", MINOR_VICTORY, ("axis",)),
    "both forfeit": Decision("No result: both sides forfeit", DRAW, ()),
    **{name.lower(): Decision(f"{name} by ruling", key) for key, name in RESULT_NAMES.items()},
}
DECIDED = {decision.level: decision for decision in DECISIONS.values()}


def _usual_points() -> dict[str, int]:
    """Those of a battle (K12.2). A bye is worth as much as a win by forfeit."""
    table = standard()["rules"]["ladder"]
    points = {outcome: table[outcome.replace(" ", "_")] for outcome in OUTCOMES}
    return points | {BYE: points[MINOR_VICTORY]}


class Scoring(Struct, frozen=True):
    """`levels` holds the organiser's changes alone, by scenario and then by level."""

    points: dict[str, int] = field(default_factory=_usual_points)
    levels: dict[str, dict[str, str]] = {}

    def result(self, title: str, level: str, usual: str) -> str:
        return self.levels.get(title, {}).get(level, usual)

    def awards(self, title: str, level: str, usual: str) -> dict[str, tuple[str, int]]:
        """The reason and the points of each side that is paid."""
        decision, result = DECIDED.get(level), self.result(title, level, usual)
        return {
            side: (f"{own.capitalize()} as {side.title()} ({level})", self.points[own])
            for side in (decision.paid if decision else SIDES)
            for own in [turned(result, side)]
        }


def turned(result: str, side: str | None) -> str:
    """The Axis player's result as this side's, or the other way about."""
    return mirrored(result) if side == "allied" else result


def usual_result(victory: Victory, level: str, winner: str | None) -> str:
    """The better half of a side's levels are major victories. Of one alone, its name decides."""
    if level in DECIDED:
        return DECIDED[level].result
    if winner is None:
        return DRAW
    best_first = victory.levels if winner == victory.side else victory.levels[::-1]
    names = [each.name for each in best_first if each.winner == winner]
    if level in names and len(names) > 1:
        major = names.index(level) < len(names) // 2
    else:
        major = bool(_SWEEPING.search(fold(level)))
    return turned(MAJOR_VICTORY if major else MINOR_VICTORY, winner)


def read_result(typed: str, winner: str | None) -> str:
    """`axis major`, `draw`, or with no side named, the result of the level's winner."""
    words = re.sub(r"[-_]", " ", fold(typed)).split()
    side = words.pop(0) if words and words[0] in SIDES else winner
    result = " ".join([*words, "victory"] if words in (["major"], ["minor"]) else words)
    if result not in OUTCOMES or not (side or result == DRAW):
        fix = "Give axis major, axis minor, draw, allied minor or allied major"
        raise refuse(f"“{shortened(typed)}” does not say who wins, and how well", fix=fix)
    return turned(result, side)
