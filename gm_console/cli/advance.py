"""`advance` and `result`: moving the day on."""

import re
from pathlib import Path

import click

from campaign.kernel.refusal import Fault, raise_any
from campaign.kernel.words import fold, listing, suggestion
from campaign.seats import seats_to_fill
from campaign.units import ARMS, Strength
from campaign.view import ROUTINE
from gm_console.cli.battle import how_battles_stand
from gm_console.cli.context import (
    DAY,
    PATH,
    Context,
    ending_of,
    expect_option,
    read_file,
    with_context,
    write_file,
)
from gm_console.cli.guidance import finish
from gm_console.cli.output import heading, next_step, say, tell_events
from gm_console.desk.campaign import advance as campaign_advance
from gm_console.desk.campaign import reports, results
from gm_console.desk.campaign.status import status
from gm_console.desk.core.submissions import UploadedFile

_LOSS = re.compile(r"\s*(.+)\.\s*(\w+)\s*=\s*(-?\d{1,9})\s*")


@click.command()
@click.option("--force", is_flag=True, help="Go on without missing orders or results.")
@click.option("--roll", "rolls", multiple=True, metavar='"LABEL=N"', help="A roll made by hand.")
@click.option("--dry-run", is_flag=True, help="Show what would happen; store nothing.")
@expect_option
@with_context
def advance(
    context: Context, force: bool, rolls: tuple[str, ...], dry_run: bool, expect: int | None
) -> None:
    """Go on to the next step that waits for people.

    With --force, a commander with no orders gets standing orders, and a battle with no result is
    a draw that nobody played out.

    \b
    konrad advance
    konrad advance --force
    konrad advance --roll "weather=8" --roll "initiative axis C2=7"
    """
    by_hand = campaign_advance.hand_rolls(rolls)
    if force and not dry_run and context.gm.agreed is not None:
        now = status(*context.desk)
        click.confirm(f"Force day {now.view.day} on from “{now.view.phase}”?", abort=True)
        expect = now.step if expect is None else expect
    step = campaign_advance.preview if dry_run else campaign_advance.advance
    turn = step(*context.desk, force=force, rolls=by_hand, expect=expect)
    show_turn(context, turn)
    if dry_run:
        next_step("nothing was stored; leave out --dry-run to take this step.")
    else:
        is_fighting = any(not battle.settled for battle in turn.view.battles.values())
        finish(context, *(how_battles_stand(context, quiet=True) if is_fighting else ()))


def show_turn(context: Context, turn: campaign_advance.StepResult) -> None:
    view, computer_seats = turn.view, status(*context.desk).computer_seats
    tell_events(view.events, ROUTINE)
    if turn.notes:
        heading("For the GM")
        say(*(f"  {note}" for note in turn.notes), colour="yellow")
    heading(f"Now: day {view.day}, {view.phase}")
    if not view.ending and (empty := [s for s in seats_to_fill(view) if s not in computer_seats]):
        say(f"  Seats that want a player: {listing(empty)}.")


@click.command()
@click.argument("sector")
@click.argument("outcome", nargs=-1, metavar='"RESULT"')
@click.option("--loss", "losses", multiple=True, metavar="UNIT.ARM=N", help="SPs that a unit lost.")
@click.option("--unplayed", is_flag=True, help="Nobody played it out, so it pays no points.")
@click.option("--forfeit", default="", metavar="SIDE", help="The side that gave the battle up.")
@click.option(
    "--stand-in", "stand_ins", multiple=True, metavar="DSU=PLAYER", help="Who played it instead."
)
@click.option("--day", type=DAY, metavar="N", help="Correct a settled battle of this day.")
@click.option("--why", default="", metavar="TEXT", help="The reason, which both sides will read.")
@with_context
def result(
    context: Context,
    sector: str,
    outcome: tuple[str, ...],
    losses: tuple[str, ...],
    unplayed: bool,
    forfeit: str,
    stand_ins: tuple[str, ...],
    day: int | None,
    why: str,
) -> None:
    """Enter or correct a battle's result.

    The result is from the attacker's side: major victory, minor victory, draw, minor loss or major
    loss. Entering it again replaces it, losses and all. Correcting a settled battle changes only
    what you give: a unit's losses stay unless you name it.

    \b
    konrad result C2 "minor victory" --loss Germania.infantry=12 --loss Pz5.armour=4
    konrad result C2 --forfeit soviet
    konrad result C2 draw --stand-in "Wiking=Cy Sample"
    konrad result C2 "major victory" --day 3 --why "The points were added up wrongly."
    """
    verdict = results.Verdict(
        " ".join(outcome),
        _losses(losses),
        not unplayed,
        forfeit,
        {dsu.strip(): name.strip() for dsu, _, name in (s.rpartition("=") for s in stand_ins)},
        why,
    )
    view = status(*context.desk).view
    today = view.battles.get(sector.upper())
    if day is None or (day == view.day and today and not today.settled):
        finish(context, *results.enter_result(*context.desk, sector, verdict))
    else:
        finish(context, *results.correct_result(*context.desk, day, sector, verdict))


@click.command()
@click.argument("things", nargs=-1, required=True, metavar="SECTOR|FILE...")
@click.option(
    "-o", "--output", type=PATH, help="Write the sector's blank sheet to this .xlsx file."
)
@click.option("--side", default="", metavar="ID", help="With -o: only this side's part.")
@with_context
def sheet(context: Context, things: tuple[str, ...], output: Path | None, side: str) -> None:
    """Write a battle's result sheet, or take filled ones in.

    Take in the GM's whole sheet, or both sides' sheets of one battle together.

    \b
    konrad sheet C2 --side axis -o c2-axis.xlsx
    konrad sheet c2-axis.xlsx c2-soviet.xlsx
    """
    if output is None:
        forms = [UploadedFile(*read_file(Path(thing))) for thing in things]
        finish(context, *results.enter_sheet(*context.desk, forms))
        return
    if len(things) > 1:
        raise click.UsageError("-o writes the sheet of one sector.")
    ending_of(output, ("xlsx",))
    write_file(output, reports.result_sheet(*context.desk, things[0], side))
    say(f"Wrote {output}.")
    next_step("when it comes back filled in, `konrad sheet FILE`.")


def _losses(typed: tuple[str, ...]) -> dict[str, Strength]:
    by_unit: dict[str, dict[str, int]] = {}
    names: dict[str, str] = {}
    faults = []
    for loss in typed:
        found = _LOSS.fullmatch(loss)
        arm = fold(found[2]).replace("armor", "armour") if found else ""
        if not found:
            faults.append(
                Fault("This is not a loss", "", loss, "Write it like REGIMENT.infantry=12")
            )
        elif arm not in ARMS:
            faults.append(
                Fault(f"There is no arm “{found[2]}”", "K1.4", loss, suggestion(arm, ARMS))
            )
        elif arm in (arms := by_unit.setdefault(names.setdefault(fold(found[1]), found[1]), {})):
            faults.append(Fault("This loss is given twice", "K7.2", loss, "Give one total"))
        else:
            arms[arm] = int(found[3])
    raise_any(faults)
    return {unit.strip(): Strength(**arms) for unit, arms in by_unit.items()}
