"""The rest of the charts: weather, stacking, unit types, and the figures of each rule."""

from collections.abc import Iterator

from reports.hexes.terrain import spoken
from reports.paper.document import SMALL, Document
from reports.paper.table import Column, Row, Table
from reports.plain_text import capitalised
from scenarios.europa.model.charts import Charts, Ladder
from scenarios.europa.model.scenario import Scenario
from scenarios.europa.rules.weather import WEATHERS


def write_weather(document: Document, scenario: Scenario) -> None:
    charts, terms = scenario.charts, scenario.terms
    document.heading("Weather (E27)", keep=170)
    columns = (
        Column("Weather", 2),
        Column("Extra MP off roads", 7),
        Column("Die", 1, "middle"),
        Column("Supply line: overland, road", 4.4, "middle"),
        Column("Counts as", 2.6),
    )
    Table(document, columns).write(
        (
            spoken(name),
            ", ".join(f"{gait} +{mp}" for gait, mp in each.mp.items()),
            f"{each.die:+}" if each.die else "",
            f"{each.overland}, {each.road}",
            ", ".join(["poor"] * each.poor + ["freezing"] * each.freezing),
        )
        for name, each in charts.weather.items()
    )
    document.paragraph("Poor weather forbids AECA and AECD, and halves tactical bombing.", SMALL)
    if terms.when:
        return
    half_months = dict.fromkeys(turn.date.rsplit(" ", 1)[0] for turn in scenario.turns)
    rolls = (Column(f"Roll {face}", 1, "middle") for face in range(1, 7))
    Table(document, (Column("Zone and turn", 2), *rolls)).write(
        (
            f"{zone}, {when}",
            *(WEATHERS.get(face, "no change") for face in charts.climate[zone][when]),
        )
        for zone in dict.fromkeys((terms.climate, *terms.zones))
        for when in half_months
    )


def write_unit_types(document: Document, scenario: Scenario) -> None:
    """Only the types that this scenario has."""
    charts, present = scenario.charts, {unit.counter.type for unit in scenario.units}
    document.heading("Unit types (E10)")
    abilities = (Column(ability, 1) for ability in ("AECA", "AECD", "ATEC"))
    rows: list[Row] = []
    for name, kind in charts.types.items():
        if name in present:
            rating = charts.armour[kind.armour]
            rows.append((name, ", ".join(kind.traits), rating.aeca, rating.aecd, rating.atec))
    Table(document, (Column("Type", 1.4), Column("Traits", 4), *abilities)).write(rows)


def write_figures(document: Document, charts: Charts) -> None:
    columns = (Column("What", 3), Column("Figures", 8))
    for title, rows in (
        ("Movement and stacking", _movement(charts)),
        ("Combat and supply", _combat(charts)),
        ("Air and sea", _air_and_sea(charts)),
    ):
        document.heading(title)
        Table(document, columns).write(rows)
    document.paragraph("Where a special rule gives another figure, the special rule holds.", SMALL)


def _rungs(ladder: Ladder, rung: str) -> str:
    """`rung` is a template for the threshold and what it gives."""
    return "; ".join(rung.format(least, gives) for least, gives in ladder)


def _movement(charts: Charts) -> Iterator[Row]:
    moving, works = charts.movement, charts.engineering
    yield "Size in REs", "; ".join(f"{size} is {res}" for size, res in charts.sizes.items())
    for name, limit in charts.stacking.items():
        units = f"{limit.any_size} units of any size, {limit.non_divisional} non-divisional"
        yield f"{spoken(name)} stacking", f"{units} and {limit.artillery} artillery"
    leaving = "+{} MP, or +{} straight into another"
    yield "Leaving a ZOC", leaving.format(*moving.leave_zoc)
    for nation in moving.nimble_nations:
        yield f"Leaving a ZOC, {nation.title()} c/m", leaving.format(*moving.leave_zoc_nimbly)
    yield "Leaving a reduced ZOC", f"+{moving.leave_reduced_zoc} MP"
    yield "Overrun", _rungs(moving.overrun, "{}:1 costs {} MP")
    yield "Rail", f"{moving.rail_boarding} MP to board, then {moving.rail_hexes} hexes for each MP"
    yield "Engineering", f"{works.demolish_mp} MP to demolish, {works.repair_mp} MP to repair"


def _combat(charts: Charts) -> Iterator[Row]:
    die, success, hunger = charts.modifiers, charts.success, charts.starvation
    for name, ladder in (
        ("AECA", die.aeca),
        ("AECD", die.aecd),
        ("ATEC", die.atec),
        ("Winterization", die.winterization),
        ("Engineers", die.engineers),
    ):
        yield name, _rungs(ladder, "a share of {} gives {:+}").capitalize()
    yield "Fort", f"{die.fort:+} to the die"
    yield "Surprise", f"{die.surprise:+} to the die"
    feat = f"Succeeds on {success.succeeds} or more; destroyed on {success.destroyed} or less"
    yield "Commando", feat
    starving = (
        f"From turn {hunger.from_turn} out of supply, an isolated unit is lost on {hunger.lost} "
        f"or more: {hunger.home_city:+} in a home city, {hunger.snow:+} in snow"
    )
    yield "Starvation", starving


def _air_and_sea(charts: Charts) -> Iterator[Row]:
    air, sea = charts.air, charts.sea
    figures = {
        "Airbase capacity": "; ".join(f"{base} {most}" for base, most in air.capacity.items()),
        "Transfer": f"{air.transfer_range} times the range",
        "Extended range": (
            f"Bombing at up to {air.extended_range} times the range, with strength × "
            f"{air.extended_share}"
            if air.extended_range > 1
            else "None"
        ),
        "Air combat": (
            f"Two dice: killed on {air.killed} or less, aborted on {air.aborted}, returned on "
            f"{air.returned}. Add to these half of attack less defence, up to "
            f"{air.most_difference} either way"
        ),
        "Antiaircraft": (
            f"Two dice, at or under: {_rungs(air.antiaircraft, '{1} from strength {0}')}. "
            f"Odd returns and even aborts; a 2 kills from strength {air.antiaircraft_kills}"
        ),
        "Airbase antiaircraft": f"Strength {air.airbase_antiaircraft}",
        "Bombing": f"One die, at or over: {_rungs(air.bombing, '{1} from strength {0}')}",
        "Harassment": _rungs(air.harassment, "strength {} costs +{} MP"),
        "Defensive support": f"Strength × {air.defensive_share}",
        "Air transport": f"{air.load} RE for each transport",
        "Air drop": f"Lost on {air.drop_lost} or less, disrupted on {air.drop_disrupted} or less",
        "Repair": f"On {air.repair} or less",
        "Escape from a captured base": f"On {air.escape} or less",
        "Ports": f"{sea.mp} MP, doubled for c/m units",
        "Supplies by sea": f"{sea.supplies_per_re} RE for each RE of shipping",
        "Landing": (
            f"Attackers × {sea.landing_attack}; the enemy may react from {sea.reaction_range} hexes"
            + (f"; halved again on {sea.surf} or less in poor weather" if sea.surf else "")
        ),
    }
    return ((name, capitalised(text)) for name, text in figures.items())
