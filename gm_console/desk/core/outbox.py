"""Putting notices in the outbox, in the same transaction as what they tell of."""

import secrets
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import TypedDict, Unpack

from sqlalchemy import Case, case, literal, select, update

from campaign.kernel.events import GM
from campaign.kernel.words import counted, listing
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.mail_account import sending_account
from gm_console.desk.core.open_game import OpenGame, open_game
from gm_console.desk.core.settings import Settings
from gm_console.store.home import Home
from gm_console.store.schema import Notice, Person, Seat, Utc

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
# After a restore, it may have gone out already.
HELD = "held"
# Kinds. A receipt answers its reader, and is a mail of its own. The others share a mail, and but
# for the urgent they count towards a player's three a day: see `clock.queue`.
RECEIPT, URGENT, CALL, REMINDER, NEWS = "receipt", "urgent", "call", "reminder", "news"
# What has been said in a side's room. It makes a mail of its own only if the day has one to spare.
ROOM = "room"
# What can be attached. Each is written with its subject, as in `form Wiking` or `kit C2`.
FORM, KIT, SCENARIO_FILES = "form", "kit", "scenario"
# Of a battle's hex game. A mail with a turn's papers carries that turn's reply key.
TURN, SET_UP = "turn", "set-up"
_SHOWN = 100


class Extras(TypedDict, total=False):
    """`thread` holds the Message-IDs of the mails that this one answers, the newest last."""

    kind: str
    attachments: Sequence[str]
    reply_key: str
    thread: Sequence[str]


def tell_seats(
    game: OpenGame,
    seats: Sequence[Seat],
    subject: str,
    body: str,
    report_day: int | None = None,
    posted: bool = False,
    **extras: Unpack[Extras],
) -> None:
    """Mails players of one side. For those it cannot reach, it waits on the GM's page, unless
    the same has been `posted` to their webhook."""
    unreached = mail_seats(game, seats, subject, body, report_day, **extras)
    if not posted:
        leave_to_pass_on(game, unreached, subject, body, report_day)


def mail_seats(
    game: OpenGame,
    seats: Sequence[Seat],
    subject: str,
    body: str,
    report_day: int | None = None,
    **extras: Unpack[Extras],
) -> list[Seat]:
    """Mails each person once, and gives the seats that no mail can reach."""
    can_mail = bool(game.options.smtp_host)
    reached = {row.person_id: row for row in seats if can_mail and row.person.email}
    for row in reached.values():
        notice = add_notice(game, MAIL, row.person.name, subject, body, row.side, **extras)
        notice.seat_id, notice.report_day = row.id, report_day
    return [row for row in seats if row.person_id not in reached]


def leave_to_pass_on(
    game: OpenGame, seats: Sequence[Seat], subject: str, body: str, report_day: int | None = None
) -> None:
    """One notice on the GM's page for these players of one side."""
    if seats:
        readers = listing(dict.fromkeys(row.person.name for row in seats))
        add_notice(game, PAGE, readers, subject, body, seats[0].side).report_day = report_day


def tell_reserve(
    game: OpenGame,
    person: Person,
    subject: str,
    body: str,
    side: str = "",
    **extras: Unpack[Extras],
) -> None:
    """`side` is the one for which they stand in."""
    channel = MAIL if game.options.smtp_host and person.email else PAGE
    add_notice(game, channel, person.name, subject, body, side, **extras).person_id = person.id


def tell_gm(game: OpenGame, subject: str, body: str) -> None:
    options = game.options
    add_notice(
        game, MAIL if options.smtp_host and options.gm_email else PAGE, "the GM", subject, body
    )


def post(game: OpenGame, side: str, subject: str, body: str, **extras: Unpack[Extras]) -> bool:
    """Posts public news to a side's webhook, if it has one. A chat is no place for secrets."""
    if side not in game.options.webhooks:
        return False
    add_notice(game, WEBHOOK, f"the {side} webhook", subject, body, side, **extras)
    return True


def turns_among(attachments: Iterable[str]) -> list[str]:
    """The sectors of the battles whose turn is attached."""
    parts = (line.partition(" ") for line in attachments)
    return list(dict.fromkeys(sector for what, _, sector in parts if what == TURN))


def new_token() -> str:
    return secrets.token_hex(12)


