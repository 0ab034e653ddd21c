"""Putting notices in the outbox, in the same transaction as what they tell of."""

from collections.abc import Sequence

from sqlalchemy import select, update

from campaign.kernel.events import GM
from campaign.kernel.words import listing
from gm_console.desk.actors import Actor
from gm_console.desk.table import Table, at_table
from gm_console.store.home import Home
from gm_console.store.schema import Notice, Person, Seat

# Channels. A notice that has no other way to go waits on the GM's page.
MAIL, WEBHOOK, PAGE = "mail", "webhook", "page"
QUEUED, SENT, FAILED, DROPPED, WAITING, DONE = (
    "queued",
    "sent",
    "failed",
    "dropped",
    "waiting",
    "done",
)
_SHOWN = 100


def tell_seats(
    table: Table,
    seats: Sequence[Seat],
    subject: str,
    body: str,
    report_day: int | None = None,
    posted: bool = False,
) -> None:
    """Mails players of one side. For those it cannot reach, it waits on the GM's page, unless
    the same has been `posted` to their webhook."""
    unreached = mail_seats(table, seats, subject, body, report_day)
    if unreached and not posted:
        readers = listing(dict.fromkeys(row.person.name for row in unreached))
        _add(table, PAGE, readers, subject, body, side=unreached[0].side, report_day=report_day)


def mail_seats(
    table: Table, seats: Sequence[Seat], subject: str, body: str, report_day: int | None = None
) -> list[Seat]:
    """Mails each person once, and gives the seats that no mail can reach."""
    can_mail = bool(table.options.smtp_host)
    reached = {row.person_id: row for row in seats if can_mail and row.person.email}
    for row in reached.values():
        more = {"side": row.side, "seat_id": row.id, "report_day": report_day}
        _add(table, MAIL, row.person.name, subject, body, **more)
    return [row for row in seats if row.person_id not in reached]


def tell_reserve(table: Table, person: Person, subject: str, body: str) -> None:
    channel = MAIL if table.options.smtp_host and person.email else PAGE
    _add(table, channel, person.name, subject, body, person_id=person.id)


def tell_gm(table: Table, subject: str, body: str) -> None:
    options = table.options
    _add(table, MAIL if options.smtp_host and options.gm_email else PAGE, "the GM", subject, body)


def post(table: Table, side: str, subject: str, body: str) -> bool:
    """Posts public news to a side's webhook, if it has one. A chat is no place for secrets."""
    if side not in table.options.webhooks:
        return False
    _add(table, WEBHOOK, f"the {side} webhook", subject, body, side=side)
    return True


def outbox(home: Home, actor: Actor) -> list[Notice]:
    """What needs the GM first, then the rest; the newest first."""
    with at_table(home, actor, GM) as table:
        query = select(Notice).where(Notice.game_id == table.game.id, Notice.status != DONE)
        order = (Notice.status.not_in((WAITING, FAILED)), Notice.id.desc())
        return list(table.session.scalars(query.order_by(*order).limit(_SHOWN)))


def mark_done(home: Home, actor: Actor, up_to: int, only: bool) -> None:
    """Puts away one waiting or failed notice, or all up to it."""
    with at_table(home, actor, GM, write=True) as table:
        which = Notice.id == up_to if only else Notice.id <= up_to
        query = update(Notice).where(Notice.game_id == table.game.id, which)
        table.session.execute(query.where(Notice.status.in_((WAITING, FAILED))).values(status=DONE))


def try_again(home: Home, actor: Actor) -> None:
    with at_table(home, actor, GM, write=True) as table:
        query = update(Notice).where(Notice.game_id == table.game.id)
        again = {"status": QUEUED, "tries": 0, "next_try": table.now, "at": table.now}
        table.session.execute(query.where(Notice.status.in_((QUEUED, FAILED))).values(**again))


def send_test(home: Home, actor: Actor) -> None:
    with at_table(home, actor, GM, write=True) as table:
        tell_gm(table, "a test", "Konrad can reach you.")
        for side in table.options.webhooks:
            post(table, side, "a test", "Konrad can reach this channel.")


def _add(table: Table, channel: str, readers: str, subject: str, body: str, **more: object) -> None:
    table.session.add(
        Notice(
            game_id=table.game.id,
            channel=channel,
            readers=readers,
            subject=f"{table.game.name}: {subject}",
            body=body.strip(),
            status=WAITING if channel == PAGE else QUEUED,
            next_try=table.now,
            at=table.now,
            **{"side": ""} | more,
        )
    )
