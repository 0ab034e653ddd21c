"""What happened and why: a day's events by stage, each battle's together, routine kept small."""

from collections.abc import Iterable, Sequence

from campaign.kernel.events import Event
from campaign.phases import BATTLE_PHASES
from campaign.view import ROUTINE, View
from reports.drawing.palette import MUTED, side_colours
from reports.drawing.shapes import Type
from reports.paper.document import SMALL, Document
from reports.plain_text import capitalised

_STAGE_TITLES = {
    "orders": "As orders closed",
    "recovery": "Supply and recovery",
    "close": "The close of the day",
    "rulings": "The GM's rulings",
}
# On paper, what the tables of forces also show is kept as small as the routine.
SMALL_PRINT = ROUTINE | {"fatigue", "losses"}
_BY_SIDE = frozenset({"rest", "recovery"})
_HEADLINES = frozenset({"result", "capture", "eliminated", "end"})
_TOLD, _HEADLINE = Type(8.6), Type(8.6, face="bold")


def write_story(document: Document, view: View, events: Sequence[Event]) -> None:
    for title, passage in passages(view, events).items():
        document.subheading(title)
        _write_events(document, view, passage)


def _write_events(document: Document, view: View, events: Iterable[Event]) -> None:
    looks = side_colours(view.setting)
    for together in _lines(view, events):
        first = together[0]
        dsu = view.dsus.get(first.unit)
        bullet = looks[dsu.side].colour if dsu else MUTED
        rules = " ".join(sorted({event.rule for event in together}))
        text = " ".join(f"{event.text}." for event in together)
        if dsu and first.kind in SMALL_PRINT:
            whose = view.setting.sides[dsu.side].name if first.kind in _BY_SIDE else dsu.id
            document.item(f"{whose}: {text}", rules, SMALL, bullet)
        else:
            document.item(text, rules, _HEADLINE if first.kind in _HEADLINES else _TOLD, bullet)


def passages(view: View, events: Sequence[Event]) -> dict[str, list[Event]]:
    """The events under their titles: a stage's, or in a round of battles each battle's."""
    label = view.setting.board.label
    fields = {
        (f"{battle.time} battles", force.dsu): battle.sector
        for battle in view.battles.values()
        for force in battle.forces
    }
    passages: dict[str, list[Event]] = {}
    field = ""
    for event in events:
        title = _STAGE_TITLES.get(event.stage) or capitalised(event.stage)
        if event.stage in BATTLE_PHASES:
            # A DSU that did not fight is here because of the retreat told just before.
            field = fields.get((event.stage, event.unit), field) if event.unit else event.place
            if field in label:
                title = f"The {event.stage.removesuffix('s')} for {label[field]}"
        passages.setdefault(title, []).append(event)
    return passages


def _lines(view: View, events: Iterable[Event]) -> list[list[Event]]:
    """Each event has a line of its own, except the small print, which shares one for each DSU
    or each side."""
    lines: dict[str | int, list[Event]] = {}
    for number, event in enumerate(events):
        dsu = view.dsus.get(event.unit)
        if dsu and event.kind in SMALL_PRINT:
            lines.setdefault(dsu.side if event.kind in _BY_SIDE else dsu.id, []).append(event)
        else:
            lines[number] = [event]
    return list(lines.values())
