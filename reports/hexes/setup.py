"""The set-up of a hex game: all that a player needs beside the core rules."""

from reports.hexes import combat_charts, other_charts, terms
from reports.hexes.forces import write_order_of_battle
from reports.hexes.pages import start_paper, write_close_ups, write_legend, write_whole_map
from reports.paper.document import SMALL, Document
from scenarios.europa.model.basics import SIDES
from scenarios.europa.model.scenario import Scenario
from scenarios.europa.view import HexView


def setup_pdf(view: HexView) -> bytes:
    """The deployment is the view's, so give it one of the opening or of the end of the set-up."""
    scenario = view.scenario
    dates = scenario.terms.when or f"{scenario.terms.first_turn} to {scenario.terms.last_turn}"
    document = start_paper(view, "Set-up", f"{dates} · map, forces, rules and charts")
    if scenario.terms.note:
        document.paragraph(scenario.terms.note)
    write_whole_map(document, view)
    write_legend(document, view)
    _write_credits(document, scenario)
    closed = scenario.board.barred.values()
    towns = (at for at in scenario.map.place_at if not any(at in hexes for hexes in closed))
    write_close_ups(document, view, also=towns)

    document.new_page()
    terms.write_sequence(document, scenario)
    terms.write_victory(document, scenario)
    terms.write_special_rules(document, scenario)
    terms.write_logistics(document, scenario)
    for side in sorted(SIDES, key=lambda side: side != view.audience):
        write_order_of_battle(document, view, side)

    document.new_page()
    combat_charts.write_combat_results(document, scenario.charts.combat)
    combat_charts.write_terrain(document, scenario)
    other_charts.write_weather(document, scenario)
    other_charts.write_unit_types(document, scenario)
    other_charts.write_figures(document, scenario.charts)
    return document.pdf()


def _write_credits(document: Document, scenario: Scenario) -> None:
    """Each file speaks for itself, since an owner of the printed game may have replaced it."""
    notes = {
        "Map": scenario.map.note,
        "Forces": scenario.forces_note,
        "Charts": scenario.charts.note,
    }
    for part, note in notes.items():
        if note:
            document.paragraph(f"{part}: {note}", SMALL)
