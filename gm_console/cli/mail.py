"""`mail`: one round of the mailbox, the clock and the outbox."""

import sys

import click
from msgspec.structs import replace
from sqlalchemy import select

from campaign.kernel.events import GM
from campaign.kernel.words import counted
from gm_console.cli.context import NUMBER, Context, with_context
from gm_console.cli.guidance import what_next
from gm_console.cli.output import complain, heading, next_step, say
from gm_console.desk.backups.carry_over_outbox import held_notices
from gm_console.desk.campaign.status import status
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.deadlines import local_time
from gm_console.desk.core.mailbox import has_mailbox
from gm_console.desk.core.open_game import CAMPAIGN, OpenGame, find_game, open_game
from gm_console.desk.core.outbox import troubles
from gm_console.desk.inbox import waiting
from gm_console.store.home import Home
from gm_console.store.schema import Game

_MOST_LINES = 12


@click.command()
@click.option("--take", type=NUMBER, metavar="N", help="First let a waiting mail count.")
@click.option("--dismiss", type=NUMBER, metavar="N", multiple=True, help="Take one off the list.")
@with_context
def mail(context: Context, take: int | None, dismiss: tuple[int, ...]) -> None:
    """Read the mailbox, do what is due, and send what waits.

    It does so for every game, unless --campaign names one.

    \b
    konrad mail
    konrad mail --take 12
    konrad mail --dismiss 13 --dismiss 14
    """
    from gm_console.clock.delivery import deliver
    from gm_console.clock.inbox import read_mailboxes
    from gm_console.clock.tick import tick

    home, gm = context.desk
    if take is not None:
        say(*waiting.take_waiting(home, gm, take))
    for number in dismiss:
        say(*waiting.dismiss(home, gm, number))
    games = _games(home, gm.game)
    only = games[0].slug if gm.game else ""
    before = {game.slug: waiting.inbox(home, Actor(GM, game.slug)) for game in games}
    failures = read_mailboxes(home, only, at_once=True)
    tick(home, only)
    sent = deliver(home, only, at_once=True)
    for game in games:
        if games[1:]:
            heading(f"{game.name} ({game.slug})")
        _report(home, game, before[game.slug])
    say(f"Sent: {counted(sent, 'message')}.")
    if unread := dict.fromkeys(str(failures[g.slug]) for g in games if g.slug in failures):
        complain([f"The day waits until the mailbox can be read. {why}" for why in unread])
        sys.exit(1)
    next_step(_what_next(home, games))


def read_first(context: Context, anyway: bool, kind: str = CAMPAIGN) -> int | None:
    """Before a step, if the game has a mailbox. Gives the step that the game was at before that,
    as a turn that comes by mail moves it."""
    home, gm = context.desk
    with home.reading() as session:
        row = find_game(session, gm.game, kind)
        root = OpenGame(home, session, gm, row).root
        if not has_mailbox(OpenGame(home, session, gm, root)):
            return None
    from gm_console.clock.inbox import read_before_a_step

    gm = replace(gm, game=root.slug)
    before = waiting.inbox(home, gm)
    read_before_a_step(home, gm, anyway)
    _show(waiting.inbox(home, gm), before)
    return row.head


def _show(inbox: waiting.Inbox, before: waiting.Inbox) -> None:
    known = {entry.number for entry in before.others}
    say(*(f"{e.player}: {e.outcome}" for e in reversed(inbox.others) if e.number not in known))
    if inbox.waiting:
        heading("Mail that waits for you")
    for entry in inbox.waiting:
        when = local_time(entry.received_at, inbox.time_zone)
        say(f"  {entry.number}. For {entry.player}, from {entry.sender}, {when}", colour="yellow")
        words = entry.words.splitlines()[:_MOST_LINES]
        say(f"     {entry.outcome}", *(f"     > {line}" for line in words if line))
    if any(entry.may_be_taken for entry in inbox.waiting):
        say("  `konrad mail --take N` lets one count as that player's.")
    if inbox.waiting:
        say("  `konrad mail --dismiss N` takes one off this list.", "")


def _games(home: Home, slug: str) -> list[Game]:
    with home.reading() as session:
        query = select(Game).filter_by(parent_id=None, archived_at=None).order_by(Game.id)
        every = [] if slug else list(session.scalars(query))
        return every or [find_game(session, slug, kind="")]


def _report(home: Home, game: Game, before: waiting.Inbox) -> None:
    gm = Actor(GM, game.slug)
    inbox = waiting.inbox(home, gm)
    if not inbox.has_mailbox:
        say("No mailbox is set, so none was read. `konrad connect ADDRESS` sets one.")
    elif not inbox.error and (inbox.waiting, inbox.others) == (before.waiting, before.others):
        say("No new mail.")
    _show(inbox, before)
    told = [f"Mail to {name} bounces: correct the address." for name in inbox.bounces]
    if held := held_notices(home, gm):
        told.append(f"Held since a restore: {counted(len(held), 'notice')}. See `konrad outbox`.")
    with open_game(home, gm, GM) as current:
        if current.row.paused_at:
            told.append(f"The clock is paused. {current.row.pause_reason}")
    say(*told, *troubles(home, gm), colour="yellow")


def _what_next(home: Home, games: list[Game]) -> str:
    if games[1:] or games[0].kind != CAMPAIGN:
        return "`konrad mail` again, when there has been time to answer."
    return what_next(status(home, Actor(GM, games[0].slug)))
