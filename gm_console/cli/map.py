"""`map`: the GM's own picture under the sector map."""

import re
from pathlib import Path

import click

from campaign.kernel.events import PUBLIC
from forms.pictures import MOST_PICTURE_BYTES
from gm_console.cli.context import PATH, Context, ending_of, read_file, with_context, write_file
from gm_console.cli.output import next_step, say
from gm_console.desk.campaign import map_picture as pictures
from gm_console.desk.campaign.status import status
from gm_console.desk.core.submissions import UploadedFile

_PAIR = re.compile(r"(-?[0-9]{1,9}(?:\.[0-9]+)?)(?:\s*[,x]\s*(-?[0-9]{1,9}(?:\.[0-9]+)?))?")


@click.command("map")
@click.argument("picture", type=PATH, required=False)
@click.option("--corner", metavar="X,Y", help="A1's top left corner, in the picture's pixels.")
@click.option("--sector", metavar="W[xH]", help="A sector's size, in the picture's pixels.")
@click.option("--strength", type=int, metavar="PERCENT", help="Less makes the picture paler.")
@click.option("--signs/--no-signs", default=None, help="Draw terrain, rivers and roads over it.")
@click.option("--remove", is_flag=True, help="Go back to the plain map.")
@click.option("-o", "--output", type=PATH, help="Draw the public map to this .png file.")
@with_context
def own_map(
    context: Context,
    picture: Path | None,
    corner: str | None,
    sector: str | None,
    strength: int | None,
    signs: bool | None,
    remove: bool,
    output: Path | None,
) -> None:
    """Put a picture of your own map under the sectors.

    It lies under the map on every page and PDF, so everyone sees it. At first the grid is stretched
    over the whole picture.

    \b
    konrad map hungary.jpg
    konrad map --corner 120,85 --sector 140 -o check.png
    konrad map --remove
    """
    given = {"strength": strength, "signs": signs}
    changes = _pair(corner, "left", "top") | _pair(sector, "width", "height")
    changes |= {name: value for name, value in given.items() if value is not None}
    if remove and (picture or changes):
        raise click.UsageError("--remove takes no picture and no figures.")
    if output:
        ending_of(output, ("png",))
    if remove:
        say(*pictures.remove_map_picture(*context.desk))
    elif picture or changes:
        file = UploadedFile(*read_file(picture, MOST_PICTURE_BYTES)) if picture else None
        say(*pictures.set_map_picture(*context.desk, file, changes))
    else:
        say(str(pictures.map_picture(*context.desk) or "The map has no picture."))
    if output:
        from reports.drawing.png import to_png
        from reports.maps.layout import map_picture
        from reports.maps.viewport import is_vast, page_window

        view = status(*context.desk, PUBLIC).view
        window = page_window(view) if is_vast(view.setting.board) else None
        write_file(output, to_png(map_picture(view, window)))
        say(f"Wrote {output}.")
    if pictures.map_picture(*context.desk):
        look = f"open {output}" if output else "check it with `-o check.png`"
        next_step(f"{look}, and line it up with `--corner` and `--sector`.")
    else:
        next_step("`konrad map PICTURE` puts one under it.")


def _pair(typed: str | None, first: str, second: str) -> dict[str, float]:
    if typed is None:
        return {}
    if not (found := _PAIR.fullmatch(typed.strip().lower())):
        raise click.UsageError("Write --corner like 120,85, and --sector like 140 or 140x138.5.")
    return {first: float(found[1]), second: float(found[2] or found[1])}
