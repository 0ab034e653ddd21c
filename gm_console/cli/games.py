"""The host's commands: the games of a home, and archiving one."""

import click

from gm_console.cli.context import Context, json_option, with_context
from gm_console.cli.output import next_step, print_json, say, table
from gm_console.desk import host


@click.command()
@json_option
@with_context
def games(context: Context, as_json: bool) -> None:
    """List the campaigns and hex games of this home."""
    found = host.hosted_games(context.open(), host.AT_THE_COMMAND_LINE)
    if as_json:
        print_json({"games": [game._asdict() for game in found]})
        return
    rows = ((g.id, g.name, g.moment + " (archived)" * g.archived) for g in found)
    table(("Id", "Game", "Where it stands"), rows)
    next_step("`konrad --campaign ID status` shows one, and `konrad archive ID` puts one away.")


@click.command()
@click.argument("game", metavar="ID")
@click.option("--undo", is_flag=True, help="Bring it back.")
@with_context
def archive(context: Context, game: str, undo: bool) -> None:
    """Put a game away: it can be read, but not played.

    Nothing is deleted, and its points stay on the ladder.

    \b
    konrad archive trial
    konrad archive trial --undo
    """
    say(*host.archive(context.open(), host.AT_THE_COMMAND_LINE, game, archived=not undo))
    next_step("`konrad games` lists them all.")
