"""`battle`: how a campaign's battles are settled."""

from pathlib import Path

import click
import msgspec

from campaign.kernel.words import listing
from gm_console.cli.context import (
    DAY,
    PATH,
    Context,
    changes_of,
    json_option,
    read_file,
    with_context,
    write_file,
)
from gm_console.cli.guidance import finish
from gm_console.cli.output import print_json
from gm_console.desk.campaign.battle_files import MOST_FILE_BYTES, attach_files
from gm_console.desk.campaign.stand_ins import hand_battle
from gm_console.desk.campaign.status import status
from gm_console.desk.campaign.turn_marks import set_turn
from gm_console.desk.core.settings import REPORTED, WAYS
from gm_console.desk.core.submissions import UploadedFile
from gm_console.desk.sector_battles import method
from gm_console.desk.sector_battles.pace import Pace
from gm_console.desk.sector_battles.stalls import computer_takes_over
from gm_console.desk.sector_battles.summary import battle_summaries
from gm_console.desk.views.battle_page import battlefield
from gm_console.desk.views.front_page import briefing
from scenarios.battle_sizes import SIZES


@click.command()
@click.argument("sector", default="")
@click.option(
    "--by", "way", type=click.Choice(list(WAYS), case_sensitive=False), help="How to settle it."
)
@click.option(
    "--size", type=click.Choice(list(SIZES), case_sensitive=False), help="Which hex game it is."
)
@click.option("--again", is_flag=True, help="With --size: drop its hex game, and begin afresh.")
@click.option("--day", type=DAY, metavar="N", help="Show a battle of an earlier day.")
@click.option("--attach", "files", type=PATH, multiple=True, help="A file of its scenario.")
@click.option("--turn", type=int, metavar="N", help="With --awaited: the turn that it has reached.")
@click.option("--awaited", default="", metavar="SIDE", help="With --turn: the side to play.")
@click.option("--hand", multiple=True, metavar="DSU=PLAYER", help="Hand it over, as the OAC would.")
@click.option("--computer-plays", default="", metavar="SIDE", help="The rest of its hex game.")
@click.option("--conversion", type=PATH, help="Make hex games by your own figures, from this file.")
@click.option("-o", "--output", type=PATH, help="Write the figures in use to this .toml file.")
@json_option
@with_context
def battle(
    context: Context,
    sector: str,
    way: str | None,
    size: str | None,
    again: bool,
    day: int | None,
    files: tuple[Path, ...],
    turn: int | None,
    awaited: str,
    hand: tuple[str, ...],
    computer_plays: str,
    conversion: Path | None,
    output: Path | None,
    as_json: bool,
) -> None:
    """Show how battles stand, or choose how they are settled.

    A battle is played in the tactical game and reported, fought by its players as a hex game, or
    settled at once by computer players. The hex game is full or short. With no sector, --by and
    --size are for all of today's open battles. `konrad settings battles=hex battle_size=full`
    chooses for the whole campaign.

    \b
    konrad battle
    konrad battle C2 --by hex --size full
    konrad battle --by computer
    konrad battle C2 --attach C2.scn --attach C2.org --attach C2.map
    konrad battle C2 --turn 7 --awaited soviet
    konrad battle C2 --hand "Wiking=Cy Sample"
    konrad battle C2 --day 3 --json
    """
    wanted = {"attach": files, "turn": awaited, "hand": hand, "computer-plays": computer_plays}
    for flag in wanted if not sector else ():
        if wanted[flag]:
            raise click.UsageError(f"--{flag} needs the battle's sector.")
    if (turn is None) == bool(awaited):
        raise click.UsageError("--turn and --awaited go together.")
    if again and not size:
        raise click.UsageError("--again needs --size.")
    now, told = status(*context.desk).view.day, []
    if conversion or output:
        told += _figures(context, conversion, output)
    if size:
        told += method.choose_size(*context.desk, sector, size, day, again)
    if way:
        method.choose_way(*context.desk, sector, way, day)
    if files:
        read = [UploadedFile(*read_file(file, MOST_FILE_BYTES)) for file in files]
        told += attach_files(*context.desk, day or now, sector, read)
    if turn is not None:
        told += set_turn(*context.desk, day, sector, turn, awaited)
    for dsu, player in changes_of(hand).items():
        told += hand_battle(*context.desk, sector, dsu, player, day)
    if computer_plays:
        told += computer_takes_over(*context.desk, day, sector, computer_plays)
    if as_json:
        found = battle_summaries(*context.desk, day or now, sector)
        print_json({"day": day or now, "battles": msgspec.to_builtins(found)})
    elif files or conversion or output:
        finish(context, *told)
    elif sector:
        finish(context, *told, *_story(context, day or now, sector.upper()))
    elif status(*context.desk).view.day != now:
        finish(context, f"The battles of day {now} are settled.")
    else:
        finish(context, *told, *(how_battles_stand(context) or ["No battle is open."]))


def how_battles_stand(context: Context, quiet: bool = False) -> list[str]:
    """A line for each open battle; if `quiet`, none for those that only wait for a report."""
    found, lines = briefing(*context.desk), []
    view = found.view
    for sector, progress in found.battles.items():
        fought, label = view.battles[sector], view.setting.board.label[sector]
        if progress.entered:
            attacker = view.setting.sides[fought.attacker].name
            lines.append(f"{label}: a {fought.outcome} for the {attacker} attack.")
        elif progress.reported:
            waits = "your ruling" if progress.disputed else listing(progress.missing)
            lines.append(
                f"{label}: reported, and waits for {waits}. See `konrad returns {sector}`."
            )
        elif not (quiet and progress.fight.way == REPORTED):
            lines.append(f"{label}: to be {WAYS[progress.fight.way]}.")
        if progress.pace and not quiet:
            lines += (f"  {line}" for line in pace_lines(sector, progress.pace, progress.fight))
    return lines


def pace_lines(sector: str, pace: Pace, fight: method.Fight) -> list[str]:
    lines = [f"{'Stalled' if pace.lapses else 'Now'}: {pace}."]
    if pace.is_for_the_gm:
        computer = f"--computer-plays {fight.awaited}" if fight.awaited else "--by computer"
        lines.append(
            f"Name a stand-in with `konrad battle {sector} --hand DSU=PLAYER` (see `konrad idle`), "
            f"or call the computer with `konrad battle {sector} {computer}`."
        )
    return lines


def _story(context: Context, day: int, sector: str) -> list[str]:
    field = battlefield(*context.desk, day, sector)
    fight, setting = field.fight, field.view.setting
    label = setting.board.label[sector]
    if field.entered:
        return [f"{label}: a {field.entered} for the attacker.", field.why, *fight.losses]
    lines = [f"{label}: to be {WAYS[fight.way]}." if fight.way else f"{label} is settled."]
    if fight.way:
        lines.append(f"Its hex game is {SIZES[fight.size]}.")
    if field.pace:
        lines += pace_lines(sector, field.pace, fight)
    if fight.awaited:
        lines.append(
            f"The {setting.sides[fight.awaited].name} side is to play, on its battle's page or "
            f"through `konrad hex --battle {sector} orders FILE`."
        )
    return lines


def _figures(context: Context, own: Path | None, output: Path | None) -> list[str]:
    from gm_console.desk.sector_battles import conversion as sector_battles_conversion

    told = (
        sector_battles_conversion.replace_conversion(*context.desk, UploadedFile(*read_file(own)))
        if own
        else []
    )
    if output:
        write_file(output, sector_battles_conversion.conversion_file(*context.desk))
        told.append(f"Wrote {output}. Change it, and take it in with --conversion.")
    return told
