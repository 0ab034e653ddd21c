"""Printing. People's text is never read as markup, and never reaches the terminal as a control."""

import json
import re
from collections.abc import Container, Iterable, Sequence
from itertools import groupby

import click

from campaign.kernel.events import Event

_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def say(*lines: str, colour: str | None = None, bold: bool = False) -> None:
    for line in lines:
        click.secho(_CONTROLS.sub(" ", line), fg=colour, bold=bold or None)


def heading(text: str) -> None:
    say("")
    say(text, bold=True)


def complain(lines: Iterable[str]) -> None:
    for line in lines:
        click.secho(_CONTROLS.sub(" ", line), fg="red", err=True)


def next_step(text: str) -> None:
    say("")
    say(f"Next: {text}", colour="cyan")


def print_json(data: object) -> None:
    click.echo(json.dumps(data, indent=2, default=str))


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    grid = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for title in headings:
        grid.add_column(title, overflow="fold")
    for row in rows:
        grid.add_row(*(Text(_CONTROLS.sub(" ", str(cell))) for cell in row))
    console = Console()
    if not console.is_terminal:
        # A file or a pipe has no width, and whole lines are easier to search.
        console.width = 1000
    console.print(grid)


def tell_events(
    events: Iterable[Event], quiet_kinds: Container[str] = (), unit: str = "Day"
) -> None:
    """Events under their stages. Those of a quiet kind are only counted."""
    for (day, stage), group in groupby(events, key=lambda event: (event.day, event.stage)):
        heading(f"{unit} {day}: {stage}")
        told = list(group)
        say(*(f"  {event}" for event in told if event.kind not in quiet_kinds))
        if routine := sum(event.kind in quiet_kinds for event in told):
            say(f"  Routine lines left to the reports: {routine}.")
