"""Reading the mailboxes. Nothing in them is changed: no mail is marked, moved or deleted.

A round asks only for mail that is newer than the last one it saw, and fetches a mail's body only
once its headers show it to be Konrad's. Where it stopped is stored last. After a crash, a restore
or a renumbering it reads some mail again, and knows by its digest what it has taken.
"""

import logging
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from imapclient import IMAPClient
from sqlalchemy import select

from campaign.kernel.events import GM
from campaign.kernel.refusal import Refusal, refuse
from forms.replies.headers import Headers, bounce_reason, mail_digest, read_headers
from gm_console.clock.failures import Failure
from gm_console.clock.imap import open_mailbox
from gm_console.desk.core.actors import Actor, Missing
from gm_console.desk.core.calls import wait_for_calls
from gm_console.desk.core.confirmation import confirm
from gm_console.desk.core.mailbox import account_digest, find_mailbox, has_mailbox, use_mailbox
from gm_console.desk.core.open_game import OpenGame, locked_game, open_game
from gm_console.desk.core.settings import Settings
from gm_console.desk.inbox.receive import Received, is_known, receive, take_early_mails
from gm_console.desk.inbox.senders import Players, bounced, identify
from gm_console.desk.inbox.take import MOST_MAIL_BYTES
from gm_console.store.home import Home
from gm_console.store.request_files import RequestFiles
from gm_console.store.schema import Game, Mailbox

# While the console runs. A password that is refused too often may get the account locked.
EVERY, AFTER_A_LASTING_FAILURE = timedelta(seconds=30), timedelta(minutes=30)
# A server's clock may differ from ours, and it counts a search's days in its own time zone.
_MARGIN = timedelta(days=1)
_AT_ONCE = 200
_START_OF_A_BOUNCE = 200_000
_log = logging.getLogger(__name__)


class _Game(NamedTuple):
    id: int
    slug: str
    options: Settings
    mailbox: Mailbox


class _Found(NamedTuple):
    received: datetime
    uid: int
    size: int
    headers: Headers


def read_mailboxes(home: Home, slug: str = "", at_once: bool = False) -> dict[str, Failure]:
    """Reads one game's mailbox, or all, if they are due or `at_once`. Games that share one are
    read together. Gives why it could not be read, by each game's id."""
    failures: dict[str, Failure] = {}
    for account, slugs in _due_accounts(home, slug, at_once).items():
        with RequestFiles(home.folder).turn("mailbox", account):
            failures |= _read_account(home, slugs)
    return failures


def read_when_due(home: Home) -> None:
    """The clock's job. A failure is stored for Today to show."""
    try:
        read_mailboxes(home)
    except Refusal as refusal:
        _log.warning("The mailbox waits for its database. %s", refusal)


def read_before_a_step(home: Home, actor: Actor, anyway: bool = False) -> None:
    """A step could shut out mail that has come in time, so it waits for the mailbox."""
    with open_game(home, actor, GM) as game:
        slug = game.root.slug if has_mailbox(OpenGame(home, game.session, actor, game.root)) else ""
    failure = slug and read_mailboxes(home, slug, at_once=True).get(slug)
    if not failure or anyway:
        return
    why = f"The day waits until the mailbox can be read. {failure}"
    if actor.agreed is None:
        raise refuse(why.removesuffix("."), fix="To go on all the same, add --without-mail")
    lost = "Orders and returns that wait there unread will count as late."
    confirm(actor, "Go on without reading the mailbox", [why, lost])


def _due_accounts(home: Home, slug: str, at_once: bool) -> dict[str, list[str]]:
    sharing: dict[str, list[str]] = {}
    due = set()
    with home.reading() as session:
        query = select(Game).filter_by(parent_id=None, archived_at=None).order_by(Game.id)
        for row in session.scalars(query):
            if has_mailbox(game := OpenGame(home, session, Actor(GM), row)):
                # Only a game that has the password shares in what it opens.
                account = f"{account_digest(game.options)} {game.options.imap_password}"
                sharing.setdefault(account, []).append(row.slug)
                mailbox = find_mailbox(game)
                is_due = at_once or not mailbox or mailbox.next_try <= game.now
                due |= {account} if is_due and slug in ("", row.slug) else set()
    return {account: slugs for account, slugs in sharing.items() if account in due}


