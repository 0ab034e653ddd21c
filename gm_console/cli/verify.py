"""`try` and `verify`: settling arguments."""

import sys
from pathlib import Path

import click
from msgspec.structs import replace

from campaign.kernel.proof import Checked, Proof, check_proof, check_saved
from campaign.kernel.refusal import raise_any
from campaign.kernel.words import counted
from forms.cases import read_case
from forms.dice_file import read_dice_file
from gm_console.cases import try_case
from gm_console.cli.context import PATH, Context, json_option, read_file, with_context
from gm_console.cli.output import complain, heading, next_step, print_json, say, tell_events


@click.command("try")
@click.argument("case", type=PATH)
@json_option
def try_(case: Path, as_json: bool) -> None:
    """Play a case file in memory, and explain what happens.

    A case is a campaign file with one [[play]] for each day. Nothing is stored.

    \b
    konrad try bridge-at-tat.toml
    """
    name, content = read_file(case)
    read = read_case(content, name)
    days = try_case(read)
    failures = [f"Day {day.view.day}: {failure}" for day in days for failure in day.failures]
    if as_json:
        print_json({"days": [day.record for day in days]})
    else:
        for day in days:
            if day.refusals:
                heading(f"Day {day.view.day}: refused")
                say(*(f"  {refusal}" for refusal in day.refusals), colour="yellow")
            tell_events(day.view.events)
            heading(f"Day {day.view.day}: the map at the close")
            say(*(f"  {row}" for row in day.record["map"]))
        if not failures and any(play.expect for play in read.plays):
            say("", "Every expectation holds.", colour="green")
        next_step("change the orders or the dice in the file, and try it again.")
    complain(failures)
    if failures:
        sys.exit(1)


@click.command()
@click.argument("file", type=PATH, required=False)
@click.option("--against", type=PATH, metavar="FILE", help="A dice file saved on an earlier day.")
@with_context
def verify(context: Context, file: Path | None, against: Path | None) -> None:
    """Check the dice and the stored history, or a side's dice file.

    A dice file needs no campaign. With --against, the hashes and rolls that you saved earlier are
    checked too, against the keys that have been published since.

    \b
    konrad verify
    konrad verify dice.json --against dice-of-day-1.json
    """
    if file is None:
        if against:
            raise click.UsageError("--against goes with a dice file.")
        from gm_console.desk import verify as desk_verify

        report = desk_verify.verify(*context.desk)
        raise_any(report.faults)
        steps, revisions = counted(report.steps, "step"), counted(report.revisions, "submission")
        say(f"The history is whole: {steps} and {revisions}.", colour="green")
        _show(report.dice)
        next_step("nothing; players can check their own dice.json in the same way.")
        return
    proof, saved = _dice_file(file), _dice_file(against) if against else None
    checked, earlier = check_proof(proof), check_saved(saved, proof) if saved else Checked()
    raise_any([*checked.faults, *(replace(fault, place=str(against)) for fault in earlier.faults)])
    _show(checked)
    if saved:
        heading(f"Saved earlier, in {against}")
        if saved.hashes:
            say("The hashes are those saved earlier.", colour="green")
            _show(earlier)
        say(*earlier.doubts, colour="yellow")
    elif proof.hashes:
        say("This shows only that the file agrees with itself.")
    if proof.hashes:
        next_step("keep this file, and give it as --against when you check a later one.")
    else:
        next_step("save another file once the first day is open: this one has no hashes yet.")


def _dice_file(path: Path) -> Proof:
    name, content = read_file(path)
    return read_dice_file(content, name)


def _show(checked: Checked) -> None:
    say(f"Rolls that match their keys: {checked.good}.", colour="green" if checked.good else None)
    if checked.waiting:
        say(f"Rolls that can be checked when their day closes: {checked.waiting}.")
    for roll in checked.by_hand:
        say(f"Entered by hand (K11.4): “{roll.label}” = {roll.value}, {roll.key}.", colour="yellow")
