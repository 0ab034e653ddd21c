"""What the clock does for a campaign."""

from campaign.kernel.refusal import Refusal
from campaign.kernel.words import listing
from campaign.phases import ORDERS
from gm_console.desk.announcements import tell_battle
from gm_console.desk.claims import claims_for, disputed, enter_claims
from gm_console.desk.deadlines import deadlines_of, local_time
from gm_console.desk.fights.choosing import set_way
from gm_console.desk.notices import mail_seats, post, tell_gm, tell_seats
from gm_console.desk.options import BY_COMPUTER
from gm_console.desk.readiness import all_in, awaited_orders, awaited_results
from gm_console.desk.sitting import Sitting
from gm_console.desk.turning import take_step
from gm_console.store.schema import Deadline, Seat


class CampaignDuties:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting

    def remind(self, deadline: Deadline) -> None:
        sitting = self._sitting
        due = local_time(deadline.due_at, sitting.options.time_zone)
        if not deadline.sector:
            for side in sitting.sides:
                # Who is late is the side's secret, so its chat is reminded whoever that is.
                posted = post(sitting, side, "orders are due soon", f"Orders are due {due}.")
                by_zone: dict[str, list[Seat]] = {}
                for row in _late(sitting, side):
                    by_zone.setdefault(
                        row.person.time_zone or sitting.options.time_zone, []
                    ).append(row)
                for zone, rows in by_zone.items():
                    own_time = local_time(deadline.due_at, zone)
                    text = f"Your orders for day {deadline.day} are due {own_time}."
                    tell_seats(sitting, rows, "your orders are due soon", text, posted=posted)
        elif deadline.sector in awaited_results(sitting):
            battle = sitting.state.battles[deadline.sector]
            for side in {battle.attacker, battle.defender} - set(claims_for(sitting, battle)):
                text = f"The result of your battle at {battle.sector} is due {due}."
                tell_battle(sitting, battle, side, "your battle is due soon", text)

    def time_is_up(self, sector: str) -> None:
        sitting = self._sitting
        if sector in awaited_results(sitting):
            _close_battle(sitting, sector)
        elif not sector and sitting.base.phase == ORDERS:
            late = [row for side in sitting.sides for row in _late(sitting, side)]
            text = f"The deadline for day {sitting.base.day} has passed without your orders."
            mail_seats(sitting, late, "your orders are late", text)
            missing = listing(f"{row.seat} ({row.person.name})" for row in late)
            text = f"Orders are missing for {missing}." if late else "All orders are in."
            tell_gm(sitting, f"the deadline for day {sitting.base.day} has passed", text)

    def go_on_if_wished(self) -> None:
        sitting = self._sitting
        options = sitting.options
        if sitting.game.chores_due:
            # The computer may be about to settle a battle that forcing would make a draw.
            return
        if options.go_on_when_all_in and all_in(sitting):
            take_step(sitting, force=False, rolls={})
        elif options.go_on_at_deadline and _time_is_up_for_all(sitting):
            notes = take_step(sitting, force=True, rolls={}).notes
            tell_gm(sitting, "the clock went on", "\n".join(notes) or "Nothing was missing.")


def _close_battle(sitting: Sitting, sector: str) -> None:
    battle = sitting.state.battles[sector]
    claims = claims_for(sitting, battle)
    news = "The reports differ: please rule on it." if claims else "Neither side has reported."
    if not claims and sitting.options.computer_at_deadline:
        set_way(sitting, battle, BY_COMPUTER)
        news = "It has no result, so computer players settle it."
    if claims and not disputed(claims):
        try:
            enter_claims(sitting, battle, "One side reported it so, and the deadline has passed.")
            news = "The one report stands. Add the silent side's losses if you know them."
        except Refusal as refusal:
            news = f"The one report no longer fits: {refusal}"
    tell_gm(sitting, f"the deadline for {sector} has passed", news)


def _late(sitting: Sitting, side: str) -> list[Seat]:
    rows = (sitting.holders[dsu] for dsu in awaited_orders(sitting))
    return [row for row in rows if row.side == side]


def _time_is_up_for_all(sitting: Sitting) -> bool:
    fired = {sector for sector, row in deadlines_of(sitting).items() if row.fired_at}
    if sitting.base.phase == ORDERS:
        return "" in fired
    open_battles = [sitting.state.battles[sector] for sector in awaited_results(sitting)]
    return bool(fired) and all(
        battle.sector in fired and not claims_for(sitting, battle) for battle in open_battles
    )
