"""What a game knows of its mailbox: how far it is read, and which mails wait for the GM."""

from datetime import datetime, timedelta

from sqlalchemy import func, select

from campaign.kernel.words import counted
from gm_console.desk.core.mail_account import settings_of
from gm_console.desk.core.open_game import OpenGame
from gm_console.desk.core.settings import Settings
from gm_console.store.schema import IncomingMail, Mailbox, Person
from gm_console.store.snapshots import digest_of

# What became of a mail. An early one answers a step that an undo or a restore has taken back.
TAKEN, REFUSED, DISMISSED, AUTOMATIC, BOUNCE = (
    "taken",
    "refused",
    "dismissed",
    "automatic",
    "bounce",
)
ASKED, WAITING, EARLY, TO_READ = "asked", "waiting", "early", "to read"
NOT_TAKEN_YET = (ASKED, WAITING, EARLY)
BEFORE_THE_GM = (*NOT_TAKEN_YET, TO_READ)
_FRESH_FOR = timedelta(minutes=10)


def has_mailbox(game: OpenGame) -> bool:
    """A sector battle's hex game is played through its campaign's mailbox."""
    return game.row.parent_id is None and bool(game.options.imap_host)


def account_digest(options: Settings) -> str:
    user = options.imap_user or options.mail_from
    return digest_of(options.imap_host.casefold(), user.casefold())[:32]


def find_mailbox(game: OpenGame) -> Mailbox | None:
    """None until the game's present account has been used."""
    query = select(Mailbox).filter_by(game_id=game.row.id, account=account_digest(game.options))
    return game.session.scalar(query) if has_mailbox(game) else None


def known_until(game: OpenGame) -> datetime | None:
    """Up to when all that players sent is in. With a mailbox, that is when it was last read, and
    None if that was not just now."""
    if not has_mailbox(game):
        return game.now
    mailbox = find_mailbox(game)
    read_at = mailbox.read_at if mailbox and not mailbox.error else None
    return read_at if read_at and game.now - read_at <= _FRESH_FOR else None


def use_mailbox(game: OpenGame, since: datetime | None = None) -> Mailbox:
    """Mail that an account held before the game first used it is not the game's."""
    query = select(Mailbox).filter_by(game_id=game.row.id)
    row = game.session.scalar(query) or Mailbox(game_id=game.row.id)
    if row.account != (account := account_digest(game.options)):
        # It may be the same mailbox under another name, with mail that has not been read.
        row.account, row.since = account, row.read_at or row.since or since or game.now
        row.uid_validity, row.last_uid, row.read_at = 0, 0, None
        row.next_try, row.error = game.now, ""
        game.session.add(row)
    return row


def read_again_after_change(game: OpenGame, old: Settings) -> None:
    if has_mailbox(game) and settings_of(old, "imap") != settings_of(game.options, "imap"):
        use_mailbox(game).next_try = game.now


def mailbox_troubles(game: OpenGame) -> list[str]:
    """A sentence for each thing about incoming mail that the GM should see to."""
    mailbox, told = find_mailbox(game), []
    if mailbox and mailbox.error:
        told.append(f"The day waits until the mailbox can be read. {mailbox.error}")
    query = select(func.count()).where(IncomingMail.game_id == game.row.id)
    if count := game.session.scalar(query.where(IncomingMail.status.in_(BEFORE_THE_GM))):
        told.append(f"{counted(count, 'mail waits', 'mails wait')} for you.")
    return told + [f"Mail to {name} bounces. {why}" for name, why in bounces(game).items()]


def bounces(game: OpenGame) -> dict[str, str]:
    """Why, by the player's name. A new address takes the mark away, and so does their own reply."""
    telling = IncomingMail.status.in_((BOUNCE, TAKEN, REFUSED, TO_READ))
    newest = (
        select(func.max(IncomingMail.id))
        .where(IncomingMail.game_id == game.row.id, telling)
        .group_by(IncomingMail.person_id)
    )
    query = select(Person.name, IncomingMail.outcome).select_from(IncomingMail).join(Person)
    query = query.where(IncomingMail.id.in_(newest), IncomingMail.status == BOUNCE)
    rows = game.session.execute(query.where(IncomingMail.sender == Person.email))
    return {name: why for name, why in rows if name in game.seats.values()}
