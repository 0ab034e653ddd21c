"""The briefing of two pages for a replacement player."""

from collections.abc import Sequence

from campaign.kernel.events import Event
from campaign.kernel.words import counted, listing
from campaign.order_kinds import KINDS
from campaign.phases import ORDERS
from campaign.units import WAITING, Dsu
from campaign.view import View
from reports.paper.document import Document
from reports.paper.table import Column, Table
from reports.sections.forces import (
    DETAIL,
    attachments_by_dsu,
    reach,
    situation,
    subject_of,
    total,
    write_dsu,
)
from reports.sections.opening import latest, start_paper, write_close_up, write_headlines, write_map
from reports.sections.situation import write_objectives

_TELLING = frozenset(
    {"arrival", "move", "attack", "strategic move", "retreat", "sent back", "scrubbed", "stayed"}
    | {"shattered", "destroyed", "eliminated", "rally", "supply", "woken"}
)
_TELLING_FOR_OAC = frozenset({"arrival", "eliminated", "supply", "capture"})
_MORE = "There is more than two pages hold: the daily situation reports have the rest."
_SMALLEST_MAP, _ROOM_FOR_WHOLE_MAP = 140, 330
_DIARY_COLUMNS = (Column("Day", 6), Column("What happened", 94))
_ROSTER_COLUMNS = (
    Column("DSU", 14),
    Column("Commander", 18),
    Column("Where, and how it stands", 42),
    Column("Combat SPs", 12, "end"),
    Column("Shattered", 14),
)


def handover_pdf(days: Sequence[View], dsu: str, directive: str = "") -> bytes:
    """`days` is the side's view of each day so far, the last being now. `dsu` is a DSU's id, or a
    side's for a new OAC."""
    now = latest(days)
    side, unit = subject_of(now, dsu)
    command = unit.id if unit else f"the {now.setting.sides[side].name} side"
    document = start_paper(now, f"Taking over {command}")
    with document.this_page_only(_MORE):
        write_headlines(document, now)
        _write_duties(document, now, side, unit)
        if directive.strip():
            document.subheading("The OAC's directive")
            document.paragraph(directive.strip(), DETAIL, most_lines=10)
        if unit and unit.on_map:
            write_dsu(document, now, unit, attachments_by_dsu(now, side).get(unit.id, ()))
            write_close_up(document, now, unit, max(document.room, _SMALLEST_MAP))
        else:
            document.skip(5)
            write_map(document, now, max(document.room, _SMALLEST_MAP), sheets=False)
    document.new_page()
    with document.this_page_only(_MORE):
        write_objectives(document, now)
        if unit:
            _write_essentials(document, now)
        else:
            _write_roster(document, now, side)
        _write_diary(document, days, unit)
        if unit and unit.on_map and document.room > _ROOM_FOR_WHOLE_MAP:
            document.heading("The whole front")
            write_map(document, now, document.room, sheets=False)
    return document.pdf()


def _write_duties(document: Document, now: View, side: str, unit: Dsu | None) -> None:
    document.subheading("What waits for you")
    for duty in _duties(now, side, unit)[:6]:
        document.item(duty, type=DETAIL, most_lines=2)


def _duties(now: View, side: str, unit: Dsu | None) -> list[str]:
    label = now.setting.board.label
    duties = []
    if unit is None:
        duties.append("You send directives, and assign air strikes and attachments (K3.7).")
        late = [dsu.id for dsu in now.dsus_of(side) if dsu.takes_orders and dsu.orders is None]
        if now.phase == ORDERS and late:
            duties.append(f"Today's orders are still to come from {listing(late)}.")
    else:
        oac = now.seats.get(side)
        duties.append(f"You answer to the OAC, {reach(oac)}." if oac else "Your side has no OAC.")
        if not unit.on_map:
            duties.append(f"{unit.id} is not on the map. {situation(now, unit)}.")
        elif now.phase == ORDERS and unit.takes_orders:
            verb = "has orders, which you may change," if unit.orders else "needs orders"
            duties.append(f"{unit.id} {verb} for day {now.day}.")
    for battle in now.battles.values():
        if not battle.outcome and (unit is None or any(f.dsu == unit.id for f in battle.forces)):
            role = "attacking" if battle.attacker == side else "defending"
            enemy = listing(map(reach, battle.players.get(now.setting.enemy(side), ())))
            against = f" against {enemy}" if enemy else ""
            duties.append(f"A battle is open: {role} {label[battle.sector]}{against}.")
    return duties


def _write_essentials(document: Document, now: View) -> None:
    rules = now.setting.rules
    fatigue = rules.fatigue
    kinds = listing((f"{code} ({kind.meaning})" for code, kind in KINDS.items()), "or")
    document.heading("The rules that matter most")
    for text, rule in (
        (f"Each day every regiment gets {kinds}.", "K3.1"),
        (
            f"A DSU keeps at least {counted(rules.units.reserves, 'regiment')} on RES, unless that "
            "leaves it none. Those on MOB share one plot, to an adjacent sector.",
            "K3.2 K3.3",
        ),
        (
            f"MOB adds {fatigue.per_mob} FAPO and RES erases them all. From {fatigue.fatigued_at} "
            "FAPO on, morale suffers.",
            "K5.1 K5.2",
        ),
        ("A shattered regiment cannot MOB, and can rally only on RES.", "K3.4 K9.4"),
        ("If you send no orders, your DSU stays where it is and defends.", "K3.8"),
    ):
        document.item(text, rule, DETAIL)


def _write_roster(document: Document, now: View, side: str) -> None:
    dsus = [dsu for dsu in now.dsus_of(side) if dsu.on_map or dsu.sector == WAITING]
    document.heading("Your DSUs")
    Table(document, _ROSTER_COLUMNS).write(
        (
            dsu.id,
            now.seats[dsu.id].name if dsu.id in now.seats else "",
            situation(now, dsu),
            total(dsu).combat,
            listing(rsu.id for rsu in dsu.live if rsu.shattered),
        )
        for dsu in dsus
    )


def _write_diary(document: Document, days: Sequence[View], unit: Dsu | None) -> None:
    """Latest first, so that what does not fit is the oldest."""
    document.heading("The story so far, latest first")
    Table(document, _DIARY_COLUMNS).write(
        (view.day, " ".join(f"{event.text}." for event in _diary(view, unit)) or "Nothing of note.")
        for view in reversed(days)
    )


def _diary(view: View, unit: Dsu | None) -> list[Event]:
    if unit is None:
        return [event for event in view.events if event.kind in _TELLING_FOR_OAC]
    fields = [b.sector for b in view.battles.values() if any(f.dsu == unit.id for f in b.forces)]
    return [
        event
        for event in view.events
        if (event.unit == unit.id and event.kind in _TELLING)
        or (event.kind == "result" and event.place in fields)
    ]
