"""A side's DSUs: their state, orders and regiments, and those still to come."""

from collections.abc import Iterable, Sequence

from campaign.battle import Fighter
from campaign.kernel.words import counted, listing, pick
from campaign.tables import Rules
from campaign.units import (
    ARMS,
    ELIMINATED,
    MOB,
    MOTORIZED,
    RES,
    WAITING,
    Attachment,
    Dsu,
    Rsu,
    Strength,
    entrenchment,
)
from campaign.view import Player, View
from reports.drawing.palette import MUTED, side_colours
from reports.drawing.shapes import Group, Label, Type
from reports.maps.counters import counter_of, draw_counter
from reports.paper.document import WIDTH, Document
from reports.paper.table import Column, Row, Table
from reports.plain_text import capitalised

ARM_COLUMNS = tuple(
    Column(capitalised(arm), 10 if arm == "transport" else 9, "end") for arm in ARMS
)
DETAIL = Type(8.2)

_REGIMENT_COLUMNS = (
    Column("Regiment", 14),
    Column("Type", 10),
    Column("Order", 11),
    *ARM_COLUMNS,
    Column("FAPO", 6, "end"),
    Column("Morale", 7, "end"),
    Column("REMO", 6, "end"),
    Column("State", 20),
)
_ARRIVAL_COLUMNS = (Column("Due", 8), Column("DSU", 34), Column("Sector", 20), Column("SPs", 42))


def write_forces(document: Document, view: View, side: str) -> None:
    dsus = view.dsus_of(side)
    document.heading(f"{view.setting.sides[side].name} forces", keep=130)
    oac = view.seats.get(side)
    document.paragraph(
        f"OAC: {reach(oac) if oac else 'the seat is empty'}. Strengths are in SPs, now/full. "
        "Morale and REMO are after fatigue.",
        Type(8.2, MUTED),
    )
    held = attachments_by_dsu(view, side)
    for dsu in dsus:
        if dsu.on_map:
            write_dsu(document, view, dsu, held.get(dsu.id, ()))
    if spare := held.get(""):
        document.subheading("Attachments not given to a DSU")
        document.paragraph("; ".join(f"{named(unit)}: {unit.now}" for unit in spare) + ".", DETAIL)
    write_arrivals(document, view, dsus)
    if fallen := [f"{dsu.id} (day {dsu.fell})" for dsu in dsus if dsu.sector == ELIMINATED]:
        document.subheading("Eliminated")
        document.paragraph(f"{listing(fallen)}.", DETAIL)


def write_dsu(document: Document, view: View, dsu: Dsu, attached: Iterable[Attachment]) -> None:
    rules = view.setting.rules
    rows = [_regiment(dsu, rsu, rules) for rsu in dsu.rsus]
    rows += [(named(unit), "attached", "", *strengths(unit), "", "", "", "") for unit in attached]
    document.skip(4)
    document.keep(min(300, 56 + 14 * len(rows)))
    write_nameplate(document, view, dsu)
    if dsu.orders and (remarks := _remarks(view, dsu)):
        document.paragraph(remarks, DETAIL, most_lines=12)
    Table(document, _REGIMENT_COLUMNS).write(rows)


def write_nameplate(document: Document, view: View, dsu: Dsu) -> None:
    counter = draw_counter(counter_of(dsu), side_colours(view.setting)[dsu.side])
    player = view.seats.get(dsu.id)
    commander = f"Commander: {player.name}" if player else "No commander"
    half = (WIDTH - 70) / 2
    document.place(
        27,
        [
            Group(30, 13, counter, 0.76),
            Label(70, 11, dsu.name or dsu.id, Type(10, face="bold"), room=half + 50),
            Label(WIDTH, 11, commander, DETAIL, "end", half - 60),
            Label(70, 22, situation(view, dsu), Type(8.2, MUTED), room=2 * half),
        ],
    )


def write_arrivals(document: Document, view: View, dsus: Sequence[Dsu]) -> None:
    label = view.setting.board.label
    if due := sorted((dsu for dsu in dsus if dsu.sector == WAITING), key=lambda dsu: dsu.arrives):
        document.subheading("Arrivals to come")
        Table(document, _ARRIVAL_COLUMNS).write(
            (f"Day {dsu.arrives}", named(dsu), label[dsu.entry], str(total(dsu))) for dsu in due
        )


