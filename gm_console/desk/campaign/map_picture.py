"""The GM's own picture of the map, and where the grid lies on it. It changes no rule."""

from collections.abc import Iterator, Mapping
from io import BytesIO

from msgspec import Struct
from msgspec.structs import replace

from campaign.board import Board
from campaign.kernel.events import GM
from campaign.kernel.refusal import Fault, raise_any, refuse
from campaign.view import Backdrop
from forms.pictures import read_picture
from gm_console.desk.campaign.game import OpenCampaign, reading, writing
from gm_console.desk.core.actors import ANYONE, Actor, Missing
from gm_console.desk.core.confirmation import confirm
from gm_console.desk.core.log_entries import note
from gm_console.desk.core.submissions import (
    BACKDROP,
    MAP_PICTURE,
    WITHDRAWN,
    UploadedFile,
    content_digest,
    newest_of_kind,
)
from gm_console.store.home import Home
from gm_console.store.schema import Upload
from reports.maps.backdrop import Grid, fitted, part_of
from reports.maps.viewport import Viewport, find_place

_MAP = "map"
_LONGEST_SIDE, _SMALLEST_SECTOR, _FAINTEST = 4000, 4, 10


class MapPicture(Struct, frozen=True):
    """`width` and `height` are those of the file that was sent, in whose pixels the grid is."""

    name: str
    media_type: str
    width: int
    height: int
    version: str
    grid: Grid

    def __str__(self) -> str:
        grid = self.grid
        return (
            f"{self.name} ({self.width} x {self.height} pixels) lies under the map. "
            f"A1's corner is at {grid.left:g}, {grid.top:g}, and a sector is {grid.width:g} x "
            f"{grid.height:g}. Its strength is {grid.strength}%, "
            f"{'with' if grid.signs else 'without'} terrain, rivers and roads drawn over it."
        )


def map_picture(home: Home, actor: Actor) -> MapPicture | None:
    with reading(home, actor, GM) as game:
        revision = newest_of_kind(game.session, game.row.id, MAP_PICTURE).get(_MAP)
        return revision.read(MapPicture) if revision else None


def whole_picture(home: Home, actor: Actor) -> tuple[MapPicture, bytes]:
    """With whatever lies outside the grid, which is the GM's alone."""
    with reading(home, actor, GM) as game:
        picture, upload = _stored(game)
        return picture, upload.content


def picture_part(home: Home, actor: Actor, first: str, last: str) -> tuple[str, bytes]:
    """Its version, and what lies under the sectors from one corner to the other, or under all."""
    with reading(home, actor, *ANYONE) as game:
        board, backdrop = game.setting.board, game.backdrop
    if not backdrop:
        raise Missing(Fault("This map has no picture"))
    window = Viewport.whole(board)
    if first or last:
        start, end = find_place(board, first), find_place(board, last)
        if not (start and end and start[0] <= end[0] and start[1] <= end[1]):
            raise Missing(Fault("That is no part of the map"))
        window = Viewport(range(start[0], end[0] + 1), range(start[1], end[1] + 1))
    return backdrop.version, part_of(backdrop, window)


def set_map_picture(
    home: Home, actor: Actor, file: UploadedFile | None, changes: Mapping[str, float]
) -> list[str]:
    """Takes a new picture, or changes fields of the grid, or both.

    The grid is stretched over a new picture, unless it has the size of the one before.
    """
    with reading(home, actor, GM) as game:
        board = game.setting.board
    if file:
        picture, content = _read(file, board, map_picture(home, actor))
    else:
        picture, content = whole_picture(home, actor)
    picture = replace(picture, grid=replace(picture.grid, **changes))
    raise_any(list(_faults(picture, board)))
    under = fitted(content, picture.width, picture.grid, board)
    backdrop = Backdrop(content_digest(under)[:16], board.columns, board.rows, picture.grid.signs)
    with writing(home, actor, GM) as game:
        if file:
            upload_id = game.keep(f"map.{picture.media_type.partition('/')[2]}", content)
        else:
            now, upload = _stored(game)
            if now.version != picture.version:
                raise refuse("The picture has just been replaced", fix="Line up the new one")
            upload_id = upload.id
        game.revise(MAP_PICTURE, _MAP, picture, upload_id=upload_id)
        game.revise(BACKDROP, _MAP, backdrop, upload_id=game.keep("under the map.jpeg", under))
        return [note(game, MAP_PICTURE, str(picture)), *_bare_edges(picture, board)]


def remove_map_picture(home: Home, actor: Actor) -> list[str]:
    with writing(home, actor, GM) as game:
        name = _stored(game)[0].name
        confirm(actor, "Remove the picture", [f"{name} leaves every map, with its lining up."])
        for kind in (MAP_PICTURE, BACKDROP):
            game.revise(kind, _MAP, None, status=WITHDRAWN)
        return [note(game, MAP_PICTURE, f"{name} no longer lies under the map.")]


def _stored(game: OpenCampaign) -> tuple[MapPicture, Upload]:
    if not (revision := newest_of_kind(game.session, game.row.id, MAP_PICTURE).get(_MAP)):
        raise Missing(Fault("This map has no picture", fix="Send one first"))
    return revision.read(MapPicture), game.session.get_one(Upload, revision.upload_id)


def _read(file: UploadedFile, board: Board, old: MapPicture | None) -> tuple[MapPicture, bytes]:
    from PIL import Image

    read = read_picture(*file, longest_side=_LONGEST_SIDE)
    # It may have been shrunk, and turned upright.
    short, long = sorted(Image.open(BytesIO(file.content)).size)
    width, height = (long, short) if read.width > read.height else (short, long)
    grid = Grid(0, 0, round(width / board.columns, 2), round(height / board.rows, 2))
    if old and (old.width, old.height) == (width, height):
        grid = old.grid
    version = content_digest(read.content)[:16]
    return MapPicture(file.name, read.media_type, width, height, version, grid), read.content


def _faults(picture: MapPicture, board: Board) -> Iterator[Fault]:
    grid, size = picture.grid, f"{picture.width} x {picture.height} pixels"
    axes = (
        (grid.left, grid.width, board.columns, picture.width),
        (grid.top, grid.height, board.rows, picture.height),
    )
    if not all(_SMALLEST_SECTOR <= step <= room for _, step, _, room in axes):
        text = f"A sector cannot be {grid.width:g} x {grid.height:g} in a picture of {size}"
        fix = f"Make it at least {_SMALLEST_SECTOR} pixels each way, and no larger than the picture"
        yield Fault(text, place=picture.name, fix=fix)
    elif not all(-count * step < start < room for start, step, count, room in axes):
        text = f"The grid lies wholly outside the picture, which is {size}"
        yield Fault(text, place=picture.name, fix="Give A1's corner from the picture's top left")
    if not _FAINTEST <= grid.strength <= 100:
        text = f"A picture's strength cannot be {grid.strength}"
        yield Fault(text, fix=f"Give from {_FAINTEST} to 100 per cent")


def _bare_edges(picture: MapPicture, board: Board) -> list[str]:
    grid = picture.grid
    over = (
        *(-grid.left / grid.width, -grid.top / grid.height),
        board.columns + (grid.left - picture.width) / grid.width,
        board.rows + (grid.top - picture.height) / grid.height,
    )
    return ["The grid runs past the picture's edge, and is blank there."] * (max(over) > 0.1)
