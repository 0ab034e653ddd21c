"""Edits of a unit's arms and platoons, and of the establishments that list them (K13).

An establishment is never changed or dropped, because battles hold bare SPs in its order. A new
version gets a new key, and the old one is no longer shared.
"""

from collections.abc import Iterable, Sequence
from itertools import chain, count

from msgspec.structs import replace

from campaign.definition import Setting
from campaign.establishments import Establishment, Platoon, PlatoonSps
from campaign.kernel.events import GM
from campaign.kernel.words import counted, listing, shortened
from campaign.platoons import fitted_to_arms, platoons_of, strength_of
from campaign.revise.edits import Edits
from campaign.units import ARMS, Attachment, Rsu

Unit = Rsu | Attachment


def revise_establishments(edits: Edits) -> None:
    copied, edited = _shared(edits.copy.setting), _shared(edits.edited.setting)
    all_ = dict(edits.setting.establishments)
    keys = {each.id: key for key, each in all_.items() if each.shared}
    for name in {**copied, **edited}:
        now, new = all_[keys[name]] if name in keys else None, edited.get(name)
        if edits.is_due(f"the establishment {name}", copied.get(name), new, now):
            if now:
                all_[keys[name]] = replace(now, shared=False)
            if new:
                all_[_free_key(all_, name)] = new
            deed = "changed" if now and new else "added" if new else "took out"
            edits.tell(GM, f"The GM {deed} the establishment {name}")
    edits.setting = replace(edits.setting, establishments=all_)


def newcomers_platoons(edits: Edits, edited: Unit) -> PlatoonSps | None:
    """A unit's platoons in the edited campaign, as the revised one holds them."""
    return _held(edits, edited, platoons_of(edits.edited.setting, edited))


def strength_facts(setting: Setting, unit: Unit) -> object:
    """All that a campaign file says of a unit's strength."""
    return unit.now, unit.full, _uncounted(platoons_of(setting, unit))


def revise_strength(edits: Edits, side: str, copied: Unit, edited: Unit, unit: Unit) -> None:
    versions = (edits.copy.setting, copied), (edits.edited.setting, edited), (edits.setting, unit)
    old, new, now = (_uncounted(platoons_of(*version)) for version in versions)
    if not (old or new or now):
        _arms(edits, side, copied, edited, unit)
        return
    facts = [strength_facts(*version) for version in versions]
    if facts[1] not in (facts[0], facts[2]):
        if _merge_platoons(edits, copied, edited, unit, (old, new, now), side):
            return
        edits.outdated(f"the strength or the platoons of {unit.id}")
    elif new and _layout(new) == _layout(now) and _list_of(*versions[0]) != _list_of(*versions[1]):
        # The same platoons under another establishment, or under a new version of its own.
        unit.platoons = _held(edits, edited, platoons_of(edits.setting, unit))


def _arms(edits: Edits, side: str, copied: Unit, edited: Unit, unit: Unit) -> None:
    for arm in ARMS:
        old, new, now = (f"{u.now.of(arm)}/{u.full.of(arm)}" for u in (copied, edited, unit))
        if edits.is_due(f"{unit.id}'s {arm}", old, new, now):
            unit.now = replace(unit.now, **{arm: edited.now.of(arm)})
            unit.full = replace(unit.full, **{arm: edited.full.of(arm)})
            edits.tell_change(side, f"{unit.id}'s {arm}", now, new)


def _merge_platoons(
    edits: Edits,
    copied: Unit,
    edited: Unit,
    unit: Unit,
    lists: tuple[list[Platoon], list[Platoon], list[Platoon]],
    side: str,
) -> bool:
    """Platoons that the GM left alone keep their SPs of today. False if the edits clash."""
    old, new, now = lists
    before, had = platoons_of(edits.setting, unit), unit.now
    if _layout(old) != _layout(now) or unit.full != copied.full:
        return False
    if old and new:
        was, wanted, has = ({p.id: p for p in platoons} for platoons in lists)
        if any(was[key] not in (wanted.get(key), has[key]) for key in was):
            return False
        counts = {(p.id, p.equipment): {"lost": p.lost, "regained": p.regained} for p in before}
        merged = (has[p.id] if was.get(p.id) == p else p for p in new)
        after = [replace(p, **counts.get((p.id, p.equipment), {})) for p in merged]
        unit.platoons = _held(edits, edited, after)
        unit.now, unit.full = strength_of(after), strength_of(after, full=True)
    elif unit.now == copied.now:
        unit.platoons = _held(edits, edited, new)
        unit.now, unit.full = edited.now, edited.full
    elif (edited.now, edited.full) == (copied.now, copied.full):
        # Only the list is new, so it takes the losses that the unit has had since.
        sps = _held(edits, edited, new)
        unit.platoons = sps and fitted_to_arms(edits.setting, sps, unit.now)
    else:
        return False
    deeds = _in_words(before, platoons_of(edits.setting, unit))
    strength = f". It has {unit.now}, and had {had}" if unit.now != had else ""
    edits.tell(side, f"The GM changed the platoons of {unit.id}: {deeds}{strength}")
    return True


def _in_words(before: Sequence[Platoon], after: Sequence[Platoon]) -> str:
    if not after:
        return "it is played by its four arms alone"
    if not before:
        kinds = listing(dict.fromkeys(platoon.equipment for platoon in after))
        return f"it now has {counted(len(after), 'platoon')}, of {kinds}"
    old, new = ({p.id: p for p in _uncounted(platoons)} for platoons in (before, after))

    def named(platoons: Iterable[Platoon]) -> str:
        return shortened(
            ", ".join(f"{p.id} ({p.sp}/{p.full} {p.equipment})" for p in platoons), 300
        )

    groups = {
        "added": named(p for key, p in new.items() if key not in old),
        "taken out": named(p for key, p in old.items() if key not in new),
        "changed to": named(p for key, p in new.items() if old.get(key, p) != p),
    }
    return "; ".join(f"{deed} {names}" for deed, names in groups.items() if names) or "a new order"


def _held(edits: Edits, edited: Unit, platoons: Sequence[Platoon]) -> PlatoonSps | None:
    """These platoons under the edited unit's establishment, which is added if need be."""
    if not (wanted := _list_of(edits.edited.setting, edited)):
        return None
    all_ = edits.setting.establishments
    alike = wanted, replace(wanted, shared=False)
    key = next((key for one in alike for key, each in all_.items() if each == one), "")
    if not key:
        key = _free_key(all_, wanted.id)
        all_ = all_ | {key: alike[1]}
        edits.setting = replace(edits.setting, establishments=all_)
    now, full, lost, regained = (
        tuple(getattr(platoon, figure) for platoon in platoons)
        for figure in ("sp", "full", "lost", "regained")
    )
    counts = (figures if any(figures) else () for figures in (lost, regained))
    return PlatoonSps(key, now, () if full == wanted.full else full, *counts)


def _list_of(setting: Setting, unit: Unit) -> Establishment | None:
    return setting.establishments[unit.platoons.establishment] if unit.platoons else None


def _shared(setting: Setting) -> dict[str, Establishment]:
    return {each.id: each for each in setting.establishments.values() if each.shared}


def _free_key(taken: dict[str, Establishment], name: str) -> str:
    keys = chain([name], (f"{name}#{version}" for version in count(2)))
    return next(key for key in keys if key not in taken)


def _uncounted(platoons: Iterable[Platoon]) -> list[Platoon]:
    return [replace(platoon, lost=0, regained=0) for platoon in platoons]


def _layout(platoons: Iterable[Platoon]) -> list[Platoon]:
    return [replace(platoon, sp=0) for platoon in platoons]
