"""`simulate`: trying a design before anyone spends months on it."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click
import msgspec

from campaign.board import column_letters, sector_id
from campaign.definition import Setting
from campaign.fog import view_for
from campaign.kernel.events import GM
from forms.design.files import read_campaign
from gm_console.cli.context import PATH, ending_of, json_option, write_file
from gm_console.cli.new import campaign_source
from gm_console.cli.output import complain, heading, next_step, print_json, say, table
from reports.simulation import findings
from scenarios import simulation
from scenarios.battle_sizes import SHORT, SIZES
from scenarios.simulation.limits import MOST_CORES, MOST_RUNS, check_request

_INTERRUPTED = 130
_PLAIN_BAR = 20


@click.command()
@click.argument("source", metavar="FILE|NAME")
@click.option(
    "-n",
    "--runs",
    type=click.IntRange(1, MOST_RUNS),
    default=simulation.DEFAULT_RUNS,
    show_default=True,
    metavar="N",
    help="How many times to play it.",
)
@click.option(
    "--seed",
    default=simulation.DEFAULT_SEED,
    show_default=True,
    metavar="S",
    help="The same seed gives the same answer.",
)
@click.option(
    "--battle-size",
    type=click.Choice(list(SIZES), case_sensitive=False),
    default=SHORT,
    show_default=True,
    help="The hex game that the quick model stands in for.",
)
@click.option("--cores", type=click.IntRange(1, MOST_CORES), metavar="N", help="Default: all.")
@click.option("-o", "--output", type=PATH, metavar="FILE", help="Also write the report as a PDF.")
@json_option
def simulate(
    source: str,
    runs: int,
    seed: str,
    battle_size: str,
    cores: int | None,
    output: Path | None,
    as_json: bool,
) -> None:
    """Play a campaign many times, to test its balance.

    Computer commanders lead both sides, and a quick model settles the battles. Nothing is stored.

    \b
    konrad simulate konrad-1945 -n 1000
    konrad simulate my-front.xlsx -o balance.pdf
    """
    if output:
        ending_of(output, ("pdf",))
    name, content = campaign_source(source)
    campaign = read_campaign(content, name)
    check_request(campaign, runs, seed)
    try:
        with _progress_bar(runs) as progress:
            cores = cores or simulation.available_cores()
            summary = simulation.simulate(
                campaign, runs, seed, cores=cores, battle_size=battle_size, progress=progress
            )
    except KeyboardInterrupt:
        complain(["Stopped. Nothing was written."])
        sys.exit(_INTERRUPTED)
    # Shown first, so that a file which cannot be written does not cost the answer.
    if as_json:
        print_json(msgspec.to_builtins(summary))
    else:
        _show(campaign.setting, summary)
    if output:
        from reports.simulation.printed import simulation_pdf

        opening = view_for(GM, campaign.setting, campaign.opening)
        write_file(output, simulation_pdf(opening, summary))
    if not as_json:
        paper = f"read {output}" if output else "add `-o FILE.pdf` for the map and every DSU"
        next_step(f"{paper}; or change points and arrivals in the design, and simulate again.")


@contextmanager
def _progress_bar(runs: int) -> Iterator[Callable[[int], None]]:
    from rich import progress
    from rich.console import Console

    console = Console(stderr=True)
    if not console.is_interactive:
        yield _plain_bar(runs)
        return
    columns = (progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn())
    with progress.Progress("Playing", *columns, console=console, transient=True) as bar:
        task = bar.add_task("", total=runs)
        yield lambda done: bar.update(task, completed=done)


def _plain_bar(runs: int) -> Callable[[int], None]:
    """For a log, which cannot be redrawn: a line for each fifth of the way."""
    shown = 0

    def show(done: int) -> None:
        nonlocal shown
        if 5 * done // runs > shown:
            shown = 5 * done // runs
            bar = "#" * (_PLAIN_BAR * done // runs)
            click.echo(f"Playing [{bar:{_PLAIN_BAR}}] {done}/{runs}", err=True)

    return show


def _show(setting: Setting, summary: simulation.Summary) -> None:
    say(f"{setting.name}: {findings.extent(summary)}.", bold=True)
    for figures in (findings.outcomes(setting, summary), findings.workload(summary)):
        heading(figures.title)
        table(figures.headings, figures.rows)
    heading("Who holds each sector at the end")
    _draw_holders(setting, summary)
    say("", *findings.findings(setting, summary), findings.CAUTION)


def _draw_holders(setting: Setting, summary: simulation.Summary) -> None:
    board = setting.board

    def cell(sector: str) -> str:
        if sector not in summary.sectors:
            return "."
        side, share = findings.likely_holder(summary, sector)
        return f"{setting.sides[side].mark}{int(round(100 * share, 3))}"

    say("    " + "".join(f"{column_letters(c):6}" for c in range(board.columns)).rstrip())
    for row in range(board.rows):
        cells = (cell(sector_id(column, row)) for column in range(board.columns))
        say(f"{row + 1:>3} " + "".join(f"{text:6}" for text in cells).rstrip())
    marks = ", ".join(f"{side.mark} {side.name}" for side in setting.sides.values())
    say(f"    {marks}; then the per cent of runs that end so")
