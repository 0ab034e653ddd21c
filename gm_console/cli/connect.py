"""`connect` and `invite`: the guide's steps, by command."""

import sys
from pathlib import Path

import click

from campaign.kernel.events import GM
from campaign.kernel.words import counted
from forms.roster import Roster, read_roster
from gm_console.cli.context import PATH, Context, at_keyboard, changes_of, read_file, with_context
from gm_console.cli.output import next_step, say
from gm_console.desk.campaign import invitations
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.mail_account import PASSWORDS, account_of
from gm_console.desk.core.open_game import CAMPAIGN, find_game
from gm_console.desk.core.outbox import troubles
from gm_console.desk.core.settings import Settings


@click.command()
@click.argument("address")
@click.argument("servers", nargs=-1, metavar="[NAME=VALUE]...")
@click.option("--provider", default="", metavar="NAME", help="If the address does not show it.")
@with_context
def connect(context: Context, address: str, servers: tuple[str, ...], provider: str) -> None:
    """Connect a mailbox, and prove it by a mail to itself.

    It asks for the password, or reads it from standard input. Gmail needs an app password, and
    Outlook.com cannot be used. For a provider that Konrad does not know, name both servers.

    \b
    konrad connect my.campaign@gmail.com
    konrad connect gm@example.org --provider fastmail
    konrad connect gm@example.org smtp_host=smtp.example.org imap_host=imap.example.org
    """
    from gm_console.clock.round_trip import connect_mailbox

    typed = changes_of(servers)
    if others := typed.keys() - (account_of(Settings()).keys() - {"mail_from", *PASSWORDS}):
        raise click.UsageError(f"{min(others)} is not a setting of a mail server.")
    desk = context.desk
    if at_keyboard():
        password = click.prompt(f"The password for {address}", hide_input=True)
    else:
        password = sys.stdin.readline().rstrip("\r\n")
    saved, arrival = connect_mailbox(*desk, address, password, provider, typed)
    say(saved.text)
    if arrival.worked:
        say(arrival.text)
        next_step("`konrad invite ROSTER` seats the players and mails them.")
    else:
        say(arrival.text, colour="yellow")
        next_step("`konrad doctor` tests it again.")


@click.command()
@click.argument("roster", type=PATH, required=False)
@with_context
def invite(context: Context, roster: Path | None) -> None:
    """Mail every seated player who has had no mail yet.

    With a table of players, it first seats them as `konrad roster` does.

    \b
    konrad invite
    konrad invite players.xlsx
    """
    from gm_console.clock.delivery import deliver

    players = Roster([], [])
    if roster:
        name, content = read_file(roster)
        players = read_roster(content, name)
    say(*invitations.invite(*context.desk, players))
    home, gm = context.desk
    with home.reading() as session:
        slug = find_game(session, gm.game, CAMPAIGN).slug
    say(f"Sent: {counted(deliver(home, slug, at_once=True), 'message')}.")
    if unsent := troubles(home, Actor(GM, slug)):
        say(*unsent, colour="yellow")
        next_step("put right what is named, then `konrad invite` again.")
    else:
        next_step("when all have a seat, `konrad advance`.")
