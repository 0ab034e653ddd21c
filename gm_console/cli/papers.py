"""Commands that write what goes out."""

from pathlib import Path

import click

from campaign.standings import Ladder
from gm_console.cli.context import (
    DAY,
    NUMBER,
    PATH,
    Context,
    ending_of,
    json_option,
    with_context,
    write_file,
    write_papers,
)
from gm_console.cli.output import next_step, print_json, say, table
from gm_console.desk import ladders, papers
from reports.ladder import ENDINGS, ladder_data, ladder_file

_pdf_option = click.option("-o", "--output", type=PATH, required=True, help="A .pdf file.")


@click.command()
@click.option("-o", "--output", type=PATH, required=True, metavar="DIR", help="Where to put them.")
@click.option("--day", type=DAY, metavar="N", help="Only this day.")
@with_context
def reports(context: Context, output: Path, day: int | None) -> None:
    """Write the reports and battle set-ups, as PDFs.

    They go to DIR/gm, DIR/public and a folder for each side, and cover the last closed day and
    today so far. Each folder also gets the dice file with which its readers can check the rolls.

    \b
    konrad reports -o reports
    konrad reports -o reports --day 3
    """
    write_papers(output, papers.report_files(*context.desk, day))
    next_step("send each side its own folder, and post the public one. The gm folder is secret.")


@click.command()
@click.option(
    "-o",
    "--output",
    "outputs",
    type=PATH,
    multiple=True,
    help="Export: .csv, .xlsx, .pdf or .json.",
)
@click.option("--since", type=NUMBER, metavar="N", help="Only lines newer than export N.")
@json_option
@with_context
def ladder(context: Context, outputs: tuple[Path, ...], since: int | None, as_json: bool) -> None:
    """Show ladder points, or export them for the organiser.

    An export gets a number, and holds closed days only. Give that number as --since next time, and
    nothing is paid twice: corrections come as negative lines. Several -o make one export.

    \b
    konrad ladder
    konrad ladder -o ladder.xlsx -o ladder.pdf
    konrad ladder -o new-points.csv --since 1
    """
    endings = {path: ending_of(path, ENDINGS) for path in outputs}
    for path in outputs:
        # A file that cannot be written must not use up a number.
        path.parent.mkdir(parents=True, exist_ok=True)
        path.open("ab").close()
    points = (ladders.export_ladder if outputs else ladders.ladder)(*context.desk, since)
    for path, ending in endings.items():
        write_file(path, ladder_file(points, ending))
    if as_json:
        print_json(ladder_data(points))
        return
    _show(points)
    if outputs:
        say("", f"Wrote export number {points.export} to {', '.join(map(str, outputs))}.")
        next_step(f"send it to the organiser. Next time, add --since {points.export}.")
    else:
        next_step("`konrad ladder -o ladder.xlsx` makes a numbered export for the organiser.")


@click.command()
@click.argument("seat", metavar="DSU|SIDE")
@_pdf_option
@with_context
def handover(context: Context, seat: str, output: Path) -> None:
    """Write two pages that put a replacement player in the picture.

    \b
    konrad handover Wiking -o wiking.pdf
    """
    ending_of(output, ("pdf",))
    write_file(output, papers.handover(*context.desk, seat))
    say(f"Wrote {output}.")
    next_step("send it to the new player alone: it holds the side's secrets.")


@click.command()
@_pdf_option
@click.option("--as", "audience", default="", metavar="SIDE|public", help="Only what they know.")
@with_context
def charts(context: Context, output: Path, audience: str) -> None:
    """Write charts of strength, fatigue and ground held, by day.

    \b
    konrad charts -o charts.pdf
    konrad charts -o axis-charts.pdf --as axis
    """
    ending_of(output, ("pdf",))
    write_file(output, papers.charts(*context.desk, audience))
    say(f"Wrote {output}.")
    next_step("send it to its readers." if audience else "keep it: it shows both sides.")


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
