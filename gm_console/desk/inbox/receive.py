"""A mail that has just been found: it counts, or is asked about, or waits, or is only noted."""

import logging
import re
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import func, select

from campaign.kernel.events import GM
from campaign.kernel.refusal import Refusal
from campaign.kernel.words import listing, shortened
from forms.replies.headers import Headers, bounce_reason
from forms.replies.words import read_reply
from gm_console.desk.core.actors import Actor, Missing
from gm_console.desk.core.deadlines import local_time
from gm_console.desk.core.mailbox import ASKED, AUTOMATIC, BOUNCE, EARLY, REFUSED, WAITING
from gm_console.desk.core.open_game import CAMPAIGN, OpenGame, open_game
from gm_console.desk.core.reply_keys import KEY, keys_in
from gm_console.desk.inbox.answer import Answer
from gm_console.desk.inbox.receipts import send_receipt
from gm_console.desk.inbox.senders import Sender
from gm_console.desk.inbox.take import TOO_LARGE, stored_mail, take
from gm_console.store.errors import Trouble
from gm_console.store.home import Home
from gm_console.store.one_transaction import one_transaction
from gm_console.store.schema import IncomingMail, Person

# Of one player's mails that wait for the GM, so many are kept whole.
MOST_KEPT = 20
_LONGEST_WORDS, _LONGEST_LINE = 2000, 200
_KEY_IN_SUBJECT = re.compile(rf" ?\[?{KEY.pattern}\]?", KEY.flags)
_WHICH_GAME = (
    "A mail from your address answers none of Konrad's, and you play in several games here, so it "
    "was not acted on. Please send it again as a reply to the newest mail of its game."
)
_log = logging.getLogger(__name__)


class Received(NamedTuple):
    """`content` is empty for a mail that is too large to fetch."""

    headers: Headers
    at: datetime
    digest: str
    content: bytes


def is_known(home: Home, digest: str, game_ids: list[int]) -> bool:
    with home.reading() as session:
        query = select(IncomingMail.id).where(IncomingMail.game_id.in_(game_ids))
        return session.scalar(query.filter_by(digest=digest).limit(1)) is not None


def receive(home: Home, sender: Sender, mail: Received) -> None:
    """If another computer takes the same mail meanwhile, the table's constraint refuses it all."""
    try:
        with one_transaction(home) as joined:
            _receive(joined, sender, mail)
    except Trouble:
        raise
    except Exception as error:
        with open_game(home, Actor(GM, sender.slug), GM, write=True) as game:
            if not stored_mail(game, digest=mail.digest):
                _keep(game, _new_row(game, sender, mail, ""), WAITING, _why_not(error))


def take_early_mails(home: Home, slug: str) -> None:
    """Those whose step the game has reached again."""
    gm = Actor(GM, slug)
    with open_game(home, gm, GM) as game:
        query = select(IncomingMail).filter_by(game_id=game.row.id, status=EARLY)
        rows = game.session.scalars(query.order_by(IncomingMail.received_at, IncomingMail.id))
        keys = {row.id: keys_in(row.reply_key)[0] for row in rows}
    for number, key in keys.items():
        with open_game(home, gm, GM) as game:
            is_ahead = key.is_ahead_of(game)
        if is_ahead:
            # The computer's answer to the mail before may bring the game to this one's step.
            home.hooks.computer_work(home, slug)
        with open_game(home, gm, GM) as game:
            mail = None if key.is_ahead_of(game) else stored_mail(game, id=number, status=EARLY)
        try:
            with one_transaction(home) as joined:
                if mail:
                    take(joined, slug, mail)
        except (Trouble, Missing):
            raise
        except Exception as error:
            with open_game(home, gm, GM, write=True) as game:
                _keep(game, game.session.get_one(IncomingMail, number), WAITING, _why_not(error))


