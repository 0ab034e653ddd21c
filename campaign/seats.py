"""Who commands what, and on which days (K1.6, K1.7, K12.3, K12.5)."""

from collections.abc import Mapping

from msgspec import Struct

from campaign.definition import Setting
from campaign.kernel.refusal import refuse
from campaign.state import State
from campaign.view import View


class Tenure(Struct, frozen=True):
    """A player held a seat at the close of each day from `first_day` up to, but not, `left_day`."""

    player: str
    seat: str
    first_day: int
    left_day: int | None = None


def side_of_seat(state: State, seat: str) -> str:
    """A seat is a DSU's id, or a side's for its OAC."""
    return state.dsus[seat].side if seat in state.dsus else seat


def check_seat(
    setting: Setting, state: State, seats: Mapping[str, str], seat: str, player: str
) -> None:
    if seat in state.dsus and state.dsus[seat].dormant:
        text = f"{seat} is dormant, and has no commander until it is attacked"
        raise refuse(text, "K1.6", fix="Keep the player as a reserve until then")
    side = side_of_seat(state, seat)
    for other, holder in seats.items():
        if holder == player and side_of_seat(state, other) != side:
            enemy = setting.sides[setting.enemy(side)].name
            text = f"{player} holds {other} on the {enemy} side, and cannot play on both"
            raise refuse(text, "K10", fix="Empty that seat first")


def open_seats(view: View) -> list[str]:
    """Every seat that a player may hold now, held or not. The two sides come first."""
    return [*view.setting.sides, *(d.id for d in view.dsus.values() if d.live and not d.dormant)]


def seats_to_fill(view: View) -> list[str]:
    """The empty seats that want a player now: a fortified DSU's only once the enemy is near."""
    sides = [side for side in view.setting.sides if view.sees_all or side == view.audience]
    dsus = [
        dsu.id
        for dsu in view.dsus.values()
        if dsu.takes_orders and (not dsu.fortified or dsu.attacked or view.enemy_adjacent(dsu))
    ]
    return [seat for seat in (*sides, *dsus) if seat not in view.seats]
