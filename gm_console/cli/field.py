"""The command that draws and repaints a sector's battlefield."""

from pathlib import Path

import click
from msgspec import to_builtins

from gm_console.cli.context import (
    PATH,
    Context,
    changes_of,
    ending_of,
    json_option,
    with_context,
    write_file,
)
from gm_console.cli.output import next_step, print_json, say
from gm_console.desk.campaign import battlefields, kept_files
from gm_console.desk.campaign.battle_files import MOST_FILE_BYTES
from gm_console.desk.core.submissions import UploadedFile
from reports.battlefield.files import ENDINGS, field_file, field_lines
from scenarios.kit.describe import describe_field


@click.command()
@click.argument("sector")
@click.option("-o", "--output", type=PATH, help="A .png, .svg or .pdf file.")
@json_option
@click.option("--as", "audience", default="", metavar="SIDE|public", help="Only what they know.")
@click.option("--paint", multiple=True, metavar="WHAT=HEXES", help="Repaint, or move an objective.")
@click.option("--free-objectives", is_flag=True, help="Let each battle choose its objectives.")
@click.option("--set", "terms", multiple=True, metavar="NAME=N", help="Its open battle's figures.")
@click.option("--keep", multiple=True, type=PATH, help="Keep a picture or file for the sector.")
@click.option("--public", is_flag=True, help="Let everyone see what is kept.")
@click.option("--remove", multiple=True, metavar="NAME", help="Remove a file that was kept.")
@with_context
def field(
    context: Context,
    sector: str,
    output: Path | None,
    as_json: bool,
    audience: str,
    paint: tuple[str, ...],
    free_objectives: bool,
    terms: tuple[str, ...],
    keep: tuple[Path, ...],
    public: bool,
    remove: tuple[str, ...],
) -> None:
    """Draw a sector's battlefield, or change it.

    A hex is COLUMN,ROW, from 1,1 in the north-west.

    \b
    konrad field C1 -o c1.png
    konrad field C2 --paint "woods=12,7 13,7" --paint fortification=30,5-30,9
    konrad field C2 --paint "objective 1=31,14" --set turns=16 --set minor_victory=150
    konrad field C2 --keep tata.map --public
    """
    ending = ending_of(output, ENDINGS) if output else ""
    if public and not keep:
        raise click.UsageError("--public goes with --keep.")
    desk, figures, files = context.desk, changes_of(terms), list(map(_read, keep))
    strokes = [stroke for typed in paint for stroke in changes_of([typed]).items()]

    def tell(lines: list[str]) -> None:
        if not as_json:
            say(*lines)

    if free_objectives:
        tell(battlefields.free_objectives(*desk, sector))
    if strokes:
        tell(battlefields.repaint(*desk, sector, strokes))
    if figures:
        tell(battlefields.set_terms(*desk, sector, figures))
    for name in remove:
        tell(kept_files.remove_sector_file(*desk, sector, name))
    if files:
        tell(kept_files.keep_sector_files(*desk, sector, files, public))

    view, ground = battlefields.battlefield(*desk, sector, audience)
    names = [row.name for row in kept_files.sector_files(*desk, sector, audience)]
    if output:
        write_file(output, field_file(view, ground, ending))
        tell([f"Wrote {output}."])
    if as_json:
        more = {"objectives": [{"column": c, "row": r} for c, r in ground.objectives]}
        described = to_builtins(describe_field(ground))
        print_json({"sector": ground.sector, **described, **more, "files": names})
        return
    if not (output or strokes or figures or files or remove or free_objectives):
        say(view.setting.board.label[ground.sector], bold=True)
        say(*field_lines(ground))
        say(*(f"{place.name}: {place.column},{place.row}" for place in ground.places))
        say(*(f"Kept: {name}" for name in names))
    next_step(f"draw it with `konrad field {ground.sector} -o FILE.png`, or open Battlefields.")


def _read(path: Path) -> UploadedFile:
    with path.open("rb") as file:
        return UploadedFile(path.name, file.read(MOST_FILE_BYTES + 1))
