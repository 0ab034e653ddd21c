"""Commands that write what goes out."""

from pathlib import Path

import click

from gm_console.cli.context import (
    DAY,
    PATH,
    Context,
    ending_of,
    with_context,
    write_file,
    write_papers,
)
from gm_console.cli.output import next_step, say
from gm_console.desk.campaign import reports as campaign_reports
from gm_console.desk.views.outdated_reports import outdated_reports

_pdf_option = click.option("-o", "--output", type=PATH, required=True, help="A .pdf file.")


@click.command()
@click.option("-o", "--output", type=PATH, required=True, metavar="DIR", help="Where to put them.")
@click.option("--day", type=DAY, metavar="N", help="Only this day.")
@with_context
def reports(context: Context, output: Path, day: int | None) -> None:
    """Write the reports and battle set-ups, as PDFs.

    They go to DIR/gm, DIR/public and a folder for each side, and cover the last closed day and
    today so far. Each folder also gets the dice file with which its readers can check the rolls.
    Reports and set-ups of what has been undone are removed from DIR.

    \b
    konrad reports -o reports
    konrad reports -o reports --day 3
    """
    write_papers(output, campaign_reports.report_files(*context.desk, day))
    remove_outdated(context, output)
    next_step("send each side its own folder, and post the public one. The gm folder is secret.")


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
    write_file(output, campaign_reports.handover(*context.desk, seat))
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
    write_file(output, campaign_reports.charts(*context.desk, audience))
    say(f"Wrote {output}.")
    next_step("send it to its readers." if audience else "keep it: it shows both sides.")


def remove_outdated(context: Context, folder: Path) -> None:
    paths = sorted(path.relative_to(folder).as_posix() for path in folder.glob("*/*.*"))
    for path in outdated_reports(*context.desk, paths):
        (folder / path).unlink()
        say(f"Removed {folder / path}: it told of something that has been undone.")
