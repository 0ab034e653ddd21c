"""`idle`: who has gone longest without a battle, and who may be handed one."""

import click
import msgspec

from gm_console.cli.context import Context, changes_of, json_option, with_context
from gm_console.cli.output import heading, next_step, print_json, say, table
from gm_console.desk.campaign import volunteers
from gm_console.desk.campaign.status import status


@click.command()
@click.option("--willing", multiple=True, metavar="PLAYER", help="They take any battle unasked.")
@click.option("--ask", multiple=True, metavar="PLAYER", help="They must be asked first again.")
@click.option(
    "--approve",
    multiple=True,
    metavar="RESERVE=SIDE",
    help="That side's OAC may hand them battles. No side takes it back.",
)
@json_option
@with_context
def idle(
    context: Context,
    willing: tuple[str, ...],
    ask: tuple[str, ...],
    approve: tuple[str, ...],
    as_json: bool,
) -> None:
    """Show who has gone longest without a battle.

    \b
    konrad idle
    konrad idle --willing "Ann Sample"
    konrad idle --approve "Cy Sample=axis"
    """
    told = []
    for name in (*willing, *ask):
        told += volunteers.say_willing(*context.desk, name in willing, name)
    for name, approved_for in changes_of(approve).items():
        told += volunteers.approve_reserve(*context.desk, name, approved_for)
    players = volunteers.idle_list(*context.desk)
    if as_json:
        print_json({"players": msgspec.to_builtins(players)})
        return
    say(*told)
    for side in status(*context.desk).view.setting.sides.values():
        heading(side.name)
        rows = (
            (v.name, v.title, v.record, "willing" if v.willing else "ask first")
            for v in players
            if v.side == side.id
        )
        table(("Player", "Seat", "Last battle", "Another"), rows)
    next_step("`konrad battle SECTOR --hand DSU=PLAYER` hands one of them a battle.")
