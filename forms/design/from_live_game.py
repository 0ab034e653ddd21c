"""A campaign in play as a new design, which takes up where it stands."""

from collections.abc import Iterator

from msgspec.structs import replace

from campaign.definition import Setting
from campaign.kernel.refusal import refuse
from campaign.kernel.words import listing
from campaign.state import Campaign, State
from campaign.units import ELIMINATED, Dsu
from forms.design.design import Design


def resumed(setting: Setting, state: State, day: int) -> Design:
    """A design that opens on `day` with this position. Its remarks say what it leaves out."""
    dsus = {
        dsu.id: _survivor(dsu, day)
        for dsu in state.dsus.values()
        if dsu.live and dsu.sector != ELIMINATED
    }
    if not dsus:
        fix = "Export it at its start instead"
        raise refuse("Neither side has a DSU left, so there is nothing to play on with", fix=fix)
    attachments = {
        unit.id: replace(unit, dsu=unit.dsu if unit.dsu in dsus else "")
        for unit in state.attachments.values()
        if not unit.destroyed
    }
    opening = State(day, state.owners, dsus, attachments)
    onward = replace(setting, first_day=day, last_day=max(day, setting.last_day))
    return Design(Campaign(onward, opening), remarks=tuple(_remarks(setting, state, opening)))


def _survivor(dsu: Dsu, day: int) -> Dsu:
    # One that is due by the first day would start on the map, and this one found no room today.
    arrives = 0 if dsu.on_map else max(dsu.arrives, day + 1)
    return replace(dsu, rsus=dsu.live, arrives=arrives)


def _remarks(setting: Setting, state: State, opening: State) -> Iterator[str]:
    day, kept = opening.day, opening.dsus
    yield f"This is {setting.name} as it stands, with day {day} to be played next."
    yield (
        "Left out: past days, the ladder, orders and air strikes already given, deadlines, links, "
        "the enemy names that each side has learnt, and the dice. A campaign made from this file "
        "has new dice, and rolls the day's weather and air again."
    )
    gone = {
        "Eliminated DSUs": [dsu for dsu in state.dsus if dsu not in kept],
        "Destroyed regiments": [r.id for dsu, r in state.rsus() if r.destroyed and dsu.id in kept],
        "Lost attachments": [unit for unit in state.attachments if unit not in opening.attachments],
    }
    yield from (f"{what} are left out: {listing(ids)}." for what, ids in gone.items() if ids)
    if late := [dsu.id for dsu in kept.values() if dsu.arrives > state.dsus[dsu.id].arrives]:
        yield f"Overdue, and now to arrive on day {day + 1}: {listing(late)}."
    for side in setting.sides.values():
        if not any(dsu.side == side.id for dsu in kept.values()):
            yield f"The {side.name} side has no DSU left."
    if day > setting.last_day:
        yield f"The last day was day {setting.last_day}. It is now day {day}, to allow for play."
