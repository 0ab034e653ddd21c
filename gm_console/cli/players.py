"""Commands about who plays."""

from pathlib import Path

import click
from click.core import ParameterSource

from campaign.kernel.words import pick
from forms.roster import read_roster
from gm_console.cli.context import DAY, PATH, Context, read_file, with_context
from gm_console.cli.guidance import finish
from gm_console.desk.campaign import computer_seats, oac, seats
from gm_console.desk.campaign.status import status
from gm_console.desk.core.people import Details

_dsu_option = click.option("--dsu", metavar="ID", help="The division.")
_side_option = click.option("--side", metavar="ID", help="The side, for its OAC.")


@click.command()
@click.argument("player", required=False)
@_dsu_option
@_side_option
@click.option("--computer", is_flag=True, help="The computer takes it, or else the empty seats.")
@click.option("--email", default="", metavar="ADDRESS", help="Opponents see it; none removes it.")
@click.option("--handle", default="", metavar="NAME", help="The player's name on the ladder.")
@click.option("--time-zone", default="", metavar="ZONE", help="Such as Europe/Budapest.")
@click.option("--day", type=DAY, metavar="N", help="Backdate it: the first day that they played.")
@with_context
def seat(
    context: Context,
    *,
    player: str | None,
    computer: bool,
    dsu: str | None,
    side: str | None,
    day: int | None,
    email: str,
    handle: str,
    time_zone: str,
) -> None:
    """Seat or replace a commander or an OAC.

    \b
    konrad seat "Ann Sample" --dsu Wiking --email ann@example.org --handle ann45
    konrad seat "Bo Sample" --side axis
    konrad seat --computer --dsu Wiking
    konrad seat --computer --side soviet    all of that side's empty seats
    konrad seat --computer                  all empty seats
    """
    if computer == (player is not None) or None not in (dsu, side):
        raise click.UsageError("Name a player or give --computer, with --dsu ID or --side ID.")
    if player is None:
        wanted = "" if dsu is None and side is None else _seat(context, dsu, side)
        finish(context, *computer_seats.seat_computer(*context.desk, wanted))
        return
    if (dsu is None) == (side is None):
        raise click.UsageError("Give either --dsu ID or --side ID.")
    wanted = _seat(context, dsu, side)
    told = seats.seat(*context.desk, wanted, Details(player, handle, email, time_zone), day)
    source = click.get_current_context().get_parameter_source("email")
    if source is ParameterSource.COMMANDLINE and not email.strip():
        told = [*told, "An empty --email changes no address. `--email none` removes one."]
    finish(context, *told)


@click.command()
@click.argument("who", metavar="[SEAT|PLAYER]", required=False)
@_dsu_option
@_side_option
@click.option("--day", type=DAY, metavar="N", help="Backdate it: the first day not played.")
@click.option("--computer", is_flag=True, help="Take it, or else all seats, from the computer.")
@with_context
def unseat(
    context: Context,
    who: str | None,
    dsu: str | None,
    side: str | None,
    day: int | None,
    computer: bool,
) -> None:
    """Empty a seat. The player keeps the days that they finished.

    \b
    konrad unseat --dsu Wiking
    konrad unseat "Ann Sample" --day 3
    konrad unseat --computer --side soviet
    """
    if computer:
        finish(context, *computer_seats.unseat_computer(*context.desk, who or dsu or side or ""))
        return
    if (who, dsu, side) == (None, None, None) or None not in (dsu, side):
        raise click.UsageError("Name a seat or a player, or give --dsu ID or --side ID.")
    wanted = who if who and dsu is None and side is None else _seat(context, dsu, side)
    finish(context, *seats.unseat(*context.desk, wanted, day))


@click.command()
@click.argument("file", type=PATH)
@with_context
def roster(context: Context, file: Path) -> None:
    """Seat everyone from a table; the rest become reserves.

    The table is a CSV file or a workbook. It needs a Player column, and may have DSU, Side, Email,
    Handle and Time zone. For an OAC, put the side's id or OAC in the DSU column.

    \b
    konrad roster players.xlsx
    """
    name, content = read_file(file)
    finish(context, *seats.load_roster(*context.desk, read_roster(content, name)))


@click.command()
@click.argument("dsu")
@click.option("--cancel", is_flag=True, help="Take the dismissal back.")
@with_context
def dismiss(context: Context, dsu: str, cancel: bool) -> None:
    """Dismiss a commander for the OAC, from the close of the day.

    \b
    konrad dismiss Wiking
    """
    finish(context, seats.dismiss(*context.desk, dsu, not cancel))


@click.command()
@click.argument("side")
@click.argument("words")
@with_context
def phrase(context: Context, side: str, words: str) -> None:
    """Stir an OAC's phrase into the dice, before day 1.

    \b
    konrad phrase axis "snow on the Vértes"
    """
    finish(context, oac.give_phrase(*context.desk, side, words))


def _seat(context: Context, dsu: str | None, side: str | None) -> str:
    view = status(*context.desk).view
    if dsu is not None:
        return pick(dsu, view.dsus, "DSU")
    return pick(side or "", view.setting.sides, "side")
