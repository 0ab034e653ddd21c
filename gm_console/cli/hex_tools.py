"""Hex commands that need no home: the calculator, computer play and a GM's own scenarios."""

import sys
from pathlib import Path

import click

from campaign.kernel.refusal import refuse
from campaign.kernel.words import counted, listing, pick
from forms.hex_case import read_hex_case
from forms.hex_scenario import export_files, list_titles, load_scenario
from forms.hex_scenario.warnings import warnings_about
from gm_console.cli.context import PATH, json_option, read_file, write_file
from gm_console.cli.output import complain, heading, next_step, print_json, say, table
from scenarios.europa.calculator import answer
from scenarios.europa.computer.levels import HARD, LEVELS
from scenarios.europa.computer.self_play import play_game
from scenarios.europa.titles import OPTIONS, options_for

option_option = click.option(
    "--option",
    "options",
    multiple=True,
    metavar="NAME|all",
    help="Switch on a house rule or a title's option; repeat it for more. See `hex options`.",
)


@click.command("try")
@click.argument("case", type=PATH)
@option_option
@json_option
def try_(case: Path, options: tuple[str, ...], as_json: bool) -> None:
    """Answer questions about a small position, step by step.

    \b
    konrad hex try attack.toml
    konrad hex try attack.toml --option heavy-tanks
    """
    name, content = read_file(case)
    answers = answer(read_hex_case(content, name, options))
    misses = [f"{each.place}: {miss}" for each in answers for miss in each.misses]
    if as_json:
        print_json({"answers": [each.values for each in answers]})
    else:
        for each in answers:
            heading(each.question)
            say(*(f"  {step}" for step in each.steps))
        next_step("change the position or the questions in the file, and try it again.")
    complain(misses)
    if misses:
        sys.exit(1)


@click.command()
@click.argument("title", metavar="TITLE|FOLDER")
@click.option(
    "--seed", type=int, default=1, show_default=True, help="The same seed plays the same game."
)
@click.option(
    "--axis", type=click.Choice(LEVELS), default=HARD, help="Its level.", show_default=True
)
@click.option(
    "--allied", type=click.Choice(LEVELS), default=HARD, help="Its level.", show_default=True
)
@option_option
@json_option
def play(
    title: str, seed: int, axis: str, allied: str, options: tuple[str, ...], as_json: bool
) -> None:
    """Play a whole game between two computer players.

    \b
    konrad hex play fortress-holland --seed 7
    konrad hex play training --option all --axis easy
    """
    game = play_game(load_scenario(title, options), seed, axis, allied)
    points = {side: int(n) if n.denominator == 1 else float(n) for side, n in game.points.items()}
    if as_json:
        ending = {"turns": game.turns, "winner": game.winner or "draw", "level": game.level}
        print_json(ending | {"points": points, "combats": game.combats})
        return
    say(
        f"{game.level}, after {counted(game.turns, 'turn')} and {counted(game.combats, 'combat')}.",
        bold=True,
    )
    say("Points: " + ", ".join(f"{side.title()} {total:g}" for side, total in points.items()) + ".")
    next_step(f"try another --seed, or play it yourself with `konrad hex new {title}`.")


@click.command()
@click.argument("title", metavar="FOLDER")
@option_option
def check(title: str, options: tuple[str, ...]) -> None:
    """Name every fault in a scenario's files.

    \b
    konrad hex check my-holland
    """
    scenario = load_scenario(title, options)
    forces = f"{counted(len(scenario.units), 'unit')} and {counted(len(scenario.air), 'air unit')}"
    say(f"{scenario.name} has no fault: {forces}, {counted(len(scenario.turns), 'player turn')}.")
    say(*(f"Note: {doubt}." for doubt in warnings_about(scenario)))
    next_step(f"`konrad hex play {title}` tries it out, and `konrad hex new {title}` makes a game.")


@click.command()
@click.argument("title")
@click.option("-o", "--output", type=PATH, required=True, metavar="FOLDER", help="A new folder.")
def export(title: str, output: Path) -> None:
    """Write a title's four files, to start a scenario of your own from.

    \b
    konrad hex export training -o my-battle
    """
    files = export_files(title)
    if there := [name for name in files if (output / name).exists()]:
        text = f"It already holds {listing(there)}"
        raise refuse(text, place=str(output), fix="Name another folder")
    for name, content in files.items():
        write_file(output / name, content)
    say(f"Wrote {listing(files)} in {output}.")
    next_step(f"edit them, then `konrad hex check {output}`.")


@click.command()
@json_option
def titles(as_json: bool) -> None:
    """List the bundled titles.

    \b
    konrad hex titles
    """
    found = list_titles()
    if as_json:
        print_json({"titles": [each._asdict() for each in found]})
        return
    rows = ((each.id, each.name, f"{each.first_turn} to {each.last_turn}") for each in found)
    table(("Title", "Name", "Turns"), rows)
    next_step("`konrad hex new TITLE` makes a game, and `konrad hex options` lists the options.")


@click.command("options")
@click.argument("title", required=False)
@json_option
def options_(title: str | None, as_json: bool) -> None:
    """List the house rules and the titles' options, or those that one title can have.

    \b
    konrad hex options
    konrad hex options fortress-holland
    """
    rules = {each.id: each.rules for each in list_titles()} | {"core": "core"}
    found = options_for(rules[pick(title, rules, "title")]) if title else list(OPTIONS.values())
    if as_json:
        keys = ("name", "title", "summary", "titles")
        print_json({"options": [{key: getattr(each, key) for key in keys} for each in found]})
        return
    for owners in dict.fromkeys(each.titles for each in found):
        heading(f"For {listing(owners)} only" if owners else "House rules, for any title")
        table(
            ("Option", "What it does"), ((o.name, o.summary) for o in found if o.titles == owners)
        )
    next_step("switch some on with `konrad hex new TITLE --option NAME`.")


COMMANDS = [try_, play, check, export, titles, options_]
