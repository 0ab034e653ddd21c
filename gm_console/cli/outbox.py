"""`outbox`: what has not gone out, and what to do about it."""

import sys

import click

from campaign.kernel.words import counted
from gm_console.cli.context import Context, with_context
from gm_console.cli.output import complain, next_step, say, table
from gm_console.desk.backups import carry_over_outbox
from gm_console.desk.core.outbox import troubles, try_again


@click.command()
@click.option("--again", is_flag=True, help="Send now what failed, or waits for a later mail.")
@click.option("--test", is_flag=True, help="Send a test to yourself and to each webhook.")
@click.option("--release", is_flag=True, help="Send the notices that a restore holds after all.")
@click.option("--drop", is_flag=True, help="Throw the notices that a restore holds away.")
@with_context
def outbox(context: Context, again: bool, test: bool, release: bool, drop: bool) -> None:
    """Show the notices that have not gone out, and why; send them, or a test."""
    if again + test + release + drop > 1:
        raise click.UsageError("Give only one of --again, --test, --release and --drop.")
    if test:
        _send_test(context)
        return
    if again:
        from gm_console.clock.delivery import deliver

        slug = try_again(*context.desk)
        say(f"Sent: {counted(deliver(context.open(), slug), 'message')}.")
    elif release or drop:
        say(*carry_over_outbox.settle_held(*context.desk, release))
    elif held := carry_over_outbox.held_notices(*context.desk):
        rows = ((f"{n.at:%d %b %H:%M}", n.readers, n.subject) for n in held)
        table(("Written (UTC)", "To", "Subject"), rows)
        next_step("if these went out before the restore, `konrad outbox --drop`; else --release.")
        return
    else:
        say("No notice is held.")
    if unsent := troubles(*context.desk):
        say(*unsent, colour="yellow")
        next_step("put right what is named, then `konrad outbox --again`.")
    else:
        next_step("notices go out while `konrad serve` runs.")


def _send_test(context: Context) -> None:
    from gm_console.clock.checks import send_test

    outcomes = send_test(*context.desk)
    say(*(text for worked, text in outcomes if worked))
    if failures := [text for worked, text in outcomes if not worked]:
        complain(failures)
        sys.exit(1)
    next_step("see that it has arrived.")
