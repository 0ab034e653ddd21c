"""Commands that put things right, and the log."""

from pathlib import Path

import click
import msgspec

from campaign.amendments import Change
from gm_console.cli.advance import show_turn
from gm_console.cli.context import (
    DAY,
    NUMBER,
    PATH,
    Context,
    expect_option,
    json_option,
    with_context,
    write_file,
)
from gm_console.cli.guidance import finish
from gm_console.cli.output import next_step, print_json, table, tell_events
from gm_console.desk.campaign import left_to_amend, rulings
from gm_console.desk.campaign import undo as campaign_undo
from gm_console.desk.campaign.reports import file_name
from gm_console.desk.core.submissions import ACCEPTED, counting
from gm_console.desk.views import log as desk_log

_why_option = click.option("--why", required=True, metavar="TEXT", help="Told to those it affects.")


@click.command()
@click.argument("changes", nargs=-1, required=True, metavar="NAME.FIELD=VALUE...")
@_why_option
@expect_option
@with_context
def amend(context: Context, changes: tuple[str, ...], why: str, expect: int | None) -> None:
    """Correct any unit or sector.

    \b
    A regiment     infantry, armour, guns, transport (90, +5, or 90/120 with its full
                   strength), fatigue, morale, remo, dug_in, shattered, type
    Its platoons   a platoon's id, or a kind of equipment (see `konrad forces`)
    A DSU          sector (or waiting, or eliminated), arrives, dormant, fortified
    An attachment  infantry, armour, guns, transport, and its platoons
    A sector       owner
    A side         air (today's allotment)

    \b
    konrad amend Germania.infantry=90 --why "A loss was counted twice."
    konrad amend Pz5.1a=4 Pz5.StuG=-1 --why "Read from the saved game."
    konrad amend Wiking.sector=C2 C2.owner=axis --why "Ruling on the bridge."
    """
    show_turn(
        context, rulings.amend(*context.desk, [Change.parse(c) for c in changes], why, expect)
    )
    finish(context)


@click.command()
@click.argument("numbers", nargs=-1, required=True, metavar="NUMBER...")
@with_context
def amended(context: Context, numbers: tuple[str, ...]) -> None:
    """Tick off what a corrected battle left to amend.

    `konrad status` lists the items with their numbers. One that you amend goes by itself, so this
    is for those that need no change.

    \b
    konrad amended 7.3 7.4
    """
    finish(context, *left_to_amend.tick_off(*context.desk, numbers))


@click.command()
@click.option("--to", type=NUMBER, metavar="STEP", help="Go to just after this step of the log.")
@click.option("--spare-dice", is_flag=True, help="Give reopened days their spare dice.")
@_why_option
@expect_option
@with_context
def undo(context: Context, to: int | None, spare_dice: bool, why: str, expect: int | None) -> None:
    """Go back a step. Orders and results are kept, and checked again.

    An undo is itself a step, so nothing is lost: --to can also name a step that was undone.

    \b
    konrad undo --why "Wiking's orders came in time."
    konrad undo --to 7 --spare-dice --why "Day 3 is played again."
    """
    show_turn(
        context, campaign_undo.undo(*context.desk, why, to=to, expect=expect, spare_dice=spare_dice)
    )
    finish(context)


@click.command()
@click.option("--winner", metavar="SIDE|draw", help="Default: by objective points.")
@_why_option
@expect_option
@with_context
def end(context: Context, winner: str | None, why: str, expect: int | None) -> None:
    """End the campaign early, or name another winner.

    \b
    konrad end --why "Both OACs agree to stop."
    konrad end --winner soviet --why "The Axis side resigned."
    """
    show_turn(context, rulings.end(*context.desk, winner, why, expect))
    finish(context)


@click.command()
@click.option("--step", type=NUMBER, metavar="N", help="Show all that happened in this step.")
@click.option("--day", type=DAY, metavar="N", help="Show all that was handed in for this day.")
@click.option("-o", "--output", type=PATH, metavar="DIR", help="With --day: save the originals.")
@json_option
@with_context
def log(
    context: Context, step: int | None, day: int | None, output: Path | None, as_json: bool
) -> None:
    """Show the steps and the changes of seats and deadlines.

    \b
    konrad log
    konrad log --step 4
    konrad log --day 2 -o originals
    """
    if output and day is None:
        raise click.UsageError("-o goes with --day.")
    if step is not None:
        events = desk_log.step_events(*context.desk, step)
        print_json(msgspec.to_builtins(events)) if as_json else tell_events(events)
    elif day is not None:
        _print_rows(_handed_in(context, day, output), as_json)
    elif as_json:
        steps, changes = desk_log.log(*context.desk), desk_log.changes(*context.desk)
        print_json(msgspec.to_builtins({"steps": steps, "changes": changes}))
    else:
        rows = map(_log_row, desk_log.whole_log(*context.desk))
        table(("Step", "UTC", "By", "Kind", "What", "Why"), rows)
    if not as_json:
        next_step("`konrad log --step N` shows a step in full.")


def _log_row(line: desk_log.LogLine | desk_log.LogChange) -> tuple[object, ...]:
    at = f"{line.at:%Y-%m-%d %H:%M}"
    if isinstance(line, desk_log.LogChange):
        return "", at, line.by, line.kind, line.summary, ""
    return line.step, at, line.by, line.kind + " (undone)" * line.undone, line.summary, line.why


def _handed_in(context: Context, day: int, output: Path | None) -> list[dict[str, object]]:
    revisions = desk_log.handed_in(*context.desk, day)
    counts = {
        r.id for kind in {r.kind for r in revisions} for r in counting(revisions, kind).values()
    }
    for upload_id in {r.upload_id for r in revisions if r.upload_id} if output else ():
        name, content = desk_log.original(*context.desk, upload_id)
        stem, ending = Path(name).stem, file_name(Path(name).suffix) or "txt"
        write_file(Path(output or "") / f"{file_name(upload_id, stem)}.{ending}", content)
    return [
        {
            "at": f"{r.at:%Y-%m-%d %H:%M}",
            "sender": r.sender,
            "kind": r.kind,
            "subject": r.subject,
            "revision": r.number,
            "status": "replaced" if r.status == ACCEPTED and r.id not in counts else r.status,
            "faults": r.faults,
        }
        for r in revisions
    ]


def _print_rows(rows: list[dict[str, object]], as_json: bool) -> None:
    if as_json:
        print_json(rows)
    else:
        headings = ("UTC", "From", "Kind", "For", "Revision", "Status", "Faults")
        table(headings, (list(row.values()) for row in rows))