def _read_account(home: Home, slugs: Sequence[str]) -> dict[str, Failure]:
    games, started = [], home.now()
    for slug in slugs:
        with locked_game(home, slug) as game:
            wait_for_calls(game)
            games.append(_Game(game.row.id, slug, game.options, use_mailbox(game)))
    try:
        for slug in slugs:
            take_early_mails(home, slug)
        with open_mailbox(games[-1].options) as client:
            validity, last_uid = _read(home, client, games)
    except Exception as error:
        failure = _as_failure(error)
        pause = AFTER_A_LASTING_FAILURE if failure.lasting else EVERY
        _note(home, games, error=str(failure), next_try=home.now() + pause)
        return dict.fromkeys(slugs, failure)
    read = {"uid_validity": validity, "last_uid": last_uid, "read_at": started}
    _note(home, games, **read, error="", next_try=home.now() + EVERY)
    return {}


def _as_failure(error: Exception) -> Failure:
    """Whatever stops a round, the day waits, so the GM must hear of it."""
    if isinstance(error, Refusal):
        return error if isinstance(error, Failure) else Failure(str(error).removesuffix("."))
    _log.error("A mailbox could not be read", exc_info=error)
    return Failure(f"Konrad met a fault of its own: {error!r}", lasting=True)


def _note(home: Home, games: Sequence[_Game], **values: object) -> None:
    for each in games:
        with suppress(Missing), locked_game(home, each.slug) as game:
            # A restore or a change of account meanwhile has made this round's place worthless.
            if (row := find_mailbox(game)) and row.next_try == each.mailbox.next_try:
                for name, value in values.items():
                    setattr(row, name, value)


def _read(home: Home, client: IMAPClient, games: Sequence[_Game]) -> tuple[int, int]:
    """Gives the mailbox's UIDVALIDITY, and the UID up to which it has now been read."""
    folder = client.select_folder("INBOX", readonly=True)
    validity = folder[b"UIDVALIDITY"]
    top = folder[b"UIDNEXT"] - 1 if b"UIDNEXT" in folder else max(client.search("*"), default=0)
    uids: set[int] = set()
    places = {
        box.last_uid if box.uid_validity == validity and box.last_uid <= top else None
        for box in (game.mailbox for game in games)
    }
    since = min(game.mailbox.since for game in games) - _MARGIN
    if None in places:
        uids.update(client.search(["SINCE", since.date()]))
    if (last := min((uid for uid in places if uid is not None), default=top)) < top:
        # `N:*` gives the newest mail even if that is older than N.
        uids.update(uid for uid in client.search(["UID", f"{last + 1}:*"]) if uid > last)
    players = [Players(home, game.slug) for game in games] if uids else []
    for found in sorted(_headers(client, sorted(uids), home.now())):
        _take_if_ours(home, client, found, players, [game.id for game in games])
    return validity, max([top, *uids])


def _headers(client: IMAPClient, uids: Sequence[int], now: datetime) -> Iterator[_Found]:
    for start in range(0, len(uids), _AT_ONCE):
        wanted = uids[start : start + _AT_ONCE]
        fetched = client.fetch(wanted, ["INTERNALDATE", "RFC822.SIZE", "BODY.PEEK[HEADER]"])
        for uid, parts in fetched.items():
            # One that is deleted while it is fetched comes without its parts.
            if head := parts.get(b"BODY[HEADER]"):
                received = min((parts[b"INTERNALDATE"] or now).astimezone(UTC), now)
                yield _Found(received, uid, parts[b"RFC822.SIZE"], read_headers(head))


def _take_if_ours(
    home: Home, client: IMAPClient, found: _Found, players: Sequence[Players], game_ids: list[int]
) -> None:
    received, uid, size, headers = found
    if headers.is_bounce:
        content = _body(client, uid, _START_OF_A_BOUNCE) or b""
        has_failed = bounce_reason(content) is not None
        sender = bounced(players, content, received) if has_failed else None
    elif (sender := identify(players, headers, received)) and size <= MOST_MAIL_BYTES:
        content = _body(client, uid, 2 * MOST_MAIL_BYTES) or b""
        sender = sender if content else None
    else:
        content = b""
    if sender is None:
        return
    # Without a Message-ID, only its time tells a mail from another with the same words.
    digest = mail_digest(headers, content, "" if headers.message_id else received.timestamp())
    if not is_known(home, digest, game_ids):
        receive(home, sender, Received(headers, received, digest, content))


def _body(client: IMAPClient, uid: int, most: int) -> bytes | None:
    parts = client.fetch([uid], [f"BODY.PEEK[]<0.{most}>"]).get(uid, {})
    content: bytes | None = parts.get(b"BODY[]<0>", parts.get(b"BODY[]"))
    return content
