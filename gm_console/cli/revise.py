"""`revise`: changing a campaign that is running."""

from pathlib import Path

import click

from forms.design.usual_revisions import Reinforcement, UsualEdits, parse_regiment
from gm_console.cli.context import DAY, PATH, Context, expect_option, read_file, with_context
from gm_console.cli.guidance import finish
from gm_console.cli.output import heading, next_step, say
from gm_console.desk.campaign.revise import Changes, revise_as_usual, revise_from_file
from gm_console.desk.core.submissions import UploadedFile


def _pairs(_: click.Context, option: click.Parameter, typed: tuple[str, ...]) -> object:
    if any("=" not in each for each in typed):
        raise click.BadParameter(f"Write it as {option.metavar}.")
    return tuple(each.partition("=")[::2] for each in typed)


@click.command()
@click.argument("file", type=PATH, required=False)
@click.option("--why", default="", metavar="TEXT", help="Told to those it affects.")
@click.option("--check", is_flag=True, help="Only show what would change.")
@click.option("--platoons", type=PATH, metavar="TABLE", help="With FILE: platoons to lay over it.")
@click.option("--add-days", type=DAY, metavar="N", help="Make the last day so much later.")
@click.option(
    "--objective", multiple=True, callback=_pairs, metavar="SECTOR=POINTS", help="0 takes it away."
)
@click.option(
    "--transfer", multiple=True, callback=_pairs, metavar="REGIMENT=DSU", help="Move a regiment."
)
@click.option(
    "--reinforce", default="", metavar="DSU", help="A new DSU, or one to add regiments to."
)
@click.option("--regiment", multiple=True, metavar="'ID: KEY=VALUE, ...'", help="One that is new.")
@click.option("--sector", default="", help="Where the new DSU arrives.")
@click.option("--arrives", type=DAY, metavar="DAY", help="When it arrives. Default: at once.")
@click.option("--side", default="", help="Its side. Default: the sector's owner.")
@click.option("--name", default="", help="Its full name.")
@expect_option
@with_context
def revise(
    context: Context,
    *,
    file: Path | None,
    why: str,
    check: bool,
    platoons: Path | None,
    add_days: int | None,
    objective: tuple[tuple[str, str], ...],
    transfer: tuple[tuple[str, str], ...],
    reinforce: str,
    regiment: tuple[str, ...],
    sector: str,
    arrives: int | None,
    side: str,
    name: str,
    expect: int | None,
) -> None:
    """Change the running campaign: its forces, map, rules or last day.

    FILE is the campaign's export, after you have edited it. Only your edits are applied, as one
    ruling that can be undone. The usual revisions need no file.

    A new regiment takes like (another regiment, whose full strength and platoons it gets), type,
    infantry, armour, guns, transport, establishment, morale, remo and name.

    \b
    konrad export -o today.xlsx
    konrad revise today.xlsx --check
    konrad revise today.xlsx --why "The second wave is released."
    konrad revise --add-days 1 --objective C2=3 --why "Agreed by both OACs."
    konrad revise --transfer Germania=Totenkopf --why "The OAC asked for it."
    konrad revise --reinforce Brig --sector A1 --arrives 4 --why "For balance."
        --regiment "Pz9: like=Pz5" --regiment "Gren9: type=foot, infantry=90"
    """
    if bool(reinforce) != bool(regiment) or (not reinforce and (sector or arrives or side or name)):
        raise click.UsageError("A reinforcement needs --reinforce DSU and a --regiment or more.")
    if bool(file) == bool(add_days or objective or transfer or reinforce):
        raise click.UsageError(
            "Give a FILE, or --add-days, --objective, --transfer or --reinforce."
        )
    if platoons and not file:
        raise click.UsageError("--platoons needs a FILE: export your campaign first.")
    if not (why or check):
        raise click.UsageError("Say why with --why TEXT, or only look with --check.")
    if file:
        edited, table = (
            UploadedFile(*read_file(file)),
            platoons and UploadedFile(*read_file(platoons)),
        )
        changes = revise_from_file(
            *context.desk, edited, why, platoons=table or None, check=check, expect=expect
        )
    else:
        regiments = tuple(map(parse_regiment, regiment))
        new = (
            Reinforcement(reinforce, regiments, name, side, sector, arrives) if reinforce else None
        )
        edits = UsualEdits(new, transfer, objective, add_days or 0)
        changes = revise_as_usual(*context.desk, edits, why, check=check, expect=expect)
    _show(changes, check)
    if check and changes.told:
        next_step("the same command with --why TEXT and without --check makes these changes.")
    else:
        finish(context)


def _show(changes: Changes, check: bool) -> None:
    done = "Nothing has been done yet." if check else "Revised. `konrad undo` takes it all back."
    say(done if changes.told else "That changes nothing, so nothing was done.", bold=True)
    for whom, lines in changes.told.items():
        heading(whom)
        say(*(f"  {line}" for line in lines))
    if changes.notes:
        heading("For the GM")
        say(*(f"  {note}" for note in changes.notes), colour="yellow")
