"""Inviting the players by mail, and seeing whom that has reached."""

from typing import NamedTuple

from sqlalchemy import select

from campaign.kernel.events import GM
from campaign.kernel.refusal import refuse
from campaign.kernel.words import counted, listing
from campaign.seats import open_seats, seats_to_fill, side_of_seat
from forms.roster import Roster
from gm_console.desk.campaign.game import OpenCampaign, reading, writing
from gm_console.desk.campaign.seats import seat_roster, seat_title, send_invitation
from gm_console.desk.campaign.side_effects import asking_first
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.outbox import FAILED, MAIL, QUEUED, ROOM, SENT, requeue
from gm_console.store.home import Home
from gm_console.store.schema import Notice, Seat

_NOBODY = "Nobody is left to invite."


class Invitation(NamedTuple):
    """`status` and `error` are those of the newest mail to the seat's player."""

    seat: str
    title: str
    side: str
    wanted: bool
    player: str = ""
    email: str = ""
    status: str = ""
    error: str = ""


def invitations(home: Home, actor: Actor) -> list[Invitation]:
    """One for each seat that a player may hold."""
    with reading(home, actor, GM) as game:
        view, newest, found = game.view(), _newest_mail(game), []
        wanted = seats_to_fill(view)
        for seat in open_seats(view):
            title = game.base.dsus[seat].name if seat in game.base.dsus else "Overall commander"
            side = game.sides[side_of_seat(game.base, seat)]
            line = Invitation(seat, title, side, seat in wanted or seat in game.holders)
            if row := game.holders.get(seat):
                line = line._replace(player=row.person.name, email=row.person.email)
                if notice := newest.get(row.person_id):
                    line = line._replace(status=notice.status, error=notice.error)
            found.append(line)
        return found


def invite(home: Home, actor: Actor, roster: Roster) -> list[str]:
    """Seats the roster's players. Then mails all who have had no mail, or have a new address."""
    with writing(home, actor, GM) as game, asking_first(game, "Seat the players") as told:
        if not (roster.lines or game.holders):
            raise refuse("Nobody has a seat yet", fix="Name the players first")
        before = {row.person_id: row.person.email for row in game.holders.values()}
        told += [*seat_roster(game, roster.lines), *roster.warnings]
        if not game.options.smtp_host:
            return [*told, "No mailbox is connected, so nobody was invited."]
        newest, unreachable = _newest_mail(game), []
        for person_id, row in {row.person_id: row for row in game.holders.values()}.items():
            status = newest[person_id].status if person_id in newest else ""
            if not row.person.email:
                unreachable.append(row.person.name)
            elif not status or (status == SENT and before.get(person_id) != row.person.email):
                send_invitation(game, row, seat_title(game, row.seat))
        if any(notice.status == FAILED for notice in newest.values()):
            requeue(game, MAIL)
        going = sum(notice.status == QUEUED for notice in _newest_mail(game).values())
        summary = [f"Mail is on its way to {counted(going, 'player')}." if going else _NOBODY]
        if unreachable:
            summary.append(f"With no address, and so not invited: {listing(unreachable)}.")
        return [*summary, *told]


def _newest_mail(game: OpenCampaign) -> dict[int, Notice]:
    """By the person's id, for the seats that are held."""
    query = select(Seat.person_id, Notice).join(Notice, Notice.seat_id == Seat.id)
    query = query.where(Seat.game_id == game.row.id, Seat.left_day.is_(None))
    query = query.where(Notice.channel == MAIL, Notice.status.in_((QUEUED, SENT, FAILED)))
    query = query.where(Notice.kind != ROOM)
    return {row[0]: row[1] for row in game.session.execute(query.order_by(Notice.id))}
