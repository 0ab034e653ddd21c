"""Whether everyone has done their part, so that the day may go on by itself."""

from campaign.phases import BATTLE_PHASES, ORDERS
from gm_console.desk.campaign.game import OpenCampaign
from gm_console.desk.campaign.unread import to_read
from gm_console.desk.core.submissions import READY, counting


def awaited_orders(game: OpenCampaign) -> list[str]:
    """The DSUs whose seated commanders have no accepted orders."""
    state, holders = game.state, game.holders
    dsus = state.dsus.values() if state.phase == ORDERS else ()
    return [dsu.id for dsu in dsus if dsu.takes_orders and dsu.id in holders and not dsu.orders]


def awaited_results(game: OpenCampaign) -> list[str]:
    return [battle.sector for battle in game.state.open_battles() if battle.result is None]


def lone_oacs(game: OpenCampaign) -> dict[str, bool]:
    """Each side whose only player is its OAC, with whether they have said that it is ready."""
    if game.base.phase != ORDERS:
        return {}
    commanded, ready = _commanded_sides(game), counting(game.today, READY)
    lone = (side for side in game.sides if side in game.holders and side not in commanded)
    return {side: side in ready for side in lone}


def all_in(game: OpenCampaign) -> bool:
    if game.base.phase in BATTLE_PHASES:
        return not awaited_results(game)
    lone = lone_oacs(game)
    # With no player nobody is awaited, and the whole campaign would run by itself.
    played = game.base.phase == ORDERS and bool(lone or _commanded_sides(game))
    return played and all(lone.values()) and not (awaited_orders(game) or to_read(game))


def _commanded_sides(game: OpenCampaign) -> set[str]:
    holders = game.holders
    return {d.side for d in game.base.dsus.values() if d.takes_orders and d.id in holders}
