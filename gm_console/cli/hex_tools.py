"""Hex commands that need no home: the calculator, computer play and checking a scenario."""

import sys
from pathlib import Path

import click

from campaign.kernel.words import counted
from forms.hex_case import read_hex_case
from forms.hex_scenario import load_scenario
from gm_console.cli.context import PATH, json_option, read_file
from gm_console.cli.output import complain, heading, next_step, print_json, say
from scenarios.europa.calculator import answer
from scenarios.europa.computer.self_play import play_game


@click.command("try")
@click.argument("case", type=PATH)
@json_option
def try_(case: Path, as_json: bool) -> None:
    """Answer questions about a small position, step by step.

    \b
    konrad hex try attack.toml
    """
    name, content = read_file(case)
    answers = answer(read_hex_case(content, name))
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
@json_option
def play(title: str, seed: int, as_json: bool) -> None:
    """Play a whole game between two computer players.

    \b
    konrad hex play fortress-holland --seed 7
    """
    game = play_game(load_scenario(title), seed)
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
def check(title: str) -> None:
    """Name every fault in a scenario's files.

    \b
    konrad hex check my-holland
    """
    scenario = load_scenario(title)
    forces = f"{counted(len(scenario.units), 'unit')} and {counted(len(scenario.air), 'air unit')}"
    say(f"{scenario.name} has no fault: {forces}, {counted(len(scenario.turns), 'player turn')}.")
    next_step(f"`konrad hex new {title}` makes a game of it.")
