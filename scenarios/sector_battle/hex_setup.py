"""A battle's set-up with the figures of its hex game in place of the tactical game's."""

from msgspec.structs import replace

from campaign.battle import OUTCOMES
from scenarios.battlefield.setup import FieldSetup
from scenarios.europa.model.scenario import FULL_BATTLE
from scenarios.europa.model.terms import Terms
from scenarios.setup import Threshold

_FIRST = "The defender sets up first."
_FULL = (
    "a full battle, with companies on this ground at 500 m a hex. That map numbers its hexes in "
    "its own way."
)
_SHORT = "a short battle, on a sketch map of its own."


def hex_setup(setup: FieldSetup, terms: Terms, by_computer: bool = False) -> FieldSetup:
    how = "The computer settles it as" if by_computer else "It is fought in the browser as"
    victory = terms.victory
    turns = sum(turn.side == victory.side for turn in terms.special_turns)
    if terms.rules == FULL_BATTLE:
        return replace(setup, turns=turns, notes=(f"{how} {_FULL}", _FIRST), in_browser=True)
    leasts = [level.at_least for level in victory.levels]
    mosts = (None, *(least - 1 for least in leasts if least is not None))
    return replace(
        setup,
        turns=turns,
        objectives=len(victory.objectives),
        objective_points=max((each.points for each in victory.objectives), default=0),
        thresholds=tuple(map(Threshold, OUTCOMES, leasts, mosts)),
        notes=(f"{how} {_SHORT}", _FIRST),
        sites=(),
        in_browser=True,
        on_field=False,
    )
