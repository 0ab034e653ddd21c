"""`new`, `check` and `export`: from a campaign file to a campaign, and back."""

from pathlib import Path

import click

from campaign.kernel.events import GM
from campaign.kernel.refusal import refuse
from campaign.kernel.words import counted, listing, shortened
from campaign.platoons import platoons_of
from campaign.state import Campaign
from campaign.view import View
from forms.design.files import ENDINGS, Design
from gm_console.cli.context import (
    PATH,
    STDIN,
    Context,
    ending_of,
    files_named,
    read_file,
    with_context,
    write_file,
)
from gm_console.cli.guidance import finish
from gm_console.cli.output import heading, next_step, say, table
from gm_console.cli.status import draw_map
from gm_console.desk.campaign.create import campaign_names, new_campaign
from gm_console.desk.campaign.design_files import check_design, design_file, stored_design
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.create_game import game_id
from gm_console.desk.core.open_game import CAMPAIGN
from scenarios.bundled import bundled_campaign, bundled_campaigns

_platoons_option = click.option(
    "--platoons",
    type=PATH,
    metavar="TABLE",
    help="A CSV file or sheet of platoons, or - to paste one. It replaces those of its units.",
)


@click.command()
@click.argument("source", metavar="FILE|NAME")
@click.option("--id", "slug", default="", help="Its id in this home. Default: the file's name.")
@_platoons_option
@with_context
def new(context: Context, source: str, slug: str, platoons: Path | None = None) -> None:
    """Make a campaign from a workbook, a TOML file or a bundled one.

    The players on a workbook's Roster sheet are seated at once.

    \b
    konrad new konrad-1945
    konrad new my-front.xlsx --id spring
    konrad new my-front.xlsx --platoons oob.csv
    """
    name, content = campaign_source(source)
    design, _ = check_design(content, name, read_file(platoons) if platoons else None)
    slug = game_id(slug, name)
    home, campaign = context.open(create=True), design.campaign
    slug = new_campaign(home, context.gm, campaign, name, content, slug=slug, roster=design.roster)
    context.gm = Actor(GM, slug)
    say(f"Made {campaign.setting.name} ({slug}) in {home.folder}: {_extent(campaign)}.")
    if design.roster:
        say(f"Took {counted(len(design.roster), 'line')} of players from its roster.")
    _warn(design)
    if len(campaign_names(home, CAMPAIGN)) > 1:
        say(f"This home holds several campaigns: begin each command `konrad --campaign {slug}`.")
    finish(context)


@click.command()
@click.argument("source", metavar="FILE|NAME")
@click.option("-o", "--output", type=PATH, metavar="FILE", help="A PDF of the map and the forces.")
@_platoons_option
def check(source: str, output: Path | None, platoons: Path | None = None) -> None:
    """Check a campaign file, and show its map. Nothing is stored.

    \b
    konrad check my-front.xlsx
    konrad check crusader-1941 -o map.pdf
    """
    if output:
        ending_of(output, ("pdf",))
    name, content = campaign_source(source)
    design, view = check_design(content, name, read_file(platoons) if platoons else None)
    setting = view.setting
    say(f"{setting.name}: {_extent(design.campaign)}. No faults.", bold=True)
    say(
        f"It runs from {setting.date_of(setting.first_day)} to {setting.date_of(setting.last_day)}."
    )
    draw_map(view)
    say("")
    _show_sides(view)
    units = design.campaign.opening.units()
    if platoon_count := sum(len(platoons_of(setting, unit)) for unit in units):
        kinds = counted(len(setting.equipment), "kind")
        bare = listing(unit.id for unit in units if not unit.platoons)
        say("", f"It has {counted(platoon_count, 'platoon')}, and {kinds} of equipment.")
        say(*([f"These have only their arms: {shortened(bare, 300)}."] if bare else []))
    if design.roster:
        held, lines = counted(len(view.seats), "seat"), counted(len(design.roster), "line")
        say("", f"The roster has {lines}, and fills {held}.")
    _warn(design)
    if output:
        from reports.daily import daily_report

        write_file(output, daily_report(view))
        say("", f"Wrote the map and the forces to {output}.")
    more = f" --platoons {_quoted(str(platoons))}" if platoons else ""
    next_step(f"`konrad new {_quoted(source)}{more}` makes the campaign.")


