"""A scenario's terms on paper: its turns, victory, special rules and logistics."""

from collections.abc import Iterator

from campaign.kernel.words import counted, listing
from reports.hexes.chart_rows import level_rows
from reports.hexes.forces import areas_in_words
from reports.hexes.terrain import spoken
from reports.paper.document import SMALL, Document
from reports.paper.table import Column, Table
from scenarios.europa.model.basics import enemy, side_name
from scenarios.europa.model.scenario import Scenario
from scenarios.europa.titles import OPTIONS


def write_sequence(document: Document, scenario: Scenario) -> None:
    document.heading("Turn sequence")
    columns = (Column("No.", 1), Column("Player turn", 5), Column("Side", 2), Column("Phases", 9))
    Table(document, columns).write(
        (turn.day, turn.name, turn.side.title(), ", ".join(turn.phases).capitalize())
        for turn in scenario.turns
    )


def write_victory(document: Document, scenario: Scenario) -> None:
    victory = scenario.terms.victory
    dearer = [f"{points} if {nation.title()}" for nation, points in victory.loss_by_nation.items()]
    document.heading("Victory", keep=90)
    ours, theirs = side_name(victory.side), side_name(enemy(victory.side))
    worth = listing([f"{victory.loss} VP", *dearer], "or")
    losses = f" Each enemy RE or air unit eliminated is worth {worth}." * (worth != "0 VP")
    document.paragraph(f"Net VP are those of {ours} less those of {theirs}.{losses}")
    columns = (Column("Level", 6), Column("Winner", 2), Column("Net VP", 9))
    Table(document, columns).write(level_rows(victory))
    objectives = [
        scenario.map.label(each.hex) + (f" for {each.points} VP" if each.points else "")
        for each in victory.objectives
    ]
    if objectives:
        document.paragraph(f"Objectives, starred on the map: {listing(objectives)}.")


def write_special_rules(document: Document, scenario: Scenario) -> None:
    document.heading("Special rules")
    for special in scenario.terms.special_rules:
        document.item(special.text, special.rule)
    if not scenario.terms.special_rules:
        document.paragraph("None are listed for this scenario.", SMALL)
    document.subheading("Options")
    for option in (OPTIONS[name] for name in scenario.options):
        document.item(f"{option.title}: {option.summary}", option.name)
    if not scenario.options:
        document.paragraph("No optional rule is in force.")
    if figures := [f"{spoken(name)}: {value}" for name, value in scenario.terms.figures.items()]:
        document.subheading("The rolls and victory points of these rules")
        document.paragraph(" · ".join(figures), SMALL)


def write_logistics(document: Document, scenario: Scenario) -> None:
    if rows := list(_logistics(scenario)):
        document.heading("Supply, transport and replacements")
        columns = (Column("Side", 1), Column("What", 2.4), Column("Where and how much", 9))
        Table(document, columns).write(sorted(rows, key=lambda row: row[0]))


def _logistics(scenario: Scenario) -> Iterator[tuple[str, str, str]]:
    terms, label = scenario.terms, scenario.map.label
    for source in terms.sources:
        text = f"{source.name}: {areas_in_words(scenario, source.hexes)}"
        text += f"; {listing(map(str.title, source.nations))} units only" if source.nations else ""
        text += f"; up to {source.limit} RE" if source.limit else ""
        yield source.side.title(), "Supply source", text
    for depot in terms.depots:
        yield depot.side.title(), "Rail depot", f"{label(depot.hex)}, {depot.capacity} RE"
    for side, fleet in terms.shipping.items():
        national = [f"{f.points} {f.nation.title()}" for f in terms.sea.fleets if f.side == side]
        text = counted(fleet.points, "transport point") if fleet.points else "By its ships"
        text = f"Transport points: {listing(national)}" if national else text
        text += f" from {fleet.since}" if fleet.since else ""
        text += "; may make landings" if fleet.landings else ""
        text += "; may trace supply by sea" if fleet.supply_lines else ""
        yield side.title(), "Shipping", text
    yield from _sea(scenario)
    for grant in terms.replacements:
        text = f"{counted(grant.points, f'{grant.nation.title()} point')} on {grant.date}"
        text += f", if it owns {label(grant.hex)}" if grant.hex else ""
        yield grant.side.title(), "Replacements", text


def _sea(scenario: Scenario) -> Iterator[tuple[str, str, str]]:
    sea, label = scenario.terms.sea, scenario.map.label
    for box in sea.boxes:
        uses = ["a port"] * box.port + [f"an airbase for {box.airbase}"] * bool(box.airbase)
        ways = [f"{far} hexes beyond {at}" for at, far in box.distances.items()]
        yield box.side.title(), "Off the map", ", ".join([f"{box.name}: {listing(uses)}", *ways])
    for zone in sea.zones:
        for side, ladder in zone.interdiction.items():
            rungs = (
                f"{dice} or more" + (f" from {hexes} hexes" if hexes != "0" else "")
                for hexes, dice in ladder
            )
            yield side.title(), "Interdiction", f"{zone.name}: harmed on {'; '.join(rungs)}"
    for danger in sea.danger_zones:
        yield danger.side.title(), "Danger zone", f"{danger.radius} hexes from {label(danger.hex)}"
    for side, fields in sea.minefields.items():
        yield side.title(), "Mines", f"{counted(fields, 'field')} to lay in secret"
