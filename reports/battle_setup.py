"""A battle's set-up (K7.5): whole for the GM, and for a side its own part."""

from campaign.battle import Fighter
from campaign.kernel.words import counted, listing
from campaign.tables import Rules
from campaign.units import ARMS, FORW, MOTORIZED, REAR, entrenchment
from campaign.view import View
from reports.battlefield.picture import setup_picture
from reports.drawing.palette import side_colours
from reports.drawing.svg import to_svg
from reports.paper.document import Document
from reports.paper.panel import write_beside
from reports.paper.table import Column, Row, Table
from reports.plain_text import capitalised
from reports.sections.forces import ARM_COLUMNS, DETAIL, named, reach
from reports.sections.opening import start_paper, write_deadlines
from scenarios.battlefield.setup import FieldSetup, field_setup
from scenarios.setup import Contingent, Party, Threshold

_UNIT_COLUMNS = (
    Column("Unit", 15),
    Column("Type", 10),
    *ARM_COLUMNS,
    Column("Morale", 7, "end"),
    Column("Posture", 8),
    Column("Remarks", 29),
)


def setup_svg(view: View, sector: str, setup: FieldSetup | None = None) -> str:
    return to_svg(setup_picture(setup or field_setup(view, sector), side_colours(view.setting)))


def setup_pdf(view: View, sector: str, setup: FieldSetup | None = None) -> bytes:
    """`setup` gives the battle on its stored ground, in place of the map's own."""
    setup = setup or field_setup(view, sector)
    subtitle = (
        f"Battle set-up · day {setup.day}, {setup.date} · "
        f"{setup.attacker.name} attack by {setup.time}"
    )
    document = start_paper(view, f"The battle for {setup.sector.label}", subtitle)
    if not view.battles[sector].settled:
        write_deadlines(document, view, sector)
    document.tiles(
        [
            ("Terrain", capitalised(setup.sector.terrain)),
            ("Conditions", capitalised(setup.conditions)),
            ("Ground", capitalised(setup.ground)),
            (f"Visibility by {setup.time}", counted(setup.visibility, "hex", "hexes")),
            ("Length", counted(setup.turns, "turn")),
        ]
    )
    if setup.on_field:
        write_beside(document, setup_picture(setup, side_colours(view.setting)), 360, _terms(setup))
    else:
        levels = "; ".join(map(threshold_text, setup.thresholds))
        objectives = f"{counted(setup.objectives, 'objective')} of {setup.objective_points} points"
        document.paragraph(f"It has {objectives}. By the attacker's net points: {levels}.", DETAIL)
    for note in setup.notes:
        document.item(note, "K7.5", DETAIL)
    for role, party in (("Defender", setup.defender), ("Attacker", setup.attacker)):
        _write_party(document, view.setting.rules, role, party)
    return document.pdf()


def _terms(setup: FieldSetup) -> list[tuple[str, str]]:
    zones = setup.zones
    objectives = (f"{n}. {s.name} ({s.column},{s.row})" for n, s in enumerate(setup.sites, 1))
    return [
        ("Map", f"{zones.hexes} x {zones.hexes} hexes, from column 1, row 1 in the north-west"),
        *((f"Attacker: {edge} edge", capitalised(str(a))) for edge, a in zones.entries.items()),
        ("No man's land", "\n".join(capitalised(str(a)) for a in zones.no_mans_land) or "None"),
        (f"Defender: {FORW}", "\n".join(capitalised(str(area)) for area in zones.forward)),
        (f"Defender: {REAR}", capitalised(str(zones.rear))),
        (f"Objectives, {setup.objective_points} points each", "\n".join(objectives) or "None"),
        ("Victory, by the attacker's net points", "\n".join(map(threshold_text, setup.thresholds))),
    ]


def threshold_text(band: Threshold) -> str:
    if band.most is None:
        points = f"{band.least} or more"
    else:
        points = f"{band.most} or less" if band.least is None else f"{band.least} to {band.most}"
    return f"{capitalised(band.outcome)}: {points}"


def _write_party(document: Document, rules: Rules, role: str, party: Party) -> None:
    document.heading(f"{role}: {party.name}", keep=100 if party.known else 30)
    players = listing(map(reach, party.players)) or "nobody is seated; ask the GM"
    document.paragraph(f"Played by: {players}.", DETAIL)
    if not party.known:
        document.paragraph("The enemy's forces are known only to the enemy and the GM.", DETAIL)
        return
    strikes = listing(f"{count} {aircraft}" for aircraft, count in party.strikes.items())
    document.paragraph(f"Air strikes: {strikes or 'none'}.", DETAIL)
    for contingent in party.contingents:
        _write_contingent(document, rules, contingent)


def _write_contingent(document: Document, rules: Rules, contingent: Contingent) -> None:
    force = contingent.force
    document.keep(min(300, 50 + 14 * len(force.units)))
    document.subheading(
        f"{force.dsu}: {force.name}" if force.name not in ("", force.dsu) else force.dsu
    )
    facts = (
        f"Enters by the {force.edge} edge, from {force.came_from}." if force.edge else "",
        f"Ammunition {contingent.ammunition}%{'' if force.supplied else ': out of supply'}.",
        f"Off the map: {listing(force.off_map)}." if force.off_map else "",
    )
    document.paragraph(" ".join(filter(None, facts)), DETAIL)
    if not force.fighters:
        document.paragraph("None of its regiments fights (K7.1).", DETAIL)
    Table(document, _UNIT_COLUMNS).write(_unit(unit, rules) for unit in force.units)
    for unit, equipment in contingent.equipment.items():
        if equipment:
            document.paragraph(f"{unit}, in SPs: {equipment}.", DETAIL)
    if force.notes:
        document.paragraph(f"Notes: “{force.notes}”", DETAIL)


def _unit(unit: Fighter, rules: Rules) -> Row:
    remarks = (
        "SHATTERED" if unit.shattered else "",
        f"fatigued at {unit.fatigue} FAPO" if rules.fatigue.is_fatigued(unit.fatigue) else "",
        entrenchment(unit.dug_in, rules) if unit.type else "",
        "on foot today" if unit.type == MOTORIZED and not unit.motorized else "",
        f"lent {unit.lent} transport" if unit.lent else "",
        f"borrowed {unit.borrowed} transport" if unit.borrowed else "",
        "tank riders" if unit.rider else "",
    )
    return (
        named(unit),
        unit.type or "attached",
        *(unit.strength.of(arm) or "" for arm in ARMS),
        unit.morale or "",
        unit.posture,
        ", ".join(filter(None, remarks)),
    )
