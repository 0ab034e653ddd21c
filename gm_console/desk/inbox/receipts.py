"""Answering a mail, in its own thread and to the player's stored address alone."""

import re
from datetime import timedelta

from sqlalchemy import func, select

from gm_console.desk.core.mailbox import ASKED, WAITING, find_mailbox
from gm_console.desk.core.open_game import OpenGame
from gm_console.desk.core.outbox import HELD, MAIL, PAGE, RECEIPT, add_notice
from gm_console.desk.core.reply_keys import FIGHT, IS_IT_YOURS, PLAY, keys_in, reply_key
from gm_console.desk.inbox.answer import Answer
from gm_console.desk.inbox.senders import actor_of
from gm_console.desk.sector_battles.turn_mail import turn_key
from gm_console.store.schema import IncomingMail, Notice, Person

# For one player in 24 hours. A machine that does not say what it is could answer for ever.
MOST_QUESTIONS, MOST_RECEIPTS = 3, 30
_RE = re.compile(r"^(?:re ?: ?)+", re.IGNORECASE)


def send_receipt(game: OpenGame, mail: IncomingMail, answer: Answer, asks: bool = False) -> bool:
    """One that `asks` has a key that fits this mail alone. False if they have had too many."""
    person = game.session.get_one(Person, mail.person_id)
    actor, mailbox = actor_of(game, person, mail.received_at), find_mailbox(game)
    reader = (actor.tenure, None if actor.tenure else person.id)
    if _answers_today(game, *reader, asks) >= (MOST_QUESTIONS if asks else MOST_RECEIPTS):
        return False
    if asks:
        key = reply_key(game, *reader, IS_IT_YOURS, mail.digest)
    else:
        key = turn_key(game, answer.attachments, *reader) or _same(game, mail, answer.topic)
        key = key or reply_key(game, *reader, PLAY if answer.topic == FIGHT else answer.topic)
    notice = add_notice(
        game,
        MAIL if game.options.smtp_host and person.email else PAGE,
        person.name,
        "",
        "\n".join(answer.lines),
        actor.side or answer.side,
        kind=RECEIPT,
        attachments=answer.attachments,
        reply_key=key,
        thread=mail.thread.split(),
    )
    notice.subject = f"Re: {_RE.sub('', mail.subject) or game.row.name}"
    notice.seat_id, notice.person_id = reader
    notice.report_day = answer.report_day
    until = mailbox.answered_until if mailbox and notice.channel == MAIL else None
    if until and mail.received_at <= until and mail.status not in (ASKED, WAITING):
        # A restore has taken back what this mail did, but not the receipt that it had then.
        notice.status = HELD
    return True


def _same(game: OpenGame, mail: IncomingMail, topic: str) -> str:
    """Some mail programs begin another thread when the subject changes, so a live key is kept."""
    keys = (key for key in keys_in(mail.reply_key) if key.topic == topic)
    return next((str(key) for key in keys if key.day == game.moment[0]), "")


def _answers_today(game: OpenGame, seat_id: int | None, person_id: int | None, asks: bool) -> int:
    query = select(func.count(Notice.id)).filter_by(
        game_id=game.row.id, seat_id=seat_id, person_id=person_id, kind=RECEIPT
    )
    query = query.where(Notice.at > game.now - timedelta(hours=24), Notice.status != HELD)
    is_question = Notice.reply_key.startswith(f"K{IS_IT_YOURS}")
    return game.session.scalar(query.where(is_question if asks else ~is_question)) or 0
