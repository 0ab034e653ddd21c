"""`tournament`: the organiser's commands."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
import msgspec

from campaign.kernel.words import listing
from forms.hex_scenario import load_scenario
from gm_console.cli.context import PATH, Context, changes_of, json_option, read_file, with_context
from gm_console.cli.hex_tools import option_option
from gm_console.cli.ladder import export_options, give_ladder
from gm_console.cli.output import heading, next_step, print_json, say, table
from gm_console.cli.serve import show_settings
from gm_console.desk.core.actors import Actor
from gm_console.desk.core.people import Details
from gm_console.desk.core.submissions import UploadedFile
from gm_console.desk.host import AT_THE_COMMAND_LINE, home_links
from gm_console.desk.tournament import names as ladder_names
from gm_console.desk.tournament import overview, players, rounds, setup
from gm_console.store.home import Home
from reports.ladder.rounds import RoundSheet
from reports.paper.unprintable import print_warnings

# A negative number of points is no option.
_SIGNED = {"ignore_unknown_options": True}
_why_option = click.option("--why", required=True, help="The reason, which everyone can read.")


@click.group()
@click.option("--tournament", "slug", default="", metavar="ID", help="Which, if there are several.")
@with_context
def tournament(context: Context, slug: str) -> None:
    """Group campaigns and rounds of hex games under one ladder.

    \b
    konrad tournament new "Winter Cup"
    konrad tournament enter "Ann Sample" "Bo Sample"
    konrad tournament pair fortress-holland --start
    konrad tournament ladder -o ladder.xlsx
    """
    context.tournament = slug


def _at(context: Context) -> tuple[Home, Actor, str]:
    return *context.desk, context.tournament


def _finish(context: Context, told: Sequence[str]) -> None:
    say(*told)
    _guide(*overview.progress(*_at(context)))


def _guide(sheets: Sequence[RoundSheet], players_to_pair: int) -> None:
    if sheets and not sheets[-1].started:
        _show_round(sheets[-1])
        next_step("`konrad tournament start` makes its games; `swap` and `discard` change it.")
    elif any(sheet.open_games for sheet in sheets):
        next_step(
            "`konrad tournament links` gives the players' links. Keep `konrad serve` running."
        )
    elif players_to_pair < 2:
        next_step("`konrad tournament enter NAME...`, or `konrad tournament add CAMPAIGN`.")
    else:
        next_step("`konrad tournament pair TITLE` pairs a round, and `ladder` gives the points.")


def _show_round(sheet: RoundSheet) -> None:
    heading(sheet.heading)
    table(
        ("Table", "Axis", "Allied", "Result", "Points", "Game"),
        (
            (m.number, m.axis, m.allied, m.standing + ", a repeat" * m.repeat, m.score, m.game)
            for m in sheet.matches
        ),
    )


@tournament.command()
@click.argument("name")
@click.option("--id", "slug", default="", metavar="ID", help="Default: made from the name.")
@click.option("--seed", default="", help="Fixes the lots that pairing draws.")
@with_context
def new(context: Context, name: str, slug: str, seed: str) -> None:
    """Make a tournament."""
    home = context.open(create=True)
    context.tournament = setup.new_tournament(home, context.gm, name, slug, seed)
    _finish(context, [f"Made the tournament {context.tournament}.", *print_warnings([name])])


@tournament.command()
@json_option
@with_context
def status(context: Context, as_json: bool) -> None:
    """Show its players, games and rounds."""
    now = overview.overview(*_at(context))
    if as_json:
        shown = {"id": now.slug, "name": now.ladder.title, "players": now.players}
        games = [game.slug for game in now.games]
        print_json(shown | {"games": games, "rounds": msgspec.to_builtins(now.rounds)})
        return
    say(now.ladder.title, bold=True)
    say(f"Players to pair: {listing(now.players) or 'none'}.")
    say(*(f"Also counts: {game.name} ({game.slug})." for game in now.games))
    for sheet in (sheet for sheet in now.rounds if sheet.started):
        _show_round(sheet)
    _guide(now.rounds, len(now.players))


@tournament.command()
@click.argument("games", nargs=-1, required=True, metavar="GAME...")
@with_context
def add(context: Context, games: tuple[str, ...]) -> None:
    """Let campaigns or hex games of this home count for it, by their ids."""
    _finish(context, setup.add_games(*_at(context), games))


@tournament.command()
@click.argument("game")
@with_context
def remove(context: Context, game: str) -> None:
    """Let a game that was added count no longer."""
    _finish(context, setup.remove_game(*_at(context), game))


@tournament.command()
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option("--roster", type=PATH, help="A table with Player, and any of Email and Handle.")
@click.option("--email", default="", help="For one player.")
@click.option("--handle", default="", help="One player's name on the ladder.")
@with_context
def enter(
    context: Context, names: tuple[str, ...], roster: Path | None, email: str, handle: str
) -> None:
    """Enter players for the rounds to come."""
    if bool(names) == bool(roster) or ((email or handle) and len(names) != 1):
        raise click.UsageError("Give names or --roster; --email and --handle go with one name.")
    if roster:
        _finish(context, players.enter_roster(*_at(context), UploadedFile(*read_file(roster))))
    else:
        _finish(context, players.enter(*_at(context), [Details(n, handle, email) for n in names]))


@tournament.command()
@click.argument("player")
@with_context
def withdraw(context: Context, player: str) -> None:
    """Pair a player no more."""
    _finish(context, players.withdraw(*_at(context), player))


@tournament.command()
@click.argument("title", metavar="TITLE|FOLDER")
@option_option
@click.option("--allow-repeats", is_flag=True, help="Let as few as can be meet again.")
@click.option("--early", is_flag=True, help="Pair although games are still being played.")
@click.option("--start", "at_once", is_flag=True, help="Start the round too.")
@with_context
def pair(
    context: Context,
    title: str,
    options: tuple[str, ...],
    allow_repeats: bool,
    early: bool,
    at_once: bool,
) -> None:
    """Pair the next round: near scores, no repeats, sides in turn."""
    scenario = load_scenario(title, options)
    told = rounds.pair_round(*_at(context), scenario, allow_repeats=allow_repeats, early=early)
    if at_once:
        told = rounds.start_round(*_at(context))
        _show_round(overview.progress(*_at(context))[0][-1])
    _finish(context, told)


@tournament.command()
@click.argument("one", metavar="PLAYER")
@click.argument("other", metavar="PLAYER")
@with_context
def swap(context: Context, one: str, other: str) -> None:
    """Let two players change places in the round that is paired."""
    _finish(context, rounds.swap(*_at(context), one, other))


@tournament.command()
@with_context
def discard(context: Context) -> None:
    """Throw away the round that is paired."""
    _finish(context, rounds.discard(*_at(context)))


@tournament.command()
@with_context
def start(context: Context) -> None:
    """Make the games of the round that is paired."""
    _finish(context, rounds.start_round(*_at(context)))


@tournament.command()
@json_option
@with_context
def links(context: Context, as_json: bool) -> None:
    """Print the organiser's link, and those of the games being played."""
    own = home_links(context.open(), AT_THE_COMMAND_LINE).organiser
    public = overview.overview(*_at(context)).address
    tables = overview.table_links(*_at(context))
    if as_json:
        print_json({"organiser": own, "public": public, "games": [t._asdict() for t in tables]})
        return
    say(f"{'Organiser':24} {own}", f"{'Public':24} {public}")
    for each in tables:
        heading(each.game)
        say(*(f"{whose:24} {link}" for whose, link in (("GM", each.gm), *each.seats.items())))
    next_step("send each player their own link alone.")


