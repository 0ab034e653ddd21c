"""Commands for backups, restores and hand-overs."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from campaign.kernel.refusal import refuse
from campaign.kernel.words import fold
from gm_console.cli.context import PATH, Context, json_option, with_context
from gm_console.cli.output import complain, next_step, print_json, say, table
from gm_console.desk.backups.create import pack_game, pack_home
from gm_console.desk.backups.retention import WHOLE_HOME, KeptBackup, label_of, shelved
from gm_console.desk.core.open_game import HEX_GAME
from gm_console.desk.host import AT_THE_COMMAND_LINE
from gm_console.store.archive import ENDING, HeldGame, Kind, Label
from gm_console.store.files import whole_file
from gm_console.store.home import BACKUPS

if TYPE_CHECKING:
    from gm_console.desk.backups.restore import Restored


@click.command()
@click.argument("file", type=PATH)
@click.option("--one-game", is_flag=True, help="Only this campaign or hex game.")
@click.option("--hand-over", is_flag=True, help="Only this game, for another GM to take over.")
@with_context
def backup(context: Context, file: Path, one_game: bool, hand_over: bool) -> None:
    """Write one file that holds everything. It is safe while serving.

    If FILE is a folder, the backup is put in it under today's date.

    \b
    konrad backup january.konrad
    konrad --campaign tat backup tat.konrad --hand-over
    """
    home, gm = context.desk
    kind: Kind = "hand-over" if hand_over else "game" if one_game else "home"
    if file.is_dir():
        file /= f"konrad-{kind}-{home.now():%Y-%m-%d-%H%M%S}{ENDING}"
    if file.exists() and file.stat().st_size and not _may_give_way(file, kind):
        text = "This file exists, and is not an earlier backup of the same kind"
        raise refuse(text, place=str(file), fix="Give the backup another name")
    with whole_file(file, private=True) as opened:
        if kind == "home":
            label = pack_home(home, AT_THE_COMMAND_LINE, opened)
        else:
            label = pack_game(home, gm, opened, hand_over=hand_over)
    say(f"{file} ({_size(file)}) holds:", *(f"  {_where(game)}" for game in label.games))
    if hand_over:
        say("It has both sides' secrets and the dice, but no link and no mail account.")
        next_step(
            "pause the clock here with `konrad deadline pause`, and send the file to the new GM "
            f"alone, who takes it in under Backups or with `konrad restore {file.name}`."
        )
    else:
        next_step("keep it on another disk, where no player can read it: it holds every secret.")


@click.command()
@json_option
@with_context
def backups(context: Context, as_json: bool) -> None:
    """List the automatic backups, the newest first.

    It needs no database, so it works when that is damaged.
    """
    wanted = (fold(context.gm.game), WHOLE_HOME)
    everything = shelved(context.folder / BACKUPS, "*/*")
    found = [each for each in everything if not wanted[0] or each.path.parent.name in wanted]
    if as_json:
        print_json({"backups": [_record(each) for each in found]})
    elif found:
        table(("Made (UTC)", "When", "File"), map(_row, found))
        next_step("`konrad restore FILE` shows what going back to one would drop.")
    else:
        say(f"There is no automatic backup in {context.folder} yet. Each day's close makes one.")
        next_step("`konrad backup FILE` makes one now.")


@click.command()
@click.argument("file", type=PATH)
@click.option("--replace", is_flag=True, help="Go on although this replaces what is there.")
@click.option("--id", "slug", default="", metavar="ID", help="A new id for a single game.")
@with_context
def restore(context: Context, file: Path, replace: bool, slug: str) -> None:
    """Put back a backup, or take in a game that was handed over.

    Without --replace it overwrites nothing, and shows what would be dropped. What it replaces is
    backed up first. The backup of one game leaves all others alone.

    \b
    konrad restore january.konrad
    konrad restore january.konrad --replace
    """
    from gm_console.desk.backups.damaged_home import restore_file

    restored = restore_file(context.folder, file, replace=replace, slug=slug)
    if not restored.done:
        refusal = "Nothing was changed. If this is what you want, run it again with --replace."
        complain([*_account(file, restored, "It would replace what is here."), refusal])
        sys.exit(1)
    say(*_account(file, restored, f"It is restored{f' as {fold(slug)}' if slug else ''}."))
    if restored.saved:
        say(f"What it replaced is backed up in {restored.saved}.")
    say("The clock is paused.")
    if restored.label.kind == "hand-over":
        first = "send everyone their link from `konrad links`, and set up mail: `konrad settings`"
    else:
        first = "ask again for whatever was dropped, and see `konrad outbox`"
    next_step(f"{first}. Then `konrad deadline resume`.")


def _may_give_way(file: Path, kind: Kind) -> bool:
    label = label_of(file)
    return label is not None and label.kind == kind and not label.parts


def _account(file: Path, restored: "Restored", verdict: str) -> list[str]:
    from gm_console.desk.backups.restore import lost_lines

    label = restored.label
    return [
        f"{file} was made on {_made(label)} UTC, and holds:",
        *(f"  {_where(game)}" for game in label.games),
        verdict,
        *(line for lost in restored.losses for line in lost_lines(lost)),
        *restored.notes,
    ]


def _where(game: HeldGame) -> str:
    unit = "turn" if game.kind == HEX_GAME else "day"
    return f"{game.name} ({game.slug}): {unit} {game.day}, {game.phase}, step {game.step}"


def _made(label: Label) -> str:
    return f"{label.made_at:%d %b %Y, %H:%M}"


def _row(each: KeptBackup) -> tuple[str, str, Path]:
    return _made(each.label) if each.label else "unreadable", each.occasion, each.path


def _record(each: KeptBackup) -> dict[str, object]:
    label = each.label
    return {
        "file": str(each.path),
        "occasion": each.occasion,
        "made": label and label.made_at.isoformat(),
        "games": [game.slug for game in label.games] if label else [],
    }


def _size(file: Path) -> str:
    size = file.stat().st_size
    return f"{size / 1e6:.1f} MB" if size > 1e6 else f"{size / 1e3:.0f} kB"
