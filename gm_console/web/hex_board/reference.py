"""The charts that the page keeps at hand."""

from reports.hexes import chart_rows
from reports.hexes.terrain import spoken
from scenarios.europa.model.scenario import Scenario
from scenarios.europa.rules.odds import RESULT_WORDS
from scenarios.europa.titles import OPTIONS


class Reference:
    """Of the terrain and stacking charts, only the rows that this map needs."""

    def __init__(self, scenario: Scenario) -> None:
        charts, table = scenario.charts, scenario.charts.combat
        names = sorted(set(scenario.map.terrain_at.values()))
        limits = {charts.terrain[name].stacking for name in names}
        limits |= {"arctic"} if scenario.board.arctic else set()
        self.options = [OPTIONS[name] for name in scenario.options]
        self.columns = ["Roll", *table.columns]
        self.rolls = list(enumerate(table.rows, table.lowest_roll))
        self.words = table.words or RESULT_WORDS
        self.terrain_columns = ["Hex", *chart_rows.gaits(charts), "Die"]
        self.terrain = [(spoken(name), *chart_rows.terrain_cells(charts, name)) for name in names]
        self.hexsides = sorted(chart_rows.hexside_rows(charts))
        self.costs_note = chart_rows.COSTS_NOTE
        self.arctic_times = charts.arctic.mp_times if scenario.board.arctic else 1
        self.stacking = [
            (spoken(n), chart_rows.stacking_words(charts.stacking[n])) for n in sorted(limits)
        ]
