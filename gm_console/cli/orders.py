"""Commands for the orders phase."""

import sys
from collections.abc import Iterator
from pathlib import Path

import click

from campaign.kernel.events import GM
from campaign.kernel.refusal import Fault, refuse
from campaign.kernel.words import shortened
from gm_console.cli.context import (
    PATH,
    Context,
    ending_of,
    files_named,
    json_option,
    read_file,
    with_context,
    write_file,
)
from gm_console.cli.guidance import finish
from gm_console.cli.output import complain, next_step, print_json, say
from gm_console.desk.campaign import oac, questions, reports, unread
from gm_console.desk.campaign import orders as campaign_orders
from gm_console.desk.campaign.receipts import Receipt
from gm_console.desk.core.actors import COMMANDER, OAC
from gm_console.desk.core.submissions import UploadedFile

# What systems and spreadsheets leave lying in a folder.
_LITTER = (".", "~$", "Thumbs.db", "desktop.ini")


@click.command()
@click.argument("subject", metavar="DSU|SIDE")
@click.option("-o", "--output", type=PATH, required=True, help="An .xlsx, .csv, .txt or .pdf file.")
@with_context
def form(context: Context, subject: str, output: Path) -> None:
    """Write today's order form for a DSU or a whole side.

    \b
    konrad form Wiking -o wiking.xlsx
    konrad form axis -o axis.txt
    """
    ending = ending_of(output, reports.FORM_ENDINGS)
    write_file(output, reports.order_form(*context.desk, subject, ending))
    say(f"Wrote {output}.")
    next_step("send it to its player, and take the answer in with `konrad orders FILE`.")


@click.command()
@click.argument("files", nargs=-1, required=True, type=PATH, metavar="FILE...")
@click.option("--check", is_flag=True, help="Only say how the forms read; store nothing.")
@click.option("--again", is_flag=True, help="Take in files that were taken in before.")
@click.option(
    "--from",
    "sent_by",
    type=click.Choice((GM, OAC, COMMANDER)),
    default=GM,
    help="Whose forms they are. A commander's air strikes are only requests, and an OAC cannot "
    "change a commander's orders. A saved mail tells by its sender.",
)
@json_option
@with_context
def orders(
    context: Context,
    files: tuple[Path, ...],
    as_json: bool,
    check: bool,
    again: bool,
    sent_by: str,
) -> None:
    """Take in order forms: text, CSV, workbooks or saved mail.

    A folder stands for the files in it, and - for standard input. Each DSU's orders are accepted
    or refused whole; one bad form does not stop the others.

    \b
    konrad orders wiking.xlsx reply.eml
    konrad orders inbox/ --check
    """
    forms, lost = [], {}
    for path in _paths(files):
        try:
            forms.append(UploadedFile(*read_file(path)))
        except OSError as error:
            text = f"This cannot be read: {error.strerror}"
            lost[path.name] = [Fault(text, place=str(path), fix="Check the name and the folder")]
    if not forms and not lost:
        raise refuse(
            "There is no file in it", place=str(files[0]), fix="Save the forms there first"
        )
    receipt = campaign_orders.send_forms(
        *context.desk, forms, check=check, again=again, sent_by=sent_by
    )
    for name, faults in lost.items():
        receipt.refuse(name, faults)
    _report(context, receipt, as_json=as_json, every_line=check or len(forms) == 1)


@click.command()
@click.argument("dsu")
@json_option
@with_context
def confirm(context: Context, dsu: str, as_json: bool) -> None:
    """Accept the best reading of a form that was asked about.

    \b
    konrad confirm Wiking
    """
    _report(context, questions.confirm_reading(*context.desk, dsu), as_json=as_json)


@click.command()
@click.argument("dsus", nargs=-1, required=True, metavar="DSU...")
@with_context
def noted(context: Context, dsus: tuple[str, ...]) -> None:
    """Tick a DSU's unread words, which `status` lists, as read.

    \b
    konrad noted Wiking Pape
    """
    finish(context, *unread.tick_read(*context.desk, dsus))


def _report(context: Context, receipt: Receipt, *, as_json: bool, every_line: bool = False) -> None:
    if as_json:
        print_json(receipt.data())
    else:
        _show_lines(receipt, every_line)
        _show(receipt)
    for subject, reasons in receipt.refused.items():
        lines = [*reasons, *filter(None, [receipt.standing.get(subject)])]
        if subject in receipt.asked and (best := receipt.best_reading(subject)):
            how = f" `konrad confirm {subject}` accepts it." * receipt.stored
            lines.append(f"The best reading is: {best}.{how}")
        complain([f"Refused: {subject}", *(f"  {line}" for line in lines)])
    if not as_json:
        finish(context, *([] if receipt.stored else ["Nothing was stored."]))
    if receipt.refused:
        sys.exit(1)


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("dsu")
@click.argument("strikes", type=int, metavar="N")
@with_context
def air(context: Context, dsu: str, strikes: int) -> None:
    """Give a DSU some of today's air strikes, for its OAC.

    \b
    konrad air Wiking 2
    konrad air Wiking 0
    """
    finish(context, *oac.assign_air(*context.desk, {dsu: strikes}))


@click.command()
@click.argument("attachment", metavar="ID")
@click.argument("dsu")
@with_context
def attach(context: Context, attachment: str, dsu: str) -> None:
    """Give an attachment to a DSU, for its OAC; - takes it back.

    \b
    konrad attach Tiger503 Wiking
    konrad attach Tiger503 -
    """
    finish(context, *oac.attach(*context.desk, {attachment: "" if dsu == "-" else dsu}))


@click.command()
@click.argument("to", metavar="DSU|SIDE")
@click.argument("text")
@with_context
def directive(context: Context, to: str, text: str) -> None:
    """Pass on an OAC's directive to a DSU or the whole side.

    \b
    konrad directive axis "Take Bicske by day 5."
    """
    finish(context, oac.send_directive(*context.desk, to, text))


def _paths(files: tuple[Path, ...]) -> Iterator[Path]:
    for path in files_named(files):
        if path.is_dir():
            inside = sorted(path.iterdir())
            yield from (
                file for file in inside if file.is_file() and not file.name.startswith(_LITTER)
            )
        else:
            yield path


def _show_lines(receipt: Receipt, every_line: bool) -> None:
    for line in receipt.lines:
        if every_line or line["outcome"] != "read":
            why = f" ({line['why']})" if line["why"] else ""
            place = "" if every_line else f"{line['place']}: "
            text = shortened(" ".join(line["text"].split()), 200)
            say(f"  {line['outcome']:8}{place}{text}{why}")


def _show(receipt: Receipt) -> None:
    for dsu, entry in receipt.accepted.items():
        revision = f" (revision {entry.number})" if entry.number > 1 else ""
        verdict = "Accepted" if receipt.stored else "Would be accepted"
        say(f"{verdict}: {dsu}{revision}", colour="green")
        say(
            f"  {entry.orders}", *([f"  Notes: {entry.orders.notes}"] if entry.orders.notes else [])
        )
        say(*(f"  {warning}" for warning in entry.warnings), colour="yellow")
    say(*receipt.warnings, colour="yellow")