@tournament.command()
@click.argument("game")
@click.argument("decision")
@_why_option
@with_context
def decide(context: Context, game: str, decision: str, why: str) -> None:
    """End a hex game by forfeit or by ruling.

    DECISION is "axis forfeits", "allied forfeits", "both forfeit", "draw", or a victory such as
    "allied minor victory".
    """
    _finish(context, rounds.decide(*_at(context), game, decision, why))


@tournament.command(context_settings=_SIGNED)
@click.argument("player")
@click.argument("points", type=int)
@_why_option
@with_context
def adjust(context: Context, player: str, points: int, why: str) -> None:
    """Give a player points, or with a minus take some away."""
    _finish(context, players.adjust(*_at(context), player, points, why))


@tournament.command("names")
@json_option
@with_context
def name_pairs(context: Context, as_json: bool) -> None:
    """Show who the ladder counts as one person, and where that is in doubt."""
    pairs = ladder_names.name_pairs(*context.desk)
    if as_json:
        print_json({"names": [pair._asdict() for pair in pairs]})
    elif pairs:
        rows = ((p.one, p.other, "one line" if p.joined else "two lines", p.doubt) for p in pairs)
        table(("Player", "And", "Have", "Doubt"), rows)
        next_step('`konrad tournament merge "PLAYER" "AND"` if they are one, else `part "PLAYER"`.')
    else:
        say("Among entrants and those with points, no two share a name, a handle or an address.")


@tournament.command()
@click.argument("spelling")
@click.argument("into", metavar="NAME")
@with_context
def merge(context: Context, spelling: str, into: str) -> None:
    """Count one spelling of a name as another, on every ladder.

    Tell namesakes apart as `konrad tournament names` does: "Sam Sample (tat)".
    """
    say(*ladder_names.merge(*context.desk, spelling, into))
    next_step("`konrad tournament part` with the first name undoes it.")


@tournament.command()
@click.argument("spelling")
@with_context
def part(context: Context, spelling: str) -> None:
    """Undo a merge, or give a namesake a line of their own."""
    say(*ladder_names.part(*context.desk, spelling))
    next_step("`konrad ladder` shows the two lines.")


@tournament.command()
@click.option("--points", multiple=True, metavar="RESULT=N", help='Such as "draw=18" or "bye=20".')
@click.option(
    "--level", multiple=True, metavar="LEVEL=RESULT", help='Such as "Axis Marginal=draw".'
)
@click.option("--title", default="", metavar="NAME", help="The scenario whose levels are meant.")
@with_context
def scoring(context: Context, points: tuple[str, ...], level: tuple[str, ...], title: str) -> None:
    """Show or change what hex games are worth."""
    if points or level:
        levels = {(title, name): result for name, result in changes_of(level).items()}
        say(*setup.change_scoring(*_at(context), changes_of(points), levels), "")
    now = overview.overview(*_at(context))
    table(("Result", "Points"), now.points.items())
    if now.levels:
        say("")
        table(("Scenario", "Level", "Counts as"), ((r.title, r.level, r.words) for r in now.levels))
    next_step("a change also pays finished games anew; campaigns keep their own tables.")


@tournament.command()
@click.argument("changes", nargs=-1, metavar="[NAME=VALUE]...")
@with_context
def settings(context: Context, changes: tuple[str, ...]) -> None:
    """Show or change the clock and mail settings that a round's games start with."""
    if changes:
        say(*setup.change_settings(*_at(context), changes_of(changes)))
    show_settings(overview.overview(*_at(context)).options)
    next_step("`konrad --campaign GAME settings` changes those of a game that has begun.")


@tournament.command()
@export_options
@json_option
@with_context
def ladder(context: Context, /, **asked: Any) -> None:
    """Show or export its one ladder."""
    give_ladder(context, context.tournament, **asked)
