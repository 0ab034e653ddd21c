"""Whether everyone has done their part, so that the day may go on by itself."""

from campaign.phases import BATTLE_PHASES, ORDERS
from gm_console.desk.revisions import READY, counting
from gm_console.desk.sitting import Sitting


def awaited_orders(sitting: Sitting) -> list[str]:
    """The DSUs whose seated commanders have no accepted orders."""
    state, holders = sitting.state, sitting.holders
    dsus = state.dsus.values() if state.phase == ORDERS else ()
    return [dsu.id for dsu in dsus if dsu.takes_orders and dsu.id in holders and not dsu.orders]


def awaited_results(sitting: Sitting) -> list[str]:
    return [battle.sector for battle in sitting.state.open_battles() if battle.result is None]


def lone_oacs(sitting: Sitting) -> dict[str, bool]:
    """Each side whose only player is its OAC, with whether they have said that it is ready."""
    if sitting.base.phase != ORDERS:
        return {}
    commanded, ready = _commanded_sides(sitting), counting(sitting.today, READY)
    lone = (side for side in sitting.sides if side in sitting.holders and side not in commanded)
    return {side: side in ready for side in lone}


def all_in(sitting: Sitting) -> bool:
    if sitting.base.phase in BATTLE_PHASES:
        return not awaited_results(sitting)
    lone = lone_oacs(sitting)
    # With no player nobody is awaited, and the whole campaign would run by itself.
    played = sitting.base.phase == ORDERS and bool(lone or _commanded_sides(sitting))
    return played and all(lone.values()) and not awaited_orders(sitting)


def _commanded_sides(sitting: Sitting) -> set[str]:
    holders = sitting.holders
    return {d.side for d in sitting.base.dsus.values() if d.takes_orders and d.id in holders}
