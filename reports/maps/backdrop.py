"""The GM's own picture under the sector map: fitting it to the grid, and cutting parts from it."""

from functools import lru_cache
from io import BytesIO
from typing import TYPE_CHECKING

from msgspec import Struct

from campaign.board import Board
from campaign.view import Backdrop
from reports.drawing.shapes import Bitmap, Shape
from reports.maps.viewport import Viewport

if TYPE_CHECKING:
    from PIL.Image import Image

# Enough for a close-up, while a report that holds the whole stays small enough to mail.
_MOST_A_SECTOR, _LONGEST_SIDE, _QUALITY = 200, 2400, 80


class Grid(Struct, frozen=True):
    """Where the sectors lie on a picture, in its pixels: A1's top left corner and a sector's size.

    `strength` is the picture's, in per cent. With `signs`, terrain, rivers and roads are drawn too.
    """

    left: float
    top: float
    width: float
    height: float
    strength: int = 80
    signs: bool = True


def fitted(content: bytes, width: int, grid: Grid, board: Board) -> bytes:
    """A JPEG of just what lies under the board. The grid takes the picture to be `width` wide."""
    from PIL import Image

    source = Image.open(BytesIO(content)).convert("RGB")
    scale, extent = source.width / width, max(board.columns, board.rows)
    across, down = grid.width * scale, grid.height * scale
    cell = int(min(max(across, down) + 1, _MOST_A_SECTOR, _LONGEST_SIDE / extent))
    sheet = Image.new("RGB", (cell * board.columns, cell * board.rows), "white")
    left, right, x, to_x = _overlap(grid.left * scale, across / cell, source.width, sheet.width)
    top, foot, y, to_y = _overlap(grid.top * scale, down / cell, source.height, sheet.height)
    if x < to_x and y < to_y:
        size, box = (to_x - x, to_y - y), (left, top, right, foot)
        part = source.resize(size, Image.Resampling.LANCZOS, box)
        sheet.paste(part, (x, y), Image.new("L", size, round(2.55 * grid.strength)))
    return _jpeg(sheet)


def _overlap(start: float, step: float, source: int, sheet: int) -> tuple[float, float, int, int]:
    """Along one axis, what the two share: from and to in the source, then in the sheet."""
    first, last = max(start, 0), min(start + sheet * step, source)
    return first, last, round((first - start) / step), round((last - start) / step)


@lru_cache(maxsize=64)
def part_of(backdrop: Backdrop, window: Viewport) -> bytes:
    from PIL import Image

    if window == Viewport(range(backdrop.columns), range(backdrop.rows)):
        return backdrop.content
    whole = Image.open(BytesIO(backdrop.content))
    cell, columns, rows = whole.width // backdrop.columns, window.columns, window.rows
    box = columns.start * cell, rows.start * cell, columns.stop * cell, rows.stop * cell
    return _jpeg(whole.crop(box))


def backdrop_layer(backdrop: Backdrop, window: Viewport) -> Shape:
    """A page names the part that it wants, and paper holds it."""
    if not backdrop.address:
        return Bitmap(0, 0, window.width, window.height, part_of(backdrop, window))
    first, _, last = str(window).partition(" to ")
    address = f"{backdrop.address}&from={first}&to={last}"
    return Bitmap(0, 0, window.width, window.height, b"", address)


def _jpeg(image: "Image") -> bytes:
    data = BytesIO()
    image.save(data, "JPEG", quality=_QUALITY)
    return data.getvalue()
