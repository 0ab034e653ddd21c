"""Showing and exporting a ladder: a campaign's, the home's or a tournament's."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import click

from campaign.standings import Ladder
from gm_console.cli.context import (
    NUMBER,
    PATH,
    Context,
    ending_of,
    json_option,
    with_context,
    write_file,
)
from gm_console.cli.output import next_step, print_json, say, table
from gm_console.desk.tournament import exports
from reports.ladder import ENDINGS, ladder_data, ladder_file

Shown = TypeVar("Shown", bound=Callable[..., None])


def export_options(command: Shown) -> Shown:
    since = click.option(
        "--since", type=NUMBER, metavar="N", help="Only lines newer than export N."
    )
    kinds = "Export: .csv, .xlsx, .pdf or .json."
    outputs = click.option("-o", "--output", "outputs", type=PATH, multiple=True, help=kinds)
    return outputs(since(command))


@click.command()
@export_options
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
    give_ladder(context, outputs, since, as_json)


def give_ladder(
    context: Context,
    outputs: tuple[Path, ...],
    since: int | None,
    as_json: bool,
    tournament: str | None = None,
) -> None:
    endings = {path: ending_of(path, ENDINGS) for path in outputs}
    for path in outputs:
        # A file that cannot be written must not use up a number.
        path.parent.mkdir(parents=True, exist_ok=True)
        path.open("ab").close()
    points = (exports.export_ladder if outputs else exports.ladder)(
        *context.desk, since, tournament
    )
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
        next_step("add `-o ladder.xlsx` to make a numbered export for the organiser.")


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