@click.command()
@click.argument("source", metavar="[FILE|NAME]", required=False)
@click.option("-o", "--output", type=PATH, required=True, metavar="FILE", help=".xlsx or .toml.")
@click.option("--start", is_flag=True, help="Your campaign as it began, not as it stands.")
@_platoons_option
@with_context
def export(
    context: Context, source: str | None, output: Path, start: bool, platoons: Path | None = None
) -> None:
    """Write a campaign as a workbook or a TOML file.

    With no FILE or NAME it is your own campaign, with its players and without its dice. With one,
    that is converted: the easy way to begin a design.

    \b
    konrad export crusader-1941 -o my-front.xlsx
    konrad export -o today.xlsx
    konrad export --start -o rematch.toml
    """
    ending = ending_of(output, ENDINGS)
    if source is None and platoons:
        raise click.UsageError("--platoons needs a FILE or NAME: export your campaign first.")
    if source is None:
        design = stored_design(*context.desk, as_it_stands=not start)
    elif output.exists() and Path(source).exists() and output.samefile(source):
        raise refuse("That would overwrite the file itself", place=source, fix="Give another name")
    else:
        name, content = campaign_source(source)
        design, _ = check_design(content, name, read_file(platoons) if platoons else None)
    write_file(output, design_file(design, ending))
    say(f"Wrote {output}: {_extent(design.campaign)}.", *design.remarks)
    if design.roster and ending == "toml":
        say("The roster is left out: only a workbook holds one.")
    _warn(design)
    path = _quoted(str(output))
    if source is None and not start:
        next_step(
            f"change what you like, then `konrad revise {path} --check` or `konrad new {path}`."
        )
    else:
        next_step(f"change what you like, then `konrad check {path}` and `konrad new {path}`.")


def campaign_source(source: str) -> tuple[str, bytes]:
    path, *others = files_named([source])
    if others:
        raise refuse("That names several files", place=source, fix="Name one")
    if not path.is_file() and source in bundled_campaigns():
        return source, bundled_campaign(source)
    if not path.exists() and source != STDIN:
        fix = f"Name a campaign file, or a bundled campaign: {listing(bundled_campaigns(), 'or')}"
        raise refuse("There is no such file", place=source, fix=fix)
    return read_file(path)


def _extent(campaign: Campaign) -> str:
    setting = campaign.setting
    sectors, dsus = len(setting.board.sectors), len(campaign.opening.dsus)
    days = f"days {setting.first_day} to {setting.last_day}"
    return f"{counted(sectors, 'sector')}, {counted(dsus, 'DSU')}, {days}"


def _show_sides(view: View) -> None:
    rows = []
    for side in view.setting.sides.values():
        dsus = view.dsus_of(side.id)
        rows.append(
            (
                side.name,
                list(view.owners.values()).count(side.id),
                view.points[side.id],
                sum(dsu.on_map for dsu in dsus),
                sum(not dsu.on_map for dsu in dsus),
                sum(len(dsu.rsus) for dsu in dsus),
                sum(rsu.now.combat for dsu in dsus for rsu in dsu.rsus),
                sum(unit.side == side.id for unit in view.attachments.values()),
            )
        )
    table(("Side", "Sectors", "Points", "DSUs", "To come", "Regiments", "SP", "Attachments"), rows)


def _warn(design: Design) -> None:
    if design.warnings:
        heading("Worth a second look")
        say(*(f"  {warning}" for warning in design.warnings), colour="yellow")


def _quoted(path: str) -> str:
    return f'"{path}"' if " " in path else path