def outbox(home: Home, actor: Actor) -> list[Notice]:
    """What needs the GM first, then the rest; the newest first."""
    with open_game(home, actor, GM) as game:
        query = select(Notice).where(Notice.game_id == game.row.id, Notice.status != DONE)
        order = (Notice.status.not_in((WAITING, FAILED)), Notice.id.desc())
        return list(game.session.scalars(query.order_by(*order).limit(_SHOWN)))


def troubles(home: Home, actor: Actor) -> list[str]:
    with open_game(home, actor, GM) as game:
        return troubles_of(game)


def troubles_of(game: OpenGame) -> list[str]:
    """A sentence for each reason for which notices have not gone out."""
    query = select(Notice.status, Notice.error, Notice.readers).filter_by(game_id=game.row.id)
    query = query.where(Notice.status.in_((QUEUED, FAILED)), Notice.error != "")
    readers: dict[tuple[str, str], list[str]] = {}
    for status, error, whom in game.session.execute(query.order_by(Notice.id)):
        readers.setdefault((status, error), []).append(whom)
    return [
        f"Not sent{' yet' * (status == QUEUED)} to {_some(names)}. {error}"
        for (status, error), names in readers.items()
    ]


def mark_done(home: Home, actor: Actor, up_to: int, only: bool) -> None:
    """Puts away one waiting or failed notice, or all up to it."""
    with open_game(home, actor, GM, write=True) as game:
        which = Notice.id == up_to if only else Notice.id <= up_to
        query = update(Notice).where(Notice.game_id == game.row.id, which)
        game.session.execute(query.where(Notice.status.in_((WAITING, FAILED))).values(status=DONE))


def try_again(home: Home, actor: Actor) -> str:
    """Also lets go what waits for a player's next mail. Gives the game's id."""
    with open_game(home, actor, GM, write=True) as game:
        requeue(game, MAIL)
        requeue(game, WEBHOOK)
        return game.row.slug


def requeue_after_change(game: OpenGame, old: Settings) -> list[str]:
    """New settings may have put right what stopped a notice."""
    new = game.options
    changed = {
        MAIL: sending_account(old) != sending_account(new),
        WEBHOOK: old.webhooks != new.webhooks,
    }
    count = sum(requeue(game, channel) for channel, is_new in changed.items() if is_new)
    return [f"Tried again with these settings: {counted(count, 'notice')}."] if count else []


def requeue(game: OpenGame, channel: str) -> int:
    """What has not gone out by this channel is tried at once, and for two days more."""
    query = update(Notice).filter_by(game_id=game.row.id, channel=channel, claimed_by="")
    query = query.where(Notice.status.in_((QUEUED, FAILED)), Notice.error != "").values(
        status=QUEUED,
        error="",
        tries=0,
        next_try=game.now,
        first_try=first_try_anew(game),
        kind=case(
            (Notice.first_try.is_(None) & (Notice.kind != RECEIPT), URGENT), else_=Notice.kind
        ),
    )
    return len(game.session.scalars(query.returning(Notice.id)).all())


def first_try_anew(game: OpenGame) -> Case[datetime]:
    """Begins the two days again, and keeps together the notices that were tried as one mail."""
    return case((Notice.first_try.is_not(None), literal(game.now, Utc)))


def _some(names: list[str]) -> str:
    names = list(dict.fromkeys(names))
    return listing(names if len(names) <= 5 else [*names[:3], f"{len(names) - 3} others"])


def add_notice(
    game: OpenGame,
    channel: str,
    readers: str,
    subject: str,
    body: str,
    side: str = "",
    **extras: Unpack[Extras],
) -> Notice:
    notice = Notice(
        game_id=game.row.id,
        channel=channel,
        kind=extras.get("kind", NEWS),
        readers=readers,
        side=side,
        subject=f"{game.row.name}: {subject}",
        body=body.strip(),
        attachments="\n".join(extras.get("attachments", ())),
        token=new_token(),
        reply_key=extras.get("reply_key", ""),
        thread=" ".join(extras.get("thread", ())),
        status=WAITING if channel == PAGE else QUEUED,
        next_try=game.now,
        at=game.now,
    )
    if channel == MAIL and side:
        notice.day, notice.phase = game.moment
    game.session.add(notice)
    return notice
