"""Putting notices in the outbox, in the same transaction as what they tell of."""

from collections.abc import Sequence

from sqlalchemy import select, update

from campaign.kernel.events import GM
from campaign.kernel.words import listing
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.open_game import OpenGame, open_game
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
    game: OpenGame,
    seats: Sequence[Seat],
    subject: str,
    body: str,
    report_day: int | None = None,
    posted: bool = False,
) -> None:
    """Mails players of one side. For those it cannot reach, it waits on the GM's page, unless
    the same has been `posted` to their webhook."""
    unreached = mail_seats(game, seats, subject, body, report_day)
    if unreached and not posted:
        readers = listing(dict.fromkeys(row.person.name for row in unreached))
        _add(game, PAGE, readers, subject, body, side=unreached[0].side, report_day=report_day)


def mail_seats(
    game: OpenGame, seats: Sequence[Seat], subject: str, body: str, report_day: int | None = None
) -> list[Seat]:
    """Mails each person once, and gives the seats that no mail can reach."""
    can_mail = bool(game.options.smtp_host)
    reached = {row.person_id: row for row in seats if can_mail and row.person.email}
    for row in reached.values():
        more = {"side": row.side, "seat_id": row.id, "report_day": report_day}
        _add(game, MAIL, row.person.name, subject, body, **more)
    return [row for row in seats if row.person_id not in reached]


def tell_reserve(game: OpenGame, person: Person, subject: str, body: str) -> None:
    channel = MAIL if game.options.smtp_host and person.email else PAGE
    _add(game, channel, person.name, subject, body, person_id=person.id)


def tell_gm(game: OpenGame, subject: str, body: str) -> None:
    options = game.options
    _add(game, MAIL if options.smtp_host and options.gm_email else PAGE, "the GM", subject, body)


def post(game: OpenGame, side: str, subject: str, body: str) -> bool:
    """Posts public news to a side's webhook, if it has one. A chat is no place for secrets."""
    if side not in game.options.webhooks:
        return False
    _add(game, WEBHOOK, f"the {side} webhook", subject, body, side=side)
    return True


def outbox(home: Home, actor: Actor) -> list[Notice]:
    """What needs the GM first, then the rest; the newest first."""
    with open_game(home, actor, GM) as game:
        query = select(Notice).where(Notice.game_id == game.row.id, Notice.status != DONE)
        order = (Notice.status.not_in((WAITING, FAILED)), Notice.id.desc())
        return list(game.session.scalars(query.order_by(*order).limit(_SHOWN)))


def mark_done(home: Home, actor: Actor, up_to: int, only: bool) -> None:
    """Puts away one waiting or failed notice, or all up to it."""
    with open_game(home, actor, GM, write=True) as game:
        which = Notice.id == up_to if only else Notice.id <= up_to
        query = update(Notice).where(Notice.game_id == game.row.id, which)
        game.session.execute(query.where(Notice.status.in_((WAITING, FAILED))).values(status=DONE))


def try_again(home: Home, actor: Actor) -> None:
    with open_game(home, actor, GM, write=True) as game:
        query = update(Notice).where(Notice.game_id == game.row.id)
        again = {"status": QUEUED, "tries": 0, "next_try": game.now, "at": game.now}
        game.session.execute(query.where(Notice.status.in_((QUEUED, FAILED))).values(**again))


def send_test(home: Home, actor: Actor) -> None:
    with open_game(home, actor, GM, write=True) as game:
        tell_gm(game, "a test", "Konrad can reach you.")
        for side in game.options.webhooks:
            post(game, side, "a test", "Konrad can reach this channel.")


def _add(
    game: OpenGame, channel: str, readers: str, subject: str, body: str, **more: object
) -> None:
    game.session.add(
        Notice(
            game_id=game.row.id,
            channel=channel,
            readers=readers,
            subject=f"{game.row.name}: {subject}",
            body=body.strip(),
            status=WAITING if channel == PAGE else QUEUED,
            next_try=game.now,
            at=game.now,
            **{"side": ""} | more,
        )
    )
