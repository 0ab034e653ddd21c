"""The two charts that every attack needs: combat results and terrain."""

from collections.abc import Iterator

from reports.drawing.palette import INK, MUTED, WHITE
from reports.drawing.shapes import Box, Group, Pen, Picture, Shape, Type, centred
from reports.hexes.chart_rows import COSTS_NOTE, gaits, hexside_rows, terrain_cells
from reports.hexes.legend import swatch
from reports.hexes.terrain import covered, looks, spoken
from reports.paper.document import SMALL, WIDTH, Document
from reports.paper.table import Column, Row, Table
from scenarios.europa.model.charts import CombatTable
from scenarios.europa.model.scenario import Scenario
from scenarios.europa.rules.odds import RESULT_WORDS

_ROW = 14
_TINTS = {
    **{"AE": "#e2aa9c", "AH": "#edc6ba", "AR": "#f6e1d8", "AS": "#f6f2e8", "EX": "#f6e6b4"},
    **{"HX": "#eeecc4", "DR": "#dfebd6", "DH": "#c5dbb9", "DE": "#a8c79c"},
}


def write_combat_results(document: Document, table: CombatTable) -> None:
    document.heading("Combat results (E9)", keep=_ROW * (len(table.rows) + 1))
    width, head = WIDTH / (len(table.columns) + 1), Type(8.2, WHITE, "bold")

    def cell(column: int, text: str, fill: str, type: Type) -> tuple[Shape, Shape]:
        return (
            Box(column * width, 0, width, _ROW, Pen(fill, WHITE, 0.8)),
            centred((column + 0.5) * width, _ROW / 2, text, type, width - 2),
        )

    titles = enumerate(("Roll", *table.columns))
    document.place(_ROW, [shape for n, odds in titles for shape in cell(n, odds, INK, head)])
    for roll, results in enumerate(table.rows, table.lowest_roll):
        shapes = [*cell(0, str(roll), MUTED, head)]
        for column, result in enumerate(results, 1):
            shapes += cell(column, result, _TINTS[result], Type(8.2))
        document.place(_ROW, shapes)
    document.skip(4)
    key = "; ".join(f"{result}, {words}" for result, words in RESULT_WORDS.items())
    document.paragraph(f"{key}. A roll beyond the table counts as its nearer end.", SMALL)


def write_terrain(document: Document, scenario: Scenario) -> None:
    charts = scenario.charts
    document.heading("Terrain", keep=120)
    columns = (
        Column("Hex", 3),
        Column("", 0.9),
        *(Column(gait.capitalize(), 1.6, "middle") for gait in gaits(charts)),
        Column("Die", 1, "middle"),
        Column("Other effects", 8),
    )
    Table(document, columns, spacing=5).write(_terrain_rows(scenario))
    document.paragraph(COSTS_NOTE, SMALL)
    document.keep(14 * (len(charts.hexsides) + 1))
    Table(
        document, (Column("Hexside", 3.9), Column("MP", 1.6, "middle"), Column("Effects", 13.8))
    ).write(hexside_rows(charts))


def _terrain_rows(scenario: Scenario) -> Iterator[Row]:
    for name, look in looks(scenario).items():
        sample = Picture(14, 16, [Group(7, 8, [swatch(covered(look, [(0, 0)]))], 0.41)])
        yield spoken(name), sample, *terrain_cells(scenario.charts, name)
