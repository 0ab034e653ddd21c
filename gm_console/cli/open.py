"""`open`: the console in the GM's own browser."""

import sys
import threading
import webbrowser
from contextlib import ExitStack

import click

from campaign.kernel.events import GM
from campaign.phases import MUSTER
from gm_console.cli.context import Context, with_context
from gm_console.cli.output import next_step, say
from gm_console.desk.campaign.create import campaign_names
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.links import DEFAULT_PORT, gm_token, url
from gm_console.desk.core.open_game import open_game
from gm_console.desk.host import AT_THE_COMMAND_LINE, home_links
from gm_console.store.home import SERVED_ADDRESS, Home, fact

_THIS_COMPUTER = "127.0.0.1"


@click.command("open")
@click.option(
    "--port", type=click.IntRange(0, 65535), help=f"Default: {DEFAULT_PORT}, or else a free one."
)
@with_context
def open_console(context: Context, port: int | None) -> None:
    """Start the console, and open it in your browser.

    The first time, a guide takes you from choosing a campaign to inviting its players. If the
    console is running already, this only opens the browser.

    \b
    konrad open
    konrad --campaign spring open
    """
    from gm_console.clock.doctor import FINE, place_finding
    from gm_console.web.server import CannotListen, is_running, listening

    home = context.open(create=True)
    say(f"Your campaigns are kept in {home.folder.resolve()}")
    if (place := place_finding(home.folder)).verdict != FINE:
        say(place.text, colour="yellow")
    path = _first_page(home, context.gm.game)
    if is_running(home):
        say("Konrad is running already.")
        _show(_own_address(home) + path)
        next_step("go on in your browser.")
        return
    with ExitStack() as stack:
        try:
            wanted = DEFAULT_PORT if port is None else port
            _, run = stack.enter_context(listening(home, _THIS_COMPUTER, wanted, own_browser=True))
        except CannotListen:
            if port is not None:
                raise
            _, run = stack.enter_context(listening(home, _THIS_COMPUTER, 0, own_browser=True))
        say(f"Konrad is at {_own_address(home)}", bold=True)
        if sys.stdout.isatty():
            say(f"All games, for you as host: {home_links(home, AT_THE_COMMAND_LINE).host}")
        next_step("go on in your browser. Leave this window open: closing it stops Konrad.")
        # Some browsers are waited for until they close.
        threading.Thread(target=_show, args=[_own_address(home) + path], daemon=True).start()
        run()


def _first_page(home: Home, slug: str) -> str:
    """The guide until a campaign has players, and after that the game, or the list of them."""
    from gm_console.web.access import GUIDE

    games = campaign_names(home)
    if slug or len(games) == 1:
        gm = Actor(GM, slug or next(iter(games)))
        with open_game(home, gm, GM) as game:
            is_new = game.moment[1] == MUSTER and not game.holders
        token = gm_token(home, gm)
    else:
        is_new, token = not games, home_links(home, AT_THE_COMMAND_LINE).host.rpartition("/")[2]
    return url("", token) + f"?{GUIDE}" * is_new


def _own_address(home: Home) -> str:
    with home.reading() as session:
        return fact(session, SERVED_ADDRESS)


def _show(link: str) -> None:
    if sys.stdout.isatty():
        say(f"If no browser opens, paste this into one: {link}")
    if not webbrowser.open(link) and not sys.stdout.isatty():
        say("No browser could be opened. `konrad links` prints your link.")
