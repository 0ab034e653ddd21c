"""The day's paper: a side's situation report, the GM's complete report or the public bulletin."""

from collections.abc import Mapping
from types import MappingProxyType

from campaign.kernel.events import GM
from campaign.view import View
from reports.paper.document import SMALL, Document
from reports.sections.forces import write_forces
from reports.sections.opening import start_paper, write_headlines, write_map
from reports.sections.situation import write_battles, write_contacts, write_objectives
from reports.sections.story import write_story


def daily_report(
    view: View, keys: Mapping[str, str] = MappingProxyType({}), promise: str = ""
) -> bytes:
    """`keys` maps the names of the dice keys that the reader is given to their hex.

    `promise` is the hash of the first dice secret, for the first day's paper.
    """
    sides = view.setting.sides
    document = start_paper(view, paper_title(view))
    write_headlines(document, view)
    write_map(document, view, document.room)
    write_objectives(document, view)
    write_battles(document, view)
    if view.audience in sides and not view.sees_all:
        write_contacts(document, view)
    if view.events:
        document.heading("What happened, and why", keep=70)
        write_story(document, view, view.events)
    for side in sorted(sides, key=lambda side: side != view.audience):
        if view.dsus_of(side):
            write_forces(document, view, side)
    if promise:
        document.subheading("The dice")
        document.paragraph(f"The SHA-256 of the first dice secret is {promise} (K11.1).", SMALL)
    if keys:
        _write_keys(document, keys)
    return document.pdf()


def paper_title(view: View) -> str:
    if side := view.setting.sides.get(view.audience):
        return f"{side.name} situation report"
    return "The GM's report" if view.audience == GM else "Bulletin"


def _write_keys(document: Document, keys: Mapping[str, str]) -> None:
    document.subheading("Dice keys")
    document.paragraph(
        "With these you can check the day's rolls against the hashes published before day 1 (K11).",
        SMALL,
    )
    for name, key in keys.items():
        document.paragraph(f"{name}: {key}", SMALL)
