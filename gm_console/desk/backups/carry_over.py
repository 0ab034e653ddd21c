"""What must outlast a restore: noted before the rows are replaced, and put back after."""

from contextlib import suppress
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import select, true
from sqlalchemy.orm import Session

from campaign.kernel.events import GM
from campaign.kernel.refusal import Refusal
from campaign.kernel.words import counted, listing
from gm_console.desk.backups.carry_over_exports import Paid, keep_numbers, keep_paid, paid_so_far
from gm_console.desk.backups.carry_over_links import Owner, living_links, relink
from gm_console.desk.backups.carry_over_outbox import hold_outbox
from gm_console.desk.campaign.game import OpenCampaign
from gm_console.desk.campaign.ledger import settle_ledger
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.deadlines import pause_clock
from gm_console.desk.core.dice_keys import DiceKeys
from gm_console.desk.core.mail_account import account_of, missing_passwords
from gm_console.desk.core.mailbox import has_mailbox, use_mailbox
from gm_console.desk.core.open_game import LoadedGame, OpenGame
from gm_console.desk.core.rewind import known_dice
from gm_console.desk.core.settings import Settings
from gm_console.desk.dispatch import opened
from gm_console.desk.ladder.hex_points import settle_hex_game
from gm_console.store.archive import Label
from gm_console.store.home import CONSOLE_FACTS, Home, set_fact
from gm_console.store.restore_proof import Remembered, remember
from gm_console.store.schema import Fact, Game, Mailbox
from gm_console.store.snapshots import decode


class CarriedOver(Struct, frozen=True):
    """`games` holds each one's keyring and options, by its id and the time of its making."""

    remembered: Remembered
    links: dict[Owner, str]
    paid: Paid
    facts: dict[str, str]
    games: dict[tuple[str, datetime], tuple[bytes, bytes]]
    mail_read_at: dict[str, datetime | None]


def what_lasts(home: Home, session: Session, slug: str) -> CarriedOver:
    """Of one game, or with no `slug` of the whole home."""
    facts = session.execute(select(Fact.key, Fact.value).where(Fact.key.in_(CONSOLE_FACTS)))
    games = session.scalars(select(Game).where(Game.slug == slug if slug else true()))
    mailboxes = session.execute(select(Game.slug, Mailbox.read_at).join(Mailbox)).all()
    return CarriedOver(
        remember(home.backups, session),
        living_links(session),
        paid_so_far(session, slug),
        {key: value for key, value in facts if value},
        {(each.slug, each.created_at): (each.keyring, each.options) for each in games},
        {row.slug: row.read_at for row in mailboxes},
    )


def mend(
    home: Home, session: Session, games: list[Game], label: Label, lasting: CarriedOver
) -> dict[str, list[str]]:
    """Gives what the GM should know, by the game's id; under "" what concerns the home."""
    now, notes = home.now(), {slug: list[str]() for slug in ("", *(game.slug for game in games))}
    for key, value in lasting.facts.items():
        set_fact(session, key, value)
    keep_numbers(session, lasting.paid, lasting.remembered.last_export, now)
    unsettled, homeless = keep_paid(session, lasting.paid, games)
    if homeless:
        notes[""].append(
            f"Exported points that the backup knows nothing of: {counted(homeless, 'line')}. "
            "They have been paid, so tell the organiser."
        )
    renewed = relink(session, games, lasting.links, lasting.remembered.dead_links, now)
    for slug, told in notes.items() if label.kind != "hand-over" else ():
        if whose := [o.person or o.role for o in renewed if (o.game or "") == slug]:
            told.append(f"Their old links stay dead, so send new ones to: {listing(whose)}.")
    for game in games:
        if held := hold_outbox(session, game):
            notes[game.slug].append(
                f"Held in the outbox, as they may have gone out already: {counted(held, 'notice')}."
            )
        # A game that cannot be read has been reported, and must not hold up the others.
        with suppress(Refusal):
            table = opened(home, session, Actor(GM, game.slug), game)
            notes[game.slug] += _keep_secrets(table, lasting)
            notes[game.slug] += missing_passwords(table.options)
            if has_mailbox(table):
                # What came after the backup is read again, and may have been answered.
                mailbox = use_mailbox(table, since=label.made_at)
                mailbox.answered_until = lasting.mail_read_at.get(game.slug) or now
                mailbox.next_try = now
            if game.id in unsettled or label.kind != "home":
                _settle(table)
        # The deadlines get back the time that they had left when the backup was made.
        paused = OpenGame(home, session, Actor(GM, game.slug), game)
        pause_clock(paused, "It was restored from a backup.", min(label.made_at, now))
    return notes


def _keep_secrets(current: LoadedGame, lasting: CarriedOver) -> list[str]:
    """Dice that were shown stay known, and a file with no mail password leaves the account be."""
    game = current.row
    if (before := lasting.games.get((game.slug, game.created_at))) is None:
        return []
    keyring, options = decode(before[0], DiceKeys), decode(before[1], Settings)
    lacks_one = not current.options.smtp_password or options.imap_password
    if (options.smtp_host or options.imap_host) and lacks_one:
        current.options = replace(current.options, **account_of(options))
    if keyring.secret == current.keyring.secret:
        # A day's own keys were shown before it went over to its spare ones.
        since = {*keyring.shown_days, *keyring.spare_days} - set(current.keyring.spare_days)
        shown = tuple(sorted({*current.keyring.shown_days, *since}))
        current.keyring = replace(current.keyring, shown_days=shown)
    return known_dice(current.keyring, current.last_shown_day)


def _settle(game: LoadedGame) -> None:
    if isinstance(game, OpenCampaign):
        settle_ledger(game)
    else:
        settle_hex_game(game.session, game.row, game.now)
