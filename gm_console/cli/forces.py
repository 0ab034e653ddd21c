"""`forces`: the order of battle, down to the platoon."""

from pathlib import Path

import click

from campaign.establishments import Platoon
from gm_console.cli.context import PATH, Context, ending_of, json_option, with_context, write_file
from gm_console.cli.output import heading, next_step, print_json, say, table
from gm_console.desk.views import forces as desk
from reports.order_of_battle import Division, Total

_FIGURES = ("SPs", "Lost", "Regained")


@click.command()
@click.argument("subject", metavar="[DSU]", default="")
@json_option
@click.option("--as", "audience", default="", metavar="SIDE|public", help="Only what they know.")
@click.option("-o", "--output", type=PATH, metavar="FILE", help="Print it as a .pdf file.")
@with_context
def forces(
    context: Context, subject: str, as_json: bool, audience: str, output: Path | None
) -> None:
    """Show a division's battalions and platoons, or list the divisions.

    \b
    konrad forces
    konrad forces Wiking
    konrad forces Wiking -o wiking.pdf
    konrad forces --as axis --json
    """
    if output:
        ending_of(output, ("pdf",))
        write_file(output, desk.forces_pdf(*context.desk, subject, audience))
    if as_json:
        print_json(desk.forces_record(*context.desk, subject, audience))
    elif output:
        say(f"Wrote {output}.")
        readers = "send it to its own side alone" if subject or audience else "keep it"
        next_step(f"{readers}: platoons are secret.")
    elif subject:
        _show(desk.forces(*context.desk, subject, audience, by_day=True).divisions[0])
    else:
        _list(desk.forces(*context.desk, "", audience))


def _list(found: desk.Forces) -> None:
    for side in found.view.setting.sides.values():
        if own := [each for each in found.divisions if each.side == side.id]:
            heading(side.name)
            rows = ((each.id, each.name, each.place, *_figures(each.total)) for each in own)
            table(("DSU", "Name", "Where", *_FIGURES), rows)
    if found.divisions:
        next_step(f"`konrad forces {found.divisions[0].id}` shows one of them in full.")
    else:
        say("The public knows no platoon until the campaign is over (K13.7).")


def _show(division: Division) -> None:
    total = division.total
    say(f"{division.name}. {division.place}: {total.sp} of {total.full} fighting SPs.", bold=True)
    for regiment in division.regiments:
        heading(" · ".join(filter(None, (regiment.id, regiment.name, regiment.remarks))))
        first = "Equipment" if regiment.battalions else "Arm"
        table((first, *_FIGURES), ((each.name, *_figures(each)) for each in regiment.totals))
        rows = [
            (battalion.total.name, company.name, company.equipment, _platoons(company.platoons))
            for battalion in regiment.battalions
            for company in battalion.companies
        ]
        if rows:
            say("")
            table(("Battalion", "Company", "Equipment", "Platoons (-lost +regained)"), rows)
    if division.changes:
        heading("Day by day")
        changes = ((c.day, c.unit, c.battles, c.lost, c.regained) for c in division.changes)
        table(("Day", "Unit", "Battle", "Lost", "Regained"), changes)
    next_step("add `-o FILE.pdf` to print it. `konrad amend` corrects a figure.")


def _figures(total: Total) -> tuple[object, ...]:
    return f"{total.sp}/{total.full}", total.lost or "", total.regained or ""


def _platoons(platoons: list[Platoon]) -> str:
    return ", ".join(
        f"{p.id} {p.sp}/{p.full}"
        + f" -{p.lost}" * bool(p.lost)
        + f" +{p.regained}" * bool(p.regained)
        for p in platoons
    )
