"""What the build list says, in the order in which a scenario editor asks for it."""

from collections.abc import Iterator

from campaign.kernel.words import counted, listing
from reports.plain_text import capitalised
from scenarios.kit.model import Battle, Division, Platoon, Side, Threshold, Unit, Zone


def title(battle: Battle) -> str:
    return f"{battle.sector.id} {battle.sector.name}".strip()


def steps(battle: Battle) -> Iterator[tuple[str, str]]:
    """All that is entered before the forces."""
    field, (attacker, defender) = battle.field, battle.sides
    yield "Date", battle.date_text
    yield "Time", capitalised(battle.time)
    yield "Turns", str(battle.turns)
    yield "Ground", capitalised(battle.ground)
    yield "Weather", capitalised(f"{battle.conditions}, {battle.forecast}")
    yield "Visibility", counted(battle.visibility, "hex", "hexes")
    yield "Map", f"{field.size} x {field.size} hexes of {field.metres} m: {battle.sector.terrain}"
    if battle.files:
        yield "Files for this sector", listing(battle.files)
    for number, goal in enumerate(battle.objectives, 1):
        where = f"column {goal.column}, row {goal.row}"
        yield f"Objective {number}", f"{goal.name}: {where}; {goal.points} points; {defender.name}"
    for band in battle.thresholds:
        yield capitalised(band.outcome), f"{_points(band)} net points for {attacker.name}"
    for zone in battle.zones:
        yield _zone_name(zone, attacker, defender), _area(zone)
    for work in field.fieldworks:
        owner = next(side.name for side in battle.sides if side.id == work.side)
        yield f"{owner} {work.kind}", f"Column {work.column}, row {work.row}"
    yield "Rules", " ".join(battle.rules)


def air(side: Side) -> str:
    return listing(f"{count} {aircraft}" for aircraft, count in side.air.items()) or "none"


def division_facts(division: Division) -> str:
    facts = (
        f"Enters by the {division.edge} edge." if division.edge else "",
        f"Ammunition {division.ammunition}%.",
        f"Leave out {listing(division.off_map)}: off the map." if division.off_map else "",
        f"Notes: “{division.notes}”" if division.notes else "",
    )
    return " ".join(filter(None, facts))


def zone_of(division: Division, unit: Unit) -> str:
    return f"{division.edge} edge" if division.edge else unit.posture or "REAR"


def remarks(unit: Unit) -> str:
    said = {
        "shattered": unit.shattered,
        "on foot today": unit.type == "motorized" and not unit.motorized,
        "tank riders": unit.tank_riders,
        f"lent {unit.transport_lent} transport": unit.transport_lent,
        f"borrowed {unit.transport_borrowed} transport": unit.transport_borrowed,
    }
    return ", ".join(words for words, holds in said.items() if holds)


def game_id(platoon: Platoon) -> str:
    """With several games, each is named."""
    ids = platoon.game_ids
    return "; ".join(f"{game} {ids[game]}" if len(ids) > 1 else ids[game] for game in ids)


def platoons(unit: Unit) -> list[Platoon]:
    """Of a unit for which the campaign keeps none, one entry for each arm."""
    if unit.has_platoons:
        return unit.platoons
    return [
        Platoon("", "", "", "", "", capitalised(arm), arm, {}, sp, sp)
        for arm, sp in unit.strength.items()
        if sp
    ]


def _points(band: Threshold) -> str:
    if band.most is None:
        return f"{band.least} or more"
    return f"{band.most} or less" if band.least is None else f"{band.least} to {band.most}"


def _zone_name(zone: Zone, attacker: Side, defender: Side) -> str:
    if zone.edge:
        return f"{attacker.name}, {zone.edge} edge"
    return f"{defender.name}, {zone.kind}" if zone.kind.isupper() else capitalised(zone.kind)


def _area(zone: Zone) -> str:
    return f"Columns {zone.west}–{zone.east}, rows {zone.north}–{zone.south}"
