"""Commands for the web console, its links and its clock."""

import sys
from collections.abc import Callable

import click
import msgspec

from campaign.kernel.events import GM
from gm_console.cli.context import Context, changes_of, json_option, with_context
from gm_console.cli.output import next_step, print_json, say, table
from gm_console.desk import clock_settings
from gm_console.desk.campaign.create import campaign_names
from gm_console.desk.core import links as desk
from gm_console.desk.core.actors import HOST, ORGANISER, Actor
from gm_console.desk.core.mail_account import PASSWORDS
from gm_console.desk.core.settings import Settings
from gm_console.desk.host import AT_THE_COMMAND_LINE, HomeLinks, home_links, hosted_games
from gm_console.desk.host import revoke as revoke_as_host

port_option = click.option(
    "--port", type=click.IntRange(0, 65535), default=desk.DEFAULT_PORT, show_default=True
)


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@port_option
@click.option("--url", metavar="URL", help="Where players reach it; kept for links and mail.")
@with_context
def serve(context: Context, host: str, port: int, url: str | None) -> None:
    """Run the web console and the clock, until Ctrl-C.

    \b
    konrad serve
    konrad serve --url https://konrad.example.org
    """
    home = context.open(create=True)
    desk.note_address(home, public=url)

    def show_links() -> None:
        if not sys.stdout.isatty():
            say("This may be a log, so it holds no link. `konrad links` prints them.")
            return
        for slug, name in campaign_names(home).items():
            say(f"{name}, for the GM: {desk.links(home, Actor(GM, slug)).gm}")
        _show_host_link(context)

    run_console(context, host, port, show_links)


def _show_host_link(context: Context) -> None:
    home = context.open()
    what = "All games, for you as host" if campaign_names(home) else "Make your first campaign here"
    say(f"{what}: {home_links(home, AT_THE_COMMAND_LINE).host}")


def run_console(context: Context, host: str, port: int, when_ready: Callable[[], None]) -> None:
    from gm_console.web.server import listening

    with listening(context.open(), host, port) as (address, run):
        say(f"Konrad is at {address}", bold=True)
        when_ready()
        next_step("open a link. Ctrl-C stops the console, and the clock with it.")
        run()


@click.command()
@click.option("--revoke", metavar="WHOSE", help="Kill a link and make a new one: a seat, gm, …")
@json_option
@with_context
def links(context: Context, revoke: str | None, as_json: bool) -> None:
    """Print everyone's private link.

    A link stays the same until it is revoked or its holder is replaced.

    \b
    konrad links
    konrad links --revoke Wiking
    konrad links --revoke host
    """
    home, whose = context.open(), (revoke or "").casefold()
    if whose in (HOST, ORGANISER):
        revoke_as_host(home, AT_THE_COMMAND_LINE, whose)
    elif revoke:
        desk.revoke(*context.desk, revoke)
    own = home_links(home, AT_THE_COMMAND_LINE)
    games = campaign_names(home) or hosted_games(home, AT_THE_COMMAND_LINE)
    if not context.gm.game and len(games) != 1 and whose in ("", HOST, ORGANISER):
        _show_home_links(own, bool(games), as_json)
        return
    found = desk.links(*context.desk)
    if as_json:
        print_json(msgspec.to_builtins(found) | own._asdict())
        return
    roles = {"Host": own.host, "GM": found.gm, "Organiser": own.organiser, "Public": found.public}
    reserves = {f"{name} (reserve)": url for name, url in found.reserves.items()}
    every = [*roles.items(), ("Sign-up", found.sign_up), *found.seats.items(), *reserves.items()]
    say(*(f"{whose:24} {url}" for whose, url in every if url))
    next_step("send each person their own link alone, and keep `konrad serve` running.")


def _show_home_links(own: HomeLinks, has_games: bool, as_json: bool) -> None:
    if as_json:
        print_json(own._asdict())
    elif has_games:
        say(f"{'Host':24} {own.host}", f"{'Organiser':24} {own.organiser}")
        next_step("`konrad --campaign ID links` gives those of one of `konrad games`.")
    else:
        say(f"Make your first campaign here: {own.host}")


@click.command()
@click.argument("changes", nargs=-1, metavar="[NAME=VALUE]...")
@with_context
def settings(context: Context, changes: tuple[str, ...]) -> None:
    """Show or change the clock, mail and webhook settings.

    \b
    konrad settings time_zone=Europe/Budapest order_days=3 go_on_at_deadline=yes
    konrad settings smtp_host=smtp.example.org mail_from=gm@example.org
    konrad settings imap_host=imap.example.org imap_user=gm imap_password=...
    konrad settings webhook_axis=https://discord.com/api/webhooks/...
    """
    if changes:
        say(*clock_settings.change_options(*context.desk, changes_of(changes)))
    show_settings(clock_settings.options(*context.desk))
    next_step("the clock runs, and notices go out, while `konrad serve` does.")


def show_settings(options: Settings) -> None:
    shown = msgspec.structs.asdict(options)
    del shown["computer_seats"], shown["computer_level"]
    shown |= {name: shown[name] and "(set)" for name in PASSWORDS}
    shown |= {clock_settings.WEBHOOK + side: "(set)" for side in shown.pop("webhooks")}
    table(("Setting", "Value"), shown.items())


@click.command()
@click.argument("when", metavar="WHEN|pause|resume")
@click.option("--battle", default="", metavar="SECTOR", help="That battle's, not the orders'.")
@click.option("--why", default="", metavar="TEXT", help="With pause: the reason, for all to read.")
@with_context
def deadline(context: Context, when: str, battle: str, why: str) -> None:
    """Set, extend or clear a deadline; pause or resume the clock.

    \b
    konrad deadline "2027-01-08 20:00"
    konrad deadline +24 --battle C2
    konrad deadline none
    konrad deadline pause --why "I am away until Monday"
    """
    if why and when != "pause":
        raise click.UsageError("--why goes with pause.")
    if when == "pause":
        say(*clock_settings.pause(*context.desk, why))
    elif when == "resume":
        say(*clock_settings.resume(*context.desk))
    else:
        say(*clock_settings.set_deadline(*context.desk, battle, when))
    next_step("the clock runs while `konrad serve` does.")
