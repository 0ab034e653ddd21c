"""Tables that wrap their cells and repeat their headings on each page."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

from msgspec import Struct

from reports.drawing.fonts import wrapped
from reports.drawing.palette import MUTED, PAPER
from reports.drawing.shapes import Align, Box, Group, Label, Pen, Picture, Shape, Type, line
from reports.paper.document import LEADING, RULED, WIDTH, Document

_CELL, _FIRST_CELL = Type(8.2), Type(8.2, face="bold")
_HEAD = Type(7.4, MUTED, "bold")
_PADDING = 4
_MOST_LINES = 8
_HEAD_HEIGHT = 14

# A picture in a cell is drawn at its own size.
Row = Sequence[str | int | Picture]


class Column(Struct, frozen=True):
    """`share` is its width, relative to the other columns'."""

    title: str
    share: float
    align: Align = "start"


class Table:
    """`spacing` adds height to each row, to write in or for a picture."""

    def __init__(self, document: Document, columns: Sequence[Column], spacing: float = 0) -> None:
        self._document, self._columns, self._spacing = document, columns, spacing
        unit = WIDTH / sum(column.share for column in columns)
        self._rooms = [column.share * unit - 2 * _PADDING for column in columns]
        lefts = accumulate((column.share * unit for column in columns[:-1]), initial=_PADDING)
        self._anchors = [
            left + room * {"start": 0, "middle": 0.5, "end": 1}[column.align]
            for column, left, room in zip(columns, lefts, self._rooms, strict=True)
        ]

    def write(self, rows: Iterable[Row]) -> None:
        document = self._document
        for index, row in enumerate(rows):
            height, shapes = self._row(row)
            if index == 0 or height > document.room:
                document.keep(_HEAD_HEIGHT + height)
                document.place(_HEAD_HEIGHT, self._head())
            document.place(height, shapes)
        document.skip(5)

    def _head(self) -> list[Shape]:
        cells = zip(self._columns, self._anchors, self._rooms, strict=True)
        return [
            Box(0, 0, WIDTH, _HEAD_HEIGHT, Pen(PAPER)),
            *(
                Label(x, 9.6, column.title, _HEAD, column.align, room + _PADDING)
                for column, x, room in cells
            ),
        ]

    def _row(self, row: Row) -> tuple[float, list[Shape]]:
        shapes: list[Shape] = []
        step, top, tallest = _CELL.size * LEADING, 9.6 + self._spacing / 2, 1
        cells = zip(row, self._columns, self._anchors, self._rooms, strict=True)
        for index, (cell, column, x, room) in enumerate(cells):
            if isinstance(cell, Picture):
                shapes.append(Group(x, (step + 2.4 + self._spacing - cell.height) / 2, cell.shapes))
            elif cell != "":
                type = _CELL if index else _FIRST_CELL
                lines = wrapped(str(cell), type, room, _MOST_LINES)
                tallest = max(tallest, len(lines))
                for number, text in enumerate(lines):
                    shapes.append(Label(x, top + number * step, text, type, column.align))
        height = tallest * step + 2.4 + self._spacing
        return height, [*shapes, line(RULED, (0, height), (WIDTH, height))]
