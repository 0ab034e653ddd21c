"""`result`, `sheet` and `returns`: how a battle ended, and what it cost."""

import re
from pathlib import Path

import click

from campaign.kernel.refusal import Fault, raise_any
from campaign.kernel.words import fold, listing
from campaign.losses import Figure
from gm_console.cli.context import (
    DAY,
    PATH,
    Context,
    ending_of,
    files_named,
    read_file,
    with_context,
    write_file,
)
from gm_console.cli.guidance import finish
from gm_console.cli.output import next_step, say
from gm_console.desk.campaign import battle_files, late_submissions, reports, results
from gm_console.desk.campaign.send_return import send_return_form
from gm_console.desk.campaign.status import status
from gm_console.desk.campaign.verdict import AS_RETURNED, NOTHING, Verdict
from gm_console.desk.core.submissions import UploadedFile
from gm_console.desk.views.battle_page import battlefield
from gm_console.desk.views.returns import ShownReturn

_FIGURE = re.compile(r"\s*(.+)\.([^.]+)=\s*(-?\d{1,9})\s*")


@click.command()
@click.argument("sector")
@click.argument("outcome", nargs=-1, metavar='"RESULT"')
@click.option(
    "--loss",
    "losses",
    multiple=True,
    metavar="UNIT.WHAT=N",
    help="SPs that a unit lost, of an arm, a kind of equipment or a platoon.",
)
@click.option("--left", multiple=True, metavar="UNIT.WHAT=N", help="Or the SPs that it has left.")
@click.option(
    "--returns",
    "as_returned",
    is_flag=True,
    help="Take the other losses from the returns, and estimate those that are missing.",
)
@click.option("--unplayed", is_flag=True, help="Nobody played it out, so it pays no points.")
@click.option("--forfeit", default="", metavar="SIDE", help="The side that gave the battle up.")
@click.option(
    "--stand-in", "stand_ins", multiple=True, metavar="DSU=PLAYER", help="Who played it instead."
)
@click.option("--withdraw", is_flag=True, help="Take back a result that was entered by mistake.")
@click.option("--day", type=DAY, metavar="N", help="Correct a settled battle of this day.")
@click.option("--why", default="", metavar="TEXT", help="The reason, which both sides will read.")
@with_context
def result(
    context: Context,
    sector: str,
    outcome: tuple[str, ...],
    losses: tuple[str, ...],
    left: tuple[str, ...],
    as_returned: bool,
    unplayed: bool,
    forfeit: str,
    stand_ins: tuple[str, ...],
    withdraw: bool,
    day: int | None,
    why: str,
) -> None:
    """Enter, correct or withdraw a battle's result.

    The result is from the attacker's side: major victory, minor victory, draw, minor loss or major
    loss. Entering it again replaces it, losses and all. Correcting a settled battle changes only
    what you give: a unit's losses stay unless you name it.

    \b
    konrad result C2 "minor victory" --loss Germania.infantry=12 --loss Pz5.Panther=4
    konrad result C2 draw --returns --why "The bridge was not held."
    konrad result C2 --forfeit soviet
    konrad result C2 draw --stand-in "Wiking=Cy Sample"
    konrad result C2 --withdraw
    konrad result C2 "major victory" --day 3 --why "The points were added up wrongly."
    """
    verdict = Verdict(
        " ".join(outcome),
        (*_figures(losses, left=False), *_figures(left, left=True)),
        not unplayed,
        forfeit,
        {dsu.strip(): name.strip() for dsu, _, name in (s.rpartition("=") for s in stand_ins)},
        why,
        others=AS_RETURNED if as_returned else NOTHING,
    )
    if withdraw:
        if verdict != Verdict(why=why):
            raise click.UsageError("--withdraw takes no result, losses or stand-ins.")
        finish(context, *results.withdraw_result(*context.desk, sector, why, day))
        return
    view = status(*context.desk).view
    today = day == view.day and view.battles.get(view.setting.board.named(sector))
    if day is None or (today and not today.settled):
        finish(context, *results.enter_result(*context.desk, sector, verdict))
    else:
        finish(context, *results.correct_result(*context.desk, day, sector, verdict))


