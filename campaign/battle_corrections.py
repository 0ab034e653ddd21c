"""Correcting a battle that has been settled: its record, its losses and so its points."""

from collections.abc import Sequence
from itertools import zip_longest

from msgspec import Struct
from msgspec.structs import replace

from campaign.amendments import ruling
from campaign.battle import DRAW, VICTORIES, Battle, Force, Result
from campaign.consistency import mend
from campaign.day import Step
from campaign.definition import Setting
from campaign.kernel.events import GM, PUBLIC
from campaign.kernel.words import listing
from campaign.losses import Share, shares_of, with_named_checked
from campaign.platoons import after_losses, fitted_to_arms, full_sps
from campaign.results import check_result
from campaign.state import State
from campaign.umpire import Umpire
from campaign.units import ARMS, Attachment, Rsu, Strength


class LeftToAmend(Struct, frozen=True):
    """It is done when one of the `fields` has been amended, or with `needs_all` each of them."""

    text: str
    fields: tuple[str, ...]
    needs_all: bool = False


class Correction(Struct, frozen=True):
    """`left_to_amend` is what has followed from the old result, and is the GM's to put right."""

    step: Step
    battle: Battle
    left_to_amend: tuple[LeftToAmend, ...]


def correct_battle(
    setting: Setting, state: State, battle: Battle, result: Result, why: str
) -> Correction:
    old = battle.result or Result(DRAW, played=False)
    new = check_result(battle, with_named_checked(setting, battle.sector, battle.forces, result))
    corrected = replace(battle, result=new)
    umpire = ruling(setting, state)
    if battle.day == state.day:
        umpire.state.battles[battle.sector] = corrected
    where = f"{setting.board.label[battle.sector]} on day {battle.day}"
    now = f"still a {new} for the attacker"
    if str(new) != str(old):
        now = f"a {new} for the attacker, was a {old}"
    text = f"The GM corrected the battle at {where}: it is {now}"
    umpire.tell((PUBLIC,), "correction", "K7.2", text, place=battle.sector)
    umpire.tell((*setting.sides, GM), "reason", "", f"The GM's reason: {why.rstrip('.')}")
    left = _restate_losses(umpire, battle, old, new) + _consequences(battle, old, new)
    if not state.ending:
        mend(umpire, state)
    events = umpire.events
    if battle.day != state.day:
        events = [*events, *(replace(event, day=battle.day) for event in events)]
    return Correction(Step(umpire.state, tuple(events)), corrected, tuple(left))


def _restate_losses(umpire: Umpire, battle: Battle, old: Result, new: Result) -> list[LeftToAmend]:
    units = {unit.id: unit for unit in umpire.state.units()}
    left = []
    for force in battle.forces:
        before, after = (_borne(umpire.setting, force, result) for result in (old, new))
        for owner in filter((before | after).__contains__, units):
            unit, none = units[owner], Share(owner, Strength())
            was, now = before.get(owner, none), after.get(owner, none)
            if was == now:
                continue
            due = unit.now + was.lost - now.lost
            kept = Strength(*(max(0, min(due.of(arm), unit.full.of(arm))) for arm in ARMS))
            change = "fell on other platoons" if was.lost == now.lost else ""
            change = change or f"are {now.lost}, not {was.lost}"
            text = f"{unit.id}'s losses at {battle.sector} {change}"
            arms = tuple(f"{unit.id}.{arm}" for arm in ARMS)
            if unit.destroyed or not kept.combat:
                fate = "has been destroyed since" if unit.destroyed else "would be destroyed"
                left.append(LeftToAmend(f"{text}, but it {fate}: amend its strength.", arms))
            else:
                unit.now = kept
                if _has_same_platoons(force, unit):
                    _restate_platoons(umpire.setting, unit, was.platoons, now.platoons)
                elif unit.platoons:
                    unit.platoons = fitted_to_arms(umpire.setting, unit.platoons, kept)
                text += f"; it now has {kept}"
                lenders_unknown = any(
                    u.id == owner and u.borrowed and not u.loans for u in force.units
                )
                if was.lost.transport != now.lost.transport and lenders_unknown:
                    words = f"{unit.id} rode on borrowed transport: check its lenders' too."
                    left.append(LeftToAmend(words, _fields([force], "transport")))
                if kept != due:
                    words = f"{unit.id} could not take the whole change: check its strength."
                    left.append(LeftToAmend(words, arms))
            umpire.tell((force.side, GM), "correction", "K7.2", text, unit=force.dsu)
    return left


def _borne(setting: Setting, force: Force, result: Result) -> dict[str, Share]:
    """What each unit bore of a force's losses, with the transport that it lent."""
    borne: dict[str, Share] = {}
    for fighter in force.units:
        lost, named = result.losses.get(fighter.id, Strength()), result.named_losses.get(fighter.id)
        for share in shares_of(setting, fighter, lost, named):
            if share.lost:
                so_far = borne.get(share.owner, Share(share.owner, Strength()))
                platoons = list(map(sum, zip_longest(so_far.platoons, share.platoons, fillvalue=0)))
                borne[share.owner] = Share(share.owner, so_far.lost + share.lost, platoons)
    return borne


def _has_same_platoons(force: Force, unit: Rsu | Attachment) -> bool:
    """Whether no revision has given it another list since it fought, or lent its transport."""
    then = [each.platoons for each in force.units if each.id == unit.id]
    then += [loan.platoons for each in force.units for loan in each.loans if loan.lender == unit.id]
    key = unit.platoons.establishment if unit.platoons else None
    return any(sps and sps.establishment == key for sps in then)


def _restate_platoons(
    setting: Setting, unit: Rsu | Attachment, was: Sequence[int], now: Sequence[int]
) -> None:
    """What a platoon can no longer give up or take back goes to the others of its arm."""
    if sps := unit.platoons:
        changed = after_losses(sps, [new - old for old, new in zip_longest(was, now, fillvalue=0)])
        limits = zip(changed.now, full_sps(setting, sps), strict=True)
        possible = replace(sps, now=tuple(max(0, min(sp, full)) for sp, full in limits))
        lost = tuple(max(0, count) for count in changed.lost)
        unit.platoons = replace(fitted_to_arms(setting, possible, unit.now), lost=lost)


def _consequences(battle: Battle, old: Result, new: Result) -> list[LeftToAmend]:
    if old.outcome == new.outcome:
        return []
    attackers, defenders = (
        listing(force.dsu for force in battle.forces_of(side))
        for side in (battle.attacker, battle.defender)
    )
    left = []
    won = new.outcome in VICTORIES
    if won != (old.outcome in VICTORIES):
        at, owner = battle.sector, battle.attacker if won else battle.defender
        stays, leaves = (attackers, defenders) if won else (defenders, attackers)
        left += [
            LeftToAmend(
                f"{at} should have ended as {owner}'s: amend {at}.owner={owner}.",
                (f"{at}.owner",),
            ),
            LeftToAmend(
                f"{stays} should have held it, and {leaves} retreated: amend their sectors.",
                tuple(f"{dsu}.sector" for dsu in battle.dsus),
                needs_all=True,
            ),
            LeftToAmend(
                f"Armour regained from the field (K9.3) by {attackers} is as it was.",
                _fields(battle.forces_of(battle.attacker), "armour"),
            ),
        ]
    both = f"{attackers} and {defenders}"
    text = f"No morale check was made or unmade: amend who is shattered in {both}."
    return [*left, LeftToAmend(text, _fields(battle.forces, "shattered"))]


def _fields(forces: Sequence[Force], field: str) -> tuple[str, ...]:
    return tuple(f"{unit.id}.{field}" for force in forces for unit in force.units)