def subject_of(view: View, typed: str) -> tuple[str, Dsu | None]:
    """The side that an id means, and the DSU if it names one. An enemy's is refused as unknown."""
    own = [side for side in view.setting.sides if view.sees_all or side == view.audience]
    subject = pick(typed, [*own, *view.dsus], "DSU or side of yours called")
    dsu = view.dsus.get(subject)
    return (dsu.side if dsu else subject), dsu


def situation(view: View, dsu: Dsu) -> str:
    """Where a DSU is and how it stands."""
    if not dsu.on_map:
        return f"Due on day {dsu.arrives}" if dsu.sector == WAITING else "Eliminated"
    supply = "in supply" if dsu.supplied else "OUT OF SUPPLY"
    facts = (
        view.setting.board.label[dsu.sector],
        f"ISOLATED and {supply}" if dsu.isolated else supply,
        "dormant" if dsu.dormant else "",
        "fortified" if dsu.fortified else "",
        counted(dsu.strikes, "air strike") if dsu.strikes else "",
        "no orders yet" if dsu.takes_orders and dsu.orders is None else "",
        "standing orders" if dsu.orders and dsu.orders.standing and not dsu.dormant else "",
    )
    return " · ".join(filter(None, facts))


def attachments_by_dsu(view: View, side: str) -> dict[str, list[Attachment]]:
    """Those that no DSU has are under the empty id."""
    held: dict[str, list[Attachment]] = {}
    for unit in view.attachments.values():
        if unit.side == side and not unit.destroyed:
            held.setdefault(unit.dsu, []).append(unit)
    return held


def total(dsu: Dsu) -> Strength:
    return sum((rsu.now for rsu in dsu.live), Strength())


def named(unit: Dsu | Rsu | Attachment | Fighter) -> str:
    return f"{unit.id} ({unit.name})" if unit.name and unit.name != unit.id else unit.id


def reach(player: Player) -> str:
    """A player's name, with how to reach them."""
    handle = player.handle if player.handle != player.name else ""
    ways = ", ".join(filter(None, (handle, player.email)))
    return f"{player.name} ({ways})" if ways else player.name


def strengths(unit: Rsu | Attachment) -> list[str]:
    return [
        f"{unit.now.of(arm)}/{unit.full.of(arm)}" if unit.full.of(arm) or unit.now.of(arm) else ""
        for arm in ARMS
    ]


def condition(rsu: Rsu, rules: Rules) -> str:
    on_foot = rsu.type == MOTORIZED and rsu.order not in ("", RES) and not rsu.motorized
    facts = (
        "SHATTERED" if rsu.shattered else "",
        "fatigued" if rules.fatigue.is_fatigued(rsu.fatigue) else "",
        "on foot" if on_foot else "",
        entrenchment(rsu.dug_in, rules) or ("digging in" if rsu.dug_in else ""),
    )
    return ", ".join(filter(None, facts))


def _regiment(dsu: Dsu, rsu: Rsu, rules: Rules) -> Row:
    if rsu.destroyed:
        return (named(rsu), rsu.type, "", *strengths(rsu), "", "", "", "DESTROYED")
    order = dsu.orders.by_rsu.get(rsu.id, "") if dsu.orders else ""
    if dsu.orders and order == MOB:
        order = " ".join((MOB, *dsu.orders.plot))
    levels = (rsu.fatigue, rsu.morale(rules), rsu.remo(rules))
    return (named(rsu), rsu.type, order, *strengths(rsu), *levels, condition(rsu, rules))


def _remarks(view: View, dsu: Dsu) -> str:
    """What a DSU's orders say beyond each regiment's line."""
    orders, label = dsu.orders, view.setting.board.label
    if orders is None:
        return ""
    way = ", ".join(label[sector] for sector in orders.plot)
    remarks = (
        f"night attack on {way}." if orders.night else "",
        f"strategic move by {way}." if orders.smo else "",
        f"retreat to {label[orders.retreat]}." if orders.retreat else "",
        f"tank riders: {listing(orders.riders)}." if orders.riders else "",
        f"asks for {counted(orders.air_request, 'air strike')}." if orders.air_request else "",
        f"notes: “{orders.remarks}”" if orders.remarks else "",
    )
    return " ".join(capitalised(remark) for remark in remarks if remark)
