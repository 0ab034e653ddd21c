"""The Map sheet, whose cells take a side's colour as soon as its mark is typed."""

from openpyxl.formatting.rule import Rule
from openpyxl.styles import PatternFill
from openpyxl.styles.differential import DifferentialStyle
from openpyxl.utils import get_column_letter

from campaign.board import column_letters
from forms.design.sector_map import MOST_COLUMNS, MOST_ROWS, OUT_OF_PLAY
from forms.design.workbook.colours import OUT_OF_PLAY_TINT, SIDE_TINTS
from forms.design.workbook.design_book import FIRST_ROW, HEADING_ROW, DesignBook
from forms.design.workbook.plan import MAP, SIDES

_FEWEST_COLUMNS, _FEWEST_ROWS, _SPARE = 16, 10, 3
_WRONG_TINT = "FFE14D"


def paint_map(book: DesignBook, rows: list[str]) -> None:
    """Empty lettered and numbered cells around the map leave it room to grow."""
    book.begin(MAP.title, MAP.advice, ())
    sheet, grid = book.sheet, [row.split() for row in rows]
    width = min(max(len(grid[0]) + _SPARE, _FEWEST_COLUMNS), MOST_COLUMNS)
    height = min(max(len(grid) + _SPARE, _FEWEST_ROWS), MOST_ROWS)
    book.label(HEADING_ROW, 1, "")
    sheet.column_dimensions["A"].width = 4.5
    for x in range(width):
        book.label(HEADING_ROW, x + 2, column_letters(x), "center")
        sheet.column_dimensions[get_column_letter(x + 2)].width = 6.5
    for y in range(height):
        book.label(FIRST_ROW + y, 1, y + 1, "center")
        sheet.row_dimensions[FIRST_ROW + y].height = 36
        marks = grid[y] if y < len(grid) else []
        for x in range(width):
            book.square(FIRST_ROW + y, x + 2, marks[x] if x < len(marks) else "")
    sheet.page_setup.fitToHeight = 1
    _colour_by_mark(book, f"B{FIRST_ROW}:{get_column_letter(width + 1)}{HEADING_ROW + height}")


def _colour_by_mark(book: DesignBook, cells: str) -> None:
    """The marks are looked up on the Sides sheet, so that new ones paint too."""
    here = f"B{FIRST_ROW}"
    marks = get_column_letter([column.key for column in SIDES.columns].index("mark") + 1)
    tints = {f'{here}=""': "", f'{here}="{OUT_OF_PLAY}"': OUT_OF_PLAY_TINT}
    for row, tint in enumerate(SIDE_TINTS, FIRST_ROW):
        # Google Sheets lets such a rule see another sheet only through INDIRECT.
        tints[f'UPPER({here})=UPPER(INDIRECT("{SIDES.title}!{marks}{row}"))'] = tint
    tints[f'{here}<>""'] = _WRONG_TINT
    for formula, tint in tints.items():
        style = DifferentialStyle(fill=PatternFill("solid", tint, tint) if tint else None)
        rule = Rule("expression", formula=[formula], dxf=style, stopIfTrue=True)
        book.sheet.conditional_formatting.add(cells, rule)
