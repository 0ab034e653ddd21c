"""After a GM's correction: refusing an impossible position, and drawing what follows from it."""

from collections.abc import Iterator

from msgspec.structs import replace

from campaign.engagement import muster_forces
from campaign.fog import forget_lost_contacts
from campaign.kernel.refusal import Fault, raise_any
from campaign.kernel.words import listing
from campaign.orders import standing_orders
from campaign.phases import BATTLE_PHASES, MUSTER, ORDERS
from campaign.platoons import wipe_out
from campaign.state import State
from campaign.supply import judge_supply
from campaign.transport import end_loans, lent_by
from campaign.umpire import Umpire
from campaign.units import ELIMINATED, RES, WAITING, Dsu


def mend(umpire: Umpire, before: State) -> None:
    state = umpire.state
    faults = [fault for dsu in state.dsus.values() for fault in _mend_dsu(umpire, dsu, before)]
    raise_any([*faults, *_position_faults(umpire, before)])
    for unit in state.attachments.values():
        if unit.destroyed:
            wipe_out(unit)
            unit.dsu = ""
    # Once orders have closed, the morning's supply holds for the day (K9.1).
    were_on_map = {dsu.id for dsu in before.on_map()}
    judged = [
        dsu
        for dsu in state.on_map()
        if state.phase in (MUSTER, ORDERS) or dsu.id not in were_on_map
    ]
    judge_supply(umpire.setting, state.owners, judged)
    for battle in state.open_battles():
        dsus = [state.dsus[force.dsu] for force in battle.forces]
        origins = {force.dsu: force.came_from for force in battle.forces if force.came_from}
        forces = muster_forces(umpire, battle.sector, dsus, origins)
        state.battles[battle.sector] = replace(battle, forces=forces)
    forget_lost_contacts(umpire.setting, state)


def _mend_dsu(umpire: Umpire, dsu: Dsu, before: State) -> Iterator[Fault]:
    state, was = umpire.state, before.dsus.get(dsu.id, dsu).sector
    for rsu in dsu.rsus:
        rsu.destroyed = not rsu.now.combat
        if rsu.destroyed:
            wipe_out(rsu)
        if rsu.now.transport < lent_by(dsu, rsu) or rsu.destroyed:
            end_loans(dsu, rsu)
    if was == ELIMINATED and bool(dsu.live) != (dsu.sector != ELIMINATED):
        fix = "Give it a sector and give one of its regiments some strength, in one amendment"
        yield Fault(f"{dsu.id} has been eliminated", "K1.4", fix=fix)
    elif was != ELIMINATED and (dsu.sector == ELIMINATED or not dsu.live):
        umpire.eliminate(dsu, "K1.4", "by the GM's ruling")
    elif dsu.sector == WAITING and was != WAITING:
        dsu.arrives = max(dsu.arrives, state.day + 1)
    elif dsu.on_map and state.phase != MUSTER:
        dsu.entered, dsu.fell = dsu.entered or state.day, 0
        if state.phase == ORDERS:
            dsu.began = dsu.sector
    if dsu.sector != was:
        for rsu in dsu.rsus:
            rsu.dug_in = 0
    if dsu.on_map and state.phase in BATTLE_PHASES:
        _complete_orders(umpire, dsu)


def _complete_orders(umpire: Umpire, dsu: Dsu) -> None:
    """A unit that comes into play after orders closed still needs an order for the day."""
    orders = dsu.orders or standing_orders(dsu, umpire.rules)
    missing = {rsu.id: RES for rsu in dsu.live if rsu.id not in orders.by_rsu}
    dsu.orders = replace(orders, by_rsu=orders.by_rsu | missing)
    for rsu in dsu.live:
        rsu.order, _, rsu.posture = dsu.orders.by_rsu[rsu.id].partition(" ")


def _position_faults(umpire: Umpire, before: State) -> Iterator[Fault]:
    state, limit = umpire.state, umpire.rules.units.stacking
    stacks, stacks_before = state.stacks(), before.stacks()
    contested = {battle.sector for battle in state.open_battles()}
    for sector in sorted(contested):
        now, was = ([dsu.id for dsu in at.get(sector, ())] for at in (stacks, stacks_before))
        if now != was or state.owners[sector] != before.owners[sector]:
            fix = "Make the change once the battle is settled, or undo the moves"
            yield Fault(f"That would change who fights the open battle at {sector}", "K7", fix=fix)
    for sector, stack in stacks.items():
        if sector in contested:
            continue
        if strangers := [dsu for dsu in stack if dsu.side != state.owners[sector]]:
            text = f"{listing(dsu.id for dsu in strangers)} would stand in the enemy's {sector}"
            fix = f"Choose another sector, or amend {sector}.owner={strangers[0].side} too"
            yield Fault(text, "K1.1", fix=fix)
        elif len(stack) > limit:
            text = f"{sector} would hold {listing(dsu.id for dsu in stack)}"
            yield Fault(text, "K1.3", fix=f"A sector has room for {limit}: move one")
