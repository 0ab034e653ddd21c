"""`doctor`: whether all that a campaign rests on works."""

import sys

import click

from gm_console.cli.context import Context, json_option, with_context
from gm_console.cli.output import complain, heading, next_step, print_json, say
from gm_console.desk.host import AT_THE_COMMAND_LINE
from gm_console.store.errors import NoHome


@click.command()
@json_option
@with_context
def doctor(context: Context, as_json: bool) -> None:
    """Check the address, mail, webhooks, disk and backups.

    It sends a test mail from each account, and a test post to each webhook. It checks every game
    that is being played, or the one that --campaign names, and exits with 1 if it finds a fault.
    """
    from gm_console.clock.doctor import FAULT, FINE, WARNING, examine, folder_findings, has_fault

    try:
        found = examine(context.open(), context.gm if context.gm.game else AT_THE_COMMAND_LINE)
        onward = "nothing needs mending."
    except NoHome:
        found, onward = folder_findings(context.folder), "`konrad open` makes your first campaign."
    findings, game = [], None
    for finding in found:
        findings.append(finding)
        if not as_json:
            if finding.game != game:
                heading((game := finding.game) or str(context.folder.resolve()))
            colour = {FINE: None, WARNING: "yellow", FAULT: "red"}[finding.verdict]
            say(f"  {finding.verdict:8} {finding.topic:9} {finding.text}", colour=colour)
    if as_json:
        print_json({"findings": [finding._asdict() for finding in findings]})
    if has_fault(findings):
        complain(["Put the faults right, then run `konrad doctor` again."])
        sys.exit(1)
    if not as_json:
        has_warning = any(finding.verdict == WARNING for finding in findings)
        next_step("see whether you mean what the warnings say." if has_warning else onward)