def _receive(home: Home, sender: Sender, mail: Received) -> None:
    gm, headers = Actor(GM, sender.slug), mail.headers
    words = "" if headers.is_bounce else _own_words(mail.content)
    with open_game(home, gm, GM) as game:
        row = _new_row(game, sender, mail, words)
        is_early = bool(sender.key and sender.key.is_ahead_of(game))
    by_person = not (headers.is_automatic or headers.is_bounce)
    if by_person and sender.is_live and sender.from_address and not is_early:
        take(home, sender.slug, row)
        return
    with open_game(home, gm, GM, write=True) as game:
        if headers.is_bounce:
            said = shortened(bounce_reason(mail.content) or "", _LONGEST_LINE)
            row.sender, why = sender.address, f": “{said}”" if said else ""
            _keep(game, row, BOUNCE, f"A mail to {sender.address} came back{why}.")
        elif headers.is_automatic:
            _keep(game, row, AUTOMATIC, "An automatic reply is not answered.")
        elif not sender.from_address:
            _keep(game, row, WAITING, "It has their key, but comes from another address.")
        elif sender.is_live:
            _keep(game, row, EARLY, "It is taken when the game reaches its step again.")
        elif sender.game_is_known:
            _ask(game, row)
        else:
            # Its words may be another game's secret.
            row.subject, row.words = "", ""
            send_receipt(game, row, Answer("", [_WHICH_GAME]), asks=True)
            _keep(game, row, REFUSED, "It has no key, and they play in several games.")


def _ask(game: OpenGame, row: IncomingMail) -> None:
    """Anyone can put an address on a mail, but only its owner gets the question."""
    zone = game.session.get_one(Person, row.person_id).time_zone or game.options.time_zone
    when = f"{'day' if game.row.kind == CAMPAIGN else 'turn'} {row.day}"
    lines = [
        f"A mail from your address came on {local_time(row.received_at, zone)}. It does not "
        f"answer a mail of {when} of {game.row.name}, so Konrad has not acted on it. It says:\n",
        *(f"> {line}" for line in row.words.splitlines()),
        f"\nIf you sent it and it should count for {when}, reply with the one word “yes”. "
        "If it was for the GM's eyes alone, do nothing.",
    ]
    if not send_receipt(game, row, Answer("", lines if row.content else [str(TOO_LARGE)]), True):
        _keep(game, row, WAITING, "It has no live key, and they have been asked enough today.")
    elif row.content:
        _keep(game, row, ASKED, "It has no live key, so they are asked whether it is theirs.")
    else:
        _keep(game, row, REFUSED, str(TOO_LARGE))


def _keep(game: OpenGame, row: IncomingMail, status: str, outcome: str) -> None:
    query = select(func.count(IncomingMail.id)).filter_by(person_id=row.person_id, status=WAITING)
    is_flood = status == WAITING and (game.session.scalar(query) or 0) >= MOST_KEPT
    if is_flood or status in (BOUNCE, AUTOMATIC, REFUSED):
        row.content = b""
    row.status, row.outcome = status, outcome
    game.session.add(row)


def _new_row(game: OpenGame, sender: Sender, mail: Received, words: str) -> IncomingMail:
    headers = mail.headers
    return IncomingMail(
        game_id=game.row.id,
        person_id=sender.person_id,
        digest=mail.digest,
        sender=shortened(headers.sender, _LONGEST_LINE),
        subject=shortened(_KEY_IN_SUBJECT.sub("", headers.subject), _LONGEST_LINE),
        words=words,
        thread=" ".join([*headers.answers, headers.message_id]).strip(),
        reply_key=str(sender.key or ""),
        about=sender.about if sender.is_live else "",
        day=sender.key.day if sender.key and sender.is_live else game.moment[0],
        received_at=mail.at,
        content=mail.content,
    )


def _own_words(content: bytes) -> str:
    with suppress(Refusal):
        reply = read_reply(content)
        files = f"\n\nAttached: {listing(file.name for file in reply.files)}" * bool(reply.files)
        return (shortened(reply.words, _LONGEST_WORDS) + shortened(files, _LONGEST_LINE)).strip()
    return ""


def _why_not(error: Exception) -> str:
    """One mail must not stop all that comes after it."""
    if isinstance(error, Refusal):
        return str(error)
    _log.error("A mail could not be taken in", exc_info=error)
    return f"Konrad met a fault of its own: {error!r}."
