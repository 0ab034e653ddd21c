"""`advance`: moving the day on."""

from functools import partial

import click

from campaign.kernel.words import listing
from campaign.seats import seats_to_fill
from campaign.view import ROUTINE
from gm_console.cli.battle import how_battles_stand
from gm_console.cli.context import (
    Context,
    expect_option,
    with_context,
    without_mail_option,
)
from gm_console.cli.guidance import finish
from gm_console.cli.mail import read_first
from gm_console.cli.output import heading, next_step, say, tell_events
from gm_console.desk.campaign import advance as campaign_advance
from gm_console.desk.campaign.status import status


@click.command()
@click.option("--force", is_flag=True, help="Go on without missing orders or results.")
@click.option("--roll", "rolls", multiple=True, metavar='"LABEL=N"', help="A roll made by hand.")
@click.option("--dry-run", is_flag=True, help="Show what would happen; store nothing.")
@click.option("--as-shown", default="", metavar="MARK", help="Only if it goes as that dry run did.")
@without_mail_option
@expect_option
@with_context
def advance(
    context: Context,
    force: bool,
    rolls: tuple[str, ...],
    dry_run: bool,
    as_shown: str,
    without_mail: bool,
    expect: int | None,
) -> None:
    """Go on to the next step that waits for people.

    With --force, a commander with no orders gets standing orders. A reported battle stands, with
    estimated losses for any return that is missing, and any other is a draw that nobody played out.

    \b
    konrad advance
    konrad advance --force
    konrad advance --roll "weather=8" --roll "initiative axis C2=7"
    """
    by_hand = campaign_advance.hand_rolls(rolls)
    # The last mail may let the day go on by itself, and this step must not then be a second one.
    read_at_step = None if dry_run else read_first(context, without_mail)
    expect = read_at_step if expect is None else expect
    if force and not dry_run and context.gm.agreed is not None:
        now = status(*context.desk)
        click.confirm(f"Force day {now.view.day} on from “{now.view.phase}”?", abort=True)
        expect = now.step if expect is None else expect
    step = (
        campaign_advance.preview
        if dry_run
        else partial(campaign_advance.advance, as_shown=as_shown)
    )
    turn = step(*context.desk, force=force, rolls=by_hand, expect=expect)
    show_turn(context, turn)
    if dry_run:
        next_step(
            f"nothing was stored; put `--as-shown {turn.mark}` for --dry-run to take this step."
        )
    else:
        say(*(["  `konrad mail` tells the players."] if read_at_step is not None else []))
        is_fighting = any(not battle.settled for battle in turn.view.battles.values())
        finish(context, *(how_battles_stand(context, quiet=True) if is_fighting else ()))


def show_turn(context: Context, turn: campaign_advance.StepResult) -> None:
    view, computer_seats = turn.view, status(*context.desk).computer_seats
    tell_events(view.events, ROUTINE)
    if turn.notes:
        heading("For the GM")
        say(*(f"  {note}" for note in turn.notes), colour="yellow")
    heading(f"Now: day {view.day}, {view.phase}")
    if not view.ending and (empty := [s for s in seats_to_fill(view) if s not in computer_seats]):
        say(f"  Seats that want a player: {listing(empty)}.")
