"""A result as the GM gives it, and the losses that it comes to."""

from collections.abc import Collection, Sequence

from msgspec import Struct
from msgspec.structs import replace

from campaign.battle import DRAW, Battle, Result
from campaign.kernel.refusal import Fault, Refusal, raise_any, refuse
from campaign.kernel.words import fold, pick
from campaign.losses import Figure, Losses, check_losses
from campaign.results import check_result
from gm_console.desk.campaign.game import OpenCampaign
from gm_console.desk.campaign.returns import Returns, returns_of

# What the units that a verdict does not name have lost: nothing; what has been entered for them,
# or else returned; or what has been returned, and failing that an estimate.
NOTHING, AS_IT_STANDS, AS_RETURNED = "nothing", "as it stands", "as returned"


class Verdict(Struct, frozen=True):
    """`outcome` is from the attacker's side.

    A unit that has `figures`, or is among the `restated`, loses just what they give; `others` says
    what the rest lose. `stand_ins` maps a DSU or a side to who played for it; "" stands for the
    only DSU that lacks a commander.
    """

    outcome: str = ""
    figures: Sequence[Figure] = ()
    played: bool = True
    forfeit: str = ""
    stand_ins: dict[str, str] = {}
    why: str = ""
    restated: Sequence[str] = ()
    others: str = NOTHING


def result_of(game: OpenCampaign, battle: Battle, verdict: Verdict) -> Result:
    """Of a settled battle, whatever is not given stays as it was."""
    returns, old = returns_of(game, battle), battle.result
    head, given = _checked(game, returns, verdict)
    if verdict.others == AS_RETURNED:
        returns = replace(returns, sent=returns.sent | returns.late)
        base = returns.as_returned("")
    elif verdict.others == AS_IT_STANDS or battle.settled:
        base = old or returns.as_returned("")
    else:
        base = Result("")
    named = {fold(unit) for unit in (*verdict.restated, *(f.unit for f in verdict.figures))}
    units = [unit.id for force in battle.forces for unit in force.units if fold(unit.id) in named]
    result = restated(battle, base, Result("", given.by_arm, named_losses=given.named), units)
    result = replace(result, outcome=head.outcome, played=head.played, forfeit=head.forfeit)
    if verdict.others == AS_RETURNED and result.played:
        typed = [f.dsu for f in battle.forces if any(unit.id in units for unit in f.units)]
        return returns.with_estimates(game.setting, result, typed)
    return result


def restated(battle: Battle, result: Result, new: Result, units: Collection[str]) -> Result:
    """With the losses of these units as `new` has them. Their DSUs' are then not estimates."""
    losses = {unit: lost for unit, lost in result.losses.items() if unit not in units}
    named = {unit: names for unit, names in result.named_losses.items() if unit not in units}
    known = [f.dsu for f in battle.forces if any(unit.id in units for unit in f.units)]
    return replace(
        result,
        losses=losses | new.losses,
        named_losses=named | new.named_losses,
        estimated=tuple(dsu for dsu in result.estimated if dsu not in known),
    )


def _checked(game: OpenCampaign, returns: Returns, verdict: Verdict) -> tuple[Result, Losses]:
    """Its outcome and its figures, or a refusal with the faults of both."""
    battle = returns.battle
    faults: list[Fault] = []
    try:
        head = check_result(battle, _outcome(game, returns, verdict))
    except Refusal as refusal:
        faults += refusal.faults
    try:
        given = check_losses(game.setting, battle.sector, battle.forces, verdict.figures)
    except Refusal as refusal:
        faults += refusal.faults
    raise_any(faults)
    return head, given


def _outcome(game: OpenCampaign, returns: Returns, verdict: Verdict) -> Result:
    battle, played = returns.battle, verdict.played
    forfeit = verdict.forfeit and pick(verdict.forfeit, game.setting.sides, "side")
    if verdict.outcome or forfeit:
        return Result(verdict.outcome, played=played, forfeit=forfeit)
    if battle.settled and (old := battle.result):
        return Result(
            old.outcome, played=old.played and played, forfeit=old.forfeit if played else ""
        )
    if not played:
        return Result("", played=False)
    if verdict.others == AS_RETURNED and not returns.agreed:
        text = "The returns differ on the result" if returns.disputed else "No return counts"
        raise refuse(text, "K13.9", fix="Give the result yourself")
    return Result(returns.agreed if verdict.others == AS_RETURNED else DRAW)
