"""`new`: making a campaign."""

from pathlib import Path

import click

from campaign.kernel.events import GM
from campaign.kernel.refusal import refuse
from campaign.kernel.words import counted, listing
from forms.design.files import read_campaign
from gm_console.cli.context import Context, read_file, with_context
from gm_console.cli.guidance import finish
from gm_console.cli.output import say
from gm_console.desk.actors import Actor
from gm_console.desk.campaigns import campaign_names, new_campaign
from scenarios.bundled import bundled_campaign, bundled_campaigns


@click.command()
@click.argument("source", metavar="FILE|NAME")
@click.option("--id", "slug", default="", help="Its id in this home. Default: the file's name.")
@with_context
def new(context: Context, source: str, slug: str) -> None:
    """Make a campaign from a file, or from one that is bundled.

    \b
    konrad new konrad-1945
    konrad new my-front.toml --id spring
    """
    name, content = campaign_source(source)
    campaign = read_campaign(content, name)
    home, setting = context.open(create=True), campaign.setting
    slug = new_campaign(home, context.gm, campaign, name, content, slug=slug)
    context.gm = Actor(GM, slug)
    say(
        f"Made {setting.name} ({slug}) in {home.folder}: "
        f"{counted(len(setting.board.sectors), 'sector')}, "
        f"{counted(len(campaign.opening.dsus), 'DSU')}, "
        f"days {setting.first_day} to {setting.last_day}."
    )
    if campaign.seed is not None:
        say(
            "The file has a seed, so anyone who has the file can foresee the dice.", colour="yellow"
        )
    if len(campaign_names(home)) > 1:
        say(f"This home holds several campaigns: begin each command `konrad --campaign {slug}`.")
    finish(context)


def campaign_source(source: str) -> tuple[str, bytes]:
    path = Path(source)
    if not path.is_file() and source in bundled_campaigns():
        return source, bundled_campaign(source)
    if not path.exists() and source != "-":
        fix = f"Name a campaign file, or a bundled campaign: {listing(bundled_campaigns(), 'or')}"
        raise refuse("There is no such file", place=source, fix=fix)
    return read_file(path)
