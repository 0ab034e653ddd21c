"""The `[map]` and `[sectors]` of a campaign file."""

from typing import Any

from msgspec.structs import replace

from campaign.board import BANKS, SECTOR_KM, Board, Feature, Place, Sector, sector_id
from campaign.kernel.words import listing, shortened
from forms.toml.reader import TomlSection

MOST_COLUMNS = MOST_ROWS = 200
MOST_POINTS = 500
MOST_PLACES = 5000
USUAL_POPULATION = 1000
OUT_OF_PLAY = "."
FEATURE_KINDS = ("river", "road")
_FARTHEST_KM = 10_000


def read_map(top: TomlSection, marks: dict[str, str]) -> tuple[Board, dict[str, str]]:
    """The board and who owns each sector; an owner is "" where its mark was wrong."""
    table = top.table("map").allow("rows", "closed", "origin", "features", "places")
    if "map" in top:
        table.require("rows")
    grid = _grid(table)
    side_of = {mark.upper(): side for side, mark in marks.items()}
    columns = max(map(len, grid), default=0)
    sectors, owners = {}, {}
    for column in range(columns):
        for row, cells in enumerate(grid):
            if column < len(cells) and cells[column] != OUT_OF_PLAY:
                sector = sector_id(column, row)
                sectors[sector] = Sector(sector, column, row)
                owners[sector] = side_of.get(cells[column].upper(), "")
                if not owners[sector]:
                    text = f"{sector} has the mark “{shortened(cells[column])}”"
                    fix = f"Use {listing(marks.values(), 'or')} for a side, or . for out of play"
                    table.fault(("rows", row, column), text, fix, "K1.1")
    _describe(top.table("sectors"), sectors)
    board = Board(columns, len(grid), sectors)
    features = tuple(_feature(feature) for feature in table.tables("features"))
    origin, closed, places = _origin(table), _closed(table, board), _places(table, board)
    return replace(board, closed=closed, features=features, origin=origin, places=places), owners


def _grid(table: TomlSection) -> list[list[str]]:
    rows = table.items("rows")
    if "rows" in table and not (rows and all(isinstance(row, str) for row in rows)):
        table.wrong("rows", 'a list of rows, such as ["A A S S", "A A S S"]')
        return []
    grid = [row.split() for row in rows]
    if len(grid) > MOST_ROWS or any(len(row) > MOST_COLUMNS for row in grid):
        text = f"The map is larger than {MOST_COLUMNS} by {MOST_ROWS} sectors"
        table.fault("rows", text, "Make it smaller")
        return []
    for index, row in enumerate(grid):
        if len(row) != len(grid[0]):
            text = f"Row {index + 1} has {len(row)} sectors, and row 1 has {len(grid[0])}"
            fix = "Put a space between marks, and fill up with . for out of play"
            table.fault(("rows", index), text, fix)
    return grid


def _describe(table: TomlSection, sectors: dict[str, Sector]) -> None:
    for key in table:
        details = table.table(key).allow("name", "terrain", "points")
        if sector := table.match((key,), key, sectors, "sector in play"):
            sectors[sector] = replace(
                sectors[sector],
                name=details.text("name"),
                terrain=details.text("terrain") or sectors[sector].terrain,
                points=details.number("points", 0),
            )


def _closed(table: TomlSection, board: Board) -> tuple[tuple[str, str], ...]:
    edges = []
    for index, typed in enumerate(table.items("closed")):
        at = ("closed", index)
        ends = str(typed).replace("–", "-").split("-")
        if len(ends) != 2:
            table.fault(at, f"“{shortened(str(typed))}” is not an edge", "Write it as B1-C1")
            continue
        one, other = (table.match(at, end.strip(), board.sectors, "sector in play") for end in ends)
        if one and other and board.edge(one, other):
            edges.append((one, other))
        elif one and other:
            text = f"{one} and {other} share no edge"
            table.fault(at, text, "Name two sectors that lie side by side", "K1.2")
    return tuple(edges)


def _origin(table: TomlSection) -> tuple[float, float] | None:
    if "origin" not in table:
        return None
    origin = table.data["origin"]
    if _is_point(origin) and abs(origin[0]) <= 90 and abs(origin[1]) <= 180:
        return float(origin[0]), float(origin[1])
    table.wrong("origin", table.wording.origin)
    return None


def _feature(table: TomlSection) -> Feature:
    table.allow("kind", "name", "path", "width", "closed_bank").require("kind", "path")
    points = table.items("path")
    if "path" in table and not (2 <= len(points) <= MOST_POINTS and all(map(_is_point, points))):
        table.wrong("path", f"from 2 to {MOST_POINTS} points, {table.wording.points}")
        points = []
    kind = table.choice("kind", FEATURE_KINDS, "kind of feature")
    for key in ("width", "closed_bank"):
        if kind == "road" and key in table:
            table.fault(key, "Only a river has a width or a bank out of play", "Leave it out")
    return Feature(
        kind,
        table.text("name"),
        tuple((float(x), float(y)) for x, y in points),
        table.number("width", 0, high=5000),
        table.choice("closed_bank", BANKS, "bank") if "closed_bank" in table else "",
    )


def _places(table: TomlSection, board: Board) -> tuple[Place, ...]:
    if len(table.items("places")) > MOST_PLACES:
        table.fault("places", f"There are more than {MOST_PLACES} places", "Leave out the smallest")
        return ()
    places = []
    width, height = board.columns * SECTOR_KM, board.rows * SECTOR_KM
    for entry in table.tables("places"):
        entry.allow("name", "at", "population").require("name", "at")
        name = entry.text("name")
        population = entry.number("population", USUAL_POPULATION, 1, 50_000_000)
        at = entry.data.get("at", [0, 0])
        if not _is_point(at):
            entry.wrong("at", "one point, in km east and south of the north-west corner")
        elif not board.sectors or _on_or_near(at, width, height):
            places.append(Place(name, (float(at[0]), float(at[1])), population))
        else:
            text = f"{shortened(name)} is far off the map, which is {width} km by {height} km"
            entry.fault("at", text, "Give km east and south of the north-west corner", "K14.2")
    return tuple(places)


def _on_or_near(at: list[float], width: int, height: int) -> bool:
    return -SECTOR_KM <= at[0] <= width + SECTOR_KM and -SECTOR_KM <= at[1] <= height + SECTOR_KM


def _is_point(value: Any) -> bool:
    return (
        isinstance(value, list)
        and len(value) == 2
        and all(type(part) in (int, float) and abs(part) <= _FARTHEST_KM for part in value)
    )
