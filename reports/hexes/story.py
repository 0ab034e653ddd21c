"""What happened in a player turn and why: its events by phase, with their rolls and rules."""

from collections.abc import Sequence
from itertools import groupby

from campaign.kernel.events import Event
from campaign.kernel.words import listing
from reports.drawing.palette import MUTED
from reports.drawing.shapes import Type
from reports.paper.document import SMALL, Document

_TOLD, _HEADLINE = Type(8.6), Type(8.6, face="bold")
_HEADLINES = frozenset({"combat", "overrun", "surrender", "capitulation", "verdict", "skipped"})
_BOOKKEEPING = frozenset({"working", "points", "replacements"})
_SMALL_PRINT = frozenset({"move", "deploy", "advance", "mission", "capture"})


def write_story(document: Document, events: Sequence[Event]) -> None:
    document.heading("What happened, and why", keep=60)
    told = [event for event in events if event.kind != "turn"]
    if not told:
        document.paragraph("Nothing has happened in this turn.", SMALL)
    for stage, passage in groupby(told, key=lambda event: event.stage):
        document.subheading("Set-up" if stage == "set-up" else f"{stage.capitalize()} phase")
        for event in passage:
            _write_event(document, event)


def _write_event(document: Document, event: Event) -> None:
    text = f"{event.text.removesuffix('.')}."
    if event.rolls:
        text += f" {'Dice' if len(event.rolls) > 1 else 'Die'}: {listing(map(str, event.rolls))}."
    if event.kind == "attack":
        document.skip(5)
        document.keep(60)
    if event.kind in _BOOKKEEPING:
        document.item(text, event.rule, SMALL, bullet="")
    elif event.kind in _SMALL_PRINT:
        document.item(text, event.rule, Type(7.8), MUTED)
    else:
        type = _HEADLINE if event.kind in _HEADLINES else _TOLD
        document.item(text, event.rule, type, document.colour)