@click.command()
@click.argument("things", nargs=-1, required=True, metavar="SECTOR|FILE...")
@click.option(
    "-o", "--output", type=PATH, help="Write the sector's blank sheet to this .xlsx file."
)
@click.option("--side", default="", metavar="ID", help="With -o: only this side's or DSU's part.")
@with_context
def sheet(context: Context, things: tuple[str, ...], output: Path | None, side: str) -> None:
    """Write a battle's result sheet, or enter filled ones as your ruling.

    Take in the GM's whole sheet, or all the sheets of one battle together. To take them one by
    one as the commanders' own, use `konrad returns`.

    \b
    konrad sheet C2 --side axis -o c2-axis.xlsx
    konrad sheet c2-axis.xlsx c2-soviet.xlsx
    """
    if output is None:
        forms = [UploadedFile(*read_file(file)) for file in files_named(things)]
        finish(context, *results.enter_sheet(*context.desk, forms))
        return
    if len(things) > 1:
        raise click.UsageError("-o writes the sheet of one sector.")
    ending_of(output, ("xlsx",))
    write_file(output, reports.result_sheet(*context.desk, things[0], side))
    say(f"Wrote {output}.")
    next_step(f"when it comes back filled in, `konrad returns {things[0]} FILE`.")


@click.command()
@click.argument("sector")
@click.argument("form", type=PATH, required=False, metavar="[FILE|-]")
@click.option("--for", "dsu", default="", metavar="DSU", help="Whose it is, if it does not say.")
@click.option(
    "--attach", "files", type=PATH, multiple=True, help="The end screen or saved game with it."
)
@click.option("--accept", default="", metavar="DSU", help="Accept this DSU's late return.")
@click.option("--discard", default="", metavar="DSU", help="Discard this DSU's late return.")
@click.option("--day", type=DAY, metavar="N", help="For a battle of an earlier day.")
@with_context
def returns(
    context: Context,
    sector: str,
    form: Path | None,
    dsu: str,
    files: tuple[Path, ...],
    accept: str,
    discard: str,
    day: int | None,
) -> None:
    """Show a battle's returns, or take one in for its commander.

    A return is a result sheet, a saved mail, or lines such as "Pz5 lost 7 Panther". The battle is
    entered once all are in and agree. After that, one corrects its DSU's losses.

    \b
    konrad returns C2
    konrad returns C2 wiking.xlsx --attach end-screen.png
    konrad returns C2 --day 3 --accept Guards
    """
    view = status(*context.desk).view
    sector, day = view.setting.board.named(sector), day or view.day
    if sum(map(bool, (form, accept, discard))) > 1 or ((files or dsu) and not form):
        raise click.UsageError(
            "Give a FILE, with any --for and --attach; or --accept or --discard."
        )
    if form:
        attached = [UploadedFile(*read_file(f, battle_files.MOST_FILE_BYTES)) for f in files]
        sent = UploadedFile(*read_file(form))
        told = send_return_form(*context.desk, day, sector, sent, attached, dsu)
    elif accept or discard:
        whose = accept or discard
        told = late_submissions.answer_return(*context.desk, day, sector, whose, bool(accept))
    else:
        told = how_returns_stand(context, day, sector) or ["There is no return."]
    finish(context, *told)


def how_returns_stand(context: Context, day: int, sector: str) -> list[str]:
    found = battlefield(*context.desk, day, sector).returns
    lines = [*map(_return_line, found.sent), *found.checks]
    if found.missing:
        lines.append(f"Missing: {listing(found.missing)}.")
    if found.estimated:
        lines.append(f"Estimated for want of a return: {listing(found.estimated)}.")
    return lines


def _return_line(sent: ShownReturn) -> str:
    enemy = "" if sent.enemy_lost is None else f" The enemy lost {sent.enemy_lost} SPs."
    fate = f" It does not count: {sent.doubt}." if sent.doubt else ""
    fate = f" It came late: --accept {sent.dsu}, or --discard." if sent.late else fate
    return (
        f"{sent.dsu}, from {sent.sender}: a {sent.outcome} for the attacker. "
        f"{'; '.join(sent.losses) or 'No losses'}.{enemy}{fate}"
    )


def _figures(typed: tuple[str, ...], left: bool) -> list[Figure]:
    figures: dict[tuple[str, str], Figure] = {}
    faults = []
    for text in typed:
        if not (found := _FIGURE.fullmatch(text)):
            fix = "Write it like REGIMENT.infantry=12"
            faults.append(Fault("This is not a loss", "", text, fix))
        elif (key := (fold(found[1]), fold(found[2]))) in figures:
            faults.append(Fault("This loss is given twice", "K7.2", text, "Give one total"))
        else:
            figures[key] = Figure(found[1].strip(), found[2].strip(), int(found[3]), left, text)
    raise_any(faults)
    return list(figures.values())
