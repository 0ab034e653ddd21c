"""A unit's platoons, and keeping them equal to its four arms (K13.3, K13.5, K13.6)."""

from collections.abc import Iterable, Sequence
from operator import add, sub

from msgspec.structs import replace

from campaign.battle import Borrowed, Fighter
from campaign.definition import Setting
from campaign.establishments import MOST_PLATOON_SPS, Platoon, PlatoonSps
from campaign.units import Attachment, Dsu, Rsu, Strength


def platoons_of(setting: Setting, unit: Rsu | Attachment | Fighter) -> list[Platoon]:
    """A unit's platoons as listed, or none if the campaign gives it none.

    A fighter's are those that it has in its battle: its own without the transport that it lent,
    then the transport that it borrowed from platoons.
    """
    platoons = _named(setting, unit.platoons) if unit.platoons else []
    for loan in unit.loans if isinstance(unit, Fighter) else ():
        platoons += (platoon for platoon in borrowed_platoons(setting, loan) if platoon.sp)
    return platoons


def borrowed_platoons(setting: Setting, loan: Borrowed) -> list[Platoon]:
    """All of the lender's platoons, each with the SPs that it lent."""
    suffix = f" of {loan.lender.replace('.', '')}"
    return [
        replace(platoon, id=platoon.id + suffix, full=platoon.sp, lender=loan.lender)
        for platoon in (_named(setting, loan.platoons) if loan.platoons else ())
    ]


def strength_of(platoons: Iterable[Platoon], *, full: bool = False) -> Strength:
    sums: dict[str, int] = {}
    for platoon in platoons:
        sums[platoon.arm] = sums.get(platoon.arm, 0) + (platoon.full if full else platoon.sp)
    return Strength(**sums)


def apportion(points: int, weights: Sequence[int]) -> list[int]:
    """Shares in proportion, by largest remainder, the first listed winning a tie (K13.5)."""
    total = sum(weights) or 1
    shares = [points * weight // total for weight in weights]
    if over := points - sum(shares):
        remainders = [points * weight % total for weight in weights]
        for place in sorted(range(len(shares)), key=remainders.__getitem__, reverse=True)[:over]:
            shares[place] += 1
    return shares


def top_up(points: int, lacking: Sequence[int]) -> list[int]:
    """One SP at a time to whichever lacks most, the first listed winning a tie (K13.6)."""
    left = list(lacking)
    for _ in range(points):
        left[left.index(max(left))] -= 1
    return list(map(sub, lacking, left))


def spread(setting: Setting, sps: PlatoonSps, lost: Strength) -> list[int]:
    """What each platoon loses of a loss that names only arms (K13.5)."""
    now = sps.now
    losses = [0] * len(now)
    for arm, places in setting.establishments[sps.establishment].places.items():
        if points := getattr(lost, arm):
            for place, share in zip(
                places, apportion(points, [now[p] for p in places]), strict=True
            ):
                losses[place] = share
    return losses


def after_losses(sps: PlatoonSps, losses: Sequence[int]) -> PlatoonSps:
    now = tuple(map(sub, sps.now, losses))
    return PlatoonSps(sps.establishment, now, sps.full, _plus(sps.lost, losses), sps.regained)


def after_replacements(setting: Setting, sps: PlatoonSps, arm: str, points: int) -> PlatoonSps:
    """K13.6."""
    establishment = setting.establishments[sps.establishment]
    places, full = establishment.places[arm], sps.full or establishment.full
    gains = [0] * len(full)
    for place, gain in zip(
        places, top_up(points, [full[p] - sps.now[p] for p in places]), strict=True
    ):
        gains[place] = gain
    now = tuple(map(add, sps.now, gains))
    return PlatoonSps(sps.establishment, now, sps.full, sps.lost, _plus(sps.regained, gains))


def full_sps(setting: Setting, sps: PlatoonSps) -> tuple[int, ...]:
    return sps.full or setting.establishments[sps.establishment].full


def fitted(setting: Setting, sps: PlatoonSps, places: Sequence[int], total: int) -> PlatoonSps:
    """With these platoons brought to a total: down as by a loss, or up as by replacements."""
    now, full = list(sps.now), full_sps(setting, sps)
    has = [now[place] for place in places]
    if total < sum(has):
        changes = [-share for share in apportion(sum(has) - total, has)]
    else:
        changes = top_up(total - sum(has), [full[place] - now[place] for place in places])
    for place, change in zip(places, changes, strict=True):
        now[place] += change
    return replace(sps, now=tuple(now))


def resized(setting: Setting, sps: PlatoonSps, places: Sequence[int], total: int) -> PlatoonSps:
    """With these platoons brought to a total of full SPs, of which each keeps at least 1."""
    full = list(full_sps(setting, sps))
    change = total - sum(full[place] for place in places)
    if change < 0:
        changes = [-share for share in apportion(-change, [full[place] - 1 for place in places])]
    else:
        changes = apportion(change, [MOST_PLATOON_SPS - full[place] for place in places])
    for place, share in zip(places, changes, strict=True):
        full[place] += share
    is_usual = tuple(full) == setting.establishments[sps.establishment].full
    return replace(sps, now=tuple(map(min, sps.now, full)), full=() if is_usual else tuple(full))


def fitted_to_arms(setting: Setting, sps: PlatoonSps, strength: Strength) -> PlatoonSps:
    for arm, places in setting.establishments[sps.establishment].places.items():
        sps = fitted(setting, sps, places, strength.of(arm))
    return sps


def wipe_out(unit: Rsu | Attachment) -> None:
    """Takes every SP that a unit has left (K1.4)."""
    unit.now = Strength()
    if unit.platoons and any(unit.platoons.now):
        unit.platoons = after_losses(unit.platoons, unit.platoons.now)


def after_loans(
    setting: Setting, dsu: Dsu
) -> tuple[dict[str, PlatoonSps], dict[str, tuple[Borrowed, ...]]]:
    """The platoons that each regiment takes into battle, and what each has borrowed (K5.3).

    A loan is drawn from all of the lender's transport platoons, in proportion.
    """
    kept = {
        rsu.id: PlatoonSps(rsu.platoons.establishment, rsu.platoons.now, rsu.platoons.full)
        for rsu in dsu.rsus
        if rsu.platoons
    }
    borrowed: dict[str, tuple[Borrowed, ...]] = {}
    for loan in dsu.loans if kept else ():
        lent = None
        if sps := kept.get(loan.lender):
            shares = spread(setting, sps, Strength(transport=loan.points))
            lent = PlatoonSps(sps.establishment, tuple(shares))
            kept[loan.lender] = replace(sps, now=tuple(map(sub, sps.now, shares)))
        earlier = borrowed.get(loan.borrower, ())
        borrowed[loan.borrower] = (*earlier, Borrowed(loan.lender, loan.points, lent))
    return kept, borrowed


def _named(setting: Setting, sps: PlatoonSps) -> list[Platoon]:
    none = (0,) * len(sps.now)
    figures = sps.now, full_sps(setting, sps), sps.lost or none, sps.regained or none
    return [
        replace(platoon, sp=now, full=full, lost=lost, regained=regained)
        for platoon, now, full, lost, regained in zip(
            setting.establishments[sps.establishment].platoons, *figures, strict=True
        )
    ]


def _plus(count: tuple[int, ...], more: Sequence[int]) -> tuple[int, ...]:
    return tuple(map(add, count, more) if count else more)
