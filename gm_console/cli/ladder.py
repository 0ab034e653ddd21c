"""Showing and exporting a ladder: a campaign's, the home's or a tournament's."""

import os
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any, TypeVar

import click
import msgspec

from campaign.kernel.words import counted
from campaign.standings import Ladder
from gm_console.cli.context import NUMBER, PATH, Context, ending_of, json_option, with_context
from gm_console.cli.output import next_step, print_json, say, table
from gm_console.desk.tournament import exports, names
from gm_console.store.files import whole_file
from reports.ladder import ENDINGS, ladder_data, ladder_file

Shown = TypeVar("Shown", bound=Callable[..., None])

_KINDS = "Export: .csv, .xlsx, .pdf or .json."
_OPTIONS = (
    click.option("-o", "--output", "outputs", type=PATH, multiple=True, help=_KINDS),
    click.option("--unpaid", is_flag=True, help="Only lines that no export has paid."),
    click.option("--since", type=NUMBER, metavar="N", help="Only lines newer than export N."),
    click.option("--look", is_flag=True, help="Write a file that has no number and pays nothing."),
    click.option("--exports", "listed", is_flag=True, help="List the exports, and who made each."),
    click.option("--withdraw", type=NUMBER, metavar="N", help="Export N was never paid."),
)


def export_options(command: Shown) -> Shown:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


@click.command()
@export_options
@json_option
@with_context
def ladder(context: Context, /, **asked: Any) -> None:
    """Show ladder points, or export them for the organiser.

    An export gets a number, holds closed days only, and marks its lines as paid. With --unpaid
    nothing is paid twice: corrections come as negative lines. Several -o make one export.

    \b
    konrad ladder
    konrad ladder --unpaid -o ladder.xlsx -o ladder.pdf
    konrad ladder --look -o look.pdf
    konrad ladder -o new-points.csv --since 1
    """
    give_ladder(context, None, **asked)


def give_ladder(
    context: Context,
    tournament: str | None,
    *,
    outputs: tuple[Path, ...],
    unpaid: bool,
    since: int | None,
    look: bool,
    listed: bool,
    withdraw: int | None,
    as_json: bool,
) -> None:
    if listed or withdraw is not None:
        if outputs:
            raise click.UsageError("--exports and --withdraw write no file.")
        _list_exports(context, tournament, withdraw, as_json)
        return
    endings = {path: ending_of(path, ENDINGS) for path in outputs}
    for path in filter(Path.exists, outputs):
        # It could not be replaced if it is a folder, or open in a spreadsheet on Windows.
        path.open("ab").close()
    asked = (*context.desk, since, tournament)
    # The files reach the disk before the export is stored, and take their names only after.
    with ExitStack() as files:

        def write(points: Ladder) -> None:
            for path, ending in endings.items():
                file = files.enter_context(whole_file(path))
                file.write(ladder_file(points, ending))
                file.flush()
                os.fsync(file.fileno())

        if outputs and not look:
            points = exports.export_ladder(*asked, unpaid=unpaid, hand_out=write)
        else:
            write(points := exports.ladder(*asked, unpaid=unpaid, look=look))
    if as_json:
        print_json(ladder_data(points))
        return
    _show(points)
    _advise(context, points, ", ".join(map(str, outputs)))


def _advise(context: Context, points: Ladder, files: str) -> None:
    pairs = [] if context.gm.game else names.name_pairs(*context.desk)
    if doubts := sum(bool(pair.doubt) for pair in pairs):
        text = f"In doubt: {counted(doubts, 'pair')} of names. See `konrad tournament names`."
        say("", text, colour="yellow")
    if points.export is None:
        if files:
            say("", f"Wrote {files}, which has no number and pays nothing.")
        next_step("add `--unpaid -o ladder.xlsx` to make a numbered export for the organiser.")
        return
    say("", f"Wrote export number {points.export} to {files}. Its lines count as paid.")
    if again := points.paid_before:
        text = f"It repeats {counted(len(again), 'line')} of earlier exports, as --unpaid does not."
        say(text, colour="yellow")
    next_step(
        "send it to the organiser, and next time add --unpaid. If you only wanted a look: "
        f"`konrad ladder --withdraw {points.export}`."
    )


def _list_exports(
    context: Context, tournament: str | None, withdraw: int | None, as_json: bool
) -> None:
    told = [] if withdraw is None else exports.withdraw_export(*context.desk, withdraw)
    found = exports.exports(*context.desk, tournament)
    if as_json:
        print_json({"exports": msgspec.to_builtins(found)})
        return
    say(*told)
    rows = (
        (e.id, f"{e.at:%d %b %Y}", e.by, e.title, e.lines, "withdrawn" if e.withdrawn else e.pays)
        for e in found
    )
    table(("Export", "Made", "By", "Of", "Holds", "Lines paid"), rows)
    next_step("`konrad ladder --unpaid -o ladder.xlsx` exports what is still unpaid.")


def _show(points: Ladder) -> None:
    if not points.players:
        say("There are no points to show.")
        return
    table(
        ("Handle", "Player", "Points", "Earned", "Day bonus to come"),
        (
            (
                row.handle,
                row.player,
                row.points,
                " ".join(f"{entry.points:+}" for entry in row.entries),
                "{} to {}".format(*row.to_come) if row.days_pending else "",
            )
            for row in points.players
        ),
    )
