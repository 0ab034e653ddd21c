"""What a campaign does when a deadline nears or passes, and when its day goes on by itself."""

from datetime import timedelta

from sqlalchemy import select

from campaign.kernel.words import listing
from campaign.phases import ORDERS
from gm_console.desk.campaign.advance import take_step
from gm_console.desk.campaign.awaited import all_in, awaited_orders, awaited_results
from gm_console.desk.campaign.battle_method import set_way
from gm_console.desk.campaign.game import OpenCampaign
from gm_console.desk.campaign.returns import returns_of, tell_returners
from gm_console.desk.campaign.send_return import let_stand
from gm_console.desk.campaign.unread import open_question
from gm_console.desk.core.deadlines import deadlines_of, local_time
from gm_console.desk.core.mailbox import ASKED, has_mailbox
from gm_console.desk.core.outbox import REMINDER, mail_seats, post, tell_gm, tell_seats
from gm_console.desk.core.reply_keys import IS_IT_YOURS
from gm_console.desk.core.settings import BY_COMPUTER
from gm_console.store.schema import Deadline, IncomingMail, Notice, Seat

_TIME_FOR_A_YES = timedelta(hours=12)


class CampaignDuties:
    def __init__(self, game: OpenCampaign) -> None:
        self._game = game

    def remind(self, deadline: Deadline) -> None:
        game = self._game
        due = local_time(deadline.due_at, game.options.time_zone)
        if not deadline.sector:
            for side in game.sides:
                # Who is late is the side's secret, so its chat is reminded whoever that is.
                posted = post(game, side, "orders are due soon", f"Orders are due {due}.")
                by_zone: dict[str, list[Seat]] = {}
                for row in _late(game, side):
                    by_zone.setdefault(row.person.time_zone or game.options.time_zone, []).append(
                        row
                    )
                for zone, rows in by_zone.items():
                    own_time = local_time(deadline.due_at, zone)
                    text = f"Your orders for day {deadline.day} are due {own_time}."
                    tell_seats(
                        game, rows, "your orders are due soon", text, posted=posted, kind=REMINDER
                    )
        elif deadline.sector in awaited_results(game):
            battle = game.state.battles[deadline.sector]
            text = f"The result of your battle at {battle.sector} is due {due}."
            missing = returns_of(game, battle).missing
            tell_returners(game, battle, missing, "your battle is due soon", text, REMINDER)

    def time_is_up(self, sector: str) -> None:
        game = self._game
        if sector in awaited_results(game):
            _close_battle(game, sector)
        elif not sector and game.base.phase == ORDERS:
            late = [row for side in game.sides for row in _late(game, side)]
            text = f"The deadline for day {game.base.day} has passed without your orders."
            asked = _owing_a_yes(game)
            told = [row for row in late if row.person.name not in asked]
            mail_seats(game, told, "your orders are late", text)
            missing = listing(f"{row.seat} ({row.person.name})" for row in late)
            text = f"Orders are missing for {missing}." if late else "All orders are in."
            text += f" Konrad has asked {listing(sorted(asked))} for a yes." if asked else ""
            tell_gm(game, f"the deadline for day {game.base.day} has passed", text)

    def go_on_if_wished(self) -> None:
        game = self._game
        options = game.options
        if game.row.chores_due:
            # The computer may be about to settle a battle that forcing would make a draw.
            return
        if options.go_on_when_all_in and all_in(game):
            take_step(game, force=False, rolls={})
        elif options.go_on_at_deadline and _time_is_up_for_all(game) and not _owing_a_yes(game):
            notes = take_step(game, force=True, rolls={}).notes
            tell_gm(game, "the clock went on", "\n".join(notes) or "Nothing was missing.")


def _close_battle(game: OpenCampaign, sector: str) -> None:
    battle = game.state.battles[sector]
    returns = returns_of(game, battle)
    if returns.agreed:
        news = "\n".join(["It stands as reported.", *let_stand(game, returns)])
    elif returns.disputed:
        news = "The reports differ: please rule on it."
    elif game.options.computer_at_deadline:
        set_way(game, battle, BY_COMPUTER)
        news = "It has no result, so computer players settle it."
    else:
        news = "No return counts." if returns.sent else "Neither side has reported."
    tell_gm(game, f"the deadline for {sector} has passed", news)


def _late(game: OpenCampaign, side: str) -> list[Seat]:
    rows = (game.holders[dsu] for dsu in awaited_orders(game))
    return [row for row in rows if row.side == side]


def _owing_a_yes(game: OpenCampaign) -> set[str]:
    """Whose mail came in time, but was read too late for Konrad's question to be answered."""
    if not (has_mailbox(game) and (deadline := deadlines_of(game).get(""))):
        return set()
    due_at = deadline.due_at
    since = max(due_at, game.now - _TIME_FOR_A_YES)
    forms = (found.revision for dsu in game.base.dsus if (found := open_question(game, dsu)))
    unsure = {f.sender for f in forms if f.mailed_at and f.mailed_at < due_at and f.at > since}
    asked = select(IncomingMail.person_id).filter_by(game_id=game.row.id, status=ASKED)
    asked = asked.where(IncomingMail.day == deadline.day, IncomingMail.received_at < due_at)
    put = select(Notice.readers).join(Seat, Seat.id == Notice.seat_id)
    put = put.where(Seat.person_id.in_(asked), Notice.at > since)
    put = put.where(Notice.reply_key.startswith(f"K{IS_IT_YOURS}"))
    return unsure | set(game.session.scalars(put))


def _time_is_up_for_all(game: OpenCampaign) -> bool:
    fired = {sector for sector, row in deadlines_of(game).items() if row.fired_at}
    if game.base.phase == ORDERS:
        return "" in fired
    open_battles = [game.state.battles[sector] for sector in awaited_results(game)]
    return bool(fired) and all(
        battle.sector in fired and not returns_of(game, battle).counted for battle in open_battles
    )
