"""Backups that stand on their own: of a whole home, of one game, and a game to hand over."""

import logging
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import BinaryIO

from msgspec.structs import replace
from sqlalchemy import true
from sqlalchemy.orm import Session

from campaign.kernel.events import GM
from campaign.kernel.refusal import Refusal
from gm_console.desk.backups.retention import (
    WHOLE_HOME,
    KeptBackup,
    next_in_series,
    shelved,
    thin_out,
)
from gm_console.desk.core.actors import HOST, Actor
from gm_console.desk.core.mail_account import account_of, without_mailbox_password
from gm_console.desk.core.open_game import open_game
from gm_console.desk.core.settings import Settings
from gm_console.store.archive import Batch, Label, write_archive
from gm_console.store.files import whole_file
from gm_console.store.home import Home
from gm_console.store.rows import batches, everything, family_of, held_games, one_game
from gm_console.store.schema import Game
from gm_console.store.snapshots import decode, encode

_log = logging.getLogger(__name__)


def pack_home(home: Home, actor: Actor, file: BinaryIO) -> Label:
    actor.need(HOST)
    with home.reading() as session:
        return _write(session, None, file, home.now())


def save(session: Session, game: Game | None, path: Path, now: datetime) -> Label:
    with whole_file(path, private=True) as file:
        return _write(session, game, file, now)


def _write(session: Session, game: Game | None, file: BinaryIO, now: datetime) -> Label:
    """All that is stored of one game, or of the home, but for a mailbox's password."""
    connection = session.connection()
    choice = one_game(family_of(connection, game.id)) if game else everything()
    label = Label("game" if game else "home", now, held_games(connection, choice["game"]))
    write_archive(file, label, with_settings(batches(connection, choice)))
    return label


def pack_game(home: Home, actor: Actor, file: BinaryIO, *, hand_over: bool) -> Label:
    """A GM's own game, without the mail password, which may be the club's. To hand it over,
    also without the mail account, the links and the outbox."""
    with open_game(home, actor, GM) as current:
        connection, game = current.session.connection(), current.root
        choice = one_game(family_of(connection, game.id))
        if hand_over:
            del choice["link"], choice["notice"], choice["mailbox"]
        games = held_games(connection, choice["game"])
        label = Label("hand-over" if hand_over else "game", current.now, games)
        change = _without_account if hand_over else _without_passwords
        write_archive(file, label, with_settings(batches(connection, choice), change))
        return label


def backups_of(home: Home, actor: Actor) -> list[KeptBackup]:
    """The host's are of the whole home. A GM's are of their game, and of none that had its id."""
    if actor.role == HOST:
        return [each for each in shelved(home.backups / WHOLE_HOME) if each.label]
    with open_game(home, actor, GM) as current:
        game = current.root
    return [
        each
        for each in shelved(home.backups / game.slug)
        if each.label and [held.created_at for held in each.label.games] == [game.created_at]
    ]


def back_up_daily(home: Home) -> None:
    """The clock's backup of the whole home, which also holds its tournaments."""
    folder = home.backups / WHOLE_HOME
    last = next((each.label for each in shelved(folder, "*-daily") if each.label), None)
    if last and abs(home.now() - last.made_at) < timedelta(days=1):
        return
    try:
        with home.reading() as session:
            if held_games(session.connection(), true()):
                save(session, None, next_in_series(folder, "daily")[1], home.now())
        thin_out(folder)
    except (Refusal, OSError) as error:
        _log.warning("The daily backup could not be made. %s", error)


def with_settings(
    stored: Iterator[Batch], change: Callable[[Settings], Settings] = without_mailbox_password
) -> Iterator[Batch]:
    """The rows as a backup holds them."""
    for batch in stored:
        for row in batch.rows if batch.table in ("game", "tournament") else ():
            place = batch.columns.index("options")
            # Settings that cannot be read are damage to be kept, and no reason to make no backup.
            with suppress(Refusal):
                options = decode(row[place], Settings)
                row[place] = row[place] if change(options) == options else encode(change(options))
        yield batch


def _without_passwords(options: Settings) -> Settings:
    return replace(options, smtp_password="", imap_password="")


def _without_account(options: Settings) -> Settings:
    return replace(options, **account_of(Settings()))
