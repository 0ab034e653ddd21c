"""Commands for a battle's kit and the templates that fill it."""

from contextlib import suppress
from itertools import islice
from pathlib import Path

import click
from msgspec import DecodeError, Struct, json

from campaign.kernel.events import GM
from campaign.kernel.refusal import refuse
from campaign.kernel.words import listing
from gm_console.cli.context import (
    DAY,
    PATH,
    Context,
    changes_of,
    read_file,
    with_context,
    write_file,
)
from gm_console.cli.output import next_step, say
from gm_console.desk.campaign import game_ids, kits, templates
from gm_console.desk.core.submissions import UploadedFile
from reports.kit.template import Template

_folder_option = click.option(
    "-o", "--output", type=PATH, required=True, metavar="DIR", help="Where to put the files."
)


@click.command()
@click.argument("sector")
@click.option("-o", "--output", type=PATH, metavar="DIR", help="A folder, or a .zip file.")
@click.option("--as", "audience", default="", metavar="SIDE", help="Only that side's part.")
@click.option("--template", "names", multiple=True, metavar="NAME", help="A template, or its file.")
@click.option("--day", type=DAY, metavar="N", help="A battle of an earlier day.")
@click.option("--attach", is_flag=True, help="Give the templates' files to the battle's players.")
@with_context
def kit(
    context: Context,
    sector: str,
    output: Path | None,
    audience: str,
    names: tuple[str, ...],
    day: int | None,
    attach: bool,
) -> None:
    """Write all that is needed to build a battle in a tactical game.

    That is the set-up, the build list, the battlefield, the sector's files and battle.json. Yours
    also has the files of every template that you have added.

    \b
    konrad kit C2 -o kit
    konrad kit C2 -o kit-axis --as axis --template forum
    konrad kit C2 --template lgeneral --attach
    """
    if not (output or attach):
        raise click.UsageError("Give -o DIR, or --attach.")
    if attach and audience:
        raise click.UsageError("What is attached holds both armies, so leave out --as.")
    asked = [_template(context, name) for name in names]
    made = kits.kit(*context.desk, sector, audience, asked, day) if output else None
    told = kits.attach_kit(*context.desk, sector, asked, day) if attach else []
    if output and made:
        _write({output: made.zipped()} if output.suffix.lower() == ".zip" else _in(output, made))
        told = [*made.notes, *told]
    say(*dict.fromkeys(told))
    if attach:
        next_step("wait for the players' returns.")
    elif made and made.audience == GM:
        next_step("build the scenario, and attach it to the battle. The kit shows both sides.")
    else:
        next_step("send it to that side alone.")


@click.group(invoke_without_command=True)
@click.pass_context
def template(ctx: click.Context) -> None:
    """Keep the templates that write a tactical game's files.

    \b
    konrad template
    konrad template add lgeneral
    konrad template try mygame.jinja -o trial
    konrad template add mygame.jinja
    """
    if not ctx.invoked_subcommand:
        ctx.invoke(_list)


@template.command("list")
@with_context
def _list(context: Context) -> None:
    """List the campaign's templates and the bundled ones."""
    added, bundled = templates.template_names(*context.desk)
    say(f"In every kit of yours: {', '.join(added) or 'none'}.")
    say(f"Bundled, and written when asked for: {', '.join(bundled) or 'no others'}.")
    next_step("add one with `konrad template add FILE`, or use one with `konrad kit --template`.")


@template.command("add")
@click.argument("source", metavar="FILE|NAME")
@click.option("--name", default="", help="What to call it. Default: its file's name.")
@with_context
def _add(context: Context, source: str, name: str) -> None:
    """Add a template, or a bundled one, to every kit of yours."""
    say(*templates.add_template(*context.desk, _template(context, source, name)))
    next_step("write a battle's kit with `konrad kit SECTOR -o DIR`.")


@template.command("try")
@click.argument("source", metavar="FILE|NAME")
@_folder_option
@with_context
def _try(context: Context, source: str, output: Path) -> None:
    """Fill a template from a sample battle, and store nothing."""
    made = kits.trial(*context.desk, _template(context, source))
    _write({output / name: content for name, content in made.files.items()})
    say(*made.notes)
    next_step("open it in your game. When it loads, keep it with `konrad template add`.")


@template.command("show")
@click.argument("name")
@with_context
def _show(context: Context, name: str) -> None:
    """Print a template, to begin your own from."""
    click.echo(templates.template_source(*context.desk, name).source.encode(), nl=False)


@template.command("remove")
@click.argument("name")
@with_context
def _remove(context: Context, name: str) -> None:
    """Take a template out of the campaign."""
    say(*templates.remove_template(*context.desk, name))
    next_step("see what is left with `konrad template`.")


@template.command("ids")
@click.argument("game", required=False)
@click.argument("changes", nargs=-1, metavar="[EQUIPMENT=ID]...")
@with_context
def _ids(context: Context, game: str | None, changes: tuple[str, ...]) -> None:
    """List or enter the ids that a tactical game gives the equipment.

    \b
    konrad template ids
    konrad template ids lgeneral Panther=133 PzIV=56
    """
    if game and not changes:
        raise click.UsageError("After the game's name, give one or more EQUIPMENT=ID.")
    if game:
        say(*game_ids.set_game_ids(*context.desk, game, changes_of(changes)))
        next_step("write a battle's kit with `konrad kit SECTOR -o DIR`.")
        return
    equipment, _ = game_ids.game_ids(*context.desk)
    for kind in equipment:
        ids = ", ".join(f"{name} {id_}" for name, id_ in kind.game_ids.items())
        say(f"{kind.id:14} {kind.name:36} {ids}".rstrip())
    if not equipment:
        say("This campaign lists no equipment.")
    next_step("enter one with `konrad template ids GAME EQUIPMENT=ID`.")


class _EarlierKit(Struct):
    audience: str


def _in(folder: Path, made: kits.Kit) -> dict[Path, bytes]:
    """A side's kit is sent on whole, so it may not lie among what is left of someone else's."""
    files = {folder / path: content for path, content in made.files.items()}
    audience = made.audience
    with suppress(OSError, DecodeError):
        audience = json.decode((folder / "battle.json").read_bytes(), type=_EarlierKit).audience
    if made.audience not in (GM, audience):
        found = (path for path in folder.rglob("*") if path.is_file() and path not in files)
        if left := [str(path.relative_to(folder)) for path in islice(found, 5)]:
            text = f"The folder holds the kit for {audience}, and {listing(left)} would stay in it"
            raise refuse(text, "K10.1", place=str(folder), fix="Name another folder")
    return files


def _template(context: Context, typed: str, name: str = "") -> Template:
    """A file is known by its dot or slash, which no template's name has."""
    path = Path(typed)
    if path.suffix or path.name != typed:
        return templates.read_template(UploadedFile(*read_file(path)), name)
    known = templates.template_source(*context.desk, typed)
    return templates.read_template(UploadedFile(known.name, known.source.encode()), name)


def _write(files: dict[Path, bytes]) -> None:
    for path, content in files.items():
        write_file(path, content)
        say(f"Wrote {path}.")
