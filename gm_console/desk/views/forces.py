"""The order of battle, as its own side or the GM may see it (K13.7)."""

from typing import NotRequired, TypedDict

from msgspec import Struct

from campaign.kernel.refusal import Fault, Refusal
from campaign.kernel.words import pick
from campaign.platoons import platoons_of
from campaign.units import Attachment
from campaign.view import View
from gm_console.desk.campaign.game import reading
from gm_console.desk.campaign.history import History
from gm_console.desk.core.actors import ANYONE, Actor, Missing
from gm_console.store.home import Home
from reports.order_of_battle import Division, division, subjects, units_of


class Forces(Struct, frozen=True):
    """`divisions` holds the one that was asked for, or else all that the audience knows."""

    view: View
    step: int
    divisions: list[Division]


class PlatoonData(TypedDict):
    id: str
    equipment: str
    arm: str
    sp: int
    full: int


class UnitData(TypedDict):
    platoons: list[PlatoonData]


class ForcesData(TypedDict):
    rsus: dict[str, UnitData]
    attachments: NotRequired[dict[str, UnitData]]


def forces(
    home: Home, actor: Actor, subject: str = "", audience: str = "", *, by_day: bool = False
) -> Forces:
    """`subject` is a DSU or an attachment. `by_day` adds what each day took and gave."""
    with reading(home, actor, *ANYONE) as game:
        audience = game.audience(audience)
        view = game.view(audience)
        wanted = [_known(view, subject)] if subject else subjects(view)
        days = []
        if by_day:
            history = History(game)
            states = map(history.state_on, history.days[:-1])
            days = [game.view(audience, state, lifted=game.is_over) for state in states]
        step = game.row.head
    return Forces(view, step, [division([*days, view], each, by_day=by_day) for each in wanted])


def forces_record(home: Home, actor: Actor, subject: str = "", audience: str = "") -> ForcesData:
    found = forces(home, actor, subject, audience)
    record: ForcesData = {"rsus": {}}
    for unit in (unit for each in found.divisions for unit in units_of(found.view, each.id)):
        attached = isinstance(unit, Attachment)
        units = record.setdefault("attachments", {}) if attached else record["rsus"]
        units[unit.id] = {
            "platoons": [
                PlatoonData(id=p.id, equipment=p.equipment, arm=p.arm, sp=p.sp, full=p.full)
                for p in platoons_of(found.view.setting, unit)
            ]
        }
    return record


def forces_pdf(home: Home, actor: Actor, subject: str = "", audience: str = "") -> bytes:
    from reports.order_of_battle_pdf import order_of_battle_pdf

    found = forces(home, actor, subject, audience, by_day=True)
    if not found.divisions:
        raise Missing(Fault("The public knows no platoon until the campaign is over", "K13.7"))
    return order_of_battle_pdf(found.view, found.divisions)


def _known(view: View, typed: str) -> str:
    """A regiment stands for its DSU. The enemy's ids are refused like any unknown one."""
    owners = {rsu.id: dsu.id for dsu in view.dsus.values() for rsu in dsu.rsus}
    try:
        name = pick(typed, (*view.dsus, *view.attachments, *owners), "DSU")
    except Refusal as refusal:
        raise Missing(*refusal.faults) from None
    return owners.get(name, name)
